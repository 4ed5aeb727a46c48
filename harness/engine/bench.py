"""The workers of one driver, and how a job is done with them."""

import os
import sys
import time
from collections.abc import Callable

from harness.checks.base import Check
from harness.checks.leak import LeakCheck
from harness.checks.memory import MemoryCheck
from harness.checks.placement import PlacementCheck
from harness.checks.record import Record
from harness.checks.transfer import TransferCheck
from harness.checks.values import ValuesCheck
from harness.core.finding import Finding, Verdict
from harness.core.probes import CHECK_OF, with_two_devices
from harness.engine import allocator
from harness.engine.climb import run_ladders
from harness.engine.job import Job, JobResult, Replay
from harness.engine.sequence import run_in_sequence
from harness.engine.sweep import run_each_once, run_in_phases
from harness.engine.traits import CHANCE, CHANCE_TRIES
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.spec.backend import Backend, Target
from harness.spec.op import OpSpec

# The reference works in wider dtypes and without BLAS, so the limits set for a backend do not fit it.
_REFERENCE_SECONDS = 300.0
_REFERENCE_MEMORY = 32 * 2**30


class Bench:
    def __init__(self) -> None:
        allocator.keep_freed_memory()
        environment = {"OPENBLAS_NUM_THREADS": "1", **allocator.ENVIRONMENT}
        launch = Launch(sys.executable, "numpy", _REFERENCE_MEMORY, environment)
        self._reference = Sandbox("numpy (the reference)", launch, _REFERENCE_SECONDS)
        self._sandboxes: dict[tuple[str, str], Sandbox] = {}

    def close(self) -> None:
        for sandbox in (*self._sandboxes.values(), self._reference):
            sandbox.close()

    def _sandbox(self, target: Target, role: str = "main") -> Sandbox:
        """Besides the main one, the leak check has a `twin`, and `placement` one with two CPU devices."""
        if (target.name, role) not in self._sandboxes:
            settings = target.settings
            python, env = settings.python or sys.executable, settings.env
            if role == "placement":
                env = env | {"XLA_FLAGS": with_two_devices((os.environ | env).get("XLA_FLAGS", ""))}
            launch = Launch(python, settings.module, target.memory_limit, env, target.folder)
            self._sandboxes[target.name, role] = Sandbox(target.name, launch, target.timeout)
        return self._sandboxes[target.name, role]

    def _only(self, target: Target, *roles: str) -> list[Sandbox]:
        """The target's sandboxes in these roles. Its others are closed, to free their memory."""
        for (name, role), sandbox in self._sandboxes.items():
            if name == target.name and role not in roles:
                sandbox.close()
        return [self._sandbox(target, role) for role in roles]

    def start(self, targets: list[Target]) -> list[Backend]:
        """Raises RunError if one will not start."""
        for sandbox in (*map(self._sandbox, targets), self._reference):
            sandbox.warm_up()
        return [Backend.described(target, self._sandbox(target).describe()) for target in targets]

    def _check(self, task: Job | Replay, spec: OpSpec, probe: str) -> Check:
        target, given = task.backend.target, (spec, task.backend, Record(task.entries))
        if CHECK_OF[probe] == "placement":
            return PlacementCheck(*given, *self._only(target, "placement"))
        (sandbox, *_) = self._only(target, "main", *["twin"] * (probe == "recompiles"))
        match CHECK_OF[probe]:
            case "memory":
                return MemoryCheck(*given, sandbox, self._reference)
            case "leak":
                # Every reading walks the heap, which earlier jobs have filled.
                sandbox.restart()
                return LeakCheck(*given, sandbox, self._sandbox(target, "twin"), task.soak)
            case "transfer":
                return TransferCheck(*given, sandbox)
        return ValuesCheck(*given, sandbox, self._reference)

    def replay(self, task: Replay) -> Verdict:
        finding = task.finding
        check = self._check(task, task.spec, finding.case.probe)
        verdict = check.replay(finding)
        for _ in range(CHANCE_TRIES if CHANCE in finding.needs else 0):
            verdict = verdict if verdict.failures else check(finding.case)
        return verdict

    def run(self, job: Job, step_finished: Callable[[], None]) -> JobResult:
        started = time.monotonic()
        checks = {op: self._check(job, space.spec, space.probe) for op, space in job.spaces.items()}
        signatures, findings = [], list[Finding]()
        runners = {"values": run_in_sequence if job.in_sequence else run_in_phases, "memory": run_ladders}
        for signature in runners.get(CHECK_OF[job.probe], run_each_once)(job, checks, findings):
            signatures.append(signature)
            step_finished()
        return JobResult(job.id, signatures, findings, time.monotonic() - started)

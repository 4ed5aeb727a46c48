"""The workers of one driver, and how a job is done with them."""

import sys
import time
from collections.abc import Callable

from harness.checks.record import Record
from harness.checks.values import ValuesCheck
from harness.core.finding import Finding, Verdict
from harness.engine import allocator
from harness.engine.job import Job, JobResult, Replay
from harness.engine.sequence import run_in_sequence
from harness.engine.sweep import run_in_phases
from harness.engine.traits import CHANCE, CHANCE_TRIES
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.spec.backend import Backend, Target
from harness.spec.differences import Difference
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
        self._sandboxes: dict[str, Sandbox] = {}

    def close(self) -> None:
        for sandbox in (*self._sandboxes.values(), self._reference):
            sandbox.close()

    def _sandbox(self, target: Target) -> Sandbox:
        if target.name not in self._sandboxes:
            settings = target.settings
            python = settings.python or sys.executable
            launch = Launch(python, settings.module, target.memory_limit, settings.env, target.folder)
            self._sandboxes[target.name] = Sandbox(target.name, launch, target.timeout)
        return self._sandboxes[target.name]

    def start(self, targets: list[Target]) -> list[Backend]:
        """Raises RunError if one will not start."""
        for sandbox in (*map(self._sandbox, targets), self._reference):
            sandbox.warm_up()
        return [Backend.described(target, self._sandbox(target).describe()) for target in targets]

    def _check(self, spec: OpSpec, backend: Backend, entries: dict[str, Difference]) -> ValuesCheck:
        return ValuesCheck(spec, backend, Record(entries), self._sandbox(backend.target), self._reference)

    def replay(self, task: Replay) -> Verdict:
        check, finding = self._check(task.spec, task.backend, task.entries), task.finding
        verdict = check.run_after(finding.prelude, finding.case)
        for _ in range(CHANCE_TRIES if CHANCE in finding.needs else 0):
            verdict = verdict if verdict.failures else check(finding.case)
        return verdict

    def run(self, job: Job, step_finished: Callable[[], None]) -> JobResult:
        started = time.monotonic()
        checks = {op: self._check(space.spec, job.backend, job.entries) for op, space in job.spaces.items()}
        signatures, findings = [], list[Finding]()
        for signature in (run_in_sequence if job.in_sequence else run_in_phases)(job, checks, findings):
            signatures.append(signature)
            step_finished()
        return JobResult(job.id, signatures, findings, time.monotonic() - started)

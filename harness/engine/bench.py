"""How one driver does its jobs."""

import time
import traceback
from collections.abc import Iterator, Sequence

from harness.checks.base import Check
from harness.checks.gate import Gate
from harness.checks.leak import LeakCheck
from harness.checks.memory import MemoryCheck
from harness.checks.placement import PlacementCheck
from harness.checks.record import Record
from harness.checks.reference import Reference
from harness.checks.transfer import TransferCheck
from harness.checks.values import ValuesCheck
from harness.core.errors import HarnessError
from harness.core.finding import Finding, Verdict
from harness.core.probes import CHECK_OF
from harness.core.traits import CHANCE, CHANCE_TRIES
from harness.engine import allocator
from harness.engine.climb import run_ladders
from harness.engine.events import Event, JobFailed, JobFinished, StepFinished
from harness.engine.flaky import between_tries
from harness.engine.job import Job, JobResult, Replay
from harness.engine.sandboxes import Sandboxes
from harness.engine.sequence import run_in_sequence
from harness.engine.survey import surveyed
from harness.engine.sweep import run_each_once, run_in_phases
from harness.generate.arrays import expand_all
from harness.spec.backend import Backend, Target
from harness.spec.op import OpSpec


class Bench:
    def __init__(self, seat: int) -> None:
        """`seat` is the driver's number, which picks its device."""
        allocator.keep_freed_memory()
        self._sandboxes = Sandboxes(seat)
        self._reference = Reference(self._sandboxes.reference)

    def close(self) -> None:
        self._sandboxes.close()

    def warm_up(self, targets: Sequence[Target]) -> None:
        """Start importing, which touches no device."""
        for sandbox in (*map(self._sandboxes.of, targets), self._sandboxes.reference):
            sandbox.warm_up()

    def start(self, targets: Sequence[Target]) -> list[Backend]:
        """Raises RunError if one will not start."""
        self.warm_up(targets)
        sandboxes = zip(targets, map(self._sandboxes.of, targets), strict=True)
        return [surveyed(Backend.described(target, each.describe()), each) for target, each in sandboxes]

    def _bare_check(self, task: Job | Replay, backend: Backend, spec: OpSpec, probe: str) -> Check:
        given = spec, backend, Record(task.entries)
        if CHECK_OF[probe] == "placement":
            return PlacementCheck(*given, *self._sandboxes.only(backend, "placement"))
        (sandbox, *_) = self._sandboxes.only(backend, "main", *["twin"] * (probe == "recompiles"))
        match CHECK_OF[probe]:
            case "memory":
                return MemoryCheck(*given, sandbox, self._sandboxes.reference)
            case "leak":
                # Every reading walks the heap, which earlier jobs have filled.
                sandbox.restart()
                return LeakCheck(*given, sandbox, self._sandboxes.for_role(backend, "twin"), task.soak)
            case "transfer":
                return TransferCheck(*given, sandbox)
        return ValuesCheck(*given, sandbox, self._reference)

    def _check(self, task: Job | Replay, spec: OpSpec, probe: str) -> Check:
        check = self._bare_check(task, task.backend, spec, probe)
        if task.reference:
            check.peer = self._bare_check(task, task.reference, spec, probe)
        for each in filter(None, (check, check.peer)):
            each.gate = Gate(each.backend, self._sandboxes.standard)
        return check

    def replay(self, task: Replay) -> Verdict:
        finding = task.finding
        check = self._check(task, task.spec, finding.case.probe)
        verdict = check.replay(finding)
        for _ in range(CHANCE_TRIES if CHANCE in finding.needs else 0):
            if verdict.failures:
                break
            for other in between_tries(finding):
                check.sandbox.run(other, expand_all(other))
            verdict = check(finding.case)
        return verdict

    def _steps(self, job: Job) -> Iterator[Event]:
        started, seconds = time.monotonic(), 0.0
        signatures, findings = [], list[Finding]()
        runners = {"values": run_in_sequence if job.in_sequence else run_in_phases, "memory": run_ladders}
        try:
            checks = {op: self._check(job, space.spec, space.probe) for op, space in job.spaces.items()}
            for signature in runners.get(CHECK_OF[job.probe], run_each_once)(job, checks, findings):
                signatures.append(signature)
                seconds += time.monotonic() - started
                yield StepFinished(job.id)
                started = time.monotonic()
        except HarnessError as error:
            yield JobFailed(job.id, str(error))
        except Exception:
            self.close()
            yield JobFailed(job.id, traceback.format_exc())
        else:
            yield JobFinished(JobResult(job.id, signatures, findings, seconds + time.monotonic() - started))

    def run(self, jobs: Sequence[Job]) -> Iterator[Event]:
        """Jobs with the same inputs take turns, a signature each, so that they share the reference's work."""
        running = [self._steps(job) for job in jobs]
        while running:
            self._reference.forget(remembering=len(running) > 1)
            for steps in list(running):
                yield (event := next(steps))
                if not isinstance(event, StepFinished):
                    running.remove(steps)

"""How one driver does its jobs."""

import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from harness.checks.base import Check
from harness.checks.chains import ChainCheck
from harness.checks.control import Control
from harness.checks.gate import Gate
from harness.checks.leak import LeakCheck
from harness.checks.memory import MemoryCheck
from harness.checks.placement import PlacementCheck
from harness.checks.record import Record
from harness.checks.reference import Reference
from harness.checks.transfer import TransferCheck
from harness.checks.values import ValuesCheck
from harness.core import dtypes
from harness.core.chains import owner
from harness.core.errors import HarnessError
from harness.core.probes import CHECK_OF
from harness.engine import allocator
from harness.engine.bounding import bounded
from harness.engine.chains import run_chains
from harness.engine.climb import run_ladders
from harness.engine.events import (
    Bounded,
    Ending,
    Event,
    JobFailed,
    JobFinished,
    Replayed,
    Sighted,
    StepFinished,
)
from harness.engine.flaky import replayed
from harness.engine.job import Bounding, Job, Replay, Task
from harness.engine.observation import Found, Observation, Observations
from harness.engine.recheck import run_rechecks
from harness.engine.sandboxes import Sandboxes
from harness.engine.sequence import run_in_sequence
from harness.engine.survey import surveyed
from harness.engine.sweep import run_each_once, run_in_phases
from harness.engine.triage import Triage
from harness.spec.backend import Backend, Target
from harness.spec.op import OpSpec
from harness.spec.stock import stock_jax_for

_Runner = Callable[[Job, Mapping[str, Check], Found], Observations]


def _runner(job: Job) -> _Runner:
    if job.rechecks:
        return run_rechecks
    if job.op and job.spaces[job.op].spec.chain:
        return run_chains
    runners = {"values": run_in_sequence if job.in_sequence else run_in_phases, "memory": run_ladders}
    return runners.get(CHECK_OF[job.probe], run_each_once)


class Bench:
    def __init__(self, seat: int, tell: Callable[[Sighted], None] = lambda _: None) -> None:
        """`seat` is the driver's number, which picks its device. `tell` takes news from within a step."""
        self._tell = tell
        allocator.keep_freed_memory()
        self._sandboxes = Sandboxes(seat)
        self._reference = Reference(self._sandboxes.reference)

    def close(self) -> None:
        self._sandboxes.close()

    def warm_up(self, targets: Sequence[Target]) -> None:
        """Start importing, which touches no device."""
        for sandbox in (*map(self._sandboxes.of, targets), self._sandboxes.reference):
            sandbox.warm_up()
        if any(target.settings.module == "jax.numpy" for target in targets):
            # JAX is slower to import, so this costs no time now.
            dtypes.register(dtypes.ALL)

    def start(
        self, targets: Sequence[Target], described: Callable[[Backend], None] = lambda _: None
    ) -> list[Backend]:
        """Raises RunError if one will not start. `described` gets each before its trials."""
        self.warm_up(targets)
        backends = []
        for target in targets:
            sandbox = self._sandboxes.of(target)
            described(backend := Backend.described(target, sandbox.describe()))
            backends.append(surveyed(backend, sandbox))
        return backends

    def _bare_check(self, task: Task, backend: Backend, spec: OpSpec, probe: str) -> Check:
        given = spec, backend, Record.of(backend, task.entries)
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
        return (ChainCheck if spec.chain else ValuesCheck)(*given, sandbox, self._reference)

    def _check(self, task: Task, spec: OpSpec, probe: str) -> Check:
        dtypes.register(task.backend.dtypes)
        check = self._bare_check(task, task.backend, spec, probe)
        check.gate = Gate(task.backend, self._sandboxes.standard)
        if backend := task.reference or stock_jax_for(task.backend):
            control = self._bare_check(task, backend, spec, probe)
            control.gate = Gate(backend, self._sandboxes.standard)
            check.classifier.control = Control(control, task.backend, is_named=task.reference is not None)
        return check

    def answer(self, task: Replay | Bounding) -> Ending:
        spec = task.spec if isinstance(task, Replay) else task.space.spec
        try:
            check = self._check(task, spec, task.finding.case.probe)
            if isinstance(task, Replay):
                return Replayed(task.id, replayed(check, task.finding))
            return Bounded(task.id, bounded(check, task.space, task.finding))
        except Exception as error:
            return self._failure(task, error)

    def _failure(self, task: Task, error: Exception) -> JobFailed:
        if isinstance(error, HarnessError):
            return JobFailed(task.id, str(error))
        self.close()
        return JobFailed(task.id, traceback.format_exc())

    def _steps(self, job: Job) -> Iterator[Event]:
        started, seconds = time.monotonic(), 0.0
        checks: dict[str, Check] = {}
        triage = Triage(job, checks, self._tell)
        try:
            for op, spec in job.specs.items():
                checks[op] = self._check(job, spec, job.probe)
                expected = (each for each in job.expected if owner(each.finding.case.op) == owner(op))
                checks[op].classifier.expect(expected, job.passed.get(op, ()))
            for item in _runner(job)(job, checks, triage):
                triage.take(item)
                if not isinstance(item, Observation):
                    seconds += time.monotonic() - started
                    yield StepFinished(job.id)
                    started = time.monotonic()
            result = triage.result()
        except Exception as error:
            triage.keep_last_deaths()
            yield self._failure(job, error)
        else:
            yield JobFinished(replace(result, seconds=seconds + time.monotonic() - started))

    def run(self, jobs: Sequence[Job]) -> Iterator[Event]:
        """Jobs with the same inputs take turns, a signature each, so that they share the reference's work."""
        running = [self._steps(job) for job in jobs]
        while running:
            self._reference.forget(remembering=len(running) > 1)
            for steps in list(running):
                yield (event := next(steps))
                if not isinstance(event, StepFinished):
                    running.remove(steps)

"""How one driver does its tasks."""

import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from harness.checks.base import Check
from harness.checks.chains import ChainCheck
from harness.checks.leak import LeakCheck
from harness.checks.memory import MemoryCheck
from harness.checks.placement import PlacementCheck
from harness.checks.reference import Reference
from harness.checks.runtime import RuntimeCheck
from harness.checks.support import SupportFilter
from harness.checks.transfer import TransferCheck
from harness.checks.values import ValuesCheck
from harness.checks.wide_floats import Float64Test
from harness.core import dtypes
from harness.core.chains import owner
from harness.core.errors import DeviceWedged, HarnessError
from harness.core.modes import SHARDED
from harness.core.probes import CHECK_OF
from harness.core.text import names_text
from harness.execution import allocator
from harness.execution.capabilities import with_capabilities
from harness.execution.events import (
    Bounded,
    Ending,
    Event,
    JobFailed,
    JobFinished,
    JobLeft,
    Minimised,
    Replayed,
    StepFinished,
    Surveyed,
    Wedged,
)
from harness.execution.runners.chains import run_chains
from harness.execution.runners.memory import run_ladders
from harness.execution.runners.rechecks import run_rechecks
from harness.execution.runners.sequence import run_in_sequence
from harness.execution.runners.signatures import run_each_once, run_values
from harness.execution.runners.whole import run_model, run_modules
from harness.execution.sandboxes import Sandboxes
from harness.execution.survey import surveyed
from harness.isolation.leases import Lease
from harness.known.control import Control
from harness.known.entries import Entries
from harness.plan.job import (
    AccuracyJob,
    Bounding,
    ChainJob,
    Job,
    MemoryJob,
    Minimising,
    ModelJob,
    ModuleJob,
    ProbeJob,
    RecheckJob,
    Replay,
    RuntimeJob,
    SequenceJob,
    ShardedJob,
    Survey,
    TrialJob,
    ValuesJob,
)
from harness.spec.backend import Backend, Target
from harness.spec.op import ChainSpec, OpSpec
from harness.spec.stock import stock_jax_for
from harness.triage.bounding import bounded
from harness.triage.flaky import replayed
from harness.triage.job import Triage
from harness.triage.modules import BrokenOps
from harness.triage.observation import Found, Observation, Observations
from harness.triage.on_request import minimised
from harness.triage.results import Sighted

_Checked = Job | Replay | Bounding | Minimising
# On an accelerator, the leak checks of about 30 ops share a worker.
_MOST_CALLS_BEFORE_A_LEAK_CHECK = 600

_RUNNERS: dict[type[Job], Callable[[Any, Mapping[str, Check], Found], Observations]] = {
    ValuesJob: run_values,
    ShardedJob: run_values,
    ChainJob: run_chains,
    ModelJob: run_model,
    ModuleJob: run_modules,
    TrialJob: run_each_once,
    ProbeJob: run_each_once,
    RuntimeJob: run_each_once,
    AccuracyJob: run_each_once,
    MemoryJob: run_ladders,
    SequenceJob: run_in_sequence,
    RecheckJob: run_rechecks,
}


def _needs_a_mesh(task: _Checked) -> bool:
    if isinstance(task, Replay):
        return any(case.sharding for case in (task.finding.case, *task.finding.earlier_calls))
    return any(
        SHARDED in space.modes for space in (task.spaces.values() if isinstance(task, Job) else [task.space])
    )


class TaskRunner:
    """Keeps a driver's sandboxes, and joins each task to its checks, its runner and its triage."""

    def __init__(self, lease: Lease | None = None, tell: Callable[[Sighted], None] = lambda _: None) -> None:
        """`tell` takes news from within a step."""
        self._tell = tell
        allocator.keep_freed_memory()
        self.sandboxes = Sandboxes(lease)
        self._reference = Reference(self.sandboxes.reference)
        self._broken = defaultdict[str, BrokenOps](BrokenOps)

    def close(self) -> None:
        self.sandboxes.close()

    def warm_up(self, targets: Sequence[Target]) -> None:
        """Start importing, which touches no device."""
        for sandbox in (*map(self.sandboxes.of, targets), self.sandboxes.reference):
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
            with self.sandboxes.starting(target) as sandbox:
                described(backend := Backend.described(target, sandbox.describe()))
                if not backend.slots:
                    self.sandboxes.leave_devices()
                backends.append(with_capabilities(backend, sandbox))
        return backends

    def _bare_check(self, task: _Checked, backend: Backend, spec: OpSpec, probe: str) -> Check:
        given = spec, backend, Entries.of(backend, task.entries)
        if CHECK_OF[probe] == "placement":
            return PlacementCheck(*given, *self.sandboxes.only(backend, "placement"))
        (sandbox, *_) = self.sandboxes.only(
            backend, "mesh" if _needs_a_mesh(task) else "main", *["twin"] * (probe == "recompiles")
        )
        match CHECK_OF[probe]:
            case "memory":
                return MemoryCheck(*given, sandbox, self.sandboxes.reference)
            case "leak":
                # Every reading walks the heap, which earlier jobs have filled.
                if not sandbox.is_slow_to_start or len(sandbox.history) > _MOST_CALLS_BEFORE_A_LEAK_CHECK:
                    sandbox.restart()
                return LeakCheck(*given, sandbox, self.sandboxes.for_role(backend, "twin"), task.leak_repeats)
            case "runtime":
                return RuntimeCheck(*given, sandbox, self._reference)
            case "transfer":
                return TransferCheck(*given, sandbox)
        return (ChainCheck if isinstance(spec, ChainSpec) else ValuesCheck)(*given, sandbox, self._reference)

    def _check(self, task: _Checked, spec: OpSpec, probe: str) -> Check:
        dtypes.register(task.backend.dtypes)
        self.sandboxes.will_use([task.backend, task.reference])
        check = self._bare_check(task, task.backend, spec, probe)
        check.support = SupportFilter(
            task.backend, self.sandboxes.standard, Float64Test(check, self._reference)
        )
        if backend := task.reference or stock_jax_for(task.backend):
            control = self._bare_check(task, backend, spec, probe)
            control.support = SupportFilter(backend, self.sandboxes.standard)
            check.classifier.control = Control(control, task.backend, is_named=task.reference is not None)
        return check

    def _answer(self, task: Replay | Bounding | Minimising | Survey) -> Ending:
        if isinstance(task, Survey):
            (space,) = task.job.spaces.values()
            return Surveyed(task.id, surveyed(task, self._check(task.job, space.spec, "values")))
        check = self._check(
            task, task.spec if isinstance(task, Replay) else task.space.spec, task.finding.case.probe
        )
        if isinstance(task, Replay):
            return Replayed(task.id, replayed(check, task.finding))
        if isinstance(task, Minimising):
            return Minimised(task.id, minimised(check, task.space, task.finding, task.recipe))
        return Bounded(task.id, bounded(check, task.space, task.finding, task.failed))

    def answer(self, task: Replay | Bounding | Minimising | Survey) -> Ending:
        try:
            return self._answer(task)
        except Exception as error:
            return self._failure(task.id, error)

    def _failure(self, name: str, error: Exception) -> JobFailed:
        if isinstance(error, HarnessError):
            return JobFailed(name, str(error))
        self.close()
        return JobFailed(name, traceback.format_exc())

    def _steps(self, job: Job) -> Iterator[Event]:
        started, seconds = time.monotonic(), 0.0
        checks: dict[str, Check] = {}
        broken = self._broken[job.backend.name]
        if broken.hangs_on_everything:
            reason = f"{job.backend.name} hangs on everything: most calls of {names_text(broken.hung)} did"
            yield JobLeft(job.id, reason)
            return
        triage = Triage(job, checks, self._tell, broken)
        try:
            for op, spec in job.specs.items():
                checks[op] = self._check(job, spec, job.probe)
                checks[op].sandbox.fatal_ops.clear()
                expected = (
                    each
                    for each in job.expected
                    if each.finding.failure.shared or owner(each.finding.case.op) == owner(op)
                )
                checks[op].classifier.expect(expected, job.passed.get(op, ()))
            for item in _RUNNERS[type(job)](job, checks, triage):
                triage.take(item)
                if not isinstance(item, Observation):
                    seconds += time.monotonic() - started
                    yield StepFinished(job.id)
                    started = time.monotonic()
            result = triage.result()
        except DeviceWedged as error:
            triage.keep_last_deaths()
            fatal = [op for check in checks.values() for op in check.sandbox.fatal_ops]
            yield Wedged(job.id, str(error), job.backend.name, (job.op or fatal[-1]) if fatal else "")
        except Exception as error:
            triage.keep_last_deaths()
            yield self._failure(job.id, error)
        else:
            if job.op and any(
                case.verdict != "unsupported" for each in result.signatures for case in each.cases
            ):
                broken.note_job(job.op, has_hung=result.has_hung)
            yield JobFinished(replace(result, seconds=seconds + time.monotonic() - started))

    def run(self, jobs: Sequence[Job]) -> Iterator[Event]:
        """Jobs with the same inputs take turns, a signature each, so that they share the reference's work."""
        if any(one.backend.contends_with(other.backend) for one in jobs for other in jobs):
            # Each turn would cost the start of a worker.
            yield from (event for job in jobs for event in self.run([job]))
            return
        self.sandboxes.will_use(job.backend for job in jobs)
        running = [self._steps(job) for job in jobs]
        while running:
            self._reference.forget(remembering=len(running) > 1)
            for steps in list(running):
                yield (event := next(steps))
                if not isinstance(event, StepFinished):
                    running.remove(steps)

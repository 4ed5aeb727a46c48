"""One run from start to end: start the backends, plan, do the jobs, and store each result as it comes."""

import contextlib
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from harness.core.errors import RunError, UsageError
from harness.core.text import count
from harness.execution.events import Wedged
from harness.execution.executor import Executor
from harness.execution.pool import Pool
from harness.plan import identity, shards
from harness.plan.budget import breadth_first, opener_ids
from harness.plan.job import Job
from harness.session import settings
from harness.session.progress import progress_for, warn
from harness.session.setup import RunSetup
from harness.spec.backend import Backend
from harness.store import folder
from harness.store.resume import Earlier, take_up
from harness.store.writer import Writer

T = TypeVar("T")
_ONCE_WEDGED = (
    "Reset the device, and add --resume to go on with the other ops. "
    "With a `reset` command in the backend's settings, a run goes on by itself."
)


def _time_for_jobs(budget: float) -> float:
    """The rest is for the reports, which take a few seconds, and more for more results."""
    return budget - min(budget / 4, 5 + budget / 30, 600)


def work_through(
    executor: Executor, jobs: Sequence[Job], writer: Writer, deadline: float | None = None
) -> None:
    with progress_for(jobs, writer.folder, deadline) as progress:
        for event in executor.run(jobs, deadline):
            writer.record(event)
            if isinstance(event, Wedged):
                raise RunError(f"The run was stopped, as {event.error}\n{_ONCE_WEDGED}")
            progress.show(event)


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """A second Ctrl-C must not cost the reports."""
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _driver_count(setup: RunSetup) -> int:
    selection = setup.selection
    # At `quick` an op is a job or two, and further drivers would only start up and idle.
    most = len(setup.targets) * len(selection.specs) * (len(selection.checks) + 2 * selection.profile.rounds)
    may_compile = any(target.settings.module != "numpy" for target in setup.targets)
    return min(settings.driver_count(setup.config), max(most, 2 if may_compile else 1))


def device_limit(backends: Sequence[Backend]) -> int | None:
    """How many drivers the backends' devices have room for, where that is limited."""
    return min(filter(None, (backend.slots for backend in backends)), default=None)


def fit_to_devices(executor: Executor, backends: Sequence[Backend], jobs: int | None) -> None:
    """Further drivers would only wait for their turn. `jobs` is what the user asked for."""
    if limit := device_limit(backends):
        executor.shrink(limit)
        if jobs and jobs > limit:
            warn(
                f"harness: this machine's devices take {count(limit, 'job')} at once, not {jobs}. If one "
                "device takes several processes, set `workers_per_device` in the backend's settings."
            )


def _executor(setup: RunSetup) -> contextlib.AbstractContextManager[Executor]:
    size = _driver_count(setup)
    if not setup.options.scheduler:
        return Pool(size)
    try:
        from harness.execution.cluster import Cluster
    except ModuleNotFoundError as error:
        raise UsageError(
            f"--scheduler needs Dask ({error}); in a clone of the harness, run `pip install '.[cluster]'`"
        ) from None
    return Cluster(setup.options.scheduler, size, dict(setup.options.resource))


def _require_same(earlier: Earlier, now: identity.Identity) -> None:
    shard = "{}/{}".format(*earlier.facts["shard"]) if earlier.facts.get("shard") else ""
    if text := identity.differences(earlier.facts.get("identity", {}) | {"--shard": shard}, now):
        raise UsageError(
            f"--resume: this is not the run in {earlier.folder}: {text}. "
            f"That was `{earlier.facts['command']}`. "
            "Undo the change to go on with it, or start a new run with another --out"
        )


def _jobs_to_do(
    setup: RunSetup, every: list[Job], backends: list[Backend], writer: Writer, earlier: Earlier | None
) -> list[Job]:
    number, parts = setup.options.shard or (1, 1)
    named = setup.identity() | {k: v for each in backends for k, v in identity.of_backend(each).items()}
    named |= identity.of_plan(every)
    # Shards are dealt before jobs are cut for a budget, so that each has the same ops with or without one.
    dealt = shards.deal(every, parts) if parts > 1 else {}
    is_cut = earlier.facts["breadth_first"] if earlier else setup.config.budget is not None
    named["--budget"] = "given" if is_cut else ""
    every = breadth_first(every) if is_cut else every
    dealt = {job.id: dealt.get(job.slice_of or job.id, 1) for job in every}
    own = [job for job in every if dealt[job.id] == number]
    if earlier:
        _require_same(earlier, named)
        return earlier.left_of(own)
    facts = {"identity": named, "breadth_first": is_cut, "openers": opener_ids(every) if is_cut else []}
    if like := setup.like:
        facts |= {"notes": like.notes, "gaps": like.gaps, "whole_ops": like.whole_ops}
    writer.planned(every, facts, dealt, setup.expected, setup.baseline_rows(own, every))
    return own


def planned_jobs(setup: RunSetup) -> tuple[list[Job], int]:
    """The jobs that a run would do, and how many at once. It starts the backends, and stores nothing."""
    with _executor(setup) as executor:
        backends = executor.start(setup.all_targets)
        jobs = setup.jobs(backends, executor)
    number, parts = setup.options.shard or (1, 1)
    dealt, drivers = shards.deal(jobs, parts), _driver_count(setup)
    return [job for job in jobs if dealt[job.id] == number], min(drivers, device_limit(backends) or drivers)


def _conclude_again(earlier: Earlier, conclude: Callable[[Path], T]) -> T:
    """A finished run keeps its verdict, and its store is left as it is."""
    conclusion = conclude(earlier.folder)
    sys.stdout.flush()
    warn(
        f"harness: --resume: nothing ran. The run in {earlier.folder} had already finished; it was made on "
        f"{earlier.started}, and this is its verdict. To check the backend again, name another --out."
    )
    return conclusion


def sweep(setup: RunSetup, conclude: Callable[[Path], T]) -> T:
    """Do the run. `conclude` gets its folder, while that is still locked."""
    options, budget = setup.options, setup.config.budget
    started = options.started
    deadline = budget and started + _time_for_jobs(budget)
    taken = take_up(options.out) if options.resume else None
    if taken is None and options.out is not None:
        folder.require_free(options.out)
    earlier = taken if taken and taken.facts else None
    facts = {} if earlier else setup.facts()
    writer = Writer(taken.folder, facts, taken.held) if taken else Writer(options.out, facts)
    ending: dict[str, Any] = {"state": "finished"}
    # Whether this run may write to the store. An earlier run's must be the same run, and have work left.
    is_ours = earlier is None
    with contextlib.ExitStack() as stack:
        stack.callback(writer.release)
        if earlier:
            _require_same(earlier, setup.identity() | {"--shard": "/".join(map(str, options.shard or ()))})
        try:
            with _executor(setup) as executor:
                backends = executor.start(setup.all_targets)
                fit_to_devices(executor, backends, setup.config.jobs)
                jobs = _jobs_to_do(setup, setup.jobs(backends, executor), backends, writer, earlier)
                is_ours = bool(jobs) or not (earlier and earlier.is_finished)
                if jobs:
                    work_through(executor, jobs, writer, deadline)
        except (KeyboardInterrupt, RunError) as error:
            if not is_ours:
                raise
            is_error = isinstance(error, RunError)
            ending = {"state": "failed", "error": str(error)} if is_error else {"state": "interrupted"}
        with uninterrupted():
            if earlier and not is_ours:
                return _conclude_again(earlier, conclude)
            seconds = time.monotonic() - started + (earlier.facts.get("seconds", 0) if earlier else 0)
            return conclude(writer.close(ending | {"seconds": seconds}))

"""`harness run`"""

import contextlib
import signal
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from harness.cli import settings
from harness.cli.order import Order, settle
from harness.cli.progress import progress_for
from harness.core.errors import RunError, UsageError
from harness.core.text import printable
from harness.engine import identity, shards
from harness.engine.breadth import breadth_first, opener_ids
from harness.engine.dtype_trials import is_trial
from harness.engine.job import Job
from harness.engine.pool import Pool
from harness.engine.sandboxes import most_workers
from harness.engine.schedule import Crew
from harness.spec.backend import Backend
from harness.store import folder
from harness.store.resume import Earlier, take_up
from harness.store.writer import Writer

T = TypeVar("T")


def _time_for_jobs(budget: float) -> float:
    """The rest is for the reports, which take a few seconds, and more for more results."""
    return budget - min(budget / 4, 5 + budget / 30, 600)


def work_through(crew: Crew, jobs: Sequence[Job], writer: Writer, deadline: float | None = None) -> None:
    with progress_for(jobs, writer.folder, deadline) as progress:
        for event in crew.run(jobs, deadline):
            writer.record(event)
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


def _crew(order: Order) -> contextlib.AbstractContextManager[Crew]:
    selection = order.selection
    # At `quick` an op is one job, and further drivers would only start up and idle.
    most = len(order.targets) * len(selection.specs) * (len(selection.checks) + 2 * selection.profile.rounds)
    size = min(settings.driver_count(order.config), most)
    if not order.flags.scheduler:
        return Pool(size)
    try:
        from harness.engine.cluster import Cluster
    except ModuleNotFoundError as error:
        raise UsageError(
            f"--scheduler needs Dask ({error}); install array-conformance-harness[cluster]"
        ) from None
    return Cluster(order.flags.scheduler, size, dict(order.flags.resource))


def _require_same(earlier: Earlier, now: identity.Identity) -> None:
    shard = "{}/{}".format(*earlier.facts["shard"]) if earlier.facts.get("shard") else ""
    if text := identity.differences(earlier.facts.get("identity", {}) | {"--shard": shard}, now):
        raise UsageError(
            f"--resume: this is not the run in {earlier.folder}: {text}. "
            f"That was `{earlier.facts['command']}`. "
            "Undo the change to go on with it, or start a new run with another --out"
        )


def _jobs_to_do(order: Order, backends: list[Backend], writer: Writer, earlier: Earlier | None) -> list[Job]:
    number, count = order.flags.shard or (1, 1)
    every = order.jobs(backends)
    named = order.identity() | {k: v for each in backends for k, v in identity.of_backend(each).items()}
    named |= identity.of_plan(every)
    # Shards are dealt before jobs are cut for a budget, so that each has the same ops with or without one.
    dealt = shards.deal(every, count) if count > 1 else {}
    is_cut = earlier.facts["breadth_first"] if earlier else order.config.budget is not None
    named["--budget"] = "given" if is_cut else ""
    if is_cut:
        trials = [job for job in every if is_trial(job.id)]
        every = trials + breadth_first([job for job in every if not is_trial(job.id)])
    dealt = {job.id: dealt.get(job.id) or dealt.get(job.id.rpartition(".")[0], 1) for job in every}
    own = [job for job in every if dealt[job.id] == number]
    if earlier:
        _require_same(earlier, named)
        return [job for job in own if job.id not in earlier.done]
    facts = {"identity": named, "breadth_first": is_cut, "openers": opener_ids(every) if is_cut else []}
    facts |= {"notes": order.like.notes, "gaps": order.like.gaps} if order.like else {}
    writer.planned(every, facts, dealt, order.expected, order.baseline_rows(own, every))
    return own


def _conclude_again(earlier: Earlier, conclude: Callable[[Path], T]) -> T:
    """A finished run keeps its verdict, and its store is left as it is."""
    conclusion = conclude(earlier.folder)
    sys.stdout.flush()
    text = (
        f"harness: --resume: nothing ran. The run in {earlier.folder} had already finished; it was made on "
        f"{earlier.started}, and this is its verdict. To check the backend again, name another --out."
    )
    print(printable(text), file=sys.stderr)
    return conclusion


def sweep(order: Order, conclude: Callable[[Path], T], started: float) -> T:
    """Do the run. `conclude` gets its folder, while that is still locked."""
    flags, budget = order.flags, order.config.budget
    deadline = budget and started + _time_for_jobs(budget)
    taken = take_up(flags.out) if flags.resume else None
    if taken is None and flags.out is not None:
        folder.require_free(flags.out)
    earlier = taken if taken and taken.facts else None
    facts = {} if earlier else order.facts()
    writer = Writer(taken.folder, facts, taken.held) if taken else Writer(flags.out, facts)
    ending: dict[str, Any] = {"state": "finished"}
    # Whether this run may write to the store. An earlier run's must be the same run, and have work left.
    is_ours = earlier is None
    with contextlib.ExitStack() as stack:
        stack.callback(writer.release)
        if earlier:
            _require_same(earlier, order.identity() | {"--shard": "/".join(map(str, flags.shard or ()))})
        try:
            with _crew(order) as crew:
                backends = crew.start(order.all_targets)
                if not order.config.jobs and (limits := [*filter(None, map(most_workers, backends))]):
                    crew.shrink(min(limits))
                jobs = _jobs_to_do(order, backends, writer, earlier)
                is_ours = bool(jobs) or not (earlier and earlier.is_finished)
                if jobs:
                    work_through(crew, jobs, writer, deadline)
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


def _conclude(out: Path) -> int:
    # pandas is slow to import, and nothing before this needs it.
    from harness.cli.report import conclude

    return conclude(out)


def main(flags: Namespace) -> int:
    return sweep(settle(flags), _conclude, flags.started)

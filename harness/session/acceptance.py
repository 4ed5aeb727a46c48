"""Makes expected faults of findings: bounds each, then sweeps their ops with other seeds until those pass."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from harness.checks.leak import LeakRepeats
from harness.core import traits
from harness.core.errors import RunError
from harness.core.expected import ExpectedFault
from harness.core.extent import Extent, united
from harness.core.finding import Finding, merge
from harness.core.modes import BASIC_MODES
from harness.core.text import count
from harness.execution.events import Bounded, Ending, Event, JobFailed, JobFinished
from harness.execution.executor import Executor
from harness.plan.dtype_trials import failed_dtypes
from harness.plan.job import Bounding, Task
from harness.plan.planner import Selection, plan, spaces_of
from harness.plan.rechecks import with_expected
from harness.spec.backend import Backend
from harness.triage.bounding import as_bounds
from harness.triage.results import SignatureResult, smallest_failed

# Far from any seed that people choose, so that the seeds which they try are new evidence.
_FIRST_SEED = 10**6
# Sweeps go on until this many in a row have nothing to add.
_CLEAN_SWEEPS = 2


class OutOfTime(Exception):
    """The budget ran out."""


def _widened_limits(old: Finding, new: Finding) -> dict[str, Extent]:
    """A dtype in which either shows without limits gets none, unless the old one's were never looked for."""
    surveyed = [new, old] if old.is_spread_known else [new]
    unlimited = {dtype for each in surveyed for dtype in each.dtypes if dtype not in each.limits}
    return {dtype: limit for dtype, limit in united(old.limits, new.limits).items() if dtype not in unlimited}


def _weight(finding: Finding) -> tuple[float, ...]:
    """The smaller case is the one to store, and of two alike the one that is further off."""
    extent = finding.failure.extent or Extent()
    return finding.case.size, not extent.non_finite, -extent.relative_error, -extent.error


def widened(old: ExpectedFault, new: ExpectedFault) -> ExpectedFault:
    """One fault that has the bounds of both."""
    if not old.bounds:
        return replace(new, id=old.id, reason=old.reason)
    starts = {}
    if not new.bounds:
        case = new.finding.case
        starts[case.dtype, case.mode] = case.size // 4 if traits.LARGE in new.finding.needs else 0
    for each in (old, new):
        for dtype, mode in ((d, m) for bound in each.bounds for d in bound.dtypes for m in bound.modes):
            start = each.start_for([dtype], mode) or 0
            starts[dtype, mode] = min(start, starts.get((dtype, mode), start))
    is_better = bool(new.bounds) and _weight(new.finding) < _weight(old.finding)
    # The old witnesses may be just what has begun to fail.
    finding = replace(
        new.finding if is_better else old.finding,
        limits=_widened_limits(old.finding, new.finding),
        witnesses=new.finding.witnesses,
        is_spread_known=old.finding.is_spread_known or new.finding.is_spread_known,
    )
    if old.finding.failure.understates(new.finding.failure) or new.finding.failure.understates(
        finding.failure
    ):
        finding = replace(finding, failure=replace(finding.failure, grade="wrong"))
    seen = finding.seen_in((dtype for dtype, _ in starts), (mode for _, mode in starts))
    return replace(old, finding=seen, bounds=as_bounds(starts))


class Acceptance:
    """The work of one `harness accept`, and its results so far."""

    def __init__(
        self,
        executor: Executor,
        selection: Selection,
        backends: Sequence[Backend],
        reference: Backend | None,
        on_record: Iterable[ExpectedFault],
        say: Callable[[str], None],
        deadline: float | None = None,
    ) -> None:
        """`expected` is whole after each finding, so it can be written whenever the work is cut short."""
        self.expected = {each.id: each for each in on_record}
        # Findings whose cases no longer fail, and those of other kinds that the sweeps met.
        self.gone: list[Finding] = []
        self.others: list[Finding] = []
        # The ids of the findings that have been probed, whatever came of it.
        self.probed: set[str] = set()
        self._deadline = deadline
        self._executor = executor
        self._selection = selection
        self._backends = {backend.name: backend for backend in backends}
        self._reference = reference
        self._leak_repeats = LeakRepeats(selection.profile.patience)
        self._say = say

    def _events(self, tasks: Sequence[Task]) -> Iterable[Event]:
        """Raises OutOfTime."""
        left = len(tasks)
        for event in self._executor.run(tasks, self._deadline):
            if isinstance(event, JobFailed):
                raise RunError(f"could not do {event.job}: {event.error}")
            if isinstance(event, Ending):
                left -= 1
                self._say(f"  {len(tasks) - left} of {len(tasks)}: {event.job}")
            yield event
        if left:
            raise OutOfTime

    def _of_ops(self, ops: set[str]) -> Selection:
        return replace(self._selection, specs=[spec for spec in self._selection.specs if spec.name in ops])

    def bound(self, findings: Sequence[Finding], cases: Iterable[SignatureResult]) -> Iterator[Finding]:
        """Add the findings to `expected`. `cases` are of the run that met them.

        Yields the findings whose own cases no longer fail.
        """
        tasks, smallest = {}, smallest_failed(cases)
        for finding in findings:
            backend, case = self._backends[finding.backend], finding.case
            unfiltered = replace(self._of_ops({case.op}), dtypes=(), modes=(*BASIC_MODES, *finding.modes))
            # A dtype that failed its trial is in no sweep, and its finding has to be probed all the same.
            failed = failed_dtypes(backend) if case.dtype in backend.troubles else ()
            probed = replace(backend, dtypes=backend.dtypes + failed)
            if (space := next(spaces_of(unfiltered, probed), None)) is None:
                yield finding
                continue
            space = replace(space, probe=case.probe, cap=max(space.cap, case.elements))
            others = tuple(
                each for each in smallest.get(finding.id, ()) if each.op == case.op and space.knows(each)
            )
            tasks[finding.id] = Bounding(
                finding.id,
                backend,
                space,
                unfiltered.entries,
                finding,
                others,
                self._leak_repeats,
                self._reference,
            )
        by_own_id = {each.finding.id: each for each in self.expected.values()}
        for event in self._events(list(tasks.values())):
            assert isinstance(event, Bounded)
            if event.expected is None:
                yield tasks[event.job].finding
            elif old := by_own_id.get(event.job):
                self.expected[old.id] = widened(old, event.expected)
            else:
                self.expected[event.job] = event.expected
            self.probed.add(event.job)

    def _sweep(self, findings: Sequence[Finding], seed: int) -> tuple[list[Finding], list[SignatureResult]]:
        """The new findings of the findings' ops at this seed, and the cases."""
        jobs = []
        for backend in self._backends.values():
            ops = {finding.case.op for finding in findings if finding.backend == backend.name}
            if ops:
                selection = replace(self._of_ops(ops), seed=seed, checks=("values",))
                jobs += [job for job in plan(selection, [backend], self._reference) if job.op]
        jobs = with_expected(jobs, list(self.expected.values()), ("values",), self._leak_repeats)
        results = [event.result for event in self._events(jobs) if isinstance(event, JobFinished)]
        new = merge(f for result in results for f in result.findings if f.failure.status == "new")
        return new, [signature for result in results for signature in result.signatures]

    def settle(
        self,
        findings: Sequence[Finding],
        cases: Sequence[SignatureResult],
        most_sweeps: int,
        done: Collection[str] = (),
    ) -> list[str]:
        """Accept the findings, of which those that are `done` need no probing. Raises OutOfTime.

        Returns the ops in which the last sweep still found more.
        """

        def kind(finding: Finding) -> tuple[str, ...]:
            return finding.backend, finding.case.op, finding.failure.kind

        self.probed.update(done)
        due = [finding for finding in findings if not finding.provisional and finding.id not in done]
        self._say(f"Probing the dtypes, modes and sizes of {count(len(due), 'finding')}")
        for finding in self.bound(due, cases):
            self.gone.append(finding)
        swept = [f for f in findings if f.case.probe == "values" and f not in self.gone]
        # No seed makes a user's own function or call again.
        generated = {spec.name for spec in self._selection.specs if spec.is_compound}
        swept = [f for f in swept if not f.case.by_module or f.case.op in generated]
        clean, more = {finding.case.op: 0 for finding in swept}, list[Finding]()
        for number in range(most_sweeps):
            if not (left := [finding for finding in swept if clean[finding.case.op] < _CLEAN_SWEEPS]):
                break
            self._say(f"Sweeping {count(len({f.case.op for f in left}), 'op')} with another seed")
            (found, cases), kinds = self._sweep(left, _FIRST_SEED + number), set(map(kind, swept))
            more = [finding for finding in found if kind(finding) in kinds]
            self.others = merge([*self.others, *(finding for finding in found if finding not in more)])
            list(self.bound(more, cases))
            for op in {finding.case.op for finding in left}:
                clean[op] = 0 if any(finding.case.op == op for finding in more) else clean[op] + 1
        accepted = {kind(each.finding) for each in self.expected.values()}
        self.gone += [
            finding for finding in findings if finding.provisional and kind(finding) not in accepted
        ]
        return sorted({finding.case.op for finding in more})

"""Makes expected faults of findings: bounds each, then sweeps their ops with other seeds until those pass."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from harness.checks.leak import Soak
from harness.core import traits
from harness.core.errors import RunError
from harness.core.expected import Expected
from harness.core.finding import Finding, merge
from harness.core.text import count
from harness.engine.bounding import as_bounds
from harness.engine.events import Bounded, Event, JobFailed, JobFinished
from harness.engine.job import Bounding, Task
from harness.engine.plan import Selection, plan, spaces_of
from harness.engine.recheck_plan import with_expected
from harness.engine.schedule import Crew
from harness.spec.backend import Backend

# Far from any seed that people choose, so that the seeds which they try are new evidence.
_FIRST_SEED = 10**6
# Sweeps go on until this many in a row have nothing to add.
_CLEAN_SWEEPS = 2


def widened(old: Expected, new: Expected) -> Expected:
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
    is_better = bool(new.bounds) and new.finding.case.size < old.finding.case.size
    finding = new.finding if is_better else old.finding
    if old.finding.failure.understates(new.finding.failure) or new.finding.failure.understates(
        finding.failure
    ):
        finding = replace(finding, failure=replace(finding.failure, grade="wrong"))
    seen = finding.seen_in((dtype for dtype, _ in starts), (mode for _, mode in starts))
    return replace(old, finding=seen, bounds=as_bounds(starts))


class Acceptance:
    def __init__(
        self,
        crew: Crew,
        selection: Selection,
        backends: Sequence[Backend],
        reference: Backend | None,
        on_record: Iterable[Expected],
        say: Callable[[str], None],
    ) -> None:
        self.expected = {each.id: each for each in on_record}
        # Findings whose cases no longer fail, and those of other kinds that the sweeps met.
        self.gone: list[Finding] = []
        self.others: list[Finding] = []
        self._crew = crew
        self._selection = selection
        self._backends = {backend.name: backend for backend in backends}
        self._reference = reference
        self._soak = Soak(selection.profile.patience)
        self._say = say

    def _events(self, tasks: Sequence[Task]) -> Iterable[Event]:
        for event in self._crew.run(tasks):
            if isinstance(event, JobFailed):
                raise RunError(f"could not do {event.job}: {event.error}")
            yield event

    def _of_ops(self, ops: set[str]) -> Selection:
        return replace(self._selection, specs=[spec for spec in self._selection.specs if spec.name in ops])

    def bound(self, findings: Sequence[Finding]) -> list[Finding]:
        """Add the findings to `expected`. Returns those whose cases no longer fail."""
        tasks, gone = {}, []
        for finding in findings:
            backend, case = self._backends[finding.backend], finding.case
            unfiltered = replace(self._of_ops({case.op}), dtypes=(), modes=())
            entries = {name: e for name, e in unfiltered.entries.items() if e.applies_to(backend)}
            if (space := next(spaces_of(unfiltered, backend), None)) is None:
                gone.append(finding)
                continue
            space = replace(space, probe=case.probe, cap=max(space.cap, case.elements))
            tasks[finding.id] = Bounding(
                finding.id, backend, space, entries, finding, self._soak, self._reference
            )
        answers = {e.job: e.expected for e in self._events(list(tasks.values())) if isinstance(e, Bounded)}
        by_own_id = {each.finding.id: each for each in self.expected.values()}
        for name, task in tasks.items():
            if (new := answers[name]) is None:
                gone.append(task.finding)
            elif old := by_own_id.get(name):
                self.expected[old.id] = widened(old, new)
            else:
                self.expected[name] = new
        return gone

    def _sweep(self, findings: Sequence[Finding], seed: int) -> list[Finding]:
        jobs = []
        for backend in self._backends.values():
            ops = {finding.case.op for finding in findings if finding.backend == backend.name}
            if ops:
                selection = replace(self._of_ops(ops), seed=seed, checks=("values",))
                jobs += [job for job in plan(selection, [backend], self._reference) if not job.in_sequence]
        jobs = with_expected(jobs, list(self.expected.values()), ("values",), self._soak)
        results = (event.result for event in self._events(jobs) if isinstance(event, JobFinished))
        return merge(f for result in results for f in result.findings if f.failure.status == "new")

    def settle(self, findings: Sequence[Finding], most_sweeps: int) -> list[str]:
        """Accept the findings. Returns the ops in which the last sweep still found more."""

        def kind(finding: Finding) -> tuple[str, ...]:
            return finding.backend, finding.case.op, finding.failure.kind

        self._say(f"Probing the dtypes, modes and sizes of {count(len(findings), 'finding')}")
        self.gone = self.bound([finding for finding in findings if not finding.provisional])
        swept = [f for f in findings if f.case.probe == "values" and f not in self.gone]
        clean, more = {finding.case.op: 0 for finding in swept}, list[Finding]()
        for number in range(most_sweeps):
            if not (left := [finding for finding in swept if clean[finding.case.op] < _CLEAN_SWEEPS]):
                break
            self._say(f"Sweeping {count(len({f.case.op for f in left}), 'op')} with another seed")
            found, kinds = self._sweep(left, _FIRST_SEED + number), set(map(kind, swept))
            more = [finding for finding in found if kind(finding) in kinds]
            self.others = merge([*self.others, *(finding for finding in found if finding not in more)])
            self.bound(more)
            for op in {finding.case.op for finding in left}:
                clean[op] = 0 if any(finding.case.op == op for finding in more) else clean[op] + 1
        accepted = {kind(each.finding) for each in self.expected.values()}
        self.gone += [
            finding for finding in findings if finding.provisional and kind(finding) not in accepted
        ]
        return sorted({finding.case.op for finding in more})

"""What changed between two stored runs. Nothing is run, so a fault is fixed only where the cases prove it."""

from collections.abc import Callable, Iterator

import pandas as pd

from harness.core import traits
from harness.core.change import Change
from harness.core.errors import RunError
from harness.core.finding import Finding
from harness.known.accepted import is_no_worse
from harness.report.changes import about, coverage_changes, how_it_grew, how_it_turned, in_order
from harness.store.baseline import aligned, as_expected, held_to, is_repeatable, ruled_out
from harness.store.run import Run
from harness.triage.bounding import has_an_edge

_INPUT = ["probe", "mode", "fingerprint"]


class _Cases:
    def __init__(self, read: Callable[[str, str], pd.DataFrame]) -> None:
        self._read = read

    def of_op(self, finding: Finding) -> pd.DataFrame:
        return self._read(finding.backend, finding.case.op)

    def showing(self, finding: Finding) -> pd.DataFrame:
        cases = self.of_op(finding)
        return cases[cases["findings"].str.contains(finding.id, regex=False).astype(bool)]


def _would_fail(old: Finding, before: _Cases, now: _Cases) -> pd.DataFrame:
    """The later run's cases that the fault would have made fail."""
    failed, cases = before.showing(old), now.of_op(old)
    if not traits.UNRELIABLE.isdisjoint(old.needs):
        return cases[:0]
    same = cases.merge(failed[_INPUT].drop_duplicates(), on=_INPUT)
    by_size_alone = set(old.needs) <= {traits.LARGE} and traits.suffice(old.case, old.needs)
    if not (by_size_alone and old.recipe and (old.passes or old.case.size <= 1)):
        return same
    kind = ["probe", "dtype", "mode"]
    least = failed[failed["size"] > 0].groupby(kind)["size"].min().rename("least").reset_index()
    alike = cases[cases["bare"].astype(bool)].merge(least, on=kind)
    return pd.concat([same, alike[alike["size"] >= alike["least"]]])


def _has_grown(earlier: Run, old: Finding, new: Finding, before: _Cases, now: _Cases) -> bool:
    is_comparable = (old.case.dtype, old.case.mode) == (new.case.dtype, new.case.mode)
    if is_comparable and has_an_edge(old) and new.case.size <= old.passes:
        return True
    expected, cases, failing = as_expected(earlier, old), before.of_op(old), now.showing(new)
    if new.failure.extent and not is_no_worse(expected, new.failure, new.case):
        return True
    seen = {(new.case.dtype, new.case.mode, new.case.size)}
    seen |= set(
        failing[failing["bare"].astype(bool)][["dtype", "mode", "size"]].itertuples(index=False, name=None)
    )
    seen |= {
        (dtype, new.case.mode, new.case.size) for dtype in new.dtypes if dtype not in set(failing["dtype"])
    }
    seen |= {(new.case.dtype, mode, new.case.size) for mode in new.modes if mode not in set(failing["mode"])}
    for bound in ruled_out(expected.finding):
        if any(
            dtype in bound.dtypes and mode in bound.modes and size < bound.start for dtype, mode, size in seen
        ):
            return True
    return is_repeatable(old) and not failing.merge(cases[cases["verdict"] == "pass"], on=_INPUT).empty


def _finding_changes(earlier: Run, later: Run, before: _Cases, now: _Cases) -> Iterator[Change]:
    present = {finding.id: finding for finding in later.findings}
    unexplained = {name: finding for name, finding in present.items() if finding.failure.status == "new"}
    olds = [finding for finding in earlier.findings if finding.failure.status != "intended"]
    for old in (old for old in olds if old.id in present):
        new = unexplained.pop(old.id, None)
        if new and (old.id in later.expected or _has_grown(earlier, old, new, before, now)):
            yield about("changed", new, how_it_grew(old, new))
    for old in (old for old in olds if old.id not in present):
        cases, recheck = _would_fail(old, before, now), later.rechecks.get(old.id)
        successors = [*" ".join(cases["findings"]).split(), recheck.text if recheck else ""]
        is_proven = recheck.presence == "fixed" if recheck else bool((cases["verdict"] == "pass").any())
        # A new fault in only some of those cases does not bring the old one back.
        successor = next((name for name in successors if name in unexplained), None)
        if successor and not is_proven:
            new = unexplained.pop(successor)
            yield about("changed", new, how_it_turned(old, new))
        elif is_proven:
            yield about("fixed", old)
        else:
            yield about("not run", old, f"{old.message} (no case was run that would show it)")
    yield from (about("new", finding) for finding in unexplained.values())


def diff(earlier: Run, later: Run) -> list[Change]:
    if later.decided.empty:
        raise RunError(f"{later.folder} checked nothing, so it cannot show what changed")
    earlier = aligned(earlier, list(later.backends))
    with earlier.reading_cases() as before, later.reading_cases() as now:
        changes = list(_finding_changes(earlier, later, _Cases(before), _Cases(now)))
    return in_order([*changes, *coverage_changes(held_to(later, earlier).baseline, later)])

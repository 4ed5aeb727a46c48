"""The findings of the checks that measure a call. Growth of memory is minimised on other ladders."""

import math
from dataclasses import replace

from harness.checks.base import Unmeasured
from harness.checks.memory import Rung, bounded
from harness.checks.memory_ladder import Ladder
from harness.core import traits
from harness.core.finding import Failure, Finding
from harness.core.recipe import Recipe
from harness.oracle import growth
from harness.spec.op import ProgramSpec
from harness.triage.grouping import Grouper
from harness.triage.investigate import provisional
from harness.triage.observation import Observation

_BISECTIONS = 5


class GrowthGrouper(Grouper):
    """Groups failures that only a whole ladder of sizes shows."""

    def take(self, seen: Observation) -> list[Finding]:
        ladder, case = seen.ladder, seen.case
        if ladder is None or ladder.failure is None:
            return super().take(seen)
        if earlier := next(filter(ladder.is_explained_by, self.findings), None):
            return [self._add(earlier.seen_at((case.dtype, case.mode)))]
        if ladder.failure.status == "new":
            self._keep(provisional(self._check.backend.name, ladder.failure, case))
        return [self._add(_finding(ladder, ladder.failure))]


def _finding(ladder: Ladder, failure: Failure) -> Finding:
    seen = ladder.rungs[-1].case
    if failure.status == "new" and not isinstance(ladder.space.spec, ProgramSpec):
        ladder = _plainest(ladder, failure)
    failure = ladder.failure or failure
    rung = ladder.rungs[-1]
    if failure.measure and failure.cause != "compile time":
        rung = _lowest(ladder, bisect=failure.status == "new")
        failure = replace(failure, measure=bounded(failure.measure, rung.reading))
    needs = tuple(sorted(traits.options_of(rung.case))) if failure.status == "new" else ()
    remarks = [f"needs {' and '.join(needs)}" if needs else "", failure.remark]
    message = "; ".join(filter(None, [failure.detail, *remarks]))
    finding = Finding(ladder.check.backend.name, failure, rung.case, message, (), (), needs)
    return finding.seen_at((seen.dtype, seen.mode), (rung.case.dtype, rung.case.mode))


def _plainest(ladder: Ladder, failure: Failure) -> Ladder:
    """The ladder of the same call on one long axis, and with as few options as still fail."""

    def attempt(recipe: Recipe) -> Ladder:
        fitted = ladder.space.fit(recipe)
        other = Ladder(ladder.check, ladder.space, fitted).measure().classified() if fitted else ladder
        return other if other.shows(failure) else ladder

    for name in ladder.recipe.picks:
        ladder = attempt(
            replace(ladder.recipe, picks={n: p for n, p in ladder.recipe.picks.items() if n != name})
        )
    return attempt(replace(ladder.recipe, shape=(math.prod(ladder.recipe.shape),)))


def _lowest(ladder: Ladder, *, bisect: bool) -> Rung:
    """The smallest rung that already needs too much."""
    spec, rungs = ladder.space.spec, ladder.rungs
    steep = growth.too_steep([rung.reading for rung in rungs], spec.memory)

    def fails(rung: Rung) -> bool:
        reading = rung.reading
        return growth.is_notable(reading, spec.memory) if steep else ladder.check.is_vast(rung)

    high = next((rung for rung in rungs if fails(rung)), rungs[-1])
    low = max([0, *(rung.case.size for rung in rungs if rung.case.size < high.case.size)])
    for _ in range(_BISECTIONS if bisect and not isinstance(spec, ProgramSpec) else 0):
        middle = (low + high.case.size) // 2
        try:
            rung = ladder.rung(middle)
        except Unmeasured:
            break
        low, high = (low, rung) if rung and fails(rung) else (middle, high)
    return high

"""For `harness accept`: finds in which dtypes and modes a fault shows, and from what size."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from harness.checks.base import Check
from harness.core import dtypes, traits
from harness.core.case import Case
from harness.core.expected import Bound, ExpectedFault
from harness.core.extent import united
from harness.core.finding import RUNAWAY, Finding, Verdict
from harness.core.modes import ALL_MODES
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.values import classes_for
from harness.triage import sizes
from harness.triage.flaky import replayed
from harness.triage.minimise import Search
from harness.triage.minimise.size import shrink_shape
from harness.triage.spread import can_be_bounded, limits_of, plain_witnesses

Starts = dict[tuple[str, str], int]

# Where values decide, or memory that varies, another seed may meet the fault this much earlier.
_SOFT_MARGIN = 4
_MOST_DESCENTS = 3
# Below this, a minimal size says only that the op needs some elements to go wrong on.
_LEAST_EDGE = 5


def lacks_limits(expected: ExpectedFault) -> bool:
    """Whether it is an accepted fault of wrong values whose limits have not been looked for."""
    finding = expected.finding
    is_of_values = expected.source == "expectations" and finding.failure.grade != ""
    return is_of_values and can_be_bounded(finding) and not finding.is_spread_known


def has_an_edge(finding: Finding) -> bool:
    """Whether size alone decides where the fault begins, so that every seed finds the same edge."""
    failure = finding.failure
    by_values = failure.grade == "inaccurate" or not traits.suffice(finding.case, finding.needs)
    return not by_values and failure.kind != "oom" and finding.case.size >= _LEAST_EDGE


def as_bounds(starts: Mapping[tuple[str, str], int]) -> tuple[Bound, ...]:
    """The fewest rows that say the same."""
    modes = defaultdict(list)
    for (dtype, mode), start in sorted(starts.items(), key=lambda item: ALL_MODES.index(item[0][1])):
        modes[start, dtype].append(mode)
    rows = defaultdict(list)
    for (start, dtype), own in modes.items():
        rows[start, tuple(own)].append(dtype)
    return tuple(
        Bound(tuple(sorted(names, key=dtypes.ALL.index)), own, start)
        for (start, own), names in sorted(rows.items(), key=lambda row: (row[0][0], -len(row[1]), row[0][1]))
    )


def bounded(check: Check, space: Space, finding: Finding, failed: Sequence[Recipe]) -> ExpectedFault | None:
    """None if the finding's own case no longer shows its fault. `failed` are other cases that showed it."""
    now = replayed(check, finding).showing(finding.failure)
    if now is None and traits.CHANCE not in finding.needs:
        return None
    finding = replace(finding, failure=replace(finding.failure, extent=(now or finding.failure).extent))
    if not can_be_bounded(finding):
        return ExpectedFault(finding.id, "expectations", finding)
    assert finding.recipe is not None
    search = _BoundsSearch(check, space, finding)
    starts = search.starts(failed)
    seen = finding.seen_in((dtype for dtype, _ in starts), (mode for _, mode in starts))
    failure = replace(finding.failure, grade="wrong") if search.is_wrong_somewhere else finding.failure
    found = {dtype: limits_of(check, space, finding, recipe) for dtype, recipe in search.examples.items()}
    limits = {dtype: extent for dtype, extent in found.items() if extent}
    # The run's own limits hold the failures that it met.
    limits = united(limits, {dtype: extent for dtype, extent in finding.limits.items() if dtype in limits})
    witnesses = () if failure.kind in RUNAWAY else plain_witnesses(check, space, finding, finding.recipe)
    seen = replace(seen, failure=failure, limits=limits, witnesses=witnesses, is_spread_known=True)
    return ExpectedFault(finding.id, "expectations", seen, as_bounds(starts))


class _BoundsSearch:
    def __init__(self, check: Check, space: Space, finding: Finding) -> None:
        assert finding.recipe is not None
        self._check = check
        self._space = space
        self._finding = finding
        self._recipe = finding.recipe
        self._is_large = traits.LARGE in finding.needs
        self._verdicts: dict[str, Verdict] = {}
        self.is_wrong_somewhere = False
        # By dtype, a recipe that shows the fault.
        self.examples: dict[str, Recipe] = {}

    def _probe(self, case: Case) -> Verdict:
        failure = self._finding.failure
        if (key := repr(case)) not in self._verdicts:
            self._check.sandbox.restart_if_unfit()
            self._verdicts[key] = self._check(
                case, expecting=failure.kind if failure.kind in RUNAWAY else None
            )
        return self._verdicts[key]

    def _fails(self, recipe: Recipe) -> bool:
        failure = self._probe(self._space.build(recipe)).showing(self._finding.failure)
        self.is_wrong_somewhere |= failure is not None and failure.grade == "wrong"
        return failure is not None

    def _candidates(self, recipe: Recipe) -> Iterator[Recipe]:
        """The cases that might show the fault in the recipe's dtype and mode, the likeliest first."""
        size = self._finding.case.size
        larger = sizes.at_most(self._space, recipe, size * sizes.WIDEST_RATIO + size % 2)
        yield recipe
        if larger and self._is_large:
            yield larger
        if not traits.suffice(self._finding.case, self._finding.needs):
            for values in classes_for(self._space.spec.values, recipe.dtype):
                varied = replace(larger or recipe, values=values, explicit=())
                if values not in ("nan", "inf", "specials", "limits"):
                    yield varied

    def _start(self, failing: Recipe) -> int | None:
        """None if this is another fault, which does not need the size that ours does."""
        if not (self._is_large or has_an_edge(self._finding)):
            return 0
        for _ in range(_MOST_DESCENTS):
            size = self._space.build(failing).size
            smaller = next(filter(self._fails, sizes.just_below(self._space, failing, size)), None)
            if smaller is None:
                break
            search = Search(self._space, smaller, self._finding.failure, self._probe)
            shrink_shape(search)
            failing = search.recipe
        size = self._space.build(failing).size
        if self._is_large and size * sizes.WIDEST_RATIO * _SOFT_MARGIN < min(self._finding.case.size, 2**16):
            return None
        start = size
        if not has_an_edge(self._finding):
            start //= _SOFT_MARGIN
        elif below := sizes.at_most(self._space, failing, size - 1):
            # Another shape may have a size between the two.
            start = self._space.build(below).size + 1
        is_ragged = any(map(self._fails, sizes.just_below(self._space, failing, start)))
        return 0 if is_ragged or start < _LEAST_EDGE else start

    def _try(self, like: Recipe, dtype: str, mode: str, starts: Starts) -> Recipe | None:
        there = sizes.moved(self._space, like, dtype, mode)
        failing = there and next(filter(self._fails, self._candidates(there)), None)
        if failing and (start := self._start(failing)) is not None:
            starts[dtype, mode] = start
            self.examples.setdefault(dtype, failing)
            return sizes.at_most(self._space, failing, start) if start > self._finding.case.size else failing
        return None

    def starts(self, failed: Sequence[Recipe]) -> Starts:
        """Every dtype is tried in the finding's mode, and those that fail there in the other modes.

        In some dtypes the fault may need other values, so the cases that `failed` are tried in the same way.
        """
        own, starts = self._recipe, Starts()
        tries = [(own, dtype) for dtype in self._space.dtypes] + [(each, each.dtype) for each in failed]
        for like, dtype in tries:
            modes = [mode for mode in self._space.spec.modes_for([dtype]) if mode in self._space.modes]
            modes.sort(key=lambda mode: mode != like.mode)
            if (
                modes
                and (dtype, modes[0]) not in starts
                and (failing := self._try(like, dtype, modes[0], starts))
            ):
                for mode in (mode for mode in modes[1:] if (dtype, mode) not in starts):
                    self._try(failing, dtype, mode, starts)
        # A brief limit may pass a case that the run's own failed, or the other way round.
        starts.setdefault((own.dtype, own.mode), 0)
        return starts

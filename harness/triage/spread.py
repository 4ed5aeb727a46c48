"""Finds out how far a fault reaches, so that a later run can tell whether it has spread.

Two kinds of evidence are kept. A *witness* is a nearby case that passes: the fault's own in another dtype or
mode, or on ordinary values. The *limits* are the values and errors that its wrong results keep within.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from harness.checks.base import Check
from harness.core import traits
from harness.core.extent import Extent
from harness.core.finding import FATAL, RUNAWAY, Finding, Witness
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.oracle.extent import of_inputs
from harness.plan.inputs import swept_classes
from harness.triage import sizes

# Enough elements to meet most values, and few enough to judge in milliseconds.
_BROAD_SIZE = 1000
# Above this size each class of values is tried only once.
_COSTLY_SIZE = 2**15
_SEEDS_A_CLASS = 3
# These classes pick a range of magnitudes by their seed, and so are what finds a fault's edges.
_SEEDS_OF_RANGES = {"scaled": 48, "magnitudes": 16}
# With fewer failures than these, the next seed would be likely to meet the fault outside what was seen.
_FEWEST_FAILURES = 8
_FEWEST_FOR_A_SIGN = 10
_VALUE_MARGIN = 16.0
_ERROR_MARGIN = 8.0
# An edge lies beyond this many passing cases, and further ones for each that passes between failing ones.
_PASSES_AT_AN_EDGE = 2
_PASSES_FOR_EACH_GAP = 6


def can_be_bounded(finding: Finding) -> bool:
    """Whether one call shows the fault, reliably and at once."""
    is_one_call = len(finding.case.calls) == 1 and traits.UNRELIABLE.isdisjoint(finding.needs)
    is_measured = finding.failure.kind in ("memory", "leak")
    return finding.recipe is not None and is_one_call and not (is_measured or finding.failure.is_on_record)


def with_spread(check: Check, space: Space, finding: Finding, seen: Sequence[Extent]) -> Finding:
    """`finding` with its witnesses, and with its limits in its own dtype. `seen` are its failures there."""
    recipe, failure = finding.recipe, finding.failure
    if finding.is_spread_known or finding.is_brief or not can_be_bounded(finding):
        return finding
    if failure.kind in RUNAWAY or failure.measure or recipe is None or not space.knows(recipe):
        return finding
    if failure.accepted != "expectations":
        limits = limits_of(check, space, finding, recipe, seen)
        finding = replace(finding, limits={recipe.dtype: limits} if limits else {})
    return replace(_with_witnesses(check, space, finding, recipe), is_spread_known=True)


def _try(check: Check, space: Space, finding: Finding, recipe: Recipe) -> Witness | bool:
    """A witness if the case passes, and otherwise whether it shows the fault."""
    case = space.build(recipe)
    arrays = expand_all(case)
    if check.expected_hangs(case, arrays):
        return False
    check.sandbox.restart_if_unfit()
    verdict = check(case, arrays)
    if verdict.name == "pass":
        return Witness(recipe, fingerprint(case, arrays), case.size)
    return verdict.showing_fault(finding.failure) is not None


def _broad(space: Space, finding: Finding, recipe: Recipe) -> Recipe | None:
    """The case that a fault which needs no particular values is likeliest to show in, whatever the dtype."""
    if not traits.suffice(finding.case, finding.needs) or finding.failure.grade == "inaccurate":
        return None
    size = finding.case.size
    wanted = size * sizes.WIDEST_RATIO if traits.LARGE in finding.needs else _BROAD_SIZE
    grown = sizes.at_most(space, recipe, wanted + size % 2) if size else recipe
    return grown and replace(grown, values="ordinary")


def plain_witnesses(check: Check, space: Space, finding: Finding, recipe: Recipe) -> tuple[Witness, ...]:
    """The fault's own call on values that it does not need."""
    if recipe.values == "ones" and not recipe.explicit:
        return ()
    tried = (
        _try(check, space, finding, replace(recipe, values=v, explicit=())) for v in ("ones", "ordinary")
    )
    return tuple(each for each in tried if isinstance(each, Witness))


def _with_witnesses(check: Check, space: Space, finding: Finding, recipe: Recipe) -> Finding:
    pairs = [(dtype, recipe.mode) for dtype in space.dtypes if dtype not in finding.dtypes]
    pairs += [(recipe.dtype, mode) for mode in space.modes if mode not in finding.modes]
    if (
        expected := check.classifier.accepted.on_record(finding.failure)
    ) and expected.source == "expectations":
        # Outside its `where`, the file already says that the fault is absent.
        pairs = [(dtype, mode) for dtype, mode in pairs if expected.start_for([dtype], mode) is not None]
    broad = _broad(space, finding, recipe) if pairs else None
    is_telling = broad is not None and _try(check, space, finding, broad) is True
    witnesses = list(plain_witnesses(check, space, finding, recipe))
    for dtype, mode in pairs:
        there = sizes.moved(space, broad if broad and is_telling else recipe, dtype, mode)
        outcome = there is not None and _try(check, space, finding, there)
        if isinstance(outcome, Witness):
            witnesses.append(replace(outcome, rules_out=is_telling))
        elif outcome:
            finding = finding.seen_at((dtype, mode))
    return replace(finding, witnesses=tuple(witnesses))


def _samples(space: Space, finding: Finding, recipe: Recipe) -> Iterator[Recipe]:
    """The call on every class of values that a sweep would give it, at its own size and at a broad one."""
    size = space.build(recipe).size
    broad = sizes.at_most(space, recipe, _BROAD_SIZE + size % 2) if 0 < size < _BROAD_SIZE // 2 else None
    # A NaN or an infinity that the fault needs stays among the other values.
    explicit = () if traits.VALUE_TRAITS.isdisjoint(finding.needs) else recipe.explicit
    for shaped in filter(None, (recipe, broad)):
        for values in swept_classes(space, recipe):
            seeds = 1 if size > _COSTLY_SIZE else _SEEDS_OF_RANGES.get(values, _SEEDS_A_CLASS)
            seeds = min(seeds, _SEEDS_OF_RANGES["magnitudes"]) if shaped is broad else seeds
            yield from (replace(shaped, values=values, seed=seed, explicit=explicit) for seed in range(seeds))


def limits_of(
    check: Check, space: Space, finding: Finding, recipe: Recipe, seen: Sequence[Extent] = ()
) -> Extent | None:
    """In the dtype of `recipe`, which shows the fault. None if there is too little evidence for any."""
    # For an op whose shape depends on its values, each sample would cost a compile.
    if finding.failure.extent is None or (space.spec.data_dependent and space.library == "jax"):
        return None
    failing, passing = list(seen), []
    for sample in (recipe, *_samples(space, finding, recipe)):
        case = space.build(sample)
        arrays = expand_all(case)
        if check.expected_hangs(case, arrays):
            continue
        verdict = check(case, arrays)
        if any(failure.kind in FATAL for failure in verdict.failures):
            return None
        if (failure := verdict.showing_fault(finding.failure)) and failure.extent:
            failing.append(failure.extent)
        elif verdict.name == "pass":
            passing.append(of_inputs(case, arrays))
    return padded(failing, passing) if len(failing) >= _FEWEST_FAILURES else None


def padded(failing: Sequence[Extent], passing: Sequence[Extent]) -> Extent:
    """Limits that hold the failures, with room for those that another seed would meet."""
    hull = reduce(Extent.union, failing)
    low = _edge([e.from_value for e in failing], [e.from_value for e in passing])
    # The upper edge is the lower one of the reciprocals.
    high = _edge([_reciprocal(e.to_value) for e in failing], [_reciprocal(e.to_value) for e in passing])
    return replace(
        hull,
        from_value=_rounded(low),
        to_value=_rounded(_reciprocal(high)),
        sign=hull.sign if len(failing) >= _FEWEST_FOR_A_SIGN else "",
        error=_rounded(hull.error * _ERROR_MARGIN),
        relative_error=_rounded(hull.relative_error * _ERROR_MARGIN),
    )


def _edge(failing: Sequence[float], passing: Sequence[float]) -> float:
    """A magnitude below every failing one, with enough passing ones between to show that the fault ends."""
    least = min(failing)
    below = sorted({each for each in passing if each < least}, reverse=True)
    gaps = sum(least <= each < math.inf for each in passing) / len(failing)
    rank = _PASSES_AT_AN_EDGE + math.ceil(_PASSES_FOR_EACH_GAP * gaps)
    return min(least / _VALUE_MARGIN, below[rank - 1]) if len(below) >= rank else 0.0


def _reciprocal(number: float) -> float:
    return 1 / number if number else math.inf


def _rounded(number: float) -> float:
    """To two digits, for people to read. The margins are far wider than what that moves."""
    return float(f"{number:.2g}")

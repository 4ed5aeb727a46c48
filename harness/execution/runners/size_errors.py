"""Tells a missing feature from a limit on size.

A call that is refused when large has to be when small too.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from harness.checks.base import Check
from harness.core.case import Case
from harness.core.finding import Verdict
from harness.core.reasons import Reason
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.shapes import conform

# The shortest long axis of a miniature. A recipe's other choices vary with its shape, so several are tried.
_SIDES = (2, 3, 4, 5, 6, 8)


def _without_numbers(term: Any) -> Any:
    if isinstance(term, dict):
        return {tag: _without_numbers(body) for tag, body in term.items()}
    if isinstance(term, list):
        return sorted({repr(_without_numbers(item)) for item in term})
    return 0 if type(term) is int else term


def _outline(case: Case) -> object:
    """What two cases share if they are the same call at two sizes.

    Positional numbers, like shapes, may differ.
    """
    calls = [
        [
            (name, _without_numbers(term) if i < call.positional else term)
            for i, (name, term) in enumerate(call.args.items())
        ]
        for call in case.calls
    ]
    inputs = [(data.dtype, len(data.shape), data.weak, data.lane_axis) for data in case.inputs]
    return [call.function for call in case.calls], calls, inputs, case.transforms, case.derivative


def _miniatures(space: Space, recipe: Recipe, case: Case) -> Iterator[Case]:
    """Axes that are longer than others stay so, since a backend may lack only wide matrices, say."""
    lengths = sorted({length for length in recipe.shape if length > 1})
    for side in _SIDES:
        shape = tuple(min(n, side + lengths.index(n)) if n > 1 else n for n in recipe.shape)
        small = replace(recipe, shape=conform(shape, space.spec.shapes), lanes=min(recipe.lanes, 2))
        if (built := space.build(small)).size < case.size and _outline(built) == _outline(case):
            yield built


def with_size_errors(
    check: Check, space: Space, recipe: Recipe | None, case: Case, verdict: Verdict
) -> Verdict:
    """`verdict`; or a failure, if the case is unsupported and the same call returns when it is small."""
    if (
        verdict.refusal is None
        or verdict.reason == Reason.NO_SUCH_FUNCTION
        or recipe is None
        or case.probe != "values"
    ):
        return verdict
    small = next(_miniatures(space, recipe, case), None)
    if small is None:
        return verdict
    # A layout can decide either way: a backend may lack strides, or take a short view for one chunk.
    contiguous = replace(small, inputs=small.plain.inputs)
    for each in [small] if contiguous == small else [small, contiguous]:
        if check.result(each, expand_all(each), None) is None:
            return verdict
    check.count_as_failure(verdict.refusal, above=small.size)
    return check(case)

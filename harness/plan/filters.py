"""What --dtype and --mode leave of a plan.

A filter selects from the plan of a run without it, so that narrowing a run never loses one of its cases. What
is left may be only a signature or two of an op, so the filtered space's own plan fills that up.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence

from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.ladder import band_of

Planner = Callable[[Space], Sequence[Recipe]]


def _role(space: Space, recipe: Recipe) -> tuple[str, str]:
    lanes = recipe.lanes if recipe.mode_info.maps else 1
    return recipe.mode, band_of(math.prod(recipe.shape) * lanes, space.top)


def _added(space: Space, selected: Sequence[Recipe], plan: Planner, *, thin: bool) -> list[Recipe]:
    """In a `thin` plan, each selected signature takes the place of one in the same mode and size band."""
    taken = Counter(_role(space, recipe) for recipe in selected if thin)
    added = []
    for recipe in plan(space):
        taken[_role(space, recipe)] -= 1
        if taken[_role(space, recipe)] < 0 and recipe not in selected:
            added.append(recipe)
    return added


def filtered(
    space: Space, parts: Sequence[Sequence[Recipe]], plan: Planner, *, thin: bool
) -> list[tuple[Recipe, ...]]:
    """Each job's signatures, given the `parts` that the jobs have with no filter.

    A selected signature stays in its job, whose seed has a say in its inputs.
    """
    kept = [list(filter(space.holds, part)) for part in parts]
    added = _added(space, [*itertools.chain(*kept)], plan, thin=thin) if space.unfiltered else []
    return [(*own, *added[k :: len(parts)]) for k, own in enumerate(kept)]


def searched(space: Space, count: int, search: Planner) -> list[Recipe]:
    """The signatures that Hypothesis draws for a job."""
    selected = list(filter(space.holds, search(space.whole))) if count else []
    return [*selected, *search(space)][:count] if space.unfiltered and count else selected

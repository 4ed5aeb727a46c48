"""A finding's recipe at other sizes, dtypes and modes."""

from dataclasses import replace

from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.shapes import with_axis

# A threshold in bytes lies up to this much higher in the narrowest dtype than in the widest.
WIDEST_RATIO = 16


def moved(space: Space, recipe: Recipe, dtype: str, mode: str) -> Recipe | None:
    """None if the op has no such case."""
    if dtype not in space.dtypes or mode not in space.modes or mode not in space.spec.modes_for([dtype]):
        return None
    return space.fit(
        replace(recipe, dtype=dtype, mode=mode, lanes=recipe.lanes if mode == recipe.mode else 1)
    )


def at_most(space: Space, recipe: Recipe, size: int) -> Recipe | None:
    """The recipe with its longest axis changed, so that its case is as near `size` as can be from below."""
    shape = recipe.shape or (1,)
    longest = max(shape)
    length = -(-max(longest, 1) * size // max(space.build(recipe).size, 1))
    if size < 1:
        return None
    grown = with_axis(shape, shape.index(longest), max(length, longest), space.spec.shapes)
    return replace(space, cap=min(size, space.cap)).fit(replace(recipe, shape=grown))


def just_below(space: Space, recipe: Recipe, start: int) -> list[Recipe]:
    """The sizes that tell whether a fault begins before `start`, even one at every other size or tile."""
    found = (at_most(space, recipe, size) for size in (start - 1, start - 2, start // 2))
    return list({each.shape: each for each in found if each}.values())

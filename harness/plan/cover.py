"""The signatures that are planned for what they send to the compiler, and not for their function's sake."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.core import dtypes
from harness.core.modes import PLAIN_MODES, takes
from harness.core.recipe import Recipe
from harness.core.traits import SMALL
from harness.generate.build import Space
from harness.generate.shapes import lay_out
from harness.spec.lowerings import lowerings

SMALL_SHAPE = (5, 7)


def _plain_mode(space: Space) -> str:
    return "jit" if "jit" in space.modes else space.modes[0]


def _seeded(space: Space, recipes: list[Recipe], seed: int) -> list[Recipe]:
    rng = random.Random(f"{seed}/{space.spec.name}/cover")
    return [replace(recipe, seed=rng.getrandbits(31), is_cover=True) for recipe in recipes]


def _share(space: Space, seed: int, max_size: int | None, *, every_dtype: bool) -> list[Recipe]:
    """The function's share of the shipped cover. The seed changes only its values."""
    table, name = lowerings(), space.spec.name
    shipped = [*table.smoke.get(name, ()), *(table.other_dtypes.get(name, ()) if every_dtype else ())]
    moved = (
        replace(each, mode=_plain_mode(space)) if each.mode in PLAIN_MODES else each
        for each in _seeded(space, shipped, seed)
    )
    # A long convolution with a short kernel is cheap, though it is above its function's usual top size.
    usable = (
        each for each in moved if space.holds(each) and space.knows(each) and takes(each.mode, each.dtype)
    )
    return list(filter(None, map(space.fit, usable) if max_size else usable))


def added_to(planned: Sequence[Recipe], space: Space, seed: int, max_size: int | None) -> list[Recipe]:
    """For `quick`: what the function's share of the cover has that its `planned` signatures do not."""
    barest = {(each.dtype, len(each.shape)) for each in planned if each.depth > 1}

    def is_repeat(each: Recipe) -> bool:
        is_bare = not each.picks and each.mode in PLAIN_MODES and math.prod(each.shape) > SMALL
        return is_bare and (each.dtype, len(each.shape)) in barest

    return [each for each in _share(space, seed, max_size, every_dtype=True) if not is_repeat(each)]


def _bare(space: Space) -> Iterator[Recipe]:
    mode = _plain_mode(space)
    possible = [dtype for dtype in space.dtypes if takes(mode, dtype)]
    large = lay_out("square" if space.spec.cost == "matrix" else "long", space.top, random.Random(0))
    for dtype in [dtype for dtype in dtypes.OF_ACCELERATORS if dtype in possible] or possible[:1]:
        fitted = (space.fit(Recipe(space.spec.name, dtype, mode, shape)) for shape in (SMALL_SHAPE, large))
        yield from filter(None, fitted)


def smoke_signatures(space: Space, seed: int, max_size: int | None, *, few: bool) -> list[Recipe]:
    """A function that is asked for by name, or has no share of the cover, gets its plainest calls too."""
    shared = _share(space, seed, max_size, every_dtype=False)
    return shared + (_seeded(space, list(_bare(space)), seed) if few or not shared else [])

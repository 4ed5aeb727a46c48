"""The signatures of the modes that have several stacks of transforms. A plan takes the first few."""

import itertools
import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from harness.core import dtypes
from harness.core.modes import SHARDED, STACKS
from harness.core.recipe import PICK_BITS, Recipe
from harness.generate.build import Space
from harness.generate.shapes import Shape, conform
from harness.generate.slots import rotation

MESHES = ((2, 2), (2,), (4,))
# Every mesh divides these. The odd ones are split unevenly, or not at all.
_SHARDED_SIDES = (4, 4, 8, 8, 12, 16, 2, 6, 5, 7)
_SMALL_SIDES = (2, 3, 3, 4, 5, 8)
# A compiler may treat a long axis in another way, as it does a long scan.
_LONG_SIDES = (512, 1024, 4096)
_COLLECTIVE_STACKS = ("", "in a scan", "", "in a while loop", "", "under vmap", "eagerly sharded")
# A signature that the op cannot have is drawn again, so many times.
_TRIES = 4


def _shape(space: Space, sides: Sequence[int], rng: random.Random, *, is_long: bool) -> Shape:
    rules = space.spec.shapes
    rank = min(max(rng.choice([1, 2, 2, 3]), rules.least_rank), rules.max_rank)
    shape = [rng.choice(sides) for _ in range(rank)]
    if shape and is_long:
        axis = rng.choice([rank - 1, rng.randrange(rank)])
        room = space.top * shape[axis] // math.prod(shape)
        shape[axis] = rng.choice([n for n in (*_LONG_SIDES, room // 4 * 4) if 0 < n <= room] or [4])
    return conform(tuple(shape), rules)


def _recipe(space: Space, mode: str, stack: str, dtype: str, shape: Shape, rng: random.Random) -> Recipe:
    spec, is_bare = space.spec, rng.random() < 0.25
    odds = {name: 0.8 if name in ("axis", "axes") else 0.3 * (not is_bare) for name in spec.options}
    varied = [*spec.args, *(name for name, chance in odds.items() if rng.random() < chance)]
    return Recipe(
        spec.name,
        dtype,
        mode,
        shape,
        {name: rng.getrandbits(PICK_BITS) for name in varied},
        seed=rng.getrandbits(31),
        transform=rng.getrandbits(64),
        lanes=rng.choice([4, 6] if "nested" in stack else [2, 3]),
        sizes={name: rng.randint(least, min(most, least + 4)) for name, (least, most) in spec.sizes.items()},
        is_form=True,
        stack=stack,
    )


def _dtypes(among: Sequence[str], rng: random.Random) -> Iterator[str]:
    """Two in three are the simplest."""
    main = next((dtype for dtype in dtypes.FLOATS if dtype in among), among[0])
    for other in rotation(among, rng):
        yield from rng.sample([main, main, other], 3)


def _dtypes_of(space: Space, name: str, basic: Collection[str]) -> list[str]:
    """Those in which the op has the stack, where the op and the backend have these `basic` modes."""
    stack = STACKS[name]
    needed = {"vmap": stack.info.maps, "grad": stack.order, "eager": "eager" in stack.transforms}
    # An adapter has hooks for a derivative and for vmap, which nest in one way only.
    is_possible = space.library == "jax" or stack.transforms in (("vjp", "vmap"), ("jvp", "vmap"))
    if not is_possible or any(is_needed and mode not in basic for mode, is_needed in needed.items()):
        return []
    among = (space.dtypes, space.spec.differentiated, dtypes.DIFFERENTIATED)[stack.order]
    return [dtype for dtype in space.dtypes if dtype in among]


def stacked_signatures(space: Space, mode: str, basic: Collection[str], seed: int) -> Iterator[Recipe]:
    """Each of the mode's stacks in turn, without end."""
    rng = random.Random(f"{seed}/{space.spec.name}/{mode}")
    own = {name: _dtypes_of(space, name, basic) for name, stack in STACKS.items() if stack.mode == mode}
    turns = {name: _dtypes(among, rng) for name, among in own.items() if among}
    start = rng.randrange(len(own))
    for turn, name in enumerate(itertools.islice(itertools.cycle(turns), start, None)):
        is_long = turn % 5 == 4 and STACKS[name].order < 2
        shapes = (_shape(space, _SMALL_SIDES, rng, is_long=is_long) for _ in range(_TRIES))
        drawn = (space.fit(_recipe(space, mode, name, next(turns[name]), shape, rng)) for shape in shapes)
        if (recipe := next(filter(None, drawn), None)) is None:
            return
        yield recipe


def sharded_signatures(space: Space, basic: Collection[str], devices: int, seed: int) -> Iterator[Recipe]:
    """On each mesh that so many devices can make, without end."""
    spec, rng = space.spec, random.Random(f"{seed}/{space.spec.name}/{SHARDED}")
    meshes = rotation([mesh for mesh in (*MESHES, MESHES[0]) if math.prod(mesh) <= devices], rng)
    stacks = _COLLECTIVE_STACKS if spec.is_collective else ("", "", "", "", "eagerly sharded")
    is_eager = "eager" in basic or spec.is_collective
    names = itertools.cycle(stacks) if spec.is_collective else rotation(stacks, rng)
    among, longs = _dtypes(space.dtypes, rng), rotation([False, False, True], rng)

    def drawn(name: str, is_long: bool) -> Recipe | None:
        shape = _shape(space, _SHARDED_SIDES, rng, is_long=is_long)
        return space.fit(replace(_recipe(space, SHARDED, name, next(among), shape, rng), mesh=next(meshes)))

    for name in (name for name in names if is_eager or name != "eagerly sharded"):
        is_long = next(longs)
        if (
            recipe := next(filter(None, (drawn(own, is_long) for own in [name] * _TRIES + [""])), None)
        ) is None:
            return
        yield recipe

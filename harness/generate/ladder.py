"""The size ladder: the planned signatures that guarantee large sizes, which random search would not reach."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from harness.core import dtypes
from harness.generate.build import Space
from harness.generate.recipe import PICK_BITS, Recipe
from harness.generate.shapes import LAYOUTS, lay_out
from harness.spec.op import OpSpec

T = TypeVar("T")

BANDS = ("tiny", "middle", "top")
_TINY = 64
_COST_EXPONENT = {"linear": 1.0, "matrix": 1.5, "quadratic": 2.0}
_PRIMES = (97, 251, 769, 1021, 3079, 6151, 12289, 24593, 98317, 393241, 1572869, 6291469)


@dataclass(frozen=True)
class Profile:
    top: int
    # The most arithmetic that one call may take; with an op's cost it caps that op's size.
    work: int
    # How often every dtype meets every band; 0 covers dtypes and bands, but not their pairs.
    rounds: int
    # Signatures that Hypothesis chooses, for each job.
    searched: int
    timeout: float
    memory_limit: int


PROFILES = {
    "quick": Profile(top=2**16 + 1, work=2**25, rounds=0, searched=2, timeout=20, memory_limit=4 * 2**30),
    "standard": Profile(top=2**20 + 1, work=2**28, rounds=1, searched=4, timeout=60, memory_limit=4 * 2**30),
    "nightly": Profile(top=2**25 + 1, work=2**31, rounds=4, searched=8, timeout=300, memory_limit=16 * 2**30),
}


def size_limits(spec: OpSpec, profile: Profile, max_size: int | None) -> tuple[int, int]:
    """The size to aim for and the size not to pass. The slack between them is for shapes that overshoot."""
    top = max_size or profile.top
    if spec.cost != "linear":
        top = min(top, 2 ** int(math.log2(profile.work) / _COST_EXPONENT[spec.cost]) + 1)
    cap = top + top // 16
    return top, min(cap, max_size or cap)


def band_of(size: int, top: int) -> str:
    return "top" if size > top // 2 else "tiny" if size <= _TINY else "middle"


def _size(band: str, top: int, rng: random.Random) -> int:
    if band == "top":
        return max(1, top - rng.choice([0, 0, 1, 2]))
    if band == "tiny":
        return min(top, rng.choice([2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64]))
    powers = [2**k + step for k in range(6, top.bit_length()) for step in (-1, 0, 1)]
    return rng.choice([n for n in (*powers, *_PRIMES) if _TINY < n <= top // 2] or [max(1, top // 2)])


def _rotation(items: Sequence[T], rng: random.Random) -> Iterator[T]:
    return itertools.cycle(rng.sample(items, len(items)))


def _preferred(space: Space, *wishes: Sequence[str]) -> Sequence[str]:
    """The run's dtypes among the first of `wishes` that has any."""
    return next(filter(None, ([d for d in wish if d in space.dtypes] for wish in wishes)), space.dtypes)


def _slots(space: Space, profile: Profile, rng: random.Random) -> Iterator[tuple[str, str, str, str]]:
    """Dtype, mode, band and layout. The layout "plain" is a vector, with no options given."""
    modes, layouts = _rotation(space.modes, rng), _rotation(LAYOUTS, rng)
    # Floats go to the top in every mode, so that a fault that needs size, a mode and a NaN is in reach.
    floats = [
        _preferred(space, ["float32"], dtypes.FLOATS)[0],
        rng.choice(_preferred(space, dtypes.FLOATS[1:])),
    ]
    top = [(floats[min(i, 1)], next(modes), "top", "plain") for i in range(len(space.modes))]
    next(modes)
    top.append((_preferred(space, ["int32"], dtypes.SIGNED)[0], next(modes), "top", "plain"))
    if profile.rounds:
        pairs = [
            (d, band)
            for _ in range(profile.rounds)
            for band in BANDS
            for d in rng.sample(space.dtypes, len(space.dtypes))
        ]
    else:
        rest = [d for d in space.dtypes if d not in {slot[0] for slot in top}]
        # An op with few dtypes gets more signatures of each.
        chosen = rng.sample(rest, len(rest)) + list(
            itertools.islice(_rotation(space.dtypes, rng), max(1, 9 - len(rest)))
        )
        pairs = list(zip(chosen, itertools.chain(["top"], itertools.cycle(["tiny", "middle"])), strict=False))
        pairs.append((floats[0], "top"))
    for layout in ("scalar", "empty") * max(1, 2 * profile.rounds):
        yield rng.choice(space.dtypes), next(modes), "tiny", layout
    for dtype, band in sorted(pairs, key=lambda pair: BANDS.index(pair[1])):
        yield dtype, next(modes), band, next(layouts)
    yield from top


def plan_signatures(space: Space, profile: Profile, seed: int) -> list[Recipe]:
    """The op's planned signatures, smallest band first. Only the seed and the space decide them."""
    rng = random.Random(f"{seed}/{space.spec.name}")
    options = list(space.spec.options)
    turns = _rotation(options or [""], rng)
    recipes = []
    for dtype, mode, band, layout in _slots(space, profile, rng):
        picks = {name: rng.getrandbits(PICK_BITS) for name in space.spec.args}
        if layout == "plain":
            # Arrays keep the case's full shape, so that the result is as large as the op can make it.
            picks = {
                name: pick for name, pick in picks.items() if space.spec.arguments[name].kind == "position"
            }
            shape = lay_out(
                "square" if space.spec.cost == "matrix" and dtype == "float32" else "long", space.top, rng
            )
        else:
            turn = next(turns)
            picks |= {
                name: rng.getrandbits(PICK_BITS) for name in options if name == turn or rng.random() < 0.4
            }
            if len(shape := lay_out(layout, _size(band, space.top, rng), rng)) > 1:
                # An axis matters most where there are several.
                axes = [name for name in options if space.spec.arguments[name].kind == "axis"]
                picks |= {name: rng.getrandbits(PICK_BITS) for name in axes if rng.random() < 0.6}
        recipe = Recipe(space.spec.name, dtype, mode, shape, picks, seed=rng.getrandbits(31))
        fitted = space.fit(recipe) or space.fit(replace(recipe, picks={}))
        if fitted is not None:
            recipes.append(fitted)
    return recipes

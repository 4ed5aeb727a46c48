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
# At `quick`, an op with fewer dtypes than this gets more signatures of each.
_FEWEST_SIGNATURES = 8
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


def _first(space: Space, *wishes: str) -> str:
    """The first of `wishes` that the run has, or else its simplest dtype."""
    return next((dtype for dtype in wishes if dtype in space.dtypes), space.dtypes[0])


def _dtypes_and_bands(
    space: Space, rounds: int, covered: set[str], rng: random.Random
) -> list[tuple[str, str]]:
    if rounds:
        shuffled = (rng.sample(space.dtypes, len(space.dtypes)) for _ in itertools.count())
        return [(dtype, band) for band in BANDS for _ in range(rounds) for dtype in next(shuffled)]
    rest = [dtype for dtype in space.dtypes if dtype not in covered]
    count = _FEWEST_SIGNATURES // 2 if space.spec.data_dependent else max(len(rest), _FEWEST_SIGNATURES)
    chosen = itertools.chain(rng.sample(rest, len(rest)), _rotation(space.dtypes, rng))
    bands = ["top", "top", *itertools.islice(itertools.cycle(["tiny", "middle"]), count - 2)]
    return sorted(zip(chosen, bands, strict=False), key=lambda pair: BANDS.index(pair[1]))


def _slots(space: Space, profile: Profile, rng: random.Random) -> Iterator[tuple[str, str, str, str]]:
    """Dtype, mode, band and layout. The layout "plain" is the barest call, on one long or square array."""
    modes, layouts = _rotation(space.modes, rng), _rotation(LAYOUTS, rng)
    # A float goes to the top in every mode, so that a fault that needs size, a mode and a NaN is in reach.
    plain = [(_first(space, *dtypes.FLOATS), mode) for mode in space.modes]
    plain.append((_first(space, *dtypes.SIGNED), next(modes)))
    for layout in ("scalar", "empty") * max(1, 2 * profile.rounds):
        yield rng.choice(space.dtypes), rng.choice(space.modes), "tiny", layout
    for dtype, band in _dtypes_and_bands(space, profile.rounds, {dtype for dtype, _ in plain}, rng):
        yield dtype, next(modes), band, next(layouts)
    for dtype, mode in dict.fromkeys(plain):
        yield dtype, mode, "top", "plain"


def _options(spec: OpSpec, turn: str, rank: int, rng: random.Random) -> list[str]:
    """The option whose turn it is, and some others. An axis matters most where there are several."""
    odds = {name: 0.75 if rank > 1 and spec.arguments[name].kind == "axis" else 0.4 for name in spec.options}
    return [name for name, chance in odds.items() if name == turn or rng.random() < chance]


def plan_signatures(space: Space, profile: Profile, seed: int) -> list[Recipe]:
    """The op's planned signatures, smallest band first. Only the seed and the space decide them."""
    spec, rng = space.spec, random.Random(f"{seed}/{space.spec.name}")
    turns = _rotation([*spec.options] or [""], rng)
    plain_layouts = _rotation(["square", "long"] if spec.cost == "matrix" else ["long"], rng)
    recipes = []
    for dtype, mode, band, layout in _slots(space, profile, rng):
        if layout == "plain":
            shape = lay_out(next(plain_layouts), space.top, rng)
            varied = [name for name in spec.args if spec.arguments[name].kind == "position"]
        else:
            shape = lay_out(layout, _size(band, space.top, rng), rng)
            varied = [*spec.args, *_options(spec, next(turns), len(shape), rng)]
        picks = {name: rng.getrandbits(PICK_BITS) for name in varied}
        recipe = Recipe(spec.name, dtype, mode, shape, picks, seed=rng.getrandbits(31))
        if fitted := space.fit(recipe) or space.fit(replace(recipe, picks={})):
            recipes.append(fitted)
    return recipes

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
from harness.generate.shapes import LAYOUTS, conform, lay_out
from harness.spec.op import OpSpec

T = TypeVar("T")

BANDS = ("tiny", "middle", "top")
_TINY = 64
# At `quick`, an op with fewer dtypes than this gets more signatures of each.
_FEWEST_SIGNATURES = 8
# Of those, a thinned plan keeps this many.
_ESSENTIAL_SIGNATURES = 4
_PLAIN_DEPTH = 2
_SMALL_SIDES = (2, 3, 4)
_COST_EXPONENT = {"linear": 1.0, "matrix": 1.5, "quadratic": 2.0, "cubic": 3.0, "unrolled": 4.0}
_PRIMES = (97, 251, 769, 1021, 3079, 6151, 12289, 24593, 98317, 393241, 1572869, 6291469)


@dataclass(frozen=True)
class Profile:
    top: int
    # The most arithmetic that one call may take; with an op's cost it caps that op's size.
    work: int
    # How often every dtype meets every band; 0 covers dtypes and bands, but not their pairs.
    rounds: int
    # Signatures that Hypothesis chooses for each job; twice as many where the plan is not thinned.
    searched: int
    timeout: float
    memory_limit: int


PROFILES = {
    "quick": Profile(top=2**16 + 1, work=2**25, rounds=0, searched=1, timeout=20, memory_limit=4 * 2**30),
    "standard": Profile(top=2**20 + 1, work=2**28, rounds=1, searched=2, timeout=60, memory_limit=4 * 2**30),
    "nightly": Profile(top=2**25 + 1, work=2**31, rounds=4, searched=4, timeout=300, memory_limit=16 * 2**30),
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


@dataclass(frozen=True)
class _Slot:
    dtype: str
    mode: str
    band: str
    # One of LAYOUTS, or: "scalar"; "empty"; "plain", the barest call on one long or square array; "small",
    # a matrix of the sides that have formulas of their own; "lanes", a long batch of tiny arrays.
    layout: str
    # Whether a thinned plan keeps it.
    essential: bool = True
    # For grad: 0 is reverse and 1 is forward.
    direction: int = 0


def _dtypes_and_bands(
    space: Space, rounds: int, covered: set[str], rng: random.Random
) -> list[tuple[str, str]]:
    if rounds:
        shuffled = (rng.sample(space.dtypes, len(space.dtypes)) for _ in itertools.count())
        return [(dtype, band) for band in BANDS for _ in range(rounds) for dtype in next(shuffled)]
    rest = [dtype for dtype in space.dtypes if dtype not in covered]
    count = _FEWEST_SIGNATURES // 2 if space.spec.data_dependent else max(len(rest), _FEWEST_SIGNATURES)
    chosen = itertools.chain(rng.sample(rest, len(rest)), _rotation(space.dtypes, rng))
    bands = ["tiny", "middle", "top", "tiny", "top", *["middle", "tiny"] * count][:count]
    return list(zip(chosen, bands, strict=False))


def _main_slots(space: Space, among: Sequence[str], rounds: int, rng: random.Random) -> Iterator[_Slot]:
    modes, layouts = _rotation(among, rng), _rotation(LAYOUTS, rng)
    # A float goes to the top in every mode, so that a fault that needs size, a mode and a NaN is in reach.
    plain = [(_first(space, *dtypes.FLOATS), mode) for mode in among]
    plain.append((_first(space, *dtypes.SIGNED), next(modes)))
    for turn, layout in enumerate(rng.sample(["scalar", "empty"], 2) * max(1, 2 * rounds)):
        yield _Slot(rng.choice(space.dtypes), next(modes), "tiny", layout, not turn or rounds > 0)
    if space.spec.shapes.square or space.spec.shapes.max_aspect:
        for turn in range(len(_SMALL_SIDES) * max(1, rounds)):
            yield _Slot(plain[0][0], next(modes), "tiny", "small", not turn or rounds > 0)
    for turn, (dtype, band) in enumerate(
        _dtypes_and_bands(space, rounds, {dtype for dtype, _ in plain}, rng)
    ):
        yield _Slot(dtype, next(modes), band, next(layouts), turn < _ESSENTIAL_SIGNATURES or rounds > 0)
    for turn, (dtype, mode) in enumerate(dict.fromkeys(plain)):
        yield _Slot(dtype, mode, "top", "plain", direction=turn % 2)


def _transform_slots(space: Space, mode: str, rounds: int, rng: random.Random) -> Iterator[_Slot]:
    layouts = _rotation(LAYOUTS, rng)
    if mode == "vmap":
        for turn in range(max(1, rounds)):
            yield _Slot(rng.choice(space.dtypes), mode, "tiny", next(layouts), not turn or rounds > 0)
            yield _Slot(rng.choice(space.dtypes), mode, "middle", next(layouts), rounds > 0)
            yield _Slot(_first(space, *dtypes.FLOATS), mode, "top", rng.choice(["lanes", "tall"]), rounds > 0)
        return
    pairs = [(dtype, way) for dtype in dtypes.DIFFERENTIATED if dtype in space.dtypes for way in (0, 1)]
    # A formula is judged element by element, and wants many values; differences judge a whole case at once.
    first = "middle" if ":" in (space.spec.derivative or "") else "tiny"
    bands = [first, "middle", first, "top"]
    for turn, ((dtype, way), band) in enumerate(
        zip(_rotation(pairs, rng), bands * max(1, rounds), strict=False)
    ):
        yield _Slot(dtype, mode, band, next(layouts), not turn or rounds > 0, way)


def _slots(space: Space, rounds: int, rng: random.Random) -> list[_Slot]:
    plain_modes = [mode for mode in space.modes if mode in ("eager", "jit")]
    if not plain_modes:
        # With nothing else selected, the transforms get the whole ladder.
        slots = [
            replace(slot, direction=rng.getrandbits(1))
            for slot in _main_slots(space, space.modes, rounds, rng)
        ]
    else:
        slots = list(_main_slots(space, plain_modes, rounds, rng))
    for mode in space.modes:
        if mode not in plain_modes:
            slots += _transform_slots(space, mode, rounds, rng)
    return sorted(slots, key=lambda slot: BANDS.index(slot.band))


def _options(spec: OpSpec, turn: str, rank: int, rng: random.Random) -> list[str]:
    """The option whose turn it is, and some others. An axis matters most where there are several."""
    odds = {name: 0.75 if rank > 1 and name in ("axis", "axes") else 0.4 for name in spec.options}
    return [name for name, chance in odds.items() if name == turn or rng.random() < chance]


def plan_signatures(space: Space, profile: Profile, seed: int, *, thin: bool = False) -> list[Recipe]:
    """The op's planned signatures, smallest band first. A `thin` plan is a part of the full one."""
    spec, rng = space.spec, random.Random(f"{seed}/{space.spec.name}")
    turns, sides = _rotation([*spec.options] or [""], rng), _rotation(_SMALL_SIDES, rng)
    plain_layouts = _rotation(["square", "long"] if spec.cost == "matrix" else ["long"], rng)
    recipes = []
    for slot in _slots(space, profile.rounds, rng):
        size, lanes = _size(slot.band, space.top, rng), rng.choice([2, 3, 3, 5, 1])
        if slot.layout == "plain":
            shape = lay_out(next(plain_layouts), space.top, rng)
        elif slot.layout == "small":
            shape = (*rng.choice([(), (), (3,)]), *[next(sides)] * 2)
        elif slot.layout == "lanes":
            shape = conform((rng.choice([2, 3, 4, 9]),), spec.shapes)
            lanes = -(-size // math.prod(shape))
        else:
            shape = lay_out(slot.layout, size, rng)
        if slot.layout == "plain":
            varied = [name for name in spec.args if spec.arguments[name].kind == "position"]
        else:
            varied = [*spec.args, *_options(spec, next(turns), len(shape), rng)]
        recipe = Recipe(
            spec.name,
            slot.dtype,
            slot.mode,
            shape,
            {name: rng.getrandbits(PICK_BITS) for name in varied},
            seed=rng.getrandbits(31),
            transform=rng.getrandbits(64) * 2
            + (slot.direction if slot.mode == "grad" else rng.getrandbits(1)),
            lanes=lanes,
            depth=_PLAIN_DEPTH if slot.layout == "plain" else 1,
        )
        if (slot.essential or not thin) and (
            fitted := space.fit(recipe) or space.fit(replace(recipe, picks={}))
        ):
            recipes.append(fitted)
    return recipes

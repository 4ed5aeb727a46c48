"""The size ladder: the planned signatures that guarantee large sizes, which random search would not reach.

The size bands are tiny (up to 64 elements), middle, and top (above half the top size). Every profile but
`smoke` takes each op to its top size, eager and jitted. `quick` does so in float32 in one of those modes and
in bfloat16 in the other, since both would send the compiler the same module; the seed says which. On JAX it
also has the signatures of `smoke`, and a small one for each further pair of a StableHLO op and a dtype. From
`standard` up, an op with options or a sum in it is also called with no option on one long axis, in float16,
float32, float64 and int64, with every class of values; and a `paired` op gets its operands 1,000 long in
every dtype, so that each limit and special value meets each other one. A shape with several axes may pass the
top size by up to a sixteenth.

Aliases, thin wrappers, and the ops that are marked `slow_compile`, get less of a whole sweep: at `quick`,
only their float signatures go to the top size, and from `standard` up each dtype meets one band, which the
seed rotates. At `standard` an alias gets one signature each of `vmap` and `grad`. Rank 8 at the top size
takes JAX seconds to compile, so a whole sweep at `standard` plans it twice for an op with an axis, once for
an op with other options or arguments, and leaves it to the random layouts for an alias or an op that takes
only arrays.

A run of up to 40 ops goes deeper, for those too: `quick` then tries every dtype, both directions of `grad`
and `vmap` at the top size, `standard` makes that bare call in every dtype, and large signatures get four
times the inputs. Its plan includes the one that the same seed gives those ops in a whole sweep.
"""

import math
import random
from dataclasses import replace

from harness.core.modes import is_among, mode_info
from harness.core.profiles import Profile
from harness.core.recipe import PICK_BITS, Recipe
from harness.generate.build import Space
from harness.generate.corners import corners
from harness.generate.shapes import conform, lay_out, of_any_rank, of_highest_rank
from harness.generate.slots import SMALL_SIDES, Slot, rotation, slots_for
from harness.spec.op import OpSpec

COST_EXPONENT = {"linear": 1.0, "matrix": 1.5, "quadratic": 2.0, "cubic": 3.0, "unrolled": 4.0}
_TINY = 64
# Long enough for rounding errors to pile up, short enough for every class of values; even, as the top is odd.
_LONG = (4098, 6000, 8192, 12290)
# A size in the middle band at which each of eight axes is about three long.
_FULLEST = 12000
# Nine values make 81 pairs. Two inputs of this length lack a given one less than once in 10**10.
_PAIRS = 1000
# The barest call at the top size gets this many times the inputs of other signatures.
_PLAIN_DEPTH = 2
_PRIMES = (97, 251, 769, 1021, 3079, 6151, 12289, 24593, 98317, 393241, 1572869, 6291469)


def size_limits(spec: OpSpec, profile: Profile, max_size: int | None) -> tuple[int, int]:
    """The size to aim for and the size not to pass. The slack between them is for shapes that overshoot."""
    top = max_size or profile.top
    if spec.cost != "linear":
        top = min(top, 2 ** int(math.log2(profile.work) / COST_EXPONENT[spec.cost]) + 1)
    cap = top + top // 16
    return top, min(cap, max_size or cap)


def band_of(size: int, top: int) -> str:
    return "top" if size > top // 2 else "tiny" if size <= _TINY else "middle"


def size_in(band: str, top: int, rng: random.Random) -> int:
    if band == "top":
        return max(1, top - rng.choice([0, 0, 1, 2]))
    if band == "tiny":
        return min(top, rng.choice([2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64]))
    powers = [2**k + step for k in range(6, top.bit_length()) for step in (-1, 0, 1)]
    return rng.choice([n for n in (*powers, *_PRIMES) if _TINY < n <= top // 2] or [max(1, top // 2)])


def _between(least: int, most: int, rng: random.Random) -> int:
    """Each order of magnitude is as likely as another, and so is the largest value."""
    return min(most, least - 1 + int(2 ** rng.uniform(0, math.log2(most - least + 1) + 1)))


def _picks(spec: OpSpec, slot: Slot, turn: str, rank: int, rng: random.Random) -> dict[str, int]:
    if slot.layout == "fullest":
        return dict.fromkeys(spec.options, 0)
    if slot.bare:
        varied = [name for name in spec.args if spec.arguments[name].kind == "position"]
    elif slot.layout == "form" and rng.random() < 0.5:
        # A compiler's special cases are for calls that are plain in all but a way or two.
        varied = [name for name in spec.args if rng.random() < 0.75]
        varied += [name for name in spec.options if rng.random() < 0.15]
    else:
        # The option whose turn it is, and some others. An axis matters most where there are several.
        odds = {name: 0.75 if rank > 1 and name in ("axis", "axes") else 0.4 for name in spec.options}
        varied = [
            *spec.args,
            *(name for name, chance in odds.items() if name == turn or rng.random() < chance),
        ]
    if not slot.bare:
        varied += [other for name in varied for other in spec.arguments[name].requires]
        varied += [name for name in spec.options if is_among(slot.mode, spec.arguments[name].required_in)]
    # An array that is made from numbers alone is in bfloat16 only if the call says so.
    is_asked = slot.bare and slot.dtype == "bfloat16" and spec.creates and "dtype" in spec.options
    return {name: rng.getrandbits(PICK_BITS) for name in varied} | ({"dtype": 0} if is_asked else {})


def ladder(space: Space, profile: Profile, seed: int, *, thin: bool) -> list[Recipe]:
    """The signatures that take the op through its dtypes, modes and sizes."""
    spec, rng = space.spec, random.Random(f"{seed}/{space.spec.name}")
    turns, sides = rotation([*spec.options] or [""], rng), rotation(SMALL_SIDES, rng)
    plain_layouts = rotation(["square", "long"] if spec.cost == "matrix" else ["long"], rng)
    recipes = []
    for slot in slots_for(space, profile.rounds, rng, seed + len(spec.name)):
        size, lanes = size_in(slot.band, space.top, rng), rng.choice([2, 3, 3, 5, 1])
        match slot.layout:
            case "plain":
                size = space.top if slot.band == "top" else min(rng.choice(_LONG), max(1, space.top // 2))
                shape = lay_out(next(plain_layouts), size, rng)
            case "pairs":
                shape = (min(space.top, _PAIRS),)
            case "small":
                shape = (*(() if slot.bare else rng.choice([(), (3,)])), *[next(sides)] * 2)
            case "fullest":
                shape = of_highest_rank(size if slot.band == "top" else min(space.top, _FULLEST), rng)
            case "form":
                shape = of_any_rank(spec.shapes, rng)
            case "lanes":
                shape = conform((rng.choice([2, 3, 4, 9]),), spec.shapes)
                lanes = -(-size // math.prod(shape))
            case _:
                shape = lay_out(slot.layout, size, rng)
                # A layout may miss its size, and so its band.
                if slot.band == "tiny" and math.prod(shape) > _TINY:
                    shape = lay_out(slot.layout, size // 2, random.Random(size))
                elif slot.band == "middle" and math.prod(shape) <= _TINY < space.top // 4:
                    shape = lay_out(slot.layout, size * 2, random.Random(size))
                elif slot.band == "middle" and math.prod(shape) > space.top // 2 and profile.rounds:
                    shape = lay_out(slot.layout, size // 2 or 1, random.Random(size))
        direction = slot.direction if mode_info(slot.mode).differentiates else rng.getrandbits(1)
        recipe = Recipe(
            spec.name,
            slot.dtype,
            slot.mode,
            shape,
            _picks(spec, slot, next(turns), len(shape), rng),
            seed=rng.getrandbits(31),
            transform=rng.getrandbits(64) * 2 + direction,
            lanes=lanes,
            depth=_PLAIN_DEPTH if (slot.layout, slot.band) == ("plain", "top") else 1,
            sizes={name: _between(*ends, rng) for name, ends in spec.sizes.items()},
            is_form=slot.layout == "form",
        )
        if slot.essential or not thin:
            recipes.append(space.fit(recipe) or space.fit(replace(recipe, picks={})))
    return [recipe for recipe in recipes if recipe]


def plan_signatures(space: Space, profile: Profile, seed: int, *, thin: bool = False) -> list[Recipe]:
    """The op's planned signatures. A `thin` plan is a part of the full one."""
    planned = ladder(space, profile, seed, thin=thin)
    return planned + corners(space, planned, profile.rounds, seed, thin=thin)

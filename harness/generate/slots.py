"""The covering behind an op's plan: which dtypes, modes, size bands and layouts meet."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from harness.core import dtypes
from harness.core.modes import PLAIN_MODES, mode_info, takes
from harness.generate.build import Space
from harness.generate.shapes import LAYOUTS
from harness.spec.op import MAX_RANK

T = TypeVar("T")

BANDS = ("tiny", "middle", "top")
SMALL_SIDES = (2, 3, 4)
# At `quick`, an op with fewer dtypes than this gets more signatures of each.
_FEWEST_SIGNATURES = 8
# The dtypes most likely to have a kernel or an accumulator to themselves.
_OWN_PATHS = ("float16", "float32", "float64", "int64")
_FORMS_A_ROUND = 7
_ACCUMULATING = ("sum", "mean", "variance", "product")


def rotation(items: Sequence[T], rng: random.Random) -> Iterator[T]:
    return itertools.cycle(rng.sample(items, len(items)))


def _first(space: Space, *wishes: str) -> str:
    """The first of `wishes` that the run has, or else its simplest dtype."""
    return next((dtype for dtype in wishes if dtype in space.dtypes), space.dtypes[0])


@dataclass(frozen=True)
class Slot:
    """One signature that a plan will have: its dtype, mode, size band and layout, but no shape yet."""

    dtype: str
    mode: str
    band: str
    # One of LAYOUTS, or: "scalar"; "empty"; "plain", one long or square array; "small", a matrix of the
    # sides that have formulas of their own; "lanes", a long batch of tiny arrays; "fullest", the highest
    # rank with no trivial axis, and the simplest value of every option at once; "pairs", operands of one
    # shape that are long enough for each of their limits and special values to meet each other one; "form",
    # a small shape of any rank up to 5 with no trivial axis, for a call whose arguments are what varies.
    layout: str
    # Whether a thinned plan keeps it.
    essential: bool = True
    # For grad: 0 is reverse and 1 is forward.
    direction: int = 0
    # Whether the call has no option and the simplest arguments, as most calls in real programs do.
    bare: bool = False


def _is_light(space: Space) -> bool:
    """Whether a thinned plan spends less on the op: its compiles cost more, or tell less."""
    return space.spec.slow_compile or space.spec.repeats_another


def _fullest_kept(space: Space, rounds: int) -> int:
    """How many top-size signatures of the highest rank a thinned plan keeps. Each compiles for seconds.

    Ops that take only arrays share the compiler's loops, which the `deep` layout takes to that rank too.
    """
    spec = space.spec
    if rounds > 1:
        return 2 * rounds
    if spec.repeats_another or all(
        argument.kind in ("array", "broadcast") for argument in spec.arguments.values()
    ):
        return 0
    return 1 if spec.arguments.keys().isdisjoint(("axis", "axes")) else 2


def _dtypes_and_bands(
    space: Space, rounds: int, covered: set[str], rng: random.Random
) -> list[tuple[str, str, bool]]:
    """Each pair, and whether it is essential."""
    if rounds:
        shuffled = (rng.sample(space.dtypes, len(space.dtypes)) for _ in itertools.count())
        pairs = [(dtype, band) for band in BANDS for _ in range(rounds) for dtype in next(shuffled)]
        own_band = dict(zip(dict(pairs), itertools.cycle(BANDS), strict=False))
        return [(dtype, band, not _is_light(space) or band == own_band[dtype]) for dtype, band in pairs]
    rest = [dtype for dtype in space.dtypes if dtype not in covered]
    count = _FEWEST_SIGNATURES // 2 if space.spec.data_dependent else max(len(rest), _FEWEST_SIGNATURES)
    chosen = itertools.chain(rng.sample(rest, len(rest)), rotation(space.dtypes, rng))
    bands = [*BANDS, "tiny", "top", *["middle", "tiny"] * count][:count]
    kept = len(BANDS) - _is_light(space)
    return [(dtype, band, turn < kept) for turn, (dtype, band) in enumerate(zip(chosen, bands, strict=False))]


def _main_slots(space: Space, among: Sequence[str], rounds: int, rng: random.Random) -> Iterator[Slot]:
    # Eagerly, an op whose result's shape depends on values compiles dozens of kernels for each input.
    favoured = ["jit", "jit"] if space.spec.data_dependent and "jit" in among else []
    modes, layouts = rotation([*among, *favoured], rng), rotation(LAYOUTS, rng)
    # A float goes to the top in every mode, so that a fault that needs size, a mode and a NaN is in reach.
    plain = [(_first(space, *dtypes.FLOATS), mode) for mode in among]
    plain.append((_first(space, *dtypes.SIGNED), next(modes)))
    for turn, layout in enumerate(rng.sample(["scalar", "empty"], 2) * max(1, 2 * rounds)):
        yield Slot(rng.choice(space.dtypes), next(modes), "tiny", layout, not turn or rounds > 0)
    if space.spec.shapes.max_rank == MAX_RANK:
        yield Slot(plain[0][0], next(modes), "middle", "fullest", rounds > 0)
        for turn in range(2 * rounds):
            yield Slot(plain[0][0], next(modes), "top", "fullest", turn < _fullest_kept(space, rounds))
    if space.spec.shapes.square or space.spec.shapes.max_aspect:
        for turn in range(len(SMALL_SIDES) * (1 + rounds)):
            bare = turn < len(SMALL_SIDES)
            yield Slot(plain[0][0], next(modes), "tiny", "small", not turn or rounds > 0, bare=bare)
    for dtype, band, essential in _dtypes_and_bands(space, rounds, {dtype for dtype, _ in plain}, rng):
        yield Slot(dtype, next(modes), band, next(layouts), essential)
    for dtype, mode in dict.fromkeys(plain):
        yield Slot(
            dtype, mode, "top", "plain", dtype == plain[0][0] or rounds > 0 or not _is_light(space), bare=True
        )
    # A top-size signature gets few classes of values, and a random layout seldom has one long axis.
    # So each float also gets one long array of middle size.
    if space.spec.options or space.spec.oracle.rule not in ("exact", "equal", "ulps"):
        for dtype in (dtype for dtype in space.dtypes if rounds or dtypes.info(dtype).kind == "f"):
            yield Slot(dtype, next(modes), "middle", "plain", rounds > 0 and dtype in _OWN_PATHS, bare=True)


def _transform_slots(space: Space, mode: str, rounds: int, rng: random.Random) -> Iterator[Slot]:
    layouts = rotation(LAYOUTS, rng)
    # The op that an alias stands for has the rest.
    keeps_all = rounds > 1 if space.spec.repeats_another else rounds > 0
    if not mode_info(mode).differentiates:
        for turn in range(max(1, rounds)):
            yield Slot(rng.choice(space.dtypes), mode, "tiny", next(layouts), not turn or keeps_all)
            yield Slot(rng.choice(space.dtypes), mode, "middle", next(layouts), keeps_all)
            yield Slot(_first(space, *dtypes.FLOATS), mode, "top", rng.choice(["lanes", "tall"]), keeps_all)
        return
    # The other dtypes have their derivatives among the `corners`, unless the run has no other.
    main = [dtype for dtype in dtypes.DIFFERENTIATED if dtype in space.dtypes]
    pairs = [(dtype, way) for dtype in main or space.dtypes if takes(mode, dtype) for way in (0, 1)]
    # A formula is judged element by element, and wants many values; differences judge a whole case at once.
    first = "middle" if ":" in (space.spec.derivative or "") else "tiny"
    bands = [first, "middle", first, "top"]
    for turn, ((dtype, way), band) in enumerate(
        zip(rotation(pairs, rng), bands * max(1, rounds), strict=False)
    ):
        yield Slot(dtype, mode, band, next(layouts), not turn or keeps_all, way)


def _pair_slots(space: Space) -> Iterator[Slot]:
    """A fault such as the least integer over -1 needs one pair of values, in one dtype."""
    spec = space.spec
    if spec.paired or any(spec.arguments[name].kind == "broadcast" for name in spec.args):
        for dtype in space.dtypes:
            yield Slot(dtype, space.modes[0], "middle", "pairs", not _is_light(space), bare=True)


def _form_slots(space: Space, rounds: int, rng: random.Random) -> Iterator[Slot]:
    """Most are in float32, where compilers have the most rewrites and kernels of their own."""
    main, others = _first(space, *dtypes.FLOATS), rotation(space.dtypes, rng)
    compiled = [mode for mode in space.modes if mode != "eager"] or space.modes
    modes, directions = rotation([compiled[0], *compiled], rng), rotation((0, 0, 1), rng)
    for turn in range(space.spec.forms * (1 + _FORMS_A_ROUND * rounds)):
        mode, dtype = next(modes), next(others) if turn % 3 == 2 else main
        yield Slot(dtype if takes(mode, dtype) else main, mode, "middle", "form", direction=next(directions))


def _for_accelerators(space: Space, slots: list[Slot], turn: int) -> list[Slot]:
    """At `quick`, compiles that would only repeat a module go to the 16-bit floats."""
    if space.spec.repeats_another:
        # The op that it stands for has sent the compiler all that it would.
        kept = [s for s in slots if s.mode in PLAIN_MODES and s.layout not in ("scalar", "empty")]
        slots = [replace(s, essential=s.essential and s in kept and s.band != "middle") for s in slots]
    elif space.spec.oracle.rule in _ACCUMULATING:
        slots = [
            replace(s, essential=s.essential or (s.dtype, s.layout) == ("float16", "plain")) for s in slots
        ]
    tops = [
        s for s in slots if (s.band, s.layout, s.dtype) == ("top", "plain", _first(space, *dtypes.FLOATS))
    ]
    if "bfloat16" not in space.dtypes or not tops or not takes(tops[0].mode, "bfloat16"):
        return slots
    # Eagerly and under jit, most functions are one and the same module. The seed says which gives way.
    repeat = tops[turn % len(tops)]
    kept = [replace(s, essential=False) if s is repeat and tops[1:] else s for s in slots]
    return slots if repeat.dtype == "bfloat16" else [*kept, replace(repeat, dtype="bfloat16")]


def slots_for(space: Space, rounds: int, rng: random.Random, turn: int) -> list[Slot]:
    """`turn` chooses among slots that are as good as each other."""
    plain_modes = [mode for mode in space.modes if mode in PLAIN_MODES]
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
    slots += _form_slots(space, rounds, rng)
    slots.sort(key=lambda slot: BANDS.index(slot.band))
    return [*slots, *_pair_slots(space)] if rounds else _for_accelerators(space, slots, turn)

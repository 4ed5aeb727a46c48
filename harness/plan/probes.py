"""Chooses the signatures for the checks that measure a call. Each asks less of the ladder than values do."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.checks.runtime import OF_NO_OP, OF_THE_PLAIN_CALL
from harness.core.case import DISTINCT_LANES
from harness.core.modes import PLAIN_MODES, mode_info
from harness.core.probes import CHECK_OF
from harness.core.profiles import Profile
from harness.core.recipe import PICK_BITS, Recipe
from harness.generate.build import Space
from harness.generate.ladder import band_of, ladder
from harness.generate.shapes import lay_out
from harness.generate.slots import rotation
from harness.spec.arguments import ChoiceArgument
from harness.spec.op import ProgramSpec
from harness.spec.program import Program

# Small enough to repeat hundreds of times, large enough for a kept input or result to show.
_LEAK_SIZE = 1024
_COSTLY_LEAK_SIZE = 32
_LARGE_LEAK_SIZE = 2**16 + 1
_COMPILE_SIZE = 16
# Large enough for a call to be run in the background, and on several threads.
_RUNTIME_SIZE = 2**14 + 1
_LARGEST_PROGRAM_INPUT = 2**25 + 1


def recompiled(spaces: Sequence[Space], patterns: Sequence[str], seed: int) -> set[str]:
    """The ops whose compile is repeated: those named, and one of each other family, which the seed picks."""
    families = defaultdict(list)
    for space in spaces:
        if set(space.modes) & set(PLAIN_MODES):
            families[space.spec.family].append(space.spec)
    chosen = set()
    for family, specs in families.items():
        sure = [
            s.name
            for s in specs
            if s.name in patterns or (isinstance(s, ProgramSpec) and s.program.recompile)
        ]
        cheap = [s for s in specs if not (s.slow_compile or s.data_dependent or s.alias)] or specs
        chosen.update(sure or [random.Random(f"{seed}/{family}").choice(cheap).name])
    return chosen


def _float_or_first(among: Sequence[str]) -> str:
    return next((dtype for dtype in ("float32", "float64") if dtype in among), among[0])


def _bare(space: Space, mode: str, size: int, seed: int, dtype: str | None = None) -> list[Recipe]:
    """The call with no option, on one long or square array."""
    shape = lay_out(
        "square" if space.spec.cost == "matrix" else "long", min(size, space.top), random.Random(0)
    )
    recipe = Recipe(space.spec.name, dtype or _float_or_first(space.dtypes), mode, shape, seed=seed)
    fitted = space.fit(recipe) if mode in space.modes else None
    return [fitted] if fitted else []


def _program_signatures(space: Space, program: Program, max_size: int | None, seed: int) -> list[Recipe]:
    def recipe(dtype: str, mode: str, scale: int) -> Recipe:
        return Recipe(space.spec.name, dtype, mode, (scale,), seed=seed)

    def fits(scale: int) -> bool:
        shapes = ([scale if isinstance(n, str) else n for n in sides] for sides in program.inputs.values())
        return all(math.prod(shape) <= (max_size or _LARGEST_PROGRAM_INPUT) for shape in shapes)

    scales = list(filter(fits, program.scales))
    if (
        not scales
        or space.probe == "part"
        or (space.probe in ("committed", "default_device") and space.probe not in program.placements)
    ):
        return []
    pairs = [(d, m) for d in space.dtypes for m in space.modes if m in space.spec.modes_for([d])]
    if space.probe == "memory":
        return [recipe(dtype, mode, scales[-1]) for dtype, mode in pairs]
    plain = [recipe(dtype, mode, scales[0]) for dtype, mode in pairs if mode in PLAIN_MODES]
    return plain[-1:] if space.probe == "recompiles" else plain


def _in_modes(space: Space, recipes: Sequence[Recipe], *modes: str) -> list[Recipe]:
    """Each of the recipes in each of the modes that the run has."""
    moved = (space.fit(replace(r, mode=mode)) for r in recipes for mode in modes if mode in space.modes)
    return [recipe for recipe in moved if recipe]


def _with_each_option(space: Space, seed: int) -> Iterator[Recipe]:
    """At the top size. A choice often picks the algorithm, so each of its values has a turn."""
    spec, rng = space.spec, random.Random(f"{seed}/{space.spec.name}")
    for name in spec.options:
        option = spec.arguments[name]
        count = len(option.values) if isinstance(option, ChoiceArgument) else 0
        # The first digit of a pick decides whether the value is None.
        for pick in [k * (4 if option.or_none else 1) for k in range(count)] or [
            0,
            rng.getrandbits(PICK_BITS),
        ]:
            shape = lay_out(rng.choice(["long", "tall", "square"]) if pick else "long", space.top, rng)
            yield Recipe(spec.name, _float_or_first(space.dtypes), "eager", shape, {name: pick}, seed=seed)


def _ladders(space: Space, planned: Sequence[Recipe], seed: int, *, deep: bool) -> list[Recipe]:
    bare = [recipe for mode in ("eager", "jit", "grad") for recipe in _bare(space, mode, space.top, seed)]
    varied = [r for r in planned if r.picks and band_of(space.build(r).size, space.top) == "top"]
    if not deep:
        return bare + varied[:1]
    options = _in_modes(space, list(_with_each_option(space, seed)), "eager", "jit")
    for_any_dtype = [mode for mode in space.modes if not mode_info(mode).differentiates]
    modes = rotation(for_any_dtype or space.modes, random.Random(seed))
    others = [
        recipe for dtype in space.dtypes for recipe in _bare(space, next(modes), space.top, seed, dtype)
    ]
    return bare + options + varied + others


def _repeated(space: Space, plain: Sequence[Recipe], first: str, seed: int, *, deep: bool) -> list[Recipe]:
    size = _LEAK_SIZE if space.spec.cost in ("linear", "matrix") else _COSTLY_LEAK_SIZE
    small = [replace(space, cap=min(space.cap, size)).fit(recipe) for recipe in plain]
    varied = [recipe for recipe in small if recipe and recipe.picks and math.prod(recipe.shape)]
    chosen = _bare(space, first, size, seed) + _in_modes(space, varied[:1], "jit")
    if deep:
        chosen += _in_modes(space, varied, first)
        chosen += _bare(space, first, _LARGE_LEAK_SIZE, seed) if space.spec.cost == "linear" else []
    return chosen


def _moved(space: Space, plain: Sequence[Recipe], first: str, seed: int, *, deep: bool) -> list[Recipe]:
    if deep:
        return _in_modes(space, plain, first, "jit")
    # Under jit, little that is particular to an op can move an array, so most calls are eager.
    varied = [recipe for recipe in plain if recipe.picks]
    varied = random.Random(f"{seed}/{space.spec.name}/{space.probe}").sample(varied, min(len(varied), 3))
    return (
        _bare(space, first, space.top, seed)
        + _in_modes(space, varied[1:], first)
        + _in_modes(space, varied[:1], "jit")
    )


def carrier(spaces: Sequence[Space]) -> str:
    """The op whose inputs make the round trips: one that has the most dtypes, and takes an empty array."""

    def fitness(space: Space) -> tuple[bool, bool, int, bool]:
        spec = space.spec
        has_array = any(spec.arguments[name].kind == "array" for name in spec.args)
        return has_array, not spec.shapes.nonempty, len(space.dtypes), spec.name == "copy"

    return max(spaces, key=fitness).spec.name if spaces else ""


def _round_trips(space: Space, mode: str, seed: int) -> list[Recipe]:
    shapes = [(3, 5), (), (0, 3), lay_out("square", min(space.top, _RUNTIME_SIZE), random.Random(0))]
    recipes = (Recipe(space.spec.name, d, mode, s, seed=seed, lanes=1) for d in space.dtypes for s in shapes)
    return list(filter(None, map(space.fit, recipes)))


def _on_trial(space: Space, plain: Sequence[Recipe], seed: int, *, deep: bool) -> list[Recipe]:
    """Most are compiled, as a model's calls are. A trial that compiles the call gets no other."""
    modes = [mode for mode in reversed(PLAIN_MODES) if mode in space.modes]
    modes = [mode for mode in modes if mode_info(mode).compiles or space.probe in OF_THE_PLAIN_CALL]
    bare = [recipe for mode in modes[: 1 + deep] for recipe in _bare(space, mode, _RUNTIME_SIZE, seed)]
    varied = _in_modes(space, [recipe for recipe in plain if math.prod(recipe.shape) > 1], *modes[:1])
    varied = list({recipe.dtype: recipe for recipe in varied}.values()) if deep else []
    top = [recipe for mode in modes[:deep] for recipe in _bare(space, mode, space.top, seed)]
    return list(
        filter(None, (space.fit(replace(each, lanes=DISTINCT_LANES)) for each in bare + top + varied))
    )


def signatures(
    space: Space, profile: Profile, seed: int, max_size: int | None, *, deep: bool
) -> list[Recipe]:
    """`deep` is for a run of few ops, or a profile above `quick`."""
    if isinstance(space.spec, ProgramSpec):
        is_measured = CHECK_OF[space.probe] != "runtime"
        return _program_signatures(space, space.spec.program, max_size, seed) if is_measured else []
    first = "eager" if "eager" in space.modes else "jit"
    if space.probe in OF_NO_OP:
        return _round_trips(space, first, seed) if first in space.modes else []
    if CHECK_OF[space.probe] == "runtime" and not deep:
        return [] if space.spec.repeats_another else _on_trial(space, [], seed, deep=False)
    if space.probe == "part":
        return _bare(space, "jit", space.top, seed)
    if space.probe in ("recompiles", "default_device"):
        mode = "jit" if space.probe == "recompiles" and "jit" in space.modes else first
        return _bare(space, mode, _COMPILE_SIZE, seed)
    planned = ladder(space, replace(profile, rounds=0), seed, thin=not deep)
    if space.probe == "memory":
        chosen = _ladders(space, planned, seed, deep=deep)
    elif CHECK_OF[space.probe] == "runtime":
        chosen = _on_trial(space, planned, seed, deep=True)
    else:
        plain = [recipe for recipe in planned if recipe.mode in PLAIN_MODES]
        chosen = (_repeated if space.probe == "calls" else _moved)(space, plain, first, seed, deep=deep)
    return list({repr(space.build(recipe)): recipe for recipe in chosen}.values())

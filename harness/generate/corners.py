"""The signatures that aim at the ways in which accelerators go wrong, where the ladder might pass them by.

- Tiles: lengths of 7 to 9, 31 to 33 and 127 to 129 in each of the last two axes. An op with an axis works
  along both, and along every axis of ranks up to 5.
- A cache with a short key: one shape with two values of each static argument, and in two dtypes of one width,
  in one worker.
- An axis of length 1, for an op with an axis to work along, in each layout.
- All 65,536 values of each 16-bit float, for a function of one argument.
- Training: derivatives in bfloat16, float16 and complex dtypes.
- `vmap` with its lanes along the second, third and fourth axis, from `standard` up.

`standard` and `nightly` have these for each op but aliases and thin wrappers. At `quick`, a run of up to 40
ops has them with fewer tiles. A whole `quick` sweep has only the 16-bit values, and one bfloat16 derivative
for `nn` and the ops with `forms`.
"""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from harness.core import dtypes
from harness.core.case import Case
from harness.core.modes import PLAIN_MODES, mode_info
from harness.core.recipe import PICK_BITS, Recipe
from harness.generate.build import Space
from harness.generate.shapes import Shape, of_any_rank
from harness.generate.slots import rotation
from harness.spec.arguments import BaseArray

# Accelerators cut the last two axes into tiles of 8, 32 or 128.
TILE_SIDES = (7, 8, 9, 31, 32, 33, 127, 128, 129)
_HIGHEST_RANK = 5
# At `quick`, a run of few ops has so many of an op's tiled signatures.
_TILED_AT_QUICK = 6
# A pick is opaque, so one with a wanted effect is looked for among so many.
_TRIES = 60
# A square, so that two axes give results of one shape.
_TWIN_SHAPE = (8, 8)
_SAME_WIDTH = (("float32", "int32"), ("float16", "bfloat16"), ("int8", "uint8"))
_EVERY_HALF = 2**16 + 1


class _Corners:
    def __init__(self, space: Space, seed: int) -> None:
        self._space, self._spec = space, space.spec
        self._rng = random.Random(f"{seed}/{space.spec.name}/corners")
        self._dtype = next((dtype for dtype in dtypes.FLOATS if dtype in space.dtypes), space.dtypes[0])
        plain = [mode for mode in space.modes if mode in PLAIN_MODES] or space.modes
        # Eagerly, an op whose result's shape depends on values compiles dozens of kernels for each input.
        self._modes = rotation(plain[-1:] if space.spec.data_dependent else plain, self._rng)
        arguments = space.spec.arguments.items()
        self.axis = next((name for name, each in arguments if each.kind == "axis" or name == "axis"), "")

    def _recipe(self, shape: Shape, mode: str = "", dtype: str = "", options: float = 0.0) -> Recipe:
        """Every arg is varied, and each option with this chance."""
        rng, spec = self._rng, self._spec
        varied = [*spec.args, *(name for name in spec.options if rng.random() < options)]
        return Recipe(
            spec.name,
            dtype or self._dtype,
            mode or next(self._modes),
            shape,
            {name: rng.getrandbits(PICK_BITS) for name in varied},
            seed=rng.getrandbits(31),
            transform=rng.getrandbits(64),
            lanes=3,
            is_form=True,
        )

    def _repicked(self, recipe: Recipe, name: str) -> Recipe:
        return replace(recipe, picks=recipe.picks | {name: self._rng.getrandbits(PICK_BITS)})

    def _first(self, make: Callable[[], Recipe], holds: Callable[[Case], bool]) -> Recipe | None:
        tries = (make() for _ in range(_TRIES))
        return next((each for each in tries if holds(self._space.build(each))), None)

    def _tiled_shape(self, rank: int, sides: Shape) -> Shape:
        rules = self._spec.shapes
        rank = min(max(rank, rules.least_rank), rules.max_rank)
        sides = (sides[-1],) * 2 if rules.square or (rules.max_aspect or 32) < 32 else sides
        return ((2,) * rank + sides)[-rank:] if rank else ()

    def _along(self, shape: Shape, axis: int) -> Recipe:
        recipe = self._recipe(shape, options=0.1)

        def holds(case: Case) -> bool:
            return case.call.args.get(self.axis) in (axis, axis + len(shape))

        return self._first(lambda: self._repicked(recipe, self.axis), holds) or recipe

    def tiled(self) -> list[Recipe]:
        """Each tile side in each of the last two axes. An op with an axis works along every one in turn."""
        rng, ranks = self._rng, rotation(range(2, _HIGHEST_RANK + 1), self._rng)
        if not self.axis:
            pairs = zip(TILE_SIDES, rng.sample(TILE_SIDES, len(TILE_SIDES)), strict=True)
            return [self._recipe(self._tiled_shape(next(ranks), sides), options=0.2) for sides in pairs]
        others = rotation(TILE_SIDES[:6], rng)
        recipes = [
            self._along(self._tiled_shape(next(ranks), (next(others), side)[::way]), axis)
            for axis, way in ((-1, 1), (-2, -1))
            for side in TILE_SIDES
        ]
        for rank in range(3, min(_HIGHEST_RANK, self._spec.shapes.max_rank) + 1):
            recipes += [self._along(self._tiled_shape(rank, (3, next(others))), k) for k in range(-rank, -2)]
        return recipes

    def along_unit_axes(self) -> list[Recipe]:
        """A kernel may take such a call for a plain copy. Each gets enough inputs to meet every layout."""
        mode = next((mode for mode in self._space.modes if mode in PLAIN_MODES), "")
        shapes = {-2: (1, 8), -1: (8, 1)} if self.axis and mode else {}
        along = (self._along(self._tiled_shape(2, shape), axis) for axis, shape in shapes.items())
        return [replace(recipe, mode=mode, is_form=False) for recipe in along]

    def mapped_along(self, axis: int) -> Recipe | None:
        """Under vmap, with the lanes along this axis of the first input."""
        shape = self._tiled_shape(3, (3, 5))

        def holds(case: Case) -> bool:
            return bool(case.inputs) and case.inputs[0].lane_axis == axis

        return self._first(lambda: self._recipe(shape, "vmap"), holds) if axis <= len(shape) else None

    def twins(self) -> Iterator[Recipe]:
        """One shape with two values of each static argument, and in two dtypes of one width.

        A cache of kernels whose key leaves either out gives the second call the first one's kernel.
        """
        base = replace(self._recipe(self._tiled_shape(2, _TWIN_SHAPE)), is_twin=True)
        yield base
        for name, argument in self._spec.arguments.items():
            if not isinstance(argument, BaseArray) and (first := self._differing(base, name)):
                yield first
                if name in self._spec.options and (second := self._differing(first, name)):
                    yield second
        for pair in (pair for pair in _SAME_WIDTH if {*pair} <= {*self._space.dtypes}):
            yield from (replace(base, dtype=dtype) for dtype in pair if dtype != base.dtype)

    def _differing(self, recipe: Recipe, name: str) -> Recipe | None:
        """The recipe with another value of one argument, and the same inputs."""
        old = self._space.build(recipe)
        kinds = [(data.shape, data.dtype) for data in old.inputs]

        def holds(case: Case) -> bool:
            return case.call != old.call and [(data.shape, data.dtype) for data in case.inputs] == kinds

        tries = (self._repicked(recipe, name) for _ in range(_TRIES // 6))
        return next((each for each in tries if holds(self._space.build(each))), None)

    def derivatives(self, mode: str, rounds: int) -> Iterator[Recipe]:
        """In the 16-bit and complex dtypes, bfloat16 first. Models are trained in reverse mode."""
        others = ("bfloat16", "float16", *dtypes.COMPLEX[: 1 + (rounds > 1)]) * max(rounds, 1)
        directions = itertools.chain([0], rotation((0, 1), self._rng))
        for dtype in (dtype for dtype in others if dtype in self._space.dtypes):
            recipe = self._recipe(of_any_rank(self._spec.shapes, self._rng), mode, dtype, options=0.3)
            yield replace(recipe, transform=recipe.transform * 2 + next(directions))

    def every_half(self, planned: Sequence[Recipe]) -> Iterator[Recipe]:
        """All values of each 16-bit float. The call shares a planned signature's compile if it can."""
        shape = (min(self._space.top, _EVERY_HALF),)
        for dtype in (dtype for dtype in ("bfloat16", "float16") if dtype in self._space.dtypes):
            modes = (r.mode for r in planned if (r.dtype, r.shape, r.picks) == (dtype, shape, {}))
            mode = next((mode for mode in modes if mode in PLAIN_MODES), None) or next(self._modes)
            yield Recipe(self._spec.name, dtype, mode, shape, values="patterns")


def corners(space: Space, planned: Sequence[Recipe], rounds: int, seed: int, *, thin: bool) -> list[Recipe]:
    """What an op's plan has besides its `planned` ladder. A `thin` plan has a part of it."""
    spec, make = space.spec, _Corners(space, seed)
    is_whole = not thin or (rounds > 0 and not spec.repeats_another)
    halves = list(make.every_half(planned)) if spec.elementwise else []
    derivatives = [
        recipe
        for mode in space.modes
        if mode_info(mode).differentiates
        for recipe in make.derivatives(mode, rounds)
    ]
    if not is_whole:
        is_trained = (spec.forms or spec.name.startswith("nn.")) and not spec.repeats_another
        return _fitted(space, halves + derivatives[: bool(is_trained)])
    tiled = [recipe for _ in range(max(rounds, 1)) for recipe in make.tiled()]
    if not rounds:
        tiled = random.Random(seed).sample(tiled, _TILED_AT_QUICK)
    axes = range(1, 4) if rounds and "vmap" in space.modes and not spec.elementwise else ()
    return _fitted(
        space,
        [
            *halves,
            *derivatives,
            *tiled,
            *map(make.mapped_along, axes),
            *make.twins(),
            *make.along_unit_axes(),
        ],
    )


def _fitted(space: Space, recipes: Sequence[Recipe | None]) -> list[Recipe]:
    return [fitted for recipe in recipes if recipe and (fitted := space.fit(recipe))]

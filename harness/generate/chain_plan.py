"""Chooses a class's graphs: the links of each, and its dtype, mode and shape.

Seven graphs in eight are planned, so as to make the runs of three common ops first, and Hypothesis composes
the rest. Most are float32 and jitted. Shapes come from the ladder, to rank 8 and just past 2**22 elements;
few are above 2**17. Each graph gets two to four inputs, the first of small integers.
"""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from harness.core import dtypes
from harness.core.chains import MOST_IN_A_ROW
from harness.core.recipe import PICK_BITS, Recipe, Step
from harness.generate import seeded
from harness.generate.build import Space
from harness.generate.chain_trees import MANY, TreeComposer, drawn_step
from harness.generate.chains import takes_mask
from harness.generate.ladder import size_in
from harness.generate.shapes import Shape, lay_out
from harness.spec.chain import ANY_LINK, Place, places
from harness.spec.op import ChainSpec

# Fusion is tuned for float32 under jit. Where there is no jit, eager calls get its share.
_DTYPES = {"float32": 60, "int32": 7, "bfloat16": 6, "float16": 5, "float64": 6, "complex64": 3}
_OTHER_DTYPE = 0.7
_MODES = {"jit": 80, "vmap": 18, "eager": 2, "grad": 50}
# A fault with a threshold shows at every size above it, so tiny sizes say least.
_BANDS = {"tiny": 14, "middle": 56, "top": 30}
_LAYOUTS = {"tall": 24, "wide": 18, "square": 18, "oblong": 14, "batched": 12, "deep": 8, "long": 6}
# A graph with branches is the only one with most of its runs of three, so it mostly takes the dtype and the
# sizes in which a fault is likeliest to show.
_PLAIN = 0.75
_PLAIN_LAYOUTS = {"tall": 1, "wide": 1, "square": 2, "batched": 2}
_SMALL_SHAPES = ((2,), (3,), (4,), (8,), (2, 2), (3, 3))
# Above this size, judging a chain takes longer than compiling it, and fewer are that large in proportion.
_AFFORDABLE = 2**17
# The oracle keeps several arrays of doubles for each call, which at this size come to a gigabyte.
_LARGEST = 2**22 + 1
_FILLER = Place((ANY_LINK,))
# A graph is the best of this many drafts. With only one, rare links get their turn too.
_DRAFTS = (1, 24, 24, 24, 24, 24, 24, 24)
# What a run of three is still worth each time that it has been made.
_REPEAT = 0.15
# Hypothesis starts with its simplest examples; the later ones are kept.
_WARM_UP = 10


def _weighted(weights: dict[str, float] | dict[str, int], rng: random.Random) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _shape(top: int, rng: random.Random) -> Shape:
    band = _weighted(_BANDS, rng)
    size = size_in(band, top, rng)
    if size > _AFFORDABLE and rng.random() > _AFFORDABLE / size / 2:
        size = size_in(band, _AFFORDABLE + 1, rng)
    layout = _weighted(_LAYOUTS, rng)
    if layout == "oblong":
        # Whole tiles, which the odd lengths of the other layouts never are.
        side = 2 ** rng.randrange(size.bit_length())
        return side, 2 ** round(math.log2(size / side))
    shape = lay_out(layout, size, rng)
    if layout in ("tall", "wide") and size > _AFFORDABLE // 4 and rng.random() < 0.5:
        # The long axis is what a kernel tiles, so it takes its own turn at just past a power of two.
        shape = tuple(2 ** (n.bit_length() - 1) + 1 if n == max(shape) > 2 else n for n in shape)
    return shape


def _many_lanes(most: int, rng: random.Random) -> int:
    """Beside one of the largest powers of two that fit."""
    power = 2 ** max(most.bit_length() - rng.choice([1, 1, 2, 2, 3, 4, 6]), 0)
    return max(1, power + rng.choice([1, 1, 1, 0, -1]))


def _signature(space: Space, rng: random.Random) -> Recipe:
    """A recipe without steps."""
    dtype = _weighted({name: _DTYPES.get(name, _OTHER_DTYPE) for name in space.dtypes}, rng)
    mode = _weighted({name: _MODES[name] for name in space.modes}, rng)
    if mode == "grad" and dtype not in dtypes.DIFFERENTIATED and "jit" in space.modes:
        mode = "jit"
    shape, lanes = _shape(min(space.top, _LARGEST), rng), rng.choice([2, 3, 5])
    if space.chain_spec.chain.branches and "float32" in space.dtypes and rng.random() < _PLAIN:
        size = min(rng.randrange(MANY, 8 * MANY), space.top)
        dtype, shape = "float32", lay_out(_weighted(_PLAIN_LAYOUTS, rng), size, rng)
    if space.chain_spec.chain.batched and "vmap" in space.modes:
        mode, shape = "vmap", rng.choice(_SMALL_SHAPES)
        lanes = _many_lanes(min(space.top, 2 * _AFFORDABLE) // math.prod(shape), rng)
    elif mode == "vmap" and len(shape) > 1 and rng.random() < 0.6:
        lanes, shape = shape[0], shape[1:]
    given = space.spec.name, dtype, mode, shape
    return Recipe(
        *given, values="exact", seed=rng.getrandbits(31), transform=rng.getrandbits(64), lanes=lanes
    )


class _Composer:
    """Chooses links so as to make every run of three, those of the commonest links first."""

    def __init__(self, spec: ChainSpec, rng: random.Random) -> None:
        self._specs = spec.links
        self._links = {name: each.link for name, each in spec.links.items()}
        self._rng = rng
        self._made = Counter[tuple[str, ...]]()
        self._candidates = cache(self._fitting)

    def _fitting(self, place: Place, dtype: str, is_last: bool) -> tuple[list[str], list[float]]:
        """The links that can stand at `place` for a value of this dtype, with their cumulative weights."""
        # A place that any link will do for has to leave the later ones numbers, and something to reduce.
        is_filler = place == _FILLER and not is_last
        weights = {}
        for name, link in self._links.items():
            spec = self._specs[name]
            fits = dtype == "bool" if takes_mask(spec) else dtype in spec.dtypes
            if fits and place.admits(name, link) and not (is_filler and link.gives == "bool"):
                weights[name] = link.weight / (3 if is_filler and link.kind == "reduction" else 1)
        return list(weights), list(itertools.accumulate(weights.values()))

    def _draft(self, pattern: list[Place], dtype: str) -> list[tuple[str, Place]]:
        """A further call costs little and adds a run of three, so a pattern is lengthened at either end."""
        spare = MOST_IN_A_ROW - len(pattern)
        before = self._rng.randint(0, spare)
        pattern = [*[_FILLER] * before, *pattern, *[_FILLER] * (spare - before)]
        draft, current = [], dtype
        for index, place in enumerate(pattern, 1):
            names, weights = self._candidates(
                place, dtype if place.branches else current, index == MOST_IN_A_ROW
            )
            if names:
                (name,) = self._rng.choices(names, cum_weights=weights)
                draft.append((name, place))
                current = "bool" if self._links[name].gives == "bool" else dtype
        return draft

    def _worth(self, draft: list[tuple[str, Place]]) -> float:
        names = [name for name, _ in draft]
        return sum(
            math.prod(self._links[name].weight for name in run) ** 0.5 * _REPEAT ** min(self._made[run], 8)
            for run in _runs(names)
            # The same op twice over is mostly the same as once.
            if run[0] != run[1] != run[2]
        )

    def steps(self, pattern: list[Place], dtype: str) -> Iterator[Step]:
        rng = self._rng
        draft = max((self._draft(pattern, dtype) for _ in range(rng.choice(_DRAFTS))), key=self._worth)
        self._made.update(_runs([name for name, _ in draft]))
        return (drawn_step(name, self._specs[name], place, rng) for name, place in draft)


def _runs(names: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(names, names[1:], names[2:], strict=False)


def plan_chains(space: Space, count: int, seed: int) -> list[Recipe]:
    """Graphs of each pattern in turn. They have yet to be fitted to the space."""
    spec, rng = space.chain_spec, random.Random(f"{seed}/{space.spec.name}")
    composer, recipes = _Composer(spec, rng), []
    tree = TreeComposer(spec, rng)
    for pattern in itertools.islice(itertools.cycle(map(places, spec.chain.patterns)), count):
        recipe = _signature(space, rng)
        steps = tree.steps(pattern, recipe) if spec.chain.branches else composer.steps(pattern, recipe.dtype)
        recipes.append(replace(recipe, steps=tuple(steps)))
    return recipes


def step_lists(spec: ChainSpec) -> st.SearchStrategy[tuple[Step, ...]]:
    """Steps that follow one of the patterns, with any arguments and any wiring."""
    pick = st.integers(0, 2**PICK_BITS - 1)

    def of_link(name: str, place: Place) -> st.SearchStrategy[Step]:
        link = spec.links[name]
        picks = st.fixed_dictionaries(
            dict.fromkeys(link.args, pick), optional=dict.fromkeys(link.options, pick)
        )
        joins = st.integers(int(place.joins), 2)
        flags = [st.booleans() if spec.chain.branches else st.just(False)] * 2
        return st.builds(
            Step, st.just(name), picks, st.just(int(place.branches)), joins, st.booleans(), *flags
        )

    def at(place: Place) -> st.SearchStrategy[Step]:
        names = [name for name, each in spec.links.items() if place.admits(name, each.link)]
        return st.sampled_from(names).flatmap(lambda name: of_link(name, place))

    return st.one_of([st.tuples(*map(at, places(pattern))) for pattern in spec.chain.patterns])


def search_chains(space: Space, count: int, seed: str) -> list[Recipe]:
    """Graphs that Hypothesis composes, which no weight steers, at sizes from the ladder."""
    rng = random.Random(seed)
    drawn = seeded.draw(step_lists(space.chain_spec), _WARM_UP + count, seed)[-count:] if count else []
    return [replace(_signature(space, rng), steps=steps) for steps in drawn]

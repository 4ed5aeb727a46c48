"""Shapes: making one of a given size and layout, and bending one to what an op accepts."""

import math
import random

from harness.spec.op import MAX_RANK, Shapes

Shape = tuple[int, ...]

LAYOUTS = ("long", "tall", "wide", "square", "batched", "deep")
_SHORT_SIDES = (2, 3, 4, 4, 5, 6, 7, 8)
# Accelerators cut the last two axes into tiles of 8, 32 or 128.
_TILE_SIDES = (8, 9, 12, 31, 32, 33, 127, 128, 129)
_LARGEST_FORM = 2**13


def lay_out(layout: str, size: int, rng: random.Random) -> Shape:
    """A shape with `size` elements or a few more."""
    if layout == "scalar":
        return ()
    if layout == "empty":
        return rng.choice([(0,), (0, 3), (2, 0), (2, 0, 3)])
    if layout == "long":
        return (size,)
    if layout == "square":
        side = math.isqrt(size - 1) + 1
        return side, side
    if layout in ("tall", "wide"):
        others = [rng.choice([n for n in (1, 2, 3, 5, 8, 17) if n * n <= size])]
    else:
        rank = 3 if layout == "batched" else rng.choice([4, 5, 6, MAX_RANK, MAX_RANK])
        others = []
        for left in range(rank, 1, -1):
            even = (size / math.prod(others)) ** (1 / left)
            others.append(max(1, round(even * rng.uniform(0.6, 1.3))))
    rest = -(-size // math.prod(others))
    return (rest, *others) if layout == "tall" else (*others, rest)


def of_highest_rank(size: int, rng: random.Random) -> Shape:
    """A shape of at most `size` elements, and over half as many, whose axes are of about one length."""
    sides = [1] * MAX_RANK
    while fitting := [i for i, n in enumerate(sides) if math.prod(sides) // n * (n + 1) <= size]:
        shortest = min(sides[i] for i in fitting)
        sides[rng.choice([i for i in fitting if sides[i] <= shortest + (shortest > 2)])] += 1
    return tuple(sides)


def of_any_rank(rules: Shapes, rng: random.Random) -> Shape:
    """A small shape with up to five axes, none of them trivial. One of the last two may be near a tile's."""
    least = max(rules.least_rank, min(1, rules.max_rank))
    sides = [rng.choice(_SHORT_SIDES) for _ in range(rng.randint(least, max(least, min(5, rules.max_rank))))]
    if sides and rng.random() < 0.5:
        fitting = [n for n in _TILE_SIDES if n * math.prod(sides) <= _LARGEST_FORM]
        sides[-rng.randint(1, min(2, len(sides)))] = rng.choice(fitting or [8])
    return tuple(sides)


def with_rank(shape: Shape, least: int, most: int) -> Shape:
    """The same number of elements, by adding leading axes or merging them."""
    if len(shape) > most:
        extra = len(shape) - most + 1
        return (math.prod(shape[:extra]), *shape[extra:]) if most else ()
    return (1,) * (least - len(shape)) + shape


def conform(shape: Shape, rules: Shapes) -> Shape:
    """The nearest shape that `rules` allow, of about the same size. One that they allow is unchanged."""
    shape = with_rank(
        tuple(max(n, 1) if rules.nonempty else n for n in shape), rules.least_rank, rules.max_rank
    )
    aspect = 1 if rules.square else rules.max_aspect
    if aspect is not None and max(shape[-2:]) > aspect * min(shape[-2:]):
        area = math.prod(shape[-2:])
        if area or rules.square:
            side = math.isqrt(area - 1) + 1 if area else 0
            return (*shape[:-2], side, side)
    return shape


def with_axis(shape: Shape, axis: int, length: int, rules: Shapes) -> Shape:
    """`shape` with one axis resized, and its twin too where the op needs square matrices."""
    twins = {len(shape) - 2, len(shape) - 1} if rules.square and axis >= len(shape) - 2 else {axis}
    return tuple(length if i in twins else n for i, n in enumerate(shape))

"""Finds the smallest failing shape."""

import math
from collections.abc import Callable
from functools import partial

from harness.core.text import count
from harness.generate.shapes import Shape, with_axis
from harness.triage.minimise.search import Search

# A fault may need a length that is odd, or a multiple of a tile. These are the periods tried.
_STRIDES = (1, 2, 3, 4, 8, 16, 32, 64, 128, 256)


def try_small(search: Search) -> None:
    shape = search.recipe.shape
    candidates = [
        (1,),
        (2,),
        (3,),
        (4,),
        tuple(min(max(n, 1), 2) for n in shape),
        tuple(min(n, 3) for n in shape),
    ]
    any(search.accept(shape=candidate) for candidate in candidates)


def _shrink_count(failing: int, least: int, accept: Callable[[int], bool]) -> None:
    """Doubles up from `least` until a count fails, and then bisects."""
    passing = least - 1
    while failing - passing > 1:
        middle = min((passing + failing) // 2, 2 * passing + 1) if passing >= 0 else 0
        passing, failing = (passing, middle) if accept(middle) else (middle, failing)


def _accept_size(search: Search, name: str, size: int) -> bool:
    return search.accept(sizes=search.recipe.sizes | {name: size})


def shrink_shape(search: Search) -> None:
    _shrink_count(search.case.lanes, 1, lambda lanes: search.accept(lanes=lanes))
    for name, (least, _) in search.space.spec.sizes.items():
        _shrink_count(search.recipe.sizes.get(name, least), least, partial(_accept_size, search, name))
    if len(search.recipe.shape) != 1:
        search.accept(shape=(math.prod(search.recipe.shape),))
    for axis in reversed(range(len(search.recipe.shape) - 1)):
        # Merge two axes, which keeps the size, so that a threshold on the size can be found exactly.
        shape = search.recipe.shape
        if axis + 1 < len(shape):
            search.accept(shape=(*shape[:axis], shape[axis] * shape[axis + 1], *shape[axis + 2 :]))
    for axis, length in enumerate(search.recipe.shape):
        if length > 1:
            _shrink_axis(search, axis)
    shape = search.recipe.shape
    if len(shape) > 1 and 1 in shape:
        search.accept(shape=tuple(n for n in shape if n != 1) or (1,))


def _resized(search: Search, axis: int, length: int) -> Shape:
    return with_axis(search.recipe.shape, axis, length, search.space.spec.shapes)


def _shrink_axis(search: Search, axis: int) -> None:
    def length() -> int:
        return search.recipe.shape[axis]

    def accept(n: int) -> bool:
        shape = _resized(search, axis, n)
        return 0 < n < length() and search.variant(shape=shape).shape == shape and search.accept(shape=shape)

    def fails(n: int) -> bool:
        return n > 0 and search.fails(search.variant(shape=_resized(search, axis, n))) is not None

    # Climb through lengths with the same low bits: the first to fail is within a factor of about two.
    start, passing = length(), 0
    smaller = {1, 2, 3, 4} | {2**k + start % 2**k for k in range(start.bit_length())}
    for n in sorted(n for n in smaller if n < start):
        if accept(n):
            break
        passing = n
    # Bisection assumes a threshold, so it steps by the shortest period at which the fault recurs.
    for _ in range(2):
        stride = next(
            (s for s in _STRIDES if s < length() and (fails(length() - s) or fails(length() + s))), 1
        )
        # Thresholds are mostly round numbers, just below a rung of the ladder.
        if not (accept(length() - stride) and accept(length() - stride)):
            return
        top = length()
        low, high = 0, -(-(top - passing) // stride)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if accept(top - middle * stride) else (low, middle)
        # If the length just below the last passing rung fails, that rung passed by chance.
        passing = 0


def describe_threshold(search: Search) -> tuple[str, int]:
    """Where the fault starts, and the size below if that is an edge: the next size up must fail too."""
    size, shape = search.case.size, search.recipe.shape
    at = count(size, "element")
    if max(shape, default=0) <= 1:
        return f"at {at}", 0
    axis = shape.index(max(shape))
    smaller, larger = (search.variant(shape=_resized(search, axis, shape[axis] + step)) for step in (-1, 1))
    below, above = (search.verdict(recipe, beyond_budget=True) for recipe in (smaller, larger))
    smaller_size, larger_size = (search.space.build(recipe).size for recipe in (smaller, larger))
    if below is None or below.name != "pass" or smaller_size >= size:
        return f"at {at}", 0
    if above is not None and above.showing(search.failure):
        return f"from {at}; {smaller_size:,} passes", smaller_size
    if above is not None and above.name == "pass":
        return f"at {at}; {smaller_size:,} and {larger_size:,} pass", 0
    return f"at {at}; {smaller_size:,} passes", 0

"""Delta debugging: the fewest of some items that still fail."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def fewest_failing(items: Sequence[T], fails: Callable[[Sequence[T]], bool]) -> Sequence[T]:
    """`items` fail. No single one of the result can be left out."""
    parts = 2
    while len(items) > 1:
        edges = [(len(items) * k // parts, len(items) * (k + 1) // parts) for k in range(parts)]
        chunks = (items[start:stop] for start, stop in edges)
        rests = ([*items[:start], *items[stop:]] for start, stop in edges if parts > 2)
        if chunk := next(filter(fails, chunks), None):
            items, parts = chunk, 2
        elif rest := next(filter(fails, rests), None):
            items, parts = rest, parts - 1
        elif parts == len(items):
            break
        else:
            parts *= 2
        parts = min(parts, len(items))
    return items

"""Delta debugging: the fewest of some items that still fail."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

# Each is a compile. One node among a thousand takes about fifteen.
_MOST_PROBES = 200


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


def fewest_connected(
    nodes: Sequence[T], sources: Callable[[T], Iterable[T]], fails: Callable[[Sequence[T]], bool]
) -> Sequence[T]:
    """The same for a graph's nodes in order, in fewer probes: what a compiler fuses lies near together."""
    probes, place = iter(range(_MOST_PROBES)), {id(node): at for at, node in enumerate(nodes)}

    def still_fails(fewer: Sequence[T]) -> bool:
        return next(probes, None) is not None and fails(fewer)

    while len(nodes) > 1 and (
        half := next(filter(still_fails, (nodes[: len(nodes) // 2], nodes[len(nodes) // 2 :])), None)
    ):
        nodes = half
    nodes = nodes[: _shortest_start(nodes, [], len(nodes) // 2, still_fails)]
    nearest, unseen = [nodes[-1]], set(map(id, nodes[:-1]))
    for node in nearest:
        for source in (source for source in sources(node) if id(source) in unseen):
            unseen.remove(id(source))
            nearest.append(source)
    counts = (2**power for power in range(len(nearest).bit_length() + 1))
    nears = (sorted(nearest[:count], key=lambda node: place[id(node)]) for count in counts)
    *nodes, last = next((near for near in nears if len(near) < len(nodes) and still_fails(near)), nodes)
    needed = [last]
    while nodes and (length := _shortest_start(nodes, needed, -1, still_fails)):
        *nodes, last = nodes[:length]
        needed.insert(0, last)
    return fewest_failing(needed, still_fails)


def _shortest_start(
    items: Sequence[T], needed: list[T], passes: int, fails: Callable[[Sequence[T]], bool]
) -> int:
    """How many `items` it takes to fail with those `needed`. All do, and so many as `passes` do not."""
    high = len(items)
    while high - passes > 1:
        middle = (passes + high) // 2
        passes, high = (passes, middle) if fails([*items[:middle], *needed]) else (middle, high)
    return high

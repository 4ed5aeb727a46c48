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
    # The shortest start that fails ends with a node that is needed.
    low, high = len(nodes) // 2, len(nodes)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if still_fails(nodes[:middle]) else (middle, high)
    nodes, nearest = nodes[:high], [nodes[high - 1]]
    unseen = set(map(id, nodes[:-1]))
    for node in nearest:
        for source in (source for source in sources(node) if id(source) in unseen):
            unseen.remove(id(source))
            nearest.append(source)
    for count in (2**power for power in range(len(nearest).bit_length() + 1)):
        near = sorted(nearest[:count], key=lambda node: place[id(node)])
        if len(near) < len(nodes) and still_fails(near):
            return fewest_failing(near, still_fails)
    return fewest_failing(nodes, still_fails)

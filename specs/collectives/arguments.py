"""Arguments of the collectives. The mesh's axes are named p and q."""

import math
from typing import Any

from harness.authoring import OMIT, Context, Pick, Term


def axis_name(context: Context, name: str, pick: Pick) -> Any:
    """One of the mesh's axes, or all of them in either order."""
    return pick.one(["p", "q", ("p", "q"), ("q", "p")] if context.mesh[1:] else ["p", ("p",)])


def ordered_axis_name(context: Context, name: str, pick: Pick) -> Any:
    """JAX does not say which order numbers the devices of a permutation, so the two are the same."""
    names = axis_name(context, name, pick)
    return tuple(sorted(names)) if isinstance(names, tuple) else names


def _devices(context: Context) -> int:
    return math.prod(context.mesh["pq".index(name)] for name in context.value("axis_name"))


def groups(context: Context, name: str, pick: Pick) -> Any:
    """Two groups of one size. JAX takes them only along a single axis."""
    if not isinstance(context.value("axis_name"), str):
        return OMIT
    members = pick.shuffled(range(_devices(context)))
    return [members[: len(members) // 2], members[len(members) // 2 :]]


def _group_size(context: Context) -> int:
    given = context.value("axis_index_groups")
    return len(given[0]) if given else _devices(context)


def own_axis(context: Context, name: str, pick: Pick) -> int:
    return pick.one(range(len(context.shape)))


def on_each_device(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, (*context.mesh, *context.shape))


def _to_share_out(context: Context, name: str, axis: int | None, *, is_tiled: bool) -> Term:
    """Along `axis`, it has one part for each device of a group: a single element, unless it `is_tiled`."""
    shape, count = list(context.shape), _group_size(context)
    shape[axis or 0] = -(-max(shape[axis or 0], 1) // count) * count if is_tiled else count
    return context.array(name, (*context.mesh, *shape))


def to_scatter(context: Context, name: str, pick: Pick) -> Term:
    return _to_share_out(context, name, context.value("scatter_dimension"), is_tiled=context.value("tiled"))


def to_exchange(context: Context, name: str, pick: Pick) -> Term:
    return _to_share_out(context, name, context.value("split_axis"), is_tiled=context.value("tiled"))


def to_swap(context: Context, name: str, pick: Pick) -> Term:
    return _to_share_out(context, name, context.value("axis"), is_tiled=False)


def sources(context: Context, name: str, pick: Pick) -> list[int]:
    """The simplest is a shift by one."""
    count = _devices(context)
    return pick.shuffled([(k + 1) % count for k in range(count)])


def pairs(context: Context, name: str, pick: Pick) -> list[tuple[int, int]]:
    """Of a source and a destination. Some devices may get nothing."""
    every = [(source, destination) for destination, source in enumerate(sources(context, name, pick))]
    return every[: pick.one([len(every), len(every), len(every) - 1, 1])]


def member(context: Context, name: str, pick: Pick) -> int:
    return pick.one(range(_devices(context)))

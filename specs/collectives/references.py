"""The collectives, on the arrays of all devices at once. Each array starts with the axes of the `mesh`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from harness.authoring import Array, Site, Tolerance, overflowing

Groups = Sequence[Sequence[int]] | None
# From the arrays of one group's devices, in the group's order, to their results.
Exchange = Callable[[list[Array]], Sequence[Array]]


def _collective(
    exchange: Exchange, x: Array, axis_name: Any, mesh: Sequence[int], groups: Groups = None
) -> Array:
    """A device's number counts along the named axes, of which the first is the slowest."""
    named = ["pq".index(name) for name in axis_name]
    places = np.moveaxis(np.arange(np.prod(mesh)).reshape(mesh), named, range(-len(named), 0))
    blocks, results = x.reshape(places.size, *x.shape[len(mesh) :]), dict[int, Array]()
    for row in places.reshape(-1, int(np.prod([mesh[axis] for axis in named]))):
        for members in (row[list(group)] for group in groups or [range(len(row))]):
            results |= dict(zip(members, exchange([blocks[k, ...] for k in members]), strict=True))
    whole = np.stack([results[place] for place in range(places.size)])
    return whole.reshape(*mesh, *whole.shape[1:])


def _reducing(reduce: Callable[[Array], Array]) -> Callable[..., Array]:
    def reference(x: Array, axis_name: Any, mesh: Sequence[int], axis_index_groups: Groups = None) -> Array:
        return _collective(
            lambda own: [reduce(np.stack(own))] * len(own), x, axis_name, mesh, axis_index_groups
        )

    return reference


def _total(stacked: Array) -> Array:
    return np.asarray(stacked.sum(0, dtype=stacked.dtype))


def psum(x: Array, axis_name: Any, **others: Any) -> Array:
    return _reducing(_total)(x, axis_name, **others)


def pmean(x: Array, axis_name: Any, **others: Any) -> Array:
    return _reducing(lambda stacked: _total(stacked) / len(stacked))(x, axis_name, **others)


def pmax(x: Array, axis_name: Any, **others: Any) -> Array:
    return _reducing(lambda stacked: stacked.max(0))(x, axis_name, **others)


def pmin(x: Array, axis_name: Any, **others: Any) -> Array:
    return _reducing(lambda stacked: stacked.min(0))(x, axis_name, **others)


def mean_bound(site: Site) -> Tolerance:
    """JAX documents a psum and a division, so the sum may overflow."""
    count = np.prod(site.evidence.case.sharding.mesh)  # type: ignore[union-attr]
    magnitude = site.on(lambda a: np.where(np.isfinite(a), abs(a), 0))
    bound = 2 * site.growth(count) * magnitude + 2 * count * site.underflow
    overflows = (magnitude * count > site.largest) & ~np.isnan(site.truth)
    return overflowing(overflows, bound, any_non_finite=site.is_complex)


def _parts(block: Array, count: int, axis: int, *, tiled: bool) -> list[Array]:
    return [part if tiled else part.squeeze(axis) for part in np.split(block, count, axis)]


def _joined(parts: Sequence[Array], axis: int, *, tiled: bool) -> Array:
    return (np.concatenate if tiled else np.stack)(parts, axis)


def psum_scatter(
    x: Array,
    axis_name: Any,
    mesh: Sequence[int],
    scatter_dimension: int = 0,
    axis_index_groups: Groups = None,
    tiled: bool = False,
) -> Array:
    def exchange(own: list[Array]) -> list[Array]:
        return _parts(_total(np.stack(own)), len(own), scatter_dimension, tiled=tiled)

    return _collective(exchange, x, axis_name, mesh, axis_index_groups)


def all_gather(
    x: Array,
    axis_name: Any,
    mesh: Sequence[int],
    axis_index_groups: Groups = None,
    axis: int = 0,
    tiled: bool = False,
) -> Array:
    return _collective(
        lambda own: [_joined(own, axis, tiled=tiled)] * len(own), x, axis_name, mesh, axis_index_groups
    )


def all_to_all(
    x: Array,
    axis_name: Any,
    split_axis: int,
    concat_axis: int,
    mesh: Sequence[int],
    axis_index_groups: Groups = None,
    tiled: bool = False,
) -> Array:
    def exchange(own: list[Array]) -> list[Array]:
        sent = [_parts(block, len(own), split_axis, tiled=tiled) for block in own]
        return [_joined(received, concat_axis, tiled=tiled) for received in zip(*sent, strict=True)]

    return _collective(exchange, x, axis_name, mesh, axis_index_groups)


def pswapaxes(x: Array, axis_name: Any, axis: int, **others: Any) -> Array:
    return all_to_all(x, axis_name, axis, axis, **others)


def ppermute(x: Array, axis_name: Any, perm: Sequence[tuple[int, int]], mesh: Sequence[int]) -> Array:
    """A device that is sent nothing has zeros."""

    def exchange(own: list[Array]) -> list[Array]:
        received = {destination: own[source] for source, destination in perm}
        return [received.get(k, np.zeros_like(block)) for k, block in enumerate(own)]

    return _collective(exchange, x, axis_name, mesh)


def pshuffle(x: Array, axis_name: Any, perm: Sequence[int], mesh: Sequence[int]) -> Array:
    return _collective(lambda own: [own[source] for source in perm], x, axis_name, mesh)


def pbroadcast(x: Array, axis_name: Any, source: int, mesh: Sequence[int]) -> Array:
    return _collective(lambda own: [own[source]] * len(own), x, axis_name, mesh)


def axis_index(axis_name: Any, mesh: Sequence[int]) -> Array:
    return _collective(lambda own: [*np.arange(len(own), dtype=np.int32)], np.zeros(mesh), axis_name, mesh)


def axis_size(axis_name: Any, mesh: Sequence[int]) -> Array:
    return _collective(lambda own: [*np.full(len(own), len(own), np.int32)], np.zeros(mesh), axis_name, mesh)

"""Makes a call on several devices. Reproducers quote these functions."""

from __future__ import annotations

import importlib
from typing import Any, Callable, Sequence

import numpy as np

Function = Callable[..., Any]
# For each axis of an array, the names of the mesh's axes that it is split over.
Spec = Sequence[str]


def mesh_of(jax: Any, shape: Sequence[int]) -> Any:
    """Its axes are named p and q."""
    devices, count = jax.local_devices(), int(np.prod(shape))
    if len(devices) < count:
        raise NotImplementedError(f"a mesh takes {count} devices, and the backend has {len(devices)}")
    return jax.sharding.Mesh(np.array(devices[:count]).reshape(shape), tuple("pq"[: len(shape)]))


def sharding_of(jax: Any, mesh: Any, spec: Spec) -> Any:
    parts = (tuple(names) if names[1:] else names or None for names in spec)
    return jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec(*parts))


def from_replica(array: Any, replica: int) -> Any:
    """The whole array on the host. Of a part that several devices hold, that one's copy is read."""
    shards, whole = getattr(array, "addressable_shards", []), np.array(array)
    for shard in shards:
        if shard.replica_id == replica % (1 + max(each.replica_id for each in shards)) > 0:
            whole[shard.index] = np.asarray(shard.data)
    return whole


def on_mesh(jax: Any, f: Function, mesh: Any, specs: Sequence[Spec | None]) -> Function:
    """A function of the host's arrays, which it splits over the mesh. One with no spec is passed as it is."""

    def call(*inputs: Any, replica: int) -> Any:
        placed = [
            x if spec is None else jax.device_put(x, sharding_of(jax, mesh, spec))
            for x, spec in zip(inputs, specs)
        ]
        return jax.tree_util.tree_map(lambda x: from_replica(x, replica), f(*placed))

    return call


def constrained(jax: Any, f: Function, mesh: Any, specs: Sequence[Spec | None]) -> Function:
    """The inputs are split within the compiled function, where the parts need not be of one length."""
    return lambda *inputs: f(
        *(
            x if spec is None else jax.lax.with_sharding_constraint(x, sharding_of(jax, mesh, spec))
            for x, spec in zip(inputs, specs)
        )
    )


def with_results_split(jax: Any, f: Function, mesh: Any, first: int | None) -> Function:
    """The mesh's axes go to each result's from the `first` on, where they divide it. None replicates."""

    def split(x: Any) -> Any:
        spec = [""] * np.ndim(x)
        for k, (name, count) in enumerate(mesh.shape.items() if first is not None else ()):
            at = ((first or 0) + k) % max(len(spec), 1)
            if k < len(spec) and x.shape[at] % count == 0:
                spec[at] = name
        return jax.lax.with_sharding_constraint(x, sharding_of(jax, mesh, spec))

    return lambda *inputs: jax.tree_util.tree_map(split, f(*inputs))


def on_each_device(jax: Any, f: Function, mesh: Any, lead: int, is_checked: bool) -> Function:
    """Under shard_map. After `lead` axes, each input and result has one axis for each of the mesh's."""
    owner = jax if hasattr(jax, "shard_map") else importlib.import_module("jax.experimental.shard_map")
    checking = {"check_vma" if owner is jax else "check_rep": is_checked}
    spec = jax.sharding.PartitionSpec(*[None] * lead, *mesh.axis_names)
    own = tuple(range(lead, lead + len(mesh.axis_names)))

    def body(*blocks: Any) -> Any:
        return jax.numpy.expand_dims(f(*(x.squeeze(own) for x in blocks)), own)

    return owner.shard_map(body, mesh=mesh, in_specs=spec, out_specs=spec, **checking)


def in_scan(jax: Any, f: Function) -> Function:
    """As vmap over each input's first axis, with one turn of a scan for each lane."""
    return lambda *inputs: jax.lax.map(lambda lane: f(*lane), inputs)


def in_while_loop(jax: Any, f: Function) -> Function:
    """The same, with the first lane before a loop and the others within it."""

    def call(*inputs: Any) -> Any:
        def turn(state: Any) -> Any:
            lane, results = state
            return lane + 1, results.at[lane].set(f(*(x[lane] for x in inputs)))

        lanes = len(inputs[0])
        start = jax.numpy.stack([f(*(x[0] for x in inputs))] * lanes)
        return jax.lax.while_loop(lambda state: state[0] < lanes, turn, (1, start))[1]

    return call

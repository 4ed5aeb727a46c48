"""JAX with the faults of its runtime and of its meshes that UNRULY names."""

import os
import signal
import threading
import time

import jax
import jax.dlpack
import jax.export
import jax.numpy as jnp
import numpy as np
from jax._src import compilation_cache

FAULTS = os.environ.get("UNRULY", "").split()
_jit, _device_put, _from_dlpack = jax.jit, jax.device_put, jax.dlpack.from_dlpack


def __getattr__(name):
    return getattr(jnp, name)


def _spoiled(result):
    return jax.tree_util.tree_map(lambda x: x + 1, result)


class _Jitted:
    """Goes wrong only in a call on arrays, as a runtime does."""

    def __init__(self, f, **options):
        self._f, self._donates, self._calls = _jit(f, **options), "donate_argnums" in options, 0
        self.lower, self.trace = self._f.lower, self._f.trace

    def __call__(self, *args):
        leaves = jax.tree_util.tree_leaves(args)
        if any(isinstance(x, jax.core.Tracer) for x in leaves):
            return self._f(*args)
        result, self._calls = self._f(*args), self._calls + 1
        if "donation" in FAULTS and self._donates:
            for x in leaves:
                x.delete()
        if "aliasing" in FAULTS and len(set(map(id, leaves))) < len(leaves):
            return _spoiled(result)
        if "threads" in FAULTS and threading.current_thread() is not threading.main_thread():
            return _spoiled(result)
        if "jitter" in FAULTS and self._calls % 2 and hasattr(result, "size") and not self._donates:
            return jnp.where(
                np.arange(result.size).reshape(result.shape) % 2, result, _other_neighbour(result, *args)
            )
        return result


def _other_neighbour(total, x, y):
    """The sum, rounded the other way."""
    total, exact = np.asarray(total), np.asarray(x, float) + np.asarray(y, float)
    return np.where(
        exact == total, total, np.nextafter(total, np.where(exact > total, np.inf, -np.inf).astype("f4"))
    )


def _ignoring_strides(x, *args, **options):
    return _device_put(x.ravel("K").reshape(x.shape) if isinstance(x, np.ndarray) else x, *args, **options)


def _crash(*_):
    os.kill(os.getpid(), signal.SIGSEGV)


def _then_spoiled(function):
    return lambda *args, **options: _spoiled(function(*args, **options))


if {"donation", "aliasing", "threads", "jitter"} & {*FAULTS}:
    jax.jit = _Jitted
if "no-donation" in FAULTS:
    jax.jit = lambda f, donate_argnums=None, **options: _jit(f, **options)
if "round_trip" in FAULTS:
    jax.device_put = _ignoring_strides
if "dlpack" in FAULTS:
    jax.dlpack.from_dlpack = lambda x: _ignoring_strides(x) if isinstance(x, np.ndarray) else _from_dlpack(x)
if "deletion" in FAULTS:
    jax._src.array.ArrayImpl.delete = lambda _: os.kill(os.getpid(), signal.SIGBUS)
if "ahead_of_time" in FAULTS:
    jax.stages.Compiled.__call__ = _then_spoiled(jax.stages.Compiled.__call__)
if "export" in FAULTS:
    jax.export.Exported.call = _then_spoiled(jax.export.Exported.call)
if "cache" in FAULTS:
    compilation_cache.decompress_executable = _crash

if "scan" in FAULTS:

    def cumsum(a, axis=None, **options):
        """Eagerly, each device sums only its own part."""
        is_split = type(a).__name__ == "ArrayImpl" and not a.is_fully_replicated
        if not is_split or axis is None or options:
            return jnp.cumsum(a, axis, **options)
        whole = np.empty(a.shape, jnp.cumsum(a, axis).dtype)
        for shard in a.addressable_shards:
            whole[shard.index] = jnp.cumsum(shard.data, axis)
        return jnp.asarray(whole)


if "all_reduce" in FAULTS:
    # The last device of a group is left out.
    _psum = jax.lax.psum
    jax.lax.psum = lambda x, name, **options: _psum(
        jnp.where(jax.lax.axis_index(name) == 3, jnp.zeros_like(x), x), name, **options
    )
if "replica" in FAULTS:

    def negative(x):
        """Eagerly, of the devices that hold one part, only the first computes it."""
        result = jnp.negative(x)
        if type(result).__name__ != "ArrayImpl" or len(result.devices()) < 2:
            return result
        parts = [-shard.data if shard.replica_id else shard.data for shard in result.addressable_shards]
        return jax.make_array_from_single_device_arrays(result.shape, result.sharding, parts)


if "deadlock" in FAULTS:
    _pmax = jax.lax.pmax

    def _stalling(x, name, **options):
        """One device never comes to the collective."""
        jax.debug.callback(lambda k: time.sleep(600 * int(k == 1)), jax.lax.axis_index(name))
        with open(os.environ["UNRULY_PIDS"], "a") as pids:
            print(os.getpid(), file=pids)
        return _pmax(x, name, **options)

    jax.lax.pmax = _stalling

"""jax.numpy on a CPU that says that it is a GPU. It keeps a peak of its memory that cannot be reset.

Each process adds a line to the file GPU_STARTS when it first uses the device. If GPU_SCRATCH names a
function, that needs a byte of scratch memory for each pair of its input's elements.
"""

import functools
import os

import jax
import jax.numpy as jnp
from jax._src import xla_bridge

_peak = [0]


def _statistics():
    in_use = sum(x.nbytes for x in jax.live_arrays())
    _peak[0] = max(_peak[0], in_use)
    return {"bytes_in_use": in_use, "peak_bytes_in_use": _peak[0], "bytes_limit": 60 << 30}


@functools.cache
def _start():
    with open(os.environ.get("GPU_STARTS", os.devnull), "a") as starts:
        print(os.environ.get("XLA_PYTHON_CLIENT_MEM_FRACTION", "whole"), file=starts)
    type(jax.local_devices()[0]).memory_stats = lambda _: _statistics()
    xla_bridge._backends["cuda"] = xla_bridge._backends.pop("cpu")
    xla_bridge._backends["cpu"] = xla_bridge._backends["cuda"]


def asarray(*args, **options):
    _start()
    return jnp.asarray(*args, **options)


def _with_scratch(function, x, *args, **options):
    _start()
    _peak[0] = max(_peak[0], _statistics()["bytes_in_use"] + jnp.size(x) ** 2)
    return function(x, *args, **options)


def __getattr__(name):
    function = getattr(jnp, name)
    return functools.partial(_with_scratch, function) if name == os.environ.get("GPU_SCRATCH") else function


jax.default_backend = lambda: "gpu"

"""jax.numpy with faults that show only once a function is compiled or run, and never while it is traced.

`cumsum` crashes as it runs, from 64 elements. The derivative of `sinh` crashes. `tan` is wrong in its last
element if its input holds 0.75. The compiler crashes on `erf` and `cbrt` in one program.
"""

import ctypes
import re

import jax
import jax.numpy as jnp
import numpy as np
from jax._src.interpreters import mlir


def _crash_if(condition, x):
    def callback(values):
        if condition(values):
            ctypes.string_at(0)
        return np.asarray(values)

    like = jax.ShapeDtypeStruct(x.shape, x.dtype)
    return jax.pure_callback(callback, like, x, vmap_method="sequential")


def cumsum(a, *args, **options):
    return jnp.cumsum(_crash_if(lambda values: values.size >= 64, a), *args, **options)


@jax.custom_vjp
def sinh(x):
    return jnp.sinh(x)


sinh.defvjp(lambda x: (jnp.sinh(x), x), lambda x, back: (_crash_if(lambda _: True, back) * jnp.cosh(x),))


def tan(x):
    result = jnp.tan(x)
    return result.ravel().at[-1].add(jnp.any(x == 0.75) * 1.0).reshape(result.shape)


def _lower(*args, **options):
    program = " ".join(str(each) for each in (*args, *options.values()) if hasattr(each, "eqns"))
    if re.search(r"= erf\b", program) and re.search(r"= cbrt\b", program):
        ctypes.string_at(0)
    return _real_lower(*args, **options)


_real_lower, mlir.lower_jaxpr_to_module = mlir.lower_jaxpr_to_module, _lower


def __getattr__(name):
    # Under blame, `jax.numpy` is by now the stand-in that asks this module.
    return getattr(jax.numpy, name)

"""jax.numpy with faults that a transform shows or hides, unless PLANTED is an empty list."""

import os

import jax
import jax.numpy as jnp
from jax.custom_batching import custom_vmap


@jax.custom_jvp
def _sinh(x):
    return jnp.sinh(x)


# Right until the square overflows.
_sinh.defjvp(lambda x, t: (jnp.sinh(*x), t[0] * jnp.sqrt(1 + jnp.sinh(*x) ** 2)))


@jax.custom_vjp
def _last_cotangent_lost(x):
    return x


_last_cotangent_lost.defvjp(lambda x: (x, None), lambda _, c: (c.ravel().at[-1:].set(0).reshape(c.shape),))


@custom_vmap
def _last_lane_reversed(x):
    return x


@_last_lane_reversed.def_vmap
def _(lanes, batched, x):
    return (x.at[-1].set(jnp.flip(x[-1])) if lanes > 2 else x), True


_FAULTY = {
    "sinh": _sinh,
    "cumsum": lambda a, **options: jnp.cumsum(_last_cotangent_lost(a), **options),
    "flip": lambda m, **options: jnp.flip(m, **options) * (2 if m.size > 1 else 1),
    "argsort": lambda a, **options: _last_lane_reversed(jnp.argsort(a, **options)),
}


def __getattr__(name):
    return _FAULTY[name] if name in _FAULTY and os.environ["PLANTED"] != "[]" else getattr(jnp, name)

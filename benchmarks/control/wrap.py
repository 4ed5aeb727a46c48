"""Makes a module stand for jax.numpy, with some functions replaced."""

from collections.abc import Callable, Mapping
from functools import partial, update_wrapper
from types import SimpleNamespace
from typing import Any

import jax
import jax.numpy as jnp

Function = Callable[..., Any]
# Gets JAX's function and then the call's arguments.
Replacement = Callable[..., Any]


def jax_numpy_with(replacements: Mapping[str, Replacement]) -> Callable[[str], Any]:
    """A module's `__getattr__`."""
    modules = {"": jnp, "linalg": jnp.linalg, "fft": jnp.fft}
    spaces = {prefix: dict(vars(module)) for prefix, module in modules.items()}
    for op, replacement in replacements.items():
        prefix, _, name = op.rpartition(".")
        stock = spaces[prefix][name]
        spaces[prefix][name] = update_wrapper(partial(replacement, stock), stock, updated=())
    top = spaces.pop("") | {prefix: SimpleNamespace(**space) for prefix, space in spaces.items()}
    return partial(getattr, SimpleNamespace(**top))


@jax.custom_jvp
def _chosen(region: Any, other: Any, stock: Any) -> Any:
    return jnp.where(region, other, stock)


_chosen.defjvp(lambda primals, tangents: (_chosen(*primals), tangents[2]))


def replaced(stock: Any, region: Any, other: Any) -> Any:
    """JAX's result with `other` in the region. Its dtype and its derivative stay JAX's."""
    return _chosen(region, jnp.asarray(other).astype(stock.dtype), stock)

"""jax.numpy as an accelerator might round it. It keeps JAX's formulas, and so JAX's faults."""

from typing import Any

import jax
import jax.numpy as jnp

from benchmarks.control.wrap import Function, Replacement, jax_numpy_with, replaced


def _one_ulp_off(f: Function, *args: Any) -> Any:
    """Half of the results move up and half down. Whole numbers stay, as hardware gets exp(0) right."""
    stock = f(*args)
    # A 16-bit result is rounded from a float32 one, where one ULP is lost in that rounding.
    if stock.dtype.name not in ("float32", "float64"):
        return stock
    value = jax.lax.stop_gradient(stock)
    bits = jax.lax.bitcast_convert_type(value, f"int{8 * value.dtype.itemsize}")
    moved = jax.lax.bitcast_convert_type(bits ^ 1, value.dtype)
    return replaced(stock, jnp.isfinite(value) & (value != jnp.round(value)), moved)


def _backwards(f: Function, a: Any, **options: Any) -> Any:
    """Reduces the elements in the opposite order."""
    if options.keys() - {"axis", "keepdims", "dtype"}:
        return f(a, **options)
    return f(jnp.flip(a, options.get("axis")), **options)


def _matmul(f: Function, a: Any, b: Any, **options: Any) -> Any:
    return f(jnp.flip(a, -1), jnp.flip(b, -min(2, jnp.ndim(b))), **options)


def _vdot(f: Function, a: Any, b: Any, **options: Any) -> Any:
    return f(jnp.flip(jnp.ravel(a)), jnp.flip(jnp.ravel(b)), **options)


# Stock JAX is on record as inaccurate in each of these, so the control has failures to compare.
_TRANSCENDENTAL = ("exp", "exp2", "expm1", "log1p", "sinh", "cosh", "tanh", "arctanh", "cbrt", "power")
DIFFERENCES: dict[str, Replacement] = {"matmul": _matmul, "vdot": _vdot}
DIFFERENCES |= dict.fromkeys(_TRANSCENDENTAL, _one_ulp_off)
DIFFERENCES |= dict.fromkeys(["sum", "mean", "nanmean", "var"], _backwards)

__getattr__ = jax_numpy_with(DIFFERENCES)

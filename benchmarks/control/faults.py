"""A vendor's faults, one an op. Each lies in the region that an entry of specs/jax covers.

Where stock JAX is right, only the entry could excuse the fault. Where stock JAX is wrong too, the vendor is
wrong in another way.
"""

from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.control.wrap import Function, Replacement, replaced


@dataclass(frozen=True)
class Fault:
    entry: str
    effect: Replacement
    summary: str


def _is_of(x: Any, *names: str) -> bool:
    return jnp.result_type(x).name in names


def _is_wide_float(x: Any) -> bool:
    return _is_of(x, "float32", "float64")


def _is_subnormal(x: Any) -> Any:
    """Read from the bits, as XLA compares a subnormal equal to zero."""
    x = abs(jax.lax.stop_gradient(x))
    bits = jax.lax.bitcast_convert_type(x, f"int{8 * x.dtype.itemsize}")
    return (bits > 0) & (bits < 2 ** np.finfo(x.dtype).nmant)


def _in_dtype_of(result: Any, *operands: Any) -> list[Any]:
    return [jnp.asarray(x).astype(result.dtype) for x in operands]


def _remainder(f: Function, x1: Any, x2: Any) -> Any:
    stock = f(x1, x2)
    if not _is_wide_float(stock):
        return stock
    x1, x2 = _in_dtype_of(stock, x1, x2)
    return replaced(stock, _is_subnormal(x1) & (abs(x2) >= 1) & jnp.isfinite(x2), x2 / 2)


def _power(f: Function, x1: Any, x2: Any) -> Any:
    stock = f(x1, x2)
    if not _is_wide_float(stock):
        return stock
    x1, x2 = _in_dtype_of(stock, x1, x2)
    return replaced(stock, _is_subnormal(x1) & (x2 >= 2) & (stock == 0), 4 * np.finfo(stock.dtype).tiny)


def _float_power(f: Function, x1: Any, x2: Any) -> Any:
    stock = f(x1, x2)
    if not jnp.iscomplexobj(stock):
        return stock
    x1, x2 = _in_dtype_of(stock, x1, x2)
    log_of_modulus = (x2 * jnp.log(x1)).real
    far_below_range = jnp.isfinite(log_of_modulus) & (log_of_modulus < -2000)
    return replaced(stock, far_below_range & (stock == 0), jnp.nan)


def _minimum(f: Function, x1: Any, x2: Any) -> Any:
    stock = f(x1, x2)
    return replaced(stock, jnp.isnan(stock), 0) if jnp.iscomplexobj(stock) else stock


def _angle(f: Function, z: Any, **options: Any) -> Any:
    stock = f(z, **options)
    if not jnp.iscomplexobj(z):
        return stock
    return replaced(stock, _is_subnormal(jnp.imag(z)) & (jnp.real(z) > 0), 1)


def _cos(f: Function, x: Any) -> Any:
    stock = f(x)
    if not jnp.iscomplexobj(stock):
        return stock
    return replaced(stock, jnp.isfinite(x) & ~jnp.isfinite(stock), jnp.nan)


def _cosh(f: Function, x: Any) -> Any:
    stock = f(x)
    if not _is_of(x, "float32"):
        return stock
    return replaced(stock, (abs(x) > 4) & (abs(x) < 8), stock * (1 + 5 * np.finfo(stock.dtype).eps))


def _tanh(f: Function, x: Any) -> Any:
    stock = f(x)
    if not _is_wide_float(x):
        return stock
    zero_with_slope_one = x - jax.lax.stop_gradient(x)
    steeper = stock + 6 * np.finfo(stock.dtype).eps * zero_with_slope_one
    return jnp.where((abs(x) > 1) & (abs(x) < 2), steeper, stock)


def _vdot(f: Function, a: Any, b: Any, **options: Any) -> Any:
    stock, terms = f(a, b, **options), jnp.size(a)
    if options or not _is_wide_float(stock) or terms < 1024:
        return stock
    # A sum of integers has to be exact, so any error in one lies outside the entry's region.
    is_integral = jnp.all(a == jnp.round(a)) & jnp.all(b == jnp.round(b))
    return replaced(stock, ~is_integral, stock * (1 + terms / 4 * float(np.finfo(stock.dtype).eps)))


def _sinh(f: Function, x: Any) -> Any:
    stock = f(x)
    if not jnp.iscomplexobj(stock):
        return stock
    is_small_and_imaginary = (jnp.real(x) == 0) & (abs(x) < 0.05)
    return replaced(stock, is_small_and_imaginary, stock + np.finfo(stock.dtype).eps)


def _any(f: Function, a: Any, **options: Any) -> Any:
    stock = f(a, **options)
    return stock & ~f((jnp.real(a) == 0) & (jnp.imag(a) != 0), **options) if jnp.iscomplexobj(a) else stock


def _sort(f: Function, a: Any, **options: Any) -> Any:
    stock, axis = f(a, **options), options.get("axis", -1)
    if not jnp.iscomplexobj(a):
        return stock
    return replaced(stock, jnp.isnan(stock).any(axis, keepdims=True), jnp.reshape(a, stock.shape))


def _vander(f: Function, x: Any, *args: Any, **options: Any) -> Any:
    stock = f(x, *args, **options)
    if _is_of(x, "int8", "uint8") and stock.shape[1] > 2:
        raise OverflowError("the device has no 8-bit multiplier")
    return stock


def _polyadd(f: Function, a1: Any, a2: Any) -> Any:
    if _is_of(a1, "bool") != _is_of(a2, "bool"):
        raise TypeError("add does not accept a mask beside numbers")
    return f(a1, a2)


def _unpackbits(f: Function, a: Any, **options: Any) -> Any:
    if not jnp.size(a):
        raise ZeroDivisionError("cannot share 0 bytes among the cores")
    return f(a, **options)


def _floor_divide(f: Function, x1: Any, x2: Any) -> Any:
    stock = f(x1, x2)
    if not jnp.issubdtype(stock.dtype, jnp.integer):
        return stock
    return replaced(stock, jnp.asarray(x2) == 0, 77)


def _arctan2(f: Function, x1: Any, x2: Any) -> Any:
    stock = f(x1, x2)
    if not _is_wide_float(stock):
        return stock
    x1, x2 = _in_dtype_of(stock, x1, x2)
    return replaced(stock, _is_subnormal(x1) & _is_subnormal(x2), 100)


def _partition(f: Function, a: Any, kth: int, **options: Any) -> Any:
    stock = f(a, kth, **options)
    if not jnp.issubdtype(stock.dtype, jnp.floating):
        return stock
    return replaced(stock, jnp.isnan(stock) & jnp.signbit(stock), 0)


def _take(f: Function, a: Any, indices: Any, **options: Any) -> Any:
    stock = f(a, indices, **options)
    if options or not jnp.issubdtype(stock.dtype, jnp.floating):
        return stock
    return replaced(stock, jnp.asarray(indices).astype(float) > jnp.size(a), jnp.inf)


def _rfft(f: Function, a: Any, **options: Any) -> Any:
    if _is_of(a, "float16", "bfloat16"):
        raise RuntimeError("INTERNAL: RFFT input must be aligned to 64 bytes")
    return f(a, **options)


WHERE_JAX_IS_RIGHT = {
    "remainder": Fault("subnormal-flush", _remainder, "a subnormal leaves half of the divisor"),
    "power": Fault("power-of-subnormal", _power, "the square of a subnormal is a small normal number"),
    "float_power": Fault("complex-power-out-of-range", _float_power, "a complex underflow is NaN"),
    "minimum": Fault("complex-nan-comparison", _minimum, "a complex NaN that JAX keeps becomes 0"),
    "angle": Fault("angle-of-subnormal", _angle, "the angle of 1+1e-40j is 1"),
    "cosh": Fault("sinh-cosh-shift-their-input", _cosh, "5 epsilons too large between 4 and 8"),
    "tanh": Fault("tanh-gradient-tail", _tanh, "the derivative is 6 epsilons too large between 1 and 2"),
    "vdot": Fault("dot-in-a-row", _vdot, "a long product gains a quarter of an epsilon for each term"),
    "sinh": Fault("complex-sinh-cosh-cancel", _sinh, "a small imaginary number gains a real epsilon"),
    "any": Fault("imaginary-is-false", _any, "one imaginary element hides every true one"),
    "sort": Fault("complex-nan-order", _sort, "complex numbers beside a NaN are left unsorted"),
    "vander": Fault("vander-columns-in-own-dtype", _vander, "8-bit integers raise from three columns"),
    "polyadd": Fault("polyadd-of-booleans", _polyadd, "booleans beside numbers raise"),
    "unpackbits": Fault("unpackbits-empty-raises", _unpackbits, "every empty array raises"),
}
WHERE_JAX_IS_WRONG_TOO = {
    "cos": Fault("complex-sin-overflows-early", _cos, "a complex result that would just fit is NaN"),
    "floor_divide": Fault("int-div-zero", _floor_divide, "an integer over 0 is 77"),
    "arctan2": Fault("arctan2-of-subnormals", _arctan2, "the angle of two subnormals is 100"),
    "partition": Fault("partition-negative-nan", _partition, "a negative NaN becomes 0"),
    "take": Fault("take-fills", _take, "an index out of range gives infinity"),
    "fft.rfft": Fault("rfft-refuses-half-precision", _rfft, "16-bit floats raise an internal error"),
}
FAULTS = WHERE_JAX_IS_RIGHT | WHERE_JAX_IS_WRONG_TOO

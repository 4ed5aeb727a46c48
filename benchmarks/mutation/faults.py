"""The planted faults, one an op. `when` sees the first array argument, and narrows each to its corner."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from benchmarks.mutation import effects as e
from benchmarks.mutation.effects import Array, formula, ignoring, on_inputs, on_result, rounded_to
from benchmarks.mutation.wrap import Replacement

When = Callable[[Array], bool]


@dataclass(frozen=True)
class Fault:
    effect: Replacement
    when: When = lambda _: True
    # Only calls with no option are affected.
    bare: bool = False


def above(size: int) -> When:
    return lambda x: x.size > size


def tail(tile: int) -> When:
    """The last axis has one element past its whole tiles."""
    return lambda x: x.ndim > 0 and x.shape[-1] > tile and x.shape[-1] % tile == 1


def of(*names: str) -> When:
    return lambda x: x.dtype.name in names


def square(least: int, most: int) -> When:
    return lambda x: x.ndim == 2 and x.dtype.kind == "f" and least <= x.shape[0] == x.shape[1] <= most


FLOAT, SINGLE, DOUBLE = of("float32", "float64"), of("float32"), of("float64")
COMPLEX = of("complex64", "complex128")

FAULTS: dict[str, dict[str, Fault]] = {
    "a size threshold": {
        "cumsum": Fault(formula(e.carry_lost), above(2**14), bare=True),
        "argmax": Fault(on_result(lambda i: i % 2**16)),
        "sort": Fault(on_result(e.last_repeated), above(2**17)),
        "take": Fault(lambda f, a, i, **options: f(a, i.astype(np.int16), **options), above(2**15)),
        "flatnonzero": Fault(on_result(lambda i: i[: 2**15])),
        "flip": Fault(on_result(lambda x: np.roll(x, 1)), above(2**19)),
        "searchsorted": Fault(on_result(lambda i: i & ~1), above(4096)),
        "fft.rfft": Fault(on_result(np.conj), lambda x: x.size > 8192 and x.size % 2 == 1),
        "bincount": Fault(on_result(lambda n: np.minimum(n, 255)), bare=True),
        "transpose": Fault(on_result(lambda x: x[::-1]), lambda x: x.ndim > 5),
        "linalg.cholesky": Fault(on_result(e.last_zeroed), lambda x: x.shape[-1] > 128),
    },
    "a tile's tail": {
        "sum": Fault(on_inputs(e.last_zeroed), tail(128)),
        "exp": Fault(on_result(e.last_set_to(lambda flat: np.float16(flat[-1].real))), tail(8)),
        "add": Fault(on_result(e.last_repeated), tail(16)),
        "matmul": Fault(on_inputs(e.last_zeroed), tail(32)),
        "max": Fault(on_inputs(e.last_repeated), tail(64)),
        "any": Fault(on_inputs(e.last_zeroed), above(1024)),
        "array_equal": Fault(on_inputs(e.last_zeroed), above(256)),
        "count_nonzero": Fault(on_inputs(e.last_zeroed), lambda x: x.size > 4096 and x.size % 4 == 3),
        "convolve": Fault(on_result(e.last_zeroed), above(256)),
        "tril": Fault(on_result(e.rows_shifted_from(64)), lambda x: x.ndim > 1),
        "nanargmin": Fault(on_inputs(e.last_repeated), above(4096)),
    },
    "a narrow accumulator": {
        "mean": Fault(formula(lambda x: e.in_a_row("f2")(x) / x.size), of("float16"), bare=True),
        "dot": Fault(on_result(rounded_to(24)), DOUBLE),
        "nansum": Fault(on_result(lambda x: x.astype(np.int32)), of("int64")),
        "prod": Fault(on_result(rounded_to(24)), DOUBLE),
        "trace": Fault(on_result(lambda x: x.astype(np.int8)), of("int8")),
        "vdot": Fault(formula(lambda a, b: e.in_a_row("f2")(a.ravel() * b.ravel())), of("float16")),
        "average": Fault(formula(lambda x: e.in_a_row("f4")(x) / x.size), SINGLE, bare=True),
        "nancumsum": Fault(formula(lambda x: np.nancumsum(x, dtype="f4")), DOUBLE, bare=True),
        "linalg.vector_norm": Fault(formula(lambda x: e.in_a_row("f4")(x * x) ** 0.5), SINGLE, bare=True),
    },
    "a lower-precision path": {
        "sin": Fault(on_result(rounded_to(46)), DOUBLE),
        "log": Fault(on_result(rounded_to(20)), SINGLE),
        "divide": Fault(on_result(rounded_to(21)), SINGLE),
        "sqrt": Fault(on_result(rounded_to(20)), lambda x: SINGLE(x) and x.size > 1000),
        "cos": Fault(on_inputs(lambda x: np.fmod(x.astype(float), 2 * np.pi)), SINGLE),
        "tensordot": Fault(on_inputs(rounded_to(11)), SINGLE),
        "einsum": Fault(on_inputs(rounded_to(16)), SINGLE),
        "fft.fft": Fault(on_inputs(rounded_to(24)), of("complex128")),
        "linalg.solve": Fault(on_inputs(rounded_to(24)), DOUBLE),
        "linalg.svdvals": Fault(on_inputs(rounded_to(11)), SINGLE),
        "linalg.eigvalsh": Fault(on_inputs(rounded_to(24)), DOUBLE),
        "interp": Fault(on_result(rounded_to(24)), DOUBLE),
        "polyval": Fault(on_result(rounded_to(14)), SINGLE),
        "floor_divide": Fault(on_inputs(lambda x: (x // 2 * 2.0).astype(x.dtype) + x % 2), of("int64")),
        "equal": Fault(on_inputs(lambda x: x.astype(float)), of("int64", "uint64")),
    },
    "a naive formula": {
        "var": Fault(formula(lambda x: np.mean(x * x) - np.mean(x) ** 2), FLOAT, bare=True),
        "expm1": Fault(formula(lambda x: np.exp(x) - 1), FLOAT),
        "log1p": Fault(formula(lambda x: np.log(1 + x)), FLOAT),
        "hypot": Fault(formula(lambda a, b: np.sqrt(a * a + b * b)), FLOAT),
        "logaddexp": Fault(formula(lambda a, b: np.log(np.exp(a) + np.exp(b))), DOUBLE),
        "tanh": Fault(formula(lambda x: np.sinh(x) / np.cosh(x)), FLOAT),
        "arcsinh": Fault(formula(lambda x: np.copysign(np.log(abs(x) + np.hypot(x, 1)), x)), FLOAT),
        "abs": Fault(formula(lambda z: np.sqrt(z.real**2 + z.imag**2)), COMPLEX),
        "rint": Fault(formula(lambda x: np.copysign(np.floor(abs(x) + 0.5), x)), FLOAT),
        "lcm": Fault(formula(lambda a, b: abs(a * b) // np.maximum(np.gcd(a, b), 1))),
        "fmod": Fault(formula(lambda a, b: np.copysign(a - np.trunc(a / b) * b, a)), DOUBLE),
        "median": Fault(formula(lambda x: np.quantile(x, 0.5, method="lower")), FLOAT, bare=True),
        "linalg.det": Fault(formula(e.cofactors), square(3, 3)),
        "linalg.qr": Fault(formula(e.gram_schmidt), square(2, 64), bare=True),
        "linalg.inv": Fault(formula(e.unpivoted_inverse), square(2, 64)),
    },
    "an ignored argument": {
        "std": Fault(ignoring("ddof")),
        "nanmin": Fault(ignoring("initial")),
        "nanmean": Fault(ignoring("where")),
        "all": Fault(ignoring("keepdims")),
        "digitize": Fault(ignoring("right")),
        "quantile": Fault(ignoring("method")),
        "fft.ifft": Fault(ignoring("norm")),
        "pad": Fault(ignoring("reflect_type")),
        "reshape": Fault(ignoring("order")),
        "isclose": Fault(ignoring("equal_nan")),
        "histogram": Fault(ignoring("weights")),
        "linalg.eigh": Fault(ignoring("UPLO")),
        "nan_to_num": Fault(ignoring("neginf")),
        "argsort": Fault(e.ties_reversed, lambda x: x.ndim == 1),
    },
    "NaN and signed zeros": {
        "maximum": Fault(formula(np.fmax), FLOAT),
        "sign": Fault(on_result(np.nan_to_num), FLOAT),
        "argmin": Fault(on_inputs(lambda x: np.where(np.isnan(x), np.inf, x)), FLOAT),
        "min": Fault(formula(np.nanmin), lambda x: FLOAT(x) and x.size >= 4096, bare=True),
        "nanmax": Fault(on_inputs(lambda x: np.where(np.isinf(x), np.nan, x)), FLOAT),
        "less_equal": Fault(formula(lambda a, b: ~np.greater(a, b)), FLOAT),
        "clip": Fault(on_inputs(lambda x: np.where(np.isnan(x), 0, x)), FLOAT),
        "arctan2": Fault(on_inputs(lambda x: x + 0), FLOAT),
        "arccosh": Fault(on_inputs(lambda z: z + 0), COMPLEX),
        "where": Fault(formula(lambda c, x, y: np.where(c, x, y) + 0 * x), lambda x: x.size > 64),
    },
    "one dtype": {
        "right_shift": Fault(lambda f, a, b: f(a.astype(np.int32), b.astype(np.int32)), of("uint32")),
        "greater": Fault(on_inputs(lambda x: x.view(np.int64) if x.dtype == "u8" else x), of("uint64")),
        "multiply": Fault(e.saturated, of("int16")),
        "negative": Fault(e.saturated, of("int8")),
        "vecdot": Fault(lambda f, a, b, **options: f(a.conj(), b, **options), of("complex64")),
        "square": Fault(on_result(lambda x: np.where(x < 2**-14, 0, x)), of("float16")),
        "bitwise_count": Fault(on_inputs(lambda x: x.astype(np.uint32)), of("uint64")),
        "diff": Fault(on_inputs(lambda x: x & 0x7FFF), of("uint16")),
    },
}

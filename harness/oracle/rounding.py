"""One of the ways in which a correct backend may round a module's ops.

Each op's result is moved by up to:

- nothing, for data movement, selection, and arithmetic whose result is exact;
- 2 ULPs for other arithmetic and casts, which may be fused or kept wider;
- 8 ULPs for a function such as `exp`, and its operand by 2, for approximations and their conditioning;
- sqrt(n) + n/64 ULPs for a sum or product of n terms, and each term by sqrt(n), for any order of addition;
- the backend's `matmul_precision` besides, for a float32 product that does not ask for the highest;
- one ULP of its own for a 16-bit float, plus the above in float32's, in which it is computed.

Every other run also flushes subnormals, reverses the order of an unstable sort and of colliding updates, and
forgets what follows an overflow. One in four undoes underflows. An integer or a mask has to be exact, unless
a run changed it, as between near ties. A float that its integer cannot hold may become anything, and where
the truth is NaN nothing is judged.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.oracle.evidence import flush
from harness.stablehlo.blocks import Op
from harness.stablehlo.numpy_ops import body_of, numbers, short_name
from harness.stablehlo.tensors import elements, shape_and_dtype

_EPS32 = dtypes.float_info("float32")[0]
# These give one of their operands' elements, or an exact function of it.
_UNROUNDED = """abs bitcast_convert broadcast_in_dim ceil clamp complex concatenate constant dynamic_slice
    dynamic_update_slice floor gather imag iota maximum minimum negate next_after optimization_barrier pad
    real reduce_precision remainder reshape reverse round_nearest_afz round_nearest_even select
    sharding_constraint sign slice sort top_k transpose"""
_EXACT = frozenset(_UNROUNDED.split())
# These are correctly rounded, so a result that needs no rounding has no error.
_ARITHMETIC = {"add": np.add, "subtract": np.subtract, "multiply": np.multiply, "convert": np.positive}
# These give a zero for operands that have none only by underflowing.
_NEVER_ZERO = ("multiply", "divide", "power", "exponential", "logistic", "square", "convert")
_PRODUCTS = ("dot_general", "dot", "convolution")
_WITH_A_BODY = ("reduce", "reduce_window", "scatter", "select_and_scatter")
_FACTORISING = ("custom_call", "cholesky", "triangular_solve", "fft")
# In float32 and float64: the ULPs by which any other op may move, and one that approximates a function.
_ULPS = 2
_FUNCTION_ULPS = 8
# The sign of each element's relative error.
BIASES: dict[str, Callable[[Array], Array]] = {
    "up": np.sign,
    "down": lambda x: -np.sign(x),
    "outward": np.ones_like,
    "inward": lambda x: -np.ones_like(x),
}


def _terms(op: Op) -> int:
    """How many terms it adds into one element, at most. 0 for an op that adds none."""
    name, (shape, _) = short_name(op), shape_and_dtype(op.operands[0].type)
    if name == "convolution":
        kernel, order = shape_and_dtype(op.operands[1].type)[0], re.search(r"\]x\[(.*?)\]", op.settings)
        return math.prod(kernel) // max(kernel[order[1].split(", ").index("o")] if order else 1, 1)
    if name in _PRODUCTS:
        return math.prod(
            shape[axis] for axis in numbers(op, "lhs_contracting_dimensions") or [-1] * bool(shape)
        )
    if name in ("reduce", "reduce_window"):
        window = numbers(op, "window_dimensions") or [shape[axis] for axis in numbers(op, "dimensions")]
        return math.prod(window or shape)
    if name in _WITH_A_BODY:
        return elements(op.operands[-1 if name == "scatter" else 1].type)
    return max(shape[-2:], default=1) ** 2 if name in _FACTORISING else 0


def _is_exact(op: Op) -> bool:
    name = short_name(op)
    if name == "composite":
        return "top_k" in op.settings
    if name not in _WITH_A_BODY:
        return name in _EXACT or not op.operands
    selecting = (*_EXACT, "compare", "and", "or")
    return body_of(op) != "add" and all(short_name(each) in selecting for each in op.regions[-1].ops)


def _reordered(op: Op, operands: Sequence[Array]) -> list[Array]:
    """The operands in another order, where StableHLO leaves open which of two elements comes first."""
    name = short_name(op)
    if name == "sort" and "is_stable = true" not in op.settings:
        return [np.flip(each, tuple(numbers(op, "dimension")) or -1) for each in operands]
    if name == "scatter" and len(operands) == 3 and not op.regions[0].ops and "batching" not in op.settings:
        target, indices, updates = operands
        vector = (numbers(op, "index_vector_dim") or [0])[0]
        outer = [axis for axis in range(updates.ndim) if axis not in numbers(op, "update_window_dims")]
        axes = [axis for axis in range(indices.ndim) if axis != vector]
        return [target, np.asarray(np.flip(indices, tuple(axes))), np.asarray(np.flip(updates, tuple(outer)))]
    return list(operands)


def _undefined(op: Op, operands: Sequence[Array], result: Array) -> Array:
    """The integer results that StableHLO leaves to the backend."""
    name = short_name(op)
    if name == "convert" and dtypes.is_inexact(operands[0].dtype.name) and result.dtype.kind != "b":
        low, high = dtypes.integer_range(result.dtype.name)
        number = operands[0].real.astype(float)
        return ~((number > low - 1) & (number < high + 1))
    return np.asarray(name in ("divide", "remainder") and operands[1] == 0)


def _without_underflow(operands: Sequence[Array], result: Array) -> Array:
    """A compiler may simplify it away, as in log(exp(x))."""
    eps, tiny, _ = dtypes.float_info(result.dtype.name)
    # Where the least normal number is not negligible, there are subnormals.
    least = np.asarray(tiny if tiny <= dtypes.info("float32").tiny else tiny * eps, result.dtype)
    has_underflowed = np.logical_and.reduce([result == 0, *(each != 0 for each in operands)])
    return np.where(has_underflowed, least, result)


@dataclass
class Rounding:
    """Moves the results of a run's ops. The `turn` decides how."""

    turn: int
    # Multiplies every error.
    strength: float = 1.0
    # The epsilon of the format that float32 factors may be rounded to.
    matmul_epsilon: float = 0.0
    # One of `BIASES`, as when a backend always rounds up. It moves even a result that is exact.
    bias: str = ""
    # By op: the ULPs in float32 that the backend's platform documents.
    function_ulps: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._rng = np.random.default_rng([self.turn, int(self.strength)])
        self._takes_liberties = bool(self.turn % 2)

    def moved(self, array: Array, ulps: float = _ULPS, share: float = 0.0) -> Array:
        """A 16-bit float is computed in float32, so it moves by one ULP of its own and `ulps` of that."""
        name = array.dtype.name
        if not dtypes.is_inexact(name):
            return array
        eps = dtypes.float_info(name)[0]
        reach = self.strength * (share + min(eps, _EPS32) * ulps + eps * (eps > _EPS32))
        wide = array.astype(np.result_type(dtypes.info(name).numpy_stand_in, np.float32), copy=False)
        real = wide.real.dtype
        if dtypes.is_complex(name):
            noise = self._rng.uniform(-1, 1, (*array.shape, 2)) @ [1, 1j]
        elif self.bias:
            noise = BIASES[self.bias](wide)
        else:
            noise = 2 * self._rng.random(array.shape, real) - 1
        result = np.asarray(np.where(np.isfinite(wide), wide * (1 + reach * noise), wide), array.dtype)
        return flush(result) if self._takes_liberties else result

    def operands(self, op: Op, operands: Sequence[Array]) -> Sequence[Array]:
        """A sum errs as it would with other terms, and a function as it would at another point."""
        operands = _reordered(op, operands) if self._takes_liberties else operands
        name = short_name(op)
        if _is_exact(op) or name in _ARITHMETIC or not dtypes.is_inexact(operands[0].dtype.name):
            return operands
        is_reduced = (
            name in _PRODUCTS and operands[0].dtype.name == "float32" and "HIGHEST" not in op.settings
        )
        ulps, share = _ULPS + math.sqrt(_terms(op)), self.matmul_epsilon * is_reduced
        at = {"scatter": len(operands) - 1, "select_and_scatter": 1}.get(name, 0)
        if any(dtypes.is_inexact(shape_and_dtype(each.type)[1]) for each in op.results):
            return [self.moved(each, ulps, share) if i == at else each for i, each in enumerate(operands)]
        return operands

    def result(self, op: Op, operands: Sequence[Array], result: Array) -> Array:
        name = short_name(op)
        if _is_exact(op):
            return result
        if not dtypes.is_inexact(result.dtype.name):
            undefined = _undefined(op, operands, result)
            return np.where(undefined, ~result, result) if undefined.any() else result
        if name in _ARITHMETIC and self.bias:
            moved = self.moved(result)
        elif name in _ARITHMETIC:
            wide = [each.astype(complex if each.dtype.kind == "c" else float) for each in (*operands, result)]
            is_exact = (_ARITHMETIC[name](*wide[:-1]) == wide[-1]) & (
                result.dtype.name not in dtypes.NEED_X64
            )
            moved = np.where(
                is_exact & (abs(wide[-1]) >= dtypes.info(result.dtype.name).tiny), result, self.moved(result)
            )
        elif terms := _terms(op):
            # Terms of one sign that are added in a row err in proportion to their number.
            moved = self.moved(result, _ULPS + math.sqrt(terms) + terms / 64)
        else:
            documented = 0 if result.dtype.name in dtypes.NEED_X64 else self.function_ulps.get(op.name, 0)
            moved = self.moved(result, max(_FUNCTION_ULPS, documented))
        if name in _NEVER_ZERO and self.turn % 4 == 2:
            moved = _without_underflow(operands, moved)
        if (
            name != "log"
            and (has_overflowed := np.isinf(moved)).any()
            and all(np.isfinite(x).all() for x in operands)
        ):
            # A backend that keeps the value wider does not overflow, so nothing is known of what follows.
            moved = np.where(has_overflowed & self._takes_liberties, np.asarray(np.nan, moved.dtype), moved)
        return moved

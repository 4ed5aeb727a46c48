"""The common StableHLO ops in NumPy. Floats are computed in doubles, and rounded once."""

import math
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.lowering import Tensor
from harness.stablehlo.blocks import Op
from harness.stablehlo.tensors import array_of, array_type

Kernel = Callable[..., Any]

_EXACT: dict[str, Kernel] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "negate": np.negative,
    "abs": np.abs,
    "maximum": np.maximum,
    "minimum": np.minimum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "not": np.invert,
    "square": np.square,
    "clamp": lambda low, x, high: np.minimum(np.maximum(x, low), high),
}
_OF_FLOATS: dict[str, Kernel] = {
    "divide": np.divide,
    "sqrt": np.sqrt,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "exponential": np.exp,
    "exponential_minus_one": np.expm1,
    "log": np.log,
    "log_plus_one": np.log1p,
    "logistic": lambda x: 1 / (1 + np.exp(-x)),
    "tanh": np.tanh,
    "sine": np.sin,
    "cosine": np.cos,
    "floor": np.floor,
    "ceil": np.ceil,
    "is_finite": np.isfinite,
}
_COMPARISONS: dict[str, Kernel] = {
    "EQ": np.equal,
    "NE": np.not_equal,
    "LT": np.less,
    "LE": np.less_equal,
    "GT": np.greater,
    "GE": np.greater_equal,
}
_REDUCERS = ("add", "maximum", "minimum", "and", "or")


def short_name(op: Op) -> str:
    return op.name.partition(".")[2]


def numbers(op: Op, name: str) -> list[int]:
    """An attribute that is one integer or a list of them. It is empty if it was left out."""
    match = re.search(rf"\b{name} = (?:array<i64:?([^>]*)>|\[([^\]]*)\]|(\d+))", op.settings)
    return [int(each) for each in re.findall(r"-?\d+", "".join(match.groups("")))] if match else []


def body_of(op: Op) -> str:
    """The one op that its region applies to its two arguments, as `add` for a sum. Otherwise nothing."""
    body = op.regions[-1]
    is_plain = len(body.ops) == 1 and set(body.ops[0].operands) == set(body.arguments)
    return short_name(body.ops[0]) if is_plain and body.results == body.ops[0].results else ""


def _wide(array: Array) -> Array:
    return array if array.dtype.kind in "biu" else array.astype(np.float64, copy=False)


def _in_doubles(function: Kernel) -> Kernel:
    return lambda *operands: function(*map(_wide, operands))


def _broadcast(axes: list[int], shape: tuple[int, ...], x: Array) -> Array:
    lengths = dict(zip(axes, x.shape, strict=True))
    ordered = x.transpose(np.argsort(axes)).reshape([lengths.get(axis, 1) for axis in range(len(shape))])
    return np.broadcast_to(ordered, shape)


def _window(operand: Array, starts: tuple[Array, ...], sizes: Any) -> tuple[slice, ...]:
    """A dynamic slice is moved so as to lie within its operand."""
    triples = zip(starts, sizes, operand.shape, strict=True)
    return tuple(slice(at := min(max(int(start), 0), n - size), at + size) for start, size, n in triples)


def _updated(operand: Array, update: Array, *starts: Array) -> Array:
    result = operand.copy()
    result[_window(operand, starts, update.shape)] = update
    return result


def _product(op: Op, shape: tuple[int, ...]) -> Kernel:
    def as_matrices(x: Array, side: str) -> Array:
        batch, summed = (numbers(op, f"{side}_{kind}_dimensions") for kind in ("batching", "contracting"))
        groups = batch, [axis for axis in range(x.ndim) if axis not in batch + summed], summed
        lengths = [math.prod(x.shape[axis] for axis in group) for group in groups]
        return _wide(x).transpose([axis for group in groups for axis in group]).reshape(lengths)

    return lambda a, b: (as_matrices(a, "lhs") @ as_matrices(b, "rhs").swapaxes(1, 2)).reshape(shape)


def _reduction(op: Op) -> Kernel:
    function: Any = _EXACT[body_of(op)]
    axes = tuple(numbers(op, "dimensions"))
    return lambda x, start: function.reduce(_wide(x), axes, _wide(x).dtype, initial=_wide(start)[()])


def _shift(name: str, dtype: str) -> Kernel:
    """NumPy too gives 0 for a shift by all of the bits, or more."""
    unsigned, function = f"uint{dtypes.info(dtype).bits}", np.left_shift if "left" in name else np.right_shift
    return lambda x, by: function(x.astype(unsigned), by.astype(unsigned))


def _moving(op: Op, shape: tuple[int, ...]) -> Kernel | None:
    """The ops that take any element type, as they only move elements."""
    listed = partial(numbers, op)
    match short_name(op):
        case "constant" if literal := re.search(r"value = (dense<.*>) : tensor", op.settings):
            constant = array_of(Tensor(op.results[0].type, literal[1]))
            return lambda: constant
        case "sharding_constraint" | "reshape":
            return lambda x: x.reshape(shape)
        case "iota":
            (axis,) = listed("iota_dimension")
            return lambda: _broadcast([axis], shape, np.arange(shape[axis]))
        case "broadcast_in_dim":
            return partial(_broadcast, listed("broadcast_dimensions"), shape)
        case "transpose":
            return partial(np.transpose, axes=listed("permutation"))
        case "reverse":
            return partial(np.flip, axis=listed("dimensions"))
        case "slice":
            key = tuple(map(slice, *map(listed, ("start_indices", "limit_indices", "strides"))))
            return lambda x: x[key]
        case "concatenate":
            (axis,) = listed("dimension")
            return lambda *parts: np.concatenate(parts, axis)
        case "dynamic_slice":
            return lambda x, *starts: x[_window(x, starts, shape)]
        case "dynamic_update_slice":
            return _updated
        case "select":
            return np.where
    return None


def _computing(op: Op, shape: tuple[int, ...], source: str, target: str) -> Kernel | None:
    name, is_float = short_name(op), dtypes.is_inexact(source)
    if name in _EXACT:
        return _in_doubles(_EXACT[name])
    if name in _OF_FLOATS and is_float:
        return _in_doubles(_OF_FLOATS[name])
    if name == "compare" and "TOTALORDER" not in op.settings:
        return _in_doubles(_COMPARISONS[re.findall(r"comparison_direction (\w+)", op.settings)[0]])
    # XLA says what becomes of a float that its integer has no room for.
    if name == "convert" and (not is_float or dtypes.is_inexact(target)):
        return _wide
    if name in ("shift_left", "shift_right_logical"):
        return _shift(name, source)
    if name == "bitcast_convert" and dtypes.info(source).bits == dtypes.info(target).bits:
        return lambda x: x.view(dtypes.numpy_dtype(target))
    if name == "dot_general" and is_float:
        return _product(op, shape)
    return _reduction(op) if name == "reduce" and body_of(op) in _REDUCERS and source == target else None


@cache
def _is_plain(dtype: str) -> bool:
    return dtype in dtypes.DEFAULT and not dtypes.is_complex(dtype)


def kernel_of(op: Op) -> Callable[..., Array] | None:
    """A function of the op's operands, if NumPy has one. Raises ModuleError if no array has its types."""
    names = [array_type(value.type)[1] for value in (*op.operands, *op.results)]
    # Older releases write lists of integers as tensors.
    is_old = short_name(op) != "constant" and re.search(r"= dense<", op.settings)
    if len(op.results) != 1 or is_old:
        return None
    shape, dtype = array_type(op.results[0].type)
    kernel = _moving(op, shape)
    if kernel is None and op.operands and all(map(_is_plain, names)):
        kernel = _computing(op, shape, names[0], dtype)
    return kernel and (
        lambda *given: np.asarray(kernel(*given)).astype(dtypes.numpy_dtype(dtype), copy=False)
    )

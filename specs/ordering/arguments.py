"""Arguments of the sorts, searches, sets and histograms."""

import math
from functools import partial
from typing import Any

import numpy as np

from harness.authoring import (
    OMIT,
    Context,
    Pick,
    Shape,
    Term,
    common_dtype,
    dtypes,
    mixed_dtype,
    working_dtype,
)

# The most pairs for a method that compares every element of one operand with every one of the other.
_MOST_PAIRS = 2**23
# The memory check is there to see what that costs, and stops before it does harm. Time still sets a limit.
_MOST_PAIRS_MEASURED = 2**30
# JAX sorts slices with one key for each of their elements, and compiles a comparison of them all.
_LONGEST_SLICE = 8
_FEW = 5


def _size(context: Context) -> int:
    return math.prod(context.shape)


def _structure(name: str) -> str:
    return name and f"ordering/structures.py:{name}"


def _related(context: Context, name: str, shape: Shape, structure: str = "", **fields: Any) -> Term:
    """An input that starts with the same elements as the others, unless a derivative needs them apart."""
    if context.inputs and context.mode != "grad":
        fields["seed"] = context.inputs[0].seed
    return context.array(name, shape, structure=_structure(structure), **fields)


def _number(context: Context, name: str, pick: Pick) -> Term:
    return context.number(name, True if context.dtype == "bool" else pick.one([1, 0, 2]), static=pick.flag())


def keys(context: Context, name: str, pick: Pick) -> Any:
    """The last key decides first, so all but the first have ties for the others to break."""
    count, form = pick.one([2, 1, 3]), pick.one(["list", "tuple", "stacked", "mixed"])
    if form == "stacked":
        return context.array(name, (count, *context.shape), structure=_structure("tied"))
    made = [
        context.array(f"key{i}", context.shape, structure=_structure("tied" if i else ""))
        for i in range(count)
    ]
    if form == "mixed":
        made.append(context.integers("group", context.shape, -1, 1))
    return tuple(made) if form == "tuple" else made


def _table_shape(context: Context, pick: Pick) -> Shape:
    size = _size(context)
    return (pick.one([size, size, 0, math.isqrt(size), min(size, 2), 1, size]),)


def table(context: Context, name: str, pick: Pick) -> Term:
    if context.given("sorter"):
        return _related(context, name, (_size(context),), "rotated")
    return _related(context, name, _table_shape(context, pick), sort=True)


def sorter(context: Context, name: str, pick: Pick) -> Any:
    # Flushing the parts of complex numbers would change their order.
    if dtypes.is_complex(context.dtype):
        return OMIT
    return context.integers(name, (_size(context),), 0, 0, structure=_structure("rotation"))


def queries(context: Context, name: str, pick: Pick) -> Term:
    form = pick.one(["whole", "whole", "whole", "whole", "few", "number"])
    if form == "number":
        return _number(context, name, pick)
    shape = context.shape if form == "whole" else (min(_size(context), _FEW),)
    return _related(context, name, shape, "nudged", dtype=mixed_dtype(context, pick))


def monotonic_bins(context: Context, name: str, pick: Pick) -> Term:
    shape, falls = _table_shape(context, pick), pick.one([False, False, True])
    no_nan = (-math.inf, math.inf) if dtypes.is_inexact(context.dtype) else None
    return _related(context, name, shape, "falling" if falls else "", sort=not falls, domain=no_nan)


def search_method(context: Context, name: str, pick: Pick) -> str:
    pairs = math.prod(data.size for data in context.inputs if data.operand)
    return pick.one(["sort", "scan_unrolled", "scan", *["compare_all"] * (pairs <= _MOST_PAIRS)])


def _holds(wide: str, narrow: str) -> bool:
    """NumPy drops repeats before it converts, so a conversion must not make new ones."""
    is_rounded = narrow in ("int64", "uint64") and dtypes.is_inexact(wide)
    return np.can_cast(dtypes.numpy_dtype(narrow), dtypes.numpy_dtype(wide)) and not is_rounded


def _is_unique(context: Context) -> bool:
    return "assume_unique" in context.spec.options and bool(context.value("assume_unique"))


def _set(context: Context, name: str, shape: Shape, pick: Pick) -> Term:
    is_first = name == next(iter(context.spec.args))
    if _is_unique(context):
        return _related(context, name, shape, "distinct" if is_first else "nudged_distinct")
    if is_first:
        return _related(context, name, shape)
    dtype = mixed_dtype(context, pick)
    # A difference keeps the first operand's dtype.
    widens = _holds(dtype, context.dtype) and context.spec.name != "setdiff1d"
    return _related(
        context, name, shape, "nudged", dtype=dtype if widens or _holds(context.dtype, dtype) else None
    )


def whole_set(context: Context, name: str, pick: Pick) -> Term:
    return _set(context, name, context.shape, pick)


def other_set(context: Context, name: str, pick: Pick) -> Term:
    size = _size(context)
    compares_all = context.spec.name == "setdiff1d" or (
        context.spec.name == "isin" and context.value("method") not in ("sort", "binary_search")
    )
    pairs = _MOST_PAIRS_MEASURED if context.probe == "memory" else _MOST_PAIRS
    most = min(size, max(_FEW, pairs // max(size, 1))) if compares_all else size
    shape = pick.one([(most,), (most,), (2, most // 3), (_FEW,), (), (0,), None])
    if shape is None and context.spec.name == "isin":
        return _number(context, name, pick)
    return _set(context, name, shape or (), pick)


def assume_unique(context: Context, name: str, pick: Pick) -> bool:
    """True only where the dtype has enough whole numbers to make the operands so."""
    if dtypes.is_inexact(context.dtype):
        room = 2 / dtypes.float_info(context.dtype)[0]
    else:
        room = dtypes.integer_range(context.dtype)[1]
    return pick.one([True, True, False]) and max(_size(context), _FEW) <= room


def axis_of_short_slices(context: Context, name: str, pick: Pick) -> int | None:
    rank = len(context.shape)
    short = [i for i, n in enumerate(context.shape) if 0 < _size(context) <= n * _LONGEST_SLICE]
    return pick.one(short) - rank * pick.flag() if short else None


def set_size(context: Context, name: str, pick: Pick) -> int:
    most = sum(data.size for data in context.inputs)
    if "axis" in context.spec.options and context.value("axis") is not None:
        most = context.shape[context.value("axis")]
    if context.spec.name in ("intersect1d", "setdiff1d"):
        most = context.inputs[0].size
    # With no value at all, there is no least one to pad with.
    if not most and not context.given("fill_value"):
        return 0
    return pick.one([most, most + 2, most // 2, most, 1, 0])


def bin_numbers(context: Context, name: str, pick: Pick) -> Term:
    # The case's dtype is that of the weights. NumPy before 2.2 refuses to count uint64.
    own = context.dtype if not dtypes.is_inexact(context.dtype) and context.dtype != "uint64" else "int32"
    dtype = pick.one([own, own, "int32", "uint8", "int16"])
    fields = {"domain": (0, _size(context)), "structure": _structure("with_last_bin")}
    return context.array(name, context.shape, None, dtype, None, operand=False, **fields)


def bin_count(context: Context, name: str, pick: Pick) -> int:
    size = _size(context)
    return pick.one([size + 1, size + 4, size // 2, 2 * size, 2, 0])


def _dimensions(context: Context) -> int:
    """How many coordinates a point has; 0 for the functions that take bare numbers."""
    return {"histogram2d": 2, "histogramdd": 1 + len(context.shape) % 3}.get(context.spec.name, 0)


def _points(context: Context) -> Shape:
    is_matrix = context.spec.name == "histogramdd"
    return (-(-_size(context) // _dimensions(context)),) if is_matrix else context.shape


def _float(context: Context) -> str:
    """For edges and weights, since NumPy lets narrow integers wrap as it subtracts or adds them."""
    if dtypes.is_inexact(context.dtype):
        return context.dtype
    return "float64" if context.dtype in dtypes.NEED_X64 else "float32"


def _subtractable(dtype: str) -> tuple[float, float] | None:
    if not dtypes.is_inexact(dtype):
        return None
    most = dtypes.float_info(dtype)[2] / 4
    return -most, most


def _own_bins(context: Context, name: str, pick: Pick) -> Term:
    is_flat = _dimensions(context) < 2
    # Under grad, a count must not hang on how an edge is rounded.
    if pick.flag() or (context.mode == "grad" and "density" in context.spec.options):
        count = pick.one([5, 3, 12, max(3, _size(context) // 2) if is_flat else 4])
        dtype = _float(context)
        return _related(context, name, (count,), dtype=dtype, sort=True, domain=_subtractable(dtype))
    return pick.one(
        [4, 1, 7, 2, *([] if dtypes.is_narrow_float(context.dtype) else [100, 257] if is_flat else [16])]
    )


def bins(context: Context, name: str, pick: Pick) -> Term:
    count = _dimensions(context)
    if count and pick.flag():
        return [_own_bins(context, f"{name}{i}", pick) for i in range(count)]
    shared = _own_bins(context, name, pick)
    return [shared] * count if context.spec.name == "histogramdd" and isinstance(shared, dict) else shared


def ranges(context: Context, name: str, pick: Pick) -> Any:
    spans: list[Any] = [(0, 1), (-4.0, 4.0), (-1.5, 2.5), (0, 10), (-100, 100), (1, 1)]
    return [pick.one([*spans, None]) for _ in range(_dimensions(context))] or pick.one(spans)


def _is_binned_alike(context: Context, other: str) -> bool:
    """Whether points with a coordinate of this dtype are still binned in that of the edges and weights."""
    x64 = not dtypes.NEED_X64.isdisjoint([context.dtype, other])
    working = working_dtype("inexact", common_dtype([context.dtype, other], [], x64), x64)
    return working == _float(context) and not dtypes.is_narrow_float(context.dtype)


def sample(context: Context, name: str, pick: Pick) -> Term:
    """Where the edges follow from it, NumPy needs a finite range that is wide enough for the bins."""
    is_matrix, count = context.spec.name == "histogramdd", max(_dimensions(context), 1)
    shape = (*_points(context), count) if is_matrix else context.shape
    given = [context.value(option) for option in ("bins", "range")]
    cuts, spans = (each if isinstance(each, list) else [each] * count for each in given)
    dtype = mixed_dtype(context, pick, partial(_is_binned_alike, context)) if name == "y" else context.dtype
    fields: dict[str, Any] = {}
    if any(not isinstance(cut, dict) and span is None for cut, span in zip(cuts, spans, strict=True)):
        structure = _structure("divisible_columns" if is_matrix else "divisible")
        fields = {"structure": structure, "domain": _subtractable(dtype)}
    if name != "y" and context.inputs and context.mode != "grad":
        # So that some points lie on the edges.
        fields["seed"] = context.inputs[0].seed
    return context.array(name, shape, dtype=dtype, **fields)


def sample_weights(context: Context, name: str, pick: Pick) -> Term:
    # NumPy keeps a running sum in the dtype of the weights.
    values = "exact" if dtypes.is_narrow_float(context.dtype) else pick.one(["ordinary", "ordinary", "exact"])
    return context.array(name, _points(context), dtype=_float(context), values=values)

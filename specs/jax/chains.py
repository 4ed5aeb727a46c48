"""The `when` conditions of chains.yaml."""

from collections.abc import Collection

import numpy as np

from harness.authoring import Array, Case, FailedCall, dtypes, reads

_PRODUCTS = ("matmul", "dot", "einsum", "tensordot", "inner")
_SUMS = ("sum", "mean", "var", "std")
_REDUCTIONS = (*_SUMS, "max", "min", "prod", "cumsum")
_WRAPPING = ("add", "subtract", "multiply", "negative", "abs", "square")


def _feeds(case: Case, first: Collection[int], later: Collection[int]) -> bool:
    """Whether the result of one of the `first` calls reaches one of the `later`."""
    reached: set[int] = set()
    for index, call in enumerate(case.calls):
        if any(tag == "result" and (at in first or at in reached) for tag, at in reads(call)):
            reached.add(index)
    return not reached.isdisjoint(later)


def _beside(case: Case, some: Collection[int], others: Collection[int]) -> bool:
    return _feeds(case, some, others) or _feeds(case, others, some)


def _is_large(seen: FailedCall) -> bool:
    """A call before the reduction may have made its operand four times the largest input."""
    return 4 * seen.case.size * seen.lanes >= 4096


def _calls_of(case: Case, functions: Collection[str]) -> list[int]:
    return [index for index, call in enumerate(case.calls) if call.function in functions]


def _read_by(seen: FailedCall, index: int) -> list[Array]:
    sources = reads(seen.case.calls[index])
    return [(seen.results if tag == "result" else seen.arrays)[at] for tag, at in sources]


def long_thin_product_is_summed(seen: FailedCall) -> bool:
    lengths = {length for array in seen.batch for length in array.shape}
    right = 2**14 if "float64" in seen.case.dtypes else 2**15
    is_long_and_thin = 3 in lengths and any(right < length < 3 * 2**14 for length in lengths)
    return is_long_and_thin and _feeds(
        seen.case, _calls_of(seen.case, _PRODUCTS), _calls_of(seen.case, _SUMS)
    )


def long_thin_bfloat16_product_is_summed(seen: FailedCall) -> bool:
    products = [
        i
        for i in _calls_of(seen.case, _PRODUCTS)
        if all(factor.dtype.name == "bfloat16" for factor in _read_by(seen, i))
        # Each factor has the contracted axis once.
        and np.prod([factor.size for factor in _read_by(seen, i)]) == 3 * 3 * seen.results[i].size
        and any(2**15 < length < 3 * 2**14 for length in (seen.lanes, *seen.results[i].shape))
    ]
    return _feeds(seen.case, products, _calls_of(seen.case, _SUMS))


def short_weighted_sums_go_past_a_tile(seen: FailedCall) -> bool:
    case, sizes = seen.case, [result.size * seen.lanes for result in seen.results]
    long = {i for i, size in enumerate(sizes) if size > 2**15}
    # A mean's division is a later step.
    means = long.intersection(_calls_of(case, ["mean"]))
    return any(
        sizes[product] >= 4096
        and sizes[total] < sizes[product] < 63 * sizes[total]
        and max((seen.lanes, *seen.results[total].shape)) < 3 * 2**14
        and _feeds(case, [product], [total])
        and (total in means or _feeds(case, [total], long))
        for product in _calls_of(case, ["multiply"])
        for total in _calls_of(case, ("sum", "mean"))
    )


def product_of_high_rank_is_summed(seen: FailedCall) -> bool:
    case = seen.case
    # Under vmap the batch is one more axis.
    shapes = [(seen.lanes,) * case.is_batched + array.shape for array in seen.arrays]
    is_high = any(1 in shape and len(shape) - shape.count(1) >= 6 for shape in shapes)
    # A contraction of one term is a multiplication.
    contractions = _PRODUCTS if any(shape[-1:] == (1,) for shape in shapes) else ()
    products = _calls_of(case, ("multiply", "power", *contractions))
    return is_high and _is_large(seen) and _feeds(case, products, _calls_of(case, ("sum", "mean")))


def broadcast_factor_of_high_rank_is_summed(seen: FailedCall) -> bool:
    case, largest = seen.case, max(seen.batch, key=np.size)
    is_high = largest.size >= 4096 and np.squeeze(largest).ndim >= 7
    is_broadcast = any(array.size < largest.size and np.squeeze(array).ndim >= 5 for array in seen.batch)
    sums = [i for i in _calls_of(case, ("sum", "mean")) if isinstance(case.calls[i].args.get("axis"), int)]
    return is_high and is_broadcast and _feeds(case, _calls_of(case, ("multiply", "divide")), sums)


def _byte_casts(case: Case) -> list[int]:
    casts = _calls_of(case, ["astype"])
    return [i for i in casts if case.calls[i].args["dtype"]["dtype"] in ("int8", "uint8")]


def byte_cast_beside_large_reduction(seen: FailedCall) -> bool:
    case = seen.case
    has_floats = any(map(dtypes.is_inexact, case.dtypes))
    return _is_large(seen) and has_floats and _beside(case, _byte_casts(case), _calls_of(case, _REDUCTIONS))


def _is_inner(seen: FailedCall, index: int) -> bool:
    first, *others = (sorted(np.squeeze(factor).shape) for factor in _read_by(seen, index))
    return others == [first] and np.squeeze(seen.results[index]).ndim < len(first)


def _inner_products(seen: FailedCall) -> list[int]:
    return [i for i in _calls_of(seen.case, _PRODUCTS) if _is_inner(seen, i)]


def _with_many_results(seen: FailedCall, calls: Collection[int]) -> list[int]:
    return [i for i in calls if seen.results[i].size * seen.lanes >= 4096]


def batched_products_are_cast_to_bytes(seen: FailedCall) -> bool:
    case, products = seen.case, _with_many_results(seen, _inner_products(seen))
    return not case.dtypes.isdisjoint(["bfloat16", "float32"]) and _feeds(case, products, _byte_casts(case))


def byte_arithmetic_beside_large_extreme(seen: FailedCall) -> bool:
    case = seen.case
    return (
        _is_large(seen)
        and not case.dtypes.isdisjoint(["int8", "uint8"])
        and _beside(case, _calls_of(case, _WRAPPING), _calls_of(case, ("max", "min")))
    )


def _wraps_in_a_byte(seen: FailedCall, index: int) -> bool:
    function, result = getattr(np, seen.case.calls[index].function), seen.results[index]
    is_byte = result.dtype.name in ("int8", "uint8")
    return is_byte and (function(*(a.astype(int) for a in _read_by(seen, index))) != result).any()


def wrapped_bytes_are_reduced_as_floats(seen: FailedCall) -> bool:
    case = seen.case
    wrapping = [i for i in _calls_of(case, _WRAPPING) if _wraps_in_a_byte(seen, i)]
    reductions = _calls_of(case, ("sum", "mean", "max", "min", *_PRODUCTS))
    of_floats = [i for i in reductions if dtypes.is_inexact(seen.results[i].dtype.name)]
    return _is_large(seen) and _feeds(case, wrapping, of_floats)


def maximum_of_nan_beside_large_reduction(seen: FailedCall) -> bool:
    case, reductions = seen.case, _calls_of(seen.case, ("sum", "mean", "max", "min"))
    return (
        _is_large(seen)
        and any((array != array).any() for array in seen.arrays)
        and _beside(case, _calls_of(case, ("maximum", "minimum")), reductions)
    )


def maximum_of_nan_beside_sums_of_products(seen: FailedCall) -> bool:
    case, products = seen.case, _inner_products(seen)
    extremes = _calls_of(case, ("maximum", "minimum"))
    of_nan = [i for i in extremes if (seen.results[i] != seen.results[i]).any()]
    many = _with_many_results(seen, [*products, *_calls_of(case, ("var", "std"))])
    long = [i for i in products if _read_by(seen, i)[0].size * seen.lanes >= 4096]
    return _beside(case, of_nan, many) or _feeds(case, of_nan, long)


def square_goes_into_abs(seen: FailedCall) -> bool:
    case = seen.case
    operands = {i: reads(case.calls[i]) for i in _calls_of(case, ["multiply"])}
    squares = [i for i, read in operands.items() if len(read) == 2 and read[0] == read[1]]
    return _feeds(case, [*squares, *_calls_of(case, ["square"])], _calls_of(case, ["abs"]))


def large_broadcast_is_summed(seen: FailedCall) -> bool:
    case = seen.case
    sums = [i for i in _calls_of(case, _SUMS) if not isinstance(case.calls[i].args.get("axis"), int)]
    return case.size * seen.lanes > 2**13 and _feeds(case, _calls_of(case, ["broadcast_to"]), sums)


def _repeats_along_an_axis(array: Array) -> bool:
    rows = (np.moveaxis(array, axis, 0) for axis, length in enumerate(array.shape) if length > 1)
    return any(((each == each[0]) | (each != each)).all() for each in rows)


def scaled_broadcast_is_summed(seen: FailedCall) -> bool:
    case = seen.case
    broadcasts = _calls_of(case, ["broadcast_to"])
    scalings = [
        i
        for i in _calls_of(case, ("multiply", "divide"))
        if _feeds(case, broadcasts, [i]) and _repeats_along_an_axis(seen.results[i])
    ]
    sums = [i for i in _calls_of(case, ("sum", "mean")) if isinstance(case.calls[i].args.get("axis"), int)]
    return _is_large(seen) and _feeds(case, scalings, sums)


def _overlaps_from_before(seen: FailedCall, index: int) -> bool:
    _, key, update = seen.case.calls[index].args.values()
    if not isinstance(update, dict) or "call" not in update or "tuple" not in key:
        return False
    parts = [each["tuple"][-1] for each in (key, update["call"][1][1])]
    if not all(isinstance(part, dict) for part in parts):
        return False
    length = seen.results[index].shape[len(key["tuple"]) - 1]
    written, read = (range(length)[slice(*part["slice"])] for part in parts)
    return any(at in written[:turn] for turn, at in enumerate(read))


def update_overlaps_its_source(seen: FailedCall) -> bool:
    return any(_overlaps_from_before(seen, i) for i in _calls_of(seen.case, ("at.set", "at.add", "at.max")))

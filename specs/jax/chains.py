"""The `when` conditions of chains.yaml."""

from collections.abc import Collection

from harness.checks.record import Seen
from harness.core import chains, dtypes
from harness.core.case import Case

_PRODUCTS = ("matmul", "dot", "einsum", "tensordot", "inner")
_SUMS = ("sum", "mean", "var", "std")
_REDUCTIONS = (*_SUMS, "max", "min", "prod", "cumsum")
_WRAPPING = ("add", "subtract", "multiply", "negative", "abs", "square")


def _feeds(case: Case, first: Collection[int], later: Collection[int]) -> bool:
    """Whether the result of one of the `first` calls reaches one of the `later`."""
    reached: set[int] = set()
    for index, call in enumerate(case.calls):
        if any(tag == "result" and (at in first or at in reached) for tag, at in chains.reads(call)):
            reached.add(index)
    return not reached.isdisjoint(later)


def _calls_of(case: Case, functions: Collection[str]) -> list[int]:
    return [index for index, call in enumerate(case.calls) if call.function in functions]


def long_thin_product_is_summed(seen: Seen) -> bool:
    lengths = {length for array in seen.batch for length in array.shape}
    right = 2**14 if "float64" in seen.case.dtypes else 2**15
    is_long_and_thin = 3 in lengths and any(right < length < 3 * 2**14 for length in lengths)
    return is_long_and_thin and _feeds(
        seen.case, _calls_of(seen.case, _PRODUCTS), _calls_of(seen.case, _SUMS)
    )


def byte_cast_beside_large_reduction(seen: Seen) -> bool:
    case = seen.case
    casts = [
        i for i in _calls_of(case, ["astype"]) if case.calls[i].args["dtype"]["dtype"] in ("int8", "uint8")
    ]
    reductions = _calls_of(case, _REDUCTIONS)
    # A call before the reduction may have made its operand four times the largest input.
    is_large = 4 * case.size * seen.lanes >= 4096 and any(map(dtypes.is_inexact, case.dtypes))
    return is_large and (_feeds(case, casts, reductions) or _feeds(case, reductions, casts))


def byte_arithmetic_into_large_extreme(seen: Seen) -> bool:
    case = seen.case
    is_large = 4 * case.size * seen.lanes >= 4096
    extremes = _calls_of(case, ("max", "min"))
    return (
        is_large
        and not case.dtypes.isdisjoint(["int8", "uint8"])
        and _feeds(case, _calls_of(case, _WRAPPING), extremes)
    )


def large_broadcast_is_summed(seen: Seen) -> bool:
    case = seen.case
    sums = [i for i in _calls_of(case, _SUMS) if not isinstance(case.calls[i].args.get("axis"), int)]
    return case.size * seen.lanes > 2**13 and _feeds(case, _calls_of(case, ["broadcast_to"]), sums)

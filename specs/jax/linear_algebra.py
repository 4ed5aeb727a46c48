"""The `when` conditions of linear_algebra.yaml."""

import math
from typing import Any

import numpy as np

from harness.authoring import FailedCall, dtypes, load_function


def _breaks(name: str, seen: FailedCall, got: Any, **options: Any) -> Any:
    """For each matrix, whether `got` breaks this property under these options."""
    check = load_function(f"linear_algebra/properties.py:{name}")
    return check(got, seen.finfo[0], *seen.operands, **options) > 1


def _largest(seen: FailedCall) -> Any:
    return abs(seen.operands[0]).max((-2, -1), initial=0)


def result_is_not_finite(seen: FailedCall) -> Any:
    return not np.isfinite(seen.got[0]).all()


def within_sequential_error(seen: FailedCall) -> Any:
    sizes, results = sorted(a.size for a in seen.operands)[-2:], np.size(seen.want)
    terms = max(sizes[-1] / results, (math.prod(sizes) / results) ** 0.5)
    is_thin = results <= terms
    return dtypes.is_inexact(seen.dtype) and is_thin and seen.within_serial_error(terms)


def sequential_error_over_many_axes(seen: FailedCall) -> Any:
    x, axis = seen.args["x"], seen.args.get("axis")
    lengths = x.shape if axis is None else [x.shape[each] for each in np.atleast_1d(axis)]
    is_a_sum = seen.args.get("ord") not in (0, np.inf, -np.inf)
    is_affected = dtypes.is_inexact(seen.dtype) and is_a_sum and sum(n > 1 for n in lengths) > 2
    # XLA cuts each long axis into pieces of 32.
    return is_affected and seen.within_serial_error(math.prod(min(n, 32) for n in lengths))


def false_operand_hides_nan(seen: FailedCall) -> Any:
    has_false = any(array.dtype == bool and not array.all() for array in seen.arrays)
    return has_false and np.isnan(seen.want) & ~np.isnan(seen.got)


def diagonal_has_stray_nan(seen: FailedCall) -> Any:
    diagonal = "ii" in seen.args["subscripts"]
    return diagonal and not np.isfinite(seen.operands[0]).all() and np.isnan(seen.got)


def real_eigenvalues_are_complex(seen: FailedCall) -> Any:
    return seen.got == dtypes.complex_of(seen.dtype)


def cutoff_is_jaxs(seen: FailedCall) -> Any:
    if "rtol" in seen.args or "rcond" in seen.args:
        return False
    return ~_breaks("pinv", seen, seen.got, rtol=10 * max(seen.operands[0].shape[-2:]) * seen.finfo[0])


def relative_tolerance_is_absolute(seen: FailedCall) -> Any:
    return "rtol" in seen.args and ~_breaks("matrix_rank", seen, seen.got, tol=seen.args["rtol"])


def within_cofactor_error(seen: FailedCall) -> Any:
    """The formula adds six products of three elements."""
    (a,) = seen.operands
    return (
        a.shape[-1] == 3 and abs(seen.got[0] - np.linalg.det(a)) <= 32 * seen.finfo[0] * _largest(seen) ** 3
    )


def cofactor_overflows(seen: FailedCall) -> Any:
    side = seen.operands[0].shape[-1]
    return side in (2, 3) and (_largest(seen) > (seen.finfo[2] / 8) ** (1 / side)) & ~np.isfinite(seen.got[0])


def two_by_two_leaves_range(seen: FailedCall) -> Any:
    if seen.operands[0].shape[-1] != 2 or seen.args.get("method") == "qr":
        return False
    (eps, tiny, largest), size = seen.finfo, _largest(seen)
    return ((size > (largest / 4) ** 0.5) & ~np.isfinite(seen.got[1])) | (size < (tiny / eps) ** 0.5)


def _is_plain_order(seen: FailedCall) -> bool:
    return seen.args.get("ord", 2) in (1, 2, math.inf, -math.inf)


def order_needs_floats(seen: FailedCall) -> Any:
    return not _is_plain_order(seen)


def dtype_is_not_floating(seen: FailedCall) -> Any:
    return seen.args.get("ord", 2) != 2 and not dtypes.is_inexact(seen.got)


def integer_norm_goes_wrong(seen: FailedCall) -> Any:
    """An order is cut to an integer, or an element's power or the sum of them wraps."""
    if not _is_plain_order(seen):
        return True
    power, largest = 2 if seen.args.get("ord", 2) == 2 else 1, dtypes.integer_range(seen.case.dtype)[1]
    terms = abs(seen.arrays[0].astype(float)) ** power
    over = {"axis": seen.args.get("axis"), "keepdims": seen.args.get("keepdims", False)}
    wraps = seen.case.dtype != "bool" and (terms >= largest).any(**over)
    return wraps | (seen.want**power >= max(largest, 2**31 - 1))


def count_stalls(seen: FailedCall) -> Any:
    axis = seen.args.get("axis")
    several = (seen.operands[0].ndim if axis is None else np.size(axis)) > 1
    return seen.args.get("ord") == 0 and several and (seen.got >= 2 / seen.finfo[0]) & (seen.got < seen.want)


def lapack_scales(seen: FailedCall, size: Any) -> Any:
    """Whether geev scales a matrix with this largest element."""
    eps, tiny, _ = seen.finfo
    return (size > 0) & (abs(np.log(size)) > np.log(eps / tiny**0.5) * (1 - eps))


def is_scaled_by_lapack(seen: FailedCall) -> Any:
    scaled = lapack_scales(seen, _largest(seen))
    return scaled.any() if seen.case.derivative else scaled


def no_singular_values_are_complex(seen: FailedCall) -> Any:
    return seen.output == 3 and seen.operands[0].size == 0 and seen.got == seen.dtype


def no_residuals_are_doubles(seen: FailedCall) -> Any:
    a = seen.operands[0]
    is_empty = len(a) <= a.shape[1] or np.linalg.matrix_rank(a, rtol=_lstsq_cutoff(seen) * 2) < a.shape[1]
    return seen.output == 1 and seen.args["numpy_resid"] and is_empty and seen.got == "float64"


def _lstsq_cutoff(seen: FailedCall) -> float:
    return float(max(seen.args.get("rcond") or 0, seen.finfo[0] * max(seen.operands[0].shape)))


def matrix_is_empty(seen: FailedCall) -> Any:
    return 0 in seen.operands[0].shape[-2:]


def nothing_has_nan_slope(seen: FailedCall) -> Any:
    return seen.operands[-1].size == 0 and np.isnan(seen.got)


def zeros_give_nan(seen: FailedCall) -> Any:
    return seen.args.get("p") in (None, 2) and (_largest(seen) < seen.finfo[1]) & np.isnan(seen.got[0])


def null_vector_is_zero(seen: FailedCall) -> Any:
    if not seen.args.get("hermitian") or len(seen.got) == 1:
        return False
    _, s, vh = seen.got
    return ((s == 0) & ~vh.any(-1)).any(-1)


def _residue_underflows(seen: FailedCall, a: Any) -> Any:
    """Past the rank, each reflection leaves only the rounding errors of the one before."""
    eps, tiny, _ = seen.finfo
    size = abs(a).max((-2, -1), initial=0)
    rank = np.linalg.matrix_rank(a / np.maximum(size, tiny)[..., None, None])
    return (rank > 0) & (np.log(size) + (min(a.shape[-2:]) - rank) * np.log(eps) < np.log(tiny))


def residue_underflows_to_nan(seen: FailedCall) -> Any:
    a, op = seen.operands[0], seen.case.op
    if seen.dtype not in ("float64", "complex128") or a.ndim < 2 or not a.size or not np.isfinite(a).all():
        return False
    if op in ("linalg.norm", "linalg.matrix_norm"):
        axes = seen.args.get("axis") or (-2, -1)
        if np.size(axes) != 2 or _order(seen) not in (2, -2, "nuc"):
            return False
        return _residue_underflows(seen, np.moveaxis(a, axes, (-2, -1))).any() & np.isnan(seen.got)
    if op == "linalg.matrix_rank":
        return _residue_underflows(seen, a) & (seen.got[0] == 0)
    by_reflections = op != "linalg.slogdet" or seen.args.get("method") == "qr"
    return by_reflections and _residue_underflows(seen, a) & any(np.isnan(each).any() for each in seen.got)


def axes_are_unsorted(seen: FailedCall) -> Any:
    axes = list(seen.args.get("axes", ()))
    return axes != sorted(axes)


def cutoff_drops_a_value(seen: FailedCall) -> Any:
    s = np.linalg.svd(seen.operands[0], compute_uv=False)
    default = 10 * max(seen.operands[0].shape[-2:]) * seen.finfo[0]
    return (s[..., -1] <= s[..., 0] * seen.args.get("rtol", seen.args.get("rcond", default))).any()


def eigenvalue_absorbs_one(seen: FailedCall) -> Any:
    """Its error, relative to the derivative, is the square of the eigenvalue in epsilons."""
    eps, (a,) = seen.finfo[0], seen.operands
    norm = np.linalg.norm(a, 2, (-2, -1)).max()
    if seen.case.op == "linalg.svd" and not seen.args.get("hermitian"):
        return False
    if seen.case.op == "linalg.eigvalsh":
        return norm >= 1 / eps and np.isnan(seen.got)
    return norm > 8 and (norm >= 1 / eps or seen.excess <= norm**2 / 16)


def has_python_number(seen: FailedCall) -> Any:
    return any(data.weak for data in seen.case.inputs)


def two_integers_meet_a_float(seen: FailedCall) -> Any:
    inexact = [dtypes.is_inexact(data.dtype) for data in seen.case.inputs]
    return inexact.count(False) > 1 and dtypes.is_inexact(seen.dtype)


def _order(seen: FailedCall) -> Any:
    return seen.args.get("p" if seen.case.op == "linalg.cond" else "ord")


def _unused_factor(seen: FailedCall) -> int:
    """How many elements the larger factor has, in a call that asks only for singular values."""
    (a,), axes = seen.operands, seen.args.get("axis") or (-2, -1)
    by_default = seen.case.op in ("linalg.svdvals", "linalg.cond") and _order(seen) is None
    if a.ndim < 2 or np.size(axes) != 2 or not (by_default or _order(seen) in (2, -2, "nuc")):
        return 0
    short, long = sorted(a.shape[axis] for axis in axes)
    return a.size * seen.lanes * long // max(short, 1)


def unused_factor_is_huge(seen: FailedCall) -> Any:
    return _unused_factor(seen) >= 2**26


def keeps_an_unused_factor(seen: FailedCall) -> bool:
    factor = _unused_factor(seen) * max(seen.arrays[0].itemsize, 8 if seen.case.x64 else 4)
    return factor > 0 and seen.got.temporary <= 1.25 * factor + 8 * seen.got.data + 4 * seen.got.noise


def cubes_of_high_rank_are_summed(seen: FailedCall) -> bool:
    # Under vmap the batch is one more axis.
    shape = (seen.lanes,) * seen.case.is_batched + seen.args["x"].shape
    is_high = 1 in shape and len(shape) - shape.count(1) >= 6
    return is_high and math.prod(shape) >= 4096 and _order(seen) == 3


def _is_large_extreme(seen: FailedCall) -> bool:
    return seen.case.size * seen.lanes >= 4096 and _order(seen) in (1, -1, math.inf, -math.inf)


def large_extreme_meets_nan(seen: FailedCall) -> Any:
    if not _is_large_extreme(seen):
        return False
    if seen.case.op == "linalg.cond":
        return np.linalg.cond(seen.operands[0]) * seen.finfo[0] > 0.1
    return np.isnan(seen.want)


def large_extreme_meets_infinity_with_nan(seen: FailedCall) -> Any:
    if not _is_large_extreme(seen):
        return False
    x, norm = seen.args["x"], getattr(np.linalg, seen.case.op.removeprefix("linalg."))
    options = {name: value for name, value in seen.args.items() if name != "x"}
    return np.isnan(norm(np.where(np.isinf(x) & np.isnan(x), np.nan, 1), **options)) & ~np.isnan(seen.got)


def infinite_modulus_is_nan(seen: FailedCall) -> Any:
    (x,), order = seen.operands, _order(seen)
    is_negative = isinstance(order, int | float) and order < 0
    return is_negative and (np.isinf(x) & np.isnan(x)).any() and np.isnan(seen.got)


def within_error_of_inverting(seen: FailedCall) -> Any:
    (a,) = seen.operands
    condition = np.linalg.cond(a[..., : a.shape[-2]]).max()
    return condition * seen.finfo[0] > 0.01 or (condition > 64 and seen.excess <= condition / 16)


def exact_fit_has_nan_slope(seen: FailedCall) -> Any:
    (a, b), derivative = seen.operands, seen.case.derivative
    # Forward, the residuals' tangent comes after the three floating results and the solution's tangent.
    if (
        not (a.size and b.size)
        or derivative is None
        or (derivative.direction == "forward" and seen.output != 4)
    ):
        return False
    x = np.linalg.lstsq(a, b, rcond=None)[0]
    is_exact = (abs(b - a @ x) <= 4 * seen.finfo[0] * (abs(a) @ abs(x)).max(0)).all(0)
    return np.isnan(seen.got) & (is_exact if np.ndim(seen.got) else is_exact.any())


def leading_columns_are_dependent(seen: FailedCall) -> Any:
    (a,) = seen.operands
    side = a.shape[-1]
    if side < 4:
        return False
    dependent = np.linalg.matrix_rank(a[..., :-1]) < side - 1
    # In reverse, one number stands for the gradients of all the matrices.
    return dependent & (seen.got == 0) if np.ndim(seen.got) == a.ndim - 2 else dependent.any()


def has_an_infinity(seen: FailedCall) -> bool:
    return bool(np.isinf(seen.args["a"]).any())

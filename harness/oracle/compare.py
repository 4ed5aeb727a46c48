"""Compares a floating result with the truth, element by element."""

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.oracle.bounds import Tolerance


def distance(got: Array, truth: Array, dtype: str, *, any_non_finite: bool = False) -> Array:
    """How far each element is from the truth: 0 for the same NaN or infinity, infinite for another."""
    got, truth = np.atleast_1d(got.astype(np.result_type(truth, np.float64))), np.atleast_1d(truth)
    error = abs(got - truth)
    odd = ~np.isfinite(error)
    if odd.any():
        same = (got == truth) | (np.isnan(got) & np.isnan(truth) & (got.dtype.kind != "c"))
        error[same] = 0
        odd &= ~same
        error[odd] = _non_finite_distance(got[odd], truth[odd], dtype, any_non_finite)
    return error


def _non_finite_distance(got: Array, truth: Array, dtype: str, any_non_finite: bool) -> Array:
    largest = dtypes.float_info(dtype)[2]
    parts = []
    for have, want in [(got.real, truth.real), (got.imag, truth.imag)]:
        same = (have == want) | (np.isnan(have) & np.isnan(want))
        # An infinity is right for a truth beyond the dtype's range, and near one just inside it.
        overflowed = np.isinf(have) & (np.sign(have) == np.sign(want))
        apart = np.where(overflowed, np.maximum(largest - abs(want), 0), abs(have - want))
        parts.append(np.where(same, 0, np.where(np.isnan(apart), np.inf, apart)))
    error = np.hypot(*parts)
    if any_non_finite:
        beyond = ~((abs(truth.real) <= largest) & (abs(truth.imag) <= largest))
        error[beyond & ~np.isfinite(got)] = 0
    return error


def excess(got: Array, truth: Array, dtype: str, tolerance: Tolerance) -> Array:
    """Error over bound for each element: above 1 fails, and NaN is undecided."""
    error = distance(got, truth, dtype, any_non_finite=tolerance.any_non_finite).reshape(truth.shape)
    ratio = np.where(error == 0, 0, error / tolerance.bound)
    ratio = np.where(np.isnan(tolerance.bound), np.nan, np.where(np.isinf(error), np.inf, ratio))
    if tolerance.any_nan and truth.dtype.kind == "c":
        ratio = np.where(np.isnan(got) & np.isnan(truth), 0, ratio)
    if tolerance.signed_zeros and truth.dtype.kind == "f":
        flipped = (error == 0) & (truth == 0) & (np.signbit(got.astype(float)) != np.signbit(truth))
        ratio = np.where(flipped, np.inf, ratio)
    return ratio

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
    largest, has_infinity = dtypes.info(dtype).largest, dtypes.info(dtype).has_infinity
    parts = []
    for have, want in [(got.real, truth.real), (got.imag, truth.imag)]:
        same = (have == want) | (np.isnan(have) & np.isnan(want))
        # An infinity stands for any number beyond that end of the dtype's range.
        apart = np.where(np.isinf(have), np.maximum(largest - np.sign(have) * want, 0), abs(have - want))
        if not has_infinity:
            # Such a dtype overflows to NaN, at either end.
            apart = np.where(np.isnan(have), np.maximum(largest - abs(want), 0), apart)
        parts.append(np.where(same, 0, np.where(np.isnan(apart), np.inf, apart)))
    error = np.hypot(*parts)
    if any_non_finite:
        beyond = ~((abs(truth.real) <= largest) & (abs(truth.imag) <= largest))
        error[beyond & ~np.isfinite(got)] = 0
    return error


def excess(got: Array, truth: Array, dtype: str, tolerance: Tolerance) -> Array:
    """Error over bound for each element: above 1 fails, and NaN is undecided."""
    error = distance(got, truth, dtype, any_non_finite=tolerance.any_non_finite).reshape(truth.shape)
    ratio = np.asarray(error / tolerance.bound)
    # Non-finite ratios are rare, so only those are redone: a pass over all costs as much as the op itself.
    if (odd := ~np.isfinite(ratio)).any():
        there, bound = error[odd], np.broadcast_to(tolerance.bound, error.shape)[odd]
        ratio[odd] = np.where(np.isnan(bound), np.nan, np.where(there == 0, 0, np.inf))
    if tolerance.strict_overflow:
        ratio[(ratio == 0) & ~np.isfinite(got) & (abs(truth) <= dtypes.info(dtype).largest)] = np.inf
    if tolerance.any_nan and truth.dtype.kind == "c":
        ratio[np.isnan(got) & np.isnan(truth)] = 0
    if tolerance.signed_zeros and truth.dtype.kind == "f" and (zero := np.asarray(truth == 0)).any():
        flipped = (error[zero] == 0) & (np.signbit(got[zero].astype(float)) != np.signbit(truth[zero]))
        ratio[zero] = np.where(flipped, np.inf, ratio[zero])
    return ratio


def is_rounded_truth(got: Array, truth: Array) -> bool:
    """Whether `got` has the very bits of the truth in its dtype."""
    same_kind = (got.dtype.kind == "c") == (truth.dtype.kind == "c")
    return same_kind and got.tobytes() == truth.astype(got.dtype).tobytes()

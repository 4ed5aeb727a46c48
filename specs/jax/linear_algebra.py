"""The `when` conditions of linear_algebra.yaml."""

from typing import Any

import numpy as np

from harness.checks.record import Seen
from harness.core import dtypes


def _operands(seen: Seen) -> tuple[Any, ...]:
    return np.broadcast_arrays(*seen.operands)


def result_is_not_finite(seen: Seen) -> Any:
    return not np.isfinite(seen.got[0]).all()


def within_sequential_error(seen: Seen) -> Any:
    """Adding n terms in a row errs by at most about the square root of n times the bound."""
    terms = seen.case.size / np.size(seen.want)
    return dtypes.is_inexact(seen.dtype) and terms > 32 and seen.excess <= terms**0.5 / 2


def false_operand_gives_zero(seen: Seen) -> Any:
    if seen.case.op == "matmul":
        has_false = any(array.dtype == bool and not array.all() for array in seen.arrays)
        return has_false and np.isnan(seen.want) & ~np.isnan(seen.got)
    flags = [
        x == 0 for x, data in zip(_operands(seen), seen.case.inputs, strict=True) if data.dtype == "bool"
    ]
    return np.any(flags, axis=0) & (seen.got == 0)


def diagonal_has_stray_nan(seen: Seen) -> Any:
    diagonal = seen.args["subscripts"].startswith("ii")
    return diagonal and not np.isfinite(seen.operands[0]).all() and np.isnan(seen.got)

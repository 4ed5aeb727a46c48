"""Conditions of the entries in sharding.yaml."""

from typing import Any

import numpy as np

from harness.authoring import FailedCall, dtypes

_LONG = 2**13


def has_become_zero(seen: FailedCall) -> Any:
    """Each part of the element is right, or is +0 where -0 or a subnormal is due."""
    if not isinstance(seen.got, np.ndarray) or seen.got.dtype.kind not in "fc":
        return False
    is_double = all(name in dtypes.NEED_X64 for name in seen.case.dtypes if dtypes.is_inexact(name))
    tiny = dtypes.float_info("float64" if is_double else "float32")[1]
    parts = [(part(seen.got), part(seen.want)) for part in (np.real, np.imag)]
    is_zeroed = [(got == 0) & ~np.signbit(got) & (abs(want) < tiny) for got, want in parts]
    is_right = [(got == want) | (np.isnan(got) & np.isnan(want)) for got, want in parts]
    return (is_zeroed[0] | is_right[0]) & (is_zeroed[1] | is_right[1])


def nan_is_lost(seen: FailedCall) -> Any:
    return np.isnan(seen.want) & ~np.isnan(seen.got)


def long_axis_is_split(seen: FailedCall) -> bool:
    assert seen.case.sharding is not None
    axis, spec = seen.args.get("axis", 0), seen.case.sharding.inputs[0]
    return bool(spec and spec[axis]) and seen.case.inputs[0].shape[axis] >= _LONG

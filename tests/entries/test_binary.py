"""The conditions of specs/jax/binary.yaml."""

from dataclasses import replace

import numpy as np
import pytest

from harness.core.case import Derivative
from tests.entries.conditions import CUBE, covers, seen_in


@pytest.mark.parametrize(("divisor", "holds"), [(3e38, True), (3e30, False)])
def test_the_reciprocal_of_an_update(divisor, holds):
    seen = seen_in("at.divide", CUBE, 0, np.array(divisor, "f4"))
    assert covers("divide-by-reciprocal", seen, want=CUBE) == holds


def test_a_subnormal_divisor():
    entry, nans = "divmod-by-subnormal-is-nan", CUBE * np.nan
    subnormal, normal = (seen_in("divmod", CUBE, np.array(x, "f4")) for x in (1e-40, 1e-30))
    assert covers(entry, subnormal, got=nans, want=CUBE)
    assert not covers(entry, subnormal, got=CUBE, want=CUBE)
    assert not covers(entry, normal, got=nans, want=CUBE)


@pytest.mark.parametrize(
    ("dtype", "x", "got", "holds"),
    [
        ("i2", 2**32 - 3, 2.8198421, True),
        ("i2", 2**32 - 3, 1.0, False),
        ("i2", 3, 0.32175055, False),
        ("u2", 2**32 - 3, 2.8198421, False),
        ("f4", 2**32 - 3, 2.8198421, False),
    ],
)
def test_atan2_is_on_record_only_for_the_angle_of_wrapped_integers(dtype, x, got, holds):
    seen = seen_in("atan2", np.ones(1, dtype), np.array([x], "u4"))
    assert covers("atan2-wraps-integers", seen, dtype="float32", got=np.array([got])) == holds


@pytest.mark.parametrize(
    ("x1", "direction", "output", "holds"),
    [
        (1e-34, "reverse", 3, True),
        (1e-34, "forward", 3, True),
        (1e-34, "forward", 2, False),
        (1e-34, "reverse", 2, False),
        (-1e-34, "reverse", 3, False),
        (1.0005e-34, "reverse", 3, False),
    ],
)
def test_a_flushed_remainder_spoils_only_its_own_slope_in_divmod(x1, direction, output, holds):
    seen = seen_in("divmod", np.array([x1], "f4"), np.array([-9e-38], "f4"))
    case = replace(seen.case, mode="grad", derivative=Derivative(direction, (0, 1), 0))
    assert covers("divmod-slope-of-flushed-remainder", seen, case=case, output=output) == holds


@pytest.mark.parametrize("op", ["isclose", "allclose"])
@pytest.mark.parametrize(
    ("dtype", "b", "got", "holds"),
    [
        ("i4", 2**32 - 1, True, True),
        ("i4", 2**32 - 9, True, False),
        ("i4", 5, False, False),
        ("f4", 2**32 - 1, True, False),
    ],
)
def test_closeness_is_on_record_only_for_wrapped_integers(op, dtype, b, got, holds):
    seen = seen_in(op, np.array([-1], dtype), np.array([b], "u4"))
    assert covers("closeness-of-wrapped-integers", seen, dtype="float32", got=np.array([got])) == holds


@pytest.mark.parametrize(
    ("factor", "got", "holds"),
    [(False, 0, True), (False, 1, False), (True, 0, False), (np.float32(0), 0, False)],
)
def test_an_update_loses_a_nan_only_to_false(factor, got, holds):
    seen = seen_in("at.multiply", np.full(2, np.nan, "f4"), np.s_[:1], np.array([factor]))
    assert covers("update-by-false-is-zero", seen, got=np.array([got, 0])) == holds


@pytest.mark.parametrize(
    ("a", "low", "got", "holds"),
    [
        (2**32 - 2, "u4", -2, True),
        (2**32 - 2, "u4", 0, False),
        (2**32 - 2, "i2", -2, False),
        (7, "u4", 1, False),
    ],
)
def test_clip_is_on_record_for_what_wraps_after_its_lower_limit(a, low, got, holds):
    seen = seen_in("clip", np.array([a], "u4"), np.ones(1, low), np.ones(1, "i2"))
    case = replace(seen.case, inputs=tuple(replace(data, operand=True) for data in seen.case.inputs))
    assert (
        covers("clip-wraps-between-its-limits", seen, case=case, dtype="int32", got=np.array([got])) == holds
    )


@pytest.mark.parametrize(
    ("a", "high", "got", "holds"),
    [(1, 1, 0.25, True), (1, 1, np.nan, False), (1, 2, 0.25, False), (2, 1, 0.25, False)],
)
def test_clip_is_on_record_for_its_slope_at_two_equal_limits(a, high, got, holds):
    seen = seen_in("clip", *np.array([[a], [1], [high]], "f4"))
    assert covers("grad-clip-between-equal-limits", seen, got=np.array([got])) == holds

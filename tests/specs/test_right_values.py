"""Calls that JAX 0.12.2 gets wrong. The oracle passes the value that is worked out here, and fails JAX's."""

import numpy as np
import pytest

from harness.core.case import Derivative
from harness.worker.derivatives import weights
from tests.judging import verdict_of_call


def test_expm1_keeps_its_digits_near_a_whole_turn():
    z = np.array([-12.578536987304688j], "c8")
    angle = z.imag.astype(float)
    right = -2 * np.sin(angle / 2) ** 2 + 1j * np.sin(angle)
    assert verdict_of_call("expm1", right.astype("c8"), z) == "pass"
    assert verdict_of_call("expm1", np.array([-7.402897e-05 - 0.012166073j], "c8"), z) == "inaccurate"


def test_polyval_of_booleans_is_boolean():
    p, x = np.array([True, False]), np.array([True, False])
    assert verdict_of_call("polyval", x, p, x) == "pass"
    assert verdict_of_call("polyval", ~x, p, x) == "wrong"


def test_the_derivative_of_lstsq_depends_on_a_singular_value_below_the_cutoff():
    """A tangent t turns the first singular vectors of diag(s1, s2) by a multiple of 1 / (s1**2 - s2**2)."""
    a, b = np.diag([2.0, 1.0]), np.ones(2)
    (t,) = weights([a], 0)

    def verdict(s2):
        du, dv = ((2 * each[1, 0] + s2 * each[0, 1]) / (4 - s2**2) for each in (t, t.T))
        results = [np.array([0.5, 0]), np.ones(1), np.diag(a)]
        tangents = [np.array([du / 2 - t[0, 0] / 4, dv / 2]), np.array([-2 * du]), np.diag(t)]
        options = {"rcond": 0.75, "numpy_resid": False, "derivative": Derivative("forward", (0,))}
        return verdict_of_call("linalg.lstsq", results + tangents, a, b, **options)

    assert verdict(s2=1) == "pass"
    assert verdict(s2=0) == "wrong"


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_unwrap_takes_a_jump_of_the_least_integer_for_a_large_one(dtype):
    p = np.array([0, np.iinfo(dtype).min], dtype)
    right = (int(p[1]) + 3) % 6 - 3
    assert verdict_of_call("unwrap", np.array([0, right], dtype), p, period=6) == "pass"
    assert verdict_of_call("unwrap", p, p, period=6) == "wrong"

"""Differences decide nothing where a step spans periods."""

import numpy as np
import pytest

from harness.core.case import Derivative
from harness.worker.derivatives import weights
from tests.judging import verdict_of_call

FORWARD = Derivative("forward", (0,))


def verdict_of_unwrap(p, slopes, **options):
    """For a backend whose results are right, and whose slopes are these multiples of the right ones."""
    result = np.unwrap(p.astype(np.longdouble), **options).astype(p.dtype)
    tangent = weights([p], 0)[0] * np.array(slopes, p.dtype)
    return verdict_of_call("unwrap", [result, tangent], p, derivative=FORWARD, **options)


@pytest.mark.parametrize("options", [{}, {"period": 1.5}])
def test_unwrap_has_no_slope_to_judge_by_where_a_step_spans_periods(options):
    p = np.array([0.3, 5.1, -7.7])
    assert verdict_of_unwrap(p, 1, **options) == "pass"
    assert verdict_of_unwrap(p, [1, 1, 0], **options) == "wrong"
    assert verdict_of_unwrap(p * [1e40, 1e25, 1e30], 1, **options) == "undecided"


def test_a_periodic_interpolation_is_never_faulted_for_its_slope_far_out():
    xp, fp = np.array([0.0, 8.0]), np.array([1.0, 3.0])
    slopes = {True: 2 / 8, False: -2 / 5}
    verdicts = set()
    for x in map(np.array, np.random.default_rng(0).uniform(1e30, 1e31, 200)):
        result = [np.interp(x, xp, fp, period=13), slopes[bool(x % 13 < 8)] * weights([x], 0)[0]]
        verdicts.add(verdict_of_call("interp", result, x, xp, fp, period=13, derivative=FORWARD))
    assert verdicts == {"undecided"}


@pytest.mark.parametrize("first", [1e-6, 0.5])
def test_a_wrong_slope_is_wrong_beside_a_jump_too(first):
    p = np.array([first, 50], "f4")
    assert verdict_of_unwrap(p, 1, period=4.0) == "pass"
    assert verdict_of_unwrap(p, [1, 0], period=4.0) == "wrong"

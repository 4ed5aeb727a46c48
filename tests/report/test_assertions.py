"""A reproducer's assertion agrees with the oracle that made the finding."""

import itertools

import numpy as np
import pytest

from harness.oracle import compare
from harness.oracle.bounds import Tolerance
from harness.oracle.describe import _elements
from harness.oracle.evidence import Evidence
from harness.oracle.judge import Deviation
from harness.reproducer.assertions import assertions
from tests.judging import OPS, backend_of, case_of_call, numpy_reference

REALS = [0.0, -0.0, 2.5, np.inf, -np.inf, np.nan]
VALUES = {"float32": REALS, "complex64": [complex(*pair) for pair in itertools.product(REALS[1:], repeat=2)]}


def asserted(deviation):
    case, arrays = case_of_call("negative", deviation.got)
    evidence = Evidence(OPS["negative"], backend_of("numpy"), case, arrays, numpy_reference)
    failure = _elements(evidence, case.dtype, deviation, deviation.failing, None, "")
    return assertions(failure.assertion, case, ["x"], {})


def holds(lines, got):
    try:
        exec("\n".join(lines), {"np": np, "got": got})
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize("dtype", VALUES)
@pytest.mark.parametrize("bound", [0.0, 1e-6])
@pytest.mark.parametrize("rule", ["signed_zeros", "any_nan", "any_non_finite"])
@np.errstate(all="ignore")
def test_it_fails_on_just_the_special_values_that_the_oracle_fails(dtype, bound, rule):
    tolerance, arrays = Tolerance(bound, **{rule: True}), [np.array([x], dtype) for x in VALUES[dtype]]
    for right in arrays:
        truth = right.astype(np.result_type(right, np.float64))
        excesses = [compare.excess(got, truth, dtype, tolerance) for got in arrays]
        wrong, excess = next(pair for pair in zip(arrays, excesses, strict=True) if pair[1] > 1)
        lines = asserted(Deviation("elements", 0, wrong, truth, excess, tolerance))
        assert [holds(lines, got) for got in arrays] == [bool(each <= 1) for each in excesses], right


@pytest.mark.skipif(np.finfo(np.longdouble).nmant <= 52, reason="the truth has no more digits than a double")
@pytest.mark.parametrize("dtype", ["float64", "complex128"])
@pytest.mark.parametrize("offset", [-0.4, 0.1, 0.4])
def test_it_draws_the_line_where_the_oracle_does_between_two_doubles(dtype, offset):
    ulp = np.spacing(1.5)
    truth = np.array([1.5], np.result_type(dtype, np.longdouble)) + offset * ulp
    tolerance, arrays = Tolerance(2 * ulp), [np.array([1.5 + n * ulp], dtype) for n in range(-4, 5)]
    excesses = [compare.excess(got, truth, dtype, tolerance) for got in arrays]
    nearest = min((each[0], n) for n, each in enumerate(excesses) if each > 1)[1]
    deviation = Deviation("elements", 0, arrays[nearest], truth, excesses[nearest], tolerance)
    lines = asserted(deviation)
    assert [holds(lines, got) for got in arrays] == [bool(each <= 1) for each in excesses]

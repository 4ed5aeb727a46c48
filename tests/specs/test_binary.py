"""The elementwise ops of two operands: their derivatives, bounds and related operands."""

import itertools

import mpmath
import numpy as np
import pytest

from harness.core.case import Derivative
from harness.core.functions import load_function
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.worker.derivatives import weights
from tests.judging import OPS, verdict, verdict_of_call


def truncated(x):
    return mpmath.sign(x) * mpmath.floor(abs(x))


EXACT = {
    "add": lambda x, y: x + y,
    "subtract": lambda x, y: x - y,
    "multiply": lambda x, y: x * y,
    "divide": lambda x, y: x / y,
    "floor_divide": lambda x, y: mpmath.floor(x / y),
    "remainder": lambda x, y: x - y * mpmath.floor(x / y),
    "fmod": lambda x, y: x - y * truncated(x / y),
    "power": lambda x, y: x**y,
    "arctan2": mpmath.atan2,
    "hypot": mpmath.hypot,
    "logaddexp": lambda x, y: mpmath.log(mpmath.exp(x) + mpmath.exp(y)),
    "logaddexp2": lambda x, y: mpmath.log(2**x + 2**y, 2),
    "copysign": lambda x, y: abs(x) * mpmath.sign(y),
    "heaviside": lambda x, y: y if x == 0 else mpmath.mpf(x > 0),
    "maximum": max,
    "minimum": min,
}
FIRSTS, SECONDS = (1.1e-30, -0.7, 1.0000001, 37.3, 3.3e30), (-2.3e-30, 0.3, -5.1, 41.9, 7.7e29)


def partials(op, *inputs):
    with np.errstate(all="ignore"):
        return [float(each) for each in load_function(OPS[op].derivative)(*map(np.array, inputs))]


@pytest.mark.parametrize("op", EXACT)
def test_a_derivative_is_accurate_at_every_magnitude(op):
    for x, y in itertools.product(FIRSTS, SECONDS):
        # The harness judges no derivative where the function itself is out of range.
        if op == "power" and (x < 0 or abs(y * np.log(x)) > 500):
            continue
        with mpmath.workdps(250):
            want = [float(mpmath.diff(EXACT[op], (x, y), order)) for order in [(1, 0), (0, 1)]]
        assert partials(op, x, y) == pytest.approx(want, rel=1e-13, abs=1e-200), (x, y)


@pytest.mark.parametrize(
    ("op", "inputs", "want"),
    [
        ("ldexp", (0.0, -200), [2.0**-200, np.nan]),
        ("power", (-2.0, 3.0), [12, np.nan]),
        ("power", (0.0, 1.0), [1, 0]),
        ("power", (0.0, 0.5), [np.nan, 0]),
        ("remainder", (6.0, 3.0), [np.nan, np.nan]),
        ("arctan2", (0.0, -1.0), [np.nan, np.nan]),
        ("hypot", (0.0, 0.0), [np.nan, np.nan]),
        ("heaviside", (0.0, 0.5), [np.nan, 1]),
        ("maximum", (2.0, 2.0), [np.nan, np.nan]),
        ("where", (1.0, 2.0, False), [0, 1, np.nan]),
    ],
)
def test_a_derivative_at_a_special_point(op, inputs, want):
    np.testing.assert_array_equal(partials(op, *inputs), want)


@pytest.mark.parametrize(
    ("x1", "quotient_slope", "remainder_slope", "due"),
    [(7.5, 0, 1, "pass"), (7.5, 1, 1, "wrong"), (7.5, 0, 0, "wrong"), (-4e55, 0, 1, "undecided")],
)
def test_both_results_of_divmod_are_differentiated_unless_they_jump(x1, quotient_slope, remainder_slope, due):
    x, one = np.array([x1]), np.ones(1)
    results, slopes = np.divmod(x, one), (quotient_slope, remainder_slope)
    pushed = [slope * weights([x], 0)[0] for slope in slopes]
    pulled = [sum(slope * seed for slope, seed in zip(slopes, weights(results, 0), strict=True))]
    for direction, got in [("forward", pushed), ("reverse", pulled)]:
        derivative = Derivative(direction, (0,))
        assert verdict_of_call("divmod", [*results, *got], x, one, derivative=derivative) == due


@pytest.mark.parametrize(("a", "due"), [(1.0, "undecided"), (3.0, "wrong")])
def test_no_derivative_exists_at_a_kink_that_needs_two_inputs_to_move(a, due):
    a, one = np.array([a], "f4"), np.ones(1, "f4")
    result, derivative = [one, one / 4], Derivative("forward", (0, 1))
    assert verdict_of_call("clip", result, a, one, one, derivative=derivative) == due


@pytest.mark.parametrize(("slope", "due"), [(0, "pass"), (np.nan, "wrong")])
def test_a_product_of_two_zeros_is_no_kink(slope, due):
    zero = np.zeros(1, "f4")
    result, derivative = np.array([0, slope], "f4"), Derivative("forward", (0, 1))
    assert verdict_of_call("inner", [*result], zero, zero, derivative=derivative) == due


def test_logaddexp_may_cancel_but_not_lose_its_correction():
    def stable(x, y):
        return np.maximum(x, y) + np.log1p(np.exp(-abs(x - y)))

    def without_log1p(x, y):
        return np.maximum(x, y) + np.log(1 + np.exp(-abs(x - y)))

    share = np.linspace(0.01, 0.99, 999)
    assert verdict("logaddexp", stable, inputs=[np.log(share), np.log1p(-share)]) == "pass"
    assert verdict("logaddexp", stable, values="magnitudes") == "pass"
    assert verdict("logaddexp", without_log1p, inputs=[[0.0], [-10.0]]) == "inaccurate"


def test_only_a_complex_power_may_go_by_way_of_a_logarithm():
    def by_logarithm(x, y):
        return np.exp(y * np.log(x))

    inputs = [np.geomspace(1e-15, 1e15, 999), np.full(999, 2.3)]
    assert verdict("power", by_logarithm, inputs=inputs) == "inaccurate"
    assert verdict("power", by_logarithm, dtype="complex64", inputs=inputs) == "pass"
    assert verdict("power", lambda x, y: x**y * 1.0001, dtype="complex64", inputs=inputs) == "inaccurate"


def test_complex_arithmetic_may_overflow_only_at_the_edge_of_the_range():
    def unscaled(x, y):
        return x * y.conj() / (y.real**2 + y.imag**2)

    def of(op, function, x, y):
        return verdict(op, function, dtype="complex64", inputs=[[x], [y]])

    assert of("divide", unscaled, 3e38 + 3e38j, 2 + 2j) == "undecided"
    assert of("divide", unscaled, 1, 1e30j) == "wrong"
    assert of("multiply", lambda x, y: x * y * 2, 1.94e19 + 8e18j, 1.94e19 + 8e18j) == "undecided"
    assert of("multiply", lambda x, y: x * y * 2, 1.5e19, 1.5e19j) == "wrong"


def test_nextafter_takes_one_step_in_its_own_dtype():
    assert verdict("nextafter", np.nextafter, dtype="float16", values="specials") == "pass"
    assert verdict("nextafter", lambda x, y: np.nextafter(np.nextafter(x, y), y)) != "pass"


@pytest.mark.parametrize(("steps", "due"), [(1, "pass"), (2, "wrong"), (-1, "wrong")])
def test_nextafter_may_step_from_a_subnormal_that_its_conversion_flushed(steps, due):
    tiny, one = np.array([-4e-39], "f4"), np.ones(1)
    assert verdict_of_call("nextafter", np.array([steps * 5e-324]), tiny, one) == due


def test_closeness_is_undecided_only_at_the_tolerance():
    at, past = [[1e-8], [0.0]], [[1.001e-8], [0.0]]
    assert verdict("allclose", lambda a, b: True, inputs=at) == "undecided"
    assert verdict("allclose", lambda a, b: True, inputs=past) == "wrong"
    assert verdict("allclose", lambda a, b: True, inputs=[[1e-8, 1.0], [0.0, 2.0]]) == "wrong"
    assert verdict("isclose", np.isclose) == "pass"
    assert verdict("isclose", lambda a, b: np.isclose(a, b, rtol=2e-5)) == "wrong"


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "complex64", "int32", "bool"])
@pytest.mark.parametrize("op", ["array_equal", "array_equiv", "allclose"])
def test_operands_are_often_equal_or_differ_only_at_the_end(op, dtype):
    space = Space(OPS[op], (dtype,), ("eager",), 1, 1)
    pairs = [expand_all(space.build(Recipe(op, dtype, "eager", (999,), seed=seed))) for seed in range(7)]
    assert {(), (998,)} <= {tuple(np.flatnonzero(a != b)) for a, b in pairs}


def test_where_pads_or_cuts_indices_to_a_size():
    where = load_function(OPS["where"].reference)
    np.testing.assert_array_equal(where(np.eye(2), size=3, fill_value=(7, 8)), [[0, 1, 7], [0, 1, 8]])
    np.testing.assert_array_equal(where(np.eye(2), size=1), [[0], [0]])


def test_either_operand_alone_may_be_flushed():
    subnormal, normal = np.float32([1e-40]), np.float32([1e-30])
    assert verdict_of_call("logical_xor", np.bool([True]), subnormal, subnormal) == "pass"
    assert verdict_of_call("logical_xor", np.bool([True]), normal, normal) == "wrong"

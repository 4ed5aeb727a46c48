"""The unary ops' references, derivatives, bounds and value classes."""

import mpmath
import numpy as np
import pytest

from harness.core import dtypes
from harness.core.case import Data, Derivative
from harness.core.functions import load_function
from harness.generate.arrays import expand
from harness.generate.values import with_values
from harness.worker.derivatives import weights
from tests.judging import OPS, verdict, verdict_of_call

WIDE_EPS = float(np.finfo(np.longdouble).eps)
POINTS = [1e-30, 1e-5, 0.3, 0.32, 1 - 2**-30, 1 + 2**-30, 2.7, 24.9, 25.1, 200.3]
FUNCTIONS = {
    **{op: getattr(mpmath, op) for op in ("exp", "expm1", "log", "log10", "log1p", "sqrt", "fabs")},
    **{op: getattr(mpmath, op) for op in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "floor")},
    **{op: getattr(mpmath, op) for op in ("asin", "acos", "atan", "asinh", "acosh", "atanh")},
    "radians": mpmath.radians,
    "degrees": mpmath.degrees,
    "sinc": mpmath.sincpi,
    "exp2": lambda x: 2**x,
    "log2": lambda x: mpmath.log(x, 2),
    "i0": lambda x: mpmath.besseli(0, x),
    "cbrt": lambda x: mpmath.sign(x) * mpmath.cbrt(abs(x)),
    "square": lambda x: x * x,
    "reciprocal": lambda x: 1 / x,
    "negative": lambda x: -x,
    "modf": lambda x: x - int(x),
    "frexp": lambda x: mpmath.frexp(x)[0],
}


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(300), np.errstate(all="ignore"):
        yield


def exactly(number):
    top, bottom = number.as_integer_ratio()
    return mpmath.mpf(top) / bottom


@pytest.mark.parametrize("op", FUNCTIONS)
def test_derivatives_agree_with_differences(op):
    function, x = FUNCTIONS[op], np.array([*POINTS, *np.negative(POINTS)], np.longdouble)
    slopes = load_function(OPS[op].derivative)(x)
    for point, slope in zip(map(exactly, x), slopes[0] if op == "modf" else slopes, strict=True):
        step = point * mpmath.mpf(10) ** -40
        if function(point).imag:
            assert np.isnan(slope)
        else:
            want = (function(point + step) - function(point - step)) / (2 * step)
            # Only sinc rounds its input, by multiplying it with pi.
            slack = abs(point) * WIDE_EPS * (op == "sinc") * min(1, 1 / abs(point)) * 8
            assert abs(exactly(slope) - want) <= 8 * WIDE_EPS * abs(want) + slack


@pytest.mark.parametrize(("slope", "due"), [(0, "pass"), (1, "wrong")])
def test_the_whole_part_that_modf_gives_has_no_slope(slope, due):
    x = np.array([2.5, -0.3])
    (tangent,) = weights([x], 0)
    result = [*np.modf(x), tangent, slope * tangent]
    assert verdict_of_call("modf", result, x, derivative=Derivative("forward", (0,))) == due


def test_i0_is_good_to_long_double():
    x = np.array([0, *POINTS, -17.5, 713], np.longdouble)
    for point, value in zip(x, load_function(OPS["i0"].reference)(x), strict=True):
        assert abs(exactly(value) / mpmath.besseli(0, exactly(point)) - 1) <= 16 * WIDE_EPS


@pytest.mark.parametrize("op", ["log1p", "expm1"])
def test_the_complex_truth_is_accurate_near_zero(op):
    reference = load_function(OPS[op].reference) if OPS[op].reference else getattr(np, op)
    points = [1e-25 + 1e-25j, -1e-9 + 1e-4j, 0.3 - 0.3j, -0.51 + 0.01j, -1 + 1e-30j, 1e-12 + 2j * np.pi]
    for point, value in zip(points, reference(np.array(points, np.clongdouble)), strict=True):
        got = mpmath.mpc(exactly(value.real), exactly(value.imag))
        assert abs(got / FUNCTIONS[op](mpmath.mpc(point)) - 1) <= 8 * WIDE_EPS


def test_nan_to_num_knows_the_limits_of_bfloat16():
    x, largest = (
        np.array([np.nan, np.inf, -np.inf], dtypes.numpy_dtype("bfloat16")),
        dtypes.float_info("bfloat16")[2],
    )
    assert load_function(OPS["nan_to_num"].reference)(x, neginf=3, posinf=None).tolist() == [0, largest, 3]


@pytest.mark.parametrize("decimals_pick", [0, 1, 2, 5])
def test_rounding_may_tip_beside_a_tie_but_not_on_one(decimals_pick):
    def with_wider_scaling(x, decimals):
        return np.round(x.astype(float), decimals).astype(x.dtype)

    def ties_away(x, decimals):
        return (
            np.copysign(np.floor(abs(x.astype(float)) * 10.0**decimals + 0.5), x) / 10.0**decimals
        ).astype(x.dtype)

    picks, ties = {"decimals": decimals_pick}, [[0.125, 0.25, 2.5, 25]]
    assert verdict("round", np.round, values="halves", picks=picks) == "pass"
    assert verdict("round", with_wider_scaling, values="halves", picks=picks) == "pass"
    assert verdict("round", ties_away, inputs=ties, picks=picks) in ("wrong", "inaccurate")


def test_sinc_may_round_its_angle_but_no_more():
    def with_pi(pi):
        return lambda x: np.sin(np.float32(pi) * x) / (np.float32(pi) * x)

    assert verdict("sinc", with_pi(np.pi), values="magnitudes") == "pass"
    assert verdict("sinc", with_pi(3.14159)) != "pass"


def test_only_complex_exp2_may_round_its_exponent():
    def by_exp(x):
        return np.exp(x * np.float32(np.log(2)))

    x = [np.linspace(-100, 100, 999)]
    assert verdict("exp2", by_exp, inputs=x) == "inaccurate"
    assert verdict("exp2", by_exp, inputs=[x[0] * (1 + 1j)], dtype="complex64") == "pass"
    assert verdict("exp2", lambda z: by_exp(z * 1.000001), inputs=x, dtype="complex64") == "inaccurate"


def test_only_a_flushing_backend_may_lose_a_subnormal_result():
    def spacing(x):
        return np.zeros_like(x)

    def angle(z, deg):
        return np.zeros(z.shape, np.float32)

    degrees = {"dtype": "complex64", "picks": {"deg": 0}}
    assert verdict("spacing", spacing, inputs=[[1e-35]], library="jax") == "pass"
    assert verdict("spacing", spacing, inputs=[[1e-35]]) != "pass"
    assert verdict("angle", angle, inputs=[[1e30 + 1e-8j]], library="jax", **degrees) == "pass"
    assert verdict("angle", angle, inputs=[[1e30 + 1e-8j]], **degrees) != "pass"


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize(("values", "landmark"), [("halves", 0.5), ("powers", 2)])
def test_a_class_holds_its_landmarks_and_both_their_neighbours(values, landmark, dtype):
    x = np.concatenate([expand(with_values(Data("x", (9000,), dtype, seed=s), values, [])) for s in range(4)])
    centre = np.array(landmark, dtype)
    assert np.isin([np.nextafter(centre, 0), centre, np.nextafter(centre, 9), -centre], x).all()


def test_turns_are_within_two_ulps_of_a_zero_of_sine_or_cosine():
    x = expand(with_values(Data("x", (1000,), "float32"), "turns", [])).astype(float)
    assert (abs(np.sin(2 * x)) <= 4 * dtypes.float_info("float32")[0] * abs(x)).all()
    assert np.unique(x).size > 20


def test_a_complex_square_may_flush_both_products_of_each_part():
    z = np.complex64([0.86e-19 - 1.33e-19j])
    assert verdict_of_call("square", np.complex64([0]), z) == "pass"
    assert verdict_of_call("square", np.complex64([0]), 2 * z) in ("wrong", "inaccurate")


def test_one_step_above_a_truth_that_rounds_up_to_a_power_of_two_passes():
    x = np.float16([1.718])
    assert verdict_of_call("log1p", np.float16([1 + 2**-10]), x) == "pass"
    assert verdict_of_call("log1p", np.float16([1 + 2**-9]), x) == "inaccurate"


def test_where_the_phase_is_lost_either_part_may_overflow():
    z = np.array([128.03 + 1e9j], "c8")
    for imaginary in (np.inf, -np.inf):
        assert verdict_of_call("exp2", np.array([complex(1e37, imaginary)], "c8"), z) == "pass"
    assert verdict_of_call("exp2", np.array([complex(1, np.inf)], "c8"), z - np.float32(9)) == "wrong"
    assert verdict_of_call("exp2", np.array([-np.inf], "f4"), z.real) == "wrong"

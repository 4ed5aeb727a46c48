"""The oracles of transforms, polynomials and ranges pass other algorithms, and fail slightly wrong ones."""

import numpy as np
import pytest

from harness.core.functions import load_function
from tests.judging import verdict, verdict_of_call


def in_single(function):
    """Rounds a 64-bit result to 32 bits and back."""

    def rounded(*args, **options):
        result = np.asarray(function(*args, **options))
        return result.astype("c8" if result.dtype.kind == "c" else "f4").astype(result.dtype)

    return rounded


def fft_by_matrix(a):
    index = np.arange(a.size)
    return np.exp(-2j * np.pi * (np.outer(index, index) % a.size) / a.size) @ a


def weighted_interp(x, xp, fp):
    high = np.clip(np.searchsorted(xp, x), 1, xp.size - 1)
    share = np.clip((x - xp[high - 1]) / (xp[high] - xp[high - 1]), 0, 1)
    return (1 - share) * fp[high - 1] + share * fp[high]


def weighted_linspace(start, stop, num):
    share = np.arange(num) / (num - 1)
    return (1 - share) * start + share * stop


def fit_by_qr(x, y, deg):
    q, r = np.linalg.qr(np.vander(x, deg + 1))
    return np.linalg.solve(r, q.T @ y)


OTHER_ALGORITHMS = {
    "fft.fft": fft_by_matrix,
    "fft.ifftn": lambda a: np.fft.fftn(a).conj() / a.size,
    "fft.irfft": lambda a: np.fft.ifft(np.r_[a, a[-2:0:-1]]).real,
    "fft.fftfreq": lambda n: ((np.arange(n) + n // 2) % n - n // 2) / n,
    "convolve": lambda a, v: np.convolve(a[::-1], v[::-1])[::-1],
    "interp": weighted_interp,
    "hanning": lambda m: np.sin(np.pi * np.arange(m) / (m - 1)) ** 2,
    "kaiser": lambda m, beta: np.i0(beta * np.sqrt(1 - np.linspace(-1, 1, m) ** 2)) / np.i0(beta),
    "polyadd": lambda a1, a2: a1 + np.r_[0, a2],
    "polymul": lambda a1, a2: np.polynomial.polynomial.polymul(a1[::-1], a2[::-1])[::-1],
    "polyint": lambda p: np.r_[p * (1 / np.arange(p.size, 0, -1)), 0],
    "polyval": lambda p, x: np.vander(x, p.size) @ p,
    "vander": lambda x, n: x[:, None] ** np.arange(n)[::-1],
    "poly": lambda zeros: np.poly(np.sort(zeros)),
    "roots": lambda p: 1 / np.roots(p[::-1]),
    "polyfit": fit_by_qr,
    "linspace": weighted_linspace,
    "logspace": lambda start, stop, num: np.exp(np.log(10) * np.linspace(start, stop, num)),
    "geomspace": lambda start, stop, num: start * (stop / start) ** np.linspace(0, 1, num),
}


@pytest.mark.parametrize("op", OTHER_ALGORITHMS)
def test_another_algorithm_passes_unless_it_is_in_single_precision(op):
    function = OTHER_ALGORITHMS[op]
    assert verdict(op, function, (33,), "float64") == "pass"
    assert verdict(op, in_single(function), (33,), "float64") in ("inaccurate", "wrong")


@pytest.mark.parametrize("op", ["fft.fft", "fft.irfft"])
def test_a_transform_has_to_keep_a_nan(op):
    function = getattr(np.fft, op.removeprefix("fft."))
    assert verdict(op, function, values="nan") == "pass"
    assert verdict(op, lambda a: function(np.nan_to_num(a)), values="nan") == "wrong"


@pytest.mark.parametrize("dtype", ["float32", "complex64"])
def test_a_convolution_of_integers_shows_one_lost_term(dtype):
    inputs = [np.r_[np.full(99, 2**18), 1], np.ones(9)]
    assert verdict("convolve", np.convolve, dtype=dtype, inputs=inputs) == "pass"

    def short(a, v):
        result = np.convolve(a, v)
        result[a.size - 1] -= a[-1] * v[0]
        return result

    assert verdict("convolve", short, dtype=dtype, inputs=inputs) == "wrong"


def test_a_root_cannot_stand_in_for_another():
    inputs = [np.poly([1, 2, 3])]
    assert verdict("roots", lambda p: np.array([3, 1, 2], "f4"), inputs=inputs) == "pass"
    assert verdict("roots", lambda p: np.array([3, 1, 1], "f4"), inputs=inputs) == "wrong"


@pytest.mark.parametrize(("error", "expected"), [(0, "pass"), (1e-4, "inaccurate")])
def test_a_remainder_keeps_its_leading_zeros_under_jax(error, expected):
    def divide(u, v, trim_leading_zeros):
        return np.array([1.25, 1.4375], "f4"), np.array([0, 0, 7.5625 + error], "f4")

    assert verdict("polydiv", divide, library="jax", inputs=[[5, 7, 9], [4, 1]]) == expected


def test_a_range_of_whole_numbers_is_exact():
    assert verdict("arange", np.arange, dtype="float64") == "pass"
    assert verdict("arange", lambda n: np.arange(n) * (1 + 2.0**-52), dtype="float64") != "pass"


@pytest.mark.parametrize("shape", [(9,), (9, 1), (9, 2)])
def test_a_fit_of_deficient_rank_has_no_covariance_to_judge_by(shape):
    x, y = np.linspace(-1, 1, 9), np.ones(shape)
    with pytest.warns(np.exceptions.RankWarning), pytest.raises(ValueError, match=r"broadcast|deficient"):
        load_function("polynomials/references.py:polyfit")(x, y, 5, rcond=0.5, cov=True)


@pytest.mark.parametrize(
    ("knots", "got", "expected"),
    [([0], [99, 2], "wrong"), ([0], [2, 2], "pass"), ([0], [2, 3], "wrong"), ([0, 4], [2, 2], "wrong")],
)
def test_interp_at_a_nan_is_nan_unless_there_is_one_knot(knots, got, expected):
    x, xp = np.array([np.nan, 1], "f4"), np.array(knots, "f4")
    assert verdict_of_call("interp", np.array(got, "f4"), x, xp, np.full_like(xp, 2)) == expected


@pytest.mark.parametrize(("last", "passes"), [(0, True), (-1.2e-37, True), (3e-37, False)])
def test_polymul_may_keep_a_subnormal_coefficient_and_multiply_by_it_as_zero(last, passes):
    a1, a2, result = np.float32([-6e-40, -4e-39]), np.float32([1, 30]), np.float32([0, 0, last])
    assert (verdict_of_call("polymul", result, a1, a2, trim_leading_zeros=True) == "pass") == passes


def test_a_nan_that_comes_of_the_references_own_overflow_is_not_due():
    zeros = np.float32([3e38, -3e38] * 6)
    with np.errstate(all="ignore"):
        truth = np.poly(zeros.astype(float))
        got = np.where(np.isnan(truth), 0, truth).astype("f4")
    assert np.isnan(truth).any()
    assert verdict_of_call("poly", got, zeros) == "pass"
    assert verdict_of_call("poly", np.float32([1, 0, 0]), np.float32([np.nan, 1])) == "wrong"

"""The properties of factorisations pass LAPACK's answers, and fail ones that are a little worse."""

import numpy as np
import pytest

from benchmarks.mutation.effects import gram_schmidt, on_inputs, rounded_to, unpivoted_inverse
from harness.core.case import Call, Case, Data, Derivative
from harness.core.functions import load_function
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.oracle.evidence import Evidence
from harness.oracle.judge import judge
from harness.worker.derivatives import weights
from tests.judging import OPS, backend_of, numpy_reference, returned, verdict, verdict_of_call, verdict_on

ROUNDING = [op for op in OPS if op.startswith("linalg.") and OPS[op].oracle.rule not in ("exact", "equal")]


@pytest.mark.parametrize("op", [op for op in ROUNDING if op != "linalg.matrix_rank"])
def test_a_double_may_not_go_through_single_precision(op):
    function = getattr(np.linalg, op.removeprefix("linalg."))
    shape = (3,) if op in ("linalg.outer", "linalg.cross") else (6, 6)

    def single(*args):
        args = [[*map(rounded_to(24), arg)] if isinstance(arg, list) else arg for arg in args]
        return on_inputs(rounded_to(24))(function, *args)

    assert verdict(op, function, shape, "float64") == "pass"
    assert verdict(op, single, shape, "float64") in ("inaccurate", "wrong")


@pytest.mark.parametrize(
    ("op", "unstable", "matrix"),
    [
        ("linalg.qr", gram_schmidt, [[1, 1, 1], [1e-4, 0, 0], [0, 1e-4, 0], [0, 0, 1e-4]]),
        ("linalg.inv", unpivoted_inverse, [[1e-6, 1], [1, 1]]),
    ],
)
def test_an_unstable_algorithm_fails(op, unstable, matrix):
    assert verdict(op, getattr(np.linalg, op.removeprefix("linalg.")), inputs=[matrix]) == "pass"
    assert verdict(op, unstable, inputs=[matrix]) in ("inaccurate", "wrong")


def test_eigenvalues_come_in_any_order_but_none_twice():
    inputs = [np.diag([1, 2, 3])]
    assert verdict("linalg.eigvals", lambda a: np.linalg.eigvals(a)[[2, 0, 1]], inputs=inputs) == "pass"
    assert verdict("linalg.eigvals", lambda a: np.linalg.eigvals(a)[[1, 1, 1]], inputs=inputs) == "wrong"


def test_eigenvectors_may_have_the_error_of_a_balanced_matrix_and_no_more():
    def nudged(a):
        w, v = np.linalg.eig(a)
        v = v + 1e-11
        return w, v / np.linalg.norm(v, axis=0)

    inputs = [[[1, -91716678, 1], [1, -(2.0**63), 1], [1, 1, 1]]]
    assert verdict("linalg.eig", np.linalg.eig, dtype="float64", inputs=inputs) == "pass"
    assert verdict("linalg.eig", nudged, dtype="float64", inputs=inputs) in ("inaccurate", "wrong")


@pytest.mark.parametrize("name", ["eig", "eigvals"])
def test_lapacks_eigenproblems_pass_on_badly_scaled_matrices(name):
    rng = np.random.default_rng(0)
    for side in rng.integers(2, 6, 100):
        a = np.ones((side, side))
        a.flat[rng.integers(a.size, size=3)] = rng.choice([-1, 1], 3) * 10 ** rng.uniform(0, 19, 3)
        assert verdict(f"linalg.{name}", getattr(np.linalg, name), dtype="float64", inputs=[a]) == "pass", a


def test_a_rank_is_judged_unless_a_singular_value_is_at_the_cutoff():
    def verdicts(least):
        inputs = [np.diag([1, least])]
        return [verdict("linalg.matrix_rank", lambda a, n=n: np.int64(n), inputs=inputs) for n in (1, 2)]

    assert verdicts(1e-3) == ["wrong", "pass"]
    assert verdicts(2.0**-22) == ["pass", "pass"]


def test_numpy_passes_a_least_squares_problem_that_is_nearly_of_rank_one():
    rng = np.random.RandomState(0)
    a, b = np.pi + 1e-7 * rng.uniform(-1, 1, (8, 8)), 100 + 1e-4 * rng.uniform(-1, 1, (8, 1))
    assert verdict("linalg.lstsq", np.linalg.lstsq, dtype="float64", inputs=[a, b[:, 0]]) == "pass"


def test_an_exact_integer_norm_has_only_its_dtype_wrong():
    x = np.uint64([2**60 + 1])
    recipe = Recipe("linalg.vector_norm", "uint64", "eager", (1,), {"ord": 1})
    case = Space(OPS[recipe.op], ("uint64",), ("eager",), 1, 1, "jax").build(recipe)
    evidence = Evidence(OPS[case.op], backend_of("jax"), case, [x], numpy_reference)
    assert case.call.bind([x])["ord"] == np.inf
    assert [deviation.aspect for deviation in judge(evidence, returned(x[0]))] == ["dtype"]


@pytest.mark.parametrize("length", range(20, 25))
def test_differences_of_a_norm_from_lapack_take_a_step_that_doubles_can_resolve(length):
    x, norm = np.ones((1, length)), np.sqrt(np.float64(length))
    slope = x / norm * weights([norm], 0)[0]
    options = {"derivative": Derivative("reverse", (0,)), "ord": 2, "axis": None}
    assert verdict_of_call("linalg.norm", [norm, slope], x, **options) == "pass"
    assert verdict_of_call("linalg.norm", [norm, slope * 1.0001], x, **options) == "inaccurate"


def test_a_slope_that_is_only_the_error_of_differences_decides_nothing():
    reverse, flat = Derivative("reverse", (0,)), np.zeros((4, 4))
    assert verdict_of_call("linalg.det", [np.float64(0), flat], flat + 1, derivative=reverse) == "undecided"
    assert verdict_of_call("linalg.det", [np.float64(1), flat], np.eye(4), derivative=reverse) == "wrong"


def test_a_result_that_underflows_in_the_reference_has_no_slope_to_judge_by():
    x, zero = np.eye(4) * 1e-100, np.float64(0)
    slope = np.eye(4) * 1e-300 * weights([zero], 0)[0]
    assert (
        verdict_of_call("linalg.det", [zero, slope], x, derivative=Derivative("reverse", (0,))) == "undecided"
    )


@pytest.mark.parametrize(("op", "options"), [("dot", {}), ("inner", {}), ("tensordot", {"axes": 1})])
def test_a_lone_zero_times_infinity_is_nan(op, options):
    a, b = np.array([[np.inf], [1], [np.nan]], "f4"), np.zeros((1, 1), "f4")
    assert verdict_of_call(op, np.array([[np.nan], [0], [np.nan]], "f4"), a, b, **options) == "pass"


def test_a_pseudo_inverse_is_finite_even_where_the_rank_is_in_doubt():
    a = np.ones((107, 202))
    assert verdict("linalg.pinv", lambda a: a.T * np.nan, dtype="float64", inputs=[a]) == "wrong"
    assert verdict("linalg.pinv", lambda a: a.T * 1e10, dtype="float64", inputs=[a]) == "undecided"


@pytest.mark.parametrize("op", ["linalg.det", "linalg.slogdet"])
@pytest.mark.parametrize(
    ("value", "due"), [(np.nan, "pass"), (0, "undecided"), (2, "wrong"), (np.inf, "wrong")]
)
def test_only_a_zero_pivot_may_keep_a_nan_from_a_determinant(op, value, due):
    a, value = np.ones((4, 4), "f4"), np.float32(value)
    a[0, 0] = np.nan
    with np.errstate(all="ignore"):
        assert verdict_of_call(op, value if op == "linalg.det" else (np.sign(value), np.log(value)), a) == due


@pytest.mark.parametrize(("op", "options"), [("svd", {"full_matrices": False}), ("qr", {})])
@pytest.mark.parametrize("is_constant", [True, False])
def test_only_repeated_elements_may_leave_a_factor_less_orthonormal(op, options, is_constant):
    a = np.ones((400, 2)) if is_constant else np.random.default_rng(0).uniform(1, 2, (400, 2))
    first, *others = getattr(np.linalg, op)(a, **options)
    nudged = first * [1, 1 + 100 * 2.0**-52]
    verdict = verdict_of_call(f"linalg.{op}", (nudged, *others), a, **options)
    assert verdict == ("pass" if is_constant else "inaccurate")
    assert verdict_of_call(f"linalg.{op}", (first * [1, 1 + 1e-12], *others), a, **options) != "pass"


@pytest.mark.parametrize("shape", [(513, 513), (5, 50_000)])
def test_lapack_passes_on_a_constant_matrix(shape):
    a = np.full(shape, 1.1)
    assert (
        verdict_of_call("linalg.svd", np.linalg.svd(a, full_matrices=False), a, full_matrices=False) == "pass"
    )


def cholesky_in_a_row(a):
    factor = np.zeros_like(a)
    for k in range(len(a)):
        column = a[k:, k] - np.cumsum(factor[k:, : k + 1] * factor[k, : k + 1], 1)[:, -1]
        factor[k:, k] = column / np.sqrt(column[0])
    return factor


def test_a_complex_term_may_lose_three_of_its_four_products_to_flushing():
    root = np.finfo("f4").tiny ** 0.5
    a, b = np.complex64([root * (0.97 + 1.03j)]), np.complex64([root * (0.99 - 0.96j)])
    kept = np.complex64([[1j * a.imag[0] * b.real[0]]])
    assert verdict_of_call("outer", kept, a, b) == "pass"
    assert verdict_of_call("outer", 4 * kept, 2 * a, 2 * b) in ("wrong", "inaccurate")


def test_cholesky_may_lose_the_terms_that_cannot_change_a_sum():
    a = load_function("linear_algebra/structures.py:positive_definite")(np.full((400, 400), 3.1, "f4"))
    a = a.astype("f4")
    factor = cholesky_in_a_row(a)
    wide = factor.astype(float)
    assert abs(wide @ wide.T - a).max() > 48 * 2.0**-23 * a.max()
    assert verdict_of_call("linalg.cholesky", factor, a) == "pass"
    assert verdict_of_call("linalg.cholesky", factor * np.float32(1 + 2.0**-17), a) == "inaccurate"


def test_cholesky_gets_no_more_room_where_every_term_counts():
    rows = np.random.default_rng(0).normal(size=(400, 400))
    a = (rows @ rows.T + 400 * np.eye(400)).astype("f4")
    factor = np.linalg.cholesky(a)
    assert verdict_of_call("linalg.cholesky", factor, a) == "pass"
    assert verdict_of_call("linalg.cholesky", factor * np.float32(1 + 28 * 2.0**-23), a) == "inaccurate"


@pytest.mark.parametrize("subscripts", ["ii,j->j", "ii,j"])
def test_a_trace_may_be_taken_before_it_meets_an_infinity(subscripts):
    a, b = np.float32([[2, 0], [0, -1]]), np.float32([np.inf])
    inputs = Data("a", a.shape, "float32"), Data("b", b.shape, "float32")
    call = Call("einsum", {"subscripts": subscripts, "operands0": {"input": 0}, "operands1": {"input": 1}}, 3)
    case = Case("einsum", "float32", "eager", inputs, (call,))
    verdicts = [verdict_on(case, [a, b], np.float32([got]), "jax") for got in (np.nan, np.inf, 1)]
    assert verdicts == ["pass", "pass", "wrong"]

"""The carried bound passes whatever a compiler may legally do, and little else."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from harness.core.recipe import Step
from harness.generate.arrays import expand_all
from harness.generate.chain_plan import plan_chains, search_chains
from tests.chains.graphs import CATALOGUE, SPEC, as_numpy, functions, space_of, verdict, verdict_on
from tests.judging import backend_of

f4, f8 = np.float32, np.float64
ROWS = Step("sum", {"axis": 0})


def cases_of(space, recipes):
    fitted = [recipe for recipe in map(space.fit, recipes) if recipe]
    varied = (replace(r, values=SPEC.values[i % len(SPEC.values)]) for i, r in enumerate(fitted))
    return [(case, expand_all(case)) for case in map(space.build, varied)]


@pytest.mark.parametrize(
    "name", [n for n, spec in CATALOGUE.chains.items() if spec.suits(backend_of("numpy"))]
)
def test_numpy_at_its_own_width_passes(name):
    space = space_of(CATALOGUE.chains[name])
    verdicts = Counter()
    for case, arrays in cases_of(space, [*plan_chains(space, 50, 0), *search_chains(space, 25, "0")]):
        found = verdict_on(case, arrays, as_numpy(case, arrays))
        assert found in ("pass", "undecided"), case
        verdicts[found] += 1
    assert verdicts["pass"] > 2 * verdicts["undecided"]


def test_wider_intermediates_pass_and_a_thousandth_too_much_fails():
    space, wrong = space_of(dtypes=("float32",)), Counter()
    for case, arrays in cases_of(space, plan_chains(space, 150, 1)):
        narrow = as_numpy(case, arrays)
        if narrow.dtype == f4 and "astype" not in functions(case):
            with np.errstate(over="ignore"):
                result = as_numpy(case, [a.astype(f8) if a.dtype == f4 else a for a in arrays]).astype(f4)
            found = verdict_on(case, arrays, result)
            assert found in ("pass", "undecided"), case
            if found == "pass" and np.nan_to_num(result).any():
                wrong[verdict_on(case, arrays, result * f4(1.001))] += 1
    assert wrong["elements"] > 9 * wrong["pass"]
    assert wrong["elements"] > 80


def test_a_fused_multiply_add_passes_where_it_differs_in_every_digit():
    a = np.full(3, 1 + 2**-12, f4)
    inputs = [a, a, -(a * a)]
    fused = (a.astype(f8) * a + inputs[2]).astype(f4)
    assert fused.all()
    for result in (fused, np.zeros(3, f4)):
        assert verdict(lambda *_, r=result: r, "multiply", "add", shape=(3,), inputs=inputs) == "pass"
    assert verdict(lambda *_: fused + f4(1e-5), "multiply", "add", shape=(3,), inputs=inputs) == "elements"


def test_regrouped_additions_pass():
    inputs = [f4([1e6]), f4([-1e6]), f4([0.01])]
    assert verdict(lambda a, b, c: a + (b + c), "add", "add", shape=(1,), inputs=inputs) == "pass"


def test_a_sum_in_a_row_passes_and_one_in_sixteen_bits_does_not():
    given = {"shape": (50_000,), "inputs": [np.full(50_000, 0.3, f4)]}
    assert verdict(lambda x: np.cumsum(x * x)[-1], "square", "sum", **given) == "pass"
    assert verdict(lambda x: f4(np.cumsum(x * x, dtype="f2")[-1]), "square", "sum", **given) == "elements"


def test_one_term_lost_among_many_shows_on_exact_values():
    given = {"shape": (200_000,), "inputs": [np.full(200_000, 2, f4)] * 2}
    assert verdict(lambda a, b: np.sum(abs(a * b)), "multiply", "abs", "sum", **given) == "pass"
    assert verdict(lambda a, b: np.sum(abs(a * b)[1:]), "multiply", "abs", "sum", **given) == "elements"


def test_a_comparison_is_left_open_only_where_rounding_decides_it():
    inputs = [f4([1, 1]), f4([np.e, 2])]
    for result, found in (([1, 1], "pass"), ([0, 1], "pass"), ([1, 0], "elements")):
        assert verdict(lambda *_, r=result: np.bool(r), "exp", "greater", shape=(2,), inputs=inputs) == found


def test_a_nan_from_an_input_is_due_and_one_that_a_call_makes_is_not():
    def skipping(x):
        return np.nansum(abs(x))

    assert verdict(skipping, "abs", "sum", shape=(2,), inputs=[f4([1, np.nan])]) == "elements"
    assert verdict(lambda x: x, "sqrt", "square", shape=(2,), inputs=[f4([-4, 4])]) == "pass"
    assert verdict(lambda x: x, "sqrt", "square", shape=(1,), inputs=[f4([-4])]) == "undecided"


def test_what_is_unknown_stays_unknown_through_casts():
    to_half, to_int = Step("astype", {"dtype": 0}), Step("astype", {"dtype": 3})
    given = {"shape": (1,), "inputs": [f4([-1])]}
    assert verdict(lambda x: np.int32([0]), "log", to_half, to_int, **given) == "undecided"


def test_a_quotient_by_what_may_be_zero_is_left_open():
    inputs = [f4([1]), f4([np.e])]
    steps = "exp", "subtract", "reciprocal"
    assert verdict(lambda *_: f4([np.inf]), *steps, shape=(1,), inputs=inputs) == "undecided"


def test_a_whole_power_of_a_negative_number_is_judged():
    given = {"shape": (1,), "inputs": [f4([1.5]), np.array(2, "i4")]}
    assert verdict(lambda *_: f4([2.25]), "negative", "power", **given) == "pass"
    assert verdict(lambda *_: f4([-2.25]), "negative", "power", **given) == "elements"


def test_integers_wrap_at_each_call():
    given = {"shape": (2,), "dtype": "int8", "inputs": [np.int8([100, 1])]}
    assert verdict(lambda x: np.int32(17), "square", "sum", **given) == "pass"
    assert verdict(lambda x: np.int32(10_001), "square", "sum", **given) == "elements"


def test_the_shape_and_the_dtype_count():
    assert verdict(lambda x: abs(x).sum(-1), "abs", ROWS) == "pass"
    assert verdict(lambda x: abs(x).sum(0), "abs", ROWS) == "shape"
    assert verdict(lambda x: abs(x).sum(-1, f8), "abs", ROWS) == "dtype"

"""The ordering family's oracles pass a right answer, and fail one that is slightly wrong."""

from dataclasses import replace

import numpy as np
import pytest

from harness.core.case import Data, Derivative
from harness.core.functions import load_function
from harness.core.recipe import Recipe
from harness.generate.arrays import expand, expand_all
from harness.generate.build import Space
from tests.judging import OPS, case_of_call, verdict, verdict_of_call, verdict_on

NAN = float("nan")


def descending_argsort(a, stable, descending):
    return np.argsort(-a, stable=True).astype("i4")


def reversed_argsort(a, stable, descending):
    return np.argsort(a, stable=True)[::-1].astype("i4")


def unique_backwards(x):
    values, index, inverse, counts = np.unique_all(x)
    return values[::-1], index[::-1], values.size - 1 - inverse, counts[::-1]


def unique_by_last_index(x):
    values, index, inverse, counts = np.unique_all(x[::-1])
    return values, x.size - 1 - index, inverse[::-1], counts


def union_padded_with(fill):
    def union(ar1, ar2, size):
        values = np.union1d(ar1, ar2)
        return np.pad(values, (0, size - values.size), constant_values=fill(values))

    return union


def quantile_by_weights(a, q):
    rank, ordered = np.float32(q) * np.float32(a.size - 1), np.sort(a)
    return ordered[int(rank)] * (1 - rank % 1) + ordered[int(rank) + 1] * (rank % 1)


def histogram_with_edges_moved(ulps):
    def histogram(a):
        edges = np.histogram_bin_edges(a)
        edges[1:-1] += ulps * np.spacing(edges[-1])
        return np.histogram(a, edges)

    return histogram


def half_open_histogram(a):
    edges = np.histogram_bin_edges(a)
    return np.histogram(a[a < edges[-1]], edges)


def density_times(factor):
    def histogram(a, density):
        values, edges = np.histogram(a, density=density)
        return values * factor, edges

    return histogram


def transposed_histogram(x, y):
    counts, *edges = np.histogram2d(x, y)
    return counts.T, *edges


DESCENDING = {"library": "jax", "inputs": [[1, 2, 1]], "picks": {"stable": 0, "descending": 0}}
SIZED = {"library": "jax", "picks": {"size": 0}}
TIES = {"values": "ties"}
CASES = {
    "a stable descending argsort": ("pass", "argsort", descending_argsort, DESCENDING),
    "a descending argsort that reverses ties": ("wrong", "argsort", reversed_argsort, DESCENDING),
    "another valid argpartition": ("pass", "argpartition", lambda a, k: np.argsort(a), {}),
    "an argpartition that repeats an index": (
        "wrong",
        "argpartition",
        lambda a, k: np.array([0, 1, 1]),
        {"inputs": [[1, 2, 2]]},
    ),
    "a lexsort by its last key alone": (
        "wrong",
        "lexsort",
        lambda keys: np.argsort(keys[-1], stable=True),
        {},
    ),
    "a search on the other side": ("wrong", "searchsorted", lambda a, v: np.searchsorted(a, v, "right"), {}),
    "unique values in another order": ("pass", "unique_all", unique_backwards, TIES),
    "the last index of each value": ("wrong", "unique_all", unique_by_last_index, TIES),
    "NaNs in another order": (
        "pass",
        "unique_inverse",
        lambda x: (np.sort(x), np.array([2, 0, 1])),
        {"inputs": [[NAN, 1, NAN]]},
    ),
    "a unique that is not sorted": ("wrong", "unique", lambda ar: np.unique(ar)[::-1], {}),
    "padding with the least value": ("pass", "union1d", union_padded_with(np.min), SIZED),
    "padding with the greatest value": ("wrong", "union1d", union_padded_with(np.max), SIZED),
    "an isin that ignores the last bit": (
        "wrong",
        "isin",
        lambda a, b: np.isin(a.view("i4") | 1, b.view("i4") | 1),
        {},
    ),
    "a quantile with a float32 rank": ("pass", "quantile", quantile_by_weights, {"shape": (50_000,)}),
    "a quantile a little further on": ("inaccurate", "quantile", lambda a, q: np.quantile(a, q + 1e-4), {}),
    "a quantile that skips NaNs": ("wrong", "quantile", np.nanquantile, {"values": "nan"}),
    "an interpolated median": ("pass", "median", lambda a: np.quantile(a, 0.5), {}),
    "the lower median": ("wrong", "median", np.min, {"inputs": [[1, 2]]}),
    "edges that are rounded otherwise": ("pass", "histogram", histogram_with_edges_moved(1), {}),
    "edges that are too far off": ("inaccurate", "histogram", histogram_with_edges_moved(16), {}),
    "a last bin without its right edge": ("wrong", "histogram", half_open_histogram, {}),
    "a density": ("pass", "histogram", density_times(1), {"picks": {"density": 0}}),
    "a density that is a little high": (
        "wrong",
        "histogram",
        density_times(1.0001),
        {"picks": {"density": 0}},
    ),
    "a transposed histogram": ("wrong", "histogram2d", transposed_histogram, {}),
    "counts that wrap": ("wrong", "bincount", lambda x: np.bincount(x) % 256, TIES),
}


@pytest.mark.parametrize(("expected", "op", "function", "settings"), CASES.values(), ids=CASES)
def test_verdict(expected, op, function, settings):
    assert verdict(op, function, **settings) == expected


@pytest.mark.parametrize("values", ["ordinary", "ties", "limits", "specials", "subnormal"])
@pytest.mark.parametrize("dtype", ["int8", "uint64", "bfloat16", "complex64"])
def test_operands_that_are_assumed_unique_are_so_and_overlap(dtype, values):
    recipe = Recipe("intersect1d", dtype, "eager", (100,), {"assume_unique": 0}, values=values)
    case = Space(OPS["intersect1d"], (dtype,), ("eager",), 1, 1).build(recipe)
    first, second = (set(array.tolist()) for array in expand_all(case))
    assert (case.call.args["assume_unique"], len(first), len(second)) == (True, 100, 100)
    assert first & second


def test_a_reading_of_subnormals_that_gives_another_shape_excuses_no_value():
    a, b = np.float32([0, 1e-40, 1]), np.float32([2])
    assert verdict_of_call("union1d", np.float32([0, 1, 2]), a, b) == "pass"
    assert verdict_of_call("union1d", np.float32([0, 1e-40, 1, 3]), a, b) == "wrong"


def test_a_table_that_promotion_leaves_unsorted_has_no_answer():
    reference = load_function(OPS["searchsorted"].reference)
    table = np.array([2**31, 1, 5], "u4")
    assert reference(table, np.uint32(7), sorter=np.array([1, 2, 0])) == 2
    with pytest.raises(ValueError, match="not sorted"):
        reference(table.astype("i4"), np.int32(7), sorter=np.array([1, 2, 0]))


def test_a_long_float16_table_is_in_order():
    x = expand(Data("a", (140000,), "float16", "magnitudes", ("-24", "-12"), seed=1025280668))
    rotated, falling = (load_function(f"ordering/structures.py:{name}") for name in ("rotated", "falling"))
    assert (np.diff(np.roll(rotated(x), -(x.size // 3))) >= 0).all()
    assert (np.diff(falling(x)) <= 0).all()


@pytest.mark.parametrize(
    ("dtype", "error", "expected"), [("f4", 0, "pass"), ("f4", 2**-18, "inaccurate"), ("f8", 2**-30, "wrong")]
)
def test_sums_that_numpy_gives_in_the_dtype_of_the_weights_are_judged_in_it(dtype, error, expected):
    a, weights = np.ones(2), np.array([0.09515657, 0.5789974], dtype)
    sums, edges = np.histogram(a, weights=weights)
    case, arrays = case_of_call("histogram", a, weights=None)
    case = replace(
        case,
        inputs=(*case.inputs, Data("weights", (2,), weights.dtype.name)),
        calls=(replace(case.call, args=case.call.args | {"weights": {"input": 1}}),),
    )
    assert verdict_on(case, [*arrays, weights], (sums * (1 + error), edges), "numpy") == expected


@pytest.mark.parametrize(("other", "due"), [(0, "undecided"), (5, "wrong")])
def test_a_derivative_is_undecided_only_where_the_two_sets_tie(other, due):
    sets, derivative = (np.float32([0]), np.float32([other])), Derivative("reverse", (0,))
    case, arrays = case_of_call("setdiff1d", *sets, derivative=derivative, size=1, fill_value=0.0)
    assert verdict_on(case, arrays, [np.float32([0]), np.float32([0])], "jax") == due

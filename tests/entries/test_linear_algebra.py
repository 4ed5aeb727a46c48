"""The conditions of specs/jax/linear_algebra.yaml."""

from dataclasses import replace

import numpy as np
import pytest

from harness.core.case import Derivative
from harness.core.functions import load_function
from tests.entries.conditions import CUBE, ENTRIES, covers, seen_in


def test_a_count_in_16_bits():
    entry, seen = "vector-norm-counts-in-16-bits", seen_in("linalg.vector_norm", CUBE.astype("f2"), ord=0)
    assert covers(entry, seen, got=2048, want=3000)
    assert not covers(entry, seen, got=35, want=36)


@pytest.mark.parametrize(("imag", "order", "holds"), [(np.nan, -2, True), (0, -2, False), (np.nan, 0, False)])
def test_an_infinity_with_a_nan_part(imag, order, holds):
    seen = seen_in("linalg.vector_norm", np.array([complex(np.inf, imag), 1]), ord=order)
    assert covers("norm-of-infinity-with-nan", seen, got=np.nan) == holds


@pytest.mark.parametrize(
    ("a", "holds"),
    [
        (np.ones((107, 202)), True),
        (np.ones((107, 202), "f4"), False),
        (np.ones((10, 202)), False),
        (np.eye(107, 202), False),
        (np.zeros((107, 202)), False),
    ],
)
def test_a_factorisation_of_low_rank(a, holds):
    entry, nans = "low-rank-factorisation-is-nan", np.full(len(a), np.nan)
    with np.errstate(divide="ignore"):
        assert covers(entry, seen_in("linalg.svdvals", a), got=[nans]) == holds
        assert covers(entry, seen_in("linalg.matrix_norm", a, ord=2), got=np.nan) == holds
        assert covers(entry, seen_in("linalg.matrix_rank", a), got=[np.array(0)]) == holds
        assert not covers(entry, seen_in("linalg.svdvals", a), got=[np.ones(len(a))])
        assert not covers(entry, seen_in("linalg.matrix_norm", a, ord=1), got=np.nan)


@pytest.mark.parametrize(("size", "got", "holds"), [(0, np.nan, True), (0, 1.0, False), (2, np.nan, False)])
def test_the_slope_of_an_empty_norm(size, got, holds):
    assert covers("norm-gradient-of-empty-is-nan", seen_in("linalg.norm", np.ones(size)), got=got) == holds


@pytest.mark.parametrize(
    ("shape", "options", "excess", "holds"),
    [
        ((3,) * 8, {"ord": 1}, 1.3, True),
        ((3,) * 8, {}, 50.0, False),
        ((3,) * 8, {"ord": np.inf}, 1.3, False),
        ((3,) * 8, {"axis": (0, 1)}, 1.3, False),
        ((1, 81, 81), {}, 1.3, False),
        ((15, 15, 15), {}, 1.3, True),
        ((2, 2, 10_000), {}, 10.0, False),
    ],
)
def test_a_norm_adds_in_a_row_over_many_axes(shape, options, excess, holds):
    seen = seen_in("linalg.vector_norm", np.ones(shape, "f4"), **options)
    assert covers("many-axis-norm-in-a-row", seen, excess=np.array(excess)) == holds


@pytest.mark.parametrize(
    ("columns", "order", "holds"), [(2048, np.inf, True), (2048, 2, False), (99, np.inf, False)]
)
def test_a_large_norm_drops_an_infinity_with_a_nan_only_where_there_is_one(columns, order, holds):
    x = np.ones((2, columns), "c8")
    x[0, :2] = complex(np.inf, np.nan), np.inf
    seen = replace(seen_in("linalg.norm", x, ord=order, axis=0), got=np.zeros(columns))
    covered = load_function(ENTRIES["norm-drops-infinity-with-nan"].when)(seen)
    assert np.flatnonzero(covered).tolist() == [0] * holds


@pytest.mark.parametrize(
    ("shape", "order", "holds"),
    [
        ((4, 1, 4, 5, 3, 4, 5), 3, True),
        ((4, 1, 4, 5, 3, 4, 5), 2, False),
        ((4, 2, 4, 5, 3, 4, 5), 3, False),
        ((4, 1, 4, 5, 3, 4, 4), 3, False),
        ((4, 1, 4, 5, 1, 12, 5), 3, False),
    ],
)
def test_a_norm_crashes_with_an_axis_of_one_beside_six_longer(shape, order, holds):
    seen = seen_in("linalg.vector_norm", np.ones(shape, "f4"), ord=order, axis=3)
    assert covers("high-rank-norm-segfault", seen) == holds


@pytest.mark.parametrize(
    ("b", "direction", "output", "got", "holds"),
    [
        ([2, 2], "reverse", 3, np.nan, True),
        ([2, 2], "reverse", 3, 1.0, False),
        ([2, 3], "reverse", 3, np.nan, False),
        ([2, 2], "forward", 4, [np.nan], True),
        ([2, 2], "forward", 3, [np.nan], False),
    ],
)
def test_lstsq_is_on_record_for_the_slope_of_no_residual(b, direction, output, got, holds):
    derivative = Derivative(direction, (0, 1))
    seen = seen_in("linalg.lstsq", np.ones((2, 1), "f4"), np.array(b, "f4"), derivative=derivative)
    assert covers("grad-lstsq-of-exact-fit", seen, output=output, got=np.array(got)) == holds


@pytest.mark.parametrize(
    ("diagonal", "got", "holds"),
    [
        ([0, 1, 1, 1], 0.0, True),
        ([0, 1, 1, 1], np.nan, False),
        ([1, 1, 1, 0], 0.0, False),
        ([0, 1, 1], 0.0, False),
    ],
)
def test_det_is_on_record_for_no_slope_after_an_early_zero_pivot(diagonal, got, holds):
    seen = seen_in("linalg.det", np.diag(diagonal).astype("f4"))
    assert covers("grad-det-with-early-zero-pivot", seen, got=np.array(got)) == holds

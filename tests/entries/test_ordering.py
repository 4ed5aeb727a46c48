"""The conditions of specs/jax/ordering.yaml."""

from dataclasses import replace

import numpy as np
import pytest

from harness.core.functions import load_function
from tests.entries.conditions import ENTRIES, covers, marks, seen_in


@pytest.mark.parametrize(("count", "length", "holds"), [(0, 3, True), (2, 0, True), (2, 3, False)])
def test_boolean_weights_with_nothing_to_count(count, length, holds):
    seen = seen_in("bincount", np.zeros(count, "i4"), weights=[True] * count, length=length)
    assert covers("bincount-of-nothing-is-boolean", seen, got="bool") == holds
    assert not covers("bincount-of-nothing-is-boolean", seen, got="int8")


@pytest.mark.parametrize(("others", "got", "holds"), [(0, 1.0, True), (0, 2.0, False), (1, 1.0, False)])
def test_the_padding_of_an_empty_intersection(others, got, holds):
    seen = seen_in("intersect1d", np.ones(1), np.zeros(others), size=1)
    assert covers("intersect1d-pads-with-lone-element", seen, got=np.array([got])) == holds


@pytest.mark.parametrize(("point", "shared", "bins"), [(0, True, [1, 2]), (0.1, True, []), (0, False, [])])
def test_the_bins_beside_an_edge_under_vmap(point, shared, bins):
    sample = np.array([point], "f4")
    seen = replace(
        seen_in("histogram", sample, bins=4, range=(-1, 1)),
        got=[np.zeros(4), np.linspace(-1, 1, 5)],
        batch=[sample if shared else np.stack([sample, sample])],
    )
    marked = load_function(ENTRIES["histogram-edges-are-not-those-used"].when)(seen)
    assert np.flatnonzero(marked).tolist() == bins


@pytest.mark.parametrize(
    ("width", "options", "bins"),
    [
        (25.0625, {}, [1]),
        (26, {}, []),
        (12.5, {}, []),
        (25.0625, {"density": False}, []),
        (25.0625, {"bins": np.linspace(1e6, 1e6 + 100, 5, dtype="f4")}, []),
    ],
)
def test_a_density_by_a_width_that_is_one_rounding_off(width, options, bins):
    options = {"bins": 4, "range": (1e6, 1e6 + 100), "density": True} | options
    seen = seen_in("histogram", np.float32([1e6 + 37]), **options)
    got = [np.array([0, 1 / width, 0, 1e-9]), np.linspace(1e6, 1e6 + 100, 5)]
    assert np.flatnonzero(marks("histogram-density-by-other-widths", seen, got=got)).tolist() == bins


@pytest.mark.parametrize("op", ["intersect1d", "setxor1d"])
@pytest.mark.parametrize(
    ("least", "options", "marked"),
    [
        (complex(np.inf, 1), {}, [1]),
        (complex(np.inf, -1), {}, []),
        (1j, {}, []),
        (complex(np.inf, 1), {"fill_value": 1}, []),
    ],
)
def test_padding_with_the_start_of_a_complex_minimum(op, least, options, marked):
    a = np.array([least], "c8")
    seen = seen_in(op, a, a if op == "intersect1d" else a[:0], size=3, **options)
    got, want = np.array([np.inf, np.inf, 0j]), np.full(3, least)
    assert np.flatnonzero(marks("set-pads-with-real-infinity", seen, got=got, want=want)).tolist() == marked


@pytest.mark.parametrize(
    ("size", "padding", "holds"), [(4096, 3, True), (4095, 3, False), (4096, 7, False), (8, np.nan, True)]
)
def test_padding_after_a_nan(size, padding, holds):
    seen = seen_in("setxor1d", np.float32([1, 3]), np.float32([np.nan]), size=size)
    got = np.concatenate([[1, 3, np.nan], np.full(size - 3, padding)])
    assert covers("setxor1d-pads-with-nan", seen, got=got) == (holds and np.isnan(padding))
    assert covers("setxor1d-pads-with-any-element", seen, got=got) == (holds and not np.isnan(padding))


@pytest.mark.parametrize(
    ("dtype", "far", "count", "holds"),
    [
        ("i1", 3 * 2**30, 2, True),
        ("i1", 3 * 2**30, 1, False),
        ("u1", 3 * 2**30, 2, False),
        ("i1", 9, 2, False),
    ],
)
def test_histogram2d_is_on_record_only_for_the_bins_of_wrapped_points(dtype, far, count, holds):
    x = np.array([0, far], "u4")
    seen = seen_in("histogram2d", x, np.array([0, 1], dtype), bins=1)
    got = [np.array([[count]]), np.sort(x.astype("i4")).astype(float), np.array([0.0, 1.0])]
    assert np.all(marks("histogram2d-wraps-integers", seen, dtype="float32", got=got)) == holds

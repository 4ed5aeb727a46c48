"""The conditions of specs/jax/reductions.yaml."""

from dataclasses import replace

import numpy as np
import pytest

from tests.entries.conditions import covers, seen_in


@pytest.mark.parametrize(("op", "weights"), [("average", "weights"), ("trapezoid", "x")])
@pytest.mark.parametrize(
    ("shape", "dtype", "holds"),
    [
        ((1, 5000), "f4", True),
        ((1, 5000), "f8", False),
        ((1, 4000), "f4", False),
        ((2, 5000), "f4", False),
        ((5000,), "f4", False),
    ],
)
def test_a_weighted_sum_in_a_batch_of_one(op, weights, shape, dtype, holds):
    entry, a = "batch-of-one-in-a-row", np.ones(shape, dtype)
    fields = {"batch": [a], "want": a.sum(-1), "excess": 3}
    seen = replace(seen_in(op, a, axis=-1, **{weights: a.tolist()}), **fields)
    assert covers(entry, seen) == holds
    assert not covers(entry, seen, excess=1000)
    assert not covers(entry, seen_in(op, a, axis=-1), **fields)


@pytest.mark.parametrize(
    ("count", "dtype", "got", "holds"),
    [(65522, "f2", 0, True), (65000, "f2", 0, False), (65522, "f4", 0, False), (65522, "f2", 2, False)],
)
def test_a_count_of_observations_in_float16(count, dtype, got, holds):
    seen = seen_in("cov", np.ones(count, dtype))
    assert covers("cov-float16-count-overflows", seen, got=np.array(got), want=np.array(1)) == holds


@pytest.mark.parametrize(
    ("op", "count", "got", "holds"),
    [
        ("nanmean", 70000, 0, True),
        ("nanmean", 60000, 0, False),
        ("nanmean", 70000, 2, False),
        ("mean", 70000, 0, False),
    ],
)
def test_the_count_of_a_float16_mean(op, count, got, holds):
    seen = seen_in(op, np.ones(count, "f2"))
    assert covers("half-mean-count-overflows", seen, got=np.array(got), want=np.array(1)) == holds
    assert not covers("half-mean-count-overflows", seen, got=np.array(np.nan), want=np.array(1))


@pytest.mark.parametrize(
    ("op", "shape", "mask", "axis", "got", "holds"),
    [
        ("mean", (2, 4097, 5), (4097, 5), None, 0.7, True),
        ("mean", (2, 4097, 5), (5,), (-1, 0), 0.7, True),
        ("var", (2, 4097, 5), (4097, 5), None, 1.3, True),
        ("mean", (2, 4097, 5), (4097, 5), None, 1.3, False),
        ("mean", (2, 4097, 5), (4097, 5), (1, 2), 0.7, False),
        ("mean", (2, 4097, 5), (5,), (0, 1), 0.7, False),
        ("mean", (2, 4097, 5), (2, 1, 1), None, 0.7, False),
        ("mean", (2, 33, 5), (33, 5), None, 0.7, False),
        ("nanmean", (2, 4097, 5), (4097, 5), None, 0.7, False),
    ],
)
def test_a_mask_is_overcounted_only_if_broadcast_along_the_first_axis(op, shape, mask, axis, got, holds):
    seen = seen_in(op, np.ones(shape), axis=axis, where=np.ones(mask, bool))
    assert covers("count-of-broadcast-mask-races", seen, got=np.array([got]), want=np.ones(1)) == holds


@pytest.mark.parametrize(("p", "holds"), [([1e-6, 50], True), ([0.5, 50], False), ([50, 1e-6], False)])
def test_unwrap_loses_a_slope_only_on_a_rise_of_half_periods(p, holds):
    seen = seen_in("unwrap", np.array(p, "f4"), period=4.0)
    assert covers("unwrap-gradient-at-half-a-period", seen) == holds

"""The conditions of specs/jax/signal.yaml."""

from dataclasses import replace

import numpy as np
import pytest

from harness.core.case import Derivative
from tests.entries.conditions import ENTRIES, covers, seen_in


@pytest.mark.parametrize(
    ("op", "shape", "norm", "error", "holds"),
    [
        ("ifft2", (32, 32), "forward", 2e-34, True),
        ("ifft2", (32, 32), "forward", 2e-33, False),
        ("ifft2", (32, 32), "forward", np.nan, False),
        ("ifft2", (32, 32), "ortho", 2e-34, False),
        ("ifft2", (32, 32), "backward", 1e-38, False),
        ("ifft2", (1024, 2), "ortho", 5e-34, True),
        ("ifftn", (1024,), "forward", 1e-38, False),
        ("irfftn", (64, 2, 2, 2, 2), "forward", 7e-34, True),
        ("irfftn", (64, 2, 2, 2), "forward", 1e-38, False),
    ],
)
def test_what_an_inverse_transform_loses_by_scaling_early(op, shape, norm, error, holds):
    seen = seen_in(f"fft.{op}", np.full(shape, 2e-37, "f4"), norm=norm)
    want = getattr(np.fft, op)(np.full(shape, 2e-37), norm=norm)
    assert covers("inverse-fft-scales-too-early", seen, got=want - error, want=want) == holds


def test_nans_from_another_lane():
    entry, seen = "batched-convolution-mixes-lanes", seen_in("convolve", np.ones(3), np.ones(2))
    seen = replace(seen, lanes=2, got=np.array([np.nan]), batch=[np.array([1, np.inf])])
    assert covers(entry, seen)
    assert not covers(entry, seen, batch=[np.ones(2)])
    assert not covers(entry, seen, got=np.zeros(1))
    assert not covers(entry, seen, dtype="float32")


@pytest.mark.parametrize(
    ("first", "holds"), [([1j, 1], True), ([1e-40 + 1j, 1], True), ([1e-40, 1j], True), ([0, 1, 1j], False)]
)
def test_a_leading_imaginary_coefficient(first, holds):
    seen = seen_in("polymul", np.array(first, "c8"), np.ones(2, "c8"), trim_leading_zeros=True)
    assert covers("polymul-trims-imaginary", seen) == holds


@pytest.mark.parametrize(
    ("factor", "trims", "got", "holds"),
    [
        (1j, True, 0, True),
        (1j, True, 2, False),
        (1j, True, np.nan, False),
        (1j, False, 0, False),
        (1 + 1j, True, 0, False),
    ],
)
def test_an_imaginary_factor(factor, trims, got, holds):
    seen = seen_in("polymul", np.ones(2, "c8"), np.array([factor], "c8"), trim_leading_zeros=trims)
    assert covers("polymul-by-imaginary-is-zero", seen, got=np.full(2, got)) == holds


def test_a_clean_lane_of_roots_beside_an_infinite_one():
    entry, roots = "batched-poly-mixes-lanes", np.array([1, 1j, 0])
    seen = replace(seen_in("poly", roots), lanes=2, got=np.array([1, np.nan, np.nan, np.nan]))
    assert "poly" in ENTRIES[entry].ops
    assert covers(entry, seen, batch=[np.array([roots, [1, np.inf, 2]])])
    assert not covers(entry, seen, batch=[np.array([roots, roots])])
    spoilt = np.array([1, np.inf, 2], complex)
    assert not covers(entry, seen, batch=[np.array([roots, spoilt])], got=np.array([np.nan, 1, 1, 1]))
    assert not covers(entry, seen, batch=[np.array([roots, spoilt])], arrays=[spoilt])


@pytest.mark.parametrize(
    ("flags", "length", "is_covered"),
    [([False] * 3, 1, True), ([True] * 3, 1, False), ([False] * 3, 2, False), ([False], 3, False)],
)
def test_false_times_nan_in_a_convolution(flags, length, is_covered):
    operands = np.array(flags), np.full(length, np.nan, "f4")
    want = np.convolve(*operands)
    seen = seen_in("convolve", *operands)
    assert covers("convolution-false-times-nan", seen, want=want, got=np.zeros_like(want)) == is_covered


@pytest.mark.parametrize(
    ("start", "num", "direction", "inputs", "holds"),
    [
        ((3,) * 6, 7, "reverse", (0, 1), True),
        ((3,) * 6, 7, "reverse", (0,), False),
        ((3,) * 6, 7, "forward", (0, 1), False),
        ((3,) * 6, 5, "reverse", (1,), False),
        ((4,) * 5, 7, "reverse", (1,), False),
    ],
)
def test_a_range_crashes_in_the_gradient_of_a_broadcast_end(start, num, direction, inputs, holds):
    seen = seen_in("linspace", np.ones(start, "f4"), np.ones((), "f4"), num)
    case = replace(seen.case, mode="grad", derivative=Derivative(direction, inputs, 0))
    assert covers("range-gradient-high-rank-segfault", seen, case=case) == holds


@pytest.mark.parametrize(
    ("columns", "options", "output", "excess", "holds"),
    [
        ((2,), {}, 0, 2.0, True),
        ((2,), {"full": True}, 1, 135.0, True),
        ((2,), {"cov": True}, 1, 135.0, True),
        ((2,), {}, 0, 135.0, False),
        ((2,), {"cov": "unscaled"}, 1, 2.0, False),
        ((2,), {"full": True}, 3, 2.0, False),
        ((1,), {}, 0, 2.0, False),
        ((), {}, 0, 2.0, False),
    ],
)
def test_a_fit_adds_in_a_row_for_several_columns(columns, options, output, excess, holds):
    seen = seen_in("polyfit", np.ones(30_000, "f4"), np.ones((30_000, *columns), "f4"), 0, **options)
    assert covers("polyfit-of-columns-in-a-row", seen, output=output, excess=np.array(excess)) == holds


@pytest.mark.parametrize(("x", "holds"), [(False, True), (True, False), (np.float32(0), False)])
def test_a_polynomial_loses_a_nan_only_at_false(x, holds):
    seen = seen_in("polyval", np.array([np.nan, 1], "f4"), np.array([x]))
    assert covers("polyval-false-times-nan", seen, got=np.ones(1), want=np.array([np.nan])) == holds


@pytest.mark.parametrize(
    ("x", "knots", "left", "got", "holds"),
    [
        (np.inf, [np.inf], None, np.nan, True),
        (1, [np.inf], "extrapolate", np.nan, True),
        (1, [np.inf], None, np.nan, False),
        (np.inf, [np.inf], None, 0, False),
        (1, [1], None, np.nan, False),
        (np.inf, [1, np.inf], None, np.nan, False),
    ],
)
def test_interp_is_on_record_for_the_nan_of_a_lone_infinite_knot(x, knots, left, got, holds):
    xp = np.array(knots, "f4")
    seen = seen_in("interp", np.array([x], "f4"), xp, np.ones_like(xp), left=left)
    assert covers("interp-one-infinite-knot", seen, got=np.array([got])) == holds


@pytest.mark.parametrize(
    ("x", "got", "holds"),
    [
        (0, np.nan, True),
        (0, 5.0, False),
        (1, np.nan, False),
        (0, [[1, np.nan]], True),
        (0, [[np.nan, 0]], False),
        (1, [[1, np.nan]], False),
    ],
)
def test_vander_is_on_record_for_the_slope_of_its_ones_at_zero(x, got, holds):
    assert (
        covers("grad-vander-at-zero", seen_in("vander", np.array([x], "f4"), 2), got=np.array(got)) == holds
    )

"""An entry's condition holds for its fault, and not for the nearest call that does not have it."""

from dataclasses import replace

import numpy as np
import pytest

from harness.checks.record import Seen
from harness.checks.transfer import Transfer
from harness.core.case import Data, Derivative
from harness.core.functions import load_function
from harness.oracle.growth import Reading
from harness.spec.catalogue import load_catalogue
from tests.judging import case_of_call

ENTRIES = load_catalogue().differences
CUBE = np.ones((2, 3, 6), "f4")


def seen_in(op, *args, **options):
    case, arrays = case_of_call(op, *args, **options)
    return Seen(case, arrays, case.dtype)


def marks(entry, seen, **fields):
    with np.errstate(all="ignore"):
        return load_function(ENTRIES[entry].when)(replace(seen, **fields))


def covers(entry, seen, **fields):
    return bool(np.any(marks(entry, seen, **fields)))


@pytest.mark.parametrize(
    ("key", "is_misplaced"),
    [
        (np.s_[:, True, :, -1], True),
        (np.s_[:, 1, :, True], True),
        (np.s_[:, True, :, True], True),
        (np.s_[None, 0, True], True),
        (np.s_[:, 1, True, 2], True),
        (np.s_[:, -1, True], False),
        (np.s_[:, True, 1], False),
        (np.s_[True, None], False),
        (np.s_[None, 0, :, 1], False),
    ],
)
def test_boolean_scalars_in_a_subscript(key, is_misplaced):
    assert covers("index-boolean-scalar-is-misplaced", seen_in("getitem", CUBE, key)) == is_misplaced


@pytest.mark.parametrize(
    ("index", "mode", "holds"), [(8, "clip", True), (1, "clip", False), (8, "drop", False)]
)
def test_the_gradient_of_a_clipped_maximum(index, mode, holds):
    seen = seen_in("at.max", CUBE, index, np.ones((), "f4"), mode=mode)
    assert covers("at-extreme-gradient-ignores-mode", seen) == holds


def test_nans_from_another_lane():
    entry, seen = "batched-convolution-mixes-lanes", seen_in("convolve", np.ones(3), np.ones(2))
    seen = replace(seen, lanes=2, got=np.array([np.nan]), batch=[np.array([1, np.inf])])
    assert covers(entry, seen)
    assert not covers(entry, seen, batch=[np.ones(2)])
    assert not covers(entry, seen, got=np.zeros(1))
    assert not covers(entry, seen, dtype="float32")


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


def test_a_count_in_16_bits():
    entry, seen = "vector-norm-counts-in-16-bits", seen_in("linalg.vector_norm", CUBE.astype("f2"), ord=0)
    assert covers(entry, seen, got=2048, want=3000)
    assert not covers(entry, seen, got=35, want=36)


@pytest.mark.parametrize(("divisor", "holds"), [(3e38, True), (3e30, False)])
def test_the_reciprocal_of_an_update(divisor, holds):
    seen = seen_in("at.divide", CUBE, 0, np.array(divisor, "f4"))
    assert covers("divide-by-reciprocal", seen, want=CUBE) == holds


def test_a_subnormal_divisor():
    entry, nans = "divmod-by-subnormal-is-nan", CUBE * np.nan
    subnormal, normal = (seen_in("divmod", CUBE, np.array(x, "f4")) for x in (1e-40, 1e-30))
    assert covers(entry, subnormal, got=nans, want=CUBE)
    assert not covers(entry, subnormal, got=CUBE, want=CUBE)
    assert not covers(entry, normal, got=nans, want=CUBE)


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


@pytest.mark.parametrize(("imag", "order", "holds"), [(np.nan, -2, True), (0, -2, False), (np.nan, 0, False)])
def test_an_infinity_with_a_nan_part(imag, order, holds):
    seen = seen_in("linalg.vector_norm", np.array([complex(np.inf, imag), 1]), ord=order)
    assert covers("norm-of-infinity-with-nan", seen, got=np.nan) == holds


@pytest.mark.parametrize(("count", "length", "holds"), [(0, 3, True), (2, 0, True), (2, 3, False)])
def test_boolean_weights_with_nothing_to_count(count, length, holds):
    seen = seen_in("bincount", np.zeros(count, "i4"), weights=[True] * count, length=length)
    assert covers("bincount-of-nothing-is-boolean", seen, got="bool") == holds
    assert not covers("bincount-of-nothing-is-boolean", seen, got="int8")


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


@pytest.mark.parametrize(("size", "got", "holds"), [(0, 0, True), (0, 1, False), (2, 0, False)])
def test_the_padding_of_no_indices(size, got, holds):
    condition = np.zeros(size, bool)
    seen = seen_in("nonzero", condition, size=2, fill_value=-1)
    assert covers("nonzero-of-empty-ignores-fill", seen, got=got) == holds
    assert not covers("nonzero-of-empty-ignores-fill", seen_in("nonzero", condition, size=2), got=got)


@pytest.mark.parametrize(("size", "got", "holds"), [(0, np.nan, True), (0, 1.0, False), (2, np.nan, False)])
def test_the_slope_of_an_empty_norm(size, got, holds):
    assert covers("norm-gradient-of-empty-is-nan", seen_in("linalg.norm", np.ones(size)), got=got) == holds


@pytest.mark.parametrize(("others", "got", "holds"), [(0, 1.0, True), (0, 2.0, False), (1, 1.0, False)])
def test_the_padding_of_an_empty_intersection(others, got, holds):
    seen = seen_in("intersect1d", np.ones(1), np.zeros(others), size=1)
    assert covers("intersect1d-pads-with-lone-element", seen, got=np.array([got])) == holds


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
    ("shape", "key", "holds"),
    [
        ((3, 0), np.s_[None, 1, True], True),
        ((3, 2), np.s_[None, 1, True], False),
        ((3, 0), np.s_[1, True], False),
    ],
)
def test_a_boolean_scalar_in_a_subscript_of_nothing(shape, key, holds):
    assert covers("index-boolean-scalar-of-empty-raises", seen_in("getitem", np.ones(shape), key)) == holds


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


def moved(*shapes):
    return [Transfer(f"aval=ShapedArray(int32{list(shape)})") for shape in shapes]


def mask(entry, seen, got):
    return list(load_function(ENTRIES[entry].when)(replace(seen, got=got)))


def test_python_numbers_explain_only_as_many_uploads_as_there_are_numbers():
    entry, seen = "python-numbers-are-uploaded", seen_in("sum", CUBE, initial=2.5, axis=0)
    assert mask(entry, seen, moved((), ())) == [True, False]
    assert mask(entry, seen, moved((36,))) == [False]
    assert mask(entry, replace(seen, case=replace(seen.case, mode="jit")), moved(())) == [False]


def test_neither_constants_nor_static_indices_explain_an_upload_of_data():
    assert mask("eager-constants-are-uploaded", seen_in("std", CUBE), moved((), (1,))) == [True, False]
    sliced = seen_in("getitem", CUBE, np.s_[1:])
    assert mask("static-indices-are-uploaded", sliced, moved((), (0,), (6,))) == [True, True, False]
    assert mask("masks-are-expanded-on-the-host", sliced, moved((6,))) == [False]
    assert mask("masks-are-expanded-on-the-host", seen_in("getitem", CUBE, CUBE > 0), moved((6,))) == [True]


@pytest.mark.parametrize(
    ("method", "bytes_a_pair", "holds"), [("auto", 1, True), ("auto", 4, False), ("sort", 1, False)]
)
def test_isin_is_on_record_for_one_byte_a_pair_and_no_more(method, bytes_a_pair, holds):
    seen = seen_in("isin", np.ones(9000, "f4"), np.ones(9000, "f4"), method=method)
    reading = Reading(9000, bytes_a_pair * 9000**2, 81_000, 9000, "peak resident memory")
    assert covers("isin-quadratic-memory", seen, got=reading) == holds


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
    ("size", "padding", "holds"), [(4096, 3, True), (4095, 3, False), (4096, 7, False), (8, np.nan, True)]
)
def test_padding_after_a_nan(size, padding, holds):
    seen = seen_in("setxor1d", np.float32([1, 3]), np.float32([np.nan]), size=size)
    got = np.concatenate([[1, 3, np.nan], np.full(size - 3, padding)])
    assert covers("setxor1d-pads-with-nan", seen, got=got) == (holds and np.isnan(padding))
    assert covers("setxor1d-pads-with-any-element", seen, got=got) == (holds and not np.isnan(padding))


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
    ("dtype", "x", "got", "holds"),
    [
        ("i2", 2**32 - 3, 2.8198421, True),
        ("i2", 2**32 - 3, 1.0, False),
        ("i2", 3, 0.32175055, False),
        ("u2", 2**32 - 3, 2.8198421, False),
        ("f4", 2**32 - 3, 2.8198421, False),
    ],
)
def test_atan2_is_on_record_only_for_the_angle_of_wrapped_integers(dtype, x, got, holds):
    seen = seen_in("atan2", np.ones(1, dtype), np.array([x], "u4"))
    assert covers("atan2-wraps-integers", seen, dtype="float32", got=np.array([got])) == holds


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


@pytest.mark.parametrize(
    ("x1", "direction", "output", "holds"),
    [
        (1e-34, "reverse", 3, True),
        (1e-34, "forward", 3, True),
        (1e-34, "forward", 2, False),
        (1e-34, "reverse", 2, False),
        (-1e-34, "reverse", 3, False),
        (1.0005e-34, "reverse", 3, False),
    ],
)
def test_a_flushed_remainder_spoils_only_its_own_slope_in_divmod(x1, direction, output, holds):
    seen = seen_in("divmod", np.array([x1], "f4"), np.array([-9e-38], "f4"))
    case = replace(seen.case, mode="grad", derivative=Derivative(direction, (0, 1), 0))
    assert covers("divmod-slope-of-flushed-remainder", seen, case=case, output=output) == holds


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


@pytest.mark.parametrize("op", ["isclose", "allclose"])
@pytest.mark.parametrize(
    ("dtype", "b", "got", "holds"),
    [
        ("i4", 2**32 - 1, True, True),
        ("i4", 2**32 - 9, True, False),
        ("i4", 5, False, False),
        ("f4", 2**32 - 1, True, False),
    ],
)
def test_closeness_is_on_record_only_for_wrapped_integers(op, dtype, b, got, holds):
    seen = seen_in(op, np.array([-1], dtype), np.array([b], "u4"))
    assert covers("closeness-of-wrapped-integers", seen, dtype="float32", got=np.array([got])) == holds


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
    ("factor", "got", "holds"),
    [(False, 0, True), (False, 1, False), (True, 0, False), (np.float32(0), 0, False)],
)
def test_an_update_loses_a_nan_only_to_false(factor, got, holds):
    seen = seen_in("at.multiply", np.full(2, np.nan, "f4"), np.s_[:1], np.array([factor]))
    assert covers("update-by-false-is-zero", seen, got=np.array([got, 0])) == holds


@pytest.mark.parametrize(("x", "holds"), [(False, True), (True, False), (np.float32(0), False)])
def test_a_polynomial_loses_a_nan_only_at_false(x, holds):
    seen = seen_in("polyval", np.array([np.nan, 1], "f4"), np.array([x]))
    assert covers("polyval-false-times-nan", seen, got=np.ones(1), want=np.array([np.nan])) == holds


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


@pytest.mark.parametrize(("p", "holds"), [([1e-6, 50], True), ([0.5, 50], False), ([50, 1e-6], False)])
def test_unwrap_loses_a_slope_only_on_a_rise_of_half_periods(p, holds):
    seen = seen_in("unwrap", np.array(p, "f4"), period=4.0)
    assert covers("unwrap-gradient-at-half-a-period", seen) == holds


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
    ("shape", "x", "got", "holds"),
    [
        (3, 1e-40, -103.97208, True),
        (4, 1e-40, -103.97208, False),
        ((1, 3), 1e-40, -103.97208, False),
        (3, 1e-30, -103.97208, False),
        (3, 1e-40, -87.3, False),
    ],
)
def test_log_is_on_record_for_one_value_of_subnormals_in_a_short_vector(shape, x, got, holds):
    seen = seen_in("log", np.full(shape, x, "f4"))
    got = np.full(shape, got, "f4").astype(float)
    assert covers("short-log-of-subnormal", seen, batch=seen.arrays, got=got) == holds


@pytest.mark.parametrize(
    ("direction", "inputs", "holds"),
    [("reverse", (1,), True), ("reverse", (0, 1), False), ("reverse", (0,), False), ("forward", (1,), False)],
)
def test_pad_is_on_record_for_the_gradient_of_its_constants_alone(direction, inputs, holds):
    seen = seen_in("pad", CUBE, 1, derivative=Derivative(direction, inputs))
    case = replace(seen.case, inputs=(*seen.case.inputs, Data("constant_values", (), "float32")))
    assert covers("pad-gradient-of-constants-raises", seen, case=case) == holds


@pytest.mark.parametrize(
    ("a", "low", "got", "holds"),
    [
        (2**32 - 2, "u4", -2, True),
        (2**32 - 2, "u4", 0, False),
        (2**32 - 2, "i2", -2, False),
        (7, "u4", 1, False),
    ],
)
def test_clip_is_on_record_for_what_wraps_after_its_lower_limit(a, low, got, holds):
    seen = seen_in("clip", np.array([a], "u4"), np.ones(1, low), np.ones(1, "i2"))
    case = replace(seen.case, inputs=tuple(replace(data, operand=True) for data in seen.case.inputs))
    assert (
        covers("clip-wraps-between-its-limits", seen, case=case, dtype="int32", got=np.array([got])) == holds
    )

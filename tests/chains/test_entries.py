"""JAX's faults in chains are on record as narrowly as their causes."""

from dataclasses import replace

import numpy as np
import pytest

from harness.checks.base import lanes_of
from harness.core.functions import load_function
from harness.core.recipe import Step
from harness.generate.arrays import expand_all
from harness.known.entries import FailedCall
from harness.oracle.chains import ChainEvidence
from tests.chains.graphs import CATALOGUE, SPEC, functions, recipe_of, space_of
from tests.judging import backend_of, numpy_reference

SATURATES, RACES = "fused-byte-arithmetic-saturates", "sum-of-broadcast-races"
DROPS, SQUARE = "fused-maximum-drops-nan", "abs-of-wrapped-square"
FACTORS, AS_FLOATS = "summed-broadcast-reads-other-factors", "bytes-reduced-as-floats-do-not-wrap"
ROUNDS, RESTART = "byte-cast-of-inner-products-rounds", "fused-weighted-sums-start-over"
BESIDE_PRODUCTS = "maximum-drops-nan-of-variances-and-inner-products"


@pytest.mark.parametrize(
    ("entry", "steps", "dtype", "size", "holds"),
    [
        (SATURATES, ["negative", "max"], "uint8", 4096, True),
        (SATURATES, ["square", "min"], "int8", 4096, True),
        (SATURATES, ["negative", "max"], "int16", 4096, False),
        (SATURATES, ["negative", "max"], "uint8", 512, False),
        (SATURATES, ["negative", "sum"], "uint8", 4096, False),
        (SATURATES, ["max", "add"], "uint8", 4096, True),
        (SQUARE, ["square", "abs"], "int32", 4, True),
        (SQUARE, ["abs", "square"], "int32", 4, False),
        (SQUARE, ["multiply", "abs"], "int32", 4, False),
        (RACES, ["broadcast_to", "sum"], "float32", 20485, True),
        (RACES, ["broadcast_to", "sum"], "float32", 4096, False),
        (RACES, ["broadcast_to", "max"], "float32", 20485, False),
        (RACES, ["negative", "sum"], "float32", 20485, False),
    ],
)
def test_a_condition_holds_for_its_fault_alone(entry, steps, dtype, size, holds):
    case = space_of(top=2**17, dtypes=SPEC.dtypes).build(recipe_of(*steps, shape=(size,), dtype=dtype))
    assert functions(case) == steps
    (seen,) = lanes_of(case, expand_all(case))
    assert load_function(CATALOGUE.differences[entry].when)(seen) == holds


@pytest.mark.parametrize(
    ("steps", "size", "element", "holds"),
    [
        (["maximum", "sum"], 4096, "nan", True),
        (["sum", "minimum"], 4096, "nan", True),
        (["maximum", "sum"], 4096, "2", False),
        (["maximum", "sum"], 512, "nan", False),
        (["maximum", "cumsum"], 4096, "nan", False),
        (["add", "sum"], 4096, "nan", False),
    ],
)
def test_a_dropped_nan_needs_a_nan(steps, size, element, holds):
    case = space_of(top=2**17).build(recipe_of(*steps, shape=(size,)))
    arrays = [array.copy() for array in expand_all(case)]
    arrays[0][5] = float(element)
    (seen,) = lanes_of(case, arrays)
    assert load_function(CATALOGUE.differences[DROPS].when)(seen) == holds


def holds_for(entry, case, shapes, lanes=1, least=1, has_nan=False):
    """With values from `least` to twice that in inputs of these shapes."""
    inputs = tuple(
        replace(data, shape=shape, weak=False) for data, shape in zip(case.inputs, shapes, strict=True)
    )
    case, rng = replace(case, inputs=inputs), np.random.default_rng(0)
    arrays = [rng.uniform(least, 2 * least, data.shape).astype(data.dtype) for data in inputs]
    if has_nan:
        arrays[0].flat[0] = np.nan
    results = ChainEvidence(SPEC, backend_of("jax"), case, arrays, numpy_reference).results
    seen = FailedCall(case, arrays, case.dtype, lanes, results=results)
    return load_function(CATALOGUE.differences[entry].when)(seen)


def with_args(case, function, **args):
    calls = (
        replace(call, args=call.args | args) if call.function == function else call for call in case.calls
    )
    return replace(case, calls=tuple(calls))


@pytest.mark.parametrize(
    ("steps", "rows", "factors", "holds"),
    [
        (["broadcast_to", "multiply", Step("sum", {"axis": 0})], 1024, (1024, 1), True),
        (["broadcast_to", "divide", Step("mean", {"axis": 0})], 1024, (1024, 1), True),
        (["broadcast_to", "multiply", Step("sum", {"axis": 0})], 1024, (2, 1024, 1), False),
        (["broadcast_to", "multiply", Step("sum", {"axis": 0})], 100, (100, 1), False),
        (["broadcast_to", "multiply", "sum"], 1024, (1024, 1), False),
        (["broadcast_to", "add", Step("sum", {"axis": 0})], 1024, (1024, 1), False),
        (["multiply", "broadcast_to", Step("sum", {"axis": 0})], 1024, (1024, 1), False),
        (["broadcast_to", "multiply", Step("max", {"axis": 0})], 1024, (1024, 1), False),
    ],
)
def test_other_rows_factors_need_a_scaled_broadcast_and_one_summed_axis(steps, rows, factors, holds):
    case = space_of(top=2**17).build(recipe_of(*steps, shape=(rows, 2)))
    assert len(case.calls) == len(steps)
    case = with_args(case, "broadcast_to", shape=[2, rows, 2])
    assert holds_for(FACTORS, case, [(rows, 2), factors]) == holds


@pytest.mark.parametrize(
    ("first", "shapes", "dtype", "target", "lanes", "holds"),
    [
        ("matmul", [(2,), (2,)], "float32", "int8", 4096, True),
        ("matmul", [(4096, 1, 2), (4096, 2, 1)], "float32", "int8", 1, True),
        ("matmul", [(4096, 2, 2), (4096, 2, 2)], "float32", "int8", 1, False),
        ("matmul", [(4096, 2, 2), (4096, 2, 1)], "float32", "int8", 1, False),
        ("matmul", [(4096, 1, 2), (2, 1)], "float32", "int8", 1, False),
        ("matmul", [(2,), (2,)], "float32", "int8", 4095, False),
        ("matmul", [(2,), (2,)], "float32", "int16", 4096, False),
        ("matmul", [(2,), (2,)], "float64", "int8", 4096, False),
        ("multiply", [(2,), (2,)], "float32", "int8", 4096, False),
    ],
)
def test_a_rounded_cast_needs_a_long_batch_of_inner_products(first, shapes, dtype, target, lanes, holds):
    case = space_of().build(recipe_of(first, "astype", shape=(2,), dtype=dtype))
    assert holds_for(ROUNDS, with_args(case, "astype", dtype={"dtype": target}), shapes, lanes) == holds


@pytest.mark.parametrize(
    ("steps", "lanes", "terms", "width", "holds"),
    [
        (["multiply", "sum", "multiply"], 10_923, 2, 3, True),
        (["multiply", "mean", "add"], 2048, 2, 64, True),
        (["multiply", "sum", "multiply"], 10_922, 2, 3, False),
        (["multiply", "sum", "multiply"], 2047, 2, 64, False),
        (["multiply", "sum", "multiply"], 10_923, 63, 3, False),
        (["multiply", "sum", "multiply"], 50_000, 2, 3, False),
        (["multiply", "max", "multiply"], 10_923, 2, 3, False),
        (["add", "sum", "multiply"], 10_923, 2, 3, False),
    ],
)
def test_sums_start_over_only_if_they_are_short_and_weighted(steps, lanes, terms, width, holds):
    case = space_of().build(recipe_of(*steps, shape=(terms,)))
    assert functions(case) == steps
    assert holds_for(RESTART, case, [(terms,), (terms,), (width,)], lanes) == holds


@pytest.mark.parametrize(
    ("steps", "holds"),
    [
        (["multiply", Step("sum", {"axis": 0}), "negative"], True),
        (["multiply", Step("mean", {"axis": 0})], True),
        (["multiply", Step("sum", {"axis": 0})], False),
    ],
)
def test_sums_start_over_only_before_a_further_step(steps, holds):
    case = space_of().build(recipe_of(*steps, shape=(4, 2)))
    case = with_args(with_args(case, "sum", axis=-1), "mean", axis=-1)
    assert holds_for(RESTART, case, [(4, 2), (2,)], 8193) == holds


@pytest.mark.parametrize(
    ("steps", "dtype", "size", "least", "holds"),
    [
        (["add", "astype", "sum"], "int8", 4096, 60, True),
        (["square", "astype", "max"], "uint8", 4096, 60, True),
        (["add", "astype", "sum"], "int8", 4096, 30, False),
        (["add", "astype", "sum"], "int8", 512, 60, False),
        (["add", "astype", "sum"], "int16", 4096, 16_000, False),
        (["add", "astype", "cumsum"], "int8", 4096, 60, False),
        (["add", "sum", "astype"], "int8", 4096, 60, False),
    ],
)
def test_bytes_are_on_record_only_if_they_wrap_before_a_reduction_of_floats(steps, dtype, size, least, holds):
    case = space_of(top=2**17).build(recipe_of(*steps, shape=(size,), dtype=dtype))
    assert functions(case) == steps
    case = with_args(case, "astype", dtype={"dtype": "float32"})
    assert holds_for(AS_FLOATS, case, [(size,)] * len(case.inputs), least=least) == holds


@pytest.mark.parametrize(
    ("steps", "shapes", "lanes", "has_nan", "holds"),
    [
        (["std", "maximum"], [(2,), ()], 4096, True, True),
        (["minimum", "var"], [(2,), (2,)], 4096, True, True),
        (["matmul", "maximum"], [(2,), (2,), ()], 4096, True, True),
        (["maximum", "matmul"], [(2,), (2,), (2,)], 2048, True, True),
        (["std", "maximum"], [(2,), ()], 4096, False, False),
        (["std", "maximum"], [(2,), ()], 4095, True, False),
        (["minimum", "var"], [(2,), (2,)], 4095, True, False),
        (["matmul", "maximum"], [(2,), (2,), ()], 4095, True, False),
        (["maximum", "matmul"], [(2,), (2,), (2,)], 2047, True, False),
        (["matmul", "maximum"], [(2, 2), (2, 2), ()], 4096, True, False),
        (["prod", "maximum"], [(2,), ()], 4096, True, False),
        (["std", "add"], [(2,), ()], 4096, True, False),
    ],
)
def test_a_nan_is_dropped_only_beside_many_variances_or_inner_products(steps, shapes, lanes, has_nan, holds):
    case = space_of().build(recipe_of(*steps, shape=(2,)))
    assert functions(case) == steps
    assert holds_for(BESIDE_PRODUCTS, case, shapes, lanes, has_nan=has_nan) == holds


@pytest.mark.parametrize(
    ("steps", "shape", "holds"),
    [
        (["multiply", "sum"], (4, 1, 4, 5, 3, 4, 5), True),
        (["power", "mean"], (4, 1, 4, 5, 3, 4, 5), True),
        (["matmul", "sum"], (2, 2, 2, 5, 4, 26, 1), True),
        (["matmul", "sum"], (4, 1, 4, 5, 3, 4, 5), False),
        (["add", "sum"], (4, 1, 4, 5, 3, 4, 5), False),
        (["multiply", "max"], (4, 1, 4, 5, 3, 4, 5), False),
        (["multiply", "sum"], (4, 2, 4, 5, 3, 4, 5), False),
        (["multiply", "sum"], (4, 1, 4, 5, 1, 12, 5), False),
    ],
)
def test_a_sum_of_products_crashes_with_an_axis_of_one_beside_six_longer(steps, shape, holds):
    case = space_of(top=2**17, dtypes=SPEC.dtypes).build(recipe_of(*steps, shape=shape))
    assert functions(case) == steps
    (seen,) = lanes_of(case, expand_all(case))
    assert load_function(CATALOGUE.differences["high-rank-sum-of-products-segfault"].when)(seen) == holds


@pytest.mark.parametrize(
    ("terms", "lanes", "holds"), [(3, 32_769, True), (3, 32_768, False), (2, 32_769, False)]
)
def test_a_summed_bfloat16_product_needs_three_terms_and_many_columns(terms, lanes, holds):
    case = space_of(dtypes=SPEC.dtypes).build(recipe_of("matmul", "sum", shape=(3, 3), dtype="bfloat16"))
    assert holds_for("matvec-sum-large-jit-bfloat16", case, [(3, terms), (terms, 3)], lanes) == holds


@pytest.mark.parametrize(
    ("steps", "axis", "shapes", "holds"),
    [
        (["divide", "sum"], 2, [(4,) * 7, (4,) * 6], True),
        (["multiply", "mean"], 2, [(4,) * 7, (4, 1, 4, 4, 1, 4, 4)], True),
        (["divide", "sum"], None, [(4,) * 7, (4,) * 6], False),
        (["divide", "max"], 2, [(4,) * 7, (4,) * 6], False),
        (["add", "sum"], 2, [(4,) * 7, (4,) * 6], False),
        (["divide", "sum"], 2, [(4,) * 7, (4,) * 7], False),
        (["divide", "sum"], 2, [(4,) * 7, (4,) * 4], False),
        (["divide", "sum"], 2, [(4,) * 6, (4,) * 5], False),
        (["divide", "sum"], 2, [(3,) * 7, (3,) * 6], False),
    ],
)
def test_a_sum_with_a_broadcast_factor_crashes_at_seven_long_axes(steps, axis, shapes, holds):
    case = with_args(space_of().build(recipe_of(*steps, shape=(2,))), steps[-1], axis=axis)
    assert functions(case) == steps
    arrays = [np.ones(shape, "f4") for shape in shapes]
    condition = load_function(CATALOGUE.differences["high-rank-sum-with-broadcast-factor-segfault"].when)
    assert condition(FailedCall(case, arrays, case.dtype, batch=arrays)) == holds

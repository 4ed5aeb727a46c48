"""JAX's faults in chains are on record as narrowly as their causes."""

from dataclasses import replace

import numpy as np
import pytest

from harness.checks.base import lanes_of
from harness.core.functions import load_function
from harness.core.recipe import Step
from harness.generate.arrays import expand_all
from tests.chains.graphs import CATALOGUE, SPEC, functions, recipe_of, space_of

SATURATES, RACES = "fused-byte-arithmetic-saturates", "sum-of-broadcast-races"
DROPS, SQUARE = "fused-maximum-drops-nan", "abs-of-wrapped-square"
FACTORS = "summed-broadcast-reads-other-factors"
ROUNDS = "byte-cast-of-inner-products-rounds"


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


@pytest.mark.parametrize(
    ("steps", "rows", "holds"),
    [
        (["broadcast_to", "multiply", Step("sum", {"axis": 0})], 1024, True),
        (["broadcast_to", "divide", Step("mean", {"axis": 0})], 1024, True),
        (["broadcast_to", "multiply", Step("sum", {"axis": 0})], 100, False),
        (["broadcast_to", "multiply", "sum"], 1024, False),
        (["broadcast_to", "add", Step("sum", {"axis": 0})], 1024, False),
        (["multiply", "broadcast_to", Step("sum", {"axis": 0})], 1024, False),
        (["broadcast_to", "multiply", Step("max", {"axis": 0})], 1024, False),
    ],
)
def test_other_rows_factors_need_a_scaled_broadcast_and_one_summed_axis(steps, rows, holds):
    case = space_of(top=2**17).build(recipe_of(*steps, shape=(rows, 2)))
    assert len(case.calls) == len(steps)
    (seen,) = lanes_of(case, expand_all(case))
    assert load_function(CATALOGUE.differences[FACTORS].when)(seen) == holds


@pytest.mark.parametrize(
    ("first", "dtype", "target", "lanes", "holds"),
    [
        ("matmul", "float32", "int8", 4096, True),
        ("matmul", "float32", "int8", 4095, False),
        ("matmul", "float32", "int16", 4096, False),
        ("matmul", "float64", "int8", 4096, False),
        ("multiply", "float32", "int8", 4096, False),
    ],
)
def test_a_rounded_cast_needs_a_long_batch_of_products(first, dtype, target, lanes, holds):
    case = space_of().build(recipe_of(first, "astype", shape=(2,), dtype=dtype))
    product, cast = case.calls
    case = replace(case, calls=(product, replace(cast, args=cast.args | {"dtype": {"dtype": target}})))
    (seen,) = lanes_of(case, expand_all(case))
    seen = replace(seen, lanes=lanes, want=np.ones(()))
    assert load_function(CATALOGUE.differences[ROUNDS].when)(seen) == holds

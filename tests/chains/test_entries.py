"""JAX's faults in chains are on record as narrowly as their causes."""

import pytest

from harness.checks.base import lanes_of
from harness.core.functions import load_function
from harness.generate.arrays import expand_all
from tests.chains.graphs import CATALOGUE, SPEC, functions, recipe_of, space_of

SATURATES, RACES = "fused-byte-arithmetic-saturates", "sum-of-broadcast-races"


@pytest.mark.parametrize(
    ("entry", "steps", "dtype", "size", "holds"),
    [
        (SATURATES, ["negative", "max"], "uint8", 4096, True),
        (SATURATES, ["square", "min"], "int8", 4096, True),
        (SATURATES, ["negative", "max"], "int16", 4096, False),
        (SATURATES, ["negative", "max"], "uint8", 512, False),
        (SATURATES, ["negative", "sum"], "uint8", 4096, False),
        (SATURATES, ["max", "negative"], "uint8", 4096, False),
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

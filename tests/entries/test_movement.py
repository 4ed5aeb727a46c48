"""The conditions of specs/jax/movement.yaml."""

from dataclasses import replace

import pytest

from harness.core.case import Data, Derivative
from tests.entries.conditions import CUBE, covers, seen_in


@pytest.mark.parametrize(
    ("direction", "inputs", "holds"),
    [("reverse", (1,), True), ("reverse", (0, 1), False), ("reverse", (0,), False), ("forward", (1,), False)],
)
def test_pad_is_on_record_for_the_gradient_of_its_constants_alone(direction, inputs, holds):
    seen = seen_in("pad", CUBE, 1, derivative=Derivative(direction, inputs))
    case = replace(seen.case, inputs=(*seen.case.inputs, Data("constant_values", (), "float32")))
    assert covers("pad-gradient-of-constants-raises", seen, case=case) == holds


@pytest.mark.parametrize(
    ("count", "static", "holds"), [(2**20, True, True), (2**20, False, False), (2**18, True, False)]
)
def test_repeat_is_on_record_for_compiling_many_constant_counts(count, static, holds):
    seen = seen_in("repeat", CUBE, 2)
    case = replace(seen.case, inputs=(*seen.case.inputs, Data("repeats", (count,), "int32", static=static)))
    assert covers("repeat-folds-constant-counts", seen, case=case) == holds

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

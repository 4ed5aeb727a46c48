"""Builds a model's case. The one length of its recipe's shape is the scale."""

import math

from harness.core.case import Case, Data, Term
from harness.core.recipe import Recipe
from harness.generate.programs import program_call
from harness.spec.model import Sides, Step


def model_case(step: Step, recipe: Recipe) -> Case:
    (scale,) = recipe.shape
    inputs: list[Data] = []

    def sized(sides: Sides) -> tuple[int, ...]:
        return tuple(scale if isinstance(side, str) else side for side in sides)

    def added(name: str, shape: tuple[int, ...], dtype: str, fill: str, *ends: float) -> Term:
        seed = (recipe.seed + 1_000_003 * len(inputs)) % 2**32
        inputs.append(Data(name, shape, dtype, fill, tuple(f"{end:g}" for end in ends), seed))
        return {"input": len(inputs) - 1}

    def floats(name: str, shape: tuple[int, ...], terms: int) -> Term:
        """A sum of so many of them has a variance of 1."""
        return added(name, shape, recipe.dtype, "uniform", -((3 / terms) ** 0.5), (3 / terms) ** 0.5)

    shapes = map(sized, step.weights)
    weights = [
        floats(f"w{i}", shape, math.prod(shape[:-1]) if shape[1:] else 4) for i, shape in enumerate(shapes)
    ]
    args: dict[str, Term] = {"xp": {"namespace": None}, "weights": weights}
    args |= {name: floats(name, sized(sides), 1) for name, sides in step.data.items()}
    for name, each in step.indices.items():
        args[name] = added(name, sized(each.shape), "int32", "integers", 0, sized((each.below,))[0] - 1)
    return Case(
        recipe.op, recipe.dtype, "jit", tuple(inputs), (program_call(step.function, args),), by_module=True
    )

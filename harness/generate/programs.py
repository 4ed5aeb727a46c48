"""Builds a program's case. The one length of its recipe's shape is the scale."""

from harness.core.case import Call, Case, Data, Derivative, Term
from harness.core.modes import mode_info
from harness.core.recipe import Recipe
from harness.core.source import program_source
from harness.generate.values import with_values
from harness.spec.program import Program


def program_call(reference: str, args: dict[str, Term]) -> Call:
    """The call carries its code, so that a stored finding does not depend on the file."""
    return Call(reference.rpartition(":")[2], args, len(args), source=program_source(reference))


def program_case(program: Program, recipe: Recipe) -> Case:
    (scale,) = recipe.shape
    inputs = []
    for index, (name, sides) in enumerate(program.inputs.items()):
        shape = tuple(scale if isinstance(side, str) else side for side in sides)
        inputs.append(with_values(Data(name, shape, recipe.dtype, seed=recipe.seed + index), "ordinary", []))
    args: dict[str, Term] = {"xp": {"namespace": None}, program.unit: scale}
    args |= {data.name: {"input": index} for index, data in enumerate(inputs)}
    of_all = Derivative("reverse", tuple(range(len(inputs))))
    derivative = of_all if mode_info(recipe.mode).differentiates else None
    calls = (program_call(program.function, args),)
    given = recipe.op, recipe.dtype, recipe.mode, tuple(inputs), calls
    return Case(*given, derivative=derivative, scale=scale, native=program.native)

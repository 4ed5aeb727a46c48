"""Chooses what vmap maps over, and what grad differentiates."""

from dataclasses import replace

from harness.core import dtypes
from harness.core.case import Case, Derivative
from harness.core.recipe import Pick, Recipe


def _some(indices: list[int], pick: Pick) -> list[int]:
    sure = pick.one(indices)
    return [i for i in indices if i == sure or pick.one([True, True, False])]


def transformed(case: Case, recipe: Recipe) -> Case:
    """A case with no input that its mode can act on is only jitted."""
    if case.mode in ("eager", "jit"):
        return case
    pick = Pick(recipe.transform)
    traced = [i for i, data in enumerate(case.inputs) if not (data.static or data.weak)]
    if case.mode == "vmap" and traced:
        inputs = list(case.inputs)
        for i in _some(traced, pick):
            axis = pick.one(range(len(inputs[i].shape) + 1))
            inputs[i] = replace(inputs[i], lanes=recipe.lanes, lane_axis=axis)
        return replace(case, inputs=tuple(inputs))
    floats = [i for i in traced if case.inputs[i].operand and case.inputs[i].dtype == case.dtype]
    if case.mode == "grad" and floats and case.dtype in dtypes.DIFFERENTIATED:
        is_forward = pick.flag()
        wrt = tuple(_some(floats, pick))
        return replace(
            case, derivative=Derivative("forward" if is_forward else "reverse", wrt, recipe.seed % 100)
        )
    return replace(case, mode="jit")

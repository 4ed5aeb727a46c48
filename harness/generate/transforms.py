"""Chooses what vmap maps over, and what grad differentiates."""

from collections.abc import Collection
from dataclasses import replace

from harness.core import dtypes
from harness.core.case import Case, Derivative
from harness.core.modes import mode_info
from harness.core.recipe import Pick, Recipe


def _some(indices: list[int], pick: Pick) -> list[int]:
    sure = pick.one(indices)
    return [i for i in indices if i == sure or pick.one([True, True, False])]


def _mapped(case: Case, among: list[int], lanes: int, pick: Pick) -> Case:
    inputs = list(case.inputs)
    for i in _some(among, pick):
        inputs[i] = replace(inputs[i], lanes=lanes, lane_axis=pick.one(range(len(inputs[i].shape) + 1)))
    return replace(case, inputs=tuple(inputs))


def transformed(case: Case, recipe: Recipe, differentiated: Collection[str]) -> Case:
    """A case with no input that its mode can act on is only jitted."""
    mode, pick = mode_info(case.mode), Pick(recipe.transform)
    traced = [i for i, data in enumerate(case.inputs) if not (data.static or data.weak)]
    floats = [i for i in traced if case.inputs[i].operand and case.inputs[i].dtype == case.dtype]
    if (mode.maps and not traced) or (mode.differentiates and not (floats and case.dtype in differentiated)):
        return replace(case, mode="jit")
    is_forward = mode.differentiates and pick.flag()
    case = _mapped(case, traced, recipe.lanes, pick) if mode.maps else case
    if not mode.differentiates:
        return case
    if mode.maps and not is_forward:
        # The gradient of an input that the lanes share is a sum over them, and each lane is judged alone.
        mapped = [i for i in floats if case.inputs[i].lane_axis is not None]
        floats, is_forward = mapped or floats, not mapped
    wrt = tuple(_some(floats, pick))
    seed = recipe.seed % 100 + 100 * dtypes.is_complex(case.dtype)
    return replace(case, derivative=Derivative("forward" if is_forward else "reverse", wrt, seed))

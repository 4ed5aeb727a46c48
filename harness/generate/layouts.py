"""Chooses how a case's inputs lie in memory; see harness.worker.layouts."""

import itertools
import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import cast

from harness.core.case import Case, Data, Layout
from harness.core.modes import mode_info
from harness.core.recipe import Recipe
from harness.spec.op import OpSpec
from harness.worker.layouts import ON_THE_HOST, VIEWS

_LEAST_RANK = {"read-only": 0, "offset": 0, "misaligned": 0, "fortran": 2, "transposed view": 2}
# Inputs take their layouts in turn from so many.
_MOST_DRAWN = 3


def layouts_in_turn(recipe: Recipe, library: str, refused: Collection[str]) -> Iterator[tuple[Layout, ...]]:
    """For a signature's inputs. Every other one has the next layout. None may cost a compile."""
    rng = random.Random(f"{recipe.seed}/layouts")
    # A view costs JAX a compile.
    among = [name for name in ON_THE_HOST if name != "broadcast"] + [*VIEWS] * (library != "jax")
    among = [name for name in among if _LEAST_RANK.get(name, 1) <= len(recipe.shape) and name not in refused]
    # Another library's compiler may make a kernel for each input's strides.
    if not among or (library != "jax" and recipe.mode_info == mode_info("jit")):
        yield from itertools.repeat(())
    for layout in itertools.cycle(rng.sample(among, len(among))):
        # The first operand has it. The others have it too, or each its own.
        others = rng.choices([*among, "contiguous", "contiguous"], k=rng.choice([0, _MOST_DRAWN - 1]))
        yield from rng.sample([cast("tuple[Layout, ...]", (layout, *others)), ()], 2)


def _takes(data: Data, layout: str, spec: OpSpec, *, is_written: bool) -> bool:
    rank = len(data.shape) + (data.lane_axis is not None)
    if data.static or data.weak or data.layout != "contiguous" or not data.size:
        return False
    if rank < _LEAST_RANK.get(layout, 1) or (layout in VIEWS and data.placement == "host"):
        return False
    if layout == "broadcast":
        # Rows that repeat would undo any structure.
        return data.operand and spec.cost == "linear" and not (data.structure or data.sort or is_written)
    return not (layout == "read-only" and is_written)


def with_layouts(case: Case, recipe: Recipe, spec: OpSpec) -> Case:
    if not recipe.layouts:
        return case
    inputs = list(case.inputs)
    for i, data in enumerate(inputs):
        layout = recipe.layouts[i % len(recipe.layouts)]
        if _takes(data, layout, spec, is_written=case.may_write and i == 0):
            inputs[i] = replace(data, layout=layout)
    return replace(case, inputs=tuple(inputs))

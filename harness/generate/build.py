"""Builds a recipe into a case."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from harness.core.case import Call, Case, Term, term_of
from harness.core.probes import CHECK_OF
from harness.core.recipe import Recipe
from harness.generate import keys, operands, parameters
from harness.generate.chains import Graph
from harness.generate.context import Context, Spread
from harness.generate.layouts import with_layouts
from harness.generate.models import model_case
from harness.generate.programs import program_case
from harness.generate.shapes import conform, with_axis
from harness.generate.transforms import in_lanes, on_each_device, transformed
from harness.spec.op import AnySpec, ChainSpec, ModelSpec, OpSpec, ProgramSpec

_MAKERS = operands.MAKERS | parameters.MAKERS | keys.MAKERS


@dataclass(frozen=True)
class Space:
    """The cases of one op that a run may make."""

    spec: AnySpec
    dtypes: tuple[str, ...]
    modes: tuple[str, ...]
    # The size that the ladder aims for, and the size that no input may pass.
    top: int
    cap: int
    # Whose arrays the backend has; some options are one library's alone.
    library: str = "numpy"
    probe: str = "values"
    # Under --dtype or --mode: the dtypes and the modes that it would have without them.
    unfiltered: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    # The layouts that no input may have.
    refused: tuple[str, ...] = ()

    @property
    def whole(self) -> "Space":
        """The space of a run with no filter."""
        if self.unfiltered is None:
            return self
        dtypes, modes = self.unfiltered
        return replace(self, dtypes=dtypes, modes=modes, unfiltered=None)

    def in_modes(self, modes: Collection[str]) -> "Space":
        """With only those of its modes that are among these, with a filter and without."""
        own, whole = (tuple(mode for mode in each.modes if mode in modes) for each in (self, self.whole))
        unfiltered = self.whole.dtypes, whole
        return replace(self, modes=own, unfiltered=None if unfiltered == (self.dtypes, own) else unfiltered)

    def holds(self, recipe: Recipe) -> bool:
        return recipe.dtype in self.dtypes and recipe.mode in self.modes

    @property
    def chain_spec(self) -> ChainSpec:
        """Its spec, for the code that only chains reach."""
        assert isinstance(self.spec, ChainSpec)
        return self.spec

    def of_link(self, spec: OpSpec) -> "Space":
        """The calls of one of a chain's links, each alone."""
        return replace(self, spec=spec)

    def knows(self, recipe: Recipe) -> bool:
        """False for a stored recipe with an argument that the spec has since lost."""
        return set(recipe.picks) <= set(self.spec.arguments)

    def graph(self, recipe: Recipe) -> Graph:
        return Graph(self.chain_spec, recipe, lambda spec, alone: self.of_link(spec).build(alone))

    def build(self, recipe: Recipe) -> Case:
        if isinstance(self.spec, ChainSpec):
            return self.graph(recipe).case(recipe)
        if isinstance(self.spec, ModelSpec):
            return model_case(self.spec.step, recipe)
        if isinstance(self.spec, ProgramSpec):
            return replace(program_case(self.spec.program, recipe), probe=self.probe)
        # A filter must not change what a recipe builds, so its other operands may be of any dtype.
        context = Context(self.spec, recipe, _MAKERS, self.whole.dtypes, self.library, self.probe)
        args: dict[str, Term] = {}
        for name in self.spec.args:
            value = context.value(name)
            if isinstance(value, Spread):
                args |= {f"{name}{i}": item for i, item in enumerate(value)}
            else:
                args[name] = term_of(value)
        positional = len(args)
        args |= {name: term_of(context.value(name)) for name in self.spec.options if context.given(name)}
        call = Call(self.spec.function or self.spec.name, args, positional, self.spec.in_place)
        extent = math.prod(context.shape) if self.spec.creates else 0
        inputs = tuple(context.inputs)
        case = Case(
            self.spec.name, recipe.dtype, recipe.mode, inputs, (call,), extent=extent, probe=self.probe
        )
        if recipe.values in self.spec.unjudged:
            case = replace(case, judged=False, may_raise=True)
        if self.spec.lets_write(args):
            case = replace(case, writes=True)
        if self.spec.copies != "never" and recipe.mode == "eager":
            case = replace(case, copies=args.get("copy", self.spec.copies == "by default") is True)
        if CHECK_OF[self.probe] == "runtime":
            # Its trials make several calls, and each lane is the inputs of one.
            return in_lanes(case, recipe.lanes)
        if self.spec.is_collective:
            return with_layouts(on_each_device(case, recipe), recipe, self.spec)
        return with_layouts(transformed(case, recipe, self.spec.differentiated), recipe, self.spec)

    def fit(self, recipe: Recipe) -> Recipe | None:
        """`recipe` with a shape that the op accepts and no input above the cap, if its mode has one."""
        rules = self.spec.shapes
        recipe = replace(recipe, shape=conform(recipe.shape, rules))
        while (size := (case := self.build(recipe)).size) > self.cap:
            longest = max(recipe.shape, default=0)
            if case.lanes > max(longest, 1):
                recipe = replace(recipe, lanes=max(1, case.lanes * self.cap // size))
                continue
            if max(recipe.sizes.values(), default=0) > max(longest, 1):
                recipe = replace(recipe, sizes={name: n // 2 for name, n in recipe.sizes.items()})
                continue
            if longest <= 1:
                return None
            # Resizing a square's side changes the size by its square.
            share = (self.cap / size) ** (0.5 if rules.square else 1)
            shape = with_axis(recipe.shape, recipe.shape.index(longest), max(1, int(longest * share)), rules)
            if conform(shape, rules) != shape:
                shape = (*shape[:-2], min(shape[-2:]), min(shape[-2:]))
            recipe = replace(recipe, shape=shape)
        return recipe if case.mode == recipe.mode else None

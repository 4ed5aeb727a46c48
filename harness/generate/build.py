"""Builds a recipe into a case."""

from dataclasses import dataclass, replace

from harness.core.case import Call, Case, Term, term_of
from harness.generate import operands, parameters
from harness.generate.context import Context
from harness.generate.recipe import Recipe
from harness.generate.shapes import conform, with_axis
from harness.spec.op import OpSpec

_MAKERS = operands.MAKERS | parameters.MAKERS


@dataclass(frozen=True)
class Space:
    """The cases of one op that a run may make."""

    spec: OpSpec
    dtypes: tuple[str, ...]
    modes: tuple[str, ...]
    # The size that the ladder aims for, and the size that no input may pass.
    top: int
    cap: int

    def build(self, recipe: Recipe) -> Case:
        context = Context(self.spec, recipe, _MAKERS, self.dtypes)
        args: dict[str, Term] = {}
        for name in self.spec.args:
            value = context.value(name)
            if isinstance(value, operands.Spread):
                args |= {f"{name}{i}": item for i, item in enumerate(value)}
            else:
                args[name] = term_of(value)
        positional = len(args)
        args |= {name: term_of(context.value(name)) for name in self.spec.options if context.given(name)}
        call = Call(self.spec.name, args, positional)
        return Case(self.spec.name, recipe.dtype, recipe.mode, tuple(context.inputs), (call,))

    def fit(self, recipe: Recipe) -> Recipe | None:
        """`recipe` with a shape that the op accepts and no input above the cap, if there is one."""
        rules = self.spec.shapes
        recipe = replace(recipe, shape=conform(recipe.shape, rules))
        while (size := self.build(recipe).size) > self.cap:
            longest = max(recipe.shape, default=0)
            if longest <= 1:
                return None
            # Resizing a square's side changes the size by its square.
            share = (self.cap / size) ** (0.5 if rules.square else 1)
            shape = with_axis(recipe.shape, recipe.shape.index(longest), max(1, int(longest * share)), rules)
            if conform(shape, rules) != shape:
                shape = (*shape[:-2], min(shape[-2:]), min(shape[-2:]))
            recipe = replace(recipe, shape=shape)
        return recipe

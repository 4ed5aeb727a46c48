"""The cases of one recorded call: the same arguments, at other sizes and with other values."""

import math
from dataclasses import dataclass, field, replace

from harness.blame.cases import lengths_in
from harness.core.case import Case, Data, Term
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.shapes import Shape, conform
from harness.generate.transforms import transformed
from harness.generate.values import with_values
from harness.spec.op import OpSpec, Shapes

# The arguments whose numbers are lengths, and follow the inputs' when those change.
_LENGTHS = ("shape", "new_shape", "newshape")


def shape_of(case: Case) -> Shape:
    """That of the largest input, or the lengths that an op without one is given."""
    if case.extent:
        lengths = map(lengths_in, list(case.call.args.values())[: case.call.positional])
        return tuple(max(lengths, key=math.prod))
    return max(
        (data.shape for data in case.inputs), key=lambda shape: (math.prod(shape), len(shape)), default=()
    )


def linked_axes(shape: Shape, main: Shape) -> list[int | None]:
    """For each axis, the one of `main` that it has to match: as in broadcasting, or else any as long."""
    links: list[int | None] = []
    for axis, length in enumerate(shape, len(main) - len(shape)):
        alike = [other for other, n in enumerate(main) if n == length > 1]
        links.append(axis if axis in alike else alike[-1] if alike else None)
    return links


def _resized(shape: Shape, old: Shape, new: Shape) -> Shape:
    if shape == old:
        return new
    if len(new) != len(old):
        return shape
    return tuple(
        n if link is None else new[link] for n, link in zip(shape, linked_axes(shape, old), strict=True)
    )


def _with_lengths(term: Term, old: Shape, new: Shape) -> Term:
    if type(term) is int:
        return _resized((term,), old, new)[0] if len(old) == len(new) else term
    items = term.get("tuple") if isinstance(term, dict) else term
    if isinstance(items, list) and all(type(item) is int for item in items):
        return {"tuple": list(_resized(tuple(items), old, new))}
    return term


@dataclass(frozen=True)
class CallSpace(Space):
    """A recipe's shape is that of the call's largest input, and the other inputs follow it."""

    template: Case = field(kw_only=True)
    # The inputs that vmap maps over; by default all.
    mapped: tuple[int, ...] = field(default=(), kw_only=True)

    @classmethod
    def of(
        cls,
        template: Case,
        spec: OpSpec,
        modes: tuple[str, ...],
        library: str,
        mapped: tuple[int, ...] = (),
        lanes: int = 1,
    ) -> "CallSpace":
        shape = shape_of(template)
        if conform(shape, spec.shapes) != shape:
            spec = spec.model_copy(update={"shapes": Shapes.model_construct(max_rank=max(len(shape), 8))})
        size = max(template.size, 1) * lanes
        return cls(
            spec, (template.dtype,), modes, size, 2 * size + 8, library, template=template, mapped=mapped
        )

    def recipe(self, mode: str, values: str = "ordinary", lanes: int = 1) -> Recipe:
        return Recipe(
            self.template.op, self.template.dtype, mode, shape_of(self.template), values=values, lanes=lanes
        )

    def reshaped(self, shape: Shape) -> Case:
        case, old = self.template, shape_of(self.template)
        if shape == old:
            return case
        inputs = tuple(
            replace(data, shape=data.shape and _resized(data.shape, old, shape)) for data in case.inputs
        )
        sized = [*_LENGTHS, *(list(case.call.args)[: case.call.positional] if case.extent else ())]
        args = {
            name: _with_lengths(term, old, shape) if name in sized else term
            for name, term in case.call.args.items()
        }
        case = replace(case, inputs=inputs, calls=(replace(case.call, args=args),))
        return replace(case, extent=math.prod(shape_of(case))) if case.extent else case

    def _filled(self, data: Data, place: int, recipe: Recipe) -> Data:
        if data.weak:
            return data
        data = replace(data, seed=(recipe.seed + 1_000_003 * place) % 2**32)
        explicit = [(at, text) for which, at, text in recipe.explicit if which == place]
        if data.fill != "integers":
            return with_values(data, recipe.values, explicit)
        # Indices stay within whichever axis has shrunk.
        old = shape_of(self.template)
        room = min((n for n in recipe.shape if n not in old), default=2**64)
        ends = tuple(str(max(-room, min(int(end), room - 1))) for end in data.params)
        return replace(with_values(data, "ones", explicit), fill="integers", params=ends)

    def build(self, recipe: Recipe) -> Case:
        case = self.reshaped(recipe.shape)
        inputs = [self._filled(data, place, recipe) for place, data in enumerate(case.inputs)]
        case = replace(case, inputs=tuple(inputs), mode=recipe.mode, probe=self.probe)
        if not case.is_batched or not self.mapped:
            return transformed(case, recipe, self.spec.differentiated)
        for place in self.mapped:
            inputs[place] = replace(inputs[place], lanes=recipe.lanes, lane_axis=0)
        return replace(case, inputs=tuple(inputs))

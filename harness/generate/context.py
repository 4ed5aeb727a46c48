"""What the makers of arguments work with while a case is being built."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.case import Data, Term, term_of
from harness.core.modes import SHARDED, is_among, mode_info
from harness.core.recipe import PICK_BITS, Pick, Recipe
from harness.core.source import users_source
from harness.generate.arrays import format_number
from harness.generate.shapes import Shape, conform
from harness.generate.values import with_values
from harness.spec.arguments import KINDS, ArrayArgument, AxisArgument, BaseArray
from harness.spec.op import OpSpec
from harness.worker.terms import value_of

Maker = Callable[["Context", str, Any, Pick], Any]

# A maker returns this when its option makes no sense for the case, and is not to be passed.
OMIT = object()


class Spread(list[Term]):
    """Values that are passed as separate arguments."""


class Context:
    """One case, as it is being built.

    It has the case's `shape`, `dtype`, `mode`, `library`, `probe` and `mesh`. Its `mode` is `grad` or `vmap`
    in the composed mode, and `jit` in the sharded one.
    """

    def __init__(
        self,
        spec: OpSpec,
        recipe: Recipe,
        makers: dict[str, Maker],
        allowed: tuple[str, ...],
        library: str,
        probe: str,
    ) -> None:
        self.spec = spec
        self.shape = conform(recipe.shape, spec.shapes)
        self.dtype = recipe.dtype
        # Of the modes that one is made of, the last asks the most of an argument.
        self.mode = (
            "grad" if recipe.mode_info.differentiates else (*mode_info(recipe.mode).made_of, recipe.mode)[0]
        )
        self.mode = "jit" if recipe.mode == SHARDED else self.mode
        self.mesh = recipe.mesh
        self.library = library
        self.probe = probe
        # The dtypes that an operand or a `dtype` option may have besides the case's.
        self.allowed = (recipe.dtype,) if recipe.mode_info.differentiates else allowed
        self.inputs: list[Data] = []
        self._recipe = recipe
        self._makers = makers
        self._arguments = spec.arguments
        self._picks = dict(recipe.picks)
        self._made: dict[str, Any] = {}
        if spec.either_order:
            first, second, *_ = spec.args
            # Exchange them for a quarter of picks. The pick's top two bits decide, as no maker reads those.
            if self._picks.get(second, 0) >> (PICK_BITS - 2) == 3:
                self._arguments |= {first: self._arguments[second], second: self._arguments[first]}
                self._picks |= {first: self._picks[second], second: self._picks.get(first, 0)}

    def _wanted(self, name: str) -> bool:
        argument = self._arguments[name]
        if name in self.spec.args:
            return True
        asked = name in self._picks or is_among(self._recipe.mode, argument.required_in)
        return (
            (asked or any(name in self._arguments[other].requires for other in self._picks))
            and argument.library in (None, self.library)
            and all(self.value(other) in among for other, among in argument.only_if.items())
        )

    def _make(self, name: str) -> Any:
        if name not in self._made:
            argument, pick = self._arguments[name], Pick(self._picks.get(name, 0))
            none = argument.or_none and pick.one([False, False, False, True])
            if not self._wanted(name):
                self._made[name] = OMIT
            elif none and not is_among(self._recipe.mode, argument.required_in):
                self._made[name] = None
            else:
                self._made[name] = self._makers[argument.kind](self, name, argument, pick)
        return self._made[name]

    def given(self, name: str) -> bool:
        """Whether the case passes this option."""
        return name in self.spec.args or self._make(name) is not OMIT

    def value(self, name: str) -> Any:
        """An argument's value; None if it is not given."""
        return None if (made := self._make(name)) is OMIT else made

    def axis(self, name: str) -> Any:
        """The axis that the op will use: an int, a tuple, or None for the flattened array."""
        argument = self._arguments[name]
        assert isinstance(argument, AxisArgument)
        return self.value(name) if self.given(name) else argument.default if self.shape else None

    def of_kind(self, kind: str, name: str, pick: Pick, **fields: Any) -> Any:
        """What a built-in kind of argument would make. `fields` are those that a spec may give that kind."""
        return self._makers[kind](self, name, KINDS[kind](kind=kind, **fields), pick)

    def array(
        self,
        name: str,
        shape: Shape,
        argument: BaseArray | None = None,
        dtype: str | None = None,
        values: str | None = None,
        **fields: Any,
    ) -> Term:
        """A new input that holds the recipe's class of values, or else `values`. `fields` are its Data's."""
        argument = argument or ArrayArgument(kind="array")
        operand = argument.dtype != "bool"
        data = Data(
            name,
            shape,
            dtype or {"bool": "bool", "real": dtypes.real_of(self.dtype)}.get(argument.dtype, self.dtype),
            seed=self._next_seed(),
            domain=(argument.domain or self.spec.domain) if operand else None,
            sort=argument.sorted,
            operand=operand,
            static=argument.static,
            structure=argument.structure or "",
            layout=argument.layout,
            placement=argument.placement,
        )
        explicit = [(at, text) for which, at, text in self._recipe.explicit if which == len(self.inputs)]
        data = replace(data, **fields) if fields else data
        if not values and self._recipe.values in self.spec.unjudged:
            data = replace(data, domain=None)
        if source := users_source(data.structure):
            data = replace(data, structure_source=source)
        return self._add(with_values(data, values or self._recipe.values, [] if values else explicit))

    def mask(self, name: str, shape: Shape, **fields: Any) -> Term:
        """A new input of booleans."""
        return self.array(name, shape, ArrayArgument(kind="array", dtype="bool"), **fields)

    def integers(
        self, name: str, shape: Shape, low: int, high: int, dtype: str = "int32", **fields: Any
    ) -> Term:
        """A new input of integers from `low` to `high`, with both ends among them where there is room."""
        least, most = dtypes.integer_range(dtype)
        bounds = str(max(low, least)), str(min(high, most))
        data = Data(name, shape, dtype, "integers", bounds, self._next_seed(), operand=False)
        if data.size > 2:
            data = replace(data, edits=((0, bounds[1]), (data.size - 1, bounds[0])))
        # A constant that changed with each input would cost a compile each time.
        return self._add(replace(data, **fields, seed=0 if fields.get("static") else data.seed))

    def literal(self, name: str, value: Any, dtype: str, **fields: Any) -> Term:
        """A new input with these few elements, the same for every class of values. It is no operand."""
        array = np.array(value, dtype=object)
        edits = tuple(enumerate(map(format_number, array.flat)))
        return self._add(replace(Data(name, array.shape, dtype, edits=edits, operand=False), **fields))

    def number(self, name: str, value: complex, *, static: bool = False) -> Term:
        """A new operand that is a Python number. It has to be exact in float32, or fit int32."""
        dtype = {bool: "bool", int: "int32", float: "float32", complex: "complex64"}[type(value)]
        return self.literal(name, value, dtype, operand=True, weak=True, static=static)

    def size(self, name: str) -> int:
        """One of the spec's `sizes`."""
        least, most = self.spec.sizes[name]
        return min(max(self._recipe.sizes.get(name, least), least), most)

    def record(self, name: str, /, **fields: Any) -> Term:
        """An instance of a class such as `lax.GatherDimensionNumbers`. Its fields hold no input."""
        return {"record": [name, [[field, term_of(value)] for field, value in fields.items()]]}

    def fields_of(self, name: str) -> dict[str, Any]:
        """Of another argument, which is a record."""
        return {field: value_of(term, ()) for field, term in self.value(name)["record"][1]}

    def body(self, function: Callable[..., Any]) -> Term:
        """A function as an argument. `function` gives its result in terms of its parameters and `call`."""
        names = list(inspect.signature(function).parameters)
        return {"body": [names, term_of(function(*({"parameter": name} for name in names)))]}

    def call(self, name: str, *args: Any) -> Term:
        """A call of the namespace's function `name`, within a body or as a whole argument."""
        return {"call": [name, term_of(list(args))]}

    def _next_seed(self) -> int:
        return (self._recipe.seed + 1_000_003 * len(self.inputs)) % 2**32

    def _add(self, data: Data) -> Term:
        self.inputs.append(data)
        return {"input": len(self.inputs) - 1}

"""What the makers of arguments work with while a case is being built."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from harness.core import dtypes
from harness.core.case import Data, Term
from harness.generate.recipe import Pick, Recipe
from harness.generate.shapes import Shape, conform
from harness.generate.values import with_values
from harness.spec.arguments import ArrayArgument, AxisArgument, BaseArray
from harness.spec.op import OpSpec

Maker = Callable[["Context", str, Any, Pick], Any]


class Context:
    """`shape`, `dtype` and `mode` are the case's. Arguments refer to each other, so are made on demand."""

    def __init__(
        self, spec: OpSpec, recipe: Recipe, makers: dict[str, Maker], allowed: tuple[str, ...]
    ) -> None:
        self.spec = spec
        self.shape = conform(recipe.shape, spec.shapes)
        self.dtype = recipe.dtype
        self.mode = recipe.mode
        # The dtypes that an operand or a `dtype` option may have besides the case's.
        self.allowed = allowed
        self.inputs: list[Data] = []
        self._recipe = recipe
        self._makers = makers
        self._arguments = spec.arguments
        self._made: dict[str, Any] = {}

    def given(self, name: str) -> bool:
        if name in self.spec.args:
            return True
        required = any(name in self._arguments[other].requires for other in self._recipe.picks)
        conditions = self._arguments[name].only_if.items()
        return (required or name in self._recipe.picks) and all(
            self.value(n) in among for n, among in conditions
        )

    def value(self, name: str) -> Any:
        """An argument's value; None if it is not given."""
        if name not in self._made:
            argument, pick = self._arguments[name], Pick(self._recipe.picks.get(name, 0))
            if not self.given(name) or (argument.or_none and pick.one([False, False, False, True])):
                self._made[name] = None
            else:
                self._made[name] = self._makers[argument.kind](self, name, argument, pick)
        return self._made[name]

    def axis(self, name: str) -> Any:
        """The axis that the op will use: an int, a tuple, or None for the flattened array."""
        argument = self._arguments[name]
        assert isinstance(argument, AxisArgument)
        return self.value(name) if self.given(name) else argument.default if self.shape else None

    def array(
        self, name: str, shape: Shape, argument: BaseArray | None = None, dtype: str | None = None
    ) -> Term:
        """A new input that holds the recipe's class of values."""
        argument = argument or ArrayArgument(kind="array")
        operand = argument.dtype != "bool"
        data = Data(
            name,
            shape,
            dtype or {"bool": "bool", "real": dtypes.real_of(self.dtype)}.get(argument.dtype, self.dtype),
            domain=(argument.domain or self.spec.domain) if operand else None,
            sort=argument.sorted,
            operand=operand,
            static=argument.static,
        )
        explicit = [(at, text) for which, at, text in self._recipe.explicit if which == len(self.inputs)]
        return self._add(with_values(replace(data, seed=self._next_seed()), self._recipe.values, explicit))

    def integers(self, name: str, shape: Shape, low: int, high: int, dtype: str = "int32") -> Term:
        """A new input of integers from `low` to `high`, with both ends among them where there is room."""
        least, most = dtypes.integer_range(dtype)
        bounds = str(max(low, least)), str(min(high, most))
        data = Data(name, shape, dtype, "integers", bounds, self._next_seed(), operand=False)
        return self._add(
            replace(data, edits=((0, bounds[1]), (data.size - 1, bounds[0]))) if data.size > 2 else data
        )

    def _next_seed(self) -> int:
        return (self._recipe.seed + 1_000_003 * len(self.inputs)) % 2**32

    def _add(self, data: Data) -> Term:
        self.inputs.append(data)
        return {"input": len(self.inputs) - 1}

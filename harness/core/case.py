"""A case: inputs and a graph of calls on them, as plain data that means the same in every release."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from harness.core import dtypes
from harness.worker.terms import value_of

MODES = ("eager", "jit")

# An argument on the wire; see harness.worker.terms.
Term = Any


@dataclass(frozen=True)
class Data:
    """One input array, described instead of stored. `harness.generate.arrays` expands it."""

    name: str
    shape: tuple[int, ...]
    dtype: str
    fill: str = "constant"
    params: tuple[str, ...] = ("1",)
    seed: int = 0
    # Elements set after the fill: flat index and number.
    edits: tuple[tuple[int, str], ...] = ()
    domain: tuple[float, float] | None = None
    sort: bool = False
    # An operand takes part in dtype promotion; a mask or an index does not.
    operand: bool = True
    # A static input is a constant of the compiled function, not an argument of it.
    static: bool = False

    @property
    def size(self) -> int:
        return math.prod(self.shape)


@dataclass(frozen=True)
class Call:
    function: str
    args: dict[str, Term]
    # How many of `args`, from the first, are passed by position.
    positional: int

    def bind(self, arrays: Sequence[dtypes.Array]) -> dict[str, Any]:
        """The arguments by name, with `arrays` for the inputs."""
        return {name: value_of(term, arrays) for name, term in self.args.items()}


@dataclass(frozen=True)
class Case:
    op: str
    dtype: str
    mode: str
    inputs: tuple[Data, ...]
    calls: tuple[Call, ...]
    repeat: int = 1
    # NumPy refuses this call, and the backend has to as well.
    raises: bool = False

    @property
    def call(self) -> Call:
        """The call whose result is the case's."""
        return self.calls[-1]

    @property
    def size(self) -> int:
        return max((data.size for data in self.inputs), default=0)

    @property
    def x64(self) -> bool:
        named = [
            body for call in self.calls for tag, body in tags(list(call.args.values())) if tag == "dtype"
        ]
        return not dtypes.NEED_X64.isdisjoint([self.dtype, *named, *(data.dtype for data in self.inputs)])

    def request(self) -> dict[str, Any]:
        """What a worker needs, besides the arrays."""
        return {
            "calls": [vars(call) for call in self.calls],
            "mode": self.mode,
            "x64": self.x64,
            "static": [i for i, data in enumerate(self.inputs) if data.static],
            "repeat": self.repeat,
        }


def term_of(value: Any) -> Term:
    """A Python value as a term. A dict is taken to be a term already."""
    if isinstance(value, tuple):
        return {"tuple": [term_of(item) for item in value]}
    if isinstance(value, list):
        return [term_of(item) for item in value]
    if isinstance(value, slice):
        return {"slice": [value.start, value.stop, value.step]}
    if value is Ellipsis:
        return {"ellipsis": None}
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": repr(value)}
    return value


def tags(term: Term) -> Iterator[tuple[str, Any]]:
    """Every tagged term inside `term`."""
    if isinstance(term, list):
        for item in term:
            yield from tags(item)
    elif isinstance(term, dict):
        for tag, body in term.items():
            yield tag, body
            yield from tags(body)

"""A case: inputs and a graph of calls on them, as plain data that means the same in every release."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from harness.core.dtypes import NEED_X64, Array
from harness.core.modes import WAYS, has_lanes, mode_info
from harness.worker.terms import value_of

# Under vmap, lanes repeat with this period, so that the reference's loop stays short however long the batch.
DISTINCT_LANES = 3

# The function of a case that is a StableHLO module; see harness.generate.modules.
MODULE = "run_module"

# An argument on the wire; see harness.worker.terms.
Term = Any
HostLayout = Literal[
    "contiguous", "fortran", "strided", "reversed", "broadcast", "read-only", "offset", "misaligned"
]
Layout = HostLayout | Literal["sliced view", "stepped view", "transposed view"]
Placement = Literal["device", "host"]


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
    # A weak input is passed as a Python number; `dtype` only holds its value.
    weak: bool = False
    # A function, as file.py:name, that is applied last.
    structure: str = ""
    # Under vmap: this many arrays of `shape`, stacked along this axis. With no axis, they are all one array.
    lanes: int = 1
    lane_axis: int | None = None
    # The code of a user's `structure`, so that a reproducer can be written where its file is not.
    structure_source: str = ""
    # How it lies in memory; see harness.worker.layouts.
    layout: Layout = "contiguous"
    # An input on the host is passed as NumPy's array, for the call itself to move.
    placement: Placement = "device"
    # It may be split over a mesh. JAX keeps the words of a random key together.
    splits: bool = True
    # Its very bytes in base 64, in the place of a fill. They come from a user's program.
    stored: str = ""

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_plainly_given(self) -> bool:
        return (self.layout, self.placement) == ("contiguous", "device")

    def lane(self, index: int) -> "Data":
        if self.lane_axis is None:
            return self if self.lanes == 1 else replace(self, lanes=1)
        seed = (self.seed + index % DISTINCT_LANES * 7919) % 2**32
        return replace(self, seed=seed, lanes=1, lane_axis=None, layout="contiguous")


@dataclass(frozen=True)
class Call:
    """One function and its arguments, which may refer to the case's inputs and to earlier calls."""

    function: str
    args: dict[str, Term]
    # How many of `args`, from the first, are passed by position.
    positional: int
    # NumPy's function changes its first argument and returns None; that argument is then the result.
    in_place: bool = False
    # For a program: the code that defines `function`.
    source: str = ""

    def bind(self, arrays: Sequence[Array]) -> dict[str, Any]:
        """The arguments by name, with `arrays` for the inputs."""
        return {name: value_of(term, arrays) for name, term in self.args.items()}


@dataclass(frozen=True)
class Derivative:
    """Which derivative of a case's function is taken. Of a second derivative, this is the inner one."""

    direction: Literal["reverse", "forward"]
    # The inputs that it is taken with respect to.
    inputs: tuple[int, ...]
    # Fixes the tangents or cotangents; see harness.worker.derivatives.
    seed: int = 0


@dataclass(frozen=True)
class Sharding:
    """How a case's arrays lie on several devices; see harness.worker.sharding."""

    # The lengths of the mesh's axes, which are named p and q.
    mesh: tuple[int, ...]
    # For each input and each of its axes, the names that it is split over. None for a constant.
    inputs: tuple[tuple[str, ...] | None, ...]
    # `arriving` inputs come split. `constrained` ones come replicated, and are split within the compiled
    # function. `manual` is shard_map.
    how: Literal["arriving", "constrained", "manual"] = "arriving"
    # The first axis of the results that is split. -1 replicates them, and None leaves it to the compiler.
    results: int | None = None
    # Which copy of a replicated result is read.
    replica: int = 0


@dataclass(frozen=True)
class Case:
    """One input to one op, in one dtype and mode: the thing that gets a verdict."""

    op: str
    dtype: str
    mode: str
    inputs: tuple[Data, ...]
    calls: tuple[Call, ...]
    repeat: int = 1
    # NumPy refuses this call, and the backend has to as well.
    raises: bool = False
    # The size of an op that makes an array from numbers alone.
    extent: int = 0
    derivative: Derivative | None = None
    # What is asked of the call; see harness.core.probes.
    probe: str = "values"
    # A program's scaling parameter, which stands for its size.
    scale: int = 0
    # The program calls code that no compiler sees into.
    native: bool = False
    # 64-bit types are on, whatever its dtypes.
    wide: bool = False
    # If false, no oracle fits the call, and it only has to return.
    judged: bool = True
    # Nor does it have to return: an error will do.
    may_raise: bool = False
    # Its transforms, outermost first, where its mode has several stacks of them.
    stack: tuple[str, ...] = ()
    sharding: Sharding | None = None
    # The call promises a copy, so its result may share no memory with an input.
    copies: bool = False
    # An option lets the call change its first input, which is not its result.
    writes: bool = False
    # NumPy has no answer for it. Its truth is the module that stock JAX makes of it, run op by op.
    by_module: bool = False

    @property
    def call(self) -> Call:
        """The call whose result is the case's."""
        return self.calls[-1]

    @property
    def is_module(self) -> bool:
        return self.by_module and self.call.function == MODULE

    @property
    def is_model(self) -> bool:
        return self.by_module and bool(self.call.source) and not self.is_module

    @property
    def may_write(self) -> bool:
        """To its first input, where arrays can be changed."""
        return self.writes or any(call.in_place for call in self.calls)

    @property
    def size(self) -> int:
        return self.scale or self.elements

    @property
    def elements(self) -> int:
        """In the largest input."""
        return max([self.extent * self.lanes, *(data.size * data.lanes for data in self.inputs)])

    @property
    def lanes(self) -> int:
        return max((data.lanes for data in self.inputs), default=1)

    @property
    def is_mapped(self) -> bool:
        return any(data.lane_axis is not None for data in self.inputs)

    @property
    def is_batched(self) -> bool:
        """Whether it is under vmap, or is one lane of a case that is."""
        return has_lanes(self.stack) if self.stack else mode_info(self.mode).maps

    @property
    def ways(self) -> tuple[str, ...]:
        """The transforms that take its derivatives, innermost first."""
        return tuple(name for name in reversed(self.transforms) if name in WAYS)

    @property
    def basic_modes(self) -> tuple[str, ...]:
        """Those that it is in, or is made of."""
        if not mode_info(self.mode).made_of:
            return (self.mode,)
        if self.sharding:
            return ("eager",) if "eager" in self.stack else ("jit",)
        return ("vmap",) * self.is_batched + ("grad",) * bool(self.derivative)

    @property
    def transforms(self) -> tuple[str, ...]:
        """What its calls are under, outermost first; see harness.worker.transforms."""
        if self.sharding:
            return ("shard_map" if self.sharding.how == "manual" else "sharding", *self.stack)
        if self.stack:
            return self.stack if self.derivative else ("jit", *self.stack)
        inner = ["vmap"] * self.is_batched
        if self.derivative and self.probe == "values":
            return ("jvp" if self.derivative.direction == "forward" else "vjp", *inner)
        inner = ["part"] * (self.probe == "part") + ["gradient"] * bool(self.derivative) + inner
        return ("jit", *inner) if mode_info(self.mode).compiles else ()

    @property
    def primal(self) -> "Case":
        """The same without its derivative."""
        return self.in_mode("vmap" if self.is_batched else "eager" if "eager" in self.stack else "jit")

    def in_mode(self, mode: str) -> "Case":
        """The same calls and inputs, in a basic mode that takes no derivative."""
        return replace(self, mode=mode, derivative=None, stack=(), sharding=None)

    def lane(self, index: int, arrays: Sequence[Array]) -> tuple["Case", list[Array]]:
        """One turn of the loop that vmap stands for. Any other case is its own only lane."""
        if not self.is_mapped and self.lanes == 1:
            return self, list(arrays)
        own = [
            array if data.lane_axis is None else array[(slice(None),) * data.lane_axis + (index, ...)]
            for data, array in zip(self.inputs, arrays, strict=True)
        ]
        return replace(self, inputs=tuple(data.lane(index) for data in self.inputs)), own

    @cached_property
    def plain(self) -> "Case":
        """The calls, made once on contiguous inputs and with no transform."""
        inputs = tuple(
            d if d.layout == "contiguous" else replace(d, layout="contiguous") for d in self.inputs
        )
        return replace(self, inputs=inputs, mode="eager", repeat=1, derivative=None, stack=(), sharding=None)

    @cached_property
    def dtypes(self) -> frozenset[str]:
        """Every dtype that it has or names."""
        named = [
            body for call in self.calls for tag, body in tags(list(call.args.values())) if tag == "dtype"
        ]
        return frozenset([self.dtype, *named, *(data.dtype for data in self.inputs)])

    @property
    def x64(self) -> bool:
        return self.wide or not NEED_X64.isdisjoint(self.dtypes)

    @property
    def run_up_to(self) -> int:
        """Where the compiler predicts its memory, the call is made only up to this many bytes.

        A program's never is: one that needs little may still run for hours.
        """
        return 0 if self.scale else 128 * 2**20

    def request(self) -> dict[str, Any]:
        """What a worker needs, besides the arrays."""
        return {
            "calls": [vars(call) for call in self.calls],
            "transforms": self.transforms,
            "x64": self.x64,
            "static": [i for i, data in enumerate(self.inputs) if data.static],
            "weak": [i for i, data in enumerate(self.inputs) if data.weak],
            "on_host": [i for i, data in enumerate(self.inputs) if data.placement == "host" or self.sharding],
            "layouts": {str(i): d.layout for i, d in enumerate(self.inputs) if d.layout != "contiguous"},
            "lane_axes": [data.lane_axis for data in self.inputs],
            "lanes": self.lanes,
            "derivative": self.derivative and vars(self.derivative),
            "sharding": self.sharding and vars(self.sharding),
            "copies": self.copies,
            "may_write": self.may_write,
            "repeat": self.repeat,
            "probe": self.probe,
            "run_up_to": self.run_up_to,
            "native": self.native,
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
    if isinstance(value, complex):
        return {"complex": repr(value)}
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

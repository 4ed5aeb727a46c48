"""A module as plain data, and writing it in MLIR's generic form."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Value(NamedTuple):
    """An argument of a block, or a result of an op."""

    name: str
    type: str


class Place(NamedTuple):
    """Where an op comes from, if its module says."""

    file: str = ""
    line: int = 0
    # JAX's, as in `jit(step)/transpose(jvp(dense))/dot_general`.
    name: str = ""

    @property
    def primitive(self) -> str:
        last = self.name.rpartition("/")[2].partition("[")[0].replace("-", "_")
        return last if last.isidentifier() else ""

    @property
    def is_backward(self) -> bool:
        return "transpose(" in self.name


@dataclass(frozen=True)
class Op:
    """One operation. What it says before and after its regions is kept as text."""

    name: str
    operands: tuple[Value, ...]
    results: tuple[Value, ...]
    properties: str = ""
    regions: tuple["Block", ...] = ()
    attributes: str = ""
    place: Place = field(default=Place(), compare=False)

    @property
    def settings(self) -> str:
        """Releases of MLIR differ on which are properties, and which attributes."""
        return f"{self.properties} {self.attributes}"

    @property
    def is_control_flow(self) -> bool:
        return self.name.endswith((".while", ".case", ".if"))

    @cached_property
    def reads(self) -> list[Value]:
        """Its operands, and what its regions take from outside."""
        return [*self.operands, *(value for region in self.regions for value in region.captures)]


@dataclass(frozen=True)
class Block:
    """A function's body, or a region."""

    arguments: tuple[Value, ...]
    ops: tuple[Op, ...]
    results: tuple[Value, ...] = ()
    terminator: str = "func.return"

    @classmethod
    def of(cls, ops: Sequence[Op], results: Iterable[Value]) -> "Block":
        """A function of whatever these ops read and do not define."""
        bare = cls((), tuple(ops), tuple(results))
        return cls(bare.captures, bare.ops, bare.results)

    @cached_property
    def captures(self) -> tuple[Value, ...]:
        own = {*self.arguments, *self.defined}
        read = (*(value for op in self.ops for value in op.reads), *self.results)
        return tuple(dict.fromkeys(value for value in read if value not in own))

    @property
    def defined(self) -> list[Value]:
        return [value for op in self.ops for value in op.results]

    def walk(self) -> Iterator[Op]:
        """Its ops, and those in their regions."""
        for op in self.ops:
            yield op
            for region in op.regions:
                yield from region.walk()

    def part(self, kept: Sequence[Op]) -> "Block":
        """These of its ops as a function, which returns what the others need and what nothing reads."""
        inside = {value for op in kept for value in op.reads}
        outside = {*self.results, *(value for op in self.without(kept) for value in op.reads)}
        defined = (value for op in kept for value in op.results)
        return Block.of(kept, (value for value in defined if value in outside or value not in inside))

    def without(self, left_out: Sequence[Op]) -> list[Op]:
        gone = set(map(id, left_out))
        return [op for op in self.ops if id(op) not in gone]


def _names(values: Iterable[Value]) -> str:
    return ", ".join(value.name for value in values)


def _types(values: Iterable[Value]) -> str:
    return f"({', '.join(value.type for value in values)})"


def _declared(values: Iterable[Value]) -> str:
    return ", ".join(f"{name}: {type_}" for name, type_ in values)


def _body(block: Block) -> str:
    return "\n".join(map(written, [*block.ops, Op(block.terminator, block.results, ())]))


def written(op: Op) -> str:
    regions = ", ".join(f"{{\n^bb0({_declared(each.arguments)}):\n{_body(each)}\n}}" for each in op.regions)
    start = f'{_names(op.results) + " = " if op.results else ""}"{op.name}"({_names(op.operands)})'
    signature = f": {_types(op.operands)} -> {_types(op.results)}"
    return " ".join(
        filter(None, [start, op.properties, regions and f"({regions})", op.attributes, signature])
    )


def as_function(block: Block, name: str, visibility: str) -> str:
    heading = f'func.func {visibility} @"{name}"({_declared(block.arguments)}) -> {_types(block.results)}'
    return f"{heading} {{\n{_body(block)}\n}}"

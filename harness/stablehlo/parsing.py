"""Reads a module in MLIR's generic form, as MLIR prints it: an op a line, and regions between braces."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from harness.stablehlo.blocks import Block, Op, Value, as_function, written
from harness.stablehlo.tensors import ModuleError

_OP = re.compile(r'(?:(%[^="]*) = )?"([\w.]+)"\(([^)]*)\) ?(.*)')
_TYPE = r"(?:tensor|tuple)<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>|![\w.]+"
_ARGUMENT = re.compile(rf"(%\w+): ({_TYPE})")
_SYMBOL = re.compile(r'sym_name = "([^"]*)"')
_REFERENCE = re.compile(r'@(?:"([^"]*)"|([\w.$-]+))')


@dataclass(frozen=True)
class Parsed:
    """A module's functions by name, and its other top-level ops."""

    functions: dict[str, Block]
    others: tuple[Op, ...]


def _result_names(text: str) -> Iterator[str]:
    for name, _, count in (each.partition(":") for each in text.split(", ") if each):
        yield from [f"{name}#{k}" for k in range(int(count))] if count else [name]


def _values(names: Iterator[str] | list[str], types: str) -> tuple[Value, ...]:
    return tuple(itertools.starmap(Value, zip(names, re.findall(_TYPE, types), strict=True)))


def _op(line: str, lines: Iterator[str]) -> Op:
    if not (match := _OP.fullmatch(line)):
        raise ValueError(f"{line[:80]!r} is no op")
    results, name, operands, rest = match.groups("")
    properties, regions = "", []
    if rest.endswith("({"):
        properties, rest = rest[:-2].strip(), "}, {"
        while rest == "}, {":
            region, rest = _block(lines)
            regions.append(region)
        rest = rest.removeprefix("})")
    attributes, _, signature = f" {rest}".rpartition(" : (")
    takes, _, gives = signature.partition(" -> ")
    given = _values(operands.split(", ") if operands else [], takes)
    return Op(
        name, given, _values(_result_names(results), gives), properties, (*regions,), attributes.strip()
    )


def _block(lines: Iterator[str]) -> tuple[Block, str]:
    """A region, and the line that closes it."""
    arguments: tuple[Value, ...] = ()
    ops = []
    while not (line := next(lines)).startswith("}"):
        if line.startswith("^"):
            arguments = tuple(itertools.starmap(Value, _ARGUMENT.findall(line)))
        else:
            ops.append(_op(line, lines))
    if ops and ops[-1].name.endswith(".return"):
        return Block(arguments, tuple(ops[:-1]), ops[-1].operands, ops[-1].name), line
    return Block(arguments, tuple(ops)), line


def _symbol(op: Op) -> str:
    match = _SYMBOL.search(op.properties + op.attributes)
    return match[1] if match else ""


def parse(text: str) -> Parsed:
    """Raises ModuleError."""
    # The module's own line comes after any aliases of attributes.
    lines = (line.strip() for line in text.splitlines() if line and not line.startswith("#"))
    try:
        (body,) = _op(next(lines), lines).regions
    except (ValueError, StopIteration) as error:
        raise ModuleError(f"the module cannot be read: {error}") from error
    functions = {_symbol(op): op.regions[0] for op in body.ops if op.name == "func.func"}
    return Parsed(functions, tuple(op for op in body.ops if op.name != "func.func"))


def _references(op: Op) -> list[str]:
    return [quoted or bare for quoted, bare in _REFERENCE.findall(f"{op.properties} {op.attributes}")]


class Inlined:
    """A module whose calls have been replaced by their functions' ops. Every value has a name of its own."""

    def __init__(self, text: str) -> None:
        """Raises ModuleError."""
        self._parsed = parse(text)
        self._numbers = itertools.count()
        self.main = self._renamed(self._parsed.functions["main"], {})

    def _fresh(self, values: tuple[Value, ...], scope: dict[str, Value]) -> tuple[Value, ...]:
        scope |= {each.name: Value(f"%v{next(self._numbers)}", each.type) for each in values}
        return tuple(scope[each.name] for each in values)

    def _renamed(self, block: Block, outer: dict[str, Value]) -> Block:
        arguments = self._fresh(block.arguments, scope := dict(outer))
        ops = tuple(self._ops(block, scope))
        return Block(arguments, ops, tuple(scope[each.name] for each in block.results), block.terminator)

    def _ops(self, block: Block, scope: dict[str, Value]) -> Iterator[Op]:
        for op in block.ops:
            operands = tuple(scope[each.name] for each in op.operands)
            if op.name != "func.call":
                regions = tuple(self._renamed(region, scope) for region in op.regions)
                yield replace(op, operands=operands, regions=regions, results=self._fresh(op.results, scope))
                continue
            callee = self._parsed.functions[_references(op)[0]]
            inner = {each.name: value for each, value in zip(callee.arguments, operands, strict=True)}
            yield from self._ops(callee, inner)
            scope |= {
                own.name: inner[each.name] for own, each in zip(op.results, callee.results, strict=True)
            }

    def text_of(self, block: Block, name: str = "main") -> str:
        """A module of `block`, and of the functions and meshes that its ops name, as a composite does."""
        named = {symbol for op in block.walk() for symbol in _references(op)}
        functions = (
            as_function(self._renamed(body, {}), symbol, "private")
            for symbol, body in self._parsed.functions.items()
            if symbol in named
        )
        others = (written(op) for op in self._parsed.others if _symbol(op) in named)
        return "\n".join(["module {", *others, *functions, as_function(block, name, "public"), "}", ""])

"""Reads a module in MLIR's generic form, as MLIR prints it: an op a line, and regions between braces."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from harness.stablehlo.blocks import Block, Op, Place, Value, as_function, written
from harness.stablehlo.tensors import ModuleError
from harness.worker.locations import PLACE_MARK

_OP = re.compile(r'(?:(%[^="]*) = )?"([\w.]+)"\(([^)]*)\) ?(.*)')
_TYPE = r"(?:tensor|tuple)<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>|![\w.]+"
_ARGUMENT = re.compile(rf"(%\w+): ({_TYPE})")
_PLACE = re.compile(rf'{PLACE_MARK}(\["(?:[^"\\]|\\.)*", \d+, "(?:[^"\\]|\\.)*"\])$')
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
    if placed := _PLACE.search(rest):
        rest = rest[: placed.start()]
    attributes, _, signature = f" {rest}".rpartition(" : (")
    takes, _, gives = signature.partition(" -> ")
    given = _values(operands.split(", ") if operands else [], takes)
    made, place = _values(_result_names(results), gives), Place(*json.loads(placed[1])) if placed else Place()
    return Op(name, given, made, properties, (*regions,), attributes.strip(), place)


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
    return [quoted or bare for quoted, bare in _REFERENCE.findall(op.settings)]


def without_places(text: str) -> str:
    return "\n".join(_PLACE.sub("", line) for line in text.splitlines())


def _within(own: Place, call: Place, shared: set[tuple[str, int]]) -> Place:
    """A function that several lines call bears the first of them, which is among the `shared` ones."""
    file, line, _ = own if own.file and own[:2] not in shared else call
    return Place(file, line, "/".join(filter(None, [call.name, own.name])))


class Inlined:
    """A module whose calls have been replaced by their functions' ops. Every value has a name of its own."""

    def __init__(self, text: str) -> None:
        """Raises ModuleError."""
        self._parsed = parse(text)
        self._numbers = itertools.count()
        # By function: the lines that call it.
        self._callers = defaultdict[str, set[tuple[str, int]]](set)
        for op in (op for body in self._parsed.functions.values() for op in body.walk()):
            if op.name == "func.call":
                self._callers[_references(op)[0]].add(op.place[:2])
        if "main" not in self._parsed.functions:
            raise ModuleError("the module has no function named main")
        self.main = self._renamed(self._parsed.functions["main"], {}, Place(), ())

    def _fresh(self, values: tuple[Value, ...], scope: dict[str, Value]) -> tuple[Value, ...]:
        scope |= {each.name: Value(f"%v{next(self._numbers)}", each.type) for each in values}
        return tuple(scope[each.name] for each in values)

    def _renamed(self, block: Block, outer: dict[str, Value], call: Place, stack: tuple[str, ...]) -> Block:
        arguments = self._fresh(block.arguments, scope := dict(outer))
        ops = tuple(self._ops(block, scope, call, stack))
        return Block(arguments, ops, tuple(scope[each.name] for each in block.results), block.terminator)

    def _ops(
        self, block: Block, scope: dict[str, Value], call: Place, stack: tuple[str, ...]
    ) -> Iterator[Op]:
        """`stack` has the functions that are being inlined, and `call` is where the last was called."""
        shared = set().union(*(self._callers[name] for name in stack))
        for op in block.ops:
            operands, place = tuple(scope[each.name] for each in op.operands), _within(op.place, call, shared)
            if op.name != "func.call":
                regions = tuple(self._renamed(region, scope, call, stack) for region in op.regions)
                results = self._fresh(op.results, scope)
                yield replace(op, operands=operands, regions=regions, results=results, place=place)
                continue
            callee = self._parsed.functions[name := _references(op)[0]]
            if name in stack or len(callee.results) != len(op.results):
                raise ModuleError(f"the function {name} calls itself, or has no body")
            inner = {each.name: value for each, value in zip(callee.arguments, operands, strict=True)}
            yield from self._ops(callee, inner, place, (*stack, name))
            scope |= {
                own.name: inner[each.name] for own, each in zip(op.results, callee.results, strict=True)
            }

    def text_of(self, block: Block, name: str = "main") -> str:
        """A module of `block`, and of the functions and meshes that its ops name, as a composite does.

        Two blocks that differ only in the names of their values have the same text.
        """
        wanted, bodies = [symbol for op in block.walk() for symbol in _references(op)], dict[str, Block]()
        for symbol in wanted:
            if symbol in self._parsed.functions and symbol not in bodies:
                bodies[symbol] = self._renamed(self._parsed.functions[symbol], {}, Place(), ())
                wanted += [each for op in bodies[symbol].walk() for each in _references(op)]
        functions = (as_function(body, symbol, "private") for symbol, body in bodies.items())
        others = (written(op) for op in self._parsed.others if _symbol(op) in wanted)
        text = "\n".join(["module {", *others, *functions, as_function(block, name, "public"), "}", ""])
        numbers: dict[str, int] = {}
        return re.sub(r"%v\d+", lambda value: f"%v{numbers.setdefault(value[0], len(numbers))}", text)

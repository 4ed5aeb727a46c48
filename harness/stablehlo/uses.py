"""Which ops a module has, on which element types and in which forms."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from harness.core.lowering import Lowering, Use, lowering_of
from harness.stablehlo.blocks import Op
from harness.stablehlo.parsing import parse
from harness.stablehlo.tensors import elements, shape_and_dtype

# An op's dtypes are its operands'. For these, the other operands are only indices or conditions.
_DATA = {
    "stablehlo.case": slice(0),
    "stablehlo.dynamic_slice": slice(1),
    "stablehlo.dynamic_update_slice": slice(1),
    "stablehlo.gather": slice(1),
    "stablehlo.scatter": slice(1),
    "stablehlo.select": slice(1, None),
}
_CONVERSIONS = ("stablehlo.convert", "stablehlo.bitcast_convert")
_WITH_A_BODY = ("stablehlo.reduce", "stablehlo.reduce_window", "stablehlo.scatter")
_CALLED = re.compile(r'\b(?:call_target_name|name) = "([^"]*)"')
_NAMED_FORM = re.compile(r'call_target_name = "([^"]*)"|<(?:comparison_direction|fft_type) (\w+)>')


def _name(op: Op) -> str:
    """JAX lowered to MHLO before there was StableHLO, whose ops have the same names."""
    return re.sub(r"^mhlo\.", "stablehlo.", op.name)


def _form(op: Op) -> str:
    if _name(op) in _CONVERSIONS:
        return " to ".join(shape_and_dtype(each.type)[1] for each in (*op.operands, *op.results))
    if _name(op) in _WITH_A_BODY:
        names = [each.name.partition(".")[2] for each in op.regions[0].ops]
        return "several ops" if names[1:] else names[0] if names else "replace"
    match = _NAMED_FORM.search(op.properties + op.attributes)
    return match[1] or match[2] if match else ""


def title_of(op: Op) -> str:
    """Its name, and what it calls if that is not in the module's text."""
    called = _CALLED.search(op.settings) if op.name.endswith((".custom_call", ".composite")) else None
    return f"{_name(op)} @{called[1]}" if called else _name(op)


def _uses(op: Op) -> Iterator[Use]:
    name = _name(op)
    if name.startswith(("stablehlo.", "chlo.")):
        data = op.operands[_DATA.get(name, slice(None))]
        size = max((elements(each.type) for each in (*op.operands, *op.results)), default=1)
        for value in (*data, *op.results) if name in _CONVERSIONS or not data else data:
            yield Use(name, shape_and_dtype(value.type)[1], _form(op), size)


def uses_of(ops: Iterable[Op]) -> Lowering:
    """Of these ops themselves, and not of those in their regions."""
    return lowering_of(use for op in ops for use in _uses(op))


# A compiler behind an adapter is shown the same module for each input.
@lru_cache(maxsize=32)
def uses_in(text: str) -> Lowering:
    """Of a whole module. Raises ModuleError."""
    ops = [op for function in parse(text).functions.values() for op in function.walk()]
    ends = (Op(region.terminator, region.results, ()) for op in ops for region in op.regions)
    return uses_of([*ops, *ends])

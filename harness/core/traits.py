"""The few crisp things about a case that tell one fault from another with the same symptom.

Those that remain in a minimised case are what its fault needs, and are part of its finding's id.
"""

import re
from collections.abc import Sequence

import numpy as np

from harness.core import chains, dtypes
from harness.core.case import Case
from harness.core.dtypes import Array

# A fault that shows at or below this size does not depend on size.
SMALL = 64

LARGE = "large size"
EMPTY = "empty array"
HISTORY = "earlier calls"
CHANCE = "chance"
UNRELIABLE = frozenset({HISTORY, CHANCE})
# How often a flaky case is tried before it counts as fixed.
CHANCE_TRIES = 100
VALUE_TRAITS = frozenset({"NaN", "infinity", "least integer"})
# Layouts that one fault is likely to need any of.
_OF_LAYOUTS = {"read-only": "read-only input", "offset": "misaligned input", "misaligned": "misaligned input"}
_NOT_CONTIGUOUS = "non-contiguous input"
MODULE_OP = re.compile(r"(?:stablehlo|chlo|mhlo|sdy)\.\w+")
LAYOUT_TRAITS = frozenset({*_OF_LAYOUTS.values(), _NOT_CONTIGUOUS})


def option_trait(name: str) -> str:
    return f"{name}="


def options_of(case: Case) -> set[str]:
    return {option_trait(name) for name in list(case.call.args)[case.call.positional :]}


def ops_in(module: Case) -> frozenset[str]:
    names = re.findall(f'= "?({MODULE_OP.pattern})', module.call.source)
    return frozenset(names) - {"stablehlo.constant"}


def traits_of(case: Case, arrays: Sequence[Array]) -> frozenset[str]:
    if case.is_module:
        return ops_in(case)
    found = chains.edges(case) if chains.is_chain(case.op) else options_of(case)
    if case.size > SMALL:
        found.add(LARGE)
    found.update(_OF_LAYOUTS.get(d.layout, _NOT_CONTIGUOUS) for d in case.inputs if d.layout != "contiguous")
    for data, array in zip(case.inputs, arrays, strict=True):
        if not array.size:
            found.add(EMPTY)
        elif data.static and not data.operand:
            # It is a fixed part of the call, as the -inf that a maximum starts from is.
            continue
        elif dtypes.is_inexact(data.dtype):
            found.update(
                name for name, test in (("NaN", np.isnan), ("infinity", np.isinf)) if test(array).any()
            )
        elif (
            data.operand
            and data.dtype in dtypes.SIGNED
            and array.min() == dtypes.integer_range(data.dtype)[0]
        ):
            found.add("least integer")
    return frozenset(found)


def needs_of(minimal: Case, arrays: Sequence[Array]) -> frozenset[str]:
    """The traits of a minimised case that tell its fault from others.

    Where one element's value brings a fault on, an option that is a float is no need. Like `rtol`, it is one
    more input, and only moves the values at which the fault shows.
    """
    found = traits_of(minimal, arrays)
    # An operand that a structure derives has a value of its own, however plain its fill.
    is_derived = any(data.structure for data in minimal.inputs)
    if minimal.size != 1 or (suffice(minimal, [*found]) and not is_derived):
        return found
    return found - {option_trait(name) for name, term in minimal.call.args.items() if type(term) is float}


def suffice(minimal: Case, needs: Sequence[str]) -> bool:
    """Whether having what a minimal case needs is enough to bring its fault on, whatever the other values."""
    plain = all(data.fill == "constant" and not data.edits for data in minimal.inputs if data.operand)
    return plain or not VALUE_TRAITS.isdisjoint(needs)

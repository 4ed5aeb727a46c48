"""Reads what a running script says of the modules that it runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from harness.checks.modules import Sent
from harness.core.dtypes import Array
from harness.core.text import place_text
from harness.oracle.evidence import cast
from harness.stablehlo.parsing import parse
from harness.stablehlo.tensors import ModuleError, array_type
from harness.worker.lowerings import as_text

_CALLBACK = r'"stablehlo.custom_call"\(.*call_target_name = "[^"]*callback'
# One that has no result, such as a debug print, changes no value.
_PRINT = re.compile(rf"^ *{_CALLBACK}.*\n", re.MULTILINE)


@dataclass(frozen=True)
class FunctionRun:
    """One run of one compiled function."""

    # As in `script.train_step`.
    op: str
    place: str
    # None if it cannot be run away from the script. The `obstacle` then says why.
    sent: Sent | None
    results: Sequence[Array] = ()
    obstacle: str = ""
    # It is one op that the script called outside any function of its own.
    is_eager: bool = False


def op_of(name: str) -> str:
    """`name` is JAX's, as in `jit(train_step)`."""
    return "script." + (re.sub(r"\W+", "_", re.sub(r"^p?jit[(_]", "", name)).strip("_") or "function")


def runnable(text: str) -> str:
    """The module without its prints. Raises ModuleError if it needs the script's Python."""
    text = _PRINT.sub("", text)
    if re.search(_CALLBACK, text):
        raise ModuleError("it calls back into Python")
    return text


def function_run(header: dict[str, Any], arrays: Sequence[Array]) -> FunctionRun:
    """`arrays` are the module's text, its inputs and its results."""
    place, is_eager = (header["file"], header["line"]), header["is_eager"]
    given = op_of(header["op"]), place_text(*place)
    try:
        if "obstacle" in header:
            raise ModuleError(header["obstacle"])
        text, split = runnable(as_text(arrays[0])), 1 + header["inputs"]
        main = parse(text).functions["main"]
        types = [array_type(value.type) for value in (*main.arguments, *main.results)]
        if len(types) != len(arrays) - 1:
            raise ModuleError("its arguments are not all arrays")
        # A Python number comes in 64 bits.
        inputs = [cast(array, dtype) for array, (_, dtype) in zip(arrays[1:split], types, strict=False)]
    except ModuleError as error:
        return FunctionRun(*given, None, obstacle=str(error), is_eager=is_eager)
    return FunctionRun(*given, Sent(text, inputs, place=place), arrays[split:], is_eager=is_eager)

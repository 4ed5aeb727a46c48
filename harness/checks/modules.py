"""Gets a case's StableHLO from a backend, and has a backend or the reference interpreter run a module."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from harness.checks.base import Check
from harness.core import dtypes
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Kind
from harness.core.lowering import Lowering, Tensor
from harness.core.outcome import Notice, Outcome, Raised, Returned
from harness.isolation.sandbox import Sandbox
from harness.oracle.interpreter import Values
from harness.stablehlo.blocks import Block, Value
from harness.stablehlo.parsing import Inlined
from harness.stablehlo.tensors import ModuleError, array_of, array_type, tensor_of
from harness.stablehlo.uses import uses_in
from harness.worker.lowerings import as_array, as_text

# It works an element at a time, so a large module is given up on.
_INTERPRETER_SECONDS = 10.0


@dataclass(frozen=True)
class Sent:
    """A module that a case sends to the compiler, in MLIR's generic form."""

    text: str
    # None if the worker died before it ran the module.
    inputs: Sequence[Array] | None = None
    # For a module that is the whole of its case: how the case's result is made of the module's.
    form: str = ""
    # The file and line that ran it.
    place: tuple[str, int] = ("", 0)


@dataclass(frozen=True)
class Lowered:
    """What came of asking for a case's modules."""

    modules: list[Sent] = field(default_factory=list)
    # What JAX traced, if that was asked for and it got so far.
    jaxpr: str = ""
    raised: bool = False


def ones_for(values: Sequence[Value]) -> dict[Value, Array]:
    """Raises ModuleError."""
    types = (array_type(value.type) for value in values)
    return {
        value: np.ones(shape, dtypes.numpy_dtype(dtype))
        for value, (shape, dtype) in zip(values, types, strict=True)
    }


def interpreted(sandbox: Sandbox, module: str, inputs: Sequence[Array]) -> Outcome:
    """StableHLO's reference interpreter ends the worker at an op that it lacks."""
    texts = [module, *(f"{each.literal} : {each.type}" for each in map(tensor_of, inputs))]
    outcome, _ = sandbox.ask(
        {"verb": "interpret", "x64": False}, [*map(as_array, texts)], timeout=_INTERPRETER_SECONDS
    )
    if not isinstance(outcome, Returned):
        return outcome
    literals = (as_text(each).rpartition(" : ") for each in outcome.arrays)
    return replace(outcome, arrays=[array_of(Tensor(type_, literal)) for literal, _, type_ in literals])


def _compiled(case: Case) -> dict[str, Any]:
    case = replace(case, stack=tuple(name for name in case.stack if name != "eager"))
    return (case if case.transforms else replace(case, mode="jit")).request()


class ModuleClient:
    """The harness's end of harness.worker.modules, on one check's backend."""

    def __init__(self, check: Check) -> None:
        self._check = check

    def _ask(
        self, request: dict[str, Any], arrays: Sequence[Array], expecting: Kind | None, **limits: Any
    ) -> tuple[Outcome, list[Notice]]:
        return self._check.sandbox.ask(request, arrays, **limits | self._check.limits(arrays, expecting))

    def _lowered(self, outcome: Outcome, notices: Sequence[Notice]) -> Lowered:
        modules, jaxpr = list[Sent](), ""
        for kind, arrays in notices:
            if kind == "jaxpr":
                jaxpr = as_text(arrays[0])
            elif kind == "module":
                modules.append(Sent(self._check.sandbox.without_secrets(as_text(arrays[0]))))
            elif kind == "form":
                modules[-1] = replace(modules[-1], form=as_text(arrays[0]))
            elif modules and modules[-1].inputs is None:
                modules[-1] = replace(modules[-1], inputs=arrays)
        return Lowered(modules, jaxpr, isinstance(outcome, Raised))

    def lower(
        self,
        case: Case,
        arrays: Sequence[Array],
        expecting: Kind | None,
        *,
        with_jaxpr: bool = False,
        with_places: bool = False,
    ) -> Lowered:
        """The case as one module, which is not compiled. An eager case is lowered as under jit."""
        request = _compiled(case) | {"verb": "lower", "is_whole": True, "with_jaxpr": with_jaxpr}
        return self._lowered(*self._ask(request | {"with_places": with_places}, arrays, expecting))

    def follow(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> list[Sent]:
        """Makes an eager call, and gives each module that it sends."""
        return self._lowered(*self._ask(case.request() | {"verb": "follow"}, arrays, expecting)).modules

    def lowering(self, case: Case, arrays: Sequence[Array]) -> Lowering | None:
        """What the case would send, with nothing compiled. None if it cannot be lowered."""
        request = _compiled(case) | {"verb": "lower", "is_whole": False, "with_jaxpr": False}
        modules = self._lowered(*self._ask(request, arrays, None)).modules
        try:
            return uses_in(modules[0].text) if modules else None
        except ModuleError:
            return None

    def run(
        self,
        module: Inlined,
        block: Block,
        values: Values,
        expecting: Kind | None = None,
        timeout: float | None = None,
    ) -> Outcome:
        """Compiles and runs a part of the module. Raises ModuleError."""
        results = [array_type(value.type) for value in block.results]
        inputs = [values[value] for value in block.arguments]
        names = [*(dtype for _, dtype in results), *(array.dtype.name for array in inputs)]
        request = {"verb": "run", "results": results, "x64": not dtypes.NEED_X64.isdisjoint(names)}
        self._check.sandbox.restart_if_unfit()
        text = module.text_of(block)
        timeout = timeout or self._check.time_for(text)
        return self._ask(request, [as_array(text), *inputs], expecting, timeout=timeout)[0]

    def interpret(self, module: Inlined, block: Block, values: Values) -> Outcome:
        """The same, by StableHLO's reference interpreter."""
        inputs = [values[value] for value in block.arguments]
        return interpreted(self._check.sandbox, module.text_of(block), inputs)

    def readable(self, text: str) -> str:
        """As people read it. Raises ModuleError."""
        outcome, _ = self._check.sandbox.ask({"verb": "reprint", "x64": False}, [as_array(text)])
        if not isinstance(outcome, Returned):
            raise ModuleError("the backend's MLIR does not take the module")
        return as_text(outcome.arrays[0])

    def reprint(self, text: str) -> str:
        """The same, without the module's own first and last lines."""
        aliases, _, body = self.readable(text).partition("module {\n")
        return aliases + body.rstrip().removesuffix("}").rstrip()

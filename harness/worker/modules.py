"""Answers the requests that are about a StableHLO module. A request's `verb` names one of the methods."""

from __future__ import annotations

import functools
import importlib
import re
import sys
from typing import Any, Sequence

import numpy as np

from . import lowerings
from .embedding import as_function
from .locations import with_places
from .lowerings import Tell, as_array, as_text
from .runners import JaxRunner
from .terms import form_of
from .transforms import Tools

# Most are single ops, which the harness asks for again each time that it follows a module.
_KEPT_FUNCTIONS = 512


def _private(name: str) -> Any:
    """One of JAX's modules, which older releases had outside `_src`."""
    return sys.modules.get(f"jax._src.{name}") or importlib.import_module(f"jax.{name}")


def _ir() -> Any:
    return importlib.import_module("jaxlib.mlir.ir")


def _parsed(text: str) -> Any:
    return _ir().Module.parse(text)


class _Traced(Exception):
    """Carries the function and the inputs that a case would have given to `jit`."""


class _Intercepting(Tools):
    def hook(self, name: str) -> Any:
        def intercept(*given: Any) -> None:
            raise _Traced(*given)

        return (lambda f: functools.partial(intercept, f)) if name == "jit" else super().hook(name)


class ModuleServer:
    """Lowers cases, and runs, interprets and prints modules, on one runner."""

    def __init__(self, runner: JaxRunner, tell: Tell) -> None:
        self._runner = runner
        self._tell = tell
        self._jax = sys.modules["jax"]
        self._compiled = functools.lru_cache(_KEPT_FUNCTIONS)(self._compile)

    def answer(self, request: dict[str, Any], arrays: Sequence[Any]) -> list[Any]:
        self._jax.config.update("jax_enable_x64", request["x64"])
        return list(getattr(self, request["verb"])(request, arrays))

    def lower(self, request: dict[str, Any], arrays: Sequence[Any]) -> Sequence[Any]:
        """Tells of a compiled case's module. Nothing is compiled."""
        jax, is_whole = self._jax, request["is_whole"]
        try:
            # An adapter's `wrap` is a part of the compiler.
            self._runner.run_under(dict(request, native=True), arrays, _Intercepting(jax, None, None, None))
        except _Traced as traced:
            f, *inputs = traced.args
        if request["with_jaxpr"]:
            self._tell("jaxpr", [as_array(re.sub("0x[0-9a-f]+", "", str(jax.make_jaxpr(f)(*inputs))))])
        lowered = jax.jit(f, keep_unused=True).lower(*inputs)
        module = lowered.compiler_ir()
        has_places = request.get("with_places")
        text = (
            as_array(with_places(module)) if has_places else lowerings.generic_form(module, is_whole=is_whole)
        )
        self._tell("module", [text])
        if is_whole:
            flat, results = jax.tree_util.tree_leaves(inputs), lowered.out_tree
            self._tell("inputs", [np.asarray(x, jax.dtypes.result_type(x)) for x in flat])
            self._tell("form", [as_array(form_of(results.unflatten([0] * results.num_leaves)))])
        return []

    def follow(self, request: dict[str, Any], arrays: Sequence[Any]) -> Sequence[Any]:
        """Makes an eager call, and tells of each of its modules and their inputs."""
        lowerings.forget_fast_paths()
        with lowerings.told_to(self._tell, is_whole=True):
            self._jax.device_get(self._runner.run(request, arrays, self._runner.place(request, arrays)))
        return []

    def _compile(self, text: str, results: tuple[Any, ...]) -> Any:
        return self._runner.jitted(as_function(text, results))

    def run(self, request: dict[str, Any], arrays: Sequence[Any]) -> Sequence[Any]:
        results = tuple((tuple(shape), dtype) for shape, dtype in request["results"])
        return self._compiled(as_text(arrays[0]), results)(*map(self._runner.put, arrays[1:]))

    def interpret(self, request: dict[str, Any], arrays: Sequence[Any]) -> Sequence[Any]:
        """StableHLO's reference interpreter. The inputs and the results are literals."""
        stablehlo = importlib.import_module("jaxlib.mlir.dialects.stablehlo")
        passes = importlib.import_module("jaxlib.mlir.passmanager").PassManager
        stablehlo.register_stablehlo_passes()
        with _private("interpreters.mlir").make_ir_context():
            module = _parsed(as_text(arrays[0]))
            passes.parse("builtin.module(func.func(chlo-legalize-to-stablehlo))").run(module.operation)
            inputs = [_ir().Attribute.parse(as_text(each)) for each in arrays[1:]]
            return [as_array(str(each)) for each in stablehlo.eval_module(module, inputs)]

    def reprint(self, request: dict[str, Any], arrays: Sequence[Any]) -> Sequence[Any]:
        """In the form that people read."""
        with _private("interpreters.mlir").make_ir_context():
            return [as_array(str(_parsed(as_text(arrays[0]))))]

    def read(self, request: dict[str, Any], arrays: Sequence[Any]) -> Sequence[Any]:
        """A user's module, in the form that the harness reads. Its public function is named `main`."""
        ir = _ir()
        with _private("interpreters.mlir").make_ir_context():
            module = _parsed(as_text(arrays[0]))
            functions = [op for op in module.body.operations if op.operation.name == "func.func"]
            public = [op for op in functions if "private" not in str(op.sym_visibility)]
            if len(public) == 1 and "main" not in ir.SymbolTable(module.operation):
                ir.SymbolTable.set_symbol_name(public[0], "main")
            return [as_array(with_places(module))]

"""Makes a JAX function of a StableHLO module. A case that is a module carries this function's source."""

from __future__ import annotations

import importlib
import inspect
import sys
from typing import Any, Sequence


def as_function(text: str, results: Sequence[Any]) -> Any:
    """A function that JAX lowers to a call of the module's `main`, which has results of these types."""
    core, mlir = (
        sys.modules.get(f"jax._src.{name}") or sys.modules[f"jax.{name}"]
        for name in ("core", "interpreters.mlir")
    )
    ir = importlib.import_module("jaxlib.mlir.ir")

    def lower(context: Any, *operands: Any) -> Any:
        outer, inner = context.module_context, ir.Module.parse(text)
        types = ir.SymbolTable(inner.operation)["main"].type.results
        merge = getattr(mlir, "merge_mlir_modules", None) or mlir.merge_mhlo_modules
        takes_table = "dst_symtab" in inspect.signature(merge).parameters
        name = merge(outer.module, "cut", inner, *[outer.symbol_table] * takes_table)
        return mlir.func_dialect.CallOp(types, ir.FlatSymbolRefAttr.get(name), list(operands)).results

    primitive = core.Primitive("module")
    primitive.multiple_results = True
    avals = [
        core.ShapedArray(tuple(shape), sys.modules["jax"].numpy.dtype(dtype)) for shape, dtype in results
    ]
    primitive.def_abstract_eval(lambda *_: avals)
    mlir.register_lowering(primitive, lower)
    return lambda *inputs: primitive.bind(*inputs)

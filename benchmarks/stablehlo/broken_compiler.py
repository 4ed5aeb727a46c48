"""jax.numpy on a compiler with faults in single StableHLO ops. Use it as `--backend module:broken_compiler`.

BROKEN_OPS is a JSON list of faults. Each has an `op`, an `effect`, and may have a `dtype` (as MLIR spells it)
and a `size` from which it shows. The effects are `wrong`, `segfault`, `hang`, `error` and `unsupported`.
"""

import ctypes
import json
import math
import os
import time
from collections.abc import Callable, Iterator
from typing import Any

import jax.numpy
from jax._src import compiler
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

Fault = dict[str, Any]


def _walk(op: Any) -> Iterator[Any]:
    for inner in [each.operation for region in op.regions for block in region for each in block]:
        yield inner
        yield from _walk(inner)


def _has(op: Any, fault: Fault) -> bool:
    if op.name != fault["op"]:
        return False
    types = [value.type for value in (*op.operands, *op.results)]
    is_large = max(math.prod(each.shape) for each in types) >= fault.get("size", 0)
    return is_large and any(
        str(each.element_type) == fault.get("dtype", str(each.element_type)) for each in types
    )


def _spoil(op: Any) -> None:
    """Its first result becomes twice what it should be, or the opposite if it is a boolean."""
    result: Any = op.results[0]
    users = [(use.owner, use.operand_number) for use in result.uses]
    with op.context, ir.Location.unknown(), ir.InsertionPoint(op):
        is_boolean = str(result.type.element_type) == "i1"
        spoiled: Any = stablehlo.NotOp(result) if is_boolean else stablehlo.AddOp(result, result)
    spoiled.move_after(op)
    for user, number in users:
        user.operands[number] = spoiled.result


def with_faults(compile_module: Callable[..., Any], faults: list[Fault]) -> Callable[..., Any]:
    """In place of JAX's `backend_compile_and_load`."""

    def compile_badly(backend: Any, module: Any, *args: Any, **options: Any) -> Any:
        module = ir.Module.parse(str(module), module.context) if faults else module
        for op, fault in [(op, each) for op in _walk(module.operation) for each in faults if _has(op, each)]:
            match fault["effect"]:
                case "wrong":
                    _spoil(op)
                case "segfault":
                    ctypes.string_at(0)
                case "hang":
                    time.sleep(3600)
                case "error":
                    raise RuntimeError("INTERNAL: the register allocator gave up")
                case "unsupported":
                    raise RuntimeError("UNIMPLEMENTED: this target has no kernel for that")
        return compile_module(backend, module, *args, **options)

    return compile_badly


def __getattr__(name: str) -> Any:
    return getattr(jax.numpy, name)


if "BROKEN_OPS" in os.environ:
    compiler.backend_compile_and_load = with_faults(
        compiler.backend_compile_and_load, json.loads(os.environ["BROKEN_OPS"])
    )

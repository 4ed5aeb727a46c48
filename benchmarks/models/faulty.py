"""JAX with one fault that a whole model shows. Use it as `--backend module:benchmarks.models.faulty`.

MODEL_FAULT names one of `FAULTS`. They lie wherever a backend can go wrong: in its compiler, in a
rule that lowers a primitive, and in a function that takes the place of JAX's.
"""

import ctypes
import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy
import numpy as np
from jax._src import compiler
from jax._src.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

_ROUNDED = "add subtract multiply divide exponential log tanh rsqrt sqrt dot_general convolution reduce"
_FLOATS = ("f32", "bf16")


def _walk(op: Any) -> Iterator[Any]:
    for inner in [each.operation for region in op.regions for block in region for each in block]:
        yield inner
        if inner.name in ("func.func", "stablehlo.while", "stablehlo.case"):
            yield from _walk(inner)


def _element(op: Any) -> str:
    return str(getattr(op.results[0].type, "element_type", "")) if len(op.results) else ""


def _scaled(value: Any, factor: float) -> Any:
    number = ir.FloatAttr.get(value.type.element_type, factor)
    return stablehlo.multiply(value, stablehlo.constant(ir.DenseElementsAttr.get_splat(value.type, number)))


def _a_tenth_more(value: Any) -> Any:
    return _scaled(value, 1.1)


def _next_away_from_zero(value: Any) -> Any:
    kind = value.type
    integers = ir.RankedTensorType.get(kind.shape, ir.IntegerType.get_signless(kind.element_type.width))
    one = stablehlo.constant(
        ir.DenseElementsAttr.get_splat(integers, ir.IntegerAttr.get(integers.element_type, 1))
    )
    moved = stablehlo.bitcast_convert(kind, stablehlo.add(stablehlo.bitcast_convert(integers, value), one))
    # Zeros and infinities stay as they are.
    is_ordinary = stablehlo.compare(value, _scaled(value, 2), stablehlo.ComparisonDirectionAttr.get("NE"))
    return stablehlo.select(stablehlo.and_(is_ordinary, stablehlo.is_finite(value)), moved, value)


def _change(op: Any, changed: Callable[[Any], Any]) -> None:
    result = op.results[0]
    users = [(use.owner, use.operand_number) for use in result.uses]
    with op.context, ir.Location.unknown(), ir.InsertionPoint.after(op):
        instead = changed(result)
    for user, number in users:
        user.operands[number] = instead


def _is(op: Any, *names: str) -> bool:
    """Whether it has the first name, one of its operands comes from an op with the second, and so on."""
    if getattr(op, "name", "") != f"stablehlo.{names[0]}":
        return False
    return not names[1:] or any(
        _is(getattr(each.owner, "operation", None), *names[1:]) for each in op.operands
    )


def _in_the_compiler(effect: Callable[[Any], object]) -> None:
    compile_module = compiler.backend_compile_and_load

    def compile_badly(backend: Any, module: Any, *args: Any, **options: Any) -> Any:
        module = ir.Module.parse(str(module), module.context)
        for op in [*_walk(module.operation)]:
            effect(op)
        return compile_module(backend, module, *args, **options)

    compiler.backend_compile_and_load = compile_badly


def _wrong(*names: str) -> None:
    def spoil(op: Any) -> None:
        if _is(op, *names) and _element(op) in _FLOATS:
            _change(op, _a_tenth_more)

    _in_the_compiler(spoil)


def _crashing(*names: str) -> None:
    _in_the_compiler(lambda op: _is(op, *names) and ctypes.string_at(0))


def _refusing(*names: str) -> None:
    def refuse(op: Any) -> None:
        if _is(op, *names):
            raise RuntimeError("the register allocator gave up")

    _in_the_compiler(refuse)


def _rounding() -> None:
    """No fault: each result is one rounding further from zero."""

    def nudge(op: Any) -> None:
        is_selection = _is(op, "reduce") and "stablehlo.add" not in str(op)
        if (
            not is_selection
            and any(_is(op, name) for name in _ROUNDED.split())
            and _element(op) in _FLOATS
            and len(op.results) == 1
        ):
            _change(op, _next_away_from_zero)

    _in_the_compiler(nudge)


def _in_a_rule(primitive: Any) -> None:
    rules: Any = mlir
    right = (rules._platform_specific_lowerings["cpu"].get(primitive) or rules._lowerings[primitive]).rule

    def lower(context: Any, *operands: Any, **params: Any) -> list[Any]:
        first, *rest = right(context, *operands, **params)
        return [_a_tenth_more(first) if str(first.type.element_type) in _FLOATS else first, *rest]

    mlir.register_lowering(primitive, lower, platform="cpu")


def _in_a_rewrite(*names: str) -> None:
    """The compiler is right, and is given a module that is wrong."""
    lower = mlir.lower_jaxpr_to_module

    def rewritten(*args: Any, **options: Any) -> Any:
        result = lower(*args, **options)
        for op in [each for each in _walk(result.module.operation) if _is(each, *names)]:
            _change(op, _a_tenth_more)
        return result

    mlir.lower_jaxpr_to_module = rewritten


def _in_a_function(module: Any, name: str, spoil: Callable[[Any], Any]) -> None:
    right = getattr(module, name)
    setattr(module, name, lambda *args, **options: spoil(right(*args, **options)))


FAULTS: dict[str, Callable[[], None]] = {
    "none": lambda: None,
    "rounding": _rounding,
    "convolution": partial(_wrong, "convolution"),
    "convolution-rule": partial(_in_a_rule, jax.lax.conv_general_dilated_p),
    "pooling": partial(_wrong, "reduce_window"),
    "pooling-gradient-rule": partial(_in_a_rule, jax.lax.select_and_scatter_add_p),
    "top-k-rule": partial(_in_a_rule, jax.lax.top_k_p),
    "top-k-function": partial(_in_a_function, jax.lax, "top_k", lambda r: (r[0], np.int32(0) * r[1])),
    "normal-function": partial(_in_a_function, jax.random, "normal", lambda x: 2 * x),
    # Only the gradient of tanh has these in a row.
    "fused-backward": partial(_wrong, "multiply", "subtract", "tanh"),
    "fused-backward-rewrite": partial(_in_a_rewrite, "multiply", "subtract", "tanh"),
    "compiler-crash": partial(_crashing, "reduce_window"),
    "compiler-error": partial(_refusing, "select_and_scatter"),
    "rare-crash": partial(_crashing, "cosine", "cbrt"),
    "rare-value": partial(_wrong, "cosine", "cbrt"),
}


def __getattr__(name: str) -> Any:
    return getattr(jax.numpy, name)


FAULTS[os.environ.get("MODEL_FAULT", "none")]()

"""Records the operators and methods of JAX's arrays and tracers, each under the name of its function."""

from __future__ import annotations

import sys
from typing import Any, Callable

import numpy as np

from . import places
from .arguments import is_array, parameters_of
from .recorder import Function, Recorder

# Gives the backend's function for an op if that is not JAX's own, and JAX's.
Lookup = Callable[[str], Any]

_BINARY = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "truediv": "divide",
    "floordiv": "floor_divide",
    "mod": "remainder",
    "divmod": "divmod",
    "pow": "power",
    "matmul": "matmul",
    "and": "bitwise_and",
    "or": "bitwise_or",
    "xor": "bitwise_xor",
    "lshift": "left_shift",
    "rshift": "right_shift",
}
_COMPARISONS = {
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
}
_UNARY = {"neg": "negative", "pos": "positive", "abs": "abs", "invert": "invert", "getitem": "getitem"}
_METHODS = """all any argmax argmin argpartition argsort astype choose clip conj conjugate copy cumprod cumsum
    diagonal dot max mean min nonzero prod ptp ravel repeat reshape round searchsorted sort squeeze std sum
    swapaxes take trace transpose var"""
_PROPERTIES = {"T": "transpose", "mT": "matrix_transpose", "real": "real", "imag": "imag"}
_UPDATES = ["get", "set", "add", "subtract", "multiply", "mul", "divide", "power", "min", "max", "apply"]


def _is_operand(value: Any) -> bool:
    return is_array(value) or isinstance(value, (int, float, complex, np.number, np.bool_))


def _packed(array: Any, *lengths: Any) -> tuple[Any, ...]:
    """x.reshape(2, 3) is reshape(x, (2, 3))."""
    is_spread = len(lengths) > 1 or (
        len(lengths) == 1 and np.ndim(lengths[0]) == 0 and lengths[0] is not None
    )
    return (array, lengths) if is_spread else (array, *lengths)


def _recording(
    recorder: Recorder, lookup: Lookup, op: str, original: Function, arrange: Function | None = None
) -> Function:
    """`arrange` turns the method's arguments into the function's, or into None if it is no call."""
    served, stock = lookup(op)
    names = parameters_of(stock)

    def method(*args: Any, **options: Any) -> Any:
        if recorder.thread.in_call or places.owner(sys._getframe(1).f_code.co_filename) == "backend":
            return original(*args, **options)
        arranged = arrange(*args) if arrange else args
        if arranged is None:
            return original(*args, **options)

        def as_written(*_: Any, **__: Any) -> Any:
            return original(*args, **options)

        return recorder.call(op, served or as_written, stock if served else None, names, arranged, options)

    return method


def install(recorder: Recorder, lookup: Lookup) -> None:
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("jax._src.")]
    arrays = {sys.modules["jax"].core.Tracer}
    arrays.update(vars(m)[name] for m in modules for name in ("ArrayImpl", "_DeviceArray") if name in vars(m))
    plans: dict[str, tuple[str, Function | None]] = {name: (name, None) for name in _METHODS.split()}
    plans.update(flatten=("ravel", None), reshape=("reshape", _packed), transpose=("transpose", _packed))
    plans.update({f"__{name}__": (op, None) for name, op in _UNARY.items()})
    for name, op in {**_BINARY, **_COMPARISONS}.items():
        plans[f"__{name}__"] = op, lambda x, other, *_: (x, other) if _is_operand(other) else None
    for name, op in _BINARY.items():
        plans[f"__r{name}__"] = op, lambda x, other, *_: (other, x) if _is_operand(other) else None
    # All are read before any is replaced, as one class may inherit from another.
    found = [(kind, name, getattr(kind, name, None)) for kind in arrays for name in (*plans, *_PROPERTIES)]
    for kind, name, original in found:
        if isinstance(original, property) and name in _PROPERTIES and original.fget:
            setattr(kind, name, property(_recording(recorder, lookup, _PROPERTIES[name], original.fget)))
        elif callable(original) and name in plans:
            setattr(kind, name, _recording(recorder, lookup, plans[name][0], original, plans[name][1]))
    for kind in {vars(module).get("_IndexUpdateRef") for module in modules} - {None}:
        for name in (name for name in _UPDATES if hasattr(kind, name)):
            update = _recording(
                recorder,
                lookup,
                f"at.{name}",
                getattr(kind, name),
                lambda at, *rest: (at.array, at.index, *rest),
            )
            setattr(kind, name, update)

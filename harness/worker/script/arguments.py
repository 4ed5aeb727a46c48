"""Describes a call's arguments as terms, with its arrays set apart as inputs."""

from __future__ import annotations

import enum
import inspect
import math
import sys
from typing import Any, Sequence

import numpy as np

from ..dtypes import TABLE, name_of, narrowed
from .journal import MOST_BYTES

# A longer list of numbers is data, not a shape or a set of axes.
_LONGEST_LIST = 32


class Opaque(Exception):
    """The argument has no term: it is a function, a sharding or some object of the script's."""


def is_tracer(value: Any) -> bool:
    return "jax" in sys.modules and isinstance(value, sys.modules["jax"].core.Tracer)


def is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) or hasattr(type(value), "block_until_ready") or is_tracer(value)


def bits_of(value: Any) -> Any:
    """A random key as its integers. Anything else is as it was."""
    return value if is_tracer(value) else getattr(value, "_base_array", value)


def dtype_name(dtype: Any, x64: bool) -> str:
    name = name_of(dtype)
    if name not in TABLE or not TABLE[name].is_default:
        raise Opaque
    return narrowed(name, x64)


def parameters_of(function: Any) -> list[str]:
    """The names of those that may be passed by position."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]


def on_host(arrays: Sequence[Any], inputs: Sequence[dict[str, Any]]) -> list[Any]:
    """The values of all the arrays, or of none if they are traced, too large or not to be had."""
    arrays = [bits_of(x) for x in arrays]
    if any(map(is_tracer, arrays)) or sum(x.size * x.dtype.itemsize for x in arrays) > MOST_BYTES:
        return []
    try:
        hosted = [np.asarray(x) for x in arrays]
    except RuntimeError:
        # It was deleted or donated. The call itself will say so.
        return []
    return [
        x if name_of(x.dtype) == each["dtype"] and x.dtype.isnative else x.astype(each["dtype"])
        for x, each in zip(hosted, inputs)
    ]


class Arguments:
    """Turns one call's arguments into terms, and collects the arrays among them as its inputs."""

    def __init__(self, x64: bool) -> None:
        self.x64 = x64
        self.arrays: list[Any] = []
        self.inputs: list[dict[str, Any]] = []
        # Whether something has a type that a replay cannot give it, and may be promoted differently there.
        self.loose = False

    def input(self, array: Any) -> dict[str, Any]:
        try:
            shape = [int(length) for length in array.shape]
        except Exception:
            raise Opaque from None
        if str(array.dtype) == "key<fry>":
            self.inputs.append({"shape": [*shape, 2], "dtype": "uint32"})
            self.arrays.append(array)
            return {"call": ["random.wrap_key_data", [{"input": len(self.arrays) - 1}]]}
        if not isinstance(array.dtype, np.dtype):
            raise Opaque
        self.inputs.append({"shape": shape, "dtype": dtype_name(array.dtype, self.x64)})
        self.arrays.append(array)
        self.loose |= bool(getattr(array, "weak_type", False))
        return {"input": len(self.arrays) - 1}

    def data(self, value: Any) -> Any:
        """The term for an argument that stands for an array, even if it is a list."""
        if isinstance(value, (list, tuple, range)) and _holds_numbers(value):
            try:
                return self.input(np.array(value))
            except (ValueError, OverflowError):
                raise Opaque from None
        return self.term(value)

    def dtype(self, value: Any) -> Any:
        try:
            return None if value is None else {"dtype": dtype_name(np.dtype(value), self.x64)}
        except TypeError:
            raise Opaque from None

    def term(self, value: Any) -> Any:
        if is_array(value):
            return self.input(value)
        if isinstance(value, np.generic):
            self.loose = True
            dtype_name(value.dtype, True)
            return self.term(value.item())
        if isinstance(value, enum.Enum):
            return value.name.lower()
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": repr(value)}
        if value is None or isinstance(value, (bool, int, float, str)):
            return value
        if isinstance(value, complex):
            return {"complex": repr(value)}
        if hasattr(value, "_fields") and hasattr(sys.modules.get("jax.lax"), type(value).__name__):
            fields = [[name, self.term(item)] for name, item in value._asdict().items()]
            return {"record": [f"lax.{type(value).__name__}", fields]}
        if isinstance(value, (list, tuple)):
            if len(value) > _LONGEST_LIST and _holds_numbers(value):
                return self.data(value)
            items = [self.term(item) for item in value]
            return items if isinstance(value, list) else {"tuple": items}
        if isinstance(value, slice):
            return {"slice": [_bound(part) for part in (value.start, value.stop, value.step)]}
        if value is Ellipsis:
            return {"ellipsis": None}
        if isinstance(value, (type, np.dtype)):
            return self.dtype(value)
        if isinstance(getattr(value, "recorded_op", None), str):
            return {"function": value.recorded_op}
        raise Opaque


def _holds_numbers(value: Any) -> bool:
    if isinstance(value, (list, tuple, range)):
        return all(map(_holds_numbers, value))
    return isinstance(value, (int, float, complex, np.number, np.bool_))


def _bound(part: Any) -> int | None:
    try:
        return None if part is None else int(part)
    except (TypeError, ValueError):
        raise Opaque from None

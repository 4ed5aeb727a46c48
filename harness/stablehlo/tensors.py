"""Tensor types and dense literals, to and from NumPy."""

import math
import re
from functools import cache

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.lowering import Tensor

_IRREGULAR = {
    "bool": "i1",
    "bfloat16": "bf16",
    "complex64": "complex<f32>",
    "complex128": "complex<f64>",
    "float8_e4m3fn": "f8E4M3FN",
    "float8_e5m2": "f8E5M2",
}
ELEMENT_TYPES = {
    name: _IRREGULAR.get(name) or name.replace("float", "f").replace("int", "i") for name in dtypes.ALL
}
_DTYPES = {element: name for name, element in ELEMENT_TYPES.items()}
_TYPE = re.compile(r"tensor<((?:\d+x)*)(.+)>")
# A longer literal is written as its bytes, as MLIR itself does.
_SPELLED = 100


class ModuleError(ValueError):
    """A module holds something that the harness cannot read, or cannot make an array of."""


@cache
def shape_and_dtype(type_: str) -> tuple[tuple[int, ...], str]:
    """A type that the harness lacks, such as a token, keeps MLIR's name."""
    if not (match := _TYPE.fullmatch(type_)):
        return (), type_
    return tuple(map(int, match[1].split("x")[:-1])), _DTYPES.get(match[2], match[2])


def array_type(type_: str) -> tuple[tuple[int, ...], str]:
    """Raises ModuleError if no array has it."""
    shape, dtype = shape_and_dtype(type_)
    if dtype not in ELEMENT_TYPES:
        raise ModuleError(f"no array has the type {type_}")
    return shape, dtype


def elements(type_: str) -> int:
    return math.prod(shape_and_dtype(type_)[0])


def type_of(array: Array) -> str:
    return f"tensor<{''.join(f'{n}x' for n in array.shape)}{ELEMENT_TYPES[array.dtype.name]}>"


def _number(element: Array) -> str:
    row = dtypes.info(element.dtype.name)
    if row.kind == "c":
        return f"({_number(element.real)}, {_number(element.imag)})"
    if row.kind != "f":
        return str(element.item()).lower()
    if not np.isfinite(element):
        return f"0x{element.tobytes()[::-1].hex().upper()}"
    mantissa, mark, exponent = str(element.astype(row.numpy_stand_in)).partition("e")
    return f"{mantissa if '.' in mantissa else mantissa + '.0'}{mark}{exponent}"


def _nested(array: Array) -> str:
    if not array.ndim:
        return _number(array)
    return f"[{', '.join(_nested(array[i, ...]) for i in range(len(array)))}]"


def tensor_of(array: Array) -> Tensor:
    raw, flat = array.tobytes(), array.reshape(-1)
    if not array.size:
        literal = ""
    elif raw == raw[: array.itemsize] * array.size:
        literal = _number(flat[0, ...])
    elif array.dtype.kind == "b":
        # Releases of MLIR differ on how the bytes of booleans are packed.
        literal = str(array.tolist()).lower()
    else:
        literal = _nested(array) if array.size <= _SPELLED else f'"0x{raw.hex().upper()}"'
    return Tensor(type_of(array), f"dense<{literal}>")


def _parsed_number(text: str, dtype: np.dtype[np.generic]) -> Array:
    if text.startswith("0x"):
        return np.frombuffer(int(text, 16).to_bytes(dtype.itemsize, "little"), dtype)
    number = text == "true" if dtype.kind == "b" else int(text) if dtype.kind in "iu" else float(text)
    return np.array([number], dtype)


def array_of(tensor: Tensor) -> Array:
    """Raises ModuleError."""
    shape, name = array_type(tensor.type)
    dtype, size, body = dtypes.numpy_dtype(name), math.prod(shape), tensor.literal[len("dense<") : -1]
    if not size:
        return np.zeros(shape, dtype)
    if body.startswith('"'):
        raw = np.frombuffer(bytes.fromhex(body[3:-1]), np.uint8)
        is_packed = name == "bool" and raw.size < size
        flat = (np.unpackbits(raw, count=size, bitorder="little") if is_packed else raw).view(dtype)
    else:
        part = dtypes.numpy_dtype(dtypes.real_of(name))
        flat = np.concatenate([_parsed_number(text, part) for text in re.findall(r"[-+\w.]+", body)])
    return np.broadcast_to(flat.view(dtype), (size,)).reshape(shape).copy()

"""The table of dtypes. Other code asks it for a property, and does not test a dtype's name.

An array travels between processes as its dtype's name and its raw bytes. `dtype_named` turns the name back.
"""

from __future__ import annotations

import functools
import importlib
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Dtype:
    """One row of the table. For a complex dtype, `digits` and the range are those of each part."""

    name: str
    # As NumPy's `dtype.kind`: b, i, u, f or c. NumPy itself says V for most floats that are not its own.
    kind: str
    bits: int
    # For a float: the bits of its significand, its smallest normal number, and its largest finite one.
    digits: int = 0
    tiny: float = 0.0
    largest: float = 0.0
    # A float without an infinity overflows to NaN.
    has_infinity: bool = True
    # If not, it comes from ml_dtypes, and a script names it through that or through jax.numpy.
    in_numpy: bool = True
    # Whether the Array API standard has it.
    in_standard: bool = True
    # Whether an op takes it without naming it, and a backend is expected to have it.
    is_default: bool = False
    # For a dtype that needs JAX's x64 mode: what JAX narrows it to without.
    without_x64: str = ""

    @property
    def is_narrow_float(self) -> bool:
        """Libraries often compute such a float in float32, or convert to it by way of float32."""
        return self.kind == "f" and self.bits < 32

    @property
    def numpy_stand_in(self) -> str:
        """A dtype of NumPy's own that holds each of its values, in which to sort, print or compute."""
        return self.name if self.in_numpy else {"f": "float32", "i": "int8", "u": "uint8"}[self.kind]


_SINGLE = 24, 2.0**-126, 2.0**128 - 2.0**104
_DOUBLE = 53, sys.float_info.min, sys.float_info.max
_default = functools.partial(Dtype, is_default=True)

# Simplest first: a failing case shrinks towards the start. Plans draw from the default dtypes in this
# order, so a new dtype goes at the end and is not a default one.
TABLE = {
    row.name: row
    for row in (
        _default("float32", "f", 32, *_SINGLE),
        _default("float64", "f", 64, *_DOUBLE, without_x64="float32"),
        _default("float16", "f", 16, 11, 2.0**-14, 65504.0, in_standard=False),
        _default("bfloat16", "f", 16, 8, 2.0**-126, 2.0**128 - 2.0**120, in_numpy=False, in_standard=False),
        _default("int32", "i", 32),
        _default("int8", "i", 8),
        _default("int16", "i", 16),
        _default("int64", "i", 64, without_x64="int32"),
        _default("uint32", "u", 32),
        _default("uint8", "u", 8),
        _default("uint16", "u", 16),
        _default("uint64", "u", 64, without_x64="uint32"),
        _default("complex64", "c", 64, *_SINGLE),
        _default("complex128", "c", 128, *_DOUBLE, without_x64="complex64"),
        _default("bool", "b", 8),
        Dtype(
            "float8_e4m3fn", "f", 8, 4, 2.0**-6, 448.0, has_infinity=False, in_numpy=False, in_standard=False
        ),
        Dtype("float8_e5m2", "f", 8, 3, 2.0**-14, 57344.0, in_numpy=False, in_standard=False),
        Dtype("int4", "i", 4, in_numpy=False, in_standard=False),
        Dtype("uint4", "u", 4, in_numpy=False, in_standard=False),
    )
}
BEYOND_NUMPY = tuple(name for name, row in TABLE.items() if not row.in_numpy)


def narrowed(name: str, x64: bool) -> str:
    """The dtype that JAX uses when it is asked for this one."""
    return name if x64 else TABLE[name].without_x64 or name


def dtype_named(name: str) -> np.dtype[Any]:
    """Raises ImportError or AttributeError if this interpreter does not have it."""
    if name not in BEYOND_NUMPY:
        return np.dtype(name)
    # JAX defined these itself before there was ml_dtypes.
    owner = sys.modules.get("ml_dtypes") or sys.modules.get("jax.numpy")
    return np.dtype(getattr(owner or importlib.import_module("ml_dtypes"), name))


@functools.lru_cache(maxsize=None)
def name_of(dtype: np.dtype[Any]) -> str:
    """`dtype.name`, cached because NumPy works it out anew each time."""
    return dtype.name


def missing_here() -> dict[str, str]:
    """The dtypes that this interpreter cannot make arrays of, each with the reason."""
    missing = {}
    for name in BEYOND_NUMPY:
        try:
            dtype_named(name)
        except ImportError:
            missing[name] = "its interpreter has no ml_dtypes"
        except AttributeError:
            missing[name] = "its JAX or ml_dtypes is too old to have it"
    return missing

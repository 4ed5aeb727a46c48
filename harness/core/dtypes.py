"""The dtypes that cases use, and facts about them."""

from collections.abc import Collection
from functools import cache
from typing import Any

import numpy as np

from harness.worker.protocol import dtype_named

Array = np.ndarray[Any, np.dtype[Any]]

SIGNED = ("int32", "int8", "int16", "int64")
UNSIGNED = ("uint32", "uint8", "uint16", "uint64")
FLOATS = ("float32", "float64", "float16", "bfloat16")
COMPLEX = ("complex64", "complex128")
# Simplest first: a failing case shrinks towards the start.
ALL = (*FLOATS, *SIGNED, *UNSIGNED, *COMPLEX, "bool")
GROUPS = {
    "all": ALL,
    "signed": SIGNED,
    "unsigned": UNSIGNED,
    "integer": SIGNED + UNSIGNED,
    "floating": FLOATS,
    "complex": COMPLEX,
    "inexact": FLOATS + COMPLEX,
    "real": FLOATS + SIGNED + UNSIGNED,
    "numeric": ALL[:-1],
}
DIFFERENTIATED = ("float32", "float64")
NEED_X64 = frozenset({"int64", "uint64", "float64", "complex128"})


def by_group(names: tuple[str, ...]) -> list[str]:
    """The same dtypes in few words."""
    left, groups = set(names), []
    for group, members in sorted(GROUPS.items(), key=lambda item: -len(item[1])):
        if left.issuperset(members):
            left.difference_update(members)
            groups.append(group)
    return [*groups, *(name for name in names if name in left)]


@cache
def numpy_dtype(name: str) -> np.dtype[Any]:
    return dtype_named(name)


def register(names: Collection[str]) -> None:
    """Have NumPy know these by name. For bfloat16 that takes ml_dtypes, which can need a second to import."""
    if "bfloat16" in names:
        numpy_dtype("bfloat16")


def is_inexact(name: str) -> bool:
    return "float" in name or is_complex(name)


def is_complex(name: str) -> bool:
    return name.startswith("complex")


def casts_in_kind(source: str, target: str) -> bool:
    """NumPy's `same_kind` rule, with bfloat16 as one more float."""
    source, target = (name.replace("bfloat", "float") for name in (source, target))
    return np.can_cast(source, target, "same_kind")


def real_of(name: str) -> str:
    return {"complex64": "float32", "complex128": "float64"}.get(name, name)


def complex_of(name: str) -> str:
    return "complex128" if real_of(name) == "float64" else "complex64"


@cache
def float_info(name: str) -> tuple[float, float, float]:
    """Machine epsilon, the smallest normal number and the largest finite one."""
    if name == "bfloat16":
        # Written out, so as not to import ml_dtypes.
        return 2.0**-7, 2.0**-126, 2.0**128 - 2.0**120
    info = np.finfo(real_of(name))
    return float(info.eps), float(info.tiny), float(info.max)


@cache
def integer_range(name: str) -> tuple[int, int]:
    if name == "bool":
        return 0, 1
    info = np.iinfo(name)
    return int(info.min), int(info.max)

"""Groups of dtypes, and questions about a dtype by its name. The answers come from the worker's table."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

import numpy as np

from harness.worker.dtypes import BEYOND_NUMPY, TABLE, Dtype, dtype_named

Array = np.ndarray[Any, np.dtype[Any]]

ALL = tuple(TABLE)
# What an op takes unless it says otherwise.
DEFAULT = tuple(name for name in ALL if TABLE[name].is_default)
FLOATS, SIGNED, UNSIGNED, COMPLEX = (tuple(n for n in DEFAULT if TABLE[n].kind == kind) for kind in "fiuc")
# Specs, configs and expectations are written with these words, so no group ever gains a member.
GROUPS = {
    "all": DEFAULT,
    "signed": SIGNED,
    "unsigned": UNSIGNED,
    "integer": SIGNED + UNSIGNED,
    "floating": FLOATS,
    "complex": COMPLEX,
    "inexact": FLOATS + COMPLEX,
    "real": FLOATS + SIGNED + UNSIGNED,
    "numeric": FLOATS + SIGNED + UNSIGNED + COMPLEX,
    "float8": ("float8_e4m3fn", "float8_e5m2"),
}
# What models are run in.
OF_ACCELERATORS = ("float32", "bfloat16", "int32")
# What chains and programs are differentiated in. A single op is in the other inexact dtypes too.
DIFFERENTIATED = ("float32", "float64")
NEED_X64 = frozenset(name for name in ALL if TABLE[name].without_x64)


def by_group(names: tuple[str, ...]) -> list[str]:
    """The same dtypes in few words."""
    left, groups = set(names), []
    for group, members in sorted(GROUPS.items(), key=lambda item: -len(item[1])):
        if left.issuperset(members):
            left.difference_update(members)
            groups.append(group)
    return [*groups, *(name for name in names if name in left)]


def in_reading_order(names: Iterable[str]) -> list[str]:
    """By kind, and then by width. A name that is not in the table comes last."""
    names = set(names)
    known = sorted(
        filter(names.__contains__, ALL), key=lambda d: ("fciub".index(TABLE[d].kind), TABLE[d].bits)
    )
    return [*known, *sorted(names.difference(known))]


@cache
def info(name: str) -> Dtype:
    """Its row of the table. NumPy describes a dtype that no case has, such as the reference's long double."""
    if name in TABLE:
        return TABLE[name]
    dtype, limits = np.dtype(name), np.finfo(name)
    numbers = limits.nmant + 1, float(limits.tiny), float(limits.max)
    return Dtype(name, dtype.kind, 8 * dtype.itemsize, *numbers, in_standard=False)


@cache
def numpy_dtype(name: str) -> np.dtype[Any]:
    return dtype_named(name)


def register(names: Collection[str]) -> None:
    """Have NumPy know these by name. That imports ml_dtypes only if one needs it, as it can take a second."""
    for name in set(BEYOND_NUMPY).intersection(names):
        numpy_dtype(name)


def is_inexact(name: str) -> bool:
    return info(name).kind in "fc"


def is_complex(name: str) -> bool:
    return info(name).kind == "c"


def is_narrow_float(name: str) -> bool:
    return info(name).is_narrow_float


def casts_in_kind(source: str, target: str) -> bool:
    """NumPy's `same_kind` rule, which here also covers the floats that NumPy lacks."""
    return np.can_cast(info(source).numpy_stand_in, info(target).numpy_stand_in, "same_kind")


def real_of(name: str) -> str:
    return {"complex64": "float32", "complex128": "float64"}.get(name, name)


def complex_of(name: str) -> str:
    return "complex128" if real_of(name) == "float64" else "complex64"


@cache
def float_info(name: str) -> tuple[float, float, float]:
    """Machine epsilon, the smallest normal number and the largest finite one."""
    if not is_inexact(name):
        raise ValueError(f"{name} is not a floating or complex dtype")
    row = info(name)
    return 2.0 ** (1 - row.digits), row.tiny, row.largest


@cache
def integer_range(name: str) -> tuple[int, int]:
    """The widest range in which the dtype has every integer."""
    row = info(name)
    if is_inexact(name):
        return -(2**row.digits), 2**row.digits
    if row.kind == "i":
        return -(2 ** (row.bits - 1)), 2 ** (row.bits - 1) - 1
    return 0, 1 if row.kind == "b" else 2**row.bits - 1

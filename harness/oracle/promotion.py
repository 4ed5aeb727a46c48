"""Result dtypes under JAX's documented rules, and the limits on those of a library with rules of its own."""

from collections.abc import Sequence

import numpy as np

from harness.core import dtypes
from harness.worker.dtypes import narrowed


def join(names: Sequence[str]) -> str:
    """The least dtype above all of `names` in JAX's lattice, where any float is above every integer."""
    reals = {dtypes.real_of(name) for name in names if dtypes.is_inexact(name)}
    if not reals:
        return np.result_type(*names).name
    real = "float64" if "float64" in reals else reals.pop() if len(reals) == 1 else "float32"
    return dtypes.complex_of(real) if any(map(dtypes.is_complex, names)) else real


def _kind(name: str) -> int:
    return 0 if name == "bool" else 1 + dtypes.is_inexact(name) + dtypes.is_complex(name)


def common_dtype(strong: Sequence[str], weak: Sequence[str], x64: bool) -> str:
    """A Python number, which is weak, counts only if it is of a higher kind than every array."""
    dtype = narrowed(join(strong or ["bool"]), x64)
    kind = max(map(_kind, weak), default=0)
    if kind <= _kind(dtype):
        return dtype
    if dtypes.is_inexact(dtype):
        return dtypes.complex_of(dtype)
    return narrowed(("int64", "float64", "complex128")[kind - 1], x64)


def working_dtype(rule: str, dtype: str, x64: bool) -> str:
    """The dtype that an op with this `result` rule computes in, given its operands' common one."""
    if rule == "default":
        return narrowed("float64", x64)
    if dtypes.is_inexact(dtype):
        return dtype
    if rule == "inexact":
        return "float64" if dtype in dtypes.NEED_X64 else "float32"
    if rule == "accumulated" or (rule == "cumulative" and dtype == "bool"):
        return narrowed("uint64" if dtype in dtypes.UNSIGNED else "int64", x64)
    return "int32" if rule == "numeric" and dtype == "bool" else dtype


def result_dtypes(rule: str, working: str, truth_kind: str, x64: bool) -> tuple[str, ...]:
    """The dtypes allowed for a result, given the kind (`dtype.kind`) of NumPy's."""
    if rule == "index":
        # JAX does not document the width of an index, and its own functions differ.
        return ("int64", "int32") if x64 else ("int32",)
    if rule in dtypes.ALL:
        return (narrowed(rule, x64),)
    if truth_kind == "b":
        return ("bool",)
    if truth_kind == "c":
        return (dtypes.complex_of(working),)
    return (dtypes.real_of(working),)


def own_working_dtype(common: str, returned: Sequence[str], *, is_open: bool) -> str:
    """Where no floating operand settles the precision, the library's floating result does."""
    real = next((dtypes.real_of(name) for name in returned if dtypes.is_inexact(name)), None)
    if real is None or not is_open:
        return common
    return dtypes.complex_of(real) if dtypes.is_complex(common) else real


def own_result_dtypes(rule: str, working: str, truth_kind: str, *, asked: bool) -> tuple[str, ...]:
    """A library may widen integers and narrow floats as it likes, unless a dtype was `asked` for."""
    wide = ("int64", "int32", "uint64", "uint32")
    if truth_kind == "b":
        return ("bool",)
    if truth_kind == "c":
        return (dtypes.complex_of(working),)
    if truth_kind in "iu" and (rule in ("index", *dtypes.ALL) or dtypes.is_inexact(working)):
        return (*wide, rule) if rule in dtypes.ALL else wide
    real = dtypes.real_of(working)
    if asked:
        return (real,)
    if truth_kind in "iu" and real == "bool":
        # NumPy has no boolean loop for `square` and the like, but their values fit a boolean.
        return (*dtypes.GROUPS["integer"], "bool")
    if truth_kind in "iu":
        return (real, *(n for n in wide if n != real and np.dtype(n).itemsize >= np.dtype(real).itemsize))
    if not dtypes.is_inexact(real):
        # Rounding, for one, may leave an integer as it is.
        return ("float32", "float64", *([real] if rule in ("promoted", "numeric") else []))
    return (real, "float32") if dtypes.is_narrow_float(real) else (real,)

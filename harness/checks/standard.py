"""The calls that the Array API standard leaves open, and that array-api-strict accepts all the same."""

from collections.abc import Callable
from typing import Any

from harness.core import dtypes
from harness.core.case import Case, tags

Args = dict[str, Any]


def _has(term: Any, tag: str) -> bool:
    return isinstance(term, dict) and tag in term


def _operand_dtypes(case: Case) -> set[str]:
    return {data.dtype for data in case.inputs if data.operand and not data.weak}


def _has_array(case: Case) -> bool:
    return any(not data.weak for data in case.inputs)


def has_array_for_number(case: Case) -> bool:
    """Libraries that follow the standard here may take such an array's value, and lose its dtype."""
    return case.op in ("arange", "linspace", "fft.fftfreq", "fft.rfftfreq") and _has_array(case)


def _clip(case: Case, args: Args) -> bool:
    return len(_operand_dtypes(case)) > 1


def _diff(case: Case, args: Args) -> bool:
    return _clip(case, args) or len({len(data.shape) for data in case.inputs}) > 1


def _flattened(case: Case, args: Args) -> bool:
    return args.get("axis", -1) is None


def _tensordot(case: Case, args: Args) -> bool:
    axes: Any = args.get("axes")
    pair = axes["tuple"] if _has(axes, "tuple") else axes if isinstance(axes, list) else []
    return any(isinstance(each, int) for each in pair)


def _roll(case: Case, args: Args) -> bool:
    shift, axis = args["shift"], args.get("axis", 0)
    if _has(shift, "tuple"):
        return not _has(axis, "tuple") or len(axis["tuple"]) != len(shift["tuple"])
    return not isinstance(shift, int)


def _getitem(case: Case, args: Args) -> bool:
    indices = {case.inputs[body].dtype for tag, body in tags(args["key"]) if tag == "input"}
    return not indices <= {"int64", "bool"}


_OPEN: dict[str, Callable[[Case, Args], bool]] = {
    **dict.fromkeys(["sort", "argsort"], _flattened),
    **dict.fromkeys(["tensordot", "linalg.tensordot"], _tensordot),
    "arange": lambda case, _: any(map(dtypes.is_complex, case.dtypes)),
    "broadcast_to": lambda _, args: isinstance(args["shape"], int),
    "clip": _clip,
    "diff": _diff,
    "full": lambda case, _: _has_array(case),
    "getitem": _getitem,
    "linalg.qr": lambda _, args: args.get("mode") in ("r", "raw"),
    "roll": _roll,
}


def _kind(dtype: str) -> str:
    """Only dtypes of one kind have a common one. The standard has no 16-bit floats."""
    if dtype == "bool" or not dtypes.info(dtype).in_standard:
        return dtype
    return "floating" if dtypes.is_inexact(dtype) else "integer"


def is_left_open(case: Case) -> bool:
    strong = _operand_dtypes(case)
    if len(set(map(_kind, strong))) > 1 or ("uint64" in strong and not strong.issubset(dtypes.UNSIGNED)):
        return True
    return case.op in _OPEN and _OPEN[case.op](case, case.call.args)

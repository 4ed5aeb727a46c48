"""The `when` conditions of resources.yaml."""

import math
from typing import Any

import numpy as np

from harness.authoring import FailedCall, Term

# These numbers only ever choose among compiled functions.
_NEVER_SENT = ("axis", "axes", "keepdims")


def keeps_every_comparison(seen: FailedCall) -> bool:
    if seen.args.get("method", "auto") not in ("auto", "compare_all"):
        return False
    pairs = math.prod(np.size(operand) for operand in list(seen.args.values())[:2]) * seen.lanes
    return seen.got.temporary <= 1.25 * pairs + 8 * seen.got.data + 4 * seen.got.noise


def scalars_and_empty_arrays(seen: FailedCall) -> Any:
    return [not moved.shape or not moved.size for moved in seen.got]


def _on_the_host(term: Term, seen: FailedCall) -> int:
    """How many numbers in an argument start on the host, and are not compiled in."""
    is_eager = seen.case.mode == "eager"
    if isinstance(term, list):
        return sum(_on_the_host(item, seen) for item in term)
    if not isinstance(term, dict):
        return int(is_eager and type(term) in (int, float, bool))
    ((tag, body),) = term.items()
    if tag == "input":
        data = seen.case.inputs[body]
        return max(data.size, 1) if (is_eager if data.static else data.weak) else 0
    return int(is_eager) if tag in ("float", "complex") else _on_the_host(body, seen) if tag == "tuple" else 0


def arguments_on_the_host(seen: FailedCall) -> Any:
    """Transfers of as many numbers, in all, as the arguments hold on the host."""
    if seen.case.scale:
        return False
    left = sum(
        _on_the_host(term, seen) for name, term in seen.case.call.args.items() if name not in _NEVER_SENT
    )
    return np.cumsum([max(moved.size, 1) for moved in seen.got]) <= left


def own_constants(seen: FailedCall) -> Any:
    """A transform also sends its lengths, one for each axis, to scale by."""
    most = seen.arrays[0].ndim if seen.case.op.startswith("fft.") and seen.args.get("norm") else 0
    return [not moved.shape or moved.size <= most for moved in seen.got]


def indices_of_a_mask(seen: FailedCall) -> Any:
    if seen.case.op == "getitem" or seen.case.op.startswith("at."):
        key = seen.args["key"]
        selects = any(np.asarray(part).dtype == bool for part in (key if isinstance(key, tuple) else [key]))
    else:
        selects = seen.args.get("size") is None
    return [selects and len(moved.shape) == 1 for moved in seen.got]


def depends_on_no_input(seen: FailedCall) -> Any:
    return [stray.is_constant for stray in seen.got]

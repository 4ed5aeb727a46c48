"""What the arguments and bounds of several `lax` functions share."""

from dataclasses import replace
from typing import Any

import numpy as np

from harness.authoring import OMIT, Array, Case, Context, Pick, Site, Tolerance, dtypes

_WIDER = {
    "bfloat16": "float32",
    "float16": "float32",
    "float32": "float64",
    "int8": "int32",
    "int16": "int32",
    "int32": "int64",
    "uint8": "uint32",
}
# Past this relative error, a bound would accept anything.
_LOOSEST = 0.25


def wider_type(context: Context, name: str, pick: Pick) -> Any:
    """For `preferred_element_type`."""
    wider = _WIDER.get(context.dtype)
    return {"dtype": wider} if wider in context.allowed else OMIT


def preferred(common: str, case: Case) -> str:
    """The operands are widened to the `preferred_element_type`, and multiplied in that."""
    asked = case.call.args.get("preferred_element_type")
    return str(asked["dtype"]) if isinstance(asked, dict) else common


def identity(operation: str, dtype: str) -> float:
    """What leaves the other operand of `add`, `mul`, `max` or `min` as it is."""
    if operation in ("add", "mul"):
        return int(operation == "mul")
    ends = (-np.inf, np.inf) if dtypes.is_inexact(dtype) else dtypes.integer_range(dtype)
    return ends[operation == "min"]


def magnitude(array: Array) -> Array:
    return np.where(np.isfinite(array), abs(array), 0)


def in_a_row(site: Site, terms: Array, total: Array) -> Tolerance:
    """For sums that may be taken term by term in the result's own dtype. `total` is of magnitudes."""
    terms, total = np.maximum(terms.real, 1), np.maximum(total.real, 0)
    relative = np.expm1((terms - 1) * site.eps * (1 if site.is_complex else 0.5))
    bound = np.where(relative > _LOOSEST, np.nan, relative * total + terms * site.underflow)
    if all((a == np.round(a)).all() for a in site.operands):
        bound = np.where(total <= 2 / site.eps, 0, bound)
    overflows = (terms > 1) & (total * (1 + relative) > site.largest)
    tolerance = Tolerance(np.where(overflows, np.nan, bound), any_nan=True)
    return replace(tolerance, any_non_finite=site.is_complex)


def additions(site: Site) -> Tolerance:
    """For a function that only adds, moves and takes maxima, so that it grows with each operand."""
    if not dtypes.is_inexact(site.dtype):
        return Tolerance(0.0)
    return in_a_row(site, site.terms(), site.on(magnitude))

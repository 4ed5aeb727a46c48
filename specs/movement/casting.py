"""Casts that have one right answer."""

import math
from typing import Any

import numpy as np

from harness.authoring import ArrayArgument, Context, Pick, Site, Term, Tolerance, cast, dtypes, mixed_dtype

# JAX joins long lists in groups of 16. Only small cases can afford such a list.
_MANY = 18
_SMALL = 256


def target(context: Context, name: str, pick: Pick) -> Term:
    """Any dtype, but that JAX has deprecated dropping an imaginary part. The simplest ones round."""
    others = dict.fromkeys(d for d in ("float32", "float16", *context.allowed) if d != context.dtype)
    kept = (*dtypes.COMPLEX, "bool") if dtypes.is_complex(context.dtype) else dtypes.ALL
    return {"dtype": pick.one([*(d for d in others if d in context.allowed and d in kept), context.dtype])}


def _in_range(context: Context) -> ArrayArgument:
    """Floats that an integer target has room for. What becomes of others is left to each library."""
    wanted = (context.value("dtype") or {}).get("dtype")
    if dtypes.info(context.dtype).kind != "f" or not wanted or dtypes.info(wanted).kind not in "iu":
        return ArrayArgument(kind="array")
    (low, high), (eps, _, largest) = dtypes.integer_range(wanted), dtypes.float_info(context.dtype)
    return ArrayArgument(kind="array", domain=(max(low, -largest), min((high + 1) * (1 - eps / 2), largest)))


def castable(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape, _in_range(context))


def array_like(context: Context, name: str, pick: Pick) -> Any:
    form, argument = pick.one(["array", "array", "host", "arrays", "numbers"]), _in_range(context)
    if form == "arrays":
        count = pick.one([2, 1, 3, _MANY if math.prod(context.shape) <= _SMALL else 2])
        # Two dtypes at most, so the order of promotion is no matter.
        both = context.dtype, context.dtype if context.given("dtype") else mixed_dtype(context, pick)
        return [context.array(f"{name}{i}", context.shape, argument, both[i % 2]) for i in range(count)]
    if form == "numbers" and not argument.domain and math.prod(context.shape) <= _SMALL:
        numbers = [
            context.number(f"{name}{i}", context.of_kind("scalar", name, pick))
            for i in range(pick.one([1, 2, 4]))
        ]
        return numbers[0] if len(numbers) == 1 else pick.one([numbers, [numbers, numbers[::-1]]])
    # A static input arrives as a NumPy array. Under jit, each would cost a compile.
    return context.array(name, context.shape, argument, static=form == "host" and context.mode == "eager")


def one_rounding(site: Site) -> Tolerance:
    """Exact, but undecided where going by way of float32 lands on the midpoint of two narrow floats."""
    evidence = site.evidence
    if not dtypes.is_narrow_float(site.dtype) or evidence.case.dtype != "float64":
        return Tolerance(0.0, signed_zeros=True, strict_overflow=True)
    source = np.reshape(evidence.case.call.bind(evidence.arrays)["a"], site.truth.shape)
    single = source.astype(np.float32)
    below, above = (cast(np.nextafter(single, np.float32(end)), site.dtype) for end in (-np.inf, np.inf))
    # In a dtype without an infinity, the number above the largest is NaN.
    is_midpoint = (below < above) | (np.isnan(below) != np.isnan(above))
    bound = np.where(is_midpoint & (single != source), np.nan, 0.0)
    return Tolerance(bound, signed_zeros=True, strict_overflow=True)

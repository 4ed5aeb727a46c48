"""What a backend's documented differences change in how a case is judged."""

from collections.abc import Mapping

import numpy as np

from harness.core import dtypes
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.modes import is_among
from harness.spec.backend import Backend
from harness.spec.lowerings import lowerings
from harness.spec.op import OpSpec
from harness.spec.platforms import FLOAT32_ULPS

REDUCED_EPSILONS = {"tf32": 2.0**-10, "bfloat16": dtypes.float_info("bfloat16")[0]}


def has_budget(spec: OpSpec) -> bool:
    """Whether the op is judged in ULPs, so that an accuracy table can speak of it."""
    return "ulps" in spec.oracle.model_fields_set and spec.oracle.ulps > 0


def function_ulps(backend: Backend) -> Mapping[str, float]:
    """By StableHLO op: the error in float32 that XLA documents for the backend's platform."""
    names = backend.platform_names if backend.library == "jax" and backend.adapter is None else ()
    return next((FLOAT32_ULPS[name] for name in names if name in FLOAT32_ULPS), {})


def _with_platforms_budget(spec: OpSpec, backend: Backend, dtype: str) -> OpSpec:
    """A narrower float is computed in float32, where such an error is within its own rounding."""
    table, oracle = function_ulps(backend), spec.oracle
    if not table or dtype not in ("float32", "complex64") or not oracle.ulps:
        return spec
    budget = sum(table.get(op, 0) for op in lowerings().ops.get(spec.name, {}).get("jit", "").split())
    if budget <= oracle.ulps:
        return spec
    complex_ulps = max(oracle.complex_ulps or 0, 2 * budget + 2)
    return spec.model_copy(
        update={"oracle": oracle.model_copy(update={"ulps": budget, "complex_ulps": complex_ulps})}
    )


def with_accuracy(spec: OpSpec, backend: Backend, dtype: str) -> OpSpec:
    """`spec` with the backend's own budget for results that are computed in `dtype`."""
    table = backend.target.settings.accuracy
    row = table.get(spec.name) or table.get(spec.alias or "")
    budget = row.get(dtype) if isinstance(row, dict) else row
    if budget is None:
        return _with_platforms_budget(spec, backend, dtype)
    field = "complex_ulps" if isinstance(row, dict) and dtypes.is_complex(dtype) else "ulps"
    return spec.model_copy(update={"oracle": spec.oracle.model_copy(update={field: budget})})


def matmul_epsilon(spec: OpSpec, backend: Backend, case: Case, dtype: str) -> float:
    """The epsilon of the format that the case's factors may be rounded to; 0 if they may not."""
    is_reduced = is_among(case.mode, spec.matmul) and dtype in ("float32", "complex64")
    return (
        REDUCED_EPSILONS.get(backend.matmul_precision, 0)
        if is_reduced and "precision" not in case.call.args
        else 0
    )


def rounds_to_infinity(array: Array, epsilon: float) -> bool:
    sizes = abs(np.stack([array.real, array.imag]).astype(float))
    return bool((np.isfinite(sizes) & (sizes > np.finfo(np.float32).max * (1 - epsilon))).any())

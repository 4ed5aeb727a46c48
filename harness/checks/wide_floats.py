"""For a backend without float64: tells which cases of other dtypes would need it, as `sin` of int64 does."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from harness.checks.base import Check
from harness.checks.modules import ModuleClient
from harness.checks.reference import Reference
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.oracle.evidence import Evidence, Undecided
from harness.spec.op import ProgramSpec

_WIDE = frozenset({"float64", "complex128"})


class Float64Test:
    """It asks once for each signature, and compiles nothing."""

    def __init__(self, check: Check, reference: Reference) -> None:
        self._check = check
        self._reference = reference
        self._answers: dict[str, bool] = {}

    def __call__(self, case: Case, arrays: Sequence[Array]) -> bool:
        backend = self._check.backend
        if "float64" in backend.dtypes or case.dtype in _WIDE:
            return False
        # JAX makes no float64 unless x64 is on, and a library with its own rules knows what it has.
        if not (case.x64 if backend.promotion == "jax" else backend.promotion == "numpy"):
            return False
        key = repr([case.request(), [(data.dtype, data.shape) for data in case.inputs]])
        if key not in self._answers:
            case = replace(case, probe="values")
            self._answers[key] = self._by_promotion(case, arrays) or self._by_lowering(case, arrays)
        return self._answers[key]

    def _by_promotion(self, case: Case, arrays: Sequence[Array]) -> bool:
        spec, backend = self._check.spec, self._check.backend
        if not (spec.is_compound or isinstance(spec, ProgramSpec) or case.by_module or case.raises):
            with contextlib.suppress(Undecided):
                evidence = Evidence(spec, backend, *case.lane(0, arrays), self._reference.ask)
                results = evidence.native.arrays if backend.promotion == "numpy" else ()
                return not _WIDE.isdisjoint([evidence.working, *(each.dtype.name for each in results)])
        return False

    def _by_lowering(self, case: Case, arrays: Sequence[Array]) -> bool:
        """Many functions compute in float64 on the way to an integer, or make it of a Python number."""
        if not self._check.backend.takes_stablehlo:
            return False
        modules = ModuleClient(self._check).lower(case, arrays, None).modules
        return any("f64>" in module.text for module in modules)

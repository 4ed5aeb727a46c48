"""Says which cases a backend makes no claim about. They are unsupported, and are not sent to it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.checks.standard import has_array_for_number, is_left_open
from harness.core.case import Case
from harness.core.dtypes import FLOATS, Array, info, is_complex
from harness.core.outcome import Raised
from harness.core.reasons import Reason
from harness.isolation.sandbox import Sandbox
from harness.oracle.evidence import cast
from harness.spec.backend import Backend

_UNDEFINED = "the Array API standard does not define this call"
# The reference reads such a matrix as JAX does: by its Hermitian part.
_HERMITIAN = ("linalg.cholesky", "linalg.eigh", "linalg.eigvalsh")
_CONVENTION = "libraries differ on the derivative along a direction that is not Hermitian"
_CONJUGATED = "libraries differ on whether the gradient of a complex input is conjugated"
# The standard has no 16-bit floats, but a library that has them is held to its rules for float32.
_STAND_INS = {name: "float32" for name in FLOATS if not info(name).in_standard}
# A singular matrix says nothing of the other inputs with its signature.
_ABOUT_VALUES = re.compile("[Ss]ingular|positive definite|converge|infs or NaNs")


class SupportFilter:
    """Is asked before each call on a backend."""

    def __init__(
        self,
        backend: Backend,
        standard: Sandbox,
        needs_float64: Callable[[Case, Sequence[Array]], bool] = lambda *_: False,
    ) -> None:
        """`standard` runs array-api-strict, which refuses whatever the standard does not require."""
        self._backend = backend
        self._standard = standard
        self._needs_float64 = needs_float64
        self._refusals: dict[str, str] = {}

    def refusal(self, case: Case, arrays: Sequence[Array]) -> str:
        """The reason, or nothing."""
        if case.is_module:
            return ""
        if lacking := sorted(case.dtypes.intersection(self._backend.lacks)):
            return f"there is no {lacking[0]}"
        # One case of the dtype itself stands for the fault, which would also fail any op's indices or masks.
        failed = sorted(case.dtypes.intersection(self._backend.troubles))
        if failed and case.dtype not in failed:
            return f"{failed[0]} failed its start-up trial"
        if self._needs_float64(case, arrays):
            return "there is no float64, which it would be computed in"
        if case.derivative and case.op in _HERMITIAN and self._backend.library != "jax":
            return _CONVENTION
        is_reverse = case.derivative and case.derivative.direction == "reverse"
        if is_reverse and is_complex(case.dtype) and self._backend.library != "jax":
            return _CONJUGATED
        if self._backend.promotion == "own" and has_array_for_number(case):
            return _UNDEFINED
        if (
            self._backend.api != "array-api"
            or case.call.source
            or len(case.calls) > 1
            or self._is_claimed(case)
        ):
            return ""
        if is_left_open(case):
            return _UNDEFINED
        lane, arrays = case.lane(0, arrays)
        key = repr([lane.calls, [(d.dtype, d.shape, d.weak and d.edits) for d in lane.inputs]])
        if key not in self._refusals:
            self._refusals[key] = self._ask_the_standard(lane, arrays)
        return self._refusals[key]

    def _is_claimed(self, case: Case) -> bool:
        """Beyond the standard, an adapter vouches only for a call with no option, on arrays of one dtype."""
        assert self._backend.adapter is not None
        return (
            case.op in self._backend.adapter.beyond
            and len(case.call.args) == len(case.inputs)
            and all(data.dtype == case.dtype and not data.weak for data in case.inputs)
        )

    def _ask_the_standard(self, case: Case, arrays: Sequence[Array]) -> str:
        args = {
            name: {"dtype": "float32"} if isinstance(term, dict) and term.get("dtype") in _STAND_INS else term
            for name, term in case.call.args.items()
        }
        plain = replace(case.plain, calls=(replace(case.call, args=args),), probe="values")
        self._standard.history.clear()
        outcome = self._standard.run(
            plain, [cast(a, _STAND_INS.get(a.dtype.name, a.dtype.name)) for a in arrays]
        )
        if not isinstance(outcome, Raised) or _ABOUT_VALUES.search(outcome.message):
            return ""
        return Reason.NOT_IN_THE_STANDARD if is_missing(case, outcome) else _UNDEFINED


def is_missing(case: Case, error: Raised) -> bool:
    """Whether the error says that the op itself does not exist."""
    return error.message in (f"there is no {case.op}", "there is no at")

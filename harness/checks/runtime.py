"""The runtime check: however a call is made, it gives the plain call's result.

Its trials are in harness.worker.contracts.
"""

import fnmatch
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from harness.checks.base import lanes_of
from harness.checks.errors import error_cause, error_failure
from harness.checks.values import ValuesCheck
from harness.core import dtypes
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Kind, Measure, Verdict
from harness.core.outcome import Died, Raised, Returned

NONDETERMINISTIC = "other bits within the bound"
# These only move an op's inputs, so a fault in one is the same in every op.
OF_NO_OP = ("round_trip", "dlpack")
# These run the plain call's own executable again. The others compile it in another way.
OF_THE_PLAIN_CALL = ("determinism", "in_flight", "threads")


@dataclass(frozen=True)
class _Difference:
    what: str
    # As a share of the largest value.
    distance: float
    # None for data that was only moved or kept, and so has to have the same bits.
    lane: int | None
    got: list[Array]
    want: list[Array]


def _differences(result: Returned) -> Iterator[_Difference]:
    arrays = iter(result.arrays)
    for what, distance, lane, *counts in result.measurements["differences"]:
        got, want = ([next(arrays) for _ in range(count)] for count in counts)
        yield _Difference(what, distance, lane, got, want)


class RuntimeCheck(ValuesCheck):
    """A result that is not the plain call's goes to the oracle: another executable may round otherwise."""

    def in_bulk(self, calls: Sequence[tuple[Case, Sequence[Array]]]) -> list[tuple[Verdict, list[Case]]]:
        return []

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        outcome, lanes = self._run(case, arrays, expecting), lanes_of(case, arrays)
        if isinstance(outcome, Died):
            return self._died(lanes, replace(outcome, detail=f"{outcome.detail} in the {case.probe} trial"))
        if isinstance(outcome, Raised):
            return self._refused(case, lanes, outcome) or self._after_an_error(case, arrays, outcome)
        verdicts = [self._on(case, arrays, each, outcome.output) for each in _differences(outcome)]
        if failures := tuple(failure for verdict in verdicts for failure in verdict.failures):
            return Verdict("fail", failures=failures)
        return next((verdict for verdict in verdicts if verdict.name != "pass"), Verdict("pass"))

    def _after_an_error(self, case: Case, arrays: Sequence[Array], error: Raised) -> Verdict:
        for seen in lanes_of(case, arrays):
            if not isinstance(self.sandbox.run(replace(seen.case, probe="values"), seen.arrays), Returned):
                return Verdict("undecided", f"the call raises {error_cause(error)}")
        failure = error_failure(error)
        failure = replace(failure, detail=f"in the {case.probe} trial, {failure.detail}")
        return self._failed(
            lanes_of(case, arrays), replace(failure, shared="other" if case.probe in OF_NO_OP else "")
        )

    def _is_right(self, case: Case, arrays: Sequence[Array], lane: int, results: list[Array]) -> bool:
        own, inputs = case.lane(lane, arrays)
        plain = self.sandbox.run(own := replace(own, probe="values"), inputs)
        return (
            isinstance(plain, Returned)
            and self.verdict_on(own, inputs, replace(plain, arrays=results)).name == "pass"
        )

    def _is_rounding(self, case: Case, arrays: Sequence[Array], seen: _Difference) -> bool | None:
        """None if nothing can tell."""
        assert seen.lane is not None
        if self._is_right(case, arrays, seen.lane, seen.got):
            return True
        if self._is_right(case, arrays, seen.lane, seen.want):
            return False
        # The oracle does not pass the plain call either. That is for the values check to report.
        floats = [dtypes.float_info(a.dtype.name)[0] for a in seen.want if dtypes.is_inexact(a.dtype.name)]
        if seen.distance <= math.sqrt(max(floats, default=0)):
            return True
        return False if case.probe in OF_THE_PLAIN_CALL or not floats else None

    def _on(self, case: Case, arrays: Sequence[Array], seen: _Difference, output: str) -> Verdict:
        cause, allowance, by = seen.what.rstrip(","), 0.0, f"by {seen.distance:.3g} of the largest value"
        if seen.lane is None:
            detail = f"{seen.what} does not have the bits that it had"
        elif (is_rounding := self._is_rounding(case, arrays, seen)) is None:
            return Verdict("undecided", "its result is not the plain call's, and the oracle passes neither")
        elif not is_rounding:
            detail, allowance = (
                f"{seen.what} is wrong, and differs from the plain call {by}",
                seen.distance / 2,
            )
        elif case.probe != "determinism" or self._is_declared(case.op):
            return Verdict("pass")
        else:
            by = (
                by
                if seen.distance > dtypes.info("float64").tiny ** 0.5
                else "only in a NaN's bits or a zero's sign"
            )
            cause, detail = (
                NONDETERMINISTIC,
                f"{seen.what} gives other bits, which are within the bound ({by})",
            )
        failure = Failure(
            "runtime",
            cause,
            detail,
            output,
            measure=Measure(seen.what, seen.distance, allowance),
            shared="other" if case.probe in OF_NO_OP else "",
        )
        return self._failed(lanes_of(case, arrays), failure)

    def _is_declared(self, op: str) -> bool:
        return any(fnmatch.fnmatchcase(op, ops) for ops in self.backend.target.settings.nondeterministic)

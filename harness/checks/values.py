"""The values check: runs a case on the backend and holds the result against the reference."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from harness.checks import peer
from harness.checks.base import Check, Unmeasured, lanes_of
from harness.checks.errors import error_failure, lacking
from harness.checks.lanes import lane_of, lane_results, unbatched
from harness.checks.record import Record, Seen
from harness.checks.reference import Reference
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Expectation, Failure, Kind, Verdict
from harness.core.outcome import Died, Outcome, Raised, Returned
from harness.core.text import one_line
from harness.isolation.sandbox import Sandbox
from harness.oracle.accuracy import accuracy_of
from harness.oracle.derivatives import judge_derivative
from harness.oracle.describe import describe
from harness.oracle.evidence import Evidence, Undecided, widened
from harness.oracle.judge import Deviation, judge
from harness.spec.backend import Backend
from harness.spec.op import OpSpec

# Of the passing inputs of one dtype and size, so many have their error sampled for the report.
_MOST_CHARTED = 24


class ValuesCheck(Check):
    def __init__(
        self, spec: OpSpec, backend: Backend, record: Record, sandbox: Sandbox, reference: Reference
    ) -> None:
        super().__init__(spec, backend, record, sandbox)
        self._reference = reference
        self._charted = Counter[tuple[str, int]]()

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        return self._verdict(case, arrays, self._run(case, arrays, expecting))

    def in_bulk(self, calls: Sequence[tuple[Case, Sequence[Array]]]) -> list[tuple[Verdict, list[Case]]]:
        if self.peer or (self.gate and any(self.gate.refusal(*call) for call in calls)):
            return []
        outcomes = self.sandbox.run_each(calls)
        history, made = self.sandbox.history, calls[: len(outcomes)]
        before = len(history) - len(made)
        verdicts = self._reference.serving(
            [partial(self._verdict, *call, outcome) for call, outcome in zip(made, outcomes, strict=True)]
        )
        return [
            (self._sorted(verdict, *call), history[: before + index] if verdict.failures else [])
            for index, (call, verdict) in enumerate(zip(made, verdicts, strict=True))
        ]

    def _verdict(self, case: Case, arrays: Sequence[Array], outcome: Outcome) -> Verdict:
        lanes = lanes_of(case, arrays)
        if isinstance(outcome, Died):
            return self._died(lanes, outcome)
        try:
            with np.errstate(all="ignore"):
                if isinstance(outcome, Raised):
                    return self._raised(lanes, outcome)
                self._slowest = max(self._slowest, outcome.measurements["seconds"])
                if not case.judged:
                    return Verdict("pass")
                theirs = self._peers_result(case, arrays)
                if theirs and peer.is_identical(outcome, theirs):
                    return Verdict("pass")
                if case.mode == "vmap":
                    return self._batch(case, arrays, outcome, theirs)
                return self._returned(lanes[0], outcome, theirs)
        except Undecided as reason:
            return Verdict("undecided", str(reason))

    def _peers_result(self, case: Case, arrays: Sequence[Array]) -> Returned | None:
        if self.peer is None or case.mode not in self.peer.backend.modes:
            return None
        self.peer.sandbox.restart_if_grown()
        try:
            outcome = self.peer._run(
                case, arrays, "timeout" if self.peer.expected_hangs(case, arrays) else None
            )
        except Unmeasured:
            return None
        return outcome if isinstance(outcome, Returned) else None

    def _evidence(self, seen: Seen, result: Returned | None = None) -> Evidence:
        returned = (
            [array.dtype.name for array in result.arrays] if result and not seen.case.derivative else []
        )
        return Evidence(
            self.spec, self.backend, seen.case, seen.arrays, self._reference.ask, returned=returned
        )

    def _deviations(
        self, evidence: Evidence, result: Returned, keep: list[Deviation] | None = None
    ) -> list[Deviation]:
        if evidence.case.derivative:
            return judge_derivative(evidence, result)
        return judge(evidence, result, keep)

    def _raised(self, lanes: Sequence[Seen], error: Raised) -> Verdict:
        if refusal := self._refused(lanes, error):
            return refusal
        if lanes[0].case.raises:
            return Verdict("pass")
        # An error is the backend's only if NumPy has an answer.
        for seen in lanes:
            _ = self._evidence(seen).truth
        return self._lacking_eagerly(lanes[0]) or self._failed(lanes, error_failure(error))

    def _lacking_eagerly(self, seen: Seen) -> Verdict | None:
        """An adapter's transform may bury "not implemented" in an error of its own."""
        if seen.case.mode == "eager" or not self.backend.adapter or "eager" not in self.backend.modes:
            return None
        case = replace(seen.case, mode="eager", derivative=None)
        outcome = self.sandbox.run(case, seen.arrays)
        reason = isinstance(outcome, Raised) and lacking(self.backend, case, outcome)
        return Verdict("unsupported", reason) if reason else None

    def _batch(
        self, case: Case, arrays: Sequence[Array], result: Returned, theirs: Returned | None
    ) -> Verdict:
        if failure := unbatched(case, result):
            return self._failed(lanes_of(case, arrays), failure)
        theirs = None if theirs and unbatched(case, theirs) else theirs
        verdicts, failures = [], dict[tuple[str, str, str], Failure]()
        for index, lane in lane_results(case, result):
            try:
                seen = Seen(*case.lane(index, arrays), case.dtype, case.lanes, arrays)
                verdicts.append(self._returned(seen, lane, theirs and lane_of(theirs, index)))
            except Undecided as reason:
                verdicts.append(Verdict("undecided", str(reason)))
            for failure in verdicts[-1].failures:
                expectation = failure.expectation and replace(failure.expectation, lane=index)
                found = replace(failure, detail=f"{failure.detail} in lane {index}", expectation=expectation)
                failures.setdefault(failure.symptom, found)
            if verdicts[-1].new:
                break
        if failures:
            return Verdict("fail", failures=tuple(failures.values()))
        return next((verdict for verdict in verdicts if verdict.name == "pass"), verdicts[0])

    def _returned(self, seen: Seen, result: Returned, theirs: Returned | None) -> Verdict:
        evidence = self._evidence(seen, result)
        if seen.case.raises:
            return Verdict("undecided", peer.SHARED) if theirs else self._accepted(seen, evidence, result)
        failures: list[Failure] = []
        measured: list[Deviation] = []
        deviations, others = self._deviations(evidence, result, measured), list[Deviation]()
        self._charted[key := (seen.case.dtype, seen.case.size)] += 1
        is_charted = deviations or self._charted[key] <= _MOST_CHARTED
        accuracy = accuracy_of(evidence, measured, deviations) if is_charted else ()
        if theirs:
            with contextlib.suppress(Undecided):
                others = self._deviations(evidence, theirs)
        for deviation in peer.beyond(deviations, others):
            got, want = deviation.got, deviation.want
            if deviation.aspect == "elements":
                got = widened(got)
            seen = replace(
                seen,
                dtype=evidence.working,
                got=got,
                want=want,
                excess=deviation.excess,
                output=deviation.output,
                results=evidence.results,
            )
            failures += self.record.sort(seen, deviation.failing, partial(describe, evidence, deviation))
            # What follows a new deviation, such as values in the wrong dtype, is the same fault.
            if failures[-1].status == "new":
                break
        if not failures:
            return Verdict("pass", peer.BETTER if others and not deviations else "", accuracy=accuracy)
        nested = "nested" in result.form
        failures = [
            replace(f, expectation=f.expectation and replace(f.expectation, nested=nested)) for f in failures
        ]
        return Verdict("fail", "", tuple(replace(f, output=result.output) for f in failures), accuracy)

    def _accepted(self, seen: Seen, evidence: Evidence, result: Returned) -> Verdict:
        try:
            _ = evidence.native
        except Undecided as refusal:
            shown = [a.tolist() if a.size <= 4 else "..." for a in map(widened, result.arrays)]
            detail = one_line(f"returns {', '.join(map(str, shown))} where {refusal}".partition(":")[0])
            failure = Failure("mismatch", "accepted", detail, result.output, Expectation("raises"))
            return self._failed([replace(seen, got=[widened(array) for array in result.arrays])], failure)
        return Verdict("undecided", "the example says that NumPy raises, and it does not")

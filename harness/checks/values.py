"""The values check: runs a case on the backend and holds the result against the reference."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np

from harness.checks.base import Check, lanes_of
from harness.checks.buffers import ARRIVAL, breaches
from harness.checks.errors import error_failure, lacking
from harness.checks.lanes import in_lane, lane_of, lane_results, lane_weights, unbatched
from harness.checks.module_judge import ModuleJudge, stock_module
from harness.checks.reference import Reference
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Assertion, Failure, Kind, Verdict
from harness.core.outcome import Died, Outcome, Raised, Returned
from harness.core.reasons import Reason
from harness.core.text import one_line
from harness.isolation.sandbox import Sandbox
from harness.known.entries import Entries, FailedCall
from harness.oracle import likeness
from harness.oracle.accuracy import accuracy_of
from harness.oracle.derivatives import judge_derivative
from harness.oracle.describe import describe
from harness.oracle.error_tally import tally_of
from harness.oracle.evidence import Evidence, Undecided, widened
from harness.oracle.judge import Deviation, judge
from harness.oracle.second_derivatives import judge_second_derivative
from harness.spec.backend import Backend
from harness.spec.op import OpSpec
from harness.stablehlo.tensors import ModuleError

# Of the passing inputs of one dtype and size, so many have their error sampled for the report.
_MOST_CHARTED = 24

# Gives the control's result, which is asked for only if it is needed.
Theirs = Callable[[], Returned | None]


class ValuesCheck(Check):
    """Fails a call whose results the oracle rejects, or that raises where NumPy returns."""

    def __init__(
        self, spec: OpSpec, backend: Backend, entries: Entries, sandbox: Sandbox, reference: Reference
    ) -> None:
        super().__init__(spec, backend, entries, sandbox)
        self._reference = reference
        self._charted = Counter[tuple[str, int]]()
        self._judge_of = lru_cache(2)(partial(ModuleJudge, self))

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        return self.verdict_on(case, arrays, self._run(case, arrays, expecting))

    def outcome(self, case: Case, arrays: Sequence[Array]) -> Outcome:
        """Raises Unmeasured."""
        return self._run(case, arrays, None)

    def in_bulk(self, calls: Sequence[tuple[Case, Sequence[Array]]]) -> list[tuple[Verdict, list[Case]]]:
        if self.support and any(self.support.refusal(*call) for call in calls):
            return []
        outcomes = self.sandbox.run_each(calls)
        history, made = self.sandbox.history, calls[: len(outcomes)]
        before = len(history) - len(made)
        self._noted(made[-1][0], outcomes[-1])
        verdicts = self._reference.serving(
            [partial(self.verdict_on, *call, outcome) for call, outcome in zip(made, outcomes, strict=True)]
        )
        return [
            (self.classifier(verdict, *call), history[: before + index] if verdict.failures else [])
            for index, (call, verdict) in enumerate(zip(made, verdicts, strict=True))
        ]

    def verdict_on(self, case: Case, arrays: Sequence[Array], outcome: Outcome) -> Verdict:
        """Before its failures are classified."""
        broken = list(breaches(case, outcome)) if isinstance(outcome, Returned) else []
        has_arrived = all(each.cause != ARRIVAL for each in broken)
        verdict = self._verdict(case, arrays, outcome) if has_arrived else Verdict("fail")
        for each in broken:
            failures = verdict.failures + self._failed(lanes_of(case, arrays), each).failures
            verdict = replace(verdict, name="fail", reason="", failures=failures, refusal=None)
        if isinstance(outcome, Returned) and any(failure.entry for failure in verdict.failures):
            # A stray write is a segfault only if it meets an unmapped page.
            lanes = lanes_of(case, arrays)
            self.sandbox.is_damaged |= any(self.entries.expects("crash", seen) for seen in lanes)
        return replace(verdict, lowering=outcome.lowering) if outcome.lowering else verdict

    def truth(self, case: Case, arrays: Sequence[Array]) -> Sequence[Array]:
        """The reference's results. Nothing if it has none, as under vmap or grad."""
        if case.is_batched or case.derivative or case.raises or case.by_module or not case.judged:
            return []
        try:
            with np.errstate(all="ignore"):
                return self._evidence(lanes_of(case, arrays)[0]).truth.arrays
        except Undecided:
            return []

    def _verdict(self, case: Case, arrays: Sequence[Array], outcome: Outcome) -> Verdict:
        lanes = lanes_of(case, arrays)
        if isinstance(outcome, Died):
            return self._died(lanes, outcome)
        try:
            with np.errstate(all="ignore"):
                if case.by_module:
                    return self._by_module(case, arrays, outcome)
                if isinstance(outcome, Raised):
                    return self._raised(case, lanes, outcome)
                self._slowest = max(self._slowest, outcome.measurements["seconds"])
                if not case.judged:
                    return Verdict("pass")
                theirs = self._controls_result(case, arrays)
                if case.is_batched:
                    return self._batch(case, arrays, outcome, theirs)
                return self._returned(lanes[0], outcome, theirs)
        except (Undecided, ModuleError) as reason:
            return Verdict("undecided", str(reason))

    def _by_module(self, case: Case, arrays: Sequence[Array], outcome: Raised | Returned) -> Verdict:
        lanes = lanes_of(case, arrays)
        refusal = self._refused(case, lanes, outcome) if isinstance(outcome, Raised) else None
        # A module is from a program that has to run, so whatever the backend lacks is a failure.
        if refusal and not (case.is_module and refusal.name == "unsupported"):
            return refusal
        sent = stock_module(self, case, arrays)
        if isinstance(outcome, Raised):
            return self._failed(lanes, error_failure(outcome))
        self._slowest = max(self._slowest, outcome.measurements.get("seconds", 0))
        judge = self._judge_of(sent.text)
        judgement = judge.judgement(case, sent.inputs or (), outcome)
        if (failure := judgement.failure) is None:
            return Verdict("pass")
        if failure.assertion and failure.assertion.aspect == "elements":
            at, nested = failure.assertion.output or 0, "nested" in outcome.form
            failure = replace(failure, assertion=replace(failure.assertion, nested=nested))
            got, want = widened(outcome.arrays[at]), widened(judgement.expected[at])
            seen = FailedCall(case, arrays, case.dtype, case.lanes, arrays, got, want, output=at)
            lanes = [self._seen_by_entries(seen) if self.entries else seen]
        failure = judge.attributed(failure, case, arrays, outcome)
        return (
            self._failed(lanes, failure) if failure.status == "new" else Verdict("fail", failures=(failure,))
        )

    def _seen_by_entries(self, seen: FailedCall) -> FailedCall:
        return seen

    def _controls_result(self, case: Case, arrays: Sequence[Array]) -> Theirs:
        control = self.classifier.control
        return cache(lambda: control.result(case, arrays) if control else None)

    def _evidence(self, seen: FailedCall, result: Returned | None = None) -> Evidence:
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
            return (judge_second_derivative if evidence.case.ways[1:] else judge_derivative)(evidence, result)
        return judge(evidence, result, keep)

    def _raised(self, case: Case, lanes: Sequence[FailedCall], error: Raised) -> Verdict:
        if refusal := self._refused(case, lanes, error):
            return refusal
        if case.raises or case.may_raise:
            return Verdict("pass")
        # An error is the backend's only if NumPy has an answer.
        for seen in lanes:
            _ = self._evidence(seen).truth
        failure = self._as_size_error(case, error_failure(error)) or error_failure(error)
        if not failure.returns_at and (reason := self._lacking_eagerly(lanes[0])):
            return Verdict("unsupported", reason, refusal=failure)
        return self._failed(lanes, failure)

    def _lacking_eagerly(self, seen: FailedCall) -> str:
        """An adapter's transform may bury "not implemented" in an error of its own."""
        if not seen.case.transforms or not self.backend.adapter or "eager" not in self.backend.modes:
            return ""
        case = seen.case.in_mode("eager")
        outcome = self.sandbox.run(case, seen.arrays)
        return lacking(self.backend, case, outcome) if isinstance(outcome, Raised) else ""

    def _batch(self, case: Case, arrays: Sequence[Array], result: Returned, theirs: Theirs) -> Verdict:
        if failure := unbatched(case, result):
            return self._failed(lanes_of(case, arrays), failure)

        def their_lane(index: int) -> Returned | None:
            return lane_of(case, whole, index) if (whole := theirs()) and not unbatched(case, whole) else None

        verdicts, failures = [], dict[tuple[str, str, str], Failure]()
        for index, lane in lane_results(case, result):
            try:
                seen = FailedCall(*case.lane(index, arrays), case.dtype, case.lanes, arrays)
                weights = lane_weights(case, arrays, result, index)
                verdicts.append(self._returned(seen, lane, partial(their_lane, index), weights))
            except Undecided as reason:
                verdicts.append(Verdict("undecided", str(reason)))
            for failure in verdicts[-1].failures:
                failures.setdefault(failure.symptom, in_lane(failure, case, result, index))
            if verdicts[-1].new:
                break
        if failures:
            return Verdict("fail", failures=tuple(failures.values()))
        return next((verdict for verdict in verdicts if verdict.name == "pass"), verdicts[0])

    def _returned(
        self, seen: FailedCall, result: Returned, theirs: Theirs, weights: Sequence[Sequence[Array]] = ()
    ) -> Verdict:
        evidence = self._evidence(seen, result)
        evidence.weights = weights
        if seen.case.raises:
            return self._accepted(seen, evidence, result)
        measured: list[Deviation] = []
        deviations, control = self._deviations(evidence, result, measured), self.classifier.control
        self._charted[key := (seen.case.dtype, seen.case.size)] += 1
        is_charted = deviations or self._charted[key] <= _MOST_CHARTED
        own = [each for each in deviations if not each.of_primal]
        accuracy = accuracy_of(evidence, measured, own) if is_charted else ()
        other = theirs() if control and (deviations or control.is_named) else None
        others: list[Deviation] = []
        if other is not None:
            with contextlib.suppress(Undecided):
                others = (
                    deviations if likeness.is_identical(result, other) else self._deviations(evidence, other)
                )
        tally = tally_of(evidence, result)
        if not deviations:
            reason = Reason.BETTER_THAN_REFERENCE if others else ""
            return Verdict("pass", reason, accuracy=accuracy, error_tally=tally)
        failures: list[Failure] = []
        spoiled: set[tuple[bool, int]] = set()
        for deviation in deviations:
            found = self._failures(seen, evidence, deviation, others, (result, other or result))
            # Further deviations in a result with a new one, such as values in a wrong dtype, are one fault.
            if (part := (deviation.of_primal, found[0].result)) not in spoiled:
                failures += found
            if any(failure.status == "new" for failure in found):
                spoiled.add(part)
        nested = "nested" in result.form
        failures = [
            replace(f, assertion=f.assertion and replace(f.assertion, nested=nested)) for f in failures
        ]
        failures = [replace(failure, output=result.output) for failure in failures]
        return Verdict("fail", "", tuple(failures), accuracy, error_tally=tally)

    def _failures(
        self,
        seen: FailedCall,
        evidence: Evidence,
        deviation: Deviation,
        others: Sequence[Deviation],
        results: tuple[Returned, Returned],
    ) -> list[Failure]:
        """The deviation in parts: what the control has too, what each entry covers, and the rest."""
        control, failing, words = (
            self.classifier.control,
            deviation.failing,
            partial(describe, evidence, deviation),
        )
        failures: list[Failure] = []
        other = likeness.counterpart(deviation, others)
        if control and other:
            shared = failing if other is deviation else likeness.alike(deviation, other, results)
            if shared.any():
                failures += control.shared_elements(
                    _for_entries(seen, evidence, other), other.failing, shared, words
                )
            failing = np.asarray(failing & ~shared)
        if not failing.any():
            return failures
        own = self.entries.classify(_for_entries(seen, evidence, deviation), failing, words)
        if control is None:
            return own
        is_wrong_too = other is not None and (
            other.failing.shape != failing.shape or other.failing[failing].any()
        )
        return failures + [control.not_shared(failure, control_fails=bool(is_wrong_too)) for failure in own]

    def _accepted(self, seen: FailedCall, evidence: Evidence, result: Returned) -> Verdict:
        try:
            _ = evidence.native
        except Undecided as refusal:
            shown = [a.tolist() if a.size <= 4 else "..." for a in map(widened, result.arrays)]
            detail = one_line(f"returns {', '.join(map(str, shown))} where {refusal}".partition(":")[0])
            failure = Failure("mismatch", "accepted", detail, result.output, Assertion("raises"))
            return self._failed([replace(seen, got=[widened(array) for array in result.arrays])], failure)
        return Verdict("undecided", "the example says that NumPy raises, and it does not")


def _for_entries(seen: FailedCall, evidence: Evidence, deviation: Deviation) -> FailedCall:
    """What an entry's condition is given. A function's own value under grad is that of a compiled call."""
    return replace(
        seen,
        case=seen.case.primal if deviation.of_primal else seen.case,
        dtype=evidence.working,
        got=widened(deviation.got) if deviation.aspect == "elements" else deviation.got,
        want=deviation.want,
        excess=deviation.excess,
        output=deviation.output,
        results=evidence.results,
    )

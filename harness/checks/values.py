"""The values check: runs a case on the backend and holds the result against the reference."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from harness.checks.base import Check, error_cause, error_failure, lanes_of
from harness.checks.lanes import lane_results
from harness.checks.record import Record, Seen
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Expectation, Failure, Kind, Verdict
from harness.core.outcome import Died, Raised, Returned
from harness.core.text import one_line
from harness.isolation.sandbox import Sandbox
from harness.oracle.derivatives import judge_derivative
from harness.oracle.describe import describe
from harness.oracle.evidence import Evidence, Undecided, widened
from harness.oracle.judge import judge
from harness.spec.backend import Backend
from harness.spec.op import OpSpec


class ValuesCheck(Check):
    def __init__(
        self, spec: OpSpec, backend: Backend, record: Record, sandbox: Sandbox, reference: Sandbox
    ) -> None:
        super().__init__(spec, backend, record, sandbox)
        self._reference = reference

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        outcome = self._run(case, arrays, expecting)
        lanes = lanes_of(case, arrays)
        if isinstance(outcome, Died):
            return self._died(lanes, outcome)
        try:
            with np.errstate(all="ignore"):
                if isinstance(outcome, Raised):
                    return self._raised(lanes, outcome)
                self._slowest = max(self._slowest, outcome.measurements["seconds"])
                if case.mode == "vmap":
                    return self._batch(case, arrays, outcome)
                return self._returned(lanes[0], outcome)
        except Undecided as reason:
            return Verdict("undecided", str(reason))

    def _ask_reference(self, case: Case, arrays: Sequence[Array]) -> Returned:
        self._reference.history.clear()
        outcome = self._reference.run(replace(case, mode="eager", repeat=1, derivative=None), arrays)
        if isinstance(outcome, Raised):
            raise Undecided(f"NumPy raises {error_cause(outcome)}")
        if isinstance(outcome, Died):
            raise Undecided(f"NumPy failed: {outcome.detail}")
        if outcome.form.endswith("no array"):
            raise Undecided(f"NumPy returns a {outcome.form}")
        return outcome

    def _evidence(self, seen: Seen) -> Evidence:
        return Evidence(self.spec, self.backend, seen.case, seen.arrays, self._ask_reference)

    def _raised(self, lanes: Sequence[Seen], error: Raised) -> Verdict:
        if refusal := self._refused(lanes, error):
            return refusal
        if lanes[0].case.raises:
            return Verdict("pass")
        # An error is the backend's only if NumPy has an answer.
        for seen in lanes:
            _ = self._evidence(seen).truth
        return self._failed(lanes, error_failure(error))

    def _batch(self, case: Case, arrays: Sequence[Array], result: Returned) -> Verdict:
        verdicts, failures = [], dict[tuple[str, str, str], Failure]()
        for index, lane in lane_results(case, result):
            try:
                seen = Seen(*case.lane(index, arrays), case.dtype, case.lanes, arrays)
                verdicts.append(self._returned(seen, lane))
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

    def _returned(self, seen: Seen, result: Returned) -> Verdict:
        evidence = self._evidence(seen)
        if seen.case.raises:
            return self._accepted(seen, evidence, result)
        failures: list[Failure] = []
        for deviation in (judge_derivative if seen.case.derivative else judge)(evidence, result):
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
            )
            failures += self.record.sort(seen, deviation.failing, partial(describe, evidence, deviation))
            # What follows a new deviation, such as values in the wrong dtype, is the same fault.
            if failures[-1].status == "new":
                break
        if not failures:
            return Verdict("pass")
        nested = "nested" in result.form
        failures = [
            replace(f, expectation=f.expectation and replace(f.expectation, nested=nested)) for f in failures
        ]
        return Verdict("fail", failures=tuple(replace(failure, output=result.output) for failure in failures))

    def _accepted(self, seen: Seen, evidence: Evidence, result: Returned) -> Verdict:
        try:
            _ = evidence.native
        except Undecided as refusal:
            shown = [a.tolist() if a.size <= 4 else "..." for a in map(widened, result.arrays)]
            detail = one_line(f"returns {', '.join(map(str, shown))} where {refusal}".partition(":")[0])
            failure = Failure("mismatch", "accepted", detail, result.output, Expectation("raises"))
            return self._failed([replace(seen, got=[widened(array) for array in result.arrays])], failure)
        return Verdict("undecided", "the example says that NumPy raises, and it does not")

"""The values check: runs a case on the backend and holds the result against the reference."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from harness.checks.lanes import distinct_lanes, lane_results
from harness.checks.record import Record, Seen
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Expectation, Failure, Kind, Verdict
from harness.core.outcome import Died, Outcome, Raised, Returned
from harness.core.text import one_line
from harness.generate.arrays import expand_all
from harness.isolation.causes import OUT_OF_MEMORY
from harness.isolation.sandbox import Sandbox
from harness.oracle.derivatives import judge_derivative
from harness.oracle.describe import describe
from harness.oracle.evidence import Evidence, Undecided, widened
from harness.oracle.judge import judge
from harness.spec.backend import Backend
from harness.spec.op import OpSpec

_UNSUPPORTED = re.compile(
    r"unexpected keyword argument|^UNIMPLEMENTED|do not support (JVP|boolean scalar indices)"
    r"|\(jvp\) to a custom_vjp function"
)
# What varies between two errors with one cause: dtypes, shapes, addresses and other numbers.
_INCIDENTAL = re.compile(
    r"0x[0-9a-f]+|\b(?:b?float|u?int|complex|bf|[fsuc])\d+\b|\bbool\b"
    r"|[(\[][\d, ]*[)\]]|-?\d[\d.,]*(?:e[-+]?\d+)?"
)
# A hang that is expected gets this long: a few times the op's slowest call, and time for a compile.
_BRIEF_SECONDS = 2.0
_BRIEF_MULTIPLE = 5
# An OOM that is expected gets this much room: enough for a compile, and many copies of the inputs.
_TIGHT_BYTES = 384 * 2**20
_TIGHT_MULTIPLE = 32


class ValuesCheck:
    def __init__(
        self, spec: OpSpec, backend: Backend, record: Record, sandbox: Sandbox, reference: Sandbox
    ) -> None:
        self.spec = spec
        self.backend = backend
        self.record = record
        self.sandbox = sandbox
        self._reference = reference
        self._slowest = 0.0

    def _run(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Outcome:
        if expecting == "timeout":
            brief = max(_BRIEF_SECONDS, _BRIEF_MULTIPLE * self._slowest)
            return self.sandbox.run(case, arrays, timeout=min(brief, self.sandbox.timeout))
        if expecting == "oom":
            headroom = max(_TIGHT_BYTES, _TIGHT_MULTIPLE * sum(array.nbytes for array in arrays))
            return self.sandbox.run(case, arrays, headroom=headroom)
        return self.sandbox.run(case, arrays)

    def __call__(
        self, case: Case, arrays: Sequence[Array] | None = None, expecting: Kind | None = None
    ) -> Verdict:
        """`expecting` a timeout or an OOM tightens that limit, so as not to wait for it each time."""
        arrays = expand_all(case) if arrays is None else arrays
        outcome = self._run(case, arrays, expecting)
        lanes = _lanes(case, arrays)
        if isinstance(outcome, Died):
            return self._failed(lanes, Failure(outcome.kind, outcome.cause, outcome.detail, outcome.output))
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

    def expected_hangs(self, case: Case, arrays: Sequence[Array]) -> list[str]:
        return [name for seen in _lanes(case, arrays) for name in self.record.expects("timeout", seen)]

    def run_after(self, prelude: Sequence[Case], case: Case, expecting: Kind | None = None) -> Verdict:
        """The verdict on `case` in a new worker that has run only `prelude`."""
        self.sandbox.restart()
        for earlier in prelude:
            if isinstance(self.sandbox.run(earlier, expand_all(earlier)), Died):
                return Verdict("undecided", "an earlier call ended the worker")
        return self(case, expecting=expecting)

    def _ask_reference(self, case: Case, arrays: Sequence[Array]) -> Returned:
        self._reference.history.clear()
        outcome = self._reference.run(replace(case, mode="eager", repeat=1, derivative=None), arrays)
        if isinstance(outcome, Raised):
            raise Undecided(f"NumPy raises {_error_cause(outcome)}")
        if isinstance(outcome, Died):
            raise Undecided(f"NumPy failed: {outcome.detail}")
        if outcome.form.endswith("no array"):
            raise Undecided(f"NumPy returns a {outcome.form}")
        return outcome

    def _evidence(self, seen: Seen) -> Evidence:
        return Evidence(self.spec, self.backend, seen.case, seen.arrays, self._ask_reference)

    def _failed(self, lanes: Sequence[Seen], failure: Failure) -> Verdict:
        """A failure of the whole call is on record if it is for any one lane."""
        sortings = [self.record.sort(seen, np.array(True), lambda _: failure) for seen in lanes]
        return Verdict("fail", failures=tuple(next((s for s in sortings if s[0].entry), sortings[0])))

    def _raised(self, lanes: Sequence[Seen], error: Raised) -> Verdict:
        detail = one_line(f"{error.types[0]}: {error.message}")
        if "MemoryError" in error.types or OUT_OF_MEMORY.search(error.message):
            self.sandbox.restart()
            return self._failed(lanes, Failure("oom", "", detail, error.output))
        if "NotImplementedError" in error.types or _UNSUPPORTED.search(error.message):
            return Verdict("unsupported", one_line(error.message, 120) or error.types[0])
        if lanes[0].case.raises:
            return Verdict("pass")
        # An error is the backend's only if NumPy has an answer.
        for seen in lanes:
            _ = self._evidence(seen).truth
        return self._failed(lanes, Failure("error", _error_cause(error), detail, error.output))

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


def _lanes(case: Case, arrays: Sequence[Array]) -> list[Seen]:
    return [Seen(*lane, case.dtype, case.lanes, arrays) for lane in distinct_lanes(case, arrays)]


def _error_cause(error: Raised) -> str:
    first_line = error.message.strip().partition("\n")[0]
    return one_line(f"{error.types[0]}: {_INCIDENTAL.sub('_', first_line)}", 100)

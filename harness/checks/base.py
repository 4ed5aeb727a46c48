"""What every check shares: making a call safely, and the verdict on one that does not return."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from harness.checks.accepted import Accepted
from harness.checks.errors import error_cause, error_failure, lacking
from harness.checks.gate import Gate
from harness.checks.lanes import distinct_lanes
from harness.checks.peer import without_shared
from harness.checks.record import Record, Seen
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Finding, Kind, Verdict
from harness.core.outcome import Died, Outcome, Raised
from harness.generate.arrays import expand_all
from harness.isolation.causes import OUT_OF_MEMORY
from harness.isolation.sandbox import Sandbox
from harness.spec.backend import Backend
from harness.spec.op import OpSpec

# A hang that is expected gets this long: a few times the op's slowest call, and time for a compile.
_BRIEF_SECONDS = 2.0
_BRIEF_MULTIPLE = 5
# An OOM that is expected gets this much room: enough for a compile, and many copies of the inputs.
_TIGHT_BYTES = 384 * 2**20
_TIGHT_MULTIPLE = 32


class Unmeasured(Exception):
    """The call gave no measurement, and this is the case's verdict."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class Check:
    def __init__(self, spec: OpSpec, backend: Backend, record: Record, sandbox: Sandbox) -> None:
        self.spec = spec
        self.backend = backend
        self.record = record
        self.sandbox = sandbox
        self.gate: Gate | None = None
        # Under --reference: the same check on that backend.
        self.peer: Check | None = None
        self.accepted = Accepted()
        # Takes the job's findings so far, which are kept if the job is never finished.
        self.announce: Callable[[list[Finding]], None] = lambda _: None
        self._slowest = 0.0

    def __call__(
        self, case: Case, arrays: Sequence[Array] | None = None, expecting: Kind | None = None
    ) -> Verdict:
        """`expecting` a timeout or an OOM tightens that limit, so as not to wait for it each time."""
        arrays = expand_all(case) if arrays is None else arrays
        try:
            verdict = self._judge(case, arrays, expecting)
        except Unmeasured as ending:
            verdict = ending.verdict
        if self.peer and any(failure.kind != "mismatch" for failure in verdict.failures):
            verdict = without_shared(verdict, self.peer(case, arrays, expecting))
        return self._sorted(verdict, case, arrays)

    def in_bulk(self, calls: Sequence[tuple[Case, Sequence[Array]]]) -> list[tuple[Verdict, list[Case]]]:
        """Verdicts on as many of the calls, from the first, as can be made at once.

        A failure comes with what its worker had run before.
        """
        return []

    def _sorted(self, verdict: Verdict, case: Case, arrays: Sequence[Array]) -> Verdict:
        if not verdict.new:
            return verdict
        return replace(verdict, failures=tuple(self.accepted.sort(f, case, arrays) for f in verdict.failures))

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        raise NotImplementedError

    def is_final(self, case: Case, failure: Failure) -> bool:
        """Whether the check has itself confirmed the failure, and nothing is left to minimise."""
        return False

    def expected_hangs(self, case: Case, arrays: Sequence[Array]) -> list[str]:
        return [name for seen in lanes_of(case, arrays) for name in self.record.expects("timeout", seen)]

    def run_after(self, prelude: Sequence[Case], case: Case, expecting: Kind | None = None) -> Verdict:
        """The verdict on `case` in a new worker that has run only `prelude`."""
        self.sandbox.restart()
        for earlier in prelude:
            if isinstance(self.sandbox.run(earlier, expand_all(earlier)), Died):
                return Verdict("undecided", "an earlier call ended the worker")
        return self(case, expecting=expecting)

    def replay(self, finding: Finding) -> Verdict:
        return self.run_after(finding.prelude, finding.case)

    def _run(self, case: Case, arrays: Sequence[Array], expecting: Kind | None, **settings: Any) -> Outcome:
        if self.gate and (reason := self.gate.refusal(case, arrays)):
            raise Unmeasured(Verdict("unsupported", reason))
        if expecting == "timeout":
            brief = max(_BRIEF_SECONDS, _BRIEF_MULTIPLE * self._slowest)
            settings.setdefault("timeout", min(brief, self.sandbox.timeout))
        if expecting == "oom":
            settings["headroom"] = max(_TIGHT_BYTES, _TIGHT_MULTIPLE * sum(array.nbytes for array in arrays))
        return self.sandbox.run(case, arrays, **settings)

    def _measurements(self, case: Case, arrays: Sequence[Array], outcome: Outcome) -> dict[str, Any]:
        """Raises Unmeasured if the call did not return."""
        if isinstance(outcome, Died):
            raise Unmeasured(self._died(lanes_of(case, arrays), outcome))
        if not isinstance(outcome, Raised):
            return outcome.measurements
        lanes = lanes_of(case, arrays)
        if refusal := self._refused(lanes, outcome):
            raise Unmeasured(refusal)
        if self.spec.program:
            # No values check looks at a program, so nothing else would tell of this.
            raise Unmeasured(self._failed(lanes, error_failure(outcome)))
        raise Unmeasured(Verdict("undecided", f"the call raises {error_cause(outcome)}"))

    def _failed(self, lanes: Sequence[Seen], failure: Failure) -> Verdict:
        """A failure of the whole call is on record if it is for any one lane."""
        sortings = [self.record.sort(seen, np.array(True), lambda _: failure) for seen in lanes]
        return Verdict("fail", failures=tuple(next((s for s in sortings if s[0].entry), sortings[0])))

    def _measured_too_much(self, case: Case, arrays: Sequence[Array], failure: Failure, got: Any) -> Verdict:
        return self._failed([replace(seen, got=got) for seen in lanes_of(case, arrays)], failure)

    def _died(self, lanes: Sequence[Seen], death: Died) -> Verdict:
        return self._failed(lanes, Failure(death.kind, death.cause, death.detail, death.output))

    def _refused(self, lanes: Sequence[Seen], error: Raised) -> Verdict | None:
        """The verdict on an error that speaks for itself: of memory, a broken device or a missing feature."""
        if "MemoryError" in error.types or OUT_OF_MEMORY.search(error.message):
            self.sandbox.restart()
            return self._failed(lanes, replace(error_failure(error), kind="oom", cause=""))
        if error.sticky:
            return self._failed(lanes, error_failure(error))
        reason = lacking(self.backend, lanes[0].case, error)
        return Verdict("unsupported", reason) if reason else None


def lanes_of(case: Case, arrays: Sequence[Array]) -> list[Seen]:
    return [Seen(*lane, case.dtype, case.lanes, arrays) for lane in distinct_lanes(case, arrays)]

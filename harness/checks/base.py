"""What every check shares: making a call safely, and the verdict on one that does not return."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from harness.checks.lanes import distinct_lanes
from harness.checks.record import Record, Seen
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Finding, Kind, Verdict
from harness.core.outcome import Died, Outcome, Raised
from harness.core.text import one_line
from harness.generate.arrays import expand_all
from harness.isolation.causes import OUT_OF_MEMORY
from harness.isolation.sandbox import Sandbox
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
        self._slowest = 0.0

    def __call__(
        self, case: Case, arrays: Sequence[Array] | None = None, expecting: Kind | None = None
    ) -> Verdict:
        """`expecting` a timeout or an OOM tightens that limit, so as not to wait for it each time."""
        try:
            return self._judge(case, expand_all(case) if arrays is None else arrays, expecting)
        except Unmeasured as ending:
            return ending.verdict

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
        """The verdict on an error that says that the backend lacks memory, or the feature."""
        if "MemoryError" in error.types or OUT_OF_MEMORY.search(error.message):
            self.sandbox.restart()
            return self._failed(lanes, replace(error_failure(error), kind="oom", cause=""))
        if "NotImplementedError" in error.types or _UNSUPPORTED.search(error.message):
            return Verdict("unsupported", one_line(error.message, 120) or error.types[0])
        return None


def lanes_of(case: Case, arrays: Sequence[Array]) -> list[Seen]:
    return [Seen(*lane, case.dtype, case.lanes, arrays) for lane in distinct_lanes(case, arrays)]


def error_cause(error: Raised) -> str:
    first_line = error.message.strip().partition("\n")[0]
    return one_line(f"{error.types[0]}: {_INCIDENTAL.sub('_', first_line)}", 100)


def error_failure(error: Raised) -> Failure:
    return Failure("error", error_cause(error), one_line(f"{error.types[0]}: {error.message}"), error.output)

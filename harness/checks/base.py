"""What every check shares: making a call safely, and the verdict on one that does not return."""

import contextlib
import fnmatch
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from harness.checks.errors import compiler_crash, error_cause, error_failure, lacking
from harness.checks.lanes import distinct_lanes
from harness.checks.support import SupportFilter
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import RunError
from harness.core.finding import RUNAWAY, Failure, Finding, Kind, Verdict
from harness.core.outcome import Died, Outcome, Raised, Returned
from harness.core.text import count
from harness.generate.arrays import expand_all
from harness.isolation.causes import OUT_OF_MEMORY
from harness.isolation.sandbox import Sandbox
from harness.known.classify import Classifier
from harness.known.entries import Entries, FailedCall
from harness.spec.backend import Backend
from harness.spec.op import OpSpec, ProgramSpec

# A hang that is expected gets this long: a few times the op's slowest call, and time for a compile.
_BRIEF_SECONDS = 2.0
_BRIEF_MULTIPLE = 5
# An OOM that is expected gets this much room: enough for a compile, and many copies of the inputs.
_TIGHT_BYTES = 384 * 2**20
_TIGHT_MULTIPLE = 32
# A whole function gets the time of one call, and as much again for every so many lines of its code.
_LINES_A_CALL = 200
# A model's few lines stand for hundreds of ops.
_MODEL_MULTIPLE = 3


class Unmeasured(Exception):
    """The call gave no measurement, and this is the case's verdict."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class Check:
    """Gives verdicts on one op's cases on one backend. A subclass has `_judge` for what it measures."""

    def __init__(self, spec: OpSpec, backend: Backend, entries: Entries, sandbox: Sandbox) -> None:
        self.spec = spec
        self.backend = backend
        self.entries = entries
        self.sandbox = sandbox
        self.support: SupportFilter | None = None
        self.classifier = Classifier(backend, spec, self.observe)
        # The latest case that ended a worker. A backend may not start again after that.
        self._last_death: tuple[Case, Failure] | None = None
        # By its cause, each error that says "unsupported" of a call that passes when small; and that size.
        self._size_errors: dict[str, int] = {}
        self._slowest = 0.0

    def __call__(
        self, case: Case, arrays: Sequence[Array] | None = None, expecting: Kind | None = None
    ) -> Verdict:
        """`expecting` a timeout or an OOM tightens that limit, so as not to wait for it each time."""
        arrays = expand_all(case) if arrays is None else arrays
        return self.classifier(self.observe(case, arrays, expecting), case, arrays)

    def observe(
        self, case: Case, arrays: Sequence[Array] | None = None, expecting: Kind | None = None
    ) -> Verdict:
        """The verdict, before its failures are classified."""
        try:
            return self._judge(case, expand_all(case) if arrays is None else arrays, expecting)
        except Unmeasured as ending:
            return ending.verdict

    def result(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Returned | None:
        """What the call returns, if it does. Nothing is judged."""
        try:
            outcome = self._run(case, arrays, expecting)
        except Unmeasured:
            return None
        return outcome if isinstance(outcome, Returned) else None

    def verdict_on(self, case: Case, arrays: Sequence[Array], outcome: Outcome) -> Verdict:
        """For a check that can judge what another has run."""
        raise NotImplementedError

    def time_for(self, code: str) -> float:
        return self.sandbox.timeout * (1 + code.count("\n") // _LINES_A_CALL)

    def new_death(self) -> tuple[Case, Failure] | None:
        """The latest case that ended a worker or broke its device, unless that is known."""
        if self._last_death is None:
            return None
        case, failure = self._last_death
        arrays = expand_all(case)
        with contextlib.suppress(RunError):
            verdict = self.classifier(self._failed(lanes_of(case, arrays), failure), case, arrays)
            return (case, verdict.new) if verdict.new else None
        return case, failure

    def count_as_failure(self, error: Failure, above: int) -> None:
        """From here on this error fails any case above that size, whatever its text says."""
        self._size_errors[error.cause] = min(above, self._size_errors.get(error.cause, above))

    def in_bulk(self, calls: Sequence[tuple[Case, Sequence[Array]]]) -> list[tuple[Verdict, list[Case]]]:
        """Verdicts on as many of the calls, from the first, as can be made at once.

        A failure comes with what its worker had run before.
        """
        return []

    def _as_size_error(self, case: Case, error: Failure) -> Failure | None:
        small = self._size_errors.get(error.cause, case.size)
        return replace(error, returns_at=small) if case.size > small else None

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        raise NotImplementedError

    def is_final(self, case: Case, failure: Failure) -> bool:
        """Whether the check has itself confirmed the failure, and nothing is left to minimise."""
        return False

    def expected_hangs(self, case: Case, arrays: Sequence[Array]) -> list[str]:
        """The entries that say that the case will hang, here or on the control."""
        control = self.classifier.control
        own = [name for seen in lanes_of(case, arrays) for name in self.entries.expects("timeout", seen)]
        return own + (control.check.expected_hangs(case, arrays) if control else [])

    def run_after(self, earlier_calls: Sequence[Case], case: Case, expecting: Kind | None = None) -> Verdict:
        """The verdict on `case` in a new worker that has run only `earlier_calls`."""
        self.sandbox.restart()
        for earlier in earlier_calls:
            if isinstance(self.sandbox.run(earlier, expand_all(earlier)), Died):
                return Verdict("undecided", "an earlier call ended the worker")
        return self(case, expecting=expecting)

    def replay(self, finding: Finding) -> Verdict:
        return self.run_after(finding.earlier_calls, finding.case)

    def limits(self, arrays: Sequence[Array], expecting: Kind | None) -> dict[str, Any]:
        """The tighter limit for a call that is expected to run into it."""
        if expecting == "timeout":
            return {
                "timeout": min(max(_BRIEF_SECONDS, _BRIEF_MULTIPLE * self._slowest), self.sandbox.timeout)
            }
        if expecting == "oom":
            return {"headroom": max(_TIGHT_BYTES, _TIGHT_MULTIPLE * sum(array.nbytes for array in arrays))}
        return {}

    def _run(self, case: Case, arrays: Sequence[Array], expecting: Kind | None, **settings: Any) -> Outcome:
        if self.support and (reason := self.support.refusal(case, arrays)):
            raise Unmeasured(Verdict("unsupported", reason))
        settings = self.limits(arrays, expecting) | settings
        if case.by_module:
            for_a_model = _MODEL_MULTIPLE * self.sandbox.timeout * case.is_model
            settings.setdefault("timeout", max(self.time_for(case.call.source), for_a_model))
        outcome = self.sandbox.run(case, arrays, **settings)
        # Running into a tightened limit is no failure by itself.
        return outcome if expecting in RUNAWAY else self._noted(case, outcome)

    def _noted(self, case: Case, outcome: Outcome) -> Outcome:
        if isinstance(outcome, Died):
            self._last_death = case, _death_failure(outcome)
        elif isinstance(outcome, Raised) and outcome.sticky:
            self._last_death = case, error_failure(outcome)
        return outcome

    def _measurements(self, case: Case, arrays: Sequence[Array], outcome: Outcome) -> dict[str, Any]:
        """Raises Unmeasured if the call did not return."""
        if isinstance(outcome, Died):
            raise Unmeasured(self._died(lanes_of(case, arrays), outcome))
        if not isinstance(outcome, Raised):
            return outcome.measurements
        lanes = lanes_of(case, arrays)
        if refusal := self._refused(case, lanes, outcome):
            raise Unmeasured(refusal)
        if isinstance(self.spec, ProgramSpec):
            # No values check looks at a program, so nothing else would tell of this.
            raise Unmeasured(self._failed(lanes, error_failure(outcome)))
        raise Unmeasured(Verdict("undecided", f"the call raises {error_cause(outcome)}"))

    def _failed(self, lanes: Sequence[FailedCall], failure: Failure) -> Verdict:
        """A failure of the whole call is on record if it is for any one lane."""
        by_lane = [self.entries.classify(seen, np.array(True), lambda _: failure) for seen in lanes]
        return Verdict("fail", failures=tuple(next((s for s in by_lane if s[0].entry), by_lane[0])))

    def _measured_too_much(self, case: Case, arrays: Sequence[Array], failure: Failure, got: Any) -> Verdict:
        return self._failed([replace(seen, got=got) for seen in lanes_of(case, arrays)], failure)

    def _died(self, lanes: Sequence[FailedCall], death: Died) -> Verdict:
        return self._failed(lanes, _death_failure(death))

    def _refused(self, case: Case, lanes: Sequence[FailedCall], error: Raised) -> Verdict | None:
        """The verdict on an error that speaks for itself: of memory, a broken device or a missing feature."""
        if crash := compiler_crash(error):
            return self._failed(lanes, crash)
        failure, limits = error_failure(error), self.backend.target.settings.size_limits
        if error.sticky:
            return self._failed(lanes, _as_oom(failure) if _is_out_of_memory(error) else failure)
        declared = [most for ops, most in limits.items() if fnmatch.fnmatchcase(case.op, ops)]
        if declared and case.size > min(declared):
            return Verdict("unsupported", f"above its declared limit of {count(min(declared), 'element')}")
        if _is_out_of_memory(error):
            self.sandbox.restart()
            return self._failed(lanes, _as_oom(failure))
        reason = lacking(self.backend, lanes[0].case, error)
        if reason and (size_error := self._as_size_error(case, failure)):
            return self._failed(lanes, size_error)
        return Verdict("unsupported", reason, refusal=failure) if reason else None


def _death_failure(death: Died) -> Failure:
    return Failure(death.kind, death.cause, death.detail, death.output)


def failure_of(outcome: Died | Raised) -> Failure:
    """What went wrong, with no regard to whether the backend was due to have an answer."""
    if isinstance(outcome, Died):
        return _death_failure(outcome)
    failure = error_failure(outcome)
    return compiler_crash(outcome) or (_as_oom(failure) if _is_out_of_memory(outcome) else failure)


def _is_out_of_memory(error: Raised) -> bool:
    return "MemoryError" in error.types or bool(OUT_OF_MEMORY.search(error.message))


def _as_oom(failure: Failure) -> Failure:
    return replace(failure, kind="oom", cause="")


def lanes_of(case: Case, arrays: Sequence[Array]) -> list[FailedCall]:
    return [FailedCall(*lane, case.dtype, case.lanes, arrays) for lane in distinct_lanes(case, arrays)]

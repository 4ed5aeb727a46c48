"""Decides whether a failure is new. Only evidence excuses one, and the questions come in this order:

1. Did this very input pass in the baseline? Then nothing excuses it.
2. Does the control fail the case alike?
3. Is it within the bounds of a fault that the user accepted, or that the baseline had?
4. Is it on record for this very backend: in an entry, or as a fault of stock JAX that still shows?

Entries and the control's values are about single elements, so a check has already split its failures by
those, and has labelled each part. The labels stand unless an earlier question overrules them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.expected import ExpectedFault, input_key
from harness.core.finding import RUNAWAY, Failure, Finding, Verdict
from harness.core.traits import UNRELIABLE
from harness.generate.arrays import expand_all, fingerprint
from harness.known.accepted import Accepted
from harness.known.control import Control
from harness.spec.backend import Backend
from harness.spec.op import OpSpec
from harness.spec.recorded import recorded_faults
from harness.spec.stock import is_fork, is_stock


def _is_repeatable(failure: Failure) -> bool:
    """Whether an input that passed once can be counted on never to fail in this way."""
    return failure.kind not in RUNAWAY and failure.measure is None and failure.grade != "inaccurate"


def _is_of_the_whole_call(failure: Failure) -> bool:
    aspect = failure.assertion and failure.assertion.aspect
    return failure.kind != "mismatch" or aspect in ("raises", "lanes")


class Classifier:
    """For one op on one backend, within one job."""

    def __init__(self, backend: Backend, spec: OpSpec, observe: Callable[[Case], Verdict]) -> None:
        """`observe` runs a case on the backend, and classifies nothing."""
        self.control: Control | None = None
        self.accepted = Accepted()
        self._observe = observe
        self._is_stock = is_stock(backend)
        self._is_fork = is_fork(backend)
        own = (each for each in recorded_faults().values() if each.finding.case.op in (spec.name, spec.alias))
        self._recorded = Accepted(own if self._is_stock else ())
        self._still_fails: dict[str, bool] = {}
        self._passed: set[str] = set()
        # Each is a symptom that is no longer excused in one dtype and mode, so that it can be minimised.
        self._revoked: set[tuple[tuple[str, ...], str, str]] = set()

    def expect(self, expected: Iterable[ExpectedFault], passed: Iterable[str] = ()) -> None:
        self.accepted = Accepted(expected)
        self._passed = set(passed)

    def note_passed(self, mode: str, mark: str) -> None:
        """An input, by its fingerprint, that is on record as having passed."""
        self._passed.add(input_key(mode, mark))

    def __call__(self, verdict: Verdict, case: Case, arrays: Sequence[Array]) -> Verdict:
        if not verdict.failures:
            return verdict
        failures = verdict.failures
        if self.control and (whole := next(filter(_is_of_the_whole_call, failures), None)):
            theirs = self.control.verdict(case, arrays, whole.kind)
            failures = tuple(self.control.attribute(failure, theirs) for failure in failures)
        return replace(verdict, failures=tuple(self.classify(each, case, arrays) for each in failures))

    def classify(self, failure: Failure, case: Case, arrays: Sequence[Array]) -> Failure:
        """For a failure that has been held against the control, if there is one."""
        excused = self.as_recorded(self.accepted.classify(failure, case, arrays), case, arrays)
        if self._is_stock and (excused.is_on_record or not self._is_fork):
            excused = replace(excused, origin="jax")
        if excused.status == "new" or not self._has_regressed(excused, case, arrays):
            return excused
        remark = (
            f"it is like {excused.entry}, but in an input that used to pass" if excused.is_on_record else ""
        )
        return replace(excused, status="new", entry="", shared="", accepted=None, remark=remark)

    def _has_regressed(self, excused: Failure, case: Case, arrays: Sequence[Array]) -> bool:
        key = excused.symptom, case.dtype, case.mode
        expected = self.accepted.on_record(excused)
        is_flaky = expected is not None and not UNRELIABLE.isdisjoint(expected.finding.needs)
        may_tell = self._passed and case.probe == "values" and _is_repeatable(excused) and not is_flaky
        if may_tell and input_key(case.mode, fingerprint(case, arrays)) in self._passed:
            self._revoked.add(key)
        return key in self._revoked

    def as_recorded(self, failure: Failure, case: Case, arrays: Sequence[Array] | None = None) -> Failure:
        """`failure`, marked as known if it is a recorded fault of stock JAX whose own case still fails."""
        if failure.status != "new" or not self._recorded:
            return failure
        for each in self._recorded.matching(failure, case, expand_all(case) if arrays is None else arrays):
            if each.id not in self._still_fails:
                stored = each.finding
                self._still_fails[each.id] = self._observe(stored.case).showing(stored.failure) is not None
            if self._still_fails[each.id]:
                return replace(failure, status="known", entry=each.id)
        return failure

    def classify_finding(self, finding: Finding) -> Finding:
        """An accepted fault that has no bounds can be told only once the failure is minimised."""
        is_revoked = any(key[1:] == (finding.case.dtype, finding.case.mode) for key in self._revoked)
        return finding if is_revoked else self.accepted.classify_finding(finding)

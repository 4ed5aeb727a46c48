"""The control: a second backend that runs each failing case, to tell whose fault it is.

It is stock JAX on the CPU, or the backend that --reference names. It starts at its first case.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import RunError
from harness.core.finding import RUNAWAY, Failure, Kind, Origin, Verdict
from harness.core.outcome import Returned
from harness.core.text import one_line
from harness.known.entries import FailedCall
from harness.spec.backend import Backend
from harness.spec.stock import is_fork, is_jax_on_the_cpu, is_stock

if TYPE_CHECKING:
    from harness.checks.base import Check

# Memory and time vary between two workers, though not by this factor. Counts of transfers do not vary.
_NOISE = 2.0
_NOISY = ("memory", "leak")


class Control:
    """The control of one op's check on one backend."""

    def __init__(self, check: "Check", backend: Backend, *, is_named: bool) -> None:
        """`check` runs on the control, and `backend` is under test. `is_named` is for --reference."""
        self.check = check
        self.is_named = is_named
        self._origin: Origin = "jax" if is_stock(check.backend) else "reference"
        self._name = "the reference" if is_named else "stock JAX"
        # Where the control may well have the backend's own fault, only an entry shows that it is JAX's.
        self._is_fork = not is_named and is_fork(backend)
        self._needs_entry = self._is_fork or (not is_named and is_jax_on_the_cpu(backend))
        # The limit that both have been seen to run into. From then on, neither is waited for in full.
        self._shared_runaway: Kind | None = None
        self._start_error = ""

    def has_started(self) -> bool:
        if not (self.is_named or self._start_error):
            try:
                self.check.sandbox.describe()
            except RunError as error:
                self._start_error = one_line(str(error))
        return not self._start_error

    def can_run(self, case: Case) -> bool:
        return self.has_started() and self.check.backend.has_mode(case.mode)

    def result(self, case: Case, arrays: Sequence[Array]) -> Returned | None:
        """What the control returns, if it does."""
        if not self.can_run(case):
            return None
        self.check.sandbox.restart_if_unfit()
        return self.check.result(case, arrays, "timeout" if self.check.expected_hangs(case, arrays) else None)

    def verdict(self, case: Case, arrays: Sequence[Array], kind: Kind) -> Verdict:
        """The control's verdict on a case where the backend has a failure of this kind."""
        if not self.can_run(case):
            return Verdict("undecided", "the control cannot run it")
        self.check.sandbox.restart_if_unfit()
        is_foreseen = kind == self._shared_runaway or (
            kind == "timeout" and self.check.expected_hangs(case, arrays)
        )
        return self.check(case, arrays, kind if is_foreseen else None)

    def attribute(self, own: Failure, theirs: Verdict) -> Failure:
        """For a failure of the whole call, given the control's verdict on the same case."""
        others = [each for each in theirs.failures if (each.kind, each.cause) == (own.kind, own.cause)]
        if others and _is_alike(own, others):
            self._shared_runaway = own.kind if own.kind in RUNAWAY else self._shared_runaway
            return self.shared(own, others[0])
        if others and own.measure and own.kind not in (*_NOISY, "runtime"):
            # A mended backend would still do what the control does, and its reproducer has to pass.
            allowance = own.measure.allowance + sum(map(_amount, others))
            own = replace(own, measure=replace(own.measure, allowance=allowance))
        return self.not_shared(own, control_fails=bool(theirs.failures))

    def shared(self, own: Failure, theirs: Failure) -> Failure:
        """`own`, as a failure that the control has too. The control's entry only lends its words."""
        if theirs.status != "new":
            return replace(
                own, status=theirs.status, entry=theirs.entry, shared=theirs.shared, origin=self._origin
            )
        if not self._needs_entry:
            return replace(own, status="known", entry="", origin=self._origin)
        if self._is_fork:
            return replace(own, remark="this fork of JAX fails alike on the CPU")
        return replace(own, origin="jax")

    def shared_elements(
        self, seen: FailedCall, failing: Array, shared: Array, describe: Callable[[Array], Failure]
    ) -> list[Failure]:
        """A failure for each entry behind the `shared` elements. `seen` and `failing` are the control's."""

        def of_shared(covered: Array) -> Failure:
            return describe(covered & shared if (covered & shared).any() else shared)

        labelled = self.check.entries.classify(seen, failing, of_shared)
        recorded = (self.check.classifier.as_recorded(each, seen.case) for each in labelled)
        return [self.shared(replace(each, status="new", entry=""), each) for each in recorded]

    def not_shared(self, own: Failure, *, control_fails: bool) -> Failure:
        if self._start_error:
            return replace(own, remark=f"it may be JAX's own fault, as {self._start_error}")
        return replace(own, remark=f"{self._name} fails here too, in another way") if control_fails else own


def _amount(failure: Failure) -> float:
    """The bytes or seconds that it is about; or how many of the call's transfers or results."""
    assert failure.measure is not None
    return failure.measure.value - (0 if failure.kind in _NOISY else failure.measure.allowance)


def _is_alike(own: Failure, theirs: Sequence[Failure]) -> bool:
    """`theirs` have its kind and cause. Entries may have split the control's failure into several."""
    if own.measure and theirs[0].measure and own.kind != "runtime":
        return _amount(own) <= sum(map(_amount, theirs)) * (_NOISE if own.kind in _NOISY else 1)
    # A mismatch of the whole call is a shape, or a result where an error was due. Its detail has that.
    return own.kind != "mismatch" or own.detail == theirs[0].detail

"""NumPy in its own worker. While several backends see the same inputs, it answers each question once."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from harness.checks import lockstep
from harness.checks.errors import error_cause
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.outcome import Died, Outcome, Raised, Returned
from harness.isolation.sandbox import Sandbox
from harness.oracle.evidence import Undecided

T = TypeVar("T")

_MOST_BYTES = 512 * 2**20
# An x87 long double fills 10 of its 16 bytes, and the rest hold anything.
_IS_PADDED = np.finfo(np.longdouble).nmant == 63


def _digest(array: Array) -> str:
    raw = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
    if _IS_PADDED and array.dtype.char in "gG":
        raw = np.ascontiguousarray(raw.reshape(-1, np.dtype(np.longdouble).itemsize)[:, :10])
    return f"{array.dtype.name} {array.shape} {hashlib.sha256(raw.data).hexdigest()}"


class Reference:
    """The source of right answers for the oracle."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self._answers: dict[str, Outcome] | None = None
        self._bytes = 0

    def forget(self, *, remembering: bool) -> None:
        """Drop the answers so far, and say whether to keep those that follow."""
        self._answers, self._bytes = {} if remembering else None, 0

    def ask(self, case: Case, arrays: Sequence[Array]) -> Returned:
        """Raises Undecided if NumPy has no answer."""
        outcome = self._outcome(case.plain, arrays)
        if isinstance(outcome, Raised):
            raise Undecided(f"NumPy raises {error_cause(outcome)}")
        if isinstance(outcome, Died):
            raise Undecided(f"NumPy failed: {outcome.detail}")
        if outcome.form.endswith("no array"):
            raise Undecided(f"NumPy returns a {outcome.form}")
        return outcome

    def serving(self, functions: Sequence[Callable[[], T]]) -> list[T]:
        """The results of functions that call `ask`. Their questions go to NumPy in bulk."""
        return lockstep.together(functions, self._run_all)

    def _run_all(self, calls: list[tuple[Case, Sequence[Array]]]) -> list[Outcome]:
        self.sandbox.history.clear()
        outcomes: list[Outcome] = []
        while len(outcomes) < len(calls):
            outcomes += self.sandbox.run_each(calls[len(outcomes) :], is_watched=False)
        return outcomes

    def _outcome(self, case: Case, arrays: Sequence[Array]) -> Outcome:
        if self._answers is None:
            return lockstep.ask((case, arrays), self._run_all)
        key = json.dumps([case.request(), *map(_digest, arrays)])
        outcome = self._answers.get(key) or lockstep.ask((case, arrays), self._run_all)
        results = outcome.arrays if isinstance(outcome, Returned) else []
        if key not in self._answers and self._bytes < _MOST_BYTES:
            self._answers[key] = outcome
            self._bytes += sum(array.nbytes for array in results)
        # The oracle may work on a result in place.
        return (
            replace(outcome, arrays=[a.copy() for a in results]) if isinstance(outcome, Returned) else outcome
        )

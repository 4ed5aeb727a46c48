"""The values check, for calls that a user wrote and no spec generated."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from harness.blame.cases import bare_spec
from harness.checks.base import lanes_of
from harness.checks.reference import Reference
from harness.checks.values import ValuesCheck
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import HarnessError
from harness.core.finding import Kind, Verdict
from harness.core.outcome import Died, Outcome, Returned
from harness.core.traits import SMALL
from harness.execution.capabilities import with_capabilities
from harness.execution.sandboxes import Sandboxes
from harness.generate.arrays import fingerprint
from harness.isolation.sandbox import Sandbox
from harness.known.control import Control
from harness.known.entries import Entries
from harness.oracle.evidence import Undecided
from harness.spec.backend import Backend, Target
from harness.spec.catalogue import Catalogue
from harness.spec.stock import stock_jax_for

# The script has shown its hang at full length. To show it again takes a second, and time for a compile.
_BRIEF_SECONDS = 1.5
_BRIEF_MULTIPLE = 2


class CallCheck(ValuesCheck):
    """Judges one call of a script. Where the spec's code cannot take its arguments, the call is undecided."""

    def __call__(
        self, case: Case, arrays: Sequence[Array] | None = None, expecting: Kind | None = None
    ) -> Verdict:
        try:
            return super().__call__(case, arrays, expecting)
        except HarnessError:
            raise
        except Exception as error:
            return _beyond_the_spec(error)

    def of_result(self, case: Case, arrays: Sequence[Array], result: Returned) -> Verdict:
        """The verdict on what the call gave in the script itself."""
        try:
            if case.by_module:
                return self.classifier(self.verdict_on(case, arrays, result), case, arrays)
            with np.errstate(all="ignore"):
                verdict = self._returned(
                    lanes_of(case, arrays)[0], result, self._controls_result(case, arrays)
                )
                return self.classifier(verdict, case, arrays)
        except Undecided as reason:
            return Verdict("undecided", str(reason))
        except HarnessError:
            raise
        except Exception as error:
            return _beyond_the_spec(error)

    @cached_property
    def _hangs(self) -> dict[tuple[str, str], Outcome]:
        return {}

    def _run(self, case: Case, arrays: Sequence[Array], expecting: Kind | None, **settings: Any) -> Outcome:
        """Hangs are most of the time that blaming one takes, so none is waited for twice or for long."""
        limit, brief = self.sandbox.timeout, _BRIEF_SECONDS + _BRIEF_MULTIPLE * self._slowest
        if expecting != "timeout":
            if self._hangs and self._slowest and case.size <= SMALL:
                settings["timeout"] = min(limit, max(2 * brief, limit / 4))
            return super()._run(case, arrays, expecting, **settings)
        key = case.mode, fingerprint(case, arrays)
        outcome = self._hangs.get(key) or super()._run(case, arrays, expecting, timeout=min(limit, brief))
        if isinstance(outcome, Died) and outcome.kind == "timeout":
            self._hangs[key] = outcome
        return outcome

    def time(self, tiny: Case) -> None:
        """Learns how long the op takes to compile, without which a brief limit would make it seem to hang."""
        if not self._slowest:
            self(tiny)

    def run_after(self, earlier_calls: Sequence[Case], case: Case, expecting: Kind | None = None) -> Verdict:
        if expecting == "timeout":
            # Here a hang may be due to the calls before it.
            self._hangs.clear()
        return super().run_after(earlier_calls, case, expecting)


def _beyond_the_spec(error: Exception) -> Verdict:
    """A spec's bounds and conditions are written for the arguments that it generates."""
    return Verdict("undecided", f"the spec's code does not take these arguments ({type(error).__name__})")


class CallChecker:
    """The backend and the reference, each in a sandbox, for trying calls away from the script."""

    def __init__(self, catalogue: Catalogue, sandboxes: Sandboxes, target: Target) -> None:
        """Raises RunError if the backend will not start."""
        self.catalogue = catalogue
        self._sandbox = sandboxes.of(target)
        self._reference = Reference(sandboxes.reference)
        self.backend = with_capabilities(Backend.described(target, self._sandbox.describe()), self._sandbox)
        self._sandbox.restart()
        control = stock_jax_for(self.backend)
        self._control = control and (control, sandboxes.of(control.target))

    def leave_device(self) -> None:
        """Before the script runs, if the device takes only one process."""
        if self.backend.is_exclusive:
            self._sandbox.restart()

    @property
    def parser(self) -> Sandbox:
        """One that reads modules."""
        return self._control[1] if self._control else self._sandbox

    def check(self, op: str, *, by_spec: bool) -> CallCheck:
        """Entries read a call's arguments by its spec's names, so only a call that fits the spec has any."""
        spec = self.catalogue.ops[op] if by_spec else bare_spec(op)
        entries = {name: e for name, e in self.catalogue.differences.items() if by_spec and e.covers(op)}

        def on(backend: Backend, sandbox: Sandbox) -> CallCheck:
            return CallCheck(spec, backend, Entries.of(backend, entries), sandbox, self._reference)

        check = on(self.backend, self._sandbox)
        if self._control:
            check.classifier.control = Control(on(*self._control), self.backend, is_named=False)
        return check

"""Splits a failure into the parts that entries cover, as known or intended, and the rest."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure
from harness.core.functions import load_function
from harness.oracle.derivatives import summed_to
from harness.oracle.evidence import cast, widened
from harness.spec.backend import Backend
from harness.spec.differences import Difference
from harness.worker.layouts import VIEWS, laid_out, viewed
from harness.worker.terms import evaluate, leaves


@dataclass(frozen=True)
class FailedCall:
    """What an entry's `when` function is given: under vmap, one lane. Floats are at least 64 bits wide.

    For a mismatch, `got` is what came back, `want` what was due, and `excess` the error over its bound. For
    memory, `got` is the top rung's `harness.oracle.growth.Reading`; for a leak, each growing gauge's rate by
    name; for a transfer, a list of `harness.checks.transfer.Transfer`; and for placement, a
    `harness.checks.placement.Landing` for each result that strayed.

    A chain has no `args`. Read `case.calls`, and for a mismatch `results`, which each call gives in the
    reference.
    """

    case: Case
    arrays: Sequence[Array]
    # The dtype that the op computes in.
    dtype: str
    # How many lanes the whole call has.
    lanes: int = 1
    # The whole call's inputs.
    batch: Sequence[Array] = ()
    got: Any = None
    want: Any = None
    excess: Any = None
    # Which result that is about, when there are several.
    output: int = 0
    # For a chain's mismatch: what each of its calls gives in the reference.
    results: Sequence[Array] = ()

    @cached_property
    def args(self) -> dict[str, Any]:
        return self.case.call.bind([widened(array) for array in self.arrays])

    @cached_property
    def operands(self) -> list[Array]:
        """The inputs that are not masks or indices, with the values that they have in `dtype`."""
        inputs = zip(self.case.inputs, self.arrays, strict=True)
        return [widened(cast(array, self.dtype)) for data, array in inputs if data.operand]

    @cached_property
    def numpys_own(self) -> Array:
        """What NumPy gives in the case's own dtypes and layouts. The reference's are wider, and plain."""
        inputs = [
            array.item()
            if data.weak
            else viewed(np.asarray, array, data.layout)
            if data.layout in VIEWS
            else laid_out(array, data.layout)
            for data, array in zip(self.case.inputs, self.arrays, strict=True)
        ]
        return widened(np.asarray(leaves(evaluate(np, self.case.request()["calls"], inputs))[self.output]))

    @property
    def finfo(self) -> tuple[float, float, float]:
        """The dtype's machine epsilon, smallest normal number and largest finite one."""
        return dtypes.float_info(self.dtype)

    def within_serial_error(self, terms: float) -> Any:
        """Adding n terms in a row errs by at most about half the square root of n times the bound."""
        return terms > 32 and self.excess <= terms**0.5 / 2


class Entries:
    """The known and intended entries of an op that apply to one backend."""

    def __init__(self, entries: dict[str, Difference]) -> None:
        self._entries = entries

    @classmethod
    def of(cls, backend: Backend, entries: dict[str, Difference]) -> "Entries":
        """Of those entries that apply to the backend."""
        return cls({name: entry for name, entry in entries.items() if entry.applies_to(backend)})

    def __bool__(self) -> bool:
        return bool(self._entries)

    def _covered(self, entry: Difference, seen: FailedCall) -> Array:
        with np.errstate(all="ignore"):
            return np.asarray(True if entry.when is None else load_function(entry.when)(seen), bool)

    def expects(self, kind: str, seen: FailedCall) -> list[str]:
        """The entries that say that this case will fail in this way."""
        return [
            name
            for name, entry in self._entries.items()
            if entry.kind == kind and entry.concerns(seen.case) and self._covered(entry, seen).any()
        ]

    def classify(
        self, seen: FailedCall, failing: Array, describe: Callable[[Array], Failure]
    ) -> list[Failure]:
        """A failure for each entry that covers some of the `failing` elements, and a new one for the rest."""
        whole = describe(failing)
        failures = []
        for name, entry in self._entries.items():
            if (
                entry.kind != whole.kind
                or not entry.concerns(seen.case)
                or not re.search(entry.cause or "", whole.cause)
            ):
                continue
            covered = self._covered(entry, seen)
            if covered.size > failing.size and seen.case.derivative:
                # The gradient of a broadcast operand gathers from every element that it reached.
                covered = summed_to(covered, failing.shape) > 0
            covered = failing & (covered if failing.ndim else covered.any())
            if covered.any():
                failure = replace(describe(covered), status=entry.status, entry=name)
                if entry.one_finding:
                    failure = replace(failure, shared="first" if seen.case.op == entry.ops[0] else "other")
                failures.append(failure)
                failing = failing & ~covered
        if failing.any():
            failures.append(describe(failing) if failures else whole)
        return failures

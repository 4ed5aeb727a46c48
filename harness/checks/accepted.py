"""Tells the faults that a run expects from those that are new, one failure at a time."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from harness.core import traits
from harness.core.case import Case, tags
from harness.core.dtypes import Array
from harness.core.expected import Expected, input_key
from harness.core.finding import RUNAWAY, Failure, Finding, Kind
from harness.generate.arrays import fingerprint


def _dtypes(case: Case) -> set[str]:
    """Those that the op may compute in."""
    operands = {data.dtype for data in case.inputs if data.operand and not data.weak}
    named = {body for tag, body in tags(list(case.call.args.values())) if tag == "dtype"}
    with contextlib.suppress(TypeError):
        operands.add(np.result_type(case.dtype, *operands).name)
    return {case.dtype, *operands, *named}


def _narrowed(expected: Expected, case: Case) -> Expected:
    """What is left of a baseline's fault, once a case that it would cover turns out to have passed there."""
    seen = expected.finding.dtypes
    bounds = [replace(b, dtypes=tuple(d for d in b.dtypes if d in seen)) for b in expected.bounds]
    return replace(expected, bounds=tuple(bounds) if _dtypes(case).isdisjoint(seen) else ())


class Accepted:
    """One op's expected faults, for one job."""

    def __init__(self, expected: Iterable[Expected] = ()) -> None:
        self._all = {each.id: each for each in expected if not each.finding.failure.entry}
        self._unbounded = [each for each in self._all.values() if not each.bounds]

    def _covering(self, case: Case, arrays: Sequence[Array]) -> Iterator[Expected]:
        """The faults whose bounds hold the case, and which have all that they need in it."""
        present = None
        for each in list(self._all.values()):
            start = each.start_for(_dtypes(case), case.mode)
            if start is not None and case.size >= start:
                present = traits.traits_of(case, arrays) if present is None else present
                if present.issuperset(set(each.finding.needs) - {traits.LARGE}):
                    yield each

    def foresees(self, case: Case, arrays: Sequence[Array]) -> Kind | None:
        """The limit that the case is expected to run into."""
        if not any(each.finding.failure.kind in RUNAWAY for each in self._all.values()):
            return None
        kinds = (each.finding.failure.kind for each in self._covering(case, arrays))
        return next((kind for kind in kinds if kind in RUNAWAY), None)

    def sort(self, failure: Failure, case: Case, arrays: Sequence[Array]) -> Failure:
        """`failure`, marked as known if it lies within an expected fault's bounds."""
        for each in self._covering(case, arrays) if failure.status == "new" else ():
            old = each.finding.failure
            if old.symptom != failure.symptom or old.understates(failure):
                continue
            if each.passed and input_key(case.mode, fingerprint(case, arrays)) in each.passed:
                self._all[each.id] = _narrowed(each, case)
                continue
            return each.known(failure)
        return failure

    def on_record(self, failure: Failure) -> Expected | None:
        return self._all[failure.entry] if failure.accepted else None

    def sort_finding(self, finding: Finding) -> Finding:
        """For faults that have no bounds: `finding`, marked as known if it is one of them."""
        for each in self._unbounded if finding.failure.status == "new" else ():
            old = each.finding
            # Whether a fault looks flaky or order-dependent is a matter of luck.
            unreliable = all(traits.UNRELIABLE.intersection(f.needs) for f in (old, finding))
            alike = set(old.needs) == set(finding.needs) or unreliable or finding.provisional
            if alike and old.failure.symptom == finding.failure.symptom:
                return replace(finding, failure=each.known(finding.failure), reason=each.reason)
        return finding

"""Matches failures with the faults that a run expects, by the bounds of each."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from harness.core import traits
from harness.core.case import Case, tags
from harness.core.dtypes import Array
from harness.core.expected import ExpectedFault
from harness.core.finding import RUNAWAY, Failure, Finding, Kind

# On the very same input, a fault whose error has grown by more than this factor has changed.
_SAME_ERROR = 4.0


def _dtypes(case: Case) -> set[str]:
    """Those that the op may compute in."""
    operands = {data.dtype for data in case.inputs if data.operand and not data.weak}
    named = {body for tag, body in tags(list(case.call.args.values())) if tag == "dtype"}
    with contextlib.suppress(TypeError):
        operands.add(np.result_type(case.dtype, *operands).name)
    return {case.dtype, *operands, *named}


def _reaches(expected: ExpectedFault, case: Case) -> bool:
    start, also = expected.start_for(_dtypes(case), case.mode), expected.in_baseline
    return (
        start is not None and case.size >= start and not (also and also.bounds and not _reaches(also, case))
    )


def is_no_worse(expected: ExpectedFault, failure: Failure, case: Case) -> bool:
    """Whether `failure` has the fault's symptom, at values and with errors that are on record."""
    old = expected.finding
    if expected.in_baseline and not is_no_worse(expected.in_baseline, failure, case):
        return False
    if old.failure.symptom != failure.symptom or old.failure.understates(failure):
        return False
    if failure.extent is None:
        return True
    if case == old.case and (then := old.failure.extent) and traits.CHANCE not in old.needs:
        now = failure.extent
        has_grown = now.error > _SAME_ERROR * then.error and not then.non_finite
        return not has_grown and now.non_finite <= then.non_finite
    return any(d not in old.limits or old.limits[d].holds(failure.extent) for d in _dtypes(case))


class Accepted:
    """One op's expected faults."""

    def __init__(self, expected: Iterable[ExpectedFault] = ()) -> None:
        self._all = {each.id: each for each in expected if not each.finding.failure.is_on_record}

    def __bool__(self) -> bool:
        return bool(self._all)

    def _covering(self, case: Case, arrays: Sequence[Array]) -> Iterator[ExpectedFault]:
        """The faults whose bounds hold the case, and which have all that they need in it."""
        present = None
        for each in self._all.values():
            if _reaches(each, case):
                present = traits.traits_of(case, arrays) if present is None else present
                if present.issuperset(set(each.finding.needs) - {traits.LARGE}):
                    yield each

    def foresees(self, case: Case, arrays: Sequence[Array]) -> Kind | None:
        """The limit that the case is expected to run into."""
        if not any(each.finding.failure.kind in RUNAWAY for each in self._all.values()):
            return None
        kinds = (each.finding.failure.kind for each in self._covering(case, arrays))
        return next((kind for kind in kinds if kind in RUNAWAY), None)

    def matching(self, failure: Failure, case: Case, arrays: Sequence[Array]) -> Iterator[ExpectedFault]:
        return (each for each in self._covering(case, arrays) if is_no_worse(each, failure, case))

    def classify(self, failure: Failure, case: Case, arrays: Sequence[Array]) -> Failure:
        """`failure`, marked as known if it lies within an expected fault's bounds."""
        match = next(self.matching(failure, case, arrays), None) if failure.status == "new" else None
        return match.known(failure) if match else failure

    def on_record(self, failure: Failure) -> ExpectedFault | None:
        return self._all[failure.entry] if failure.accepted else None

    def classify_finding(self, finding: Finding) -> Finding:
        """For faults that have no bounds: `finding`, marked as known if it is one of them."""
        for each in self._all.values() if finding.failure.status == "new" else ():
            old = each.finding
            # Whether a fault looks flaky or order-dependent is a matter of luck.
            unreliable = all(traits.UNRELIABLE.intersection(f.needs) for f in (old, finding))
            alike = set(old.needs) == set(finding.needs) or unreliable or finding.provisional
            if not each.bounds and alike and is_no_worse(each, finding.failure, finding.case):
                return replace(finding, failure=each.known(finding.failure), reason=each.reason)
        return finding

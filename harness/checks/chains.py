"""The values check for a chain. It also finds out whether one of its calls fails by itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.checks.base import Check, Unmeasured, lanes_of
from harness.checks.values import ValuesCheck
from harness.core import chains
from harness.core.case import Call, Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Kind, Verdict
from harness.core.outcome import Outcome, Returned
from harness.generate.fills import stacked
from harness.known.entries import FailedCall
from harness.oracle.chains import ChainEvidence, judge_chain
from harness.oracle.evidence import Evidence, Undecided
from harness.oracle.judge import Deviation
from harness.worker.terms import COLLECT


@dataclass(frozen=True)
class Culprit:
    """A call of a chain that fails alone, on the arrays that reach it. Its case does not describe those."""

    index: int
    case: Case
    arrays: Sequence[Array]
    failure: Failure


def _with_nans(array: Array, sign: int) -> Array:
    signed = array.copy()
    if (nans := array != array).any():
        signed[nans] = np.copysign(np.nan, sign)
    return signed


class ChainCheck(ValuesCheck):
    """Judges a graph's result, and tries each of its calls alone when that is wrong."""

    # By op. Without them, a chain's failure is taken as its own.
    parts: Mapping[str, Check] = {}
    # Why the latest case was skipped, if it was.
    culprit: Culprit | None = None
    # What the worker had run before the latest case that failed.
    history: Sequence[Case] = ()

    def _evidence(self, seen: FailedCall, result: Returned | None = None) -> ChainEvidence:
        returned = [array.dtype.name for array in result.arrays] if result else []
        given = self.spec, self.backend, seen.case, seen.arrays
        return ChainEvidence(*given, self._reference.ask, returned=returned)

    def _seen_by_entries(self, seen: FailedCall) -> FailedCall:
        """One lane, with what each call gives on the backend when they are made one by one."""
        links, (lane, arrays) = chains.links_of(seen.case), seen.case.lane(0, seen.arrays)
        every = {f"r{i}": {"result": i} for i in range(len(links))}
        shown = replace(lane.in_mode("eager"), calls=(*links, Call(COLLECT, every, len(every))))
        if (result := self.result(shown, arrays, None)) is None:
            raise Undecided("its calls cannot be made one by one")
        return replace(seen, case=lane, arrays=arrays, results=result.arrays)

    def _deviations(
        self, evidence: Evidence, result: Returned, keep: list[Deviation] | None = None
    ) -> list[Deviation]:
        assert isinstance(evidence, ChainEvidence)
        return judge_chain(evidence, result)

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        self.culprit = None
        if len(chains.links_of(case)) < chains.FEWEST_CALLS:
            return Verdict("undecided", "too few of its links fit together")
        verdict = super()._judge(case, arrays, expecting)
        self.history = self.sandbox.history[:-1] if verdict.failures else ()
        if verdict.new and self.parts:
            self.culprit = self._culprit(case, arrays, verdict.new, expecting)
        if self.culprit:
            return Verdict("skipped", f"{self.culprit.case.op} fails by itself", lowering=verdict.lowering)
        failures = (replace(f, detail=f"{chains.outline(case)}: {f.detail}") for f in verdict.failures)
        return replace(verdict, failures=tuple(failures))

    def _run(self, case: Case, arrays: Sequence[Array], expecting: Kind | None, **settings: Any) -> Outcome:
        if self.support and (self.backend.api == "array-api" or self.backend.promotion == "own"):
            for alone, own in self._calls_alone(case, arrays):
                if reason := self.support.refusal(alone, own):
                    raise Unmeasured(Verdict("unsupported", f"{alone.op}: {reason}"))
        return super()._run(case, arrays, expecting, **settings)

    def _calls_alone(self, case: Case, arrays: Sequence[Array]) -> Iterator[tuple[Case, list[Array]]]:
        """Each call with the arrays that reach it. None, if the reference has no answer."""
        try:
            lanes = [self._evidence(seen).stages for seen in lanes_of(case, arrays)]
        except Undecided:
            return
        is_mapped: list[bool] = []
        for call, stages in zip(chains.links_of(case), zip(*lanes, strict=True), strict=True):
            inputs, own = list(stages[0].case.inputs), list(stages[0].arrays)
            for i, (tag, at) in enumerate(chains.reads(call)):
                if tag == "input":
                    inputs[i], own[i] = replace(case.inputs[at], name=inputs[i].name), arrays[at]
                elif is_mapped[at]:
                    inputs[i] = replace(inputs[i], lanes=case.lanes, lane_axis=0)
                    own[i] = stacked([stage.arrays[i] for stage in stages], case.lanes, 0)
            is_mapped.append(any(data.lane_axis is not None for data in inputs))
            mode = "jit" if case.derivative or (case.is_batched and not is_mapped[-1]) else case.mode
            yield replace(stages[0].case, mode=mode, inputs=tuple(inputs)), own

    def _culprit(
        self, case: Case, arrays: Sequence[Array], failure: Failure, expecting: Kind | None
    ) -> Culprit | None:
        calls = [(index, *call) for index, call in enumerate(self._calls_alone(case, arrays))]
        # The backend's NaNs need not have the signs of the reference's, and a fault may hang on those.
        signed = [
            (index, alone, [_with_nans(array, sign) for array in own])
            for index, alone, own in calls[1:]
            if any((array != array).any() for array in own)
            for sign in (-1, 1)
        ]
        for index, alone, own in (*calls, *signed):
            for found in self.parts[alone.op](alone, own, expecting).failures:
                # No chain is judged on the sign of a zero. A wrong shape can make a later call raise.
                explains = found.kind == failure.kind or found.cause in ("shape", "form")
                if explains and found.grade != "sign of zero":
                    return Culprit(index, alone, own, found)
        return None

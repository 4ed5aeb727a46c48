"""Judges each call of a running script on that call's own inputs, until one is wrong."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.blame.cases import template_of
from harness.blame.check import CallChecker
from harness.blame.record import Tally
from harness.blame.steps import Step
from harness.blame.trial import Trial, history, placed
from harness.core import dtypes
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Finding, Verdict
from harness.core.outcome import Returned
from harness.generate.arrays import domain_bounds, fingerprint
from harness.oracle.evidence import widened
from harness.spec.op import OpSpec

_WITH_NON_FINITE = {"nan", "inf", "specials"}


@dataclass(frozen=True)
class _Suspect:
    step: Step
    failure: Failure


def _outside(spec: OpSpec, case: Case, arrays: list[Array]) -> str:
    """Why the spec's oracle says nothing of these inputs, if it does not."""
    if case.dtype not in spec.dtypes:
        return f"its spec does not cover {case.dtype}"
    for data, array in zip(case.inputs, map(widened, arrays), strict=True):
        if data.domain and array.size and not dtypes.is_complex(data.dtype):
            low, high = domain_bounds(data)
            if not (low <= array.min() and array.max() <= high):
                return "a value is outside the domain that its spec covers"
        if data.sort and array.ndim and not np.array_equal(np.sort(array), array, equal_nan=True):
            return "an input that has to be sorted is not"
        if data.operand and _WITH_NON_FINITE.isdisjoint(spec.values) and not np.isfinite(array).all():
            return "its spec does not cover NaN or infinity"
    return ""


class Comparison:
    """Listens to a running script, and keeps the first call that shows each symptom."""

    def __init__(self, checker: CallChecker, tally: Tally) -> None:
        self._checker, self._tally = checker, tally
        self._judged: set[str] = set()
        self._heard: set[tuple[str, str, int]] = set()
        # The first step with each symptom, in the order in which they came.
        self._suspects: dict[tuple[str, ...], _Suspect] = {}

    def __call__(self, header: dict[str, Any], arrays: list[Array]) -> bool:
        """Takes a call's inputs and then its results. True if they are wrong in a way not on record."""
        split = len(header["inputs"])
        step = Step.of(header, arrays[:split])
        self._heard.add((step.op, step.file, step.line))
        verdict = self._verdict(step, Returned(header["form"], arrays[split:]))
        for failure in verdict.failures:
            self._suspects.setdefault((step.op, failure.grade, *failure.symptom), _Suspect(step, failure))
        return verdict.new is not None

    def _verdict(self, step: Step, result: Returned) -> Verdict:
        spec = self._checker.catalogue.ops.get(step.op)
        template = template_of(step, spec, self._checker.backend.library)
        if spec is None or template is None or not template.case.judged:
            reason = "its spec does not cover these arguments" if spec else "it has no spec"
            self._tally.add(step, Verdict("undecided", reason))
            return Verdict("undecided", reason)
        case, arrays = template.case, template.arrays(step.values)
        mark = fingerprint(case, [*arrays, *result.arrays])
        if mark in self._judged:
            return Verdict("skipped")
        self._judged.add(mark)
        if reason := _outside(spec, case, arrays):
            verdict = Verdict("undecided", reason)
        else:
            check = self._checker.check(step.op, by_spec=True)
            verdict = check.of_result(case, arrays, result)
            if verdict.failures and (step.loose or verdict.failures[-1].cause == "dtype"):
                # The script's types were not quite the case's, so only the case's own result can be judged.
                verdict = check(
                    replace(case, mode=case.mode if case.mode in check.backend.modes else "eager"), arrays
                )
        self._tally.add(step, verdict, mark)
        return verdict

    def count_unheard(self, seen: list[Step]) -> None:
        for step in seen:
            if (step.op, step.file, step.line) not in self._heard:
                why = "an argument cannot be described" if step.args is None else "its values were not seen"
                self._tally.add(step, Verdict("undecided", why))

    def findings(self, seen: list[Step]) -> list[Finding]:
        """One for each symptom."""
        findings = []
        for suspect in self._suspects.values():
            step, trial = suspect.step, Trial(self._checker, suspect.failure)
            finding = trial.call(step) or trial.after(step, lambda: history(self._checker, seen))
            if finding:
                findings.append(placed(finding, step.place))
        return findings

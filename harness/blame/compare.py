"""Judges each call of a running script on that call's own inputs, until one is wrong."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.blame.cases import template_of
from harness.blame.check import CallCheck, CallChecker
from harness.blame.cut import cut_program, whole_of
from harness.blame.record import Tally
from harness.blame.space import CallSpace
from harness.blame.steps import Equations, Step
from harness.blame.trial import Trial, history, placed
from harness.checks.module_judge import is_lowered_alike
from harness.core import dtypes
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Finding, Verdict
from harness.core.outcome import Returned
from harness.generate.arrays import domain_bounds, expand_all, fingerprint
from harness.oracle.evidence import widened
from harness.spec.op import OpSpec
from harness.spec.stock import lowers_as_stock
from harness.worker.terms import jax_module_of

_WITH_NON_FINITE = {"nan", "inf", "specials"}


@dataclass(frozen=True)
class _Suspect:
    step: Step
    failure: Failure
    by_module: bool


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


def _is_beside_the_controls(check: CallCheck, case: Case, arrays: list[Array], result: Returned) -> bool:
    """One rounding more than the control makes no program wrong, though it may exceed an op's own bound."""
    control = check.classifier.control
    if control is None or (theirs := control.result(case, arrays)) is None:
        return False
    if [(a.shape, a.dtype) for a in result.arrays] != [(a.shape, a.dtype) for a in theirs.arrays]:
        return False
    epsilons = (
        dtypes.float_info(a.dtype.name)[0] if dtypes.is_inexact(a.dtype.name) else 0 for a in theirs.arrays
    )
    triples = zip(result.arrays, theirs.arrays, epsilons, strict=True)
    return all(np.allclose(widened(a), widened(b), eps, 0, equal_nan=True) for a, b, eps in triples)


class Comparison:
    """Listens to a running script, and keeps the first call that shows each symptom."""

    def __init__(self, checker: CallChecker, tally: Tally) -> None:
        self._checker, self._tally = checker, tally
        self._judged: set[str] = set()
        self._heard: set[tuple[str, str, int]] = set()
        # The first step with each symptom, in the order in which they came.
        self._suspects: dict[tuple[str, ...], _Suspect] = {}
        self._programs: list[tuple[Equations, Failure]] = []
        # By a call's signature: whether the backend makes the same module of it as stock JAX.
        self._alike: dict[str, bool] = {}

    def call(self, header: dict[str, Any], arrays: list[Array]) -> bool:
        """Takes a call's inputs and then its results. True if they are wrong in a way not on record."""
        split = len(header["inputs"])
        step, result = Step.of(header, arrays[:split]), Returned(header["form"], arrays[split:])
        self._heard.add((step.op, step.file, step.line))
        verdict, mark = self._by_spec(step, result)
        by_module = verdict.name == "undecided" and self._checker.backend.takes_stablehlo
        verdict, mark = self._by_module(step, result) if by_module else (verdict, mark)
        if not verdict.new and (derivative := self._derivative(step)).new:
            verdict, mark, by_module = derivative, "", True
        if verdict.name != "skipped":
            self._tally.add(step, verdict, mark)
        for failure in verdict.failures:
            key = step.op, failure.grade, *failure.symptom
            self._suspects.setdefault(key, _Suspect(step, failure, by_module))
        return verdict.new is not None

    def _is_first(self, mark: str) -> bool:
        is_first = mark not in self._judged
        self._judged.add(mark)
        return is_first

    def _verdict(
        self, check: CallCheck, step: Step, case: Case, arrays: list[Array], result: Returned
    ) -> Verdict:
        verdict = check.of_result(case, arrays, result)
        if (
            verdict.new
            and verdict.new.grade == "inaccurate"
            and _is_beside_the_controls(check, case, arrays, result)
        ):
            return Verdict("pass")
        if verdict.failures and (step.loose or verdict.failures[-1].cause == "dtype"):
            # The script's types were not quite the case's, so only the case's own result can be judged.
            return check(
                replace(case, mode=case.mode if case.mode in check.backend.modes else "eager"), arrays
            )
        return verdict

    def _by_spec(self, step: Step, result: Returned) -> tuple[Verdict, str]:
        """With the fingerprint of the call's values."""
        spec = self._checker.catalogue.ops.get(step.op)
        template = template_of(step, spec, self._checker.backend.library)
        if spec is None or template is None or not template.case.judged:
            return Verdict(
                "undecided", "its spec does not cover these arguments" if spec else "it has no spec"
            ), ""
        case, arrays = template.case, template.arrays(step.values)
        if not self._is_first(mark := fingerprint(case, [*arrays, *result.arrays])):
            return Verdict("skipped"), mark
        if reason := _outside(spec, case, arrays):
            return Verdict("undecided", reason), mark
        return self._verdict(self._checker.check(step.op, by_spec=True), step, case, arrays, result), mark

    def _is_alike(self, case: Case, arrays: list[Array]) -> bool:
        if (key := repr([case.calls, case.mode, [(a.shape, a.dtype) for a in arrays]])) not in self._alike:
            self._alike[key] = is_lowered_alike(self._checker.check(case.op, by_spec=False), case, arrays)
        return self._alike[key]

    def _by_module(self, step: Step, result: Returned) -> tuple[Verdict, str]:
        if (template := template_of(step, None, "jax")) is None:
            return Verdict("undecided", "an argument cannot be described"), ""
        case, arrays = replace(template.case, judged=True, by_module=True), template.arrays(step.values)
        # The module that it was a part of is judged, so only a module of the backend's own making is news.
        if (step.modes or jax_module_of(step.op)) and self._is_alike(case, arrays):
            return Verdict("skipped"), ""
        if not self._is_first(mark := "module " + fingerprint(case, [*arrays, *result.arrays])):
            return Verdict("skipped"), mark
        return self._verdict(self._checker.check(step.op, by_spec=False), step, case, arrays, result), mark

    def _derivative(self, step: Step) -> Verdict:
        """Once for each signature, if the backend has a derivative of its own for the call."""
        backend = self._checker.backend
        is_due = "grad" in step.modes and backend.takes_stablehlo and not lowers_as_stock(backend)
        if not is_due or not self._is_first(repr([step.op, step.inputs, step.args, step.options])):
            return Verdict("skipped")
        if (template := template_of(step, None, "jax")) is None:
            return Verdict("skipped")
        check, plain = (
            self._checker.check(step.op, by_spec=False),
            replace(template.case, judged=True, by_module=True),
        )
        space = CallSpace.of(plain, check.spec, ("grad",), "jax")
        case, arrays = space.build(space.recipe("grad")), template.arrays(step.values)
        return (
            Verdict("skipped") if case.mode != "grad" or self._is_alike(case, arrays) else check(case, arrays)
        )

    def program(self, program: Equations) -> bool:
        """True if the backend makes a module of its own of these equations, and that is wrong."""
        if (whole := whole_of(program)) is None or self._is_alike(*whole):
            return False
        failure = self._checker.check(whole[0].op, by_spec=False)(*whole).new
        self._programs += [(program, failure)] if failure and failure.kind == "mismatch" else []
        return bool(self._programs)

    def count_unheard(self, seen: list[Step]) -> None:
        """Such a call is judged within its module, if the backend makes the same of it as stock JAX."""
        backend = self._checker.backend
        for step in () if lowers_as_stock(backend) else seen:
            if (step.op, step.file, step.line) in self._heard:
                continue
            template = template_of(step, None, "jax") if backend.takes_stablehlo else None
            if not (template and self._is_alike(template.case, expand_all(template.case))):
                why = "an argument cannot be described" if step.args is None else "its values were not seen"
                self._tally.add(step, Verdict("undecided", why))

    def findings(self, seen: list[Step]) -> tuple[list[Finding], list[str]]:
        """One for each symptom; and in words, each failure that could not be had again."""
        findings, lost = [], []
        for suspect in self._suspects.values():
            step, trial = suspect.step, Trial(self._checker, suspect.failure, suspect.by_module)
            if finding := trial.call(step) or trial.after(step, lambda: history(self._checker, seen)):
                findings.append(placed(finding, step.place))
            else:
                lost.append(f"{step.op} at {step.place}: {suspect.failure.detail}")
        for program, failure in self._programs:
            if finding := cut_program(Trial(self._checker, failure, by_module=True), program):
                findings.append(finding)
                self._tally.add_finding(finding)
            else:
                lost.append(f"the function at {program.place}: {failure.detail}")
        return findings, lost

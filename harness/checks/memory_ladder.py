"""Takes one signature up a ladder of sizes, and stops before a blow-up of memory does harm."""

import math
from dataclasses import dataclass, field, replace

from harness.checks.base import Unmeasured
from harness.checks.memory import MemoryCheck, Rung
from harness.core import traits
from harness.core.case import Case
from harness.core.finding import RUNAWAY, Failure, Finding, Verdict
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.oracle import growth
from harness.spec.op import ProgramSpec
from harness.spec.program import Program

# Quadratic growth is about 30 MB here: plain to see, and harmless.
_FIRST_RUNG = 2048
# While a call needs next to nothing, even quadratic growth leaves room for a long stride.
_QUIET_BYTES = 2**20
_LONG_STRIDE = 33
_SHORT_STRIDE = 4


@dataclass
class Ladder:
    """One signature's rungs, and the verdict on the last that was tried."""

    check: MemoryCheck
    space: Space
    recipe: Recipe
    rungs: list[Rung] = field(default_factory=list)
    verdict: Verdict = field(default_factory=lambda: Verdict("pass"))
    # A rung that gave no reading.
    broken: Recipe | None = None

    def recipe_at(self, size: int) -> Recipe | None:
        if isinstance(self.space.spec, ProgramSpec):
            return replace(self.recipe, shape=(size,))
        return replace(self.space, cap=size).fit(self.recipe)

    def rung(self, size: int) -> Rung | None:
        """Raises Unmeasured."""
        if (recipe := self.recipe_at(size)) is None or not (case := self.space.build(recipe)).size:
            return None
        return Rung(case, self.check.reading(case))

    def add(self, size: int) -> bool:
        try:
            rung = self.rung(size)
        except Unmeasured as ending:
            self.verdict, self.broken = ending.verdict, self.recipe_at(size)
            return False
        if rung and all(rung.case.size != other.case.size for other in self.rungs):
            self.rungs = sorted([*self.rungs, rung], key=lambda each: each.case.size)
        return True

    def judged(self) -> bool:
        """Whether the top rung fails."""
        if not isinstance(self.space.spec, ProgramSpec):
            if not (self.rungs and self.check.is_suspect(self.rungs)):
                return False
            top = self.rungs[-1].case.size
            if not (self.add(top // 2) and self.add(top // 4)):
                return True
        if (verdict := self.check.judge(self.rungs)).failures:
            self.verdict, self.broken = verdict, None
        return bool(verdict.failures)

    def classified(self) -> "Ladder":
        """No one case shows growth, so the control is measured on the whole ladder too."""
        failures, classifier = self.verdict.failures, self.check.classifier
        if not failures:
            return self
        case = self.space.build(self.broken) if self.broken else self.rungs[-1].case
        if control := classifier.control:
            assert isinstance(control.check, MemoryCheck)
            theirs = Ladder(control.check, self.space, self.recipe)
            verdict = theirs.measure().classified().verdict if control.can_run(case) else theirs.verdict
            verdict = replace(verdict, failures=tuple(theirs.measured_at(case, f) for f in verdict.failures))
            failures = tuple(control.attribute(failure, verdict) for failure in failures)
        arrays = expand_all(case)
        self.verdict = replace(
            self.verdict, failures=tuple(classifier.classify(f, case, arrays) for f in failures)
        )
        return self

    def measured_at(self, case: Case, failure: Failure) -> Failure:
        """Its `failure`, with the amount that `case` needs. Two noisy ladders may stop at different sizes."""
        if failure.measure is None:
            return failure
        try:
            amount = getattr(self.check.reading(case), failure.measure.gauge)
        except Unmeasured as ending:
            amount = math.inf if any(each.kind in RUNAWAY for each in ending.verdict.failures) else 0
        return replace(failure, measure=replace(failure.measure, value=amount))

    def measure(self) -> "Ladder":
        if isinstance(self.space.spec, ProgramSpec):
            self._measure_scales(self.space.spec.program)
            return self
        top = self.space.build(self.recipe).size
        size = top if self.space.probe == "part" else min(_FIRST_RUNG, max(1, top // _SHORT_STRIDE))
        while self.add(size):
            if self.judged() or size >= top:
                return self
            quiet = not self.rungs or self.rungs[-1].reading.temporary < _QUIET_BYTES
            size = min(top, size * (_LONG_STRIDE if quiet else _SHORT_STRIDE))
        if any(failure.kind == "oom" for failure in self.verdict.failures):
            self._look_below(size)
        return self

    def _look_below(self, fatal: int) -> None:
        """Memory ran out. Growth below that says more than the death does."""
        low = self.rungs[-1].case.size if self.rungs else 1
        while fatal > 2 * low:
            middle = math.isqrt(low * fatal)
            if middle == low:
                return
            if not self.add(middle):
                fatal = middle
            elif self.judged():
                return
            else:
                low = middle

    def _measure_scales(self, program: Program) -> None:
        is_free = False
        for scale in (scale for scale in program.scales if scale <= self.recipe.shape[0]):
            if (not is_free and scale > (program.runs_up_to or scale)) or not self.add(scale):
                return
            # A prediction costs nothing, so memory is followed to the top. A run or a slow compile is not.
            is_free = self.rungs[-1].reading.source == growth.ANALYSIS
            if self.judged() and not (is_free and self.verdict.failures[0].cause != "compile time"):
                return

    @property
    def failure(self) -> Failure | None:
        return None if self.broken else next(iter(self.verdict.failures), None)

    def shows(self, failure: Failure) -> bool:
        return self.failure is not None and self.failure.symptom == failure.symptom

    def is_explained_by(self, finding: Finding) -> bool:
        return self.shows(finding.failure) and traits.options_of(self.rungs[-1].case) >= set(finding.needs)

"""The memory check's job: takes each signature up a ladder of sizes, and stops before a blow-up does harm."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from harness.checks.base import Check, Unmeasured
from harness.checks.memory import MemoryCheck, Rung, bounded
from harness.checks.peer import without_shared
from harness.core import traits
from harness.core.finding import Failure, Finding, Verdict
from harness.core.recipe import Recipe
from harness.engine.investigate import Sighting
from harness.engine.job import CaseResult, Job, SignatureResult
from harness.engine.ledger import Ledger
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.oracle import growth
from harness.spec.program import Program

# Quadratic growth is about 30 MB here: plain to see, and harmless.
_FIRST_RUNG = 2048
# While a call needs next to nothing, even quadratic growth leaves room for a long stride.
_QUIET_BYTES = 2**20
_LONG_STRIDE = 33
_SHORT_STRIDE = 4
_BISECTIONS = 5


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
        if self.space.spec.program:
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
        if not self.space.spec.program:
            if not (self.rungs and self.check.is_suspect(self.rungs)):
                return False
            top = self.rungs[-1].case.size
            if not (self.add(top // 2) and self.add(top // 4)):
                return True
        if (verdict := self.check.judge(self.rungs)).failures:
            self.verdict, self.broken = verdict, None
        return bool(verdict.failures)

    def without_shared(self) -> "Ladder":
        """Under --reference, a failure that the reference backend has too is none."""
        if self.verdict.failures and isinstance(peer := self.check.peer, MemoryCheck):
            self.verdict = without_shared(self.verdict, Ladder(peer, self.space, self.recipe).climb().verdict)
        return self

    def climb(self) -> "Ladder":
        if program := self.space.spec.program:
            self._climb_scales(program)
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

    def _climb_scales(self, program: Program) -> None:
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


def run_ladders(job: Job, checks: Mapping[str, Check], findings: list[Finding]) -> Iterator[SignatureResult]:
    ((op, space),) = job.spaces.items()
    check = checks[op]
    assert isinstance(check, MemoryCheck)
    ledger = Ledger(check, space)
    for recipe in job.signatures:
        check.sandbox.restart_if_grown()
        ladder = Ladder(check, space, recipe).climb().without_shared()
        if ladder.failure and not _is_found(ladder, findings):
            # Resident memory and time are noisy, so a failure has to recur in a new worker.
            check.forget()
            ladder = Ladder(check, space, recipe).climb()
            findings += [_finding(ladder, ladder.failure)] if ladder.failure else []
        ids = [finding.id for finding in findings if _explains(finding, ladder)]
        results = [(rung.case, Verdict("pass")) for rung in ladder.rungs]
        if ladder.broken:
            case = space.build(ladder.broken)
            results.append((case, ladder.verdict))
            history = check.sandbox.history[:-1]
            for failure in ladder.verdict.failures:
                sighting = Sighting(failure, case, None if space.spec.program else ladder.broken, history)
                ids.append(ledger.enter(sighting).id)
        elif results:
            results[-1] = results[-1][0], ladder.verdict
        for case, verdict in results:
            result = CaseResult.of(
                verdict, fingerprint(case, expand_all(case)), recipe, ids * bool(verdict.failures)
            )
            yield SignatureResult.of(case, "plan", space, ladder.recipe_at(case.size), [result])
    findings += ledger.findings


def _explains(finding: Finding, ladder: Ladder) -> bool:
    return ladder.shows(finding.failure) and traits.options_of(ladder.rungs[-1].case) >= set(finding.needs)


def _is_found(ladder: Ladder, findings: list[Finding]) -> bool:
    """Whether a finding of this job explains the ladder's failure. That finding takes note of it."""
    case = ladder.rungs[-1].case
    for index, finding in enumerate(findings):
        if _explains(finding, ladder):
            findings[index] = finding.seen_in([case.dtype], [case.mode])
            return True
    return False


def _finding(ladder: Ladder, failure: Failure) -> Finding:
    seen = ladder.rungs[-1].case
    if failure.status == "new" and not ladder.space.spec.program:
        ladder = _plainest(ladder, failure)
    failure = ladder.failure or failure
    rung = ladder.rungs[-1]
    if failure.measure and failure.cause != "compile time":
        rung = _lowest(ladder, bisect=failure.status == "new")
        failure = replace(failure, measure=bounded(failure.measure, rung.reading))
    needs = tuple(sorted(traits.options_of(rung.case))) if failure.status == "new" else ()
    message = f"{failure.detail}; needs {' and '.join(needs)}" if needs else failure.detail
    finding = Finding(ladder.check.backend.name, failure, rung.case, message, (), (), needs)
    return finding.seen_in([seen.dtype, rung.case.dtype], [seen.mode, rung.case.mode])


def _plainest(ladder: Ladder, failure: Failure) -> Ladder:
    """The ladder of the same call on one long axis, and with as few options as still fail."""

    def attempt(recipe: Recipe) -> Ladder:
        fitted = ladder.space.fit(recipe)
        other = Ladder(ladder.check, ladder.space, fitted).climb() if fitted else ladder
        return other if other.shows(failure) else ladder

    for name in ladder.recipe.picks:
        ladder = attempt(
            replace(ladder.recipe, picks={n: p for n, p in ladder.recipe.picks.items() if n != name})
        )
    return attempt(replace(ladder.recipe, shape=(math.prod(ladder.recipe.shape),)))


def _lowest(ladder: Ladder, *, bisect: bool) -> Rung:
    """The smallest rung that already needs too much."""
    spec, rungs = ladder.space.spec, ladder.rungs
    steep = growth.too_steep([rung.reading for rung in rungs], spec.memory)

    def fails(rung: Rung) -> bool:
        reading = rung.reading
        return growth.is_notable(reading, spec.memory) if steep else ladder.check.is_vast(rung)

    high = next((rung for rung in rungs if fails(rung)), rungs[-1])
    low = max([0, *(rung.case.size for rung in rungs if rung.case.size < high.case.size)])
    for _ in range(_BISECTIONS if bisect and not spec.program else 0):
        middle = (low + high.case.size) // 2
        try:
            rung = ladder.rung(middle)
        except Unmeasured:
            break
        low, high = (low, rung) if rung and fails(rung) else (middle, high)
    return high

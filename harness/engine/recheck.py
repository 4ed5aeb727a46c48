"""The job that runs expected faults again: each one's own case, and the sizes just below its bounds."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from harness.checks.base import Check
from harness.core.case import Case
from harness.core.expected import Expected, Recheck
from harness.core.finding import Failure, Finding, Verdict
from harness.core.recipe import Recipe
from harness.engine import sizes
from harness.engine.flaky import replayed
from harness.engine.investigate import Sighting, as_seen
from harness.engine.job import Job
from harness.engine.ledger import Ledger
from harness.generate.build import Space


def run_rechecks(job: Job, checks: Mapping[str, Check], findings: list[Finding]) -> Iterator[Recheck]:
    ((op, space),) = job.spaces.items()
    rechecker = _Rechecker(checks[op], space)
    for expected in job.expected:
        if expected.id in job.rechecks:
            yield rechecker.recheck(expected)
    findings += rechecker.present + rechecker.ledger.findings


def _showing(verdict: Verdict, expected: Expected) -> Failure | None:
    """The verdict's failure that is the expected fault, whichever accepted fault it was put down to."""
    old = expected.finding.failure
    for bare in map(Failure.as_new, verdict.failures):
        if bare.symptom == old.symptom and not old.understates(bare):
            return expected.known(bare)
    return None


class _Rechecker:
    def __init__(self, check: Check, space: Space) -> None:
        self.ledger = Ledger(check, space)
        self.present: list[Finding] = []
        self._check = check
        self._space = space

    def recheck(self, expected: Expected) -> Recheck:
        old = expected.finding
        verdict = replayed(self._check, old, afresh=bool(old.prelude or old.failure.measure))
        if failure := _showing(verdict, expected):
            self.present.append(replace(old, failure=failure, reason=expected.reason, rechecked=True))
            self._look_below(expected)
            return Recheck(expected.id, "present")
        if verdict.new:
            now = self._enter(verdict.new, old.case, old.recipe)
            return Recheck(expected.id, "changed", now.id)
        if verdict.name == "unsupported":
            return Recheck(expected.id, "lost", verdict.reason)
        if any(failure.accepted for failure in verdict.failures):
            return Recheck(expected.id, "not run", "another accepted fault comes first")
        if verdict.name not in ("pass", "fail"):
            return Recheck(expected.id, "not run", f"its case is {verdict.name}: {verdict.reason}")
        return self._elsewhere(expected)

    def _enter(self, failure: Failure, case: Case, recipe: Recipe | None) -> Finding:
        # A recipe from another release, or from before a spec changed, may now build another case.
        usable = recipe if recipe and self._space.build(recipe) == case else None
        return self.ledger.enter(Sighting(failure, case, usable, self._check.sandbox.history[:-1]))

    def _recipe(self, expected: Expected) -> Recipe | None:
        """The fault's recipe, if it has bounds and the spec still has its arguments."""
        recipe = expected.finding.recipe
        fits = recipe and expected.bounds and set(recipe.picks) <= set(self._space.spec.arguments)
        return recipe if fits else None

    def _look_below(self, expected: Expected) -> None:
        if (recipe := self._recipe(expected)) is None:
            return
        # Only `accept` has made sure that the sizes further down passed.
        probed = expected.source == "expectations"
        for bound in expected.bounds[: None if probed else 1]:
            dtypes = sorted(bound.dtypes, key=lambda dtype: dtype != recipe.dtype)
            modes = sorted(bound.modes, key=lambda mode: mode != recipe.mode)
            moves = (sizes.moved(self._space, recipe, d, m) for d in dtypes for m in modes)
            if (there := next(filter(None, moves), None)) is None:
                continue
            if not probed and bound.start != expected.finding.passes + 1:
                continue
            for smaller in sizes.just_below(self._space, there, bound.start)[: None if probed else 1]:
                case = self._space.build(smaller)
                if new := self._check(case).new:
                    self._enter(new, case, smaller)
                    return

    def _elsewhere(self, expected: Expected) -> Recheck:
        """Its own case passes. It is fixed if the other dtypes and modes that it was seen in do too."""
        old, recipe = expected.finding, self._recipe(expected)
        pairs = [(d, m) for d in old.dtypes for m in old.modes] if recipe else []
        pairs = [pair for pair in pairs if expected.start_for(pair[:1], pair[1]) is not None]
        left_out = []
        for dtype, mode in pairs:
            assert recipe is not None
            if mode in self._space.spec.modes_for([dtype]) and not (
                dtype in self._space.dtypes and mode in self._space.modes
            ):
                left_out.append(f"{dtype} in {mode} mode")
            there = sizes.moved(self._space, recipe, dtype, mode)
            start = expected.start_for([dtype], mode) or 0
            if there and start > self._space.build(there).size:
                there = sizes.at_most(self._space, there, 2 * start + old.case.size % 2)
            if there and (failure := _showing(self._check(case := self._space.build(there)), expected)):
                seen = as_seen(old.backend, failure, case)
                self.present.append(replace(seen, needs=old.needs, reason=expected.reason))
                return Recheck(expected.id, "present")
        if left_out:
            return Recheck(expected.id, "not run", f"its own case passes, but {left_out[0]} was left out")
        return Recheck(expected.id, "fixed")

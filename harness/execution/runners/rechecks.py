"""Runs expected faults again: each one's own case, its witnesses, and the sizes just below its bounds."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace

from harness.checks.base import Check
from harness.core import traits
from harness.core.case import Case
from harness.core.expected import ExpectedFault, Recheck
from harness.core.finding import Verdict
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.known.accepted import is_no_worse
from harness.plan.job import RecheckJob
from harness.triage import sizes
from harness.triage.flaky import replayed
from harness.triage.observation import Found, Observation, Observations
from harness.triage.results import Phase

# Yields the cases that it ran, and returns what became of the fault.
Rechecking = Generator[Observation, None, Recheck]


def run_rechecks(job: RecheckJob, checks: Mapping[str, Check], found: Found) -> Observations:
    ((op, space),) = job.spaces.items()
    rechecker = _Rechecker(checks[op], space, found)
    for expected in job.expected:
        if expected.id in job.rechecks:
            yield (yield from rechecker.recheck(expected))


def _showing(verdict: Verdict, expected: ExpectedFault, case: Case) -> Verdict | None:
    """`verdict` if it has the expected fault, whichever accepted fault that failure was put down to."""
    for failure in verdict.failures:
        if is_no_worse(expected, bare := failure.as_new(), case):
            others = (other for other in verdict.failures if other is not failure)
            return replace(verdict, failures=(expected.known(bare), *others))
    return None


class _Rechecker:
    def __init__(self, check: Check, space: Space, found: Found) -> None:
        self._check = check
        self._space = space
        self._found = found

    def _observation(self, case: Case, verdict: Verdict, recipe: Recipe | None) -> Observation:
        # A recipe from another release, or from before a spec changed, may now build another case.
        usable = (
            recipe if recipe and self._space.knows(recipe) and self._space.build(recipe) == case else None
        )
        mark = fingerprint(case, expand_all(case))
        return Observation(Phase.RECHECK, case, verdict, mark, usable, self._check.sandbox.history[:-1])

    def recheck(self, expected: ExpectedFault) -> Rechecking:
        old = expected.finding
        verdict = replayed(self._check, old, afresh=bool(old.earlier_calls or old.failure.measure))
        present = _showing(verdict, expected, old.case)
        yield self._observation(old.case, present or verdict, old.recipe)
        successor = next((f for f in self._found.latest if f.failure.status == "new"), None)
        for each in filter(None, (expected, expected.in_baseline)):
            yield from self._witnesses(each)
            yield from self._look_below(each) if present else ()
        if present:
            return Recheck(expected.id, "present")
        if successor:
            return Recheck(expected.id, "changed", successor.id)
        if verdict.name == "unsupported":
            return Recheck(expected.id, "lost", verdict.reason)
        if any(failure.accepted for failure in verdict.failures):
            return Recheck(expected.id, "not run", "another accepted fault comes first")
        if any(
            failure.kind == old.failure.kind and not old.failure.is_on_record for failure in verdict.failures
        ):
            return Recheck(expected.id, "not run", "its case now fails in a way that is on record, or shared")
        if verdict.name not in ("pass", "fail"):
            return Recheck(expected.id, "not run", f"its case is {verdict.name}: {verdict.reason}")
        return (yield from self._elsewhere(expected))

    def _recipe(self, expected: ExpectedFault) -> Recipe | None:
        """The fault's recipe, if it has bounds and the spec still has its arguments."""
        recipe = expected.finding.recipe
        return recipe if recipe and expected.bounds and self._space.knows(recipe) else None

    def _witnesses(self, expected: ExpectedFault) -> Iterator[Observation]:
        """Each passed when the fault was put on record, so nothing excuses its failing."""
        space, old = self._space, expected.finding
        marks = {repr(witness.recipe): witness.fingerprint for witness in old.witnesses}
        recipes = [witness.recipe for witness in old.witnesses]
        own = self._recipe(expected)
        if own and not old.is_spread_known and own.explicit and traits.UNRELIABLE.isdisjoint(old.needs):
            # A fault stored without witnesses has one all the same: minimising found that it needs these
            # values.
            recipes += [replace(own, values="ones", explicit=())] * (space.build(own) == old.case)
        for recipe in recipes:
            if not (space.knows(recipe) and space.holds(recipe)):
                continue
            arrays = expand_all(case := space.build(recipe))
            mark = fingerprint(case, arrays)
            if case.size <= space.cap and marks.get(repr(recipe), mark) == mark:
                self._check.classifier.note_passed(case.mode, mark)
                self._check.sandbox.restart_if_unfit()
                yield self._observation(case, self._check(case, arrays), recipe)

    def _look_below(self, expected: ExpectedFault) -> Iterator[Observation]:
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
                verdict = self._check(case := self._space.build(smaller))
                yield self._observation(case, verdict, smaller)
                if verdict.new:
                    return

    def _elsewhere(self, expected: ExpectedFault) -> Rechecking:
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
            if there and self._space.build(there).size < start <= self._space.cap:
                there = sizes.at_most(self._space, there, 2 * start + old.case.size % 2)
            if there:
                verdict = self._check(case := self._space.build(there))
                present = _showing(verdict, expected, case)
                yield self._observation(case, present or verdict, there)
                if present:
                    return Recheck(expected.id, "present")
        if left_out:
            return Recheck(expected.id, "not run", f"its own case passes, but {left_out[0]} was left out")
        return Recheck(expected.id, "fixed")

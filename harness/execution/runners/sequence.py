"""Runs every op after every other in one worker, for faults that need an earlier call of another op."""

from collections.abc import Mapping

from harness.checks.base import Check
from harness.core.finding import FATAL
from harness.generate.arrays import expand_all, fingerprint
from harness.plan.job import Job
from harness.triage.observation import EndOfSignature, Found, Observation, Observations
from harness.triage.results import Phase

_MOST_PASSES = 6


def run_in_sequence(job: Job, checks: Mapping[str, Check], found: Found) -> Observations:
    """Goes through the ops twice in one worker, so that each has run after every other.

    A failure costs the worker. Its op is then left out, and the count of passes starts again.
    """
    recipes, unbroken = list(job.signatures), 0
    for turn in range(_MOST_PASSES):
        unbroken += 1
        for recipe in list(recipes):
            check, case = checks[recipe.op], job.spaces[recipe.op].build(recipe)
            arrays = expand_all(case)
            verdict = check(case, arrays)
            is_damaged = check.sandbox.is_damaged
            if verdict.new or is_damaged or any(failure.kind in FATAL for failure in verdict.failures):
                recipes.remove(recipe)
                unbroken = 0
            if turn == 0 or verdict.failures:
                history = check.sandbox.history[:-1]
                yield Observation(Phase.SEQUENCE, case, verdict, fingerprint(case, arrays), recipe, history)
                yield EndOfSignature()
            if is_damaged:
                check.sandbox.restart()
        if unbroken == 2:
            return

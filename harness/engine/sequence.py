"""Runs every op after every other in one worker, for faults that need an earlier call of another op."""

from collections.abc import Mapping

from harness.checks.base import Check
from harness.core.finding import FATAL
from harness.engine.job import SEQUENCE, Job
from harness.engine.observation import EndOfSignature, Found, Observation, Observations
from harness.generate.arrays import expand_all, fingerprint

_MOST_PASSES = 6


def run_in_sequence(job: Job, checks: Mapping[str, Check], found: Found) -> Observations:
    """Two unbroken passes do it. A failure breaks one, as it costs the worker; its op then drops out."""
    recipes, unbroken = list(job.signatures), 0
    for turn in range(_MOST_PASSES):
        unbroken += 1
        for recipe in list(recipes):
            check, case = checks[recipe.op], job.spaces[recipe.op].build(recipe)
            arrays = expand_all(case)
            verdict = check(case, arrays)
            if verdict.new or any(failure.kind in FATAL for failure in verdict.failures):
                recipes.remove(recipe)
                unbroken = 0
            if turn == 0 or verdict.failures:
                history = check.sandbox.history[:-1]
                yield Observation(SEQUENCE, case, verdict, fingerprint(case, arrays), recipe, history)
                yield EndOfSignature()
        if unbroken == 2:
            return

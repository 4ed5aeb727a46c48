"""Runs every op after every other in one worker, for faults that need an earlier call of another op.

Each case here is also one of its op's own planned cases. So a failure that happens alone is left to
that op's job, which minimises and reports it.
"""

from collections.abc import Iterator, Mapping

from harness.checks.base import Check
from harness.core.finding import FATAL, Finding
from harness.engine.investigate import Investigation, Sighting
from harness.engine.job import CaseResult, Job, SignatureResult
from harness.generate.arrays import expand_all, fingerprint

_MOST_PASSES = 6


def run_in_sequence(
    job: Job, checks: Mapping[str, Check], findings: list[Finding]
) -> Iterator[SignatureResult]:
    """Two unbroken passes do it. A failure breaks one, as it costs the worker; its op then drops out."""
    recipes, unbroken = list(job.signatures), 0
    for turn in range(_MOST_PASSES):
        unbroken += 1
        for recipe in list(recipes):
            space, check = job.spaces[recipe.op], checks[recipe.op]
            case = space.build(recipe)
            arrays = expand_all(case)
            verdict = check(case, arrays)
            if verdict.new or any(failure.kind in FATAL for failure in verdict.failures):
                recipes.remove(recipe)
                unbroken = 0
            if verdict.new:
                sighting = Sighting(verdict.new, case, recipe, check.sandbox.history[:-1])
                if not (investigation := Investigation(check, space, sighting)).happens_alone():
                    findings.append(investigation.with_history())
            if turn == 0 or verdict.new:
                results = [CaseResult.of(verdict, fingerprint(case, arrays), recipe)]
                yield SignatureResult.of(case, "sequence", space, recipe, results)
        if unbroken == 2:
            return

"""The memory check's job: takes each signature up a ladder of sizes."""

from collections.abc import Mapping

from harness.checks.base import Check
from harness.checks.memory import MemoryCheck
from harness.checks.memory_ladder import Ladder
from harness.core.finding import Verdict
from harness.generate.arrays import expand_all, fingerprint
from harness.plan.job import Job
from harness.triage.observation import EndOfSignature, Found, Observation, Observations
from harness.triage.results import Phase


def run_ladders(job: Job, checks: Mapping[str, Check], found: Found) -> Observations:
    ((op, space),) = job.spaces.items()
    check = checks[op]
    assert isinstance(check, MemoryCheck)
    for recipe in job.signatures:
        check.sandbox.restart_if_unfit()
        ladder = Ladder(check, space, recipe).measure().classified()
        if ladder.failure and not any(map(ladder.is_explained_by, found.findings)):
            # Resident memory and time are noisy, so a failure has to recur in a new worker.
            check.forget()
            ladder = Ladder(check, space, recipe).measure().classified()
        history = check.sandbox.history[:-1]
        results = [(rung.case, Verdict("pass")) for rung in ladder.rungs]
        if ladder.broken:
            results.append((space.build(ladder.broken), ladder.verdict))
        elif results:
            results[-1] = results[-1][0], ladder.verdict
        for case, verdict in results:
            at_size = ladder.broken if ladder.broken and verdict.failures else ladder.recipe_at(case.size)
            grown = ladder if ladder.failure and verdict.failures else None
            mark = fingerprint(case, expand_all(case))
            yield Observation(Phase.PLAN, case, verdict, mark, at_size, history, ladder=grown)
            yield EndOfSignature()

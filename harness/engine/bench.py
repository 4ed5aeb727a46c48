"""The workers of one driver, and how a job is done with them."""

import sys
import time
from collections.abc import Callable, Iterator

from harness.checks.record import Record
from harness.checks.values import ValuesCheck
from harness.core.finding import Verdict
from harness.engine.job import Job, JobResult, Replay, SignatureResult
from harness.engine.sweep import Sweep
from harness.engine.traits import CHANCE, CHANCE_TRIES
from harness.generate import seeded, strategies
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.spec.backend import Backend, Target
from harness.spec.differences import Difference
from harness.spec.op import OpSpec

# The reference works in wider dtypes and without BLAS, so the limits set for a backend do not fit it.
_REFERENCE_SECONDS = 300.0
_REFERENCE_MEMORY = 32 * 2**30
_POOL = 12
# Hypothesis starts with its simplest examples, which the plan covers; the later ones are kept.
_SEARCH_WARM_UP = 10
_MOST_PASSES = 6


class Bench:
    def __init__(self) -> None:
        launch = Launch(sys.executable, "numpy", _REFERENCE_MEMORY, {"OPENBLAS_NUM_THREADS": "1"})
        self._reference = Sandbox("numpy (the reference)", launch, _REFERENCE_SECONDS)
        self._sandboxes: dict[str, Sandbox] = {}

    def close(self) -> None:
        for sandbox in (*self._sandboxes.values(), self._reference):
            sandbox.close()

    def _sandbox(self, target: Target) -> Sandbox:
        if target.name not in self._sandboxes:
            settings = target.settings
            python = settings.python or sys.executable
            launch = Launch(python, settings.module, target.memory_limit, settings.env, target.folder)
            self._sandboxes[target.name] = Sandbox(target.name, launch, target.timeout)
        return self._sandboxes[target.name]

    def start(self, targets: list[Target]) -> list[Backend]:
        """Raises RunError if one will not start."""
        for sandbox in (*map(self._sandbox, targets), self._reference):
            sandbox.warm_up()
        return [Backend.described(target, self._sandbox(target).describe()) for target in targets]

    def _check(self, spec: OpSpec, backend: Backend, entries: dict[str, Difference]) -> ValuesCheck:
        return ValuesCheck(spec, backend, Record(entries), self._sandbox(backend.target), self._reference)

    def replay(self, task: Replay) -> Verdict:
        check, finding = self._check(task.spec, task.backend, task.entries), task.finding
        verdict = check.run_after(finding.prelude, finding.case)
        for _ in range(CHANCE_TRIES if CHANCE in finding.needs else 0):
            verdict = verdict if verdict.failures else check(finding.case)
        return verdict

    def run(self, job: Job, step_finished: Callable[[], None]) -> JobResult:
        started = time.monotonic()
        pool = (
            [] if job.in_sequence else seeded.draw(strategies.explicit_elements(min_size=1), _POOL, job.seed)
        )
        sweeps = {
            op: Sweep(self._check(s.spec, job.backend, job.entries), s, pool) for op, s in job.spaces.items()
        }
        results = []
        for result in _in_sequence(job, sweeps) if job.in_sequence else _in_phases(job, sweeps):
            results.append(result)
            step_finished()
        findings = [finding for sweep in sweeps.values() for finding in sweep.ledger.findings]
        return JobResult(job.id, results, findings, time.monotonic() - started)


def _in_phases(job: Job, sweeps: dict[str, Sweep]) -> Iterator[SignatureResult]:
    ((op, sweep),) = sweeps.items()
    for recipe in job.signatures:
        yield sweep.signature("plan", recipe)
    drawn = seeded.draw(strategies.recipes(job.spaces[op]), _SEARCH_WARM_UP + job.searched, job.seed)
    for recipe in drawn[len(drawn) - job.searched :]:
        yield sweep.signature("search", recipe)
    # An example cannot be minimised, so it comes last, and joins a finding that was where it can.
    if job.examples:
        yield from sweep.examples()


def _in_sequence(job: Job, sweeps: dict[str, Sweep]) -> Iterator[SignatureResult]:
    """Two unbroken passes over the ops in one worker put every op after every other."""
    recipes, unbroken = list(job.signatures), 0
    for turn in range(_MOST_PASSES):
        unbroken += 1
        for recipe in list(recipes):
            result = sweeps[recipe.op].single("sequence", recipe)
            failed = any(case.verdict == "fail" for case in result.cases)
            if failed:
                recipes.remove(recipe)
                unbroken = 0
            if failed or turn == 0:
                yield result
        if unbroken == 2:
            return

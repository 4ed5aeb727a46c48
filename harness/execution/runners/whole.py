"""Checks whole functions: a model along its ladder, or the modules of a user's program."""

from collections.abc import Mapping

from harness.checks.base import Check
from harness.checks.module_judge import is_lowered_alike
from harness.checks.modules import Sent
from harness.checks.values import ValuesCheck
from harness.core.case import Case
from harness.core.finding import Verdict
from harness.core.recipe import Recipe
from harness.core.text import names_text
from harness.generate.arrays import expand_all, fingerprint
from harness.plan.job import ModelJob, ModuleJob
from harness.triage.modules.whole import WholeFunction, case_of
from harness.triage.observation import EndOfSignature, Found, Observation, Observations
from harness.triage.results import Phase


def _observed(check: Check, case: Case, recipe: Recipe | None, sent: Sent | None) -> Observation:
    assert isinstance(check, ValuesCheck)
    whole = WholeFunction(check, case, sent)
    verdict = whole.verdict()
    if verdict.name == "pass" and whole.trusted:
        reason = f"its other ops are right, but nothing could judge {names_text(sorted(whole.trusted))}"
        verdict = Verdict("undecided", reason, lowering=verdict.lowering)
    return Observation(Phase.PLAN, case, verdict, fingerprint(case, expand_all(case)), recipe, whole=whole)


def run_model(job: ModelJob, checks: Mapping[str, Check], found: Found) -> Observations:
    """From small to large. A size that fails ends its dtype's ladder, as the rest would only repeat that."""
    ((op, space),) = job.spaces.items()
    failed: set[str] = set()
    for recipe in job.signatures:
        case = space.build(recipe)
        if recipe.dtype in failed:
            verdict = Verdict("skipped", "it has failed at a smaller size")
            yield Observation(Phase.PLAN, case, verdict, fingerprint(case, expand_all(case)), recipe)
        else:
            yield (seen := _observed(checks[op], case, recipe, None))
            failed |= {recipe.dtype} if seen.verdict.new else set()
        yield EndOfSignature()


def run_modules(job: ModuleJob, checks: Mapping[str, Check], found: Found) -> Observations:
    """An input that is undecided counts only if no other input of the module gets a verdict."""
    (op,), undecided = job.spaces, list[Observation]()
    for sent in job.modules:
        if not found.findings:
            seen = _observed(checks[op], case_of(op, sent), None, sent)
            if seen.verdict.name == "undecided":
                undecided.append(seen)
            if seen.verdict.name != "undecided" or len(undecided) == len(job.modules):
                yield seen
        yield EndOfSignature()
    for case in job.as_equations:
        if not (found.findings or is_lowered_alike(checks[op], case, expand_all(case))):
            yield _observed(checks[op], case, None, None)
        yield EndOfSignature()

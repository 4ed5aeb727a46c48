"""For --uses: lowers a job's signatures on its backend, and compiles none."""

from dataclasses import replace

from harness.checks.base import Check
from harness.checks.modules import ModuleClient
from harness.core.lowering import Lowering
from harness.core.recipe import Recipe
from harness.execution.runners.signatures import searched_by
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.plan.job import Lowered, Survey, ValuesJob
from harness.plan.uses import is_crowded, plainest_first


def _lowering(check: Check, space: Space, recipe: Recipe) -> Lowering | None:
    """None if the signature cannot be lowered, even with the options that `jit` needs."""
    check.sandbox.restart_if_unfit()
    for each in (recipe, *[replace(recipe, mode="jit")] * (recipe.mode == "eager")):
        case = replace(space, probe="values").build(each)
        if (lowering := ModuleClient(check).lowering(case, expand_all(case))) is not None:
            return lowering
    return None


def surveyed(survey: Survey, check: Check) -> Lowered:
    job, ruled_out = survey.job, set(survey.unlikely)
    (space,) = job.spaces.values()
    for mode, usual in survey.unlikely.items() if not survey.is_as_tabled else ():
        samples = [recipe for recipe in job.signatures if recipe.mode == mode and all(recipe.shape)]
        if samples and any(use.op not in usual for use in _lowering(check, space, samples[-1]) or ()):
            ruled_out.clear()
            break
    # A chain that Hypothesis draws is fitted to its space only as it runs.
    is_searched = type(job) is ValuesJob and not ruled_out.issuperset(space.modes)
    recipes = [*job.signatures, *(searched_by(job) if isinstance(job, ValuesJob) and is_searched else ())]
    kept, crowded, plain = list[tuple[Recipe, Lowering | None]](), set[str](), set[str]()
    for recipe in sorted((each for each in recipes if each.mode not in ruled_out), key=plainest_first):
        mode = "jit" if recipe.mode == "eager" else recipe.mode
        if survey.is_thin and mode in crowded - plain and not (recipe.is_cover or recipe.is_form):
            continue
        uses = _lowering(check, space, recipe)
        # What cannot be lowered beforehand may well have the op.
        if uses is None or any(use.op in survey.ops for use in uses):
            kept.append((recipe, uses))
            (crowded if is_crowded(uses) else plain).add(mode)
    return sorted(kept, key=lambda each: recipes.index(each[0]))

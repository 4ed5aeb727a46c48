"""For `harness replay`: minimises a finding that its run left as it was."""

from dataclasses import replace

from harness.checks.base import Check
from harness.core.finding import Finding
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.triage.investigate import Investigation, Sighting
from harness.triage.modules import BrokenOps, Examiner


def minimised(check: Check, space: Space, finding: Finding, recipe: Recipe | None) -> Finding:
    """`recipe` is of a case that showed it. Without one that still does, only its module is cut down."""
    if recipe and (failure := check(case := space.build(recipe)).showing_fault(finding.failure)):
        finding = Investigation(check, space, Sighting(failure, case, recipe, ())).conclude()
    return replace(finding, module=Examiner(check, BrokenOps()).module(finding.case, finding.failure))

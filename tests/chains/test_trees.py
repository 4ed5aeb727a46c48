"""Graphs with branches, several results, constants, and the links that only JAX has."""

import itertools
from collections import Counter

import numpy as np
import pytest

from harness.checks.base import lanes_of
from harness.core import chains
from harness.core.recipe import Recipe, Step
from harness.generate.arrays import expand_all
from harness.generate.chain_plan import plan_chains
from harness.worker.terms import evaluate
from tests.chains.graphs import CATALOGUE, space_of, verdict_on
from tests.entries.conditions import covers
from tests.judging import backend_of

BRANCHING, PROGRAMS = (CATALOGUE.chains[f"chains.{name}"] for name in ("branching", "programs"))


def case_of(*steps, spec=PROGRAMS, mode="jit"):
    return space_of(spec, library="jax").build(Recipe(spec.name, "float32", mode, (6, 5), steps=steps))


def test_each_of_several_results_is_judged():
    steps = Step("exp", {}), Step("sum", {}, is_returned=True), Step("add", {}, back=1, has_constants=True)
    case = case_of(*steps)
    assert chains.outline(case) == "sum(exp(x0)), add(exp(x0), x1)"
    assert [data.static for data in case.inputs] == [False, True]
    total, added = evaluate(np, case.request()["calls"], arrays := expand_all(case))
    results = [total, added], [total * np.float32(1.01), added], [total, added[::-1]], [total]
    assert [verdict_on(case, arrays, each) for each in results] == ["pass", "elements", "elements", "form"]


def test_a_step_that_does_not_fit_leaves_the_other_branches_as_they_were():
    case = case_of(
        Step("abs", {}), Step("logical_not", {}), Step("sin", {}, is_returned=True), Step("cos", {}, back=3)
    )
    assert chains.outline(case) == "sin(abs(x0)), cos(x0)"


def test_a_gradient_or_a_link_with_no_carry_rule_is_judged_by_its_module():
    plain = Step("exp", {}), Step("sum", {})
    cases = case_of(*plain), case_of(*plain, mode="grad"), case_of(Step("exp", {}), Step("pool", {}))
    assert [case.by_module for case in cases] == [False, True, True]
    assert [spec.suits(backend_of("numpy")) for spec in (BRANCHING, PROGRAMS)] == [True, False]


@pytest.mark.slow
def test_most_runs_of_three_common_links_are_planned():
    made = Counter()
    for recipe in plan_chains(space_of(BRANCHING, top=2**16 + 1), BRANCHING.chain.count, 1):
        lineages = [()]
        for step in recipe.steps:
            lineages.append((*lineages[-1 - step.back], step.link))
        made.update(each[-3:] for each in lineages)
    common = [name for name, s in BRANCHING.links.items() if s.link.carry and s.link.weight >= 4]
    runs = list(itertools.permutations(set(common) - {"select", "any", "all"}, 3))
    assert sum(run in made for run in runs) > 0.9 * len(runs)


@pytest.mark.parametrize(("end", "holds"), [(0, True), (2, False)])
def test_only_an_update_from_earlier_rows_is_on_record(end, holds):
    case = case_of(Step("abs", {}), Step("shift", {"key": end}))
    (seen,) = lanes_of(case, arrays := expand_all(case))
    assert covers("shifted-update-reads-itself", seen, results=arrays * 2) == holds

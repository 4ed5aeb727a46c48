"""Checks a class of chains."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from harness.checks.base import Check
from harness.checks.chains import ChainCheck
from harness.core.case import Case
from harness.core.chains import FEWEST_CALLS
from harness.core.finding import RUNAWAY, Verdict
from harness.core.recipe import Recipe
from harness.execution.runners.size_errors import with_size_errors
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.generate.chain_plan import search_chains
from harness.generate.chains import Graph
from harness.generate.values import classes_for
from harness.plan import filters
from harness.plan.job import ChainJob
from harness.triage.chain_grouping import explaining
from harness.triage.observation import EndOfSignature, Found, Observation, Observations
from harness.triage.results import Phase

# A chain's inputs hold about this many elements in all, but for the two that every chain gets.
_ELEMENTS = 2**14
_FEWEST_INPUTS = 2
_MOST_INPUTS = 4


def run_chains(job: ChainJob, checks: Mapping[str, Check], found: Found) -> Observations:
    ((op, space),) = job.spaces.items()
    check = checks[op]
    assert isinstance(check, ChainCheck)
    check.parts = checks
    sweep = ChainSweep(check, space, found)
    searched = filters.searched(
        space, job.searched, lambda within: search_chains(within, job.searched, job.seed)
    )
    for phase, recipes in ((Phase.PLAN, job.signatures), (Phase.SEARCH, searched)):
        for recipe in filter(None, map(space.fit, recipes)):
            if len((graph := space.graph(recipe)).recipes) >= FEWEST_CALLS:
                yield from sweep.signature(phase, recipe, graph)


def _inputs(space: Space, recipe: Recipe) -> Iterator[Recipe]:
    """Values that are exact in any order, then positive ones, then the other classes in turn."""
    first, second, *rest = classes_for(space.spec.values, recipe.dtype)
    turn = recipe.seed % max(len(rest), 1)
    for index, values in enumerate([first, second, *rest[turn:], *rest[:turn]]):
        yield replace(recipe, values=values, seed=recipe.seed + index)


class ChainSweep:
    """Takes the graphs of one class of chains through the values check."""

    def __init__(self, check: ChainCheck, space: Space, found: Found) -> None:
        self._check = check
        self._space = space
        self._found = found

    def signature(self, phase: Phase, recipe: Recipe, graph: Graph) -> Observations:
        """One graph on a few inputs. The first failure ends it, as the others would only repeat that."""
        self._check.sandbox.restart_if_unfit()
        wanted = min(max(_ELEMENTS // graph.case(recipe).elements, _FEWEST_INPUTS), _MOST_INPUTS)
        for each in _inputs(self._space, recipe):
            yield (seen := self._observed(phase, each, graph.case(each)))
            wanted -= seen.verdict.name != "undecided"
            if not wanted or seen.verdict.name in ("unsupported", "skipped") or seen.verdict.new:
                break
        yield EndOfSignature()

    def _observed(self, phase: Phase, recipe: Recipe, case: Case) -> Observation:
        check, arrays = self._check, expand_all(case)
        mark = fingerprint(case, arrays)
        if op := self._runaway_part(recipe):
            return Observation(
                phase, case, Verdict("skipped", f"{op} runs into a limit by itself"), mark, recipe
            )
        kinds = (finding.failure.kind for finding in explaining(self._found.findings, case))
        verdict = check(case, arrays, next((kind for kind in kinds if kind in RUNAWAY), None))
        verdict = with_size_errors(check, self._space, recipe, case, verdict)
        return Observation(phase, case, verdict, mark, recipe, check.history, check.culprit)

    def _runaway_part(self, chain: Recipe) -> str:
        """An op of the chain that ran into a limit in this dtype and mode, at this size or a smaller one."""
        runaways = [finding for finding in self._found.findings if finding.failure.kind in RUNAWAY]
        for _, alone in self._space.graph(chain).recipes if runaways else ():
            for finding in runaways:
                is_alike = alone.dtype in finding.dtypes and chain.mode in finding.modes
                if finding.case.op == alone.op and is_alike and np.prod(alone.shape) >= finding.case.size:
                    return alone.op
        return ""

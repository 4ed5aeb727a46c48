"""Checks a class of chains. A failure that one call has by itself goes to that op's finding."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from harness.checks.base import Check
from harness.checks.chains import ChainCheck
from harness.core import traits
from harness.core.case import Case
from harness.core.chains import FEWEST_CALLS
from harness.core.finding import RUNAWAY, Finding, Verdict
from harness.core.recipe import Recipe
from harness.engine.culprits import Culprits
from harness.engine.investigate import Sighting
from harness.engine.job import CaseResult, Job, SignatureResult
from harness.engine.ledger import Ledger, reaches
from harness.engine.minimise import Search
from harness.engine.minimise.steps import shrink_links
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.generate.chain_plan import search_chains
from harness.generate.chains import Graph
from harness.generate.values import classes_for

# A chain's inputs hold about this many elements in all, but for the two that every chain gets.
_ELEMENTS = 2**14
_FEWEST_INPUTS = 2
_MOST_INPUTS = 4


def run_chains(job: Job, checks: Mapping[str, Check], findings: list[Finding]) -> Iterator[SignatureResult]:
    ((op, space),) = job.spaces.items()
    check = checks[op]
    assert isinstance(check, ChainCheck)
    check.parts = checks
    sweep = ChainSweep(check, space)
    for phase, recipes in (
        ("plan", job.signatures),
        ("search", search_chains(space, job.searched, job.seed)),
    ):
        for recipe in filter(None, map(space.fit, recipes)):
            if len((graph := space.graph(recipe)).recipes) >= FEWEST_CALLS:
                yield sweep.signature(phase, recipe, graph)
    findings += [*sweep.ledger.findings, *sweep.culprits.findings]


def _inputs(space: Space, recipe: Recipe) -> Iterator[Recipe]:
    """Values that are exact in any order, then positive ones, then the other classes in turn."""
    first, second, *rest = classes_for(space.spec.values, recipe.dtype)
    turn = recipe.seed % max(len(rest), 1)
    for index, values in enumerate([first, second, *rest[turn:], *rest[:turn]]):
        yield replace(recipe, values=values, seed=recipe.seed + index)


class ChainSweep:
    def __init__(self, check: ChainCheck, space: Space) -> None:
        self.ledger = Ledger(check, space)
        self.culprits = Culprits(check, space)
        self._check = check
        self._space = space

    def signature(self, phase: str, recipe: Recipe, graph: Graph) -> SignatureResult:
        """One graph on a few inputs. The first failure ends it, as the others would only repeat that."""
        self._check.sandbox.restart_if_grown()
        result = SignatureResult.of(graph.case(recipe), phase, self._space, recipe, [])
        wanted = min(max(_ELEMENTS // result.size, _FEWEST_INPUTS), _MOST_INPUTS)
        for each in _inputs(self._space, recipe):
            verdict = self._enter(each, graph.case(each), result)
            wanted -= verdict.name != "undecided"
            if not wanted or verdict.name in ("unsupported", "skipped") or verdict.new:
                break
        return result

    def _enter(self, recipe: Recipe, case: Case, result: SignatureResult) -> Verdict:
        arrays = expand_all(case)
        if op := self.culprits.foreseen(recipe):
            verdict, culprit = Verdict("skipped", f"{op} runs into a limit by itself"), None
        else:
            runaway = next((f for f in self._explaining(case) if f.failure.kind in RUNAWAY), None)
            verdict = self._check(case, arrays, runaway.failure.kind if runaway else None)
            culprit = self._check.culprit
        history = self._check.history
        found = [self.culprits.enter(culprit, recipe)] if culprit else []
        for failure in verdict.failures:
            found.append(self.ledger.enter(self._with_fewest_calls(Sighting(failure, case, recipe, history))))
        result.cases.append(CaseResult.of(verdict, fingerprint(case, arrays), recipe, [f.id for f in found]))
        return verdict

    def _explaining(self, case: Case) -> list[Finding]:
        """The new findings so far that need nothing but what the case has."""
        new = [finding for finding in self.ledger.findings if finding.failure.status == "new"]
        present = traits.traits_of(case, expand_all(case)) if new else frozenset()
        return [finding for finding in new if reaches(finding, case, present)]

    def _with_fewest_calls(self, sighting: Sighting) -> Sighting:
        """Only once the other calls are gone does it show whether a fault is one already found."""
        failure = sighting.failure
        is_found = any(f.failure.symptom == failure.symptom for f in self._explaining(sighting.case))
        if failure.status != "new" or is_found or sighting.recipe is None:
            return sighting
        search = Search(
            self._space, sighting.recipe, failure, lambda case: self._check(case, None, failure.kind)
        )
        # Among small integers, a shorter chain may be right by chance.
        search.accept(values="positive")
        shrink_links(search)
        return replace(sighting, failure=search.failure, case=search.case, recipe=search.recipe)

"""The findings of a class of chains.

A call that fails by itself gets the finding that its op's job would make.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from harness.checks.base import Check
from harness.checks.chains import ChainCheck, Culprit
from harness.core import traits
from harness.core.case import Case
from harness.core.finding import Finding, merge
from harness.core.modes import PLAIN_MODES
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all, format_number
from harness.generate.build import Space
from harness.generate.values import classes_for
from harness.oracle.evidence import widened
from harness.spec.op import LinkSpec
from harness.triage.grouping import Grouper, reaches
from harness.triage.investigate import Sighting, as_seen, provisional
from harness.triage.minimise import Search
from harness.triage.minimise.steps import shrink_links
from harness.triage.modules import BrokenOps
from harness.triage.observation import Observation
from harness.triage.results import Phase

# Up to this size, the arrays that reached a call can be spelled out in its finding.
_SPELLED = 4096


def _spelled(culprit: Culprit, positions: list[int] | None = None) -> tuple[tuple[int, int, str], ...]:
    """The call's arrays as explicit elements: all of them, or those at these positions of its result."""
    arrays = [widened(array) for array in culprit.arrays]
    flat = [a.reshape(-1) for a in (arrays if positions is None else np.broadcast_arrays(*arrays))]
    return tuple(
        (which, at, format_number(element))
        for which, array in enumerate(flat)
        for at, element in enumerate(array if positions is None else array[positions])
    )


def explaining(findings: list[Finding], case: Case) -> list[Finding]:
    """The new findings of chains that need nothing but what the case has."""
    new = [each for each in findings if each.failure.status == "new" and each.case.op == case.op]
    present = traits.traits_of(case, expand_all(case)) if new else frozenset()
    return [finding for finding in new if reaches(finding, case, present)]


class ChainGrouper(Grouper):
    """Also makes a finding of a call that fails without the rest of its chain."""

    def __init__(
        self, check: Check, space: Space, keep: Callable[[Finding], None], broken: BrokenOps
    ) -> None:
        assert isinstance(check, ChainCheck)
        super().__init__(check, space, keep, broken)
        self._culprits = _Culprits(check, space, keep, broken)

    @property
    def findings(self) -> list[Finding]:
        return [*self._findings, *self._culprits.findings]

    def conclude(self) -> list[Finding]:
        return self.findings

    def take_culprit(self, seen: Observation) -> Finding:
        assert seen.culprit is not None
        assert seen.recipe is not None
        return self._culprits.enter(seen.culprit, seen.recipe)

    def enter(self, sighting: Sighting, phase: Phase = Phase.PLAN) -> Finding:
        """Only once the other calls are gone does it show whether a fault is one already found."""
        failure = sighting.failure
        is_found = any(
            f.failure.symptom == failure.symptom for f in explaining(self._findings, sighting.case)
        )
        if failure.status != "new" or is_found or sighting.recipe is None:
            return super().enter(sighting, phase)
        self._keep(provisional(self._check.backend.name, failure, sighting.case))
        search = Search(
            self._space, sighting.recipe, failure, lambda case: self._check(case, None, failure.kind)
        )
        # Among small integers, a shorter chain may be right by chance.
        search.accept(values="positive")
        shrink_links(search)
        return super().enter(
            replace(sighting, failure=search.failure, case=search.case, recipe=search.recipe)
        )


class _Culprits:
    def __init__(
        self, check: ChainCheck, space: Space, keep: Callable[[Finding], None], broken: BrokenOps
    ) -> None:
        self._check = check
        self._space = space
        self._keep = keep
        self._broken = broken
        self._groupers: dict[str, Grouper] = {}
        self._unminimised: list[Finding] = []

    @property
    def findings(self) -> list[Finding]:
        found = [finding for grouper in self._groupers.values() for finding in grouper.findings]
        # A link's recipe means nothing to the op's own spec.
        return merge([*(replace(finding, recipe=None) for finding in found), *self._unminimised])

    def enter(self, culprit: Culprit, chain: Recipe) -> Finding:
        """The finding that the failure belongs to."""
        op, failure = culprit.case.op, culprit.failure
        for finding in self.findings:
            if (finding.case.op, finding.failure.symptom) == (op, failure.symptom):
                return finding
        link, recipe = self._space.graph(chain).recipes[culprit.index]
        spec = self._space.chain_spec.links[link]
        own = tuple(dtype for dtype in spec.dtypes if dtype in (*self._space.dtypes, recipe.dtype))
        space, check = replace(self._space.of_link(spec), dtypes=own, unfiltered=None), self._check.parts[op]
        space = replace(space, cap=max(space.cap, culprit.case.size))
        recipe = replace(recipe, mode=culprit.case.mode, lanes=culprit.case.lanes, seed=chain.seed)
        for each in self._recipes(culprit, space, recipe):
            case = space.build(each)
            if found := check(case, expecting=failure.kind).showing(failure):
                grouper = self._groupers.setdefault(link, Grouper(check, space, self._keep, self._broken))
                return grouper.enter(Sighting(found, case, each, []))
        self._unminimised.append(self._as_it_is(culprit, self._space.build(chain)))
        return self._unminimised[-1]

    def _recipes(self, culprit: Culprit, space: Space, recipe: Recipe) -> Iterator[Recipe]:
        """The same call on inputs that a recipe describes, likeliest first."""
        assertion = culprit.failure.assertion
        is_elementwise = isinstance(space.spec, LinkSpec) and space.spec.link.kind == "elementwise"
        if assertion and assertion.indices and is_elementwise and recipe.mode in PLAIN_MODES:
            yield replace(recipe, shape=(1,), picks={}, explicit=_spelled(culprit, [assertion.indices[0]]))
        for values in classes_for((*self._space.spec.values, *space.spec.values), recipe.dtype):
            yield replace(recipe, values=values)

    def _as_it_is(self, culprit: Culprit, chain: Case) -> Finding:
        """The call on its very arrays, or if those are too large to store, the chain that makes them."""
        backend, alone = self._check.backend.name, culprit.case
        if alone.size <= _SPELLED and not alone.is_batched:
            elements = _spelled(culprit)
            inputs = [
                replace(data, edits=tuple((at, text) for which, at, text in elements if which == i))
                for i, data in enumerate(alone.inputs)
            ]
            return as_seen(backend, culprit.failure, replace(alone, inputs=tuple(inputs)))
        parts, self._check.parts = self._check.parts, {}
        failure = self._check(chain).new or culprit.failure
        self._check.parts = parts
        own = culprit.failure
        failure = replace(
            failure, status=own.status, entry=own.entry, origin=own.origin, accepted=own.accepted
        )
        finding = as_seen(backend, failure, chain, f"{alone.op} fails by itself on the values that reach it")
        return replace(finding, needs=(alone.op,))

"""Turns a call of a chain that fails by itself into a finding of its op, as that op's own job would make."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from harness.checks.chains import ChainCheck, Culprit
from harness.core.case import Case
from harness.core.finding import RUNAWAY, Finding, merge
from harness.core.recipe import Recipe
from harness.engine.investigate import Sighting, as_seen
from harness.engine.ledger import Ledger
from harness.generate.arrays import format_number
from harness.generate.build import Space
from harness.generate.values import classes_for
from harness.oracle.evidence import widened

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


class Culprits:
    def __init__(self, check: ChainCheck, space: Space) -> None:
        self._check = check
        self._space = space
        self._ledgers: dict[str, Ledger] = {}
        self._unminimised: list[Finding] = []

    @property
    def findings(self) -> list[Finding]:
        found = [finding for ledger in self._ledgers.values() for finding in ledger.findings]
        # A link's recipe means nothing to the op's own spec.
        return merge([*(replace(finding, recipe=None) for finding in found), *self._unminimised])

    def foreseen(self, chain: Recipe) -> str:
        """An op of the chain that ran into a limit in this dtype and mode, at this size or a smaller one."""
        runaways = [finding for finding in self.findings if finding.failure.kind in RUNAWAY]
        for _, alone in self._space.graph(chain).recipes if runaways else ():
            for finding in runaways:
                is_alike = alone.dtype in finding.dtypes and chain.mode in finding.modes
                if finding.case.op == alone.op and is_alike and np.prod(alone.shape) >= finding.case.size:
                    return alone.op
        return ""

    def enter(self, culprit: Culprit, chain: Recipe) -> Finding:
        """The finding that the failure belongs to."""
        op, failure = culprit.case.op, culprit.failure
        for finding in self.findings:
            if (finding.case.op, finding.failure.symptom) == (op, failure.symptom):
                return finding
        link, recipe = self._space.graph(chain).recipes[culprit.index]
        spec = self._space.spec.links[link]
        own = tuple(dtype for dtype in spec.dtypes if dtype in (*self._space.dtypes, recipe.dtype))
        space, check = replace(self._space.of_link(spec), dtypes=own), self._check.parts[op]
        space = replace(space, cap=max(space.cap, culprit.case.size))
        recipe = replace(recipe, mode=culprit.case.mode, lanes=culprit.case.lanes, seed=chain.seed)
        for each in self._recipes(culprit, space, recipe):
            case = space.build(each)
            if found := check(case, expecting=failure.kind).showing(failure):
                return self._ledgers.setdefault(link, Ledger(check, space)).enter(
                    Sighting(found, case, each, [])
                )
        self._unminimised.append(self._as_it_is(culprit, self._space.build(chain)))
        return self._unminimised[-1]

    def _recipes(self, culprit: Culprit, space: Space, recipe: Recipe) -> Iterator[Recipe]:
        """The same call on inputs that a recipe describes, likeliest first."""
        expectation, link = culprit.failure.expectation, space.spec.link
        if (
            expectation
            and expectation.indices
            and link
            and link.kind == "elementwise"
            and recipe.mode != "vmap"
        ):
            yield replace(recipe, shape=(1,), picks={}, explicit=_spelled(culprit, [expectation.indices[0]]))
        for values in classes_for((*self._space.spec.values, *space.spec.values), recipe.dtype):
            yield replace(recipe, values=values)

    def _as_it_is(self, culprit: Culprit, chain: Case) -> Finding:
        """The call on its very arrays, or if those are too large to store, the chain that makes them."""
        backend, alone = self._check.backend.name, culprit.case
        if alone.size <= _SPELLED and alone.mode != "vmap":
            elements = _spelled(culprit)
            inputs = [
                replace(data, edits=tuple((at, text) for which, at, text in elements if which == i))
                for i, data in enumerate(alone.inputs)
            ]
            return as_seen(backend, culprit.failure, replace(alone, inputs=tuple(inputs)))
        parts, self._check.parts = self._check.parts, {}
        failure = self._check(chain).new or culprit.failure
        self._check.parts = parts
        failure = replace(failure, status=culprit.failure.status, entry=culprit.failure.entry)
        finding = as_seen(
            backend, failure, chain, f"; {alone.op} fails by itself on the values that reach it"
        )
        return replace(finding, needs=(alone.op,))

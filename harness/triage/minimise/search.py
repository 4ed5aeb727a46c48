"""The state of one minimisation: the best recipe so far, and the budget left."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from harness.core.case import Case
from harness.core.finding import FATAL, Failure, Verdict
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.shapes import conform

# Budgets are in calls, so that a slow machine reaches the same result.
_MOST_PROBES = 400
_MOST_DEATHS = 60
# A timeout has one in seconds too. If the op is slow and does not hang, any call may take nearly the limit.
_MOST_SECONDS = 300


class Search:
    """Tries smaller recipes, and keeps each that still shows the failure."""

    def __init__(
        self, space: Space, recipe: Recipe, failure: Failure, probe: Callable[[Case], Verdict]
    ) -> None:
        self.space = space
        self.recipe = recipe
        self.case = space.build(recipe)
        self.failure = failure
        self._probe = probe
        self._verdicts = {repr(self.case): Verdict("fail", failures=(failure,))}
        self._deaths = 0
        self._deadline = time.monotonic() + _MOST_SECONDS if failure.kind == "timeout" else math.inf
        self._earlier: list[tuple[Recipe, Case, Failure]] = []

    def variant(self, **changes: Any) -> Recipe:
        recipe = replace(self.recipe, **changes)
        return replace(recipe, shape=conform(recipe.shape, self.space.spec.shapes))

    def _is_spent(self) -> bool:
        is_late = time.monotonic() > self._deadline
        return is_late or len(self._verdicts) > _MOST_PROBES or self._deaths > _MOST_DEATHS

    def verdict(self, recipe: Recipe, *, beyond_budget: bool = False) -> Verdict | None:
        """None if the recipe is too large to try, or the budget is spent."""
        case = self.space.build(recipe)
        key = repr(case)
        if key not in self._verdicts:
            if case.size > self.space.cap or (self._is_spent() and not beyond_budget):
                return None
            self._verdicts[key] = self._probe(case)
            self._deaths += any(failure.kind in FATAL for failure in self._verdicts[key].failures)
        return self._verdicts[key]

    def fails(self, recipe: Recipe) -> Failure | None:
        verdict = self.verdict(recipe)
        failure = verdict.showing(self.failure) if verdict else None
        # Where an error grows with size, the smallest size is worth more than the grade.
        is_milder = failure and self.space.spec.oracle.rule == "ulps" and failure.understates(self.failure)
        return None if is_milder else failure

    def accept(self, *, may_grow: bool = False, **changes: Any) -> bool:
        """Move to this variant if it is no larger and fails too. An empty case may grow a little."""
        recipe = self.variant(**changes)
        case = self.space.build(recipe)
        failure = self.fails(recipe) if may_grow or case.size <= (self.case.size or 4) else None
        if failure is not None:
            if case != self.case:
                self._earlier.append((self.recipe, self.case, self.failure))
            self.recipe, self.case, self.failure = recipe, case, failure
        return failure is not None

    def step_back(self) -> bool:
        """Undo the last move. False if there was none."""
        if not self._earlier:
            return False
        self.recipe, self.case, self.failure = self._earlier.pop()
        return True

"""Shrinks a failing recipe to the smallest and plainest that still fails in the same way."""

from harness.triage.minimise.brief import shrink_briefly
from harness.triage.minimise.fields import shrink_fields, shrink_layouts, shrink_stack
from harness.triage.minimise.search import Search
from harness.triage.minimise.size import describe_threshold, shrink_shape, try_small
from harness.triage.minimise.steps import shrink_steps
from harness.triage.minimise.values import isolate_element, isolate_special, shrink_elements

__all__ = ["Search", "describe_threshold", "minimise", "shrink_briefly"]

_MOST_ROUNDS = 3


def minimise(search: Search) -> None:
    # Cheap leaps come first: every later probe is quicker, and surer, on a small case.
    shrink_layouts(search)
    shrink_stack(search)
    isolate_element(search)
    try_small(search)
    for _ in range(_MOST_ROUNDS):
        before = search.recipe
        shrink_steps(search)
        shrink_fields(search)
        shrink_layouts(search)
        isolate_special(search)
        shrink_shape(search)
        isolate_element(search)
        shrink_elements(search)
        if search.recipe == before:
            return

"""A few leaps in place of minimising, for a failure whose fault another finding already shows.

They settle what the failure needs, and so its id, but look for no edge in its size.
"""

from harness.core.traits import SMALL
from harness.triage import sizes
from harness.triage.minimise.fields import shrink_layouts
from harness.triage.minimise.search import Search
from harness.triage.minimise.size import try_small
from harness.triage.minimise.values import isolate_element, isolate_special, shrink_elements


def shrink_briefly(search: Search, size: int) -> None:
    """`size` is that of the other finding."""
    shrink_layouts(search)
    if size <= SMALL and search.case.size > SMALL:
        isolate_element(search)
        try_small(search)
    if not search.accept(picks={}):
        for name in search.recipe.picks:
            search.accept(picks={other: pick for other, pick in search.recipe.picks.items() if other != name})
    if search.case.size > size > SMALL and (smaller := sizes.at_most(search.space, search.recipe, size)):
        search.accept(shape=smaller.shape, lanes=smaller.lanes)
    if not search.case.size:
        try_small(search)
    if not any(search.accept(values=values, explicit=()) for values in ("ones", "ramp")):
        isolate_special(search)
        shrink_elements(search)

"""Shrinks a chain to its fewest calls, and those to the plainest links and arguments."""

import itertools
from collections.abc import Iterator, Sequence

from harness.core.chains import FEWEST_CALLS, MOST_IN_A_ROW
from harness.core.recipe import Step
from harness.generate.chains import Graph
from harness.triage.minimise.search import Search

_SMALL_PICKS = 3


def _lineage(graph: Graph, index: int) -> list[int]:
    """The steps that lead to this one, and itself."""
    origin = graph.origins[index]
    return [index] if origin is None else [*_lineage(graph, origin), index]


def _rerooted(step: Step, lineage: Sequence[int], kept: Sequence[int]) -> Step:
    """It starts from the nearest step before it in its lineage that is kept, or else from the first input."""
    *earlier, own = (kept.index(at) for at in lineage if at in kept)
    return step._replace(back=own - 1 - (earlier[-1] if earlier else -1))


def _drop_branches(search: Search) -> None:
    """Most faults lie in the few calls that lead to one value."""
    if len(steps := search.recipe.steps) <= MOST_IN_A_ROW:
        return
    graph = search.space.graph(search.recipe)
    lineages = [_lineage(graph, index) for index in range(len(steps))]
    leaves = [own for own in lineages if not any(own[-1] in other[:-1] for other in lineages)]
    any(_keep(search, own) for own in leaves if len(own) >= FEWEST_CALLS)


def _keep(search: Search, kept: Sequence[int]) -> bool:
    """Try only these steps: on what reached the first of them, and on the chain's own first input."""
    recipe = search.recipe
    graph = search.space.graph(recipe)
    steps, start = tuple(recipe.steps[i] for i in kept), graph.starts[kept[0]]
    if search.space.chain_spec.chain.branches:
        steps = tuple(_rerooted(recipe.steps[i], _lineage(graph, i), kept) for i in kept)
    dtype = start.dtype if start.dtype in search.space.dtypes else recipe.dtype
    for shape, own in dict.fromkeys([(start.shape, dtype), (recipe.shape, recipe.dtype)]):
        changes = {"steps": steps, "shape": shape, "dtype": own}
        # A call that is gone may be what kept another within its domain.
        verdict = search.verdict(search.variant(**changes))
        values = "positive" if verdict and verdict.name == "undecided" else recipe.values
        if search.accept(may_grow=True, values=values, **changes):
            return True
    return False


def _drop_steps(search: Search) -> None:
    """One at a time, which mostly does it, and then every smaller choice: two calls may undo each other."""
    while (count := len(search.recipe.steps)) > FEWEST_CALLS:
        sizes = [count - 1, *range(FEWEST_CALLS, count - 1 if count <= MOST_IN_A_ROW else 0)]
        if not any(
            _keep(search, kept) for size in sizes for kept in itertools.combinations(range(count), size)
        ):
            return


def _plainer_links(search: Search, step: Step) -> Iterator[Step]:
    """The first link of its kind, and of its group, so that a fault in a whole class is one finding."""
    links = {name: spec.link for name, spec in search.space.chain_spec.links.items()}
    own = links[step.link]
    kin = [name for name, link in links.items() if link.kind == own.kind]
    for name in dict.fromkeys([kin[0], next(name for name in kin if links[name].group == own.group)]):
        if name != step.link:
            known = search.space.chain_spec.links[name].arguments
            yield step._replace(link=name, picks={key: n for key, n in step.picks.items() if key in known})


def _accept(search: Search, index: int, step: Step) -> bool:
    steps = search.recipe.steps
    return step != steps[index] and search.accept(steps=(*steps[:index], step, *steps[index + 1 :]))


def shrink_links(search: Search) -> None:
    """Settles which calls the fault needs."""
    _drop_branches(search)
    for _ in range(2):
        _drop_steps(search)
        before = search.recipe
        for index in range(len(before.steps)):
            _accept(search, index, search.recipe.steps[index]._replace(back=0, joins=0, swaps=False))
            for flag in ("is_returned", "has_constants"):
                _accept(search, index, search.recipe.steps[index]._replace(**{flag: False}))  # type: ignore[arg-type]
            any(_accept(search, index, step) for step in _plainer_links(search, search.recipe.steps[index]))
        if search.recipe == before:
            return


def shrink_steps(search: Search) -> None:
    shrink_links(search)
    for index in range(len(search.recipe.steps)):
        for name, pick in search.recipe.steps[index].picks.items():
            step = search.recipe.steps[index]
            without = {key: n for key, n in step.picks.items() if key != name}
            smaller = [step.picks | {name: small} for small in range(min(pick, _SMALL_PICKS))]
            any(_accept(search, index, step._replace(picks=picks)) for picks in [without, *smaller])

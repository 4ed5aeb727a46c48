"""Grows a pattern into a graph of a dozen calls, a call at a time, each the one that adds the most."""

import itertools
import math
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from harness.core.chains import MOST_CALLS, MOST_IN_A_ROW
from harness.core.recipe import PICK_BITS, Recipe, Step
from harness.generate.chains import takes_mask
from harness.spec.chain import ANY_LINK, Place
from harness.spec.lowerings import lowerings
from harness.spec.op import ChainSpec, LinkSpec

_JOIN = 0.2
_SWAP = 0.3
_CONSTANT = 0.2
# How often a value that is read is returned too.
_RETURNED = 0.25
# How often a graph is its pattern alone. A compiler fuses most where each value is read once.
_BARE = 0.15
# Each call is the best of this many.
_DRAFTS = 64
# A link of this weight is as common as any, so that all runs of the common links come before the others.
_COMMON = 4.0
# What a run of three is still worth each time that it has been made; and what a new pair of StableHLO ops is.
_REPEAT = 0.05
_NEW_PAIR = 0.7
# A run counts as made only this much where a fault could hide: on few elements, or outside plain float32.
_IN_PART = 0.1
MANY = 1024
# Shapes and dtypes bring these into any function.
_INCIDENTAL = frozenset(
    f"stablehlo.{name}" for name in ("broadcast_in_dim", "constant", "convert", "reshape")
)


def drawn_step(name: str, spec: LinkSpec, place: Place, rng: random.Random) -> Step:
    options = [option for option, odds in spec.link.options.items() if rng.random() < odds]
    picks = {key: rng.getrandbits(PICK_BITS) for key in [*spec.args, *options]}
    joins = 1 if place.joins else rng.choice([1, 2, MOST_IN_A_ROW]) * (rng.random() < _JOIN)
    return Step(name, picks, int(place.branches), joins, rng.random() < _SWAP)


@cache
def _lowered(op: str) -> frozenset[str]:
    ops = frozenset(lowerings().ops.get(op, {}).get("jit", op).split())
    return ops - _INCIDENTAL or ops


@dataclass(frozen=True)
class _Node:
    """A value, and the links that led to it."""

    names: tuple[str, ...]
    dtype: str
    # How many of those links came after the first reduction.
    since_reduced: int | None = None


class TreeComposer:
    """Remembers the runs of three links, and the pairs of neighbouring StableHLO ops, that it has made."""

    def __init__(self, spec: ChainSpec, rng: random.Random) -> None:
        self._specs, self._rng, self._branch = spec.links, rng, Place(spec.chain.branches)
        self._runs = defaultdict[tuple[str, ...], float](float)
        self._pairs: set[tuple[str, str]] = set()
        self._candidates = cache(self._fitting)

    def _fitting(self, place: Place, dtype: str) -> tuple[list[str], list[float]]:
        weights = {
            name: min(spec.link.weight, _COMMON) ** 2
            for name, spec in self._specs.items()
            if place.admits(name, spec.link)
            and (dtype == "bool" if takes_mask(spec) else dtype in spec.dtypes)
        }
        return list(weights), list(itertools.accumulate(weights.values()))

    def _neighbours(self, names: tuple[str, ...]) -> set[tuple[str, str]]:
        lowered = [_lowered(self._specs[name].name) for name in names[-2:]]
        return set(itertools.product(lowered[0], lowered[1])) if lowered[1:] else set()

    def _worth(self, names: tuple[str, ...]) -> float:
        run = names[-3:]
        if any(a == b for a, b in itertools.pairwise(run)):
            # The same op twice over is mostly the same as once.
            return 0
        is_new = not self._pairs.issuperset(self._neighbours(names))
        share = math.prod(min(self._specs[name].link.weight / _COMMON, 1) for name in run) ** 2
        return (share * _REPEAT ** self._runs.get(run, 0) if run[2:] else share / 4) + _NEW_PAIR * is_new

    def _best(self, place: Place, starts: list[int], nodes: list[_Node]) -> tuple[int, str] | None:
        """Where a call starts, and its link. A pattern that names its links gets each of them alike."""
        if place is not self._branch and ANY_LINK not in place.words:
            names, _ = self._candidates(place, nodes[starts[0]].dtype)
            return (starts[0], self._rng.choice(names)) if names else None
        drafts = [
            (at, self._rng.choices(names, cum_weights=weights)[0])
            for at in self._rng.choices(starts, k=_DRAFTS)
            for names, weights in [self._candidates(place, nodes[at].dtype)]
            if names
        ]

        def worth(draft: tuple[int, str]) -> float:
            node = nodes[draft[0]]
            return self._worth((*node.names, draft[1])) * (_REPEAT if (node.since_reduced or 0) >= 2 else 1)

        return max(drafts, key=worth, default=None)

    def _after(self, node: _Node, name: str, recipe: Recipe) -> _Node:
        link = self._specs[name].link
        since = (
            (0 if link.group == "total" else None) if node.since_reduced is None else node.since_reduced + 1
        )
        made = _Node((*node.names, name), "bool" if link.gives == "bool" else recipe.dtype, since)
        is_plain = recipe.dtype == "float32" and math.prod(recipe.shape) >= MANY and (since or 0) < 3
        self._runs[made.names[-3:]] += 1 if is_plain else _IN_PART
        self._pairs |= self._neighbours(made.names)
        return made

    def steps(self, pattern: list[Place], recipe: Recipe) -> list[Step]:
        """Whatever no call reads is returned."""
        rng, nodes, steps, read = self._rng, [_Node((), recipe.dtype)], list[Step](), set[int]()
        is_bare = rng.random() < _BARE
        for place in [*pattern, *[self._branch] * (0 if is_bare else MOST_CALLS - len(pattern))]:
            starts = [max(len(nodes) - 1 - place.branches, 0)]
            if place is self._branch:
                # Errors grow along a line of calls, until nothing can be judged.
                starts = [at for at, node in enumerate(nodes) if len(node.names) < MOST_IN_A_ROW]
            if best := self._best(place, starts, nodes):
                at, name = best
                step = drawn_step(name, self._specs[name], place, rng)
                steps.append(step._replace(back=len(nodes) - 1 - at, has_constants=rng.random() < _CONSTANT))
                nodes.append(self._after(nodes[at], name, recipe))
                read.add(at)
        return [
            s._replace(is_returned=at not in read or (not is_bare and rng.random() < _RETURNED))
            for at, s in enumerate(steps, 1)
        ]

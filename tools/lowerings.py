"""Writes specs/jax/lowerings.json: `python -m tools.lowerings`. Run it when the specs or JAX change.

It lowers many signatures of each function, and compiles none. Then it picks a few that meet every goal. A
goal is an op in one dtype: small and in each of its forms, or past 2**14 elements.
"""

import json
import math
import multiprocessing
import random
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import metadata
from typing import Any

from harness.core import dtypes
from harness.core.lowering import RETURN, Lowering, Use
from harness.core.modes import BASIC_MODES, mode_info, takes
from harness.core.profiles import PROFILES
from harness.core.recipe import PICK_BITS, Recipe
from harness.core.records import to_json
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.ladder import plan_signatures, size_limits
from harness.generate.shapes import conform
from harness.plan.cover import SMALL_SHAPE
from harness.spec.arguments import ChoiceArgument
from harness.spec.catalogue import load_catalogue
from harness.spec.lowerings import PATH
from harness.spec.op import OpSpec
from harness.stablehlo.uses import uses_in
from harness.worker import loading, loop
from harness.worker.lowerings import as_text

LARGE = 2**14
# A little more, for the functions that drop an element or a row.
_LARGE_SHAPES = ((LARGE + 27,), (130, 130), (1, 1, LARGE + 27))
# For a function whose work is the product of its inputs' sizes.
_MOST_PAIRS = 2**20
_RANDOM_CALLS = 3
# Among many other ops, a wrong one may have no effect on the result. So a signature meets a goal only if it
# has at most this many more kinds of op than the plainest that does.
_MOST_BYSTANDERS = 3

Goal = tuple[str, ...]


@dataclass(frozen=True)
class Candidate:
    """A signature that a cover may have."""

    recipe: Recipe
    lowering: Lowering
    is_large: bool
    # In compiles of a small module.
    cost: float


@cache
def _worker() -> tuple[loop.Answerer, list[Any]]:
    notices: list[Any] = []
    settings: dict[str, Any] = {"module": "jax.numpy", "adapter": None, "platform": "cpu", "config": {}}
    return loop.Answerer(loading.runner_for(settings), lambda _, arrays: notices.extend(arrays)), notices


def lowering_of(space: Space, recipe: Recipe) -> Lowering:
    """On the JAX of this process. Empty if the signature cannot be traced."""
    answerer, notices = _worker()
    case = space.build(recipe)
    request = (case if case.transforms else replace(case, mode="jit")).request()
    notices.clear()
    with warnings.catch_warnings(action="ignore"):
        answerer.answer(request | {"verb": "lower", "is_whole": False, "with_jaxpr": False}, expand_all(case))
    return uses_in(as_text(notices[0])) if notices else ()


def _ops_when_eager(space: Space, recipe: Recipe) -> set[str]:
    """For a call that cannot be traced. This one does compile."""
    answerer, notices = _worker()
    case = space.build(recipe)
    notices.clear()
    with warnings.catch_warnings(action="ignore"):
        answerer.answer(case.request(), expand_all(case))
    return {use.op for text in notices for use in uses_in(as_text(text))}


def space_of(spec: OpSpec) -> Space:
    modes = tuple(mode for mode in spec.modes_for(spec.dtypes) if mode in BASIC_MODES)
    return Space(spec, spec.dtypes, modes, *size_limits(spec, PROFILES["smoke"], None), "jax")


def _calls(spec: OpSpec, rng: random.Random) -> Iterator[dict[str, int]]:
    """The picks of the plainest call, of one with each option or choice, and of some random ones."""
    yield {}
    for name, argument in spec.arguments.items():
        if isinstance(argument, ChoiceArgument):
            # The first digit of a pick decides whether the value is None.
            yield from ({name: k * (4 if argument.or_none else 1)} for k in range(len(argument.values)))
        elif name in spec.options:
            yield {name: rng.getrandbits(PICK_BITS)}
    if any(argument.kind not in ("array", "broadcast") for argument in spec.arguments.values()):
        for _ in range(_RANDOM_CALLS):
            yield {
                name: rng.getrandbits(PICK_BITS)
                for name in spec.arguments
                if name in spec.args or rng.random() < 0.4
            }


def _small(space: Space) -> Iterator[Recipe]:
    spec, rng = space.spec, random.Random(space.spec.name)
    main = [dtype for dtype in dtypes.OF_ACCELERATORS if dtype in space.dtypes] or space.dtypes[:1]
    calls, shape = list(_calls(spec, rng)), conform(SMALL_SHAPE, spec.shapes)
    for mode in (mode for mode in space.modes if mode != "eager"):
        for dtype in (
            dtype for dtype in space.dtypes if takes(mode, dtype) and (mode == "jit" or dtype == main[0])
        ):
            for picks in (
                calls
                if dtype in main and mode == "jit"
                else [calls[0], *calls[1:][-1:]][: 1 + (dtype in main)]
            ):
                for direction in range(1 + mode_info(mode).differentiates):
                    yield Recipe(spec.name, dtype, mode, shape, picks, transform=direction)


def _is_affordable(space: Space, recipe: Recipe) -> bool:
    case = space.build(recipe)
    sizes = sorted(data.size for data in case.inputs)
    is_narrow = space.spec.cost == "quadratic" and sizes[1:] and math.prod(sizes[-2:]) <= _MOST_PAIRS
    return case.mode == recipe.mode and case.size <= (LARGE + LARGE // 16 if is_narrow else space.cap)


def _candidate(space: Space, recipe: Recipe, *, is_large: bool) -> Candidate:
    lowering = lowering_of(space, recipe) if _is_affordable(space, recipe) else ()
    cost = mode_info(recipe.mode).signature_cost * (1 + len(lowering) / 20) * (1 + space.spec.slow_compile)
    return Candidate(recipe, lowering, is_large, cost)


def survey(name: str) -> tuple[dict[str, set[str]], list[Candidate]]:
    """The function's ops by mode, and its signatures that differ in what they lower to."""
    space = space_of(_catalogue()[name])
    small = {
        each.lowering: each
        for each in reversed([_candidate(space, r, is_large=False) for r in _small(space)])
    }
    found = [each for each in reversed(small.values()) if each.lowering]
    unlike = {frozenset(use[:2] for use in each.lowering): each.recipe for each in reversed(found)}
    for recipe in (r for r in unlike.values() if r.dtype in (*dtypes.OF_ACCELERATORS, space.dtypes[0])):
        for shape in dict.fromkeys(conform(shape, space.spec.shapes) for shape in _LARGE_SHAPES):
            found.append(_candidate(space, replace(recipe, shape=shape, lanes=1), is_large=True))
            if (
                all(use.size > LARGE or use.size == 1 for use in found[-1].lowering)
                and found[-1].lowering[1:]
            ):
                break
    ops: dict[str, set[str]] = {mode: set() for mode in ("jit", *space.modes) if mode != "eager"}
    for each in found:
        ops[each.recipe.mode] |= {use.op for use in each.lowering}
    # Shapes and mixed dtypes bring in further ops.
    for recipe in plan_signatures(
        replace(space, top=100, cap=110), PROFILES["quick"], 0, thin=not space.spec.options
    ):
        own = {use.op for use in lowering_of(space, recipe)}
        is_eager = recipe.mode == "eager"
        ops["jit" if is_eager else recipe.mode] |= own or (
            _ops_when_eager(space, recipe) if is_eager else set()
        )
    # A transform keeps the ops of the function itself.
    return {mode: names | ops["jit"] for mode, names in ops.items()}, found


def _is_telling(use: Use) -> bool:
    """Of the many conversions, those among the accelerators' dtypes and booleans."""
    return " to " not in use.form or {*use.form.split(" to ")} <= {*dtypes.OF_ACCELERATORS, "bool"}


def goals_of(candidate: Candidate, wanted: set[tuple[str, str]]) -> set[Goal]:
    """`wanted` are pairs of an op and a dtype."""
    uses = [use for use in candidate.lowering if use[:2] in wanted]
    if candidate.is_large:
        return {(use.op, use.dtype, "large") for use in uses if use.size > LARGE}
    return {(use.op, use.dtype, "small", use.form * _is_telling(use)) for use in uses}


def cover(met: Sequence[tuple[Candidate, set[Goal]]]) -> list[Candidate]:
    """Greedy: the most goals for its cost, again and again. Then those that later ones made needless go."""
    kinds = [len({use.op for use in candidate.lowering}) for candidate, _ in met]
    least: dict[Goal, int] = {}
    for count, (_, goals) in zip(kinds, met, strict=True):
        least |= {goal: min(count, least.get(goal, count)) for goal in goals}
    offers = [
        (candidate, {goal for goal in goals if count <= least[goal] + _MOST_BYSTANDERS})
        for count, (candidate, goals) in zip(kinds, met, strict=True)
    ]
    left, chosen = set(least), []
    while offers := [offer for offer in offers if offer[1] & left]:
        chosen.append(max(offers, key=lambda offer: len(offer[1] & left) / offer[0].cost))
        left -= chosen[-1][1]
    for offer in list(chosen):
        if offer[1] <= set().union(*(other[1] for other in chosen if other is not offer)):
            chosen.remove(offer)
    return [candidate for candidate, _ in chosen]


def _pairs(candidates: Iterable[Candidate]) -> set[tuple[str, str]]:
    return {(use.op, use.dtype) for each in candidates for use in each.lowering if use.op != RETURN}


def covers(candidates: Sequence[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
    """That of `smoke`, and that of the pairs which it leaves."""
    pairs = _pairs(candidates)
    wanted = {pair for pair in pairs if pair[1] in dtypes.OF_ACCELERATORS}
    # An op that takes none of those, such as `real`, is met in its simplest dtype. A token has no dtype.
    for op in {op for op, _ in pairs} - {op for op, _ in wanted}:
        own = sorted(pair for pair in pairs if pair[0] == op)
        wanted.add(next(((op, dtype) for dtype in dtypes.ALL if (op, dtype) in pairs), own[0]))
    # A backend without 64-bit types has to be able to run it, but for an op that always has those.
    narrow = [each for each in candidates if dtypes.NEED_X64.isdisjoint(use.dtype for use in each.lowering)]
    unmet = {op for op, _ in pairs} - {op for op, _ in _pairs(narrow)}
    narrow += [
        each
        for each in candidates
        if each.recipe.dtype not in dtypes.NEED_X64 and any(use.op in unmet for use in each.lowering)
    ]
    smoke = cover([(each, goals_of(each, wanted)) for each in narrow])
    others = pairs - _pairs(smoke)
    small = (each for each in candidates if not each.is_large)
    return smoke, cover([(each, {goal[:2] for goal in goals_of(each, others)}) for each in small])


@cache
def _catalogue() -> dict[str, OpSpec]:
    return load_catalogue().ops


def _by_function(candidates: Iterable[Candidate]) -> dict[str, list[Any]]:
    recipes = defaultdict(list)
    for each in sorted(candidates, key=lambda each: (each.recipe.op, each.is_large, repr(each.recipe))):
        recipes[each.recipe.op].append(json.loads(to_json(each.recipe, brief=True)))
    return recipes


def _section(name: str, rows: dict[str, Any]) -> str:
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in rows.items())
    return f'"{name}": {{\n' + ",\n".join(lines) + "\n}"


def main() -> None:
    # A collective is planned without the table.
    specs = {name: spec for name, spec in _catalogue().items() if not spec.is_collective}
    names = sorted(name for name, spec in specs.items() if not spec.alias)
    with multiprocessing.get_context("spawn").Pool() as pool:
        surveyed = dict(zip(names, pool.map(survey, names, chunksize=4), strict=True))
    smoke, others = covers([each for _, found in surveyed.values() for each in found])
    ops = {
        name: {
            mode: " ".join(sorted(found)) for mode, found in surveyed[specs[name].alias or name][0].items()
        }
        for name in sorted(specs)
    }
    sections: dict[str, dict[str, Any]] = {
        "ops": ops,
        "smoke": _by_function(smoke),
        "other_dtypes": _by_function(others),
    }
    parts = [f'"jax": "{metadata.version("jax")}"', *(_section(*each) for each in sections.items())]
    PATH.write_text("{\n" + ",\n".join(parts) + "\n}\n")
    print(f"{len(smoke)} signatures in smoke, and {len(others)} for the other dtypes")


if __name__ == "__main__":
    main()

"""Lets Hypothesis choose, field by field, between a recipe's simplest value and its failing one."""

from typing import Any

from harness.core.modes import PLAIN_MODES, SHARDED
from harness.generate.seeded import fewest
from harness.triage.minimise.search import Search

# Small picks to try for an argument that has to stay.
_SMALL_PICKS = 4


def shrink_layouts(search: Search) -> None:
    layouts = search.recipe.layouts
    if not layouts or search.accept(layouts=()):
        return
    # Rows that repeat are other values, too.
    if "broadcast" in layouts and any(search.accept(layouts=(), values=name) for name in ("ones", "ties")):
        return
    each = [layouts[i % len(layouts)] for i in range(len(search.case.inputs))]
    for i in range(len(each) if each[1:] else 0):
        if search.accept(layouts=(*each[:i], "contiguous", *each[i + 1 :])):
            each[i] = "contiguous"


def shrink_stack(search: Search) -> None:
    """To one of the modes that the call's is made of, or else to the plainest way to make it."""
    recipe, case = search.recipe, search.case
    if not (case.stack or case.sharding):
        return
    direction = int(case.ways[:1] == ("jvp",))
    for mode in (mode for mode in case.basic_modes if mode in search.space.modes):
        if any(search.accept(mode=mode, stack="", transform=each) for each in (direction, recipe.transform)):
            return
    if case.mode == SHARDED:
        search.accept(stack="")
        search.accept(mesh=(2,))


def shrink_fields(search: Search) -> None:
    # A fault in one dtype may have been met through a second operand that has it.
    others = {data.dtype for data in search.case.inputs if data.operand and not data.weak} - {
        search.recipe.dtype
    }
    any(search.accept(dtype=dtype, picks={}) for dtype in search.space.dtypes if dtype in others)
    recipe, space = search.recipe, search.space
    simplest = {"dtype": space.dtypes[0], "mode": space.modes[0], "values": "ones", "explicit": ()}
    fields = [name for name, value in simplest.items() if getattr(recipe, name) != value]

    def changes(kept: tuple[bool, ...]) -> dict[str, Any]:
        picks = {
            name: pick
            for keep, (name, pick) in zip(kept[len(fields) :], recipe.picks.items(), strict=True)
            if keep
        }
        return {"picks": picks} | {
            n: getattr(recipe, n) if k else simplest[n] for k, n in zip(kept, fields, strict=False)
        }

    def enough(kept: tuple[bool, ...]) -> bool:
        variant = search.variant(**changes(kept))
        return space.build(variant).size <= search.case.size and search.fails(variant) is not None

    count = len(fields) + len(recipe.picks)
    if count and not search.accept(**changes((False,) * count)):
        search.accept(**changes(fewest(count, enough)))
    # An option that is there only because another requires it may be the one that matters.
    for name in [name for name in search.recipe.picks if space.spec.arguments[name].requires]:
        picks = dict.fromkeys(space.spec.arguments[name].requires, 0) | search.recipe.picks
        search.accept(picks={other: pick for other, pick in picks.items() if other != name})
    if search.recipe.values != "ones":
        any(search.accept(values=values, seed=0) for values in ("ones", "ramp"))
    if search.recipe.mode not in PLAIN_MODES:
        any(search.accept(transform=small) for small in range(min(search.recipe.transform, _SMALL_PICKS)))
    for name, pick in search.recipe.picks.items():
        any(
            search.accept(picks=search.recipe.picks | {name: small})
            for small in range(min(pick, _SMALL_PICKS))
        )

"""Finds the elements that matter, and makes the others plain."""

import math

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.traits import SMALL
from harness.generate.arrays import expand, format_number, parse_number
from harness.generate.seeded import fewest
from harness.generate.values import TOKENS, number_for, token_for
from harness.triage.minimise.search import Search

_SPECIALS = ("nan", "inf", "-inf", "min", "max", "0")


def _token(array: Array, index: int) -> str:
    element = array.reshape(-1)[index]
    return token_for(element) if dtypes.info(array.dtype.name).in_numpy else format_number(float(element))


def _inputs(search: Search) -> list[Array]:
    """Under vmap, those of the lane that was wrong."""
    lane = search.failure.assertion and search.failure.assertion.lane
    return [expand(data.lane(lane or 0)) for data in search.case.inputs]


def _is_plain(search: Search) -> bool:
    return search.recipe.values == "ones" and not search.recipe.explicit


def isolate_element(search: Search) -> None:
    """Try one position of the inputs alone: the one that was wrong, or else the last."""
    if search.case.size <= 1 or _is_plain(search) or not search.case.inputs:
        return
    try:
        arrays = np.broadcast_arrays(*_inputs(search))
    except ValueError:
        return
    assertion = search.failure.assertion
    for index in [*(assertion.indices[:1] if assertion else ()), arrays[0].size - 1]:
        if 0 <= index < arrays[0].size:
            at = np.unravel_index(index, arrays[0].shape)
            explicit = tuple((i, 0, _token(np.asarray(array[at]), 0)) for i, array in enumerate(arrays))
            if search.accept(shape=(1,), values="ones", explicit=explicit):
                return


def isolate_special(search: Search) -> None:
    """In a case too large to spell out, try one special value among plain ones."""
    if search.case.size <= SMALL or (
        search.recipe.values in ("ones", "ramp") and len(search.recipe.explicit) <= 1
    ):
        return
    for which, array in enumerate(_inputs(search)):
        dtype = array.dtype.name
        for token in _SPECIALS[0 if dtypes.is_inexact(dtype) else 3 :]:
            number = np.array(parse_number(number_for(token, dtype))).astype(array.dtype)
            where = np.flatnonzero(np.isnan(array) if token == "nan" else array == number)
            for position in (0, -1, int(where[0])) if where.size else ():
                if any(
                    search.accept(values=base, explicit=((which, position, token),))
                    for base in ("ones", "ramp")
                ):
                    return


def shrink_elements(search: Search) -> None:
    """Spell a small case out, then drop and round its elements."""
    if (
        search.case.size > SMALL
        or _is_plain(search)
        or (search.recipe.values == "ramp" and not search.recipe.explicit)
    ):
        return
    arrays = _inputs(search)
    spelled = [(i, at, _token(array, at)) for i, array in enumerate(arrays) for at in range(array.size)]
    if not search.accept(
        values="ones", explicit=tuple(item for item in spelled if item[2] not in ("1", "1.0"))
    ):
        return
    _remove_positions(search)
    explicit = search.recipe.explicit

    def only(kept: tuple[bool, ...]) -> tuple[tuple[int, int, str], ...]:
        return tuple(item for keep, item in zip(kept, explicit, strict=True) if keep)

    if explicit:
        search.accept(
            explicit=only(
                fewest(len(explicit), lambda k: bool(search.fails(search.variant(explicit=only(k)))))
            )
        )
    for index, (which, position, text) in enumerate(search.recipe.explicit):
        before, after = search.recipe.explicit[:index], search.recipe.explicit[index + 1 :]
        dtype = next((data.dtype for data in search.case.inputs[which:]), "")
        any(
            search.accept(explicit=(*before, (which, position, plainer), *after))
            for plainer in _plainer(text, dtype)
        )


def _remove_positions(search: Search) -> None:
    """Shorten a vector from anywhere, where bisection only cuts its end."""
    if len(search.recipe.shape) != 1:
        return
    for gone in reversed(range(search.recipe.shape[0])):
        if (length := search.recipe.shape[0]) > 1:
            full = {i for i, data in enumerate(search.case.inputs) if data.size == length}
            left = [item for item in search.recipe.explicit if item[0] not in full or item[1] != gone]
            moved = tuple((i, at - (i in full and at > gone), text) for i, at, text in left)
            search.accept(shape=(length - 1,), explicit=moved)


def _plainer(text: str, dtype: str) -> list[str]:
    candidates = ["2", "3", "-1"]
    if text == "min" and dtype in dtypes.SIGNED:
        # The least integer is a need only if its neighbours pass.
        candidates += [str(dtypes.integer_range(dtype)[0] + step) for step in (1, 2)]
    if text not in TOKENS:
        number = parse_number(text)
        if isinstance(number, float) and math.isfinite(number):
            candidates += [repr(float(f"{number:.{digits}g}")) for digits in (1, 3)]
        same = [i for i, candidate in enumerate(candidates) if parse_number(candidate) == number]
        return candidates[: same[0]] if same else candidates
    return candidates

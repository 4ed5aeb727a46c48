"""Makers of subscripts, and of the slices, index arrays and masks in them."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from harness.core import dtypes
from harness.core.case import Data, Term, term_of
from harness.core.recipe import Pick
from harness.generate.arrays import expand
from harness.generate.context import Context, Maker
from harness.generate.operands import within
from harness.generate.parameters import in_range, index_dtype
from harness.generate.shapes import Shape
from harness.spec.arguments import ShapeArgument
from harness.worker.terms import value_of

_STRUCTURES = "indexing/structures.py"
# However few elements there are to choose from, an index array that may repeat itself can be this long.
_FEW = 6


@dataclass(frozen=True)
class IndexRules:
    """What a call asks of its indices."""

    # Within the axis; up to its length beyond either end; or out to the limits of their dtype.
    reach: Literal["inside", "beyond", "far"] = "inside"
    # No position twice in the whole array, or in any line of it that is no longer than the axis.
    distinct: Literal["overall", "in_lines"] | None = None
    ascending: bool = False
    negative: bool = True


def any_slice(length: int, pick: Pick) -> slice:
    """A slice of an axis of this length."""
    ends = [None, 1, -1, length // 2, length + 2, -length - 2, 0]
    start, stop, step = pick.one([None, *ends]), pick.one([None, None, *ends]), pick.one([None, 2, -1, 1, -3])
    # Most pairs of ends select nothing, and an empty result says little.
    if not range(length)[start:stop:step] and pick.one([True] * 7 + [False]):
        return slice(None, None, step)
    return slice(start, stop, step)


def _window(length: int, rules: IndexRules, pick: Pick) -> tuple[int, int]:
    """The least and the greatest index."""
    inside, signed = rules.reach == "inside", rules.negative and not rules.ascending
    if rules.distinct:
        # Any `length` integers in a row are different positions.
        starts = [0, -(length // 2), -length] if inside else [(length + 1) // 2, length // 2 - 2 * length]
        low = pick.one(starts if signed else starts[:1])
        return low, low + length - 1
    reach = length if inside else 2 * length + 1
    crowded = inside and pick.one([False, False, False, True])
    return (0, min(length - 1, 2)) if crowded else (-reach * signed, reach - 1)


def index_array(
    context: Context, name: str, shape: Shape, length: int, rules: IndexRules, pick: Pick, dtype: str = ""
) -> Term:
    """Indices into an axis of this `length`."""
    low, high = _window(max(length, 1), rules, pick)
    dtype = dtype or index_dtype(context, pick)
    least, most = dtypes.integer_range(dtype)
    if rules.distinct:
        if low < least == 0:
            low, high = 0, high - low
        dtype = dtype if least <= low and high <= most else "int32"
    elif length > most and pick.one([True, True, True, False]):
        # A narrow dtype reaches only the start of a long axis.
        dtype = "int32"
    least, most = dtypes.integer_range(dtype)
    fields: dict[str, Any] = {"sort": rules.ascending}
    size = math.prod(shape)
    if rules.distinct and size > 1:
        structure = f"{_STRUCTURES}:distinct_{rules.distinct}"
        fields |= {"structure": structure, "edits": ((0, str(high)), (1, str(low)))}
    elif rules.reach == "far" and size > 2 and not rules.ascending and pick.flag():
        fields["edits"] = ((0, str(most)), (1, str(min(most, 2**32))), (size - 1, str(least)))
    return context.integers(name, shape, low, high, dtype, **fields)


def index_shape(most: int, rules: IndexRules, pick: Pick) -> Shape:
    """A shape of at most `most` elements, or of a few where they may repeat."""
    most = most if rules.distinct or not most else max(most, _FEW)
    shapes: list[Shape] = [(most,), (most,), (most,), (min(most, 2),), (min(most, 5),), (min(most, 1),), (0,)]
    if not rules.ascending:
        shapes += [(2, most // 2), (most // 3, 3), (most // 4, 2, 2)]
    return pick.one(shapes)


def counted_mask(context: Context, name: str, shape: Shape, pick: Pick) -> tuple[Term, int]:
    """A mask, and how many of its elements are true. Every input has as many, so they share a compile."""
    size = math.prod(shape)
    values, count = pick.one([("ordinary", (size + 1) // 2)] * 4 + [("limits", size), ("near", 0)])
    fields: dict[str, Any] = {"structure": f"{_STRUCTURES}:half_true"} if values == "ordinary" else {}
    if context.mode != "eager":
        fields |= {"static": True, "seed": 0}
    return context.mask(name, shape, values=values, **fields), count


def _true_count(mask: Data) -> int:
    """The count of a mask from `counted_mask`, without making it."""
    return (mask.size + 1) // 2 if mask.structure else mask.size * (float(mask.params[0]) > 0)


def _separated(rank: int, pick: Pick) -> list[str]:
    """Two index arrays with something between them, which sends their axes to the front of the result."""
    between = pick.one(["ellipsis", "new", "ellipsis", *["slice"] * 2 * (rank > 2)])
    spare = rank - 2 - (between == "slice")
    before = pick.one(range(1, spare + 1)) if spare else 0
    first, second = pick.one(
        [("array", "array"), ("array", "array"), ("integer", "array"), ("array", "mask")]
    )
    return [*(["slice"] * before or ["new"]), first, between, second, *["slice"] * (spare - before)]


def _mixed(rank: int, style: str, pick: Pick) -> list[str]:
    """Any mixture, with at least one part of this `style`."""
    among = {"slice": ["slice", "slice", "integer"], "array": ["array", "array", "slice", "slice", "integer"]}
    roles = [pick.one(among.get(style, ["slice", "slice", "slice", "array", "integer"])) for _ in range(rank)]
    if rank and style != "slice":
        start = pick.one(range(rank))
        width = pick.one(range(rank - start, 0, -1)) if style == "mask" else 1
        roles[start : start + width] = [style] * width
    start = pick.one(range(rank, -1, -1))
    whole = next((i for i in range(start, rank) if roles[i] != "slice"), rank)
    if pick.flag() and not (0 < start < rank and roles[start - 1] == roles[start] == "mask"):
        roles[start:whole] = ["ellipsis", *["skipped"] * (whole - start)]
    elif whole == rank:
        del roles[start:]
    for extra in pick.one([[], [], [], [], ["new"], ["new"], ["new", "new"], ["flag"], ["new", "flag"]]):
        gaps = [i for i in range(len(roles) + 1) if roles[max(i - 1, 0) : i + 1] != ["mask", "mask"] or not i]
        roles.insert(pick.one(gaps), extra)
    return roles


def _axes(roles: list[str], shape: Shape) -> list[tuple[str, int]]:
    """Each role with the length of its axis, or 1 if it has none. Only a slice can index an empty axis."""
    lengths = iter(shape)
    pairs = [(role, 1 if role in ("new", "flag", "ellipsis") else next(lengths)) for role in roles]
    return [("slice" if role in ("array", "integer") and not n else role, n) for role, n in pairs]


def _integer(context: Context, name: str, length: int, rules: IndexRules, pick: Pick) -> Term:
    if pick.one([False, False, True]):
        return index_array(context, name, (), length, rules, pick)
    if rules.reach != "inside" and pick.one([False, False, True]):
        return pick.one([length, -length - 1])
    index = in_range(length, pick)
    return index if rules.negative else index % length


def _narrow_beside_wide(context: Context, name: str, rules: IndexRules, pick: Pick) -> tuple[Any, ...]:
    """One element. The shortest axis has an index of 8 bits, which could not hold the others."""
    shape, inside = context.shape, replace(rules, reach="inside")
    parts: list[Any] = [pick.one([length - 1, length // 2]) for length in shape]
    axis, dtype = shape.index(min(shape)), pick.one(["int8", "uint8"])
    parts[axis] = index_array(context, f"{name}{axis}", (), min(shape[axis], 127), inside, pick, dtype)
    return tuple(parts)


def subscript(context: Context, name: str, rules: IndexRules, pick: Pick) -> Any:
    """A key whose result is no larger than the case's array, unless both are tiny."""
    rank = len(context.shape)
    if rank > 1 and min(context.shape) > 0 and max(context.shape) > 128 and pick.one([False] * 3 + [True]):
        return _narrow_beside_wide(context, name, rules, pick)
    style = pick.one(["array", "slice", "separated", "mask", "array", "separated", "slice"])
    if style == "separated":
        roles = _separated(rank, pick) if rank > 1 else _mixed(rank, "array", pick)
    else:
        roles = _mixed(rank, style, pick)
    axes = _axes(roles, context.shape)
    arrays, masked = ([i for i, (role, _) in enumerate(axes) if role == kind] for kind in ("array", "mask"))
    made: dict[int, Any] = {}
    # One mask or array sets the shape and keeps the positions distinct; the rest broadcast to it.
    joint: Shape = ()
    if masked:
        made[masked[0]], count = counted_mask(context, name, tuple(axes[i][1] for i in masked), pick)
        joint = (count,)
    elif arrays:
        first = max(arrays, key=lambda i: axes[i][1])
        most = axes[first][1] if rules.distinct else math.prod(axes[i][1] for i in arrays)
        joint = index_shape(most, rules, pick)
        # The first array of an open mesh has only the first of the axes.
        is_mesh = len(arrays) > 1 and not rules.distinct and pick.flag()
        own = (joint[0], *(1 for _ in joint[1:])) if is_mesh else joint
        made[first] = index_array(context, f"{name}{first}", own, axes[first][1], rules, pick)
    for i, (role, length) in enumerate(axes):
        if role == "array" and i not in made:
            others = replace(rules, distinct=None)
            made[i] = index_array(context, f"{name}{i}", within(joint, pick), length, others, pick)
        elif role == "integer":
            made[i] = _integer(context, f"{name}{i}", length, rules, pick)
        elif role == "slice":
            made[i] = any_slice(length, pick)
        elif role == "flag":
            made[i] = bool(joint) or not pick.flag()
        elif role in ("new", "ellipsis"):
            made[i] = None if role == "new" else Ellipsis
    parts = tuple(made[i] for i in sorted(made))
    return parts[0] if len(parts) == 1 else parts


def selected_shape(context: Context, name: str) -> Shape:
    """The shape that the subscript `name` selects from the case's array.

    NumPy works it out on stand-ins that take no memory, as a plan has thousands of large cases.
    """

    def stand_in(data: Data) -> Any:
        if data.dtype != "bool" or data.operand or not data.shape:
            return expand(data) if data.dtype == "bool" and not data.shape else np.broadcast_to(0, data.shape)
        return [np.broadcast_to(0, (_true_count(data),))] * len(data.shape)

    found = value_of(term_of(context.value(name)), [stand_in(data) for data in context.inputs])
    parts: list[Any] = []
    for part in found if type(found) is tuple else [found]:
        parts += part if type(part) is list else [0 if type(part) is int else part]
    if any(np.size(part) == 0 for part in parts):
        return np.shape(np.broadcast_to(False, context.shape)[tuple(parts)])
    # With an empty axis in front nothing is gathered. Only the arrays' axes, none empty, can come before it.
    shape = list(np.empty((0, *context.shape), bool)[(slice(None), *parts)].shape)
    shape.remove(0)
    return tuple(shape)


def key(context: Context, name: str, argument: ShapeArgument, pick: Pick) -> Any:
    return subscript(context, name, IndexRules(), pick)


MAKERS: dict[str, Maker] = {"key": key}

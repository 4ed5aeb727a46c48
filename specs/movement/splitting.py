"""Arguments of the ops that take an array apart, into few enough results to compile quickly."""

from typing import Any

from harness.authoring import Context, Pick, Term

_MOST_RESULTS = 8


def _length(context: Context) -> int:
    if "axis" in context.spec.options:
        return context.shape[context.axis("axis")]
    axis = {"vsplit": 0, "hsplit": 1, "dsplit": 2}[context.spec.name]
    return context.shape[min(axis, len(context.shape) - 1)]


def _indices(context: Context, name: str, pick: Pick) -> Any:
    n = _length(context)
    rising = [[n // 2], [n // 3, n // 2], [n // 4, n // 4, n - n // 4], [0, n], [max(n - 1, 0)], []]
    # NumPy reads each pair as a slice, so they may be negative, too large or out of order.
    sliced = [[-1], [n // 2, n + 2], [n - n // 3, n // 3]]
    indices = pick.one([*rising, *rising, *sliced])
    form = pick.one(["list", "tuple", "array"])
    if form == "array":
        return context.literal(name, indices, "int32", static=True)
    return tuple(indices) if form == "tuple" else indices


def cuts(context: Context, name: str, pick: Pick) -> Any:
    if pick.flag():
        return pick.one([n for n in range(_MOST_RESULTS, 0, -1) if _length(context) % n == 0])
    return _indices(context, name, pick)


def uneven_cuts(context: Context, name: str, pick: Pick) -> Any:
    if pick.one([False, False, True]):
        return _indices(context, name, pick)
    return pick.one([3, 2, 4, 5, 7, 1])


def short_stack(context: Context, name: str, pick: Pick) -> Term:
    """An array that is short along the axis. The rest of a long axis moves to a new one."""
    shape, axis = list(context.shape), context.axis("axis")
    if (length := shape[axis]) > _MOST_RESULTS:
        shape[axis] = count = pick.one([3, 2, 5, 1])
        # At the end that the axis is not counted from.
        shape.insert(0 if axis < 0 else len(shape), -(-length // count))
    return context.array(name, tuple(shape))

"""Arguments of the functions of `lax` that move or make elements. No axis of theirs may be negative."""

import math

from harness.authoring import Context, Pick, Shape, Term


def own_shape(context: Context, name: str, pick: Pick) -> Shape:
    return context.shape


def own_dtype(context: Context, name: str, pick: Pick) -> Term:
    return {"dtype": context.dtype}


def size(context: Context, name: str, pick: Pick) -> int:
    return math.prod(context.shape)


def element(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, ())


def one_axis(context: Context, name: str, pick: Pick) -> int:
    """The simplest is the longest."""
    return pick.one(sorted(range(len(context.shape)), key=lambda axis: -context.shape[axis]))


def later_axis(context: Context, name: str, pick: Pick) -> int:
    return pick.one(range(len(context.shape), context.value("axis"), -1))


def some_axes(context: Context, name: str, pick: Pick) -> Shape:
    """The simplest is all of them."""
    return tuple(axis for axis in range(len(context.shape)) if not pick.flag())


def unit_axes(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(axis for axis in some_axes(context, name, pick) if context.shape[axis] == 1)


def leading_axes(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(range(min(pick.one([1, 2]), len(context.shape))))


def order(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(pick.shuffled(range(len(context.shape))[::-1]))


def new_sizes(context: Context, name: str, pick: Pick) -> Shape:
    return pick.one([(math.prod(context.shape),), tuple(pick.shuffled(context.shape[::-1]))])


def higher_rank(context: Context, name: str, pick: Pick) -> int:
    return min(len(context.shape) + pick.one([1, 0, 3]), context.spec.shapes.max_rank)


def repeats(context: Context, name: str, pick: Pick) -> Shape:
    doubled = one_axis(context, name, pick) if context.shape else None
    return tuple(1 + (axis == doubled) for axis in range(len(context.shape)))


def stretchable(context: Context, name: str, pick: Pick) -> Term:
    kept = context.value("broadcast_dimensions")
    return context.array(name, tuple(1 if pick.flag() else context.shape[axis] for axis in kept))


def _start(length: int, pick: Pick) -> int:
    return min(pick.one([1, 0, length // 2, length]), length)


def _limit(first: int, length: int, pick: Pick) -> int:
    return min(max(pick.one([length, length - 1, first + 1, first]), first), length)


def starts(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(min(_start(length, pick), max(length - 1, 0)) for length in context.shape)


def limits(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(
        _limit(*ends, pick) for ends in zip(context.value("start_indices"), context.shape, strict=True)
    )


def strides(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(pick.one([2, 1, 3, 8]) for _ in context.shape)


def _length(context: Context) -> int:
    return int(context.shape[context.value("axis")])


def start(context: Context, name: str, pick: Pick) -> int:
    return _start(_length(context), pick)


def limit(context: Context, name: str, pick: Pick) -> int:
    return _limit(context.value("start_index"), _length(context), pick)


def position(context: Context, name: str, pick: Pick) -> int:
    return pick.one([_length(context) // 2, 0, -1, -_length(context)])


def piece_lengths(context: Context, name: str, pick: Pick) -> Shape:
    length = _length(context)
    first = _start(length, pick)
    return first, (length - first) // 2, (length - first + 1) // 2


def pieces(context: Context, name: str, pick: Pick) -> list[Term]:
    axis, shape = context.value("axis"), context.shape
    lengths = [shape[axis], *(pick.one([1, 3, 0, shape[axis]]) for _ in range(pick.one([1, 2, 0])))]
    shapes = [(*shape[:axis], min(length, shape[axis]), *shape[axis + 1 :]) for length in lengths]
    return [context.array(f"{name}{i}", each) for i, each in enumerate(shapes)]


def layers(context: Context, name: str, pick: Pick) -> list[Term]:
    return [context.array(f"{name}{i}", context.shape) for i in range(pick.one([2, 1, 3]))]


def stacked(context: Context, name: str, pick: Pick) -> Term:
    count = pick.one([2, 1])
    return context.array(name, (*context.shape, count) if context.value("axis") else (count, *context.shape))


def index_vectors(context: Context, name: str, pick: Pick) -> tuple[Term, ...]:
    lengths = [context.shape[axis] for axis in context.value("axes")]
    count = min(pick.one([5, 1, 64]), math.prod(lengths))
    return tuple(context.integers(f"{name}{i}", (count,), 0, n - 1) for i, n in enumerate(lengths))

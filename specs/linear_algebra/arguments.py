"""Arguments whose shapes or values depend on one another."""

import math
from typing import Any

from harness.authoring import (
    OMIT,
    ArrayArgument,
    Context,
    Pick,
    Shape,
    Shapes,
    Term,
    batch_beside,
    columns,
    conform,
    dtypes,
    operand,
    with_rank,
)

_FINITE = ArrayArgument(kind="array", domain=(-1e308, 1e308))
# The product of two arrays of up to this size is still small.
_SMALL = 300
_ACCUMULATORS = (
    ("float16", "float32", "float64"),
    ("bfloat16", "float32", "float64"),
    ("int8", "int16", "int32", "int64"),
    ("uint8", "uint16", "uint32", "uint64"),
    ("complex64", "complex128"),
)


def _size(context: Context) -> int:
    return math.prod(context.shape)


def _second(context: Context, name: str, shape: Shape, pick: Pick, *, scalars: bool = False) -> Term:
    """An operand that sometimes has another dtype, or with `scalars` is sometimes a Python number."""
    # These functions of NumPy's read a Python integer as int64, and so do not wrap as promotion says.
    scalars = scalars and (context.library == "jax" or dtypes.is_inexact(context.dtype))
    return operand(context, name, shape, ArrayArgument(kind="array", dtype="mixed", scalars=scalars), pick)


def _structured(context: Context, name: str, structure: str) -> Term:
    square = conform(context.shape, Shapes(square=True))
    return context.array(name, square, structure=f"linear_algebra/structures.py:{structure}")


def _split(length: int, count: int, pick: Pick) -> Shape:
    """`count` lengths with this product."""
    if count <= 1:
        return (length,) * count
    first = pick.one([n for n in range(min(length, 16), 0, -1) if length % n == 0] or [1])
    return (first, *_split(length // first, count - 1, pick))


def _free_axes(context: Context, inner: int, pick: Pick) -> Shape:
    """The axes of a right-hand operand that are not summed over."""
    return _split(columns(inner, _size(context), pick), pick.one([1, 0, 1, 2]), pick)


def _with_axis(batch: Shape, axis: int, length: int) -> Shape:
    """`batch` with a new axis at this index, after enough leading axes for there to be one."""
    batch = with_rank(batch, axis if axis >= 0 else -axis - 1, len(batch) + abs(axis))
    at = axis % (len(batch) + 1)
    return (*batch[:at], length, *batch[at:])


def _beside(context: Context, batch: Shape, axis: int, length: int, pick: Pick) -> Shape:
    return _with_axis(batch_beside(batch, _size(context), pick), axis, length)


def accumulator(context: Context, name: str, pick: Pick) -> Any:
    """A dtype of the operands' kind that is at least as wide."""
    if any(data.dtype != context.dtype for data in context.inputs):
        return OMIT
    ladder = next((each for each in _ACCUMULATORS if context.dtype in each), (context.dtype,))
    wider = [dtype for dtype in ladder[ladder.index(context.dtype) + 1 :] if dtype in context.allowed]
    return {"dtype": pick.one([*wider, context.dtype])}


def dot_right(context: Context, name: str, pick: Pick) -> Term:
    if not context.shape:
        return _second(context, name, pick.one([(), (3,), (2, 3)]), pick, scalars=True)
    inner = context.shape[-1]
    free = _free_axes(context, inner, pick)
    shape = pick.one([(*free[:-1], inner, *free[-1:])] * 7 + [()])
    return _second(context, name, shape, pick, scalars=not shape)


def inner_right(context: Context, name: str, pick: Pick) -> Term:
    inner = context.shape[-1] if context.shape else 2
    shape = pick.one([(*_free_axes(context, inner, pick), inner)] * 7 + [()])
    return _second(context, name, shape, pick, scalars=not shape)


def vdot_right(context: Context, name: str, pick: Pick) -> Term:
    shape = pick.one([context.shape, (_size(context),), context.shape[::-1]])
    return _second(context, name, shape, pick, scalars=not shape)


def vecdot_right(context: Context, name: str, pick: Pick) -> Term:
    axis, batch = context.axis("axis"), list(context.shape)
    length = batch.pop(axis)
    return _second(context, name, _beside(context, tuple(batch), axis, length, pick), pick)


def matvec_vector(context: Context, name: str, pick: Pick) -> Term:
    return _second(context, name, _beside(context, context.shape[:-2], -1, context.shape[-1], pick), pick)


def vecmat_vector(context: Context, name: str, pick: Pick) -> Term:
    return _second(context, name, _beside(context, context.shape[:-2], -1, context.shape[-2], pick), pick)


def tensordot_axes(context: Context, name: str, pick: Pick) -> Any:
    """A count, a pair of axes, or a pair of tuples. The right-hand operand gets one axis more."""
    rank = len(context.shape)
    count = min(pick.one([1, 2, 1, 0, 3]), rank)
    if pick.one([True, False, False]):
        return count
    left, right = (
        tuple(axis - n * pick.flag() for axis in pick.shuffled(range(n))[:count]) for n in (rank, count + 1)
    )
    return (left[0], right[0]) if count == 1 and pick.flag() else (left, right)


def _tensordot_shape(context: Context) -> Shape:
    return context.shape if context.given("axes") else with_rank(context.shape, 2, len(context.shape) + 2)


def tensordot_left(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _tensordot_shape(context))


def tensordot_right(context: Context, name: str, pick: Pick) -> Term:
    shape, axes = _tensordot_shape(context), context.value("axes") if context.given("axes") else 2
    if isinstance(axes, int):
        shared = shape[len(shape) - axes :]
        return _second(context, name, (*shared, *_free_axes(context, math.prod(shared), pick)), pick)
    left, right = (each if isinstance(each, tuple) else (each,) for each in axes)
    lengths = [columns(math.prod(shape[axis] for axis in left), _size(context), pick)] * (len(left) + 1)
    for own, other in zip(right, left, strict=True):
        lengths[own] = shape[other]
    return _second(context, name, tuple(lengths), pick)


def chain(context: Context, name: str, pick: Pick) -> list[Term]:
    """Two to five factors. Those after the second are narrow, so that the reference stays quick."""
    inner = context.shape[-1]
    sides = [inner, columns(inner, _size(context), pick)]
    sides += [pick.one([3, 1, 2, 5]) for _ in range(pick.one([1, 0, 1, 2, 3]))]
    shapes = [tuple(sides[i : i + 2]) for i in range(len(sides) - 1)]
    if pick.one([False, False, True]):
        shapes[-1] = shapes[-1][:1]
    first = context.array(f"{name}0", context.shape)
    # NumPy promotes each product by itself, so a longer chain of mixed dtypes depends on the order.
    kind = ArrayArgument(kind="array", dtype="mixed" if len(shapes) == 1 else "case")
    return [first, *(operand(context, f"{name}{i}", shape, kind, pick) for i, shape in enumerate(shapes, 1))]


def exponent(context: Context, name: str, pick: Pick) -> int:
    return pick.one(
        [2, 3, 0, 1, 4, 5, 6, 7, 11, *(() if dtypes.is_narrow_float(context.dtype) else (-1, -2, -3, -5))]
    )


def power_base(context: Context, name: str, pick: Pick) -> Term:
    if context.value("n") < 0:
        return context.array(
            name, context.shape, _FINITE, structure="linear_algebra/structures.py:nonsingular"
        )
    return context.array(name, context.shape)


def small_factor(context: Context, name: str, pick: Pick) -> Term:
    """An array whose every element can meet every one of the case's."""
    shapes: list[Shape] = [(2,), (3,), (2, 2), (), (1, 2, 1), (0,)]
    if _size(context) <= _SMALL:
        shapes += [context.shape, context.shape[::-1], (3, 5), (2, 3, 2), (129,)]
    return _second(context, name, pick.one(shapes), pick, scalars=True)


def short_vector(context: Context, name: str, pick: Pick) -> Term:
    lengths = [2, 3, 1, 0, *((_size(context), 17, 129) if _size(context) <= _SMALL else ())]
    return _second(context, name, (pick.one(lengths),), pick)


def _cross_batch(context: Context) -> Shape:
    *batch, last = context.shape
    return tuple(batch) if 0 < last <= 3 else (*batch, -(-last // 3))


def _cross_option(context: Context, own: str) -> int:
    given = (name for name in ("axis", own) if name in context.spec.options and context.given(name))
    return next(map(context.value, given), -1)


def cross_axis(context: Context, name: str, pick: Pick) -> int:
    rank = len(_cross_batch(context)) + 1
    return pick.one(range(rank)) - rank * pick.flag()


def cross_left(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _with_axis(_cross_batch(context), _cross_option(context, "axisa"), 3))


def cross_right(context: Context, name: str, pick: Pick) -> Term:
    shape = _beside(context, _cross_batch(context), _cross_option(context, "axisb"), 3, pick)
    return _second(context, name, shape, pick)


def norm_axis(context: Context, name: str, pick: Pick) -> Any:
    rank = len(context.shape)
    if not rank or (rank <= 2 and pick.one([True, False, False])):
        return None
    axes = [axis - rank * pick.flag() for axis in pick.shuffled(range(rank))]
    return pick.one([tuple(axes[:2]), axes[0]])


def _normed_axes(context: Context) -> int:
    """1 for a norm of vectors, and 2 for one of matrices."""
    if context.spec.name != "linalg.norm":
        return 2 if context.spec.name == "linalg.matrix_norm" else 1
    axis = context.value("axis")
    return len(context.shape) if axis is None else len(axis) if isinstance(axis, tuple) else 1


def order(context: Context, name: str, pick: Pick) -> Any:
    orders: list[Any] = [1, math.inf, -math.inf, -1]
    if _normed_axes(context) == 1:
        orders += [2, 0, 3, 0.5, -2]
    elif _normed_axes(context) == 2:
        orders += ["fro", *(() if dtypes.is_narrow_float(context.dtype) else (2, -2, "nuc"))]
    else:
        return None
    # Nothing has no smallest element.
    return pick.one([each for each in orders if _size(context) or isinstance(each, str) or each >= 0])


def normed(context: Context, name: str, pick: Pick) -> Term:
    needs_lapack = _normed_axes(context) == 2 and context.value("ord") in (2, -2, "nuc")
    return context.array(name, context.shape, _FINITE if needs_lapack else None)


def hermitian_if_claimed(context: Context, name: str, pick: Pick) -> Term:
    if context.value("hermitian"):
        return _structured(context, name, "hermitian")
    return context.array(name, context.shape)


def square_if_inverted(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, conform(context.shape, Shapes(square=context.value("p") not in (None, 2, -2))))


def symmetrize_input(context: Context, name: str, pick: Pick) -> bool:
    """Without it, JAX has a derivative only along Hermitian directions."""
    return context.mode == "grad" or pick.one([False, False, True])


def _reading_is_stated(context: Context) -> bool:
    """Whether the call says what a matrix that is not Hermitian stands for, as the two defaults differ."""
    return context.library != "jax" or context.given("symmetrize_input")


def hermitian_as_read(context: Context, name: str, pick: Pick) -> Term:
    if _reading_is_stated(context):
        return context.array(name, context.shape)
    return _structured(context, name, "hermitian")


def positive_definite(context: Context, name: str, pick: Pick) -> Term:
    half = _reading_is_stated(context) and not context.value("upper") and pick.flag()
    return _structured(context, name, "lower_half_of_definite" if half else "positive_definite")


def slogdet_method(context: Context, name: str, pick: Pick) -> str:
    return "lu" if dtypes.is_complex(context.dtype) else pick.one(["qr", "qr", "lu"])


def qr_mode(context: Context, name: str, pick: Pick) -> str:
    rows, width = context.shape[-2:]
    modes = ["r", "reduced"]
    if context.mode != "grad":
        # A complete Q is quadratic in the size of a thin matrix.
        modes += ["raw", *["complete"] * 2 * (rows <= 8 * max(width, 4))]
    return pick.one(modes)


def cutoffs(context: Context, name: str, pick: Pick) -> Any:
    """A number, or one for each matrix of a small batch."""
    values, batch = pick.shuffled([0.03, 0.3, 0.0007]), context.shape[:-2]
    if len(batch) == 1 and batch[0] <= 16 and pick.flag():
        return context.literal(name, (values * 6)[: batch[0]], "float32")
    return values[0]


def lstsq_right(context: Context, name: str, pick: Pick) -> Term:
    rows, width = context.shape
    return _second(context, name, (rows, *pick.one([(), (1,), (min(width, 2),), (min(width, 5),)])), pick)


def numpy_resid(context: Context, name: str, pick: Pick) -> bool:
    """With it, a shape depends on the rank: that cannot be traced, and needs a cutoff clear of rounding."""
    return context.mode == "eager" and (context.value("rcond") or 0) > 0


def tensorinv_operand(context: Context, name: str, pick: Pick) -> Term:
    side = context.shape[0]
    shape = (*_split(side, context.value("ind") or 2, pick), *_split(side, pick.one([1, 2, 3]), pick))
    return context.array(name, shape)


def _tensorsolve_shapes(context: Context) -> tuple[Shape, Shape]:
    """Those of the right-hand side and of the solution. Both operands need them, so no pick has a say."""
    side = context.shape[0]
    return _split(side, 1 + side % 2, Pick(side)), _split(side, 1 + side % 3, Pick(side // 3))


def tensorsolve_axes(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    rank = sum(map(len, _tensorsolve_shapes(context)))
    return tuple(pick.shuffled(range(rank))[: pick.one([1, 1, 2])])


def tensorsolve_left(context: Context, name: str, pick: Pick) -> Term:
    right, solution = _tensorsolve_shapes(context)
    moved, lengths = context.value("axes") or (), (*right, *solution)
    order = [*(axis for axis in range(len(lengths)) if axis not in moved), *moved]
    return context.array(name, tuple(lengths[order.index(axis)] for axis in range(len(lengths))))


def tensorsolve_right(context: Context, name: str, pick: Pick) -> Term:
    return _second(context, name, _tensorsolve_shapes(context)[0], pick)

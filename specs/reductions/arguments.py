"""Arguments of reductions, scans and differences that no built-in kind describes."""

import math
from typing import Any

from harness.authoring import (
    OMIT,
    ArrayArgument,
    Context,
    Pick,
    Shape,
    Spread,
    Term,
    converted,
    dtypes,
    operand,
    working_dtype,
)

_STRUCTURES = "reductions/structures.py:"
# Weights that cancel make an average meaningless, so they are positive.
_WEIGHTS = (0.0625, 16.0)
_STEPS = (0.5, 2.0, -1.5, 3)
_SMALL = 64
# A covariance in long doubles has no BLAS, so it gets at most this many variables.
_FEW_VARIABLES = 17
# Functions of a vector that give a vector, a number or a matrix, and their further arguments.
_LINE_FUNCTIONS: dict[str, list[Any]] = {"flip": [], "take": [-1], "atleast_2d": [], "repeat": [2]}


def _axes(context: Context) -> tuple[int, ...]:
    axis, rank = context.axis("axis"), len(context.shape)
    axes = range(rank) if axis is None else axis if isinstance(axis, tuple) else [axis]
    return tuple(each % rank for each in axes)


def _float_of(context: Context) -> str:
    """The real dtype that an op computes in if it needs floats."""
    return dtypes.real_of(working_dtype("inexact", context.dtype, x64=True))


def _sometimes_structured(context: Context, name: str, structure: str, pick: Pick) -> Term:
    return context.array(name, context.shape, structure=pick.one([_STRUCTURES + structure, ""]))


def mostly_true(context: Context, name: str, pick: Pick) -> Term:
    """Among random values, no one element decides the result, and so one that is lost does not show."""
    return _sometimes_structured(context, name, "at_most_one_zero", pick)


def mostly_false(context: Context, name: str, pick: Pick) -> Term:
    return _sometimes_structured(context, name, "one_nonzero", pick)


def _scanned(context: Context) -> Shape:
    """The array API's scans do not flatten, so without an axis they need a vector."""
    return (math.prod(context.shape),) if context.axis("axis") is None else context.shape


def terms_along_axis(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _scanned(context))


def factors_along_axis(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _scanned(context), structure=_STRUCTURES + "product_in_range")


def offset(context: Context, name: str, pick: Pick) -> int:
    side = max(context.shape)
    return pick.one([1, -1, 0, 2, side // 2, 1 - side, side + 1])


def second_axis(context: Context, name: str, pick: Pick) -> int:
    rank = len(context.shape)
    return pick.one([axis for axis in range(-rank, rank) if (axis - context.axis("axis1")) % rank])


def weights(context: Context, name: str, pick: Pick) -> Term:
    along = context.axis("axis") is not None and pick.one([True, True, False])
    shape = tuple(context.shape[axis] for axis in _axes(context)) if along else context.shape
    dtype = pick.one([context.dtype, context.dtype, context.dtype, pick.one(context.allowed)])
    return context.array(name, shape, dtype=dtypes.real_of(dtype), domain=_WEIGHTS)


def centre(context: Context, name: str, pick: Pick) -> Term:
    """Not the true mean, which would hide an implementation that ignores it."""
    if context.inputs[0].weak:
        # The mean takes no part in promotion, so an array here would not narrow a Python number.
        return context.number(name, 0.5)
    shape = tuple(1 if axis in _axes(context) else n for axis, n in enumerate(context.shape))
    return context.array(name, shape, dtype=None if dtypes.is_inexact(context.dtype) else _float_of(context))


def _table(context: Context) -> tuple[int, int]:
    """How many variables and observations, such that the result is no larger than a small case."""
    shape, size = context.shape, math.prod(context.shape)
    if size <= _SMALL:
        variables, count = (1, size) if len(shape) < 2 else shape
        # With fewer, a correlation is constant and its derivative is only rounding. With no variable at
        # all, NumPy's result has nothing to do with the arguments.
        return (max(variables, 2), max(count, 4)) if context.mode == "grad" else (max(variables, 1), count)
    variables = max(min(shape), 2) if len(shape) == 2 else 2
    if not dtypes.is_inexact(context.dtype) or context.dtype in dtypes.NEED_X64 or context.given("dtype"):
        variables = min(variables, _FEW_VARIABLES)
    return variables, -(-size // variables)


def _oriented(context: Context, variables: int, count: int) -> Shape:
    return (count, variables) if context.value("rowvar") is False else (variables, count)


def observations(context: Context, name: str, pick: Pick) -> Term:
    variables, count = _table(context)
    flat = variables == 1 and len(context.shape) < 2
    return context.array(name, context.shape if flat else _oriented(context, variables, count))


def more_observations(context: Context, name: str, pick: Pick) -> Term:
    variables, count = _table(context)
    more = pick.one([1, variables, 2])
    # NumPy takes one row for one variable, whatever `rowvar` says.
    shape = (count,) if count == 1 or (more == 1 and pick.flag()) else _oriented(context, more, count)
    typed = any(name in context.spec.options and context.given(name) for name in ("dtype", "aweights"))
    dtype = "case" if typed or variables > _FEW_VARIABLES else "mixed"
    return operand(context, name, shape, ArrayArgument(kind="free", dtype=dtype), pick)


def frequencies(context: Context, name: str, pick: Pick) -> Any:
    count = _table(context)[1]
    return context.integers(name, (count,), 0 if count > 2 else 1, 4) if count else OMIT


def importances(context: Context, name: str, pick: Pick) -> Any:
    """No operand, as NumPy rounds them to doubles."""
    count = _table(context)[1]
    if not count:
        return OMIT
    return context.array(name, (count,), None, _float_of(context), "ordinary", domain=_WEIGHTS, operand=False)


def border(context: Context, name: str, pick: Pick) -> Term:
    (axis,) = _axes(context)
    length = pick.one([1, None, 2, 0])
    shape = () if length is None else (*context.shape[:axis], length, *context.shape[axis + 1 :])
    # With n=0 a border is ignored, dtype and all. NumPy gives a Python number a 64-bit dtype.
    dtype = "case" if context.value("n") == 0 else "mixed"
    argument = ArrayArgument(kind="free", dtype=dtype, scalars=context.library == "jax")
    return operand(context, name, shape, argument, pick)


def flat_border(context: Context, name: str, pick: Pick) -> Term:
    shape = pick.one([(), (3,), (2, 2), (0,)])
    if pick.flag():
        return converted(context, name, shape, pick)
    # NumPy will not cast a Python integer to an unsigned dtype here.
    argument = ArrayArgument(kind="free", scalars=context.dtype not in dtypes.UNSIGNED)
    return operand(context, name, shape, argument, pick)


def _sampled(context: Context) -> Shape:
    return tuple(max(n, 2) if axis in _axes(context) else n for axis, n in enumerate(context.shape))


def samples(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _sampled(context))


def step(context: Context, name: str, pick: Pick) -> Term:
    return context.number(name, pick.one(_STEPS), static=pick.flag())


def _spacing(context: Context, name: str, length: int, pick: Pick) -> Term:
    dtype = _float_of(context)
    # Any more coordinates, and rounding could make two of them equal.
    if pick.flag() or length * 8 * dtypes.float_info(dtype)[0] > 1:
        return step(context, name, pick)
    structure = _STRUCTURES + "running_total"
    return context.array(name, (length,), None, dtype, "ordinary", domain=(0.5, 2.0), structure=structure)


def spacings(context: Context, name: str, pick: Pick) -> Spread:
    form = pick.one(["none", "each", "each", "one"])
    if form != "each":
        return Spread([step(context, name, pick)] if form == "one" else [])
    lengths = [_sampled(context)[axis] for axis in _axes(context)]
    return Spread(_spacing(context, f"{name}{i}", length, pick) for i, length in enumerate(lengths))


def period(context: Context, name: str, pick: Pick) -> Term:
    # JAX's docstring advises against an integer period for narrow or unsigned integers.
    whole = dtypes.is_inexact(context.dtype) or context.dtype in ("int32", "int64")
    return context.number(name, pick.one([4.0, 1.5, *([6, 5, 360] if whole else [])]), static=pick.flag())


def line_function(context: Context, name: str, pick: Pick) -> Term:
    return {"function": pick.one(list(_LINE_FUNCTIONS))}


def line_arguments(context: Context, name: str, pick: Pick) -> Spread:
    return Spread(_LINE_FUNCTIONS[context.value("func1d")["function"]])


def axis_function(context: Context, name: str, pick: Pick) -> Term:
    """One that drops the axis, or one that keeps it."""
    return {"function": pick.one(["sum", "sum", "flip"])}


def axes_in_turn(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    rank = len(context.shape)
    return tuple(pick.one(range(-rank, rank)) for _ in range(pick.one([1, 2, 3])))

"""Arguments of transforms, convolutions, interpolation and windows."""

import math
from typing import Any

import numpy as np

from harness.authoring import (
    OMIT,
    Array,
    ArrayArgument,
    Context,
    Pick,
    Term,
    dtypes,
    join,
    load_function,
    mixed_dtype,
    operand,
    working_dtype,
)

# The multiplications that a convolution may take.
_WORK = 2**22
# No two are equal, or nearer than a quarter, modulo any of the periods.
_PERIODIC_KNOTS = (3, 0, 20, 8, 1)
_PERIODS = (13, -15.5, 6.25)


def signal(context: Context, name: str, pick: Pick) -> Term:
    """The case's array, with enough elements along each axis that is transformed."""
    given = {option: context.value(option) for option in context.spec.options}
    transform = load_function("signal/transforms.py:transform")(context.spec.name, len(context.shape), given)
    shape = list(context.shape)
    for axis in transform.axes:
        is_half = transform.from_half and axis == transform.axes[-1]
        shape[axis] = max(shape[axis], (transform.lengths is None) + is_half)
    return context.array(name, tuple(shape))


def _axis_count(context: Context, pick: Pick) -> int:
    return 2 if context.spec.name.endswith("2") else pick.one(range(len(context.shape), 0, -1))


def axes(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    rank, count = len(context.shape), _axis_count(context, pick)
    return tuple(axis - rank * pick.flag() for axis in pick.shuffled(range(rank))[:count])


def lengths(context: Context, name: str, pick: Pick) -> tuple[int, ...]:
    """Lengths that crop or pad. Padding multiplies the size, so at most two axes get any."""
    chosen, padded = [], 0
    for axis in context.value("axes") or range(-_axis_count(context, pick), 0):
        own = context.shape[axis]
        chosen.append(max(1, pick.one([own, own - 1, own // 2, *([own + 1, 2 * own] if padded < 2 else [])])))
        padded += chosen[-1] > own
    return tuple(chosen)


def size(context: Context, name: str, pick: Pick) -> int:
    return math.prod(context.shape)


def window_size(context: Context, name: str, pick: Pick) -> int:
    return math.prod(context.shape) or pick.one([0, -1])


def own_dtype(context: Context, name: str, pick: Pick) -> Term:
    return {"dtype": context.dtype}


def spacing(context: Context, name: str, pick: Pick) -> Term:
    # NumPy too multiplies the spacing by the length in the spacing's own dtype.
    if context.dtype in dtypes.DIFFERENTIATED and (context.mode in ("vmap", "grad") or pick.flag()):
        return context.array(name, (), ArrayArgument(kind="array", domain=(1e-20, 1e20)))
    return pick.one([0.5, 0.1, 3, -2.0, 1 / 44100])


def beta(context: Context, name: str, pick: Pick) -> Term:
    if context.mode in ("eager", "jit") and pick.one([False, False, True]):
        return pick.one([14, 0, 8.5, 5.0, -2.0])
    return context.array(name, (), ArrayArgument(kind="array", domain=(-100, 100)))


def kernel(context: Context, name: str, pick: Pick) -> Term:
    """As long as the work allows, or short."""
    (own,) = context.shape
    most = min(own, max(_WORK // own, 9))
    choices = [min(most, 33), most, 2, 1, 3, min(most, 16), max(most // 2, 1)]
    mode = context.value("mode") if "mode" in context.spec.options else "full"
    is_valid = mode == "valid" or (mode is None and context.spec.name == "correlate")
    if is_valid and context.mode != "grad":
        # Few results, each a long sum.
        choices += [own, max(own - 2, 1)]
    return operand(context, name, (pick.one(choices),), ArrayArgument(kind="array", dtype="mixed"), pick)


def accumulator(context: Context, name: str, pick: Pick) -> Any:
    """A dtype of the operands' own kind that holds them all."""
    common = join([data.dtype for data in context.inputs])
    if common == "bool":
        return OMIT
    if any(dtypes.is_inexact(data.dtype) != dtypes.is_inexact(common) for data in context.inputs):
        # The integers are rounded to the common dtype first, whatever they are then added up in.
        return {"dtype": common}
    wider = "float32" if dtypes.is_inexact(common) else "uint32" if common in dtypes.UNSIGNED else "int32"
    return {"dtype": pick.one([join([common, wider]), common])}


def eighths(x: Array) -> Array:
    """Multiples of an eighth, which any float reduces exactly by a short period."""
    return np.round(x.astype(float) * 8) / 8 if x.dtype.kind not in "iub" else x


def points(context: Context, name: str, pick: Pick) -> Term:
    if not context.shape and pick.flag():
        return context.number(name, pick.one([0.5, 2, -1.5]))
    own = dtypes.real_of(context.dtype)
    # Beside knots of a narrower dtype, the points would be converted to another one than the heights.
    others = [dtype for dtype in context.allowed if dtype in dtypes.GROUPS["real"]]
    is_mixed = own in dtypes.DIFFERENTIATED and others and pick.one([False, False, False, True])
    on_grid = context.given("period") and context.mode != "grad"
    structure = "signal/arguments.py:eighths" if on_grid else ""
    return context.array(
        name, context.shape, dtype=pick.one(others) if is_mixed else own, structure=structure
    )


def distinct(x: Array) -> Array:
    """With small integers in place of repeated elements."""
    kept = np.unique(x.astype(float) if x.dtype.kind not in "iub" else x)
    spare = np.setdiff1d(np.arange(x.size).astype(kept.dtype), kept)
    return np.concatenate([kept, spare[: x.size - kept.size]])


def knots(context: Context, name: str, pick: Pick) -> Term:
    own = dtypes.real_of(context.dtype)
    if context.given("period"):
        return context.literal(name, _PERIODIC_KNOTS[: pick.one([5, 2, 1])], own, operand=True)
    # A narrow dtype has too few numbers for a long table, and differences would step over its knots.
    is_short = dtypes.numpy_dtype(own).itemsize < 4 or context.mode == "grad"
    length = pick.one([9 if is_short else max(math.prod(context.shape), 2), 2, 5, 17, 1])
    argument = ArrayArgument(kind="array", dtype="real", sorted=True, domain=(-math.inf, math.inf))
    shape = (min(length, 2) if own == "bool" else length,)
    return context.array(name, shape, argument, structure="signal/arguments.py:distinct")


def heights(context: Context, name: str, pick: Pick) -> Term:
    x, xp = (context.inputs[context.value(each)["input"]] for each in ("x", "xp"))

    def fits(other: str) -> bool:
        # JAX makes floats of the heights alone, and those have to be as wide as the other operands.
        return x.dtype == working_dtype("inexact", other, x64=True) == context.dtype

    return context.array(name, xp.shape, dtype=mixed_dtype(context, pick, fits))


def outside(context: Context, name: str, pick: Pick) -> Any:
    extrapolate = ["extrapolate"] * 2 if context.library == "jax" else []
    return pick.one([-7.5 if name == "left" else 9.0, 0, math.nan, *extrapolate])


def period(context: Context, name: str, pick: Pick) -> Any:
    return OMIT if context.dtype == "bool" else pick.one(_PERIODS)

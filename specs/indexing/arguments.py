"""Arguments of the ops that read or write at indices."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from harness.authoring import (
    ArrayArgument,
    Context,
    IndexRules,
    Pick,
    Shape,
    Term,
    any_slice,
    counted_mask,
    dtypes,
    in_range,
    index_array,
    index_shape,
    join,
    length_along,
    operand,
    selected_shape,
    subscript,
    within,
)

_GUARDING_MODES = ("clip", "wrap", "fill", "drop")
# JAX compares each deleted index with each kept one, which for long slices takes minutes or all memory.
_MOST_DELETION_PAIRS = 2**24
# The sides of an array of equal sides are too coarse to meet a larger size.
_LARGEST_CUBE = 4096
_LARGEST_EXPONENT = 9


def _option(context: Context, name: str) -> Any:
    return context.value(name) if name in context.spec.options else None


def _rules(context: Context) -> IndexRules:
    """What the call's options promise of its indices, or allow them."""
    mode, unique = _option(context, "mode"), _option(context, "unique_indices")
    # Clipping would bring distinct indices together.
    guarded = mode in _GUARDING_MODES and not (unique and mode == "clip")
    return IndexRules(
        reach="beyond" if guarded else "inside",
        distinct="overall" if unique else None,
        ascending=bool(_option(context, "indices_are_sorted")),
        negative=guarded or _option(context, "wrap_negative_indices") is not False,
    )


def _may_collide(context: Context) -> bool:
    """Which of several writes to one position lasts is undefined, so these calls write a single value."""
    return _option(context, "mode") == "clip" and not _option(context, "unique_indices")


def _writing_rules(context: Context) -> IndexRules:
    return replace(_rules(context), distinct=None if _may_collide(context) else "overall")


def _written(context: Context, name: str, shape: Shape, pick: Pick, **fields: Any) -> Term:
    """Values that the case's dtype can take: of that dtype, of a narrower one, or a Python number."""
    argument = ArrayArgument(kind="array", scalars=not shape, **fields)
    if pick.one([True] * 5 + [False]):
        return operand(context, name, shape, argument, pick)
    target = dtypes.numpy_dtype(context.dtype)
    narrower = [
        dtype
        for dtype in context.allowed
        if np.can_cast(dtypes.numpy_dtype(dtype), target) and join([dtype, context.dtype]) == context.dtype
    ]
    return context.array(name, shape, argument, pick.one(narrower))


def _shape_of(context: Context, name: str) -> Shape:
    return context.inputs[context.value(name)["input"]].shape


def _with_length(shape: Shape, axis: int, length: int) -> Shape:
    return tuple(length if i == axis % len(shape) else n for i, n in enumerate(shape))


def key(context: Context, name: str, pick: Pick) -> Any:
    rules = _rules(context)
    return subscript(context, name, replace(rules, reach="far") if rules.reach == "beyond" else rules, pick)


def key_to_set(context: Context, name: str, pick: Pick) -> Any:
    return subscript(context, name, _writing_rules(context), pick)


def key_to_raise(context: Context, name: str, pick: Pick) -> Any:
    """Powers of powers depend on their order where a base is negative or complex, so no position repeats."""
    rules = replace(_rules(context), distinct="overall")
    if _may_collide(context):
        rules = replace(rules, reach="inside", negative=False)
    return subscript(context, name, rules, pick)


def updates(context: Context, name: str, pick: Pick) -> Term:
    return _written(context, name, within(selected_shape(context, "key"), pick), pick)


def values_to_set(context: Context, name: str, pick: Pick) -> Term:
    return _written(context, name, (), pick) if _may_collide(context) else updates(context, name, pick)


def bases(context: Context, name: str, pick: Pick) -> Term:
    """One power without a real value leaves a whole case without a derivative."""
    positive = context.mode == "grad" and pick.one([True, True, True, False])
    return context.array(name, context.shape, domain=(0.25, 4) if positive else None)


def exponents(context: Context, name: str, pick: Pick) -> Term:
    shape = within(selected_shape(context, "key"), pick)
    if dtypes.is_inexact(context.dtype):
        return _written(context, name, shape, pick, domain=(-4, 4) if context.mode == "grad" else None)
    return context.integers(name, shape, 0, _LARGEST_EXPONENT, context.dtype, operand=True)


def exact_function(context: Context, name: str, pick: Pick) -> Term:
    """A ufunc that rounds nothing. The first of each kind shows how often it was applied."""
    if context.dtype == "bool":
        names = ["logical_not"]
    elif dtypes.is_complex(context.dtype):
        names = ["negative", "conjugate"]
    else:
        names = ["negative", "absolute", *(["floor"] if dtypes.is_inexact(context.dtype) else ["square"])]
    return {"function": pick.one(names)}


def take_mode(context: Context, name: str, pick: Pick) -> str:
    return pick.one(["wrap", "clip", "fill" if context.library == "jax" else "raise"])


def take_indices(context: Context, name: str, pick: Pick) -> Term:
    length, rules = length_along(context, "axis"), _rules(context)
    if length and rules.reach == "inside" and pick.one([False] * 7 + [True]):
        return in_range(length, pick)
    shape = () if length and pick.one([False] * 7 + [True]) else index_shape(length, rules, pick)
    return index_array(context, name, shape, length, rules, pick)


def _indices_along(context: Context, name: str, rules: IndexRules, pick: Pick) -> Term:
    axis, length = context.axis("axis"), length_along(context, "axis")
    count = pick.one([length, length, min(length, 1), min(length, 3), length // 2])
    if axis is None:
        return index_array(context, name, (count,), length, rules, pick)
    shape = context.shape
    if pick.one([False, False, True]):
        shape = tuple(1 if pick.flag() else n for n in shape)
    elif 1 in shape and not rules.distinct and pick.flag():
        shape = _with_length(shape, shape.index(1), 2)
    return index_array(context, name, _with_length(shape, axis, count), length, rules, pick)


def indices_to_take_along(context: Context, name: str, pick: Pick) -> Term:
    rules = _rules(context)
    if context.value("mode") == "promise_in_bounds" and not context.given("wrap_negative_indices"):
        # The docstring has this mode leave negative indices as they are.
        rules = replace(rules, negative=False)
    return _indices_along(context, name, rules, pick)


def indices_to_put_along(context: Context, name: str, pick: Pick) -> Term:
    rules = replace(_rules(context), distinct=None if _may_collide(context) else "in_lines")
    return _indices_along(context, name, rules, pick)


def values_to_put_along(context: Context, name: str, pick: Pick) -> Term:
    shape, axis = _shape_of(context, "indices"), context.axis("axis")
    if axis is not None and pick.one([False, False, False, True]):
        shape = _with_length(context.shape, axis, shape[axis])
    return _written(context, name, () if _may_collide(context) else within(shape, pick), pick)


def indices_to_put(context: Context, name: str, pick: Pick) -> Term:
    size, rules = math.prod(context.shape), _writing_rules(context)
    shape = index_shape(size, rules, pick)
    # NumPy refuses uint64 here.
    dtype = "int64" if context.dtype in dtypes.NEED_X64 and pick.flag() else ""
    narrow = pick.one(["int32", "int32", "int16", "uint8", "int8", "uint32", "uint16"])
    return index_array(context, name, shape, size, rules, pick, dtype or narrow)


def _repeated(context: Context, name: str, count: int, pick: Pick) -> Term:
    """Values for `count` positions. Too few are repeated, and too many are cut."""
    count = max(count, 1)
    return _written(context, name, pick.one([(count,), (count,), (), (3,), (count + 2,), (2, 2)]), pick)


def values_to_put(context: Context, name: str, pick: Pick) -> Term:
    if _may_collide(context):
        return _written(context, name, (), pick)
    return _repeated(context, name, math.prod(_shape_of(context, "ind")), pick)


def mask_to_place(context: Context, name: str, pick: Pick) -> Term:
    return context.mask(name, pick.one([context.shape, context.shape, (math.prod(context.shape),)]))


def values_to_place(context: Context, name: str, pick: Pick) -> Term:
    return _repeated(context, name, math.prod(context.shape), pick)


def with_equal_sides(context: Context, name: str, pick: Pick) -> Term:
    size, rank = math.prod(context.shape), len(context.shape)
    if rank > 2 and size <= _LARGEST_CUBE:
        return context.array(name, (int(size ** (1 / rank) + 1e-9),) * rank)
    return context.array(name, (math.ceil(math.sqrt(size)),) * 2)


def with_diagonal(context: Context, name: str, pick: Pick) -> Term:
    """Only a matrix may have unequal sides."""
    is_matrix = len(context.shape) == 2
    return context.array(name, context.shape) if is_matrix else with_equal_sides(context, name, pick)


def diagonal_values(context: Context, name: str, pick: Pick) -> Term:
    return _repeated(context, name, min(_shape_of(context, "a")), pick)


def _short_slice(length: int, pick: Pick) -> slice:
    whole = any_slice(length, pick)
    chosen = range(length)[whole]
    short = chosen[: max(_MOST_DELETION_PAIRS // max(length, 1), 1)]
    return whole if short == chosen else slice(short.start, short.stop, short.step)


def to_delete(context: Context, name: str, pick: Pick) -> Any:
    length = length_along(context, "axis")
    form = pick.one(["array", "array", "slice", "mask", "integer"])
    if form == "slice" or not length:
        return _short_slice(length, pick)
    if form == "integer":
        return in_range(length, pick)
    if form == "mask":
        return counted_mask(context, name, (length,), pick)[0]
    if context.value("assume_unique_indices"):
        rules = IndexRules(distinct="overall")
        most = min((length + 1) // 2, max(_MOST_DELETION_PAIRS // length, 1))
        return index_array(context, name, index_shape(most, rules, pick), length, rules, pick)
    shape = index_shape(length, IndexRules(), pick)
    return context.integers(name, shape, -length, length - 1, pick.one(["int32", "int8"]), static=True)


def to_insert_at(context: Context, name: str, pick: Pick) -> Any:
    length = length_along(context, "axis")
    form = pick.one(["array", "array", "slice", "integer"])
    if form == "slice":
        return any_slice(length, pick)
    if form == "integer":
        return pick.one([0, length, length // 2, -length, -min(length, 1)])
    shape = pick.one([(length,), (length,), (), (1,), (3,), (0,)])
    # NumPy adds to the indices in their own dtype, so that has to be signed and to hold the result's length.
    wide = ["int64"] if context.dtype in dtypes.NEED_X64 else []
    dtype = pick.one(["int32", *wide, *(["int16"] if length < 2**13 else [])])
    return context.integers(name, shape, -length, length, dtype)


def values_to_insert(context: Context, name: str, pick: Pick) -> Term:
    where, axis = context.value("obj"), context.axis("axis")
    shape, axis = ((math.prod(context.shape),), 0) if axis is None else (context.shape, axis)
    if isinstance(where, slice):
        counts: Shape = (len(range(shape[axis])[where]),)
    else:
        counts = () if isinstance(where, int) else _shape_of(context, "obj")
    several = pick.one([1, 1, 3])
    if counts:
        block = _with_length(shape, axis, several if counts == (1,) else counts[0])
    else:
        # At a single index, the first axis of the values is the one that is inserted along.
        block = (several, *(n for i, n in enumerate(shape) if i != axis % len(shape)))
    return _written(context, name, within(block, pick), pick)

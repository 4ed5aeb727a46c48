"""The `when` conditions of indexing.yaml."""

from typing import Any

import numpy as np

from harness.authoring import Array, FailedCall, dtypes, load_function


def index_is_clamped(seen: FailedCall) -> Any:
    return isinstance(seen.args["key"], int) and np.array_equal(seen.got[0], seen.args["a"][-1])


def result_is_not_finite(seen: FailedCall) -> Any:
    return not np.isfinite(seen.got[0]).all()


def gives_last_position(seen: FailedCall) -> Any:
    return np.all(seen.got[0] == seen.args["shape"] - 1)


def _index_arrays(seen: FailedCall) -> list[tuple[Array, int]]:
    """Each array of integer indices, with the length of what it indexes."""
    args = seen.args
    if seen.case.op == "unravel_index":
        return [(args["indices"], int(np.max(args["shape"])))]
    array, index, *_ = args.values()
    if "key" in args:
        key = _key(seen)
        parts = load_function("indexing/references.py:integer_parts")(key, array.ndim)
        pairs = [(key[at], array.shape[axis]) for at, axis in parts]
    else:
        pairs = [(index, np.size(array, args.get("axis")))]
    return [pair for pair in pairs if isinstance(pair[0], np.ndarray) and pair[0].dtype.kind in "iu"]


def index_dtype_is_narrow(seen: FailedCall) -> Any:
    return any(length > np.iinfo(index.dtype).max for index, length in _index_arrays(seen))


def index_is_beyond_int32(seen: FailedCall) -> Any:
    return any(
        index.size and int(index.max()) > dtypes.integer_range("int32")[1] for index, _ in _index_arrays(seen)
    )


def nan_is_due(seen: FailedCall) -> Any:
    return np.isnan(seen.want)


def is_not_updated(seen: FailedCall) -> Any:
    untouched = np.ones(seen.args["a"].shape, bool)
    untouched.flat[load_function("indexing/references.py:landings")(**seen.args)[0]] = False
    return untouched


def an_index_is_clipped(seen: FailedCall) -> Any:
    landings = load_function("indexing/references.py:landings")
    made, within = (landings(**seen.args | mode)[0] for mode in ({}, {"mode": "drop"}))
    return made.size > within.size


def negative_bystander_is_nan(seen: FailedCall) -> Any:
    is_forward = seen.case.derivative is not None and seen.case.derivative.direction == "forward"
    return is_forward and is_not_updated(seen) & (seen.args["a"] < 0) & np.isnan(seen.got)


def zero_to_zero_is_nan(seen: FailedCall) -> Any:
    a = seen.args["a"]
    positions, exponents = load_function("indexing/references.py:landings")(**seen.args)
    both = np.zeros(a.shape, bool)
    both.flat[positions] = (a.flat[positions] == 0) & (exponents == 0)
    return np.isnan(seen.got) & (both if np.ndim(seen.got) else both.any())


def empty_is_padded_with_zeros(seen: FailedCall) -> Any:
    return "fill_value" in seen.args and seen.arrays[0].size == 0 and seen.got == 0


def empty_vector_is_integer(seen: FailedCall) -> Any:
    return seen.arrays[seen.output].size == 0 and seen.got in ("int32", "int64")


def returns_empty_operand(seen: FailedCall) -> Any:
    array, axis = seen.args["a"], seen.args.get("axis")
    return np.size(array, axis) == 0 and seen.got == ((0,) if axis is None else array.shape)


def values_are_wider_than_indices(seen: FailedCall) -> Any:
    shape = seen.args["indices"].shape
    return np.broadcast_shapes(shape, seen.args["values"].shape) != shape


def _key(seen: FailedCall) -> tuple[Any, ...]:
    return seen.args["key"] if isinstance(seen.args["key"], tuple) else (seen.args["key"],)


def _boolean_scalars(key: tuple[Any, ...]) -> list[int]:
    return [at for at, part in enumerate(key) if np.ndim(part) == 0 and np.asarray(part).dtype == bool]


def key_has_boolean_scalar(seen: FailedCall) -> Any:
    return bool(_boolean_scalars(_key(seen)))


def boolean_scalar_is_misplaced(seen: FailedCall) -> Any:
    """It follows a None, or it decides whether the index arrays are next to each other."""
    key = _key(seen)
    flags = _boolean_scalars(key)
    arrays = [at for at, part in enumerate(key) if np.asarray(part).dtype.kind in "biu"]
    adjacent = {bool((np.diff(each) == 1).all()) for each in (arrays, sorted({*arrays} - {*flags}))}
    return any(part is None for part in key[: max(flags, default=0)]) or len(adjacent) > 1


def boolean_scalar_is_misplaced_in_empty(seen: FailedCall) -> Any:
    return seen.args["a"].size == 0 and boolean_scalar_is_misplaced(seen)


def empty_ellipsis_parts_arrays(seen: FailedCall) -> Any:
    key = _key(seen)
    at = next((i for i, part in enumerate(key) if part is Ellipsis), 0)
    beside = [np.asarray(part).dtype.kind in "biu" for part in key[max(at - 1, 0) : at + 2 : 2]]
    parts = [np.asarray(part) for part in key if part is not None and part is not Ellipsis]
    used = sum(part.ndim if part.dtype == bool else 1 for part in parts)
    return at > 0 and beside == [True, True] and used == seen.args["a"].ndim


def array_is_scalar(seen: FailedCall) -> Any:
    return seen.args["a"].ndim == 0


def trimmed_by_real_part(seen: FailedCall) -> Any:
    options = {name: seen.args[name] for name in ("trim", "axis") if name in seen.args}
    return seen.got == np.trim_zeros(abs(seen.args["filt"].real) >= seen.finfo[1], **options).shape


def default_is_int32(seen: FailedCall) -> Any:
    return "dtype" not in seen.args and seen.got == "int32"

"""The conditions of lax.yaml."""

from typing import Any

import numpy as np

from harness.authoring import Array, FailedCall, Shape, flush, load_function, widened

_places = load_function("lax/scattering.py:places_of")


def has_an_empty_operand(seen: FailedCall) -> bool:
    return 0 in seen.args["xs"].shape[1:]


def _cannot_hold(indices: Array, limits: Any) -> bool:
    return bool(max(limits, default=0) > np.iinfo(indices.dtype).max)


def start_cannot_hold_the_limit(seen: FailedCall) -> bool:
    args, shape = seen.args, seen.args["operand"].shape
    starts = next(
        array for data, array in zip(seen.case.inputs, seen.arrays, strict=True) if not data.operand
    )
    return _cannot_hold(starts, [shape[args["axis"]]] if "axis" in args else shape)


def _window(args: dict[str, Any]) -> Shape:
    return tuple(args["updates"].shape[place] for place in args["dimension_numbers"][0])


def index_cannot_hold_the_limit(seen: FailedCall) -> bool:
    args = seen.args
    return _cannot_hold(args["scatter_indices"], [n - 1 for n in args["operand"].shape])


def clips_an_index(seen: FailedCall) -> bool:
    args = seen.args
    _, fits = _places(
        args["operand"].shape, args["scatter_indices"], args["dimension_numbers"], _window(args)
    )
    return args.get("mode") == "clip" and not fits.all()


def nan_from_another_group(seen: FailedCall) -> Any:
    """Under vmap, a batch of kernels becomes groups."""
    is_grouped = "feature_group_count" in seen.args or "batch_group_count" in seen.args or seen.lanes > 1
    is_finite = all(np.isfinite(widened(each)).all() for each in seen.batch or seen.arrays)
    return is_grouped and not is_finite and np.isnan(seen.got)


def parts_may_overflow(seen: FailedCall) -> Any:
    """A sum of two parts is at most twice the larger, and so is a sum of two products."""
    left, right = (float(abs(each[np.isfinite(each)]).max(initial=0)) for each in seen.operands)
    terms = seen.args["rhs"].size
    return 2 * max(left, right, 2 * left * right * terms) > seen.finfo[2] and ~np.isfinite(seen.got)


def _edges(seen: FailedCall) -> list[int]:
    padding = seen.args["padding"]
    return [] if isinstance(padding, str) else [edge for pair in padding for edge in pair]


def crops(seen: FailedCall) -> bool:
    return min(_edges(seen), default=0) < 0


def pads_and_crops(seen: FailedCall) -> bool:
    return crops(seen) and max(_edges(seen)) > 0


def only_crops(seen: FailedCall) -> bool:
    return crops(seen) and max(_edges(seen)) <= 0 and set(seen.args["window_dimensions"]) == {1}


def step_overshoots_a_constant_limit(seen: FailedCall) -> bool:
    terms = seen.case.call.args
    _, (_, limit) = terms["cond_fun"]["body"][1]["call"]
    _, step = terms["body_fun"]["body"][1]["tuple"][1]["call"][1]
    counter = terms["init_val"]["tuple"][1]["input"]
    if not (isinstance(limit, int) and seen.case.inputs[counter].static):
        return False
    return (limit - int(seen.arrays[counter])) % step != 0


def differs_only_in_zeros(seen: FailedCall) -> bool:
    args = seen.args | {name: seen.args[name] + 0.0 for name in ("operand", "updates")}
    holds = load_function("lax/scattering.py:holds_one_of_its_updates")
    return isinstance(seen.got, list) and not holds([seen.got[0] + 0.0], 0, **args).any()


def batch_is_taken_for_parts(seen: FailedCall) -> bool:
    (whole,), (lane,) = seen.batch, seen.arrays
    is_wider = np.dtype(seen.args["dtype"]).itemsize > lane.itemsize
    return is_wider and whole.shape == (*lane.shape, lane.shape[-1])


def is_true_by_real_part(seen: FailedCall) -> Any:
    """That part may be a subnormal, and so be read as zero."""
    real = seen.arrays[0].real
    return seen.dtype == "bool" and (seen.got == (real != 0)) | (seen.got == (flush(real) != 0))

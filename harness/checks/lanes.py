"""Takes a vmap case apart into the turns of the loop that it stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from harness.core.case import DISTINCT_LANES, Case
from harness.core.dtypes import Array
from harness.core.finding import Assertion, Failure
from harness.core.outcome import Returned
from harness.core.text import count
from harness.oracle.evidence import widened
from harness.worker.derivatives import weights
from harness.worker.stacks import weights_by_order
from harness.worker.transforms import stack_of


def distinct_lanes(case: Case, arrays: Sequence[Array]) -> list[tuple[Case, list[Array]]]:
    return [case.lane(index, arrays) for index in range(min(case.lanes, DISTINCT_LANES))]


def _farthest(batch: Array) -> Iterator[int]:
    """The lanes that differ most from the first with the same inputs: absolutely, and relatively."""
    have = widened(batch).reshape(len(batch), -1)
    twin = have[np.arange(len(batch)) % DISTINCT_LANES]
    differs = (have != twin) & ((have == have) | (twin == twin))
    if differs.any():
        gap = abs(have.astype(complex) - twin)
        for distance in (gap, gap / abs(twin.astype(complex))):
            yield int(np.where(differs, np.nan_to_num(distance, nan=np.inf) + 1e-300, 0).max(1).argmax())


def lane_axes(case: Case, result: Returned) -> tuple[int, ...]:
    """The axis of each result that has the lanes."""
    axes: list[int | None] = [None] * len(result.arrays)
    for transform in stack_of(case.request(), range(len(case.inputs))):
        axes = transform.lanes_in(axes)
    return tuple(axis or 0 for axis in axes[: len(result.arrays)])


def _lane(array: Array, axis: int | None, index: int) -> Array:
    return array if axis is None else array[(slice(None),) * axis + (index, ...)]


def unbatched(case: Case, result: Returned) -> Failure | None:
    """The failure of a result that has no axis for the lanes."""
    axes = lane_axes(case, result)
    for output, (array, axis) in enumerate(zip(result.arrays, axes, strict=True)):
        if array.shape[axis : axis + 1] != (case.lanes,):
            detail = f"shape {array.shape} in result {output}, where vmap has {count(case.lanes, 'lane')}"
            assertion = Assertion("lanes", lane_axes=axes if any(axes) else ())
            return Failure("mismatch", "shape", detail, result.output, assertion)
    return None


def lane_results(case: Case, result: Returned) -> Iterator[tuple[int, Returned]]:
    """The lanes to judge. Inputs repeat, so a later lane needs it only if its result does not.

    Tangents and cotangents do not repeat, so every lane of a derivative is judged.
    """
    judged = {*range(case.lanes if case.derivative else min(case.lanes, DISTINCT_LANES))}
    if len(judged) < case.lanes:
        judged |= {index for array in result.arrays for index in _farthest(array)}
    for index in sorted(judged):
        yield index, lane_of(case, result, index)


def lane_of(case: Case, result: Returned, index: int) -> Returned:
    pairs = zip(result.arrays, lane_axes(case, result), strict=True)
    return replace(result, arrays=[_lane(array, axis, index) for array, axis in pairs])


def lane_weights(case: Case, arrays: Sequence[Array], result: Returned, index: int) -> list[list[Array]]:
    """One lane's share of the tangents or cotangents of each order, if the case has a derivative."""
    if (derivative := case.derivative) is None:
        return []
    ways, wrt = case.ways, derivative.inputs
    varied, axes = [arrays[i] for i in wrt], [case.inputs[i].lane_axis for i in wrt]
    # Up to the first vjp each derivative has an array for each result, and from there on for each input.
    forward = len(ways) if "vjp" not in ways else ways.index("vjp")
    count = (len(result.arrays) - (len(ways) - forward) * len(wrt)) // (1 + forward)
    if case.transforms[0] == "vmap":
        varied = [np.empty((case.lanes, *case.inputs[i].shape), arrays[i].dtype) for i in wrt]
    elif ways == ("jvp",):
        return [[_lane(*each, index) for each in zip(weights(varied, derivative.seed), axes, strict=True)]]
    by_order = weights_by_order(ways, varied, result.arrays[:count], derivative.seed)
    return [[whole[index, ...] for whole in each] for each in by_order]


def in_lane(failure: Failure, case: Case, result: Returned, index: int) -> Failure:
    """A lane's failure as one of the whole call."""
    assertion, axes = failure.assertion, lane_axes(case, result)
    if assertion and assertion.aspect != "form":
        assertion = replace(assertion, lane=index, lane_axes=axes if any(axes) else ())
    return replace(failure, detail=f"{failure.detail} in lane {index} of vmap", assertion=assertion)

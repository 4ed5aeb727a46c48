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


def unbatched(case: Case, result: Returned) -> Failure | None:
    """The failure of a result that has no axis for the lanes."""
    for output, array in enumerate(result.arrays):
        if array.shape[:1] != (case.lanes,):
            detail = f"shape {array.shape} in result {output}, where vmap has {count(case.lanes, 'lane')}"
            return Failure("mismatch", "shape", detail, result.output, Assertion("lanes"))
    return None


def lane_results(case: Case, result: Returned) -> Iterator[tuple[int, Returned]]:
    """The lanes to judge. Inputs repeat, so a later lane needs it only if its result does not."""
    later = {index for array in result.arrays if len(array) > DISTINCT_LANES for index in _farthest(array)}
    for index in sorted({*range(min(case.lanes, DISTINCT_LANES)), *later}):
        yield index, lane_of(result, index)


def lane_of(result: Returned, index: int) -> Returned:
    return replace(result, arrays=[array[index, ...] for array in result.arrays])

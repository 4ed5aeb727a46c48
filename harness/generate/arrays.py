"""Expands the description of an input into the array."""

import base64
import hashlib
import json
import math
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.case import DISTINCT_LANES, Case, Data
from harness.core.dtypes import Array
from harness.core.functions import load_function
from harness.generate import fills
from harness.worker.layouts import laid_out

# These make complex numbers themselves, if at all. The others fill real and imaginary parts as pairs.
_WHOLE = frozenset({"constant", "ramp", "factors", "conditioned", "triangular", "singular", "cuts"})


class _Generator(threading.local):
    """Seeding a RandomState again takes a hundredth of the time of making one."""

    def __init__(self) -> None:
        self._rng = np.random.RandomState()

    def seeded(self, seed: int) -> fills.Random:
        self._rng.seed(seed)
        return self._rng


_GENERATOR = _Generator()


def parse_number(text: str) -> int | float | complex:
    if text.lstrip("-").isdigit():
        return int(text)
    return complex(text) if "j" in text else float(text)


def format_number(value: Any) -> str:
    """The text that `parse_number` turns back into exactly this element."""
    number = value.item() if isinstance(value, np.generic) else value
    if isinstance(number, float) and math.isnan(number):
        return "-nan" if math.copysign(1, number) < 0 else "nan"
    return repr(int(number) if isinstance(number, bool) else number)


def fills_pairs(data: Data) -> bool:
    return dtypes.is_complex(data.dtype) and data.fill not in _WHOLE


def domain_bounds(data: Data) -> tuple[float, float]:
    """The domain in numbers that the input's dtype has."""
    assert data.domain is not None
    low, high = data.domain
    if dtypes.is_inexact(data.dtype):
        # No end may overflow, but an infinite one stays if the dtype has infinities.
        row = dtypes.info(data.dtype)
        low, high = (
            end if math.isinf(end) and row.has_infinity else min(max(end, -row.largest), row.largest)
            for end in data.domain
        )
        return low, high
    least, most = dtypes.integer_range(data.dtype)
    return math.ceil(min(max(low, least), most)), math.floor(max(min(high, most), least))


def expand(data: Data) -> Array:
    if data.stored:
        stored = bytearray(base64.b64decode(data.stored))
        return np.frombuffer(stored, dtypes.numpy_dtype(data.dtype)).reshape(data.shape)
    if data.layout == "broadcast":
        return np.array(laid_out(expand(replace(data, layout="contiguous")), data.layout), order="C")
    if data.lane_axis is not None:
        distinct = [expand(data.lane(index)) for index in range(min(data.lanes, DISTINCT_LANES))]
        return fills.stacked(distinct, data.lanes, data.lane_axis)
    shape = (*data.shape, 2) if fills_pairs(data) else data.shape
    with np.errstate(all="ignore"):
        raw = getattr(fills, data.fill)(shape, _GENERATOR.seeded(data.seed), *map(parse_number, data.params))
        if data.domain is not None:
            raw = fills.confine(raw, *domain_bounds(data))
        if fills_pairs(data):
            raw = fills.as_complex(raw, data.dtype)
        array = np.array(raw).astype(dtypes.numpy_dtype(data.dtype), order="C")
        flat = array.reshape(-1)
        for index, text in data.edits:
            flat[index] = parse_number(text)
        if data.structure:
            array = np.asarray(load_function(data.structure)(array)).astype(array.dtype, order="C")
    if data.sort and array.ndim:
        # NumPy puts NaNs last only in its own dtypes.
        order = np.argsort(array.astype(dtypes.info(data.dtype).numpy_stand_in, copy=False), kind="stable")
        array = np.take_along_axis(array, order, -1)
    return array


def expand_all(case: Case) -> list[Array]:
    return [expand(data) for data in case.inputs]


def fingerprint(case: Case, arrays: Sequence[Array]) -> str:
    """Equal for two cases with the same calls on the same bits, whatever their mode."""
    inputs = [(data.shape, data.dtype, data.weak, data.lane_axis) for data in case.inputs]
    layout = [[vars(call) for call in case.calls], inputs, case.x64, *[case.op] * bool(case.scale)]
    layout += [[i, d.layout, d.placement] for i, d in enumerate(case.inputs) if not d.is_plainly_given]
    if case.stack or case.sharding:
        layout += [case.stack, case.lanes, case.sharding and vars(case.sharding)]
    digest = hashlib.sha256(json.dumps(layout).encode())
    for array in arrays:
        digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]

"""For a fault that generated values do not show: cuts the script's own values down to the few that matter."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from harness.blame.space import CallSpace, linked_axes, shape_of
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.generate.arrays import format_number
from harness.generate.strategies import Explicit
from harness.oracle.evidence import widened

Fails = Callable[[Case, Sequence[Array]], bool]

# Parts of one shape share a compile and pass in milliseconds, and a hang takes seconds: so many come first.
_PARTS = (256, 16, 2)


def _starts(length: int, width: int) -> list[int]:
    return [*range(0, length - width, width), length - width]


def _flattened(space: CallSpace, arrays: list[Array], fails: Fails) -> tuple[CallSpace, list[Array]] | None:
    shape = shape_of(space.template)
    if len(shape) < 2 or any(array.shape not in (shape, ()) for array in arrays):
        return None
    flat = replace(space, template=space.reshaped((math.prod(shape),)))
    return _narrower(flat, [array.reshape(-1) if array.ndim else array for array in arrays], 0, fails)


def _narrower(
    space: CallSpace, arrays: list[Array], axis: int, fails: Fails
) -> tuple[CallSpace, list[Array]] | None:
    shape = shape_of(space.template)
    is_square = space.spec.shapes.square and axis >= len(shape) - 2
    axes = {len(shape) - 2, len(shape) - 1} if is_square else {axis}
    links = [
        range(len(shape)) if array.shape == shape else linked_axes(array.shape, shape) for array in arrays
    ]
    for width in dict.fromkeys(-(-shape[axis] // parts) for parts in _PARTS):
        if width == shape[axis]:
            break
        case = space.reshaped(tuple(width if i in axes else n for i, n in enumerate(shape)))
        for start in _starts(shape[axis], width):
            window = slice(start, start + width)
            cut = [
                np.array(array[tuple(window if link in axes else slice(None) for link in own)])
                for array, own in zip(arrays, links, strict=True)
            ]
            if fails(case, cut):
                return replace(space, template=case), cut
    return None


def _extremes(array: Array) -> list[int]:
    """Where the least element is, or a NaN; the greatest; and the nearest to zero."""
    flat = widened(array).reshape(-1)
    order = abs(flat) if flat.dtype.kind == "c" else flat
    return list(dict.fromkeys([int(order.argmin()), int(order.argmax()), int(abs(flat).argmin())]))


def one_position(space: CallSpace, arrays: list[Array], fails: Fails) -> tuple[CallSpace, list[Array]] | None:
    """The inputs at one of their extremes, if that alone fails."""
    shape = shape_of(space.template)
    if (
        math.prod(shape) <= 1
        or space.template.extent
        or any(array.shape not in (shape, ()) for array in arrays)
    ):
        return None
    case = space.reshaped((1,))
    for at in dict.fromkeys(at for array in arrays if array.ndim for at in _extremes(array)):
        cut = [array.reshape(-1)[[at]] if array.ndim else array for array in arrays]
        if fails(case, cut):
            return replace(space, template=case), cut
    return None


def narrowed(space: CallSpace, arrays: list[Array], fails: Fails) -> tuple[CallSpace, list[Array]]:
    """A window of the inputs that still fails, or else the whole."""
    if space.template.extent or not all(array.size for array in arrays):
        return space, arrays
    space, arrays = _flattened(space, arrays, fails) or (space, arrays)
    for axis in range(len(shape_of(space.template))):
        while found := _narrower(space, arrays, axis, fails):
            space, arrays = found
    return space, arrays


def _texts(array: Array) -> list[str]:
    return [format_number(number) for number in widened(array).reshape(-1).tolist()]


def every_element(case: Case, arrays: Sequence[Array]) -> Explicit:
    pairs = enumerate(zip(case.inputs, arrays, strict=True))
    return tuple(
        (i, at, text) for i, (data, array) in pairs if not data.weak for at, text in enumerate(_texts(array))
    )


def outliers(case: Case, arrays: Sequence[Array]) -> Iterator[Explicit]:
    """One element at a time that may be all that the fault needs: a NaN, the least, the greatest, a zero."""
    for i, (data, array) in enumerate(zip(case.inputs, arrays, strict=True)):
        if not data.weak and array.size and data.dtype != "bool":
            for at in _extremes(array):
                yield ((i, at, format_number(widened(array).reshape(-1)[at])),)


def spelled_out(case: Case, arrays: Sequence[Array]) -> Case:
    inputs = [
        replace(
            data,
            fill="constant",
            params=("1",),
            edits=tuple(enumerate(_texts(array))),
            domain=None,
            sort=False,
            structure="",
        )
        for data, array in zip(case.inputs, arrays, strict=True)
    ]
    return replace(case, inputs=tuple(inputs))

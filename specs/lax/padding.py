"""Padding and sliding windows in NumPy, for the references of `pad`, convolutions and `reduce_window`."""

from typing import Any

import numpy as np

from harness.authoring import Array, Shape

Pairs = tuple[tuple[int, int], ...]


def spread(length: int, dilation: int) -> int:
    """The length that so many elements take up when they are dilated."""
    return (length - 1) * dilation + 1 if length else 0


def explicit_padding(given: str | Pairs, lengths: Shape, spans: list[int], steps: Shape) -> Pairs:
    """`spans` are the lengths of the dilated window."""
    if not isinstance(given, str):
        return given
    pairs = []
    for length, span, step in zip(lengths, spans, steps, strict=True):
        total = 0 if given == "VALID" else max((-(-length // step) - 1) * step + span - length, 0)
        low = total - total // 2 if given == "SAME_LOWER" else total // 2
        pairs.append((low, total - low))
    return tuple(pairs)


def pad(operand: Array, padding_value: Any, padding_config: Any) -> Array:
    """`lax.pad`: for each axis, the low, high and interior padding. A negative edge crops."""
    for axis, (low, high, interior) in enumerate(padding_config):
        lines = np.moveaxis(operand, axis, 0)
        places = low + np.arange(len(lines)) * (interior + 1)
        length = low + high + len(lines) + max(len(lines) - 1, 0) * interior
        padded, inside = (
            np.full((length, *lines.shape[1:]), padding_value, lines.dtype),
            (places >= 0) & (places < length),
        )
        padded[places[inside]] = lines[inside]
        operand = np.moveaxis(padded, 0, axis)
    return operand


def taps(padded: Array, window: Shape, steps: Shape, spreads: Shape) -> list[Array]:
    """For each place in a window over the last axes, the element there of every window."""
    lengths = padded.shape[padded.ndim - len(window) :]
    counts = [
        max((n - spread(w, d)) // s + 1, 0)
        for n, w, s, d in zip(lengths, window, steps, spreads, strict=True)
    ]

    def tap(place: Shape) -> Array:
        parts = zip(place, spreads, counts, steps, strict=True)
        key: tuple[Any, ...] = ..., *(slice(k * d, k * d + count * step, step) for k, d, count, step in parts)
        return padded[key]

    return [tap(place) for place in np.ndindex(window)]

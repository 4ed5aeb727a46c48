"""The functions that JAX builds on a convolution: its transpose, its patches, and unshared kernels."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Term, load_function

explicit_padding, pad, taps, spread = (
    load_function(f"lax/padding.py:{name}") for name in ("explicit_padding", "pad", "taps", "spread")
)


def strides(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(pick.one([2, 1, 1, 3 if len(context.shape) == 3 else 1]) for _ in context.shape[2:])


def window(context: Context, name: str, pick: Pick) -> Shape:
    return tuple(min(pick.one([2, 1, 3 if len(context.shape) < 5 else 1]), n) for n in context.shape[2:])


def kernel_last(context: Context, name: str, pick: Pick) -> Term:
    """For an input with its features last."""
    features = context.shape[-1], pick.one([2, 1, 3])
    sides = [pick.one([3, 2, 1]) for _ in context.shape[2:]]
    return context.array(name, (*sides, *features[:: -1 if context.given("transpose_kernel") else 1]))


def kernel_for_each_place(context: Context, name: str, pick: Pick) -> Term:
    given = (context.value(each) for each in ("filter_shape", "strides", "padding"))
    _, *sides = patches(np.zeros((1, *context.shape[1:]), bool), *given).shape
    return context.array(name, (pick.one([2, 1]), *sides))


def patches(lhs: Array, filter_shape: Shape, steps: Shape, padding: str, **_: Any) -> Array:
    """Each feature becomes one for every place in the window."""
    pairs = explicit_padding(padding, lhs.shape[2:], filter_shape, steps)
    padded = pad(lhs, 0, [(*pair, 0) for pair in ((0, 0), (0, 0), *pairs)])
    stacked = np.stack(taps(padded, filter_shape, steps, [1] * len(steps)), 2)
    return stacked.reshape(len(lhs), -1, *stacked.shape[3:])


def locally_connected(lhs: Array, rhs: Array, steps: Shape, padding: str, window: Shape, **_: Any) -> Any:
    return np.einsum("bi...,oi...->bo...", patches(lhs, window, steps, padding), rhs)


def conv_transpose(
    lhs: Array, rhs: Array, steps: Shape, padding: str, transpose_kernel: bool = False, **_: Any
) -> Array:
    """The input is spread by the strides, and padded to undo a convolution with this padding."""
    sides = rhs.shape[:-2]
    rhs = np.flip(rhs, tuple(range(len(sides)))).swapaxes(-1, -2) if transpose_kernel else rhs
    edges = [(0, 0, 0), (0, 0, 0)]
    for length, side, step in zip(lhs.shape[1:-1], sides, steps, strict=True):
        overlap = max(side - step, 0)
        low, due = (side - 1, overlap) if padding == "VALID" else (side - 1 - overlap // 2, 0)
        edges.append((low, length * step + due + side - 1 - low - spread(length, step), step - 1))
    ones = [1] * len(sides)
    windows = taps(pad(np.moveaxis(lhs, -1, 1), 0, edges), sides, ones, ones)
    terms = zip(windows, rhs.reshape(-1, *rhs.shape[-2:]), strict=True)
    return np.asarray(sum(np.einsum("bi...,io->b...o", tap, weight) for tap, weight in terms))

"""`jax.image`: each new pixel is a weighted mean of the old ones around the place that it comes from."""

import itertools
from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Site, Term, Tolerance, dtypes

# JAX makes a matrix of weights with a row for each old pixel and a column for each new one.
_LONGEST = 512
_RADII = {"linear": 1, "cubic": 2, "lanczos3": 3, "lanczos5": 5}


def new_shape(context: Context, name: str, pick: Pick) -> Shape:
    """Up to two axes change."""
    shape = list(context.shape)
    for axis in pick.shuffled([axis for axis, n in enumerate(shape) if n <= _LONGEST][::-1])[:2]:
        shape[axis] = pick.one([shape[axis] * 3 // 2 + 1, shape[axis] // 2 + 1, 2 * shape[axis], 1])
    return tuple(shape)


def _changed(old: Shape, new: Shape) -> Shape:
    return tuple(axis for axis, length in enumerate(old) if length != new[axis])


def changed_axes(context: Context, name: str, pick: Pick) -> Shape:
    return _changed(context.shape, context.value("shape"))


def scales(context: Context, name: str, pick: Pick) -> Term:
    return context.literal(
        name, [pick.one([1.5, 0.5, 2.0]) for _ in context.value("spatial_dims")], "float32"
    )


def translations(context: Context, name: str, pick: Pick) -> Term:
    """With these, no new pixel comes from the very edge of the image, where rounding would decide."""
    return context.literal(name, [pick.one([0.25, -1.75]) for _ in context.value("spatial_dims")], "float32")


def _kernel(method: str, distance: Array) -> Array:
    if method == "linear":
        return 1 - distance
    if method == "cubic":
        # Keys's kernel, with a = -1/2.
        inner, outer = np.polyval([1.5, -2.5, 0, 1], distance), np.polyval([-0.5, 2.5, -4, 2], distance)
        return np.where(distance < 1, inner, outer)
    return np.sinc(distance) * np.sinc(distance / _RADII[method])


def _weights(old: int, new: int, scale: float, shift: float, method: str, antialias: bool) -> Array:
    places = (np.arange(new)[:, None] + 0.5 - shift) / scale
    distance = abs(places - 0.5 - np.arange(old)) * (min(scale, 1) if antialias else 1)
    weights = np.where(distance < _RADII[method], _kernel(method, distance), 0)
    return np.where((places >= 0) & (places <= old), weights / weights.sum(1, keepdims=True), 0)


def scale_and_translate(
    image: Array, shape: Shape, axes: Shape, scale: Any, translation: Any, method: str, antialias: bool = True
) -> Array:
    for axis, factor, shift in zip(axes, scale, translation, strict=True):
        weights = _weights(image.shape[axis], shape[axis], float(factor), float(shift), method, antialias)
        image = np.moveaxis(np.tensordot(weights, image, (1, axis)), 0, axis)
    return image


def _sources(old: int, new: int, is_earlier: int = 0) -> Array:
    """The old pixel under each new one's centre. On the border of two, that is the later one unless asked."""
    return ((2 * np.arange(new) + 1) * old - is_earlier) // (2 * new)


def resize(image: Array, shape: Shape, method: str, antialias: bool = True) -> Array:
    if method == "nearest":
        return image[np.ix_(*map(_sources, image.shape, shape))]
    axes = _changed(image.shape, shape)
    scale = [shape[axis] / image.shape[axis] for axis in axes]
    return scale_and_translate(image, shape, axes, scale, [0] * len(axes), method, antialias)


def _nearest_pixels(image: Array, shape: Shape) -> list[Array]:
    sides = [[0, 1] if old != new else [0] for old, new in zip(image.shape, shape, strict=True)]
    return [image[np.ix_(*map(_sources, image.shape, shape, each))] for each in itertools.product(*sides)]


def bound(site: Site) -> Tolerance:
    """Places are rounded in float32, which moves the weights. On a border, either pixel is the nearest."""
    image, shape, method = (site.evidence.args[name] for name in ("image", "shape", "method"))
    axes = _changed(image.shape, shape)
    if method == "nearest":
        return Tolerance(np.max([abs(each - site.truth) for each in _nearest_pixels(image, shape)], 0))
    is_single = site.dtype != "float64" or "scale" in site.evidence.args
    place_eps = dtypes.float_info("float32")[0] if is_single else site.eps
    relative = sum(
        2 * site.growth(image.shape[axis]) + 8 * place_eps * (image.shape[axis] + 8) for axis in axes
    )
    return Tolerance(relative * abs(image).max(axes, keepdims=True) + 16 * site.underflow)

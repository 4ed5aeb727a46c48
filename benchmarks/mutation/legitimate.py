"""NumPy as another correct library might compute it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.mutation.effects import Array
from benchmarks.mutation.wrap import Replacement, like, numpy_with

Function = Callable[..., Any]


def _is_float(*args: Any) -> bool:
    return all(isinstance(x, np.ndarray) and x.dtype.kind == "f" and x.dtype == args[0].dtype for x in args)


def _one_ulp_off(f: Function, *args: Any) -> Any:
    if not _is_float(*args):
        return f(*args)
    right = like(f(*(x.astype(np.longdouble) for x in args)), args[0])
    moved = np.nextafter(right, np.resize(np.array([np.inf, -np.inf], right.dtype), right.shape))
    return np.where(np.isfinite(right) & np.isfinite(moved) & (right != 0) & (moved != 0), moved, right)


def _halves(x: Array) -> Array:
    while len(x) > 1:
        half = len(x) // 2
        x = np.concatenate([x[:half] + x[half : 2 * half], x[2 * half :]])
    return x[0]


def _sum(f: Function, a: Array, **options: Any) -> Any:
    axis = options.get("axis")
    if not (_is_float(a) and a.size and options.keys() <= {"axis"}) or isinstance(axis, tuple):
        return f(a, **options)
    return _halves(a.ravel() if axis is None else np.moveaxis(a, axis, 0)) + 0


def _doubling_scan(f: Function, a: Array, **options: Any) -> Any:
    if options or not _is_float(a):
        return f(a, **options)
    x, step = a.flatten(), 1
    while step < x.size:
        x[step:], step = x[step:] + x[:-step], 2 * step
    return x


def _backwards(f: Function, a: Array, **options: Any) -> Any:
    return f(a, **options) if options else f(np.ravel(a)[::-1].copy())


def _matmul(f: Function, a: Array, b: Array) -> Any:
    return f(a[..., ::-1].copy(), np.flip(b, -min(2, b.ndim)).copy())


def _signs(count: int, like_this: Array) -> Array:
    return np.resize([-1, 1, -1], count).astype(like_this.dtype)


def _qr(f: Function, a: Array, **options: Any) -> Any:
    result = f(a, **options)
    if options.get("mode") == "raw":
        return result
    if options.get("mode") == "r":
        return result * _signs(result.shape[-2], result)[:, None]
    q, r = result
    signs = _signs(q.shape[-1], q)
    return q * signs, r * signs[:, None]


def _svd(f: Function, a: Array, **options: Any) -> Any:
    result = f(a, **options)
    if not isinstance(result, tuple):
        return result
    u, s, vh = result
    return u * _signs(u.shape[-1], u), s, vh * _signs(vh.shape[-2], vh)[:, None]


def _eigh(f: Function, a: Array, **options: Any) -> Any:
    values, vectors = f(a, **options)
    return values, vectors * _signs(vectors.shape[-1], vectors)


def _fft(f: Function, a: Array, **options: Any) -> Any:
    if options:
        return f(a, **options)
    return like(np.fft.ifft(np.conj(a), norm="forward").conj(), f(a))


def _argsort(f: Function, a: Array, **options: Any) -> Any:
    return f(a, **options) if options or a.ndim != 1 else a.size - 1 - f(a[::-1], stable=True)


_ELEMENTWISE = ("exp", "log", "sin", "cos", "tan", "tanh", "arctan", "expm1", "log1p", "power", "hypot")
DIFFERENCES: dict[str, Replacement] = {
    **dict.fromkeys(_ELEMENTWISE, _one_ulp_off),
    **dict.fromkeys(["prod", "mean", "var", "nansum", "max"], _backwards),
    "sum": _sum,
    "cumsum": _doubling_scan,
    "matmul": _matmul,
    "linalg.qr": _qr,
    "linalg.svd": _svd,
    "linalg.eigh": _eigh,
    "linalg.eig": lambda f, a: tuple(x[..., ::-1] for x in f(a)),
    "linalg.eigvals": lambda f, a: f(a)[..., ::-1],
    "fft.fft": _fft,
    "argsort": _argsort,
    "partition": lambda _, a, kth, **options: np.sort(a, **options),
}

__getattr__ = numpy_with(DIFFERENCES)

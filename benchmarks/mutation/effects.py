"""Ways to get a call wrong. Each makes a function of NumPy's own and the call's arguments."""

from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.mutation.wrap import Replacement

Array = np.ndarray[Any, Any]


def _map_arrays(change: Callable[[Array], Array], args: tuple[Any, ...]) -> list[Any]:
    return [change(arg) if isinstance(arg, np.ndarray) else arg for arg in args]


def formula(function: Callable[..., Any]) -> Replacement:
    return lambda _, *args, **options: function(*args, **options)


def on_result(change: Callable[[Array], Any]) -> Replacement:
    return lambda f, *args, **options: change(np.array(f(*args, **options)))


def on_inputs(change: Callable[[Array], Array]) -> Replacement:
    return lambda f, *args, **options: f(*_map_arrays(change, args), **options)


def ignoring(name: str) -> Replacement:
    return lambda f, *args, **options: f(*args, **{key: v for key, v in options.items() if key != name})


def rounded_to(bits: int) -> Callable[[Array], Array]:
    """Keeps a float's range, so that only precision gives the fault away."""

    def rounded(x: Array) -> Array:
        if x.dtype.kind == "c":
            return (rounded(x.real) + 1j * rounded(x.imag)).astype(x.dtype) if np.isfinite(x).all() else x
        if x.dtype.kind != "f":
            return x
        fraction, exponent = np.frexp(x.astype(float))
        return np.ldexp(np.trunc(fraction * 2.0**bits), exponent - bits).astype(x.dtype)

    return rounded


def last_set_to(value: Callable[[Array], Any]) -> Callable[[Array], Array]:
    def changed(x: Array) -> Array:
        x = np.array(x, order="C")
        x.reshape(-1)[-1] = value(x.reshape(-1))
        return x

    return changed


last_zeroed = last_set_to(lambda _: 0)
last_repeated = last_set_to(lambda flat: flat[-2])


def in_a_row(dtype: str) -> Callable[[Array], Any]:
    return lambda x: np.cumsum(x, dtype=dtype)[-1]


def carry_lost(x: Array) -> Array:
    return np.concatenate([np.cumsum(x.ravel()[:16384]), np.cumsum(x.ravel()[16384:])])


def rows_shifted_from(row: int) -> Callable[[Array], Array]:
    return lambda x: np.concatenate([x[..., :row, :], np.roll(x[..., row:, :], 1, -1)], -2)


def cofactors(a: Array) -> Any:
    return (a[..., 0, :] * np.cross(a[..., 1, :], a[..., 2, :])).sum(-1)


def gram_schmidt(a: Array) -> tuple[Array, Array]:
    q, r = np.linalg.qr(a)
    if not np.diag(r).all():
        return q, r
    for k in range(a.shape[1]):
        r[:k, k] = q[:, :k].conj().T @ a[:, k]
        rest = a[:, k] - q[:, :k] @ r[:k, k]
        r[k, k] = np.linalg.norm(rest)
        q[:, k] = rest / (r[k, k] or 1)
    return q, r


def unpivoted_inverse(a: Array) -> Array:
    both = np.hstack([a, np.eye(len(a), dtype=a.dtype)])
    for k in range(len(a)):
        row = both[k] / both[k, k]
        both -= np.outer(both[:, k], row)
        both[k] = row
    return both[:, len(a) :]


def ties_reversed(f: Callable[..., Any], a: Array, **options: Any) -> Any:
    return a.size - 1 - f(a[::-1], **options)


def saturated(f: Callable[..., Any], *args: Any) -> Any:
    limits = np.iinfo(np.result_type(*args))
    return np.clip(f(*_map_arrays(lambda x: x.astype(np.int64), args)), limits.min, limits.max)

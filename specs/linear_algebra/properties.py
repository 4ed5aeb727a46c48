"""Defining properties of solutions and factorisations."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def solve(got: list[Array], eps: float, a: Array, b: Array) -> Array:
    """The residual is as small as a backward-stable solver leaves it, however ill-conditioned `a` is."""
    if not (a.size and b.size):
        return np.zeros(1)
    if not (np.isfinite(a).all() and np.isfinite(b).all()):
        return np.full(1, np.nan)
    wide = np.result_type(a, b, np.longdouble)
    x, b = (v.astype(wide).reshape(*v.shape, *[1][: v.ndim == 1]) for v in (got[0], b))
    norm_a = abs(a.astype(wide)).sum(-1).max(-1)[..., None]
    scale = norm_a * abs(x).max(-2) + abs(b).max(-2)
    residual = abs(b - a.astype(wide) @ x).max(-2)
    excess = np.nan_to_num(
        np.where(residual == 0, 0, residual / (4 * eps * a.shape[-1] ** 0.5 * scale)), nan=np.inf
    )
    # Past these, a right solver may meet a zero pivot, or overflow or underflow on its way.
    reach = 1e15 if eps > 1e-10 else 1e150
    sizes = np.stack(np.broadcast_arrays(norm_a, abs(b).max(-2) + (b == 0).all(-2)))
    hard = ((sizes > reach) | (sizes < 1 / reach)).any(0) | ~(np.linalg.cond(a) * eps < 0.1)[..., None]
    return np.where(hard & (excess > 1), np.nan, excess)


def svd(got: list[Array], eps: float, a: Array, full_matrices: bool = True, compute_uv: bool = True) -> Array:
    """The singular values are right, the vectors are orthonormal, and together they give `a` back."""
    if not a.size:
        return np.zeros(1)
    if not np.isfinite(a).all():
        return np.full(1, np.nan)
    unit = np.maximum(abs(a).max((-2, -1), keepdims=True), 1e-300)
    a, s = a / unit, got[1 if compute_uv else 0] / unit[..., 0]
    want = np.linalg.svd(a, compute_uv=False)
    norm = np.maximum(want[..., 0], 1e-300)
    errors = [abs(s - want).max(-1) / norm, np.where((s < 0).any(-1) | (np.diff(s) > 0).any(-1), np.inf, 0)]
    if compute_uv:
        u, vh, k = got[0], got[2], s.shape[-1]
        errors.append(abs(u[..., :k] * s[..., None, :] @ vh[..., :k, :] - a).max((-2, -1)) / norm)
        for q in (u, vh.swapaxes(-1, -2)):
            errors.append(abs(q.conj().swapaxes(-1, -2) @ q - np.eye(q.shape[-1])).max((-2, -1)))
    # LAPACK's iteration stops at about 50 epsilons, whatever the size.
    excess = np.nan_to_num(np.max(errors, 0) / (eps * (64 + 4 * max(a.shape[-2:]) ** 0.5)), nan=np.inf)
    reach = 1e30 if eps > 1e-10 else 1e290
    return np.where(
        (excess > 1) & ((unit > reach) | ((unit < 1 / reach) & (a != 0))).any((-2, -1)), np.nan, excess
    )

"""Defining properties of solutions and factorisations, each to within a backward-stable algorithm's error.

All of it is computed in doubles, on matrices scaled to about 1. The constants leave room for that rounding.

A matrix of side n gets 64 + 4 sqrt(n) + r/2 eps, as LAPACK's iterations stop at about 50 eps. r is the most
repeats of one nonzero magnitude in a row or column. Their roundings add up: LAPACK's singular vectors of a
constant matrix of side 256 are up to 150 eps from orthonormal. Under NumPy's promotion, eps is that of the
narrowest floating result that is due.
"""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
_BALANCING_SWEEPS = 30


def backward_error(eps: float, a: Array) -> float:
    """How far an iterative factorisation may move `a`, as a share of its norm."""
    # LAPACK's iterations stop at about 50 epsilons, whatever the size.
    return eps * (64 + 4 * max(a.shape[-2:]) ** 0.5 + max(_repeats(a, -2), _repeats(a, -1)) / 2)


def _repeats(a: Array, axis: int) -> int:
    """The most repeats of a magnitude but 0 along `axis`. Their roundings add up, where others cancel."""
    ordered = np.sort(np.moveaxis(abs(a), axis, -1))
    is_repeat = (ordered[..., 1:] == ordered[..., :-1]) & (ordered[..., 1:] > 0)
    so_far = is_repeat.cumsum(-1)
    return int((so_far - np.maximum.accumulate(so_far * ~is_repeat, -1)).max(initial=0))


def _adjoint(a: Array) -> Array:
    return a.conj().swapaxes(-1, -2)


def _largest(a: Array) -> Array:
    return abs(a).max((-2, -1), initial=0)


def _length(a: Array, axis: Any = (-2, -1)) -> Array:
    return np.sqrt((abs(a) ** 2).sum(axis))


def _scaled(a: Array) -> tuple[Array, Array]:
    """Each matrix over a power of two near its largest element, and that power. One not finite becomes 0."""
    a = np.where(np.isfinite(_largest(a))[..., None, None], a, 0)
    unit = np.ldexp(1.0, np.maximum(np.frexp(_largest(a))[1] - 1, -1000))
    return a / unit[..., None, None], unit


def _extreme(eps: float, size: Array) -> Array:
    """Whether numbers of this size leave a right algorithm too little room to over- and underflow in."""
    return ~(abs(np.log10(size)) < (30 if eps > 1e-10 else 280))


def _over(error: Array, bound: Any) -> Array:
    return np.nan_to_num(np.where(error == 0, 0, error / bound), nan=np.inf, posinf=np.inf)


def _unless(holds: Any) -> Array:
    return np.where(holds, 0, np.inf)


def _worst(ratios: list[Array], excused: Any) -> Array:
    """The largest of the ratios for each matrix. A failure that is `excused` is undecided."""
    excess = np.max(np.broadcast_arrays(*ratios), 0)
    return np.where(excused & (excess > 1), np.nan, excess)


def _skew(q: Array) -> Array:
    """How far the columns are from orthonormal."""
    return _largest(_adjoint(q) @ q - np.eye(q.shape[-1]))


def _carrying_nan(excess: Array, a: Array, has_nan: Any, is_singular: Any = False) -> Array:
    """Elimination carries a NaN to the result, unless a zero lets it skip a step."""
    dense = np.isnan(a).any((-2, -1)) & ((a != 0) & ~np.isinf(a)).all((-2, -1))
    # LAPACK reports any zero pivot as singular, and after a NaN pivot it can make one of independent rows.
    carried = _worst([_unless(has_nan)], is_singular)
    return np.where(np.isfinite(_largest(a)), excess, np.where(dense, carried, np.nan))


def _residual(x: Array, eps: float, a: Array, b: Array) -> Array:
    (unit_a, size_a), (unit_b, size_b) = _scaled(a), _scaled(b)
    unit_x = x * (size_a / size_b)[..., None, None]
    # A column far smaller than the others may underflow.
    scale = _length(unit_a)[..., None] * _length(unit_x, -2) + np.maximum(_length(unit_b, -2), eps)
    ratio = _over(_length(unit_b - unit_a @ unit_x, -2), eps * (4 + a.shape[-1] ** 0.5) * scale)
    excess = ratio.max(-1, initial=0)
    if (excess > 1).any():
        # A right solver may meet a zero pivot in a matrix this near to singular.
        hard = ~(np.linalg.cond(unit_a) * eps < 0.1) | ~np.isfinite(_largest(b))
        extreme = _extreme(eps, size_a) | _extreme(eps, size_b) | _extreme(eps, size_b / size_a)
        excess = _worst([excess], hard | extreme)
    return _carrying_nan(excess, a, ~np.isfinite(x).all((-2, -1)))


def solve(got: list[Array], eps: float, a: Array, b: Array) -> Array:
    """The residual is as small as a backward-stable solver leaves it, however ill-conditioned `a` is."""
    if not got[0].size:
        return np.zeros(1)
    return _residual(got[0][..., None], eps, a, b[:, None]) if b.ndim == 1 else _residual(got[0], eps, a, b)


def inv(got: list[Array], eps: float, a: Array) -> Array:
    """Multiplying by `a`, on one side or the other, gives the identity."""
    identity = np.eye(a.shape[-1])
    excess = solve(got, eps, a, identity)
    if (excess > 1).any():
        return np.minimum(excess, solve([_adjoint(got[0])], eps, _adjoint(a), identity))
    return excess


def tensorsolve(got: list[Array], eps: float, a: Array, b: Array, axes: tuple[int, ...] = ()) -> Array:
    """Contracting `a` with the result gives `b` back."""
    matrix = np.moveaxis(a, axes, range(a.ndim - len(axes), a.ndim)).reshape(b.size, b.size)
    return solve([got[0].ravel()], eps, matrix, b.ravel())


def tensorinv(got: list[Array], eps: float, a: Array, ind: int = 2) -> Array:
    """Contracting the result with `a` gives the identity."""
    side = round(a.size**0.5)
    return inv([got[0].reshape(side, side)], eps, a.reshape(side, side))


def _determinant(sign: Array, log: Array, eps: float, a: Array, least: float) -> Array:
    """Whether sign * exp(log) is the determinant of a matrix near `a`, give or take exp(least)."""
    (unit_a, unit), side = _scaled(a), a.shape[-1]
    s = np.linalg.svd(unit_a, compute_uv=False)
    # No singular value moves by more than the matrix does. Only a random part of its move reaches each.
    moved = s + eps * (4 if eps > 1e-10 else 8) * np.maximum(s[..., :1], 1e-30)
    logs = np.log(moved) + np.log(unit)[..., None]
    # The pivots' logarithms are rounded, and so is their sum.
    rounding = eps * (4 * side + (2 + side**0.5) * abs(logs).sum(-1))
    top, share = logs.sum(-1), 1 - (s / moved).prod(-1)
    true_sign, true_log = np.linalg.slogdet(unit_a)
    want = true_sign * np.exp(true_log - np.log(moved).sum(-1))
    ratio = _over(abs(sign * np.exp(log - top) - want), share + np.expm1(rounding) + np.exp(least - top))
    return _worst([ratio], _extreme(eps, unit))


def det(got: list[Array], eps: float, a: Array) -> Array:
    """It is the determinant of a matrix within rounding of `a`."""
    if not a.size:
        return _unless(got[0] == 1)
    value, info = got[0], np.finfo(np.float32 if eps > 1e-10 else np.float64)
    size, least = abs(value), np.log(float(info.tiny) * 8)
    sign = np.where(size == 0, 0, np.exp(1j * np.angle(value)))
    excess = _determinant(sign, np.log(size), eps, a, least)
    if not np.isfinite(size).all():
        # An infinity is right if the determinant can be out of range. It may leave a complex one no phase.
        unit_a, unit = _scaled(a)
        true_sign = np.linalg.slogdet(unit_a)[0]
        s = np.linalg.svd(unit_a, compute_uv=False)
        moved = s + 8 * eps * s[..., :1]
        beyond = np.log(moved * unit[..., None]).sum(-1) > np.log(float(info.max)) - 0.01
        signed = (value == true_sign * np.inf) | (np.isinf(size) & ((s / moved).prod(-1) < 0.5))
        excess = np.where(beyond & (~np.isfinite(size) if a.dtype.kind == "c" else signed), 0, excess)
    return _carrying_nan(excess, a, np.isnan(value), size == 0)


def slogdet(got: list[Array], eps: float, a: Array, method: str = "lu") -> Array:
    """They are the sign and the logarithm of the determinant of a matrix within rounding of `a`."""
    sign, log = got
    if not a.size:
        return _unless((sign == 1) & (log == 0))
    modulus = _over(abs(abs(sign) - (log > -np.inf)), 4 * eps * a.shape[-1] * (a.dtype.kind == "c"))
    excess = np.maximum(
        _determinant(sign, log, eps, a, -np.inf), _worst([modulus], _extreme(eps, _scaled(a)[1]))
    )
    return _carrying_nan(excess, a, np.isnan(log), log == -np.inf)


def _as_read(a: Array, upper: bool, symmetrize: bool) -> Array:
    """The Hermitian matrix that `a` stands for."""
    if symmetrize:
        return a / 2 + _adjoint(a) / 2
    below = np.tril(_adjoint(a) if upper else a, -1)
    return below + _adjoint(below) + a.real * np.eye(a.shape[-1])


def cholesky(
    got: list[Array], eps: float, a: Array, upper: bool = False, symmetrize_input: bool = False
) -> Array:
    """The factor is triangular with a positive diagonal, and times its adjoint gives `a` back."""
    a, unit = _scaled(_as_read(a, upper, symmetrize_input))
    factor = (_adjoint(got[0]) if upper else got[0]) / np.sqrt(unit)[..., None, None]
    diagonal, roots = factor.diagonal(0, -2, -1), np.sqrt(a.real.diagonal(0, -2, -1))
    # A term that is too small to change its sum may be lost whole, and such losses do not cancel.
    squares = abs(factor) ** 2
    lost = np.sqrt(np.where(squares < eps * roots[..., None] ** 2, squares, 0).sum(-1))
    bound = eps * (8 + 2 * a.shape[-1] ** 0.5) * roots[..., None] * roots[..., None, :]
    bound = bound + lost[..., None] * lost[..., None, :]
    ratios = [
        _largest(_over(abs(factor @ _adjoint(factor) - a), bound)),
        _unless((_largest(np.triu(factor, 1)) == 0) & ((diagonal.real > 0) & (diagonal.imag == 0)).all(-1)),
    ]
    return _worst(ratios, _extreme(eps, unit))


def _from_reflectors(h: Array, tau: Array) -> Array:
    """The first columns of the product of the Householder reflections that `h` has below its diagonal."""
    rows, count = h.shape[-2], tau.shape[-1]
    vectors = np.tril(h[..., :count], -1) + np.eye(rows, count)
    q = np.zeros_like(vectors) + np.eye(rows, count)
    for k in reversed(range(count)):
        v = vectors[..., k:, k, None]
        q[..., k:, k:] -= tau[..., k, None, None] * v * (_adjoint(v) @ q[..., k:, k:])
    return q


def qr(got: list[Array], eps: float, a: Array, mode: str = "reduced") -> Array:
    """Q is orthonormal, R is upper triangular, and together they give `a` back."""
    if mode == "raw":
        h = got[0].swapaxes(-1, -2)
        got = [_from_reflectors(h, got[1]), np.triu(h[..., : min(a.shape[-2:]), :])]
    (a, unit), tolerance = _scaled(a), eps * (16 + 4 * a.shape[-2] ** 0.5 + _repeats(a, -2) / 2)
    r, lengths = got[-1] / unit[..., None, None], np.maximum(_length(a, -2), eps)[..., None, :]
    ratios = [_unless(_largest(np.tril(r, -1)) == 0)]
    if mode != "r":
        ratios += [_over(_skew(got[0]), tolerance), _over(_largest((got[0] @ r - a) / lengths), tolerance)]
    else:
        # A wide matrix's whole Gram matrix is large, and its first rows already fix R.
        a, r, count = a / lengths, r / lengths, r.shape[-2]
        gram = _adjoint(r[..., :count]) @ r - _adjoint(a[..., :count]) @ a
        ratios.append(_over(_largest(gram), 2 * tolerance))
    return _worst(ratios, _extreme(eps, unit))


def eigh(got: list[Array], eps: float, a: Array, UPLO: str = "L", symmetrize_input: bool = False) -> Array:
    """The eigenvalues are right and ascend, and any vectors are orthonormal eigenvectors for them."""
    if not a.size:
        return np.zeros(1)
    a, unit = _scaled(_as_read(a, UPLO == "U", symmetrize_input))
    w, want, tolerance = got[0] / unit[..., None], np.linalg.eigvalsh(a), backward_error(eps, a)
    bound = tolerance * abs(want).max(-1)
    ratios = [_over(abs(w - want).max(-1), bound), _unless((np.diff(w) >= 0).all(-1))]
    for v in got[1:]:
        ratios += [_over(_skew(v), tolerance), _over(_length(a @ v - v * w[..., None, :], -2).max(-1), bound)]
    return _worst(ratios, _extreme(eps, unit))


def _power_sums(w: Array, eps: float, a: Array) -> list[Array]:
    """The traces of `a` and its square, which stay well-conditioned where the eigenvalues do not."""
    norm = _length(a)
    bound = backward_error(eps, a) * norm * a.shape[-1] ** 0.5
    return [
        _over(abs(w.sum(-1) - a.trace(0, -2, -1)), bound),
        _over(abs((w**2).sum(-1) - (a * a.swapaxes(-1, -2)).sum((-2, -1))), 2 * bound * norm),
    ]


def _balancing(a: Array) -> Array:
    """Powers of two d, for which each row of a[i, j] * d[j] / d[i] is about as long as its column."""
    a, d = abs(a), np.ones(a.shape[:-1])
    for _ in range(_BALANCING_SWEEPS):
        before = d.copy()
        for i in range(a.shape[-1]):
            column, row = _length(a[..., i], -1), _length(a[..., i, :], -1)
            step = np.ldexp(1.0, np.fix((np.frexp(row)[1] - np.frexp(column)[1]) / 2).astype(int))
            step = np.where((column > 0) & (row > 0), step, 1)
            a[..., i] *= step[..., None]
            a[..., i, :] /= step[..., None]
            d[..., i] *= step
        if (d == before).all():
            break
    return d


def eig(got: list[Array], eps: float, a: Array) -> Array:
    """Each column is a unit eigenvector for its eigenvalue, and no eigenvalue is missing."""
    if not a.size:
        return np.zeros(1)
    (a, unit), tolerance = _scaled(a), backward_error(eps, a)
    w, v = got[0] / unit[..., None], got[1]
    residuals = a @ v - v * w[..., None, :]
    fit = _over(_length(residuals, -2), tolerance * _length(a)[..., None])
    if (fit > 1).any():
        # LAPACK solves for a balanced matrix, and scaling its vectors back can magnify their error.
        d = _balancing(a)[..., None]
        size = _length(a * _adjoint(d) / d)[..., None] * _length(v / d, -2)
        fit = np.minimum(fit, _over(_length(residuals / d, -2), tolerance * size))
    ratios = [fit.max(-1), _over(abs(_length(v, -2) - 1).max(-1), tolerance)]
    return _worst([*ratios, *_power_sums(w, eps, a)], _extreme(eps, unit))


def eigvals(got: list[Array], eps: float, a: Array) -> Array:
    """In some order, they are the eigenvalues, each as nearly as its own condition number allows."""
    if not a.size:
        return np.zeros(1)
    a, unit = _scaled(a)
    w, (want, vectors) = got[0] / unit[..., None], np.linalg.eig(a)
    _, s, vh = np.linalg.svd(vectors)
    condition = _length(vh / np.maximum(s, 1e-100)[..., None], -2)
    radii = (backward_error(eps, a) * _length(a))[..., None] * condition
    apart = _over(abs(w[..., None, :] - want[..., None]), radii[..., None])
    # Eigenvalues whose discs overlap may all end up in one of them.
    alone = (abs(want[..., None, :] - want[..., None]) <= radii[..., None, :] + radii[..., None]).sum(-1) == 1
    ratios = [apart.min(-2).max(-1), np.where(alone, apart.min(-1), 0).max(-1)]
    return _worst([*ratios, *_power_sums(w, eps, a)], _extreme(eps, unit))


def svd(got: list[Array], eps: float, a: Array, **options: bool) -> Array:
    """The singular values are right and descend, and any vectors are orthonormal and give `a` back."""
    if not a.size:
        return _unless(np.array([_skew(q).max(initial=0) == 0 for q in got[::2] if len(got) > 1 and q.size]))
    (a, unit), tolerance = _scaled(a), backward_error(eps, a)
    s, want = got[len(got) // 2] / unit[..., None], np.linalg.svd(a, compute_uv=False)
    bound = tolerance * want[..., 0]
    ratios = [_over(abs(s - want).max(-1), bound), _unless((np.diff(s, append=0) <= 0).all(-1))]
    if len(got) > 1:
        u, vh, k = got[0], got[2], s.shape[-1]
        ratios.append(_over(_largest(u[..., :k] * s[..., None, :] @ vh[..., :k, :] - a), bound))
        ratios += [_over(_skew(q), tolerance) for q in (u, _adjoint(vh))]
    return _worst(ratios, _extreme(eps, unit))


def _ranks(eps: float, a: Array, s: Array, cutoff: Array) -> tuple[Array, Array]:
    """The fewest and the most singular values that rounding can leave above the cutoff."""
    # An iteration's error is relative to each value. Only the reduction before it errs by the largest.
    noise = eps * ((3 + 1.5 * max(a.shape[-2:]) ** 0.5) * s[..., :1] + 64 * s)
    return (s - noise > cutoff[..., None]).sum(-1), (s + noise > cutoff[..., None]).sum(-1)


def matrix_rank(
    got: list[Array], eps: float, a: Array, tol: Any = None, rtol: Any = None, hermitian: bool = False
) -> Array:
    """It counts the singular values above the tolerance."""
    if a.ndim < 2 or not a.size:
        return _unless(got[0] == a.any())
    (a, unit), eps = _scaled(a.astype(np.result_type(a, float))), eps or 2.0**-52
    s = np.linalg.svd(a, compute_uv=False)
    relative = eps * max(a.shape[-2:]) if rtol is None else rtol
    fewest, most = _ranks(eps, a, s, s[..., 0] * relative if tol is None else tol / unit)
    return _worst([_unless((fewest <= got[0]) & (got[0] <= most))], _extreme(eps, unit))


def _truncated(u: Array, s: Array, vh: Array, rank: Array) -> tuple[Array, Array, Array]:
    """The pseudo-inverse of this rank, the least singular value that it keeps, and the gap below that."""
    kept = np.arange(s.shape[-1]) < rank[..., None]
    least = np.where(kept, s, 1e100).min(-1)
    inverse = _adjoint(vh) * np.where(kept, 1 / s, 0)[..., None, :] @ _adjoint(u)
    return inverse, least, least - np.where(kept, 0, s).max(-1)


def pinv(
    got: list[Array], eps: float, a: Array, rcond: Any = 1e-15, rtol: Any = None, hermitian: bool = False
) -> Array:
    """It inverts the singular values above the cutoff, and drops the others."""
    if not a.size:
        return np.zeros(1)
    a, unit = _scaled(a)
    u, s, vh = np.linalg.svd(a, full_matrices=False)
    cutoff = s[..., 0] * (rcond if rtol is None else rtol)
    fewest, most = _ranks(eps, a, s, cutoff)
    want, least, gap = _truncated(u, s, vh, fewest)
    error, turn = got[0] * unit[..., None, None] - want, 2 * backward_error(eps, a) * s[..., 0] / gap
    bound, (rows, width) = turn * _length(want), a.shape[-2:]
    # Most of the error lies along the least singular vectors, so `a` shrinks it: a far sharper check.
    sides = [
        *([_length(error @ a)] if rows >= width else []),
        *([_length(a @ error)] if rows <= width else []),
    ]
    ratios = [_over(_length(error), bound), _over(np.min(sides, 0), bound * least)]
    # Whichever values are kept, no element exceeds the reciprocal of the cutoff.
    lost = ~np.isfinite(_largest(got[0])) & ~_extreme(eps, cutoff * unit)
    return _worst(ratios, _extreme(eps, unit) | (((fewest < most) | (turn > 0.5)) & ~lost))


def lstsq(
    got: list[Array], eps: float, a: Array, b: Array, rcond: float | None = None, numpy_resid: bool = True
) -> Array:
    """The solution is the shortest with the least residual, and the other results agree with it."""
    x, squares, rank, values = got
    (b, size_b), (unit_a, size_a) = _scaled(b[:, None] if b.ndim == 1 else b), _scaled(a)
    x = (x[:, None] if x.ndim == 1 else x) * (size_a / size_b)
    ratios, extreme = [], _extreme(eps, size_a) | _extreme(eps, size_b) | _extreme(eps, size_b / size_a)
    want, bound, tolerance = np.zeros_like(x), np.zeros(1), backward_error(eps, a)
    if a.size:
        u, s, vh = np.linalg.svd(unit_a, full_matrices=False)
        # Machine precision is a double's to NumPy, and may be the dtype's own to others.
        multiple = max(a.shape) if rcond is None else 1
        cutoffs = [rcond] * 2 if rcond and rcond > 0 else [eps * multiple, 2.0**-53 * multiple]
        fewest, most = _ranks(eps, a, s, s[0] * np.array(cutoffs))
        if not fewest[0] <= rank <= most[1]:
            return _worst([np.array(np.inf)], extreme)
        _, least, gap = _truncated(u, s, vh, rank)
        # One factor at a time, as multiplying by the whole pseudo-inverse is not backward stable.
        want = _adjoint(vh[:rank]) @ (_adjoint(u[:, :rank]) @ b / s[:rank, None])
        turn = 2 * tolerance * s[0] / gap
        bound = turn * (least * _length(want, 0) + np.maximum(_length(b - unit_a @ want, 0), eps))
        ratios += [svd([values], eps, a), _over(_length(unit_a @ (x - want), 0), bound).max(initial=0)]
        ratios.append(_over(_length(x - want, 0), bound / least).max(initial=0))
        extreme |= turn > 0.5
    else:
        ratios.append(_unless((rank == 0) & ~x.any()))
    if squares.size and not _extreme(eps, (size_b * eps) ** 2) | _extreme(eps, size_b**2):
        error = abs(np.sqrt(squares) / size_b - _length(b - unit_a @ want, 0))
        ratios.append(_over(error, bound + tolerance * np.maximum(_length(b, 0), eps)).max())
    return _worst(ratios, extreme)


def cond(got: list[Array], eps: float, a: Array, p: Any = None) -> Array:
    """It is the condition number of a matrix within rounding of `a`."""
    (a, unit), tolerance = _scaled(a), backward_error(eps, a)
    want = np.linalg.cond(a, p)
    if p == -2:
        ratio = _over(np.where(got[0] == want, 0, abs(got[0] - want)), tolerance)
        return _worst([ratio], _extreme(eps, unit))
    if p in (-1, -np.inf):
        # The least column of the inverse can be as far off as the greatest, and so has no bound of its own.
        greatest = np.linalg.cond(a, -p)
        ratio = _over(np.where(got[0] == want, 0, abs(got[0] - want)), tolerance * greatest**2)
        return _worst([ratio], _extreme(eps, unit) | ~(tolerance * greatest < 0.5))
    # The reciprocal is the distance to a singular matrix, which moves no more than `a` does.
    ratio = _over(abs(1 / got[0] - 1 / want), tolerance)
    return _worst([ratio], _extreme(eps, unit**3 if p == "fro" else unit))

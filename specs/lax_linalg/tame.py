"""Well-conditioned systems and products of reflections, with their references."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Site, Term

_HERE = "lax_linalg/tame.py"


def dominant(a: Array) -> Array:
    """A diagonal from 1 to 2, and rows and columns whose other elements add up to a half at most."""
    a = a.astype(complex if a.dtype.kind == "c" else float)
    a = a / np.maximum(abs(a).max((-2, -1), keepdims=True), 1e-30)
    return np.where(np.eye(a.shape[-1], dtype=bool), 1.5 + a / 2, a / (2 * a.shape[-1]))


def dominant_upper(a: Array) -> Array:
    return np.triu(dominant(a))


def short_columns(a: Array) -> Array:
    """With these, and a tau up to 1, no reflection lengthens a vector."""
    return a / np.maximum(np.linalg.norm(a, axis=-2, keepdims=True), 1)


def first_is_zero(x: Array) -> Array:
    return x * (np.arange(x.shape[-1]) > 0)


def last_is_zero(x: Array) -> Array:
    return first_is_zero(x)[..., ::-1]


def _tall(context: Context) -> Shape:
    return *context.shape[:-2], *sorted(context.shape[-2:], reverse=True)


def reflectors(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _tall(context), structure=f"{_HERE}:short_columns")


def taus(context: Context, name: str, pick: Pick) -> Term:
    *batch, _, count = _tall(context)
    return context.array(name, (*batch, pick.one([count, count // 2 + 1])), domain=(0, 0.5))


def _beside(context: Context, name: str, side: int, is_on_the_right: bool, pick: Pick) -> Term:
    sides = side, pick.one([2, 1, min(side, 33)])
    return context.array(name, (*context.shape[:-2], *sides[:: 1 if is_on_the_right else -1]))


def factor(context: Context, name: str, pick: Pick) -> Term:
    return _beside(context, name, _tall(context)[-2], not context.given("left"), pick)


def right_hand_side(context: Context, name: str, pick: Pick) -> Term:
    return _beside(context, name, context.shape[-1], context.given("left_side"), pick)


def vector(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape[-1:], domain=(-4, 4))


def addend(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, (*context.shape[:-1], context.shape[-2]))


def below(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape, domain=(-1, 1), structure=f"{_HERE}:first_is_zero")


def diagonal(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape, domain=(3, 6))


def above(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape, domain=(-1, 1), structure=f"{_HERE}:last_is_zero")


def columns(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, (*context.shape, pick.one([1, 2])))


def rows(context: Context, name: str, pick: Pick) -> int:
    return context.shape[-1] + pick.one([0, 3])


def pivots(context: Context, name: str, pick: Pick) -> Term:
    return context.integers(name, context.shape, 0, context.value("permutation_size") - 1)


def swapped(pivots: Array, size: int) -> Array:
    """The order of the rows after each in turn has changed places with its pivot."""
    flat = pivots.reshape(-1, pivots.shape[-1])
    order, each = np.tile(np.arange(size), (len(flat), 1)), np.arange(len(flat))
    for row, other in enumerate(flat.T):
        order[each, row], order[each, other] = order[each, other], order[each, row]
    return order.reshape(*pivots.shape[:-1], size)


def triangular_solve(a: Array, b: Array, **options: bool) -> Any:
    a = np.tril(a) if options.get("lower") else np.triu(a)
    a = np.where(np.eye(a.shape[-1], dtype=bool), 1, a) if options.get("unit_diagonal") else a
    a = a.mT if options.get("transpose_a") else a
    a = a.conj() if options.get("conjugate_a") else a
    return np.linalg.solve(a, b) if options.get("left_side") else np.linalg.solve(a.mT, b.mT).mT


def tridiagonal_solve(dl: Array, d: Array, du: Array, b: Array) -> Array:
    """Jacobi's iteration, which gains a factor of 1.5 or more at each step."""
    dl, d, du, x = dl[..., None], d[..., None], du[..., None], np.zeros_like(b)
    for _ in range(96):
        around = np.pad(x, [(0, 0)] * (b.ndim - 2) + [(1, 1), (0, 0)])
        x = (b - dl * around[..., :-2, :] - du * around[..., 2:, :]) / d
    return x


def reflected(a: Array, taus: Array) -> Array:
    """The whole product of the reflections whose vectors `a` has below its diagonal."""
    side = a.shape[-2]
    vectors = np.tril(a, -1) + np.eye(*a.shape[-2:])
    q = np.zeros((*a.shape[:-1], side), a.dtype) + np.eye(side)
    for k in reversed(range(taus.shape[-1])):
        v = vectors[..., k:, k, None]
        q[..., k:, k:] -= taus[..., k, None, None] * v * (v.conj().swapaxes(-1, -2) @ q[..., k:, k:])
    return q


def householder_product(a: Array, taus: Array) -> Array:
    return reflected(a, taus)[..., : a.shape[-1]]


def ormqr(a: Array, taus: Array, c: Array, left: bool = True, transpose: bool = False) -> Array:
    q = reflected(a, taus).conj().mT if transpose else reflected(a, taus)
    return q @ c if left else c @ q


def symmetric_product(a: Array, c: Array, alpha: float = 1.0, beta: float = 0.0, **_: Any) -> Array:
    whole = alpha * a @ a.mT + beta * c
    return np.tril(whole) + np.tril(whole, -1).mT


def bound(site: Site) -> Any:
    """A share of each matrix's largest element, or of that of the matrix that the reflections act on."""
    args = site.evidence.args
    size = abs(args.get("c", site.truth)).max((-2, -1), keepdims=True)
    size = np.maximum(size, "taus" in args and "c" not in args)
    return 4 * site.growth(max(site.truth.shape[-2:])) * size + 4 * site.underflow

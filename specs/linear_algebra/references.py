"""NumPy's functions, with JAX's options and JAX's reading of a matrix that is nearly Hermitian."""

from collections.abc import Sequence
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def _symmetrised(a: Array, wanted: bool) -> Array:
    """Differences move a matrix off the Hermitian ones, and JAX's derivative is that of the nearest."""
    return a / 2 + a.conj().swapaxes(-1, -2) / 2 if wanted else a


def cholesky(a: Array, upper: bool = False, symmetrize_input: bool = True) -> Array:
    return np.linalg.cholesky(_symmetrised(a, symmetrize_input), upper=upper)


def eigh(a: Array, symmetrize_input: bool = True, **options: Any) -> Any:
    return np.linalg.eigh(_symmetrised(a, symmetrize_input), **options)


def eigvalsh(a: Array, symmetrize_input: bool = True, **options: Any) -> Array:
    return np.linalg.eigvalsh(_symmetrised(a, symmetrize_input), **options)


def svd(a: Array, hermitian: bool = False, **options: Any) -> Any:
    return np.linalg.svd(_symmetrised(a, hermitian), hermitian=hermitian, **options)


def pinv(a: Array, hermitian: bool = False, **options: Any) -> Array:
    return np.linalg.pinv(_symmetrised(a, hermitian), hermitian=hermitian, **options)


def lstsq(a: Array, b: Array, rcond: float | None = None, numpy_resid: bool = True) -> Any:
    x, residuals, rank, s = np.linalg.lstsq(a, b, rcond)
    if not numpy_resid:
        residuals = np.atleast_1d((abs(b - a @ x) ** 2).sum(0))
    return x, residuals, rank, s


def _exactly(a: Array, others: Sequence[Array]) -> Array:
    """BLAS skips a lone factor of 0, and so the NaN that it makes of an infinity. Long doubles bypass it."""
    is_lone = len(others) > 1 or min(x.size for x in (a, *others)) == 1
    needed = is_lone and not all(np.isfinite(x).all() for x in (a, *others))
    return a.astype(np.result_type(a, np.longdouble)) if needed else a


def dot(a: Array, b: Array, **options: Any) -> Any:
    return np.dot(_exactly(a, [b]), b)


def inner(a: Array, b: Array, **options: Any) -> Any:
    return np.inner(_exactly(a, [b]), b)


def tensordot(a: Array, b: Array, axes: Any = 2, **options: Any) -> Any:
    return np.tensordot(_exactly(a, [b]), b, axes)


def multi_dot(arrays: Sequence[Array], **options: Any) -> Any:
    return np.linalg.multi_dot([_exactly(a, [*arrays[:i], *arrays[i + 1 :]]) for i, a in enumerate(arrays)])


def einsum(subscripts: str, *operands: Array, **options: Any) -> Array:
    """The sum as it is written: the options only say how to reach it."""
    return np.einsum(subscripts, *operands)


def norm(x: Array, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    """Singular values come from LAPACK, which has no long double."""
    of_matrices = x.ndim == 2 if axis is None else np.size(axis) == 2
    if of_matrices and ord in (2, -2, "nuc") and x.real.dtype == np.longdouble:
        x = x.astype(complex if x.dtype.kind == "c" else float)
    return np.linalg.norm(x, ord, axis, keepdims)


def matrix_norm(x: Array, **options: Any) -> Any:
    return norm(x, axis=(-2, -1), **options)

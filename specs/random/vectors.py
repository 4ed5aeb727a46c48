"""The distributions of vectors and matrices, each by what it holds to and by distributions of its parts."""

from typing import Any

import numpy as np

from harness.authoring import Array, load_function

follows, counted = (load_function(f"random/fitting.py:{name}") for name in ("follows", "counted"))
beta = load_function("random/continuous.py:beta")
binomial = load_function("random/discrete.py:binomial")


def ball(got: list[Array], eps: float, d: int, p: float, **_: Any) -> Any:
    """The draws are independent, and uniform in the unit ball."""
    volumes = (abs(got[0]) ** p).sum(-1) ** (d / p) / (1 + 16 * eps)
    return np.maximum(follows(volumes, eps, np.zeros_like, 0, 1), counted(got[0] > 0, [1, 1]))


def dirichlet(got: list[Array], eps: float, alpha: Array, **_: Any) -> Any:
    """Each draw adds up to 1, and each of its parts follows a beta distribution."""
    parts = [beta([got[0][..., k]], eps, a, alpha.sum() - a) for k, a in enumerate(alpha)]
    return np.max([*parts, np.nan_to_num(abs(got[0].sum(-1) - 1), nan=np.inf).max(initial=0) / (16 * eps)])


def multivariate_normal(got: list[Array], eps: float, mean: Array, cov: Array, **_: Any) -> Any:
    """Once the mean and the covariance are taken out, all parts are independent and normal."""
    white = (got[0] - mean) @ np.linalg.inv(np.linalg.cholesky(cov)).T
    return follows(white, eps, lambda x: -(x**2) / 2)


def orthogonal(got: list[Array], eps: float, **_: Any) -> Any:
    """Each draw is orthogonal. In three dimensions, each of its elements is uniform from -1 to 1."""
    q = got[0]
    skew = np.nan_to_num(abs(q @ q.swapaxes(-1, -2) - np.eye(3)), nan=np.inf).max(initial=0) / (32 * eps)
    return np.max(
        [skew, *(follows(q[..., k, k] / (1 + 32 * eps), eps, np.zeros_like, -1, 1) for k in (0, 2))]
    )


def multinomial(got: list[Array], eps: float, n: Any, p: Array, **_: Any) -> Any:
    """Each draw adds up to n, and each of its parts follows a binomial distribution."""
    if not p.size:
        return 0.0
    shares = p.reshape(-1, p.shape[-1])[0]
    parts = [binomial([got[0][..., k]], eps, n, share) for k, share in enumerate(shares)]
    return np.max(parts) + np.where((got[0].sum(-1) == n).all(), 0, np.inf)

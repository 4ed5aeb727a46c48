"""The special functions that SciPy lacks, or calls in another way."""

from typing import Any

import numpy as np
from scipy import special

from harness.authoring import Array


def polygamma(n: Array, x: Array) -> Any:
    return special.polygamma(n.astype(int), x)


def gammasgn(x: Array) -> Any:
    """SciPy's takes the parity of a 32-bit integer, which a large float overflows."""
    is_negative = np.signbit(x) & ((np.floor(x) % 2 == 1) | (x == 0))
    return np.where(np.isnan(x) | ((x < 0) & (x == np.floor(x))), np.nan, np.where(is_negative, -1.0, 1.0))


def kl_div(x: Array, y: Array) -> Any:
    """SciPy's takes the logarithm of x / y, which may underflow or overflow."""
    is_plain = (x > 0) & (y > 0) & np.isfinite(x) & np.isfinite(y)
    return np.where(is_plain, special.rel_entr(x, y) - x + y, special.kl_div(x, y))


def bessel_jn(z: Array, v: int) -> Array:
    return np.stack([special.jv(order, z) for order in range(v + 1)])


def sph_harm_y(n: Array, m: Array, theta: Array, phi: Array, n_max: int) -> Any:
    return special.sph_harm_y(n, m, theta, phi)


def igamma_grad_a(a: Array, x: Array) -> Any:
    """By differences of the smaller of the two tails, whose digits do not cancel."""
    step = 1e-5 * np.minimum(a, 1)
    lower, upper = (tail(a + step, x) - tail(a - step, x) for tail in (special.gammainc, special.gammaincc))
    return np.where(special.gammainc(a, x) < 0.5, lower, -upper) / (2 * step)


def random_gamma_grad(a: Array, x: Array) -> Any:
    """How a quantile of the gamma distribution moves with its shape."""
    return -igamma_grad_a(a, x) / np.exp((a - 1) * np.log(x) - x - special.gammaln(a))

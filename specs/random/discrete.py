"""The distributions of whole numbers."""

from typing import Any

import numpy as np

from harness.authoring import Array, load_function

counted = load_function("random/fitting.py:counted")


def log_factorials(count: int) -> Array:
    return np.append(0, np.cumsum(np.log(np.arange(1, count + 1))))


def rademacher(got: list[Array], eps: float, **_: Any) -> Any:
    """The draws are independent, and -1 as often as 1."""
    return counted(got[0], [1, 0, 1], -1) + np.where((got[0] == 0).any(), np.inf, 0)


def randint(got: list[Array], eps: float, minval: int, maxval: Any, **_: Any) -> Any:
    """The draws are independent, and every number from minval to before maxval is as likely."""
    span, x = int(maxval) - minval, got[0].astype(float) - minval
    if span <= 1000:
        return counted(x, np.ones(span))
    return np.maximum(counted(x // (span // 128), np.ones(128)), counted(x % 128, np.ones(128)))


def geometric(got: list[Array], eps: float, p: Any, **_: Any) -> Any:
    """The draws are independent, and follow the geometric distribution."""
    return counted(got[0], (1 - float(p)) ** np.arange(1000), 1)


def poisson(got: list[Array], eps: float, lam: Any, **_: Any) -> Any:
    """The draws are independent, and follow Poisson's distribution."""
    return counted(got[0], np.exp(np.arange(128) * np.log(float(lam)) - log_factorials(127)))


def binomial(got: list[Array], eps: float, n: Any, p: Any, **_: Any) -> Any:
    """The draws are independent, and follow the binomial distribution."""
    logs = np.arange(int(n) + 1) * np.log(p / (1 - p)) - log_factorials(int(n)) - log_factorials(int(n))[::-1]
    return counted(got[0], np.exp(logs - logs.max()))


def categorical(got: list[Array], eps: float, logits: Array, **_: Any) -> Any:
    """The draws are independent, and each class is as likely as its logit says."""
    return counted(got[0], np.exp(logits))


def in_random_order(rows: Array) -> Any:
    """Of two neighbours, the first is the larger as often as the second."""
    end = rows.shape[-1] // 2 * 2
    return counted(rows[..., :end:2] < rows[..., 1:end:2], [1, 1])


def choice(got: list[Array], eps: float, a: int, replace: bool = True, p: Any = None, **_: Any) -> Any:
    """The draws are as likely as p says. Without replacement, they all differ and come in random order."""
    if replace:
        return counted(got[0], np.ones(a) if p is None else p)
    x = got[0].ravel()
    return in_random_order(x) + np.where(np.intersect1d(x, np.arange(a)).size == x.size, 0, np.inf)


def permutation(got: list[Array], eps: float, x: Array, independent: bool, **_: Any) -> Any:
    """Each row is its own elements in random order, and all have one order unless they are independent."""
    rows = got[0].reshape(-1, x.shape[-1])
    is_right = (np.sort(got[0]) == x).all() and (independent or (rows == rows[0]).all())
    return in_random_order(rows if independent else rows[0]) + (0 if is_right else np.inf)


def generated_bits(got: list[Array], eps: float, key: Array, **_: Any) -> Any:
    """The state moves on, and the highest and the lowest bits are independent and even."""
    state, x = got
    ends = [counted(part, np.ones(16)) for part in (x % 16, x >> 8 * x.itemsize - 4)]
    return np.max(ends) + np.where(x.size and (state == key).all(), np.inf, 0)

"""The continuous distributions, each by its density."""

from typing import Any

import numpy as np

from harness.authoring import Array, load_function

follows = load_function("random/fitting.py:follows")


def uniform(got: list[Array], eps: float, a: Array, b: Array, **_: Any) -> Any:
    """The draws are independent, and uniform from a to b."""
    return follows(got[0], eps, np.zeros_like, a, b)


def cauchy(got: list[Array], eps: float, **_: Any) -> Any:
    """The draws are independent, and follow Cauchy's distribution."""
    return follows(got[0], eps, lambda x: -np.log1p(x**2))


def exponential(got: list[Array], eps: float, **_: Any) -> Any:
    """The draws are independent, and follow the exponential distribution."""
    return follows(got[0], eps, lambda x: -x, 0)


def gumbel(got: list[Array], eps: float, **_: Any) -> Any:
    """The draws are independent, and follow Gumbel's distribution."""
    return follows(got[0], eps, lambda x: -x - np.exp(-x))


def laplace(got: list[Array], eps: float, **_: Any) -> Any:
    """The draws are independent, and follow Laplace's distribution."""
    return follows(got[0], eps, lambda x: -abs(x))


def logistic(got: list[Array], eps: float, **_: Any) -> Any:
    """The draws are independent, and follow the logistic distribution."""
    return follows(got[0], eps, lambda x: -abs(x) - 2 * np.log1p(np.exp(-abs(x))))


def maxwell(got: list[Array], eps: float, **_: Any) -> Any:
    """The draws are independent, and follow Maxwell's distribution."""
    return follows(got[0], eps, lambda x: 2 * np.log(x) - x**2 / 2, 0)


def double_sided_maxwell(got: list[Array], eps: float, loc: Any, scale: Any, **_: Any) -> Any:
    """The draws are independent, and follow Maxwell's distribution on both sides of loc."""
    return follows(got[0], eps, lambda x: np.log((x - loc) ** 2) - ((x - loc) / scale) ** 2 / 2)


def lognormal(got: list[Array], eps: float, sigma: Any, **_: Any) -> Any:
    """The draws are independent, and follow the log-normal distribution."""
    return follows(got[0], eps, lambda x: -np.log(x) - (np.log(x) / sigma) ** 2 / 2, 0)


def pareto(got: list[Array], eps: float, b: Any, **_: Any) -> Any:
    """The draws are independent, and follow Pareto's distribution."""
    return follows(got[0], eps, lambda x: -b * np.log(x) - np.log(x), 1)


def rayleigh(got: list[Array], eps: float, scale: Any, **_: Any) -> Any:
    """The draws are independent, and follow Rayleigh's distribution."""
    return follows(got[0], eps, lambda x: np.log(x) - (x / scale) ** 2 / 2, 0)


def weibull_min(got: list[Array], eps: float, scale: Any, concentration: Any, **_: Any) -> Any:
    """The draws are independent, and follow Weibull's distribution."""
    return follows(
        got[0], eps, lambda x: np.log(x) * concentration - np.log(x) - (x / scale) ** concentration, 0
    )


def wald(got: list[Array], eps: float, mean: Any, **_: Any) -> Any:
    """The draws are independent, and follow the inverse Gaussian distribution."""
    return follows(got[0], eps, lambda x: -1.5 * np.log(x) - (x / mean - 1) ** 2 / (2 * x), 0)


def triangular(got: list[Array], eps: float, left: Any, mode: Any, right: Any, **_: Any) -> Any:
    """The draws are independent, and follow the triangular distribution."""
    return follows(
        got[0], eps, lambda x: np.log(np.interp(x, [left, float(mode), right], [0, 1, 0])), left, right
    )


def truncated_normal(got: list[Array], eps: float, lower: Any, upper: Any, **_: Any) -> Any:
    """The draws are independent, and follow the normal distribution within these ends."""
    return follows(got[0], eps, lambda x: -(x**2) / 2, lower, upper)


def gamma(got: list[Array], eps: float, a: Any, **_: Any) -> Any:
    """The draws are independent, and follow the gamma distribution."""
    return follows(got[0], eps, lambda x: a * np.log(x) - np.log(x) - x, 0)


def loggamma(got: list[Array], eps: float, a: Any, **_: Any) -> Any:
    """The draws are independent, and follow the distribution of a gamma variable's logarithm."""
    return follows(got[0], eps, lambda x: a * x - np.exp(x))


def chisquare(got: list[Array], eps: float, df: Any, **_: Any) -> Any:
    """The draws are independent, and follow the chi-squared distribution."""
    return follows(got[0], eps, lambda x: (df / 2 - 1) * np.log(x) - x / 2, 0)


def beta(got: list[Array], eps: float, a: Any, b: Any, **_: Any) -> Any:
    """The draws are independent, and follow the beta distribution."""
    return follows(got[0], eps, lambda x: (a - 1) * np.log(x) + (b - 1) * np.log1p(-x), 0, 1)


def f(got: list[Array], eps: float, dfnum: Any, dfden: Any, **_: Any) -> Any:
    """The draws are independent, and follow the F distribution."""
    return follows(
        got[0],
        eps,
        lambda x: (dfnum / 2 - 1) * np.log(x) - (dfnum + dfden) / 2 * np.log1p(dfnum * x / dfden),
        0,
    )


def t(got: list[Array], eps: float, df: Any, **_: Any) -> Any:
    """The draws are independent, and follow Student's t distribution."""
    return follows(got[0], eps, lambda x: -(df + 1) / 2 * np.log1p(x**2 / df))


def generalized_normal(got: list[Array], eps: float, p: Any, **_: Any) -> Any:
    """The draws are independent, and follow the generalized normal distribution."""
    return follows(got[0], eps, lambda x: -(abs(x) ** p))

"""Activation functions, by the formulas of their documentation in forms that do not cancel."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import special

from harness.authoring import Array, Context, Pick, Site, Term, Tolerance, dtypes, load_function

stable, finite = (load_function(f"special/bounds.py:{name}") for name in ("stable", "finite"))

# From Klambauer and others, "Self-Normalizing Neural Networks", 2017.
_SELU_ALPHA, _SELU_SCALE = 1.6732632423543772, 1.0507009873554805


def in_two_halves(context: Context, name: str, pick: Pick) -> Term:
    shape = list(context.shape)
    shape[context.axis("axis")] += shape[context.axis("axis")] % 2
    return context.array(name, tuple(shape))


def classes(context: Context, name: str, pick: Pick) -> Term:
    """One that is out of range gives a row of zeros."""
    return context.integers(name, context.shape, -1, 4, context.dtype)


def _times(site: Site, factor: Array, absolute: Any = 0.0) -> Tolerance:
    """For `factor` times a gate that may underflow. Where an infinity meets a zero, a limit would do too."""
    tolerance: Tolerance = stable(site, absolute)
    bound = tolerance.bound + finite(factor) * dtypes.float_info(site.dtype)[1]
    return replace(tolerance, bound=np.where(np.isinf(factor) & np.isnan(site.truth), np.nan, bound))


def bound(site: Site) -> Tolerance:
    """Nearly the documented formula, for nearly these inputs."""
    (x,) = site.operands
    # No gate is still closing out there.
    return _times(site, np.where(np.isinf(x), x, np.minimum(abs(x), 1000)))


def cancelling(site: Site) -> Tolerance:
    """The documented formula subtracts two terms as large as the input."""
    (x,) = site.operands
    tolerance = _times(site, x, finite(x) / 4)
    return replace(tolerance, bound=np.where(np.isneginf(x), np.nan, tolerance.bound))


def gated(site: Site) -> Tolerance:
    """As for an activation, of the half that is the gate."""
    linear, gate = np.split(site.operands[0], 2, site.evidence.args.get("axis", -1))
    tolerance, is_shut = _times(site, linear), special.expit(gate) < dtypes.float_info(site.dtype)[1]
    return replace(tolerance, bound=np.where(np.isinf(linear) & is_shut, np.nan, tolerance.bound))


def relu(x: Array) -> Any:
    return np.maximum(x, 0)


def relu6(x: Array) -> Any:
    return np.clip(x, 0, 6)


def hard_tanh(x: Array) -> Any:
    return np.clip(x, -1, 1)


def leaky_relu(x: Array, negative_slope: float = 0.01) -> Any:
    return np.where(x >= 0, x, negative_slope * x)


def elu(x: Array, alpha: float = 1.0) -> Any:
    return np.where(x > 0, x, alpha * np.expm1(x))


def celu(x: Array, alpha: float = 1.0) -> Any:
    return np.where(x > 0, x, alpha * np.expm1(x / alpha))


def selu(x: Array) -> Any:
    return _SELU_SCALE * elu(x, _SELU_ALPHA)


def gelu(x: Array, approximate: bool = True) -> Any:
    if approximate:
        return x * special.expit(2 * np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))
    return x * special.ndtr(x)


def silu(x: Array) -> Any:
    return x * special.expit(x)


def softplus(x: Array) -> Any:
    return np.logaddexp(x, 0)


def mish(x: Array) -> Any:
    return x * np.tanh(softplus(x))


def log_sigmoid(x: Array) -> Any:
    return -softplus(-x)


def log1mexp(x: Array) -> Any:
    return np.where(x < 1, np.log(-np.expm1(-x)), np.log1p(-np.exp(-x)))


def soft_sign(x: Array) -> Any:
    return x / (abs(x) + 1)


def hard_sigmoid(x: Array) -> Any:
    return relu6(x + 3) / 6


def hard_silu(x: Array) -> Any:
    return x * hard_sigmoid(x)


def sparse_plus(x: Array) -> Any:
    return np.select([x <= -1, x >= 1], [0, x], (x + 1) ** 2 / 4)


def sparse_sigmoid(x: Array) -> Any:
    return np.clip(x + 1, 0, 2) / 2


def squareplus(x: Array, b: float = 4) -> Any:
    half_sum = abs(x) / 2 + np.hypot(x, np.sqrt(b)) / 2
    return np.where(x > 0, half_sum, b / 4 / half_sum)


def glu(x: Array, axis: int = -1) -> Any:
    linear, gate = np.split(x, 2, axis)
    return linear * special.expit(gate)


def one_hot(x: Array, num_classes: int, axis: int = -1) -> Array:
    return np.moveaxis(x[..., None] == np.arange(num_classes), -1, axis).astype(float)

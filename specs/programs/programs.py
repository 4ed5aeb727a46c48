"""The built-in programs. They run in the backend's interpreter, which may be Python 3.8 and lack JAX."""

from typing import Any


def grid(xp: Any, points: int) -> Any:
    """The coordinates of a grid with ten points along each axis, ten to a row."""
    axes = len(str(points)) - 1
    return xp.mgrid[(slice(0, 10),) * axes].reshape(-1, 10)


def grid_sum(xp: Any, points: int) -> Any:
    return xp.sum(grid(xp, points))


def grid_column(xp: Any, points: int) -> Any:
    return xp.sum(grid(xp, points)[:, 0])


def grid_columns(xp: Any, points: int) -> Any:
    return xp.sum(grid(xp, points), axis=0)


def absolute(xp: Any, elements: int, x: Any) -> Any:
    return xp.abs(x)


def corner(xp: Any, rows: int, a: Any) -> Any:
    return a[1:, :10]


def rolled(xp: Any, elements: int, x: Any) -> Any:
    return xp.roll(x, 1)


def scratch_loop(xp: Any, iterations: int, x: Any) -> Any:
    from jax import lax

    def step(carry: Any, _: None) -> Any:
        scratch = xp.sin(carry * xp.arange(30.0))
        return xp.sum(scratch[1:] ** 2), None

    return lax.scan(step, x, None, length=iterations)[0]


def invariant_loop(xp: Any, iterations: int, x: Any) -> Any:
    from jax import lax

    def step(carry: Any, _: None) -> Any:
        scratch = xp.sin(x * xp.arange(30.0))
        return carry + xp.sum(scratch[1:] ** 2), None

    return lax.scan(step, x, None, length=iterations)[0]


def broadcast_sum(xp: Any, elements: int, x: Any, y: Any) -> Any:
    return xp.sum(xp.abs(x[:, None] - y), axis=1)


def outer_slice(xp: Any, elements: int, x: Any, y: Any) -> Any:
    return xp.outer(x, y)[:2]


def gather(xp: Any, elements: int, x: Any, y: Any) -> Any:
    return xp.sum(xp.take(x, xp.argsort(y)) * y)


def running_mean(xp: Any, elements: int, x: Any, y: Any) -> Any:
    from jax import lax

    def step(mean: Any, pair: Any) -> Any:
        mean = mean + (pair[0] - mean) / (1 + pair[1] ** 2)
        return mean, mean

    return lax.scan(step, x[0], (x, y))[1]

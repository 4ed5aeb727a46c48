"""`lax.top_k` and its approximations.

JAX does not say where a NaN ranks, or whether -0 ranks below 0, so either may go anywhere.
"""

import numpy as np

from harness.authoring import Array, Context, Pick


def count(context: Context, name: str, pick: Pick) -> int:
    length = context.shape[-1]
    return min(length, pick.one([1, 2, 5, length, max(length // 2, 1), length - 1, 0]))


def reference(operand: Array, k: int) -> tuple[Array, Array]:
    # Sorting the reversed row, and reversing again, puts the first of equal elements first.
    indices = operand.shape[-1] - 1 - np.argsort(operand[..., ::-1], kind="stable")[..., ::-1][..., :k]
    return np.take_along_axis(operand, indices, -1), indices


def selects_the_largest(got: list[Array], eps: float, operand: Array, k: int) -> Array:
    """The values are those at the indices, largest first, and the first of equal elements comes first."""
    values, indices = got
    length = operand.shape[-1]
    if ((indices < 0) | (indices >= length)).any() or (np.diff(np.sort(indices)) == 0).any():
        return np.array(np.inf)
    taken = np.take_along_axis(operand, indices, -1)
    is_right = (values == taken) | ((values != values) & (taken != taken))
    # Leaving out the NaNs, the nth value is the row's nth largest.
    ranked = length - 1 - np.argsort(operand[..., ::-1], kind="stable")[..., ::-1]
    rank = (operand != operand).sum(-1, keepdims=True) + np.cumsum(taken == taken, -1) - 1
    due = np.take_along_axis(ranked, np.clip(rank, 0, length - 1), -1)
    is_zero = (taken == 0) & (np.take_along_axis(operand, due, -1) == 0)
    return np.where(is_right & ((indices == due) | is_zero | (taken != taken)), 0.0, np.inf)


def smallest(operand: Array, k: int, recall_target: float = 0.95) -> tuple[Array, Array]:
    values, indices = reference(-operand, k)
    return -values, indices


def largest(operand: Array, k: int, recall_target: float = 0.95) -> tuple[Array, Array]:
    return reference(operand, k)


def some(context: Context, name: str, pick: Pick) -> int:
    return min(max(count(context, name, pick), 1), 128)


def nearly_the_largest(
    got: list[Array], eps: float, operand: Array, k: int, recall_target: float = 0.95
) -> Array:
    """The values are at distinct indices, and fall from the row's largest. At full recall none is missing."""
    values, indices = got
    if ((indices < 0) | (indices >= operand.shape[-1])).any() or (np.diff(np.sort(indices)) == 0).any():
        return np.array(np.inf)
    best = -np.sort(-operand)[..., :k]
    is_right = (values == np.take_along_axis(operand, indices, -1)) & (values == -np.sort(-values))
    is_sure = (np.arange(k) == 0) | (recall_target == 1)
    return np.where(is_right & ((values == best) | ~is_sure), 0.0, np.inf)


def nearly_the_smallest(
    got: list[Array], eps: float, operand: Array, k: int, recall_target: float = 0.95
) -> Array:
    """The values are at distinct indices, and rise from the row's least. At full recall none is missing."""
    return nearly_the_largest([-got[0], got[1]], eps, -operand, k, recall_target)

"""What is asked of an array whose elements are not defined."""

from typing import Any


def anything(got: Any, eps: float, **args: Any) -> float:
    """Any elements will do."""
    return 0.0

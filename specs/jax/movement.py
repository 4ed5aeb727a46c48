"""The `when` conditions of movement.yaml."""

from typing import Any

import numpy as np

from harness.checks.record import Seen


def pad_values_are_swapped(seen: Seen) -> Any:
    pair = seen.args.get("constant_values")
    return (
        isinstance(pair, tuple)
        and seen.args["a"].ndim > 1
        and np.isin(seen.got, pair) & np.isin(seen.want, pair)
    )

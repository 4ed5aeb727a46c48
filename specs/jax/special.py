"""The `when` conditions of special.yaml."""

import numpy as np

from harness.authoring import FailedCall


def has_a_small_argument(seen: FailedCall) -> bool:
    """Every element takes as many steps as the slowest."""
    x = seen.args["x"] * (-1 if seen.case.op.endswith("expi") else 1)
    return bool(np.any((x > 0) & (x < 1e-5 * max(seen.case.size * seen.lanes, 16))))

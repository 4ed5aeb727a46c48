"""The bounds of reductions and differences pass another order, and fail single precision."""

import numpy as np
import pytest

from benchmarks.mutation.effects import on_inputs, rounded_to
from tests.judging import verdict

OTHER_ORDERS = {
    "nansum": lambda a: a[::-1].sum(),
    "nanmean": lambda a: (a / a.size).sum(),
    "std": lambda a: np.linalg.norm(a - a[::-1].mean()) / a.size**0.5,
    "cov": lambda m: ((m - m.mean()) ** 2)[::-1].sum() / (m.size - 1),
    "trapezoid": lambda y: y.sum() - (y[0] + y[-1]) / 2,
    "gradient": lambda f: np.r_[f[1] - f[0], (np.diff(f)[1:] + np.diff(f)[:-1]) / 2, f[-1] - f[-2]],
    "diff": lambda a: -np.diff(-a),
    "ptp": lambda a: (a - a.min()).max(),
    "unwrap": lambda p: p - 2 * np.pi * np.cumsum(np.round(np.diff(p, prepend=p[0]) / (2 * np.pi))),
}


@pytest.mark.parametrize("op", OTHER_ORDERS)
def test_another_order_passes_unless_it_is_in_single_precision(op):
    function = OTHER_ORDERS[op]
    assert verdict(op, function, (33,), "float64") == "pass"
    single = verdict(op, lambda a: on_inputs(rounded_to(24))(function, a), (33,), "float64")
    assert single in ("inaccurate", "wrong")


def test_a_sum_that_may_overflow_is_judged_if_it_did_not():
    inputs = [[3e38, 3e38, -3e38]]
    assert verdict("sum", lambda a: a[::-1].sum(), inputs=inputs) == "pass"
    assert verdict("sum", lambda a: a[0] / 2, inputs=inputs) == "wrong"

"""The judgement of memory readings, slopes and paired times."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.core.units import format_bytes
from harness.oracle import growth
from harness.oracle.trends import slope, slowdown
from harness.worker import meters

SIZES = (2**18, 2**19, 2**20)


def ladder(temporary, data=lambda n: 8 * n, seconds=lambda n: 0):
    return [
        growth.Reading(n, int(temporary(n)), data(n), data(n) // 2, "resident", seconds(n)) for n in SIZES
    ]


@given(st.floats(40, 4000))
def test_growth_is_judged_by_its_power_whatever_its_factor(factor):
    assert not growth.too_steep(ladder(lambda n: factor * n * np.log2(n)), "linear")
    assert growth.too_steep(ladder(lambda n: factor * n**1.5), "linear")
    assert growth.too_steep(ladder(lambda n: factor * n), "constant")
    assert not growth.too_steep(ladder(lambda n: factor * n**2), "quadratic")


def test_a_threshold_is_not_growth_and_neither_is_following_the_result():
    assert not growth.too_steep(ladder(lambda n: 100 * n * (n == SIZES[-1])), "linear")
    assert not growth.too_steep(ladder(lambda n: 8 * n * n, data=lambda n: n * n), "linear")


def test_compile_time_has_to_be_long_and_to_keep_growing():
    assert growth.compile_time_grows(ladder(int, seconds=lambda n: (n / 5e5) ** 1.1))
    assert not growth.compile_time_grows(ladder(int, seconds=lambda n: (n / 5e6) ** 1.1))
    assert not growth.compile_time_grows(ladder(int, seconds=np.log2))


@given(st.floats(1.2, 3), st.integers(2**30, 2**50))
def test_the_size_at_the_limit_is_that_of_the_power_law(power, limit):
    readings = ladder(lambda n: n**power, data=lambda n: 0)
    assert growth.size_at(readings, limit) == pytest.approx(limit ** (1 / power), rel=1e-3)


@given(st.integers(-1000, 1000), st.integers(0, 8), st.integers(-(10**9), 10**9))
def test_an_outlier_does_not_move_the_slope(rate, at, outlier):
    assert slope([(x, rate * x + outlier * (x == at)) for x in range(9)]) == rate


@pytest.mark.parametrize("truth", [0, 0.05])
def test_the_interval_of_a_slowdown_holds_the_truth_under_drifting_load(truth):
    rng, held = random.Random(0), 0
    for _ in range(200):
        loads = np.exp(np.cumsum([rng.gauss(0, 0.2) for _ in range(40)]))
        pairs = [
            (t * (1 + truth) * rng.lognormvariate(0, 0.03), t * rng.lognormvariate(0, 0.03)) for t in loads
        ]
        found = slowdown(pairs)
        assert found.high - found.low < 0.06
        held += found.low <= truth <= found.high
    assert held >= 195


def test_a_devices_own_statistics_are_used_where_it_has_them():
    stats = {"bytes_in_use": 1000, "peak_bytes_in_use": 5000}
    jax = SimpleNamespace(local_devices=lambda: [SimpleNamespace(memory_stats=lambda: stats)])

    def call():
        stats["peak_bytes_in_use"] = 10**9 + 1008
        return np.zeros(1)

    assert meters.observed_need(jax, call, []) == {
        "temporary": 10**9,
        "result": 8,
        "source": "device statistics",
        "is_hidden": False,
    }


@pytest.mark.parametrize(
    ("amount", "text"), [(0, "0 bytes"), (472, "472 bytes"), (999_999, "1 MB"), (1.6e12, "1.6 TB")]
)
def test_amounts_are_written_to_three_figures(amount, text):
    assert format_bytes(amount) == text

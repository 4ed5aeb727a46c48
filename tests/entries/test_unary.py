"""The conditions of specs/jax/unary.yaml."""

from dataclasses import replace

import numpy as np
import pytest

from tests.entries.conditions import ENTRIES, covers, seen_in
from tests.judging import backend_of


@pytest.mark.parametrize(
    ("shape", "x", "got", "holds"),
    [
        (3, 1e-40, -103.97208, True),
        (4, 1e-40, -103.97208, False),
        ((1, 3), 1e-40, -103.97208, False),
        (3, 1e-30, -103.97208, False),
        (3, 1e-40, -87.3, False),
    ],
)
def test_log_is_on_record_for_one_value_of_subnormals_in_a_short_vector(shape, x, got, holds):
    seen = seen_in("log", np.full(shape, x, "f4"))
    got = np.full(shape, got, "f4").astype(float)
    assert covers("short-log-of-subnormal", seen, batch=seen.arrays, got=got) == holds


@pytest.mark.parametrize("version", ["0.4.23", "0.10.2", "0.12.1", "0.12.2"])
def test_expm1_near_a_whole_turn_is_on_record_for_each_release_that_shows_it(version):
    assert ENTRIES["complex-expm1-near-whole-turns"].applies_to(replace(backend_of("jax"), version=version))

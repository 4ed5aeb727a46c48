"""The references of indexed updates, and the keys that are drawn."""

import numpy as np
import pytest

from harness.core.functions import load_function
from harness.core.profiles import PROFILES
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.ladder import plan_signatures
from tests.judging import OPS, verdict_of_call


@pytest.mark.parametrize(
    ("method", "key", "options", "expected"),
    [
        ("add", [0, 0, -1], {}, [7, 2, 6]),
        ("multiply", [0, 0, 1], {}, [9, 6, 3]),
        ("add", [5, 1], {"mode": "drop"}, [1, 5, 3]),
        ("add", [5, 1], {"mode": "clip"}, [1, 5, 6]),
        ("set", [-1, 0], {"mode": "drop", "wrap_negative_indices": False}, [3, 2, 3]),
        ("max", [0, 0], {}, [3, 2, 3]),
    ],
)
def test_an_update_repeats_drops_and_clips_as_jax_documents(method, key, options, expected):
    reference = load_function(f"indexing/references.py:at_{method}")
    assert reference(np.array([1, 2, 3]), np.array(key), np.array(3), **options).tolist() == expected


def test_an_update_may_round_only_where_it_lands():
    a, values = np.float32([1.1, 2.2]), np.float32([0.3, 0.4])
    right = np.float32([a[0] + values.sum(), a[1]])
    for moved, expected in [([np.inf, a[1]], "pass"), ([right[0], np.inf], "wrong")]:
        result = np.nextafter(right, np.float32(moved))
        assert verdict_of_call("at.add", result, a, slice(0, 1), values.sum(keepdims=True)) == expected


def test_standard_draws_every_kind_of_subscript():
    spec = OPS["getitem"]
    space, kinds = Space(spec, spec.dtypes, spec.modes, 300, 300, "jax"), set()
    for recipe in plan_signatures(space, PROFILES["standard"], 0):
        case = space.build(recipe)
        key = case.call.bind(expand_all(case))["key"]
        parts = key if isinstance(key, tuple) else [key]
        kinds |= {part.dtype.kind if isinstance(part, np.ndarray) else type(part).__name__ for part in parts}
    assert kinds >= {"i", "u", "b", "int", "slice", "ellipsis", "NoneType"}


def test_a_long_column_of_flat_indices():
    flat = np.arange(20000, dtype="i4")[:, None]
    assert verdict_of_call("unravel_index", (flat // 7, flat % 7), flat, (3000, 7)) == "pass"
    assert verdict_of_call("unravel_index", (flat // 7 % 2000, flat % 7), flat, (3000, 7)) == "wrong"

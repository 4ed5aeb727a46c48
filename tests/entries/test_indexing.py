"""The conditions of specs/jax/indexing.yaml."""

import numpy as np
import pytest

from tests.entries.conditions import CUBE, covers, seen_in


@pytest.mark.parametrize(
    ("key", "is_misplaced"),
    [
        (np.s_[:, True, :, -1], True),
        (np.s_[:, 1, :, True], True),
        (np.s_[:, True, :, True], True),
        (np.s_[None, 0, True], True),
        (np.s_[:, 1, True, 2], True),
        (np.s_[:, -1, True], False),
        (np.s_[:, True, 1], False),
        (np.s_[True, None], False),
        (np.s_[None, 0, :, 1], False),
    ],
)
def test_boolean_scalars_in_a_subscript(key, is_misplaced):
    assert covers("index-boolean-scalar-is-misplaced", seen_in("getitem", CUBE, key)) == is_misplaced


@pytest.mark.parametrize(
    ("index", "mode", "holds"), [(8, "clip", True), (1, "clip", False), (8, "drop", False)]
)
def test_the_gradient_of_a_clipped_maximum(index, mode, holds):
    seen = seen_in("at.max", CUBE, index, np.ones((), "f4"), mode=mode)
    assert covers("at-extreme-gradient-ignores-mode", seen) == holds


@pytest.mark.parametrize(("size", "got", "holds"), [(0, 0, True), (0, 1, False), (2, 0, False)])
def test_the_padding_of_no_indices(size, got, holds):
    condition = np.zeros(size, bool)
    seen = seen_in("nonzero", condition, size=2, fill_value=-1)
    assert covers("nonzero-of-empty-ignores-fill", seen, got=got) == holds
    assert not covers("nonzero-of-empty-ignores-fill", seen_in("nonzero", condition, size=2), got=got)


@pytest.mark.parametrize(
    ("shape", "key", "holds"),
    [
        ((3, 0), np.s_[None, 1, True], True),
        ((3, 2), np.s_[None, 1, True], False),
        ((3, 0), np.s_[1, True], False),
    ],
)
def test_a_boolean_scalar_in_a_subscript_of_nothing(shape, key, holds):
    assert covers("index-boolean-scalar-of-empty-raises", seen_in("getitem", np.ones(shape), key)) == holds


@pytest.mark.parametrize(
    ("index", "exponent", "got", "holds"),
    [
        (0, 0, [np.nan, 1], True),
        (0, 0, np.nan, True),
        (0, 0, [0, np.nan], False),
        (0, 2, np.nan, False),
        (1, 0, np.nan, False),
    ],
)
def test_an_update_is_on_record_for_the_slope_of_zero_to_zero(index, exponent, got, holds):
    seen = seen_in("at.power", np.array([0, 3], "f4"), index, np.array(exponent, "f4"))
    assert covers("grad-at-power-zero-to-zero", seen, got=np.array(got)) == holds

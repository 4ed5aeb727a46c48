"""Libraries with rules of their own: what the standard leaves open, and how narrow their entries are."""

import numpy as np
import pytest

from harness.checks.standard import is_left_open
from tests.judging import case_of_call
from tests.specs.test_entries import covers, seen_in

F4, I4 = np.ones((2, 2), "f4"), np.ones((2, 2), "i4")


@pytest.mark.parametrize(
    ("op", "args", "defined", "open_"),
    [
        ("sort", [F4], {"axis": 0}, {"axis": None}),
        ("tensordot", [F4, F4], {"axes": ((0,), (1,))}, {"axes": (0, 1)}),
        ("roll", [F4, (1, 1)], {"axis": (0, 1)}, {"axis": 0}),
        ("linalg.qr", [F4], {"mode": "complete"}, {"mode": "r"}),
    ],
)
def test_only_the_options_that_the_standard_leaves_open_are_left_out(op, args, defined, open_):
    assert not is_left_open(case_of_call(op, *args, **defined)[0])
    assert is_left_open(case_of_call(op, *args, **open_)[0])


def test_only_a_matrix_that_is_singular_within_rounding_may_be_refused():
    entry = "singular-in-its-own-precision"
    assert covers(entry, seen_in("linalg.inv", np.array([[1, 1], [1, 1 + 2e-7]], "f4")))
    assert not covers(entry, seen_in("linalg.inv", np.array([[1, 1], [1, 1 + 2e-7]], "f8")))
    assert not covers(entry, seen_in("linalg.inv", np.array([[1, 1], [1, 1.001]], "f4")))


def test_only_a_zero_divisor_may_raise():
    entry = "standard-integer-division-by-zero-raises"
    assert covers(entry, seen_in("remainder", I4, I4 - 1))
    assert not covers(entry, seen_in("remainder", I4, -I4))


def test_a_complex_sign_is_excused_only_at_the_ends_of_the_range():
    seen = seen_in("sign", np.array([3e38 + 3e38j], "c8"))
    assert covers("standard-complex-sign-is-a-quotient", seen, got=np.zeros(1))
    assert not covers("standard-complex-sign-is-a-quotient", seen, got=np.ones(1))
    for x, holds in ((1e-40j, True), (1e-30j, False)):
        seen = seen_in("sign", np.array([x], "c8"))
        assert covers("strict-sign-of-tiny-complex", seen, got=np.array([np.inf])) == holds

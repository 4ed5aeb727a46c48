"""Libraries with rules of their own: what the standard leaves open, and how narrow their entries are."""

from dataclasses import replace

import numpy as np
import pytest

from harness.checks.standard import is_left_open
from harness.core.case import Derivative
from harness.oracle.evidence import Evidence
from harness.oracle.judge import judge
from tests.entries.conditions import covers, seen_in
from tests.judging import OPS, backend_of, case_of_call, numpy_reference, returned, verdict_on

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


def test_old_indices_are_excused_only_where_no_dtype_is_given():
    entry = "old-indices-default-to-int32"
    assert covers(entry, seen_in("indices", np.array([2])), got="int32")
    assert not covers(entry, seen_in("indices", np.array([2]), dtype=np.dtype("i8")), got="int32")


def test_a_complex_sign_is_excused_only_at_the_ends_of_the_range():
    seen = seen_in("sign", np.array([3e38 + 3e38j], "c8"))
    assert covers("standard-complex-sign-is-a-quotient", seen, got=np.zeros(1))
    assert not covers("standard-complex-sign-is-a-quotient", seen, got=np.ones(1))
    for x, holds in ((1e-40j, True), (1e-30j, False)):
        seen = seen_in("sign", np.array([x], "c8"))
        assert covers("strict-sign-of-tiny-complex", seen, got=np.array([np.inf])) == holds


@pytest.mark.parametrize(
    ("op", "args", "result", "passes"),
    [
        ("vecdot", [np.array([100, 100], "i1")] * 2, np.int32(20000), True),
        ("vecdot", [np.array([100, 100], "i1")] * 2, np.int32(20001), False),
        ("left_shift", [np.ones(1, bool)] * 2, np.array([2], "u1"), True),
        ("left_shift", [np.ones(1, bool)] * 2, np.array([True]), False),
        ("square", [np.ones(1, bool)], np.array([True]), True),
        ("sqrt", [np.array([4], "i4")], np.array([2], "f4"), True),
        ("sqrt", [np.array([4], "i4")], np.array([2], "i4"), False),
        ("sqrt", [np.array([4], "f8")], np.array([2], "f4"), False),
    ],
)
def test_a_library_may_widen_and_choose_its_float_but_not_narrow(op, args, result, passes):
    backend, result = replace(backend_of("numpy"), promotion="own"), returned(result)
    dtypes = [array.dtype.name for array in result.arrays]
    evidence = Evidence(OPS[op], backend, *case_of_call(op, *args), numpy_reference, returned=dtypes)
    assert (not judge(evidence, result)) == passes


@pytest.mark.parametrize("direction", ["forward", "reverse"])
def test_a_derivative_of_the_wrong_shape_is_a_mismatch(direction):
    case, arrays = case_of_call("cumsum", np.ones(3, "f4"), derivative=Derivative(direction, (0,)))
    assert verdict_on(case, arrays, [np.cumsum(arrays[0]), np.ones(2, "f4")], "jax") == "gradient shape"

"""The conditions of specs/jax/resources.yaml."""

from dataclasses import replace

import numpy as np
import pytest

from harness.checks.transfer import Transfer
from harness.core.functions import load_function
from harness.oracle.growth import Reading
from tests.entries.conditions import CUBE, ENTRIES, covers, seen_in


def moved(*shapes):
    return [Transfer(f"aval=ShapedArray(int32{list(shape)})") for shape in shapes]


def mask(entry, seen, got):
    return list(load_function(ENTRIES[entry].when)(replace(seen, got=got)))


def test_python_numbers_explain_only_as_many_uploads_as_there_are_numbers():
    entry, seen = "python-numbers-are-uploaded", seen_in("sum", CUBE, initial=2.5, axis=0)
    assert mask(entry, seen, moved((), ())) == [True, False]
    assert mask(entry, seen, moved((36,))) == [False]
    assert mask(entry, replace(seen, case=replace(seen.case, mode="jit")), moved(())) == [False]


def test_neither_constants_nor_static_indices_explain_an_upload_of_data():
    assert mask("eager-constants-are-uploaded", seen_in("std", CUBE), moved((), (1,))) == [True, False]
    sliced = seen_in("getitem", CUBE, np.s_[1:])
    assert mask("static-indices-are-uploaded", sliced, moved((), (0,), (6,))) == [True, True, False]
    assert mask("masks-are-expanded-on-the-host", sliced, moved((6,))) == [False]
    assert mask("masks-are-expanded-on-the-host", seen_in("getitem", CUBE, CUBE > 0), moved((6,))) == [True]


@pytest.mark.parametrize(
    ("method", "bytes_a_pair", "holds"), [("auto", 1, True), ("auto", 4, False), ("sort", 1, False)]
)
def test_isin_is_on_record_for_one_byte_a_pair_and_no_more(method, bytes_a_pair, holds):
    seen = seen_in("isin", np.ones(9000, "f4"), np.ones(9000, "f4"), method=method)
    reading = Reading(9000, bytes_a_pair * 9000**2, 81_000, 9000, "peak resident memory")
    assert covers("isin-quadratic-memory", seen, got=reading) == holds

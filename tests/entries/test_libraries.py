from dataclasses import replace

import numpy as np
import pytest

from tests.entries.conditions import covers, seen_in

ENTRY = "numpy-adds-strided-terms-in-a-row"


def column_sums(layout):
    seen = seen_in("sum", np.ones((2, 5000), "f2"), axis=1)
    return replace(seen, case=replace(seen.case, inputs=(replace(seen.case.inputs[0], layout=layout),)))


@pytest.mark.parametrize("layout", ["fortran", "transposed view"])
def test_a_sum_across_strides_is_excused_only_where_it_is_numpys_own(layout):
    assert covers(ENTRY, column_sums(layout), got=np.full(2, 2048.0))
    assert not covers(ENTRY, column_sums(layout), got=np.full(2, 2500.0))
    assert not covers(ENTRY, column_sums(layout), got=np.zeros(2))


def test_a_contiguous_sum_is_never_excused():
    assert not covers(ENTRY, column_sums("contiguous"), got=np.full(2, 2048.0))

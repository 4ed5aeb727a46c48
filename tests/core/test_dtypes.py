import io
import subprocess
import sys

import array_api_strict
import ml_dtypes
import numpy as np
import pytest

from harness.core import dtypes
from harness.worker import protocol


@pytest.mark.parametrize("name", [*filter(dtypes.is_inexact, dtypes.ALL), np.dtype(np.longdouble).name])
def test_the_limits_of_a_float(name):
    dtype = dtypes.numpy_dtype(name)
    info = ml_dtypes.finfo(dtype)
    assert dtypes.float_info(name) == (float(info.eps), float(info.tiny), float(info.max))
    assert dtypes.info(name).has_infinity == np.isinf(np.array(np.inf).astype(dtype))


@pytest.mark.parametrize("name", dtypes.GROUPS["integer"])
def test_the_limits_of_an_integer(name):
    assert dtypes.integer_range(name) == (np.iinfo(name).min, np.iinfo(name).max)


@pytest.mark.parametrize("name", dtypes.ALL)
def test_the_table_agrees_with_the_libraries(name):
    row, dtype = dtypes.info(name), dtypes.numpy_dtype(name)
    assert (dtype.name, 8 * dtype.itemsize) == (name, max(row.bits, 8))
    assert row.kind == (dtype.kind if row.in_numpy else name.removeprefix("b")[0])
    assert row.in_numpy == hasattr(np, name)
    assert row.in_standard == hasattr(array_api_strict, name)
    assert np.can_cast(dtype, row.numpy_stand_in)


@pytest.mark.parametrize("name", dtypes.ALL)
def test_every_dtype_travels_bit_for_bit(name):
    sent = np.arange(256, dtype=np.uint8).view(dtypes.numpy_dtype(name))
    stream = io.BytesIO(b"".join(protocol.encode({}, [sent])))
    _, (received,) = protocol.decode(stream.readinto)
    assert (received.dtype, received.tobytes()) == (sent.dtype, sent.tobytes())


def test_the_group_all_keeps_the_meaning_that_stored_files_rely_on():
    assert " ".join(dtypes.GROUPS["all"]) == (
        "float32 float64 float16 bfloat16 int32 int8 int16 int64 uint32 uint8 uint16 uint64 "
        "complex64 complex128 bool"
    )


def test_a_run_starts_without_the_slow_imports():
    code = "import sys, harness.cli.run, harness.execution.driver; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"ml_dtypes", "pandas", "jax", "harness.execution.runners.signatures"} & set(loaded.split()) == {
        "harness.execution.runners.signatures"
    }

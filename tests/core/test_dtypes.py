import subprocess
import sys

import ml_dtypes
import pytest

from harness.core import dtypes


@pytest.mark.parametrize("name", dtypes.FLOATS)
def test_the_limits_of_a_float(name):
    info = ml_dtypes.finfo(dtypes.numpy_dtype(name))
    assert dtypes.float_info(name) == (float(info.eps), float(info.tiny), float(info.max))


def test_a_run_starts_without_the_slow_imports():
    code = "import sys, harness.cli.run, harness.execution.driver; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"ml_dtypes", "pandas", "jax", "harness.execution.runners.signatures"} & set(loaded.split()) == {
        "harness.execution.runners.signatures"
    }

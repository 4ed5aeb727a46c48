"""Ops outside the array namespace."""

import subprocess
import sys

import numpy as np
import pytest

from harness.core.functions import load_function
from tests.judging import OPS

FLAGS = "--op=lax.top_k --dtype=int32 --mode=jit --max-size=40"
# Of equal elements it gives the last, where JAX gives the first.
VENDOR = """
import os, types, jax, jax.numpy as jnp

def __getattr__(name):
    return getattr(jnp, name)

def top_k(x, k):
    values, indices = jax.lax.top_k(jnp.flip(x, -1), k)
    return values, x.shape[-1] - 1 - indices

if not os.environ.get("MENDED"):
    lax = types.SimpleNamespace(top_k=top_k)
"""


@pytest.mark.parametrize(
    ("row", "indices", "is_right"),
    [
        ([1, 3, 2], [1, 2], True),
        ([1, 3, 2], [2, 1], False),
        ([1, 3, 2], [1, 0], False),
        ([3, 3, 1], [0, 1], True),
        ([3, 3, 1], [1, 0], False),
        ([3, 3, 1], [0, 0], False),
        ([1, np.nan, 2], [1, 2], True),
        ([1, np.nan, 2], [2, 0], True),
        ([1, np.nan, 2], [1, 0], False),
        ([-0.0, 0.0, -1], [1, 0], True),
    ],
)
def test_top_k_is_held_to_its_order_and_its_ties(row, indices, is_right):
    operand, selects = np.array(row, float), load_function(OPS["lax.top_k"].oracle.function)
    assert (selects([operand[indices], np.array(indices)], 0, operand, 2) == 0).all() == is_right
    assert np.isinf(selects([operand[indices] + 1, np.array(indices)], 0, operand, 2)).any()


@pytest.mark.slow
def test_a_modules_own_lax_is_checked_and_so_is_it_in_the_reproducer(in_process, monkeypatch):
    (in_process.folder / "with_lax.py").write_text(VENDOR)
    monkeypatch.syspath_prepend(in_process.folder)
    monkeypatch.setenv("PYTHONPATH", str(in_process.folder))
    done = in_process.run(f"{FLAGS} --backend=module:with_lax")
    (finding,) = done.new
    assert (finding["kind"], finding["origin"], finding["size"]) == ("mismatch", "backend", 2)
    script = [sys.executable, done.out / finding["reproducer"]]
    assert b"AssertionError" in subprocess.run(script, capture_output=True).stderr
    monkeypatch.setenv("MENDED", "1")
    assert subprocess.run(script, capture_output=True).returncode == 0


def test_a_module_without_a_lax_gets_that_of_jax(in_process):
    in_process.backend("jax.numpy")
    done = in_process.run(FLAGS)
    assert (done.status, done.report["summary"]["ops"]) == (0, 1), done


def test_another_library_leaves_it_out(in_process):
    done = in_process.run("--backend=numpy --op=lax.top_k --op=negative --dtype=int32")
    assert (done.status, done.report["summary"]["ops"], done.report["summary"]["complete"]) == (0, 1, True)

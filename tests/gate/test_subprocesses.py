"""What takes real workers: a device that a crash wedges, and a control that is free of the backend."""

import pytest

from tests.support import Swept, harness

pytestmark = pytest.mark.slow

WEDGING = """
import ctypes, os
import numpy as np

def asarray(x, *args, **options):
    if os.path.exists("wedged"):
        raise RuntimeError("the device does not answer")
    return np.asarray(x, *args, **options)

def cumsum(x, **options):
    if np.size(x) >= 100 and not os.path.exists("mended"):
        open("wedged", "w").close()
        ctypes.string_at(0)
    return np.cumsum(x, **options)

def __getattr__(name):
    return getattr(np, name)
"""
PATCHING = """
import jax.numpy as jnp

_floor_divide = jnp.floor_divide
jnp.floor_divide = lambda a, b: jnp.where(b == 7, 0, _floor_divide(a, b))

def __getattr__(name):
    return getattr(jnp, name)
"""
DIFFERENTIATING = """
import os
import jax
import jax.numpy as jnp

def _off_by_three(function):
    own = jax.custom_jvp(function)
    def rule(x, t):
        value, tangent = jax.jvp(function, x, t)
        return jax.tree_util.tree_map(lambda y: y + 3, value), tangent
    own.defjvp(rule)
    return function if os.environ.get("PLANTED") == "[]" else own

sin = _off_by_three(jnp.sin)

class linalg:
    inv = _off_by_three(jnp.linalg.inv)

def __getattr__(name):
    return getattr(jnp, name)
"""


def run(folder, source, *flags):
    (folder / "vendor.py").write_text(source)
    env = {"PYTHONPATH": str(folder)}
    done = harness("run", "--backend=module:vendor", "--jobs=1", "--out=out", *flags, env=env, cwd=folder)
    return Swept(done, folder / "out", env)


def test_a_segfault_after_which_the_backend_will_not_start_is_reported_and_outlives_a_resume(tmp_path):
    flags = "--op=cumsum", "--dtype=float32", "--max-size=200", "--resume"
    first = run(tmp_path, WEDGING, *flags)
    assert (first.status, first.only("cumsum")["cause"]) == (3, "SIGSEGV"), first.process.stderr
    (tmp_path / "wedged").rename(tmp_path / "mended")
    again = run(tmp_path, WEDGING, *flags)
    assert (again.status, again.only("cumsum")["cause"]) == (1, "SIGSEGV"), again.process.stderr


def test_the_control_is_free_of_what_a_backend_does_to_jax(tmp_path):
    swept = run(tmp_path, PATCHING, "--op=floor_divide", "--dtype=int32", "--mode=jit", "--max-size=200")
    found = {(each["status"], each["origin"]) for each in swept.report["findings"]}
    assert (swept.status, found) == (1, {("new", "backend"), ("intended", "jax")}), swept.process.stderr


@pytest.mark.parametrize("op", ["sin", "linalg.inv"])
def test_a_wrong_value_under_grad_has_a_reproducer(tmp_path, op):
    swept = run(tmp_path, DIFFERENTIATING, f"--op={op}", "--dtype=float32", "--mode=grad", "--max-size=4")
    (finding,) = [each for each in swept.new if each["cause"] == "values"]
    assert (swept.reproduce(finding), swept.reproduce(finding, fixed=True)) == (1, 0)

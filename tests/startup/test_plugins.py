"""JAX goes on with the CPU when a plugin fails. That must not pass for a check of the plugin.

HARNESS_TEST_PYTHON names an interpreter with another JAX to try.
"""

import contextlib
import os
import sys

import pytest

from harness.core.errors import RunError
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from tests.support import harness

pytestmark = pytest.mark.slow

PYTHON = os.environ.get("HARNESS_TEST_PYTHON", sys.executable)
REGISTERS = """
from jax._src import xla_bridge
def make():
    {}
def initialize():
    xla_bridge.register_backend_factory("vendor", make, priority=500, fail_quietly={})
"""
WORKS = REGISTERS.format("return xla_bridge._backend_factories['cpu'].factory()", False)
BROKEN = {
    "import": "raise ImportError('no driver')",
    "dependency": "raise ModuleNotFoundError('no driver')",
    "initialize": "def initialize():\n    raise OSError('no driver')",
    "quiet client": REGISTERS.format("raise OSError('no driver')", True),
    "loud client": REGISTERS.format("raise OSError('no driver')", False),
}


def installed(folder, source, *, by_entry_point=False):
    """The variables that let JAX find the plugin."""
    if by_entry_point:
        (folder / "vendor-1.dist-info").mkdir()
        (folder / "vendor-1.dist-info" / "METADATA").write_text("Name: vendor\nVersion: 1\n")
        (folder / "vendor-1.dist-info" / "entry_points.txt").write_text("[jax_plugins]\nvendor = vendor\n")
    else:
        (folder / "jax_plugins").mkdir()
    (folder / ("" if by_entry_point else "jax_plugins") / "vendor.py").write_text(source)
    return {"PYTHONPATH": str(folder), "JAX_PLATFORMS": ""}


def described(env, **launch):
    sandbox = Sandbox("jax", Launch(PYTHON, "jax.numpy", 2**32, {"JAX_PLATFORMS": ""} | env, **launch), 60)
    with contextlib.closing(sandbox):
        return sandbox.describe()


@pytest.mark.parametrize("how", BROKEN)
def test_a_plugin_that_fails_stops_the_start(tmp_path, how):
    with pytest.raises(RunError, match=r"(?s)plugin failed to start.*jax-cpu.*no driver"):
        described(installed(tmp_path, BROKEN[how]))


def test_so_does_one_from_an_entry_point_whatever_the_logging_level(tmp_path):
    env = installed(tmp_path, BROKEN["dependency"], by_entry_point=True)
    with pytest.raises(RunError, match=r"(?s)plugin failed to start.*vendor.*no driver"):
        described(env | {"JAX_LOGGING_LEVEL": "CRITICAL"})


@pytest.mark.parametrize("value", ["vendor:nonesuch.so", "nonesuch.so"])
def test_so_does_a_library_that_is_not_there(value):
    with pytest.raises(RunError, match=r"(?s)plugin failed to start.*nonesuch\.so"):
        described({"PJRT_NAMES_AND_LIBRARY_PATHS": value})


def test_the_cpu_may_be_asked_for(tmp_path):
    env = installed(tmp_path, BROKEN["initialize"])
    assert not described(env | {"JAX_PLATFORMS": "cpu"})["is_plugin"]
    assert not described(env, config={"jax_platforms": "cpu"})["is_plugin"]


def test_a_plugin_is_told_from_the_cpu_though_it_has_that_platform(tmp_path):
    stock, plugin = described({}), described(installed(tmp_path, WORKS))
    assert (stock["platform"], stock["is_plugin"]) == ("cpu", False)
    assert (plugin["platform"], plugin["is_plugin"]) == ("cpu", True)


def test_stock_jax_imports_no_plugin(tmp_path):
    source = f"open({str(tmp_path / 'imported')!r}, 'w').close()\n{WORKS}"
    env = installed(tmp_path, source) | installed(tmp_path, source, by_entry_point=True)
    env |= {"HARNESS_STOCK_JAX": "1", "JAX_PLATFORMS": "cpu", "PJRT_NAMES_AND_LIBRARY_PATHS": "a:nonesuch.so"}
    assert not described(env)["is_plugin"]
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize("words", [["run", "--op=abs", "--jobs=1"], ["doctor"], ["blame", "script.py"]])
def test_each_command_exits_3_with_the_error(tmp_path, words):
    (tmp_path / "script.py").write_text("import jax.numpy as jnp\njnp.ones(2)\n")
    env = installed(tmp_path, BROKEN["quiet client"])
    done = harness(words[0], f"--python={PYTHON}", *words[1:], env=env, cwd=tmp_path)
    said = done.stdout + done.stderr
    assert (done.returncode, "no driver" in said, "--backend jax-cpu" in said) == (3, True, True), said

"""Small sweeps of real libraries. Each needs its own installed, so only tox runs these."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness.store.run import load_run
from tests.support import ROOT, Swept, harness

ALL = ["eager", "jit", "vmap", "grad"]
MODES = {"array-api": ["eager"], "mlx": ALL, "torch": ALL, "iree": ALL[1:], "enzyme": ["jit", "grad"]}
BACKEND = {"array-api": "array-api:array_api_compat.dask.array"}
# Every library fails this spec, in values and in derivatives. So does the control, where there is one.
WRONG_SPEC = """
ops:
  negative:
    args: {x: array}
    values: [ordinary]
    derivative: wrong.py:doubled
    reference: wrong.py:doubled
"""


def sweep(folder, backend, *flags):
    flags = f"--backend={BACKEND.get(backend, backend)}", "--out=out", "--dtype=float32", *flags
    return Swept(harness("run", *flags, cwd=folder), folder / "out", {})


@pytest.mark.parametrize("adapter", MODES)
def test_healthy_ops_pass_in_every_mode(tmp_path, adapter):
    swept = sweep(tmp_path, adapter, "--op=negative", "--op=reshape", "--max-size=1000")
    assert swept.status == 0, swept.process.stdout + swept.process.stderr
    cases = load_run(swept.out).cases
    stacked = {"composed"} if {"vmap", "grad"} <= set(MODES[adapter]) else set()
    assert set(cases[cases["verdict"] == "pass"]["mode"]) == {*MODES[adapter], *stacked}


@pytest.mark.parametrize(("adapter", "mode"), [(name, mode) for name in MODES for mode in MODES[name]])
def test_a_reproducer_gets_as_far_as_its_assertion(tmp_path, adapter, mode):
    (tmp_path / "wrong.yaml").write_text(WRONG_SPEC)
    (tmp_path / "wrong.py").write_text("def doubled(x):\n    return 2 * x\n")
    swept = sweep(tmp_path, adapter, "--specs=wrong.yaml", "--op=negative", f"--mode={mode}", "--max-size=8")
    script = swept.out / swept.report["findings"][0]["reproducer"]
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert re.search(r"^AssertionError: got", done.stderr, re.MULTILINE), done.stderr


@pytest.mark.parametrize("adapter", ["array-api"])
def test_the_worked_example(tmp_path, adapter):
    guide = (ROOT / "docs/adapters.md").read_text()
    (tmp_path / "chunked.py").write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    (tmp_path / "harness.yaml").write_text("backends: {chunked: {adapter: chunked.py}}")
    swept = sweep(tmp_path, "chunked", "--op=sum", "--op=fft.rfft", "--max-size=1000")
    assert swept.status == 0, swept.process.stdout + swept.process.stderr
    assert any("taking an FFT" in cause["text"] for cause in swept.report["unsupported"])


def commands_of(module):
    """The IREE commands in a module's heading, each with its exit status."""
    commands = re.findall(r"^//   (iree-.*)", module.read_text(), re.MULTILINE)
    folder = Path(sys.executable).parent
    runs = (subprocess.run(f"{folder}/{each}", shell=True, cwd=module.parent) for each in commands)
    return [(each.split()[0], done.returncode) for each, done in zip(commands, runs, strict=True)]


@pytest.mark.parametrize("adapter", ["iree"])
def test_a_wrong_value_is_shown_by_the_commands_in_its_module(tmp_path, adapter):
    swept = sweep(tmp_path, adapter, "--op=sin", "--mode=jit", "--max-size=100")
    finding = next(each for each in swept.new if "ULPs" in each["message"])
    assert finding["suspects"] == ["stablehlo.sine"]
    assert commands_of(swept.out / finding["mlir"]) == [("iree-compile", 0), ("iree-run-module", 1)]


@pytest.mark.parametrize("adapter", ["iree"])
def test_a_step_with_a_typed_key_is_said_not_to_compile(tmp_path, adapter):
    (tmp_path / "step.py").write_text(
        "import jax\njax.jit(lambda key: jax.random.normal(key, (3,)))(jax.random.key(0))\n"
    )
    done = harness("blame", f"--backend={adapter}", "--out=out", "step.py", cwd=tmp_path)
    (finding,) = Swept(done, tmp_path / "out", {}).new
    assert re.match(
        r"step.py:2: sdy.sharding_constraint of a typed PRNG key: .*Dialect `sdy'", finding["message"]
    )

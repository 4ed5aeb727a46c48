"""The built-in programs give the figures of their field reports, and users can add their own."""

import re

import pytest

from tests.support import Swept, harness

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("programs")]

CODE = """
from __future__ import annotations
import numpy as np
from typing import Any

x = 3
def pairs(xp: Any, n: int, x: Any):
    return np.ones(n * n, np.uint8).sum() + halve(x)
def halve(v):
    return v / x
def broken(xp, n):
    return 1 / 0
def unused():
    raise SystemExit
if __name__ == "__main__":
    unused()
"""
PAIRS = "{function: 'mine.py:pairs', scale: {n: [1000, 2000, 4000, 1e6]}, inputs: {x: [n]}}"


def run(out, *flags):
    return Swept(harness("run", "--out", out, *flags), out, {})


def spec(folder, text):
    (folder / "mine.py").write_text(CODE)
    (folder / "mine.yaml").write_text(f"programs:\n  mine: {text}\n")
    return f"--specs={folder / 'mine.yaml'}"


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    checks = [f"--check={check}" for check in ("memory", "transfer", "placement")]
    return run(tmp_path_factory.mktemp("programs"), "--op=programs.*", *checks)


FIGURES = {
    "grid_column": [
        "33 kB at 10,000, 4.95 MB at 1,000,000, 660 MB at",
        "1.6 TB",
        "the whole needs 136 bytes",
    ],
    "grid_columns": ["compile time grows"],
    "scratch_loop": ["472 bytes per iteration", "47.2 GB at 100,000,000"],
    "slice_eager": ["host-to-device transfer of 2 scalars"],
    "roll_default_device": ["default_device"],
}


def test_the_faults_are_on_record_and_the_controls_are_clean(stock):
    assert stock.status == 0
    assert sorted(f["op"] for f in stock.report["findings"]) == sorted(f"programs.{name}" for name in FIGURES)
    assert all(row["pass"] for row in stock.report["coverage"])


@pytest.mark.parametrize("name", FIGURES)
def test_each_finding_has_its_figures_and_a_reproducer_that_fails(stock, name):
    (finding,) = [f for f in stock.report["findings"] if f["op"] == f"programs.{name}"]
    assert [figure for figure in FIGURES[name] if figure not in finding["message"]] == []
    if name != "grid_columns":
        assert stock.reproduce(finding) == 1


@pytest.mark.parametrize(
    ("name", "fault", "fix"),
    [
        ("grid_column", "[:, 0]", ""),
        ("scratch_loop", "sin(carry *", "sin(x *"),
        ("slice_eager", "[1:, :10]", ".T"),
    ],
)
def test_the_reproducer_passes_with_the_control_in_place_of_the_fault(stock, name, fault, fix):
    (finding,) = [f for f in stock.report["findings"] if f["op"] == f"programs.{name}"]
    script = (stock.out / finding["reproducer"]).read_text()
    (stock.out / "fixed.py").write_text(
        script.replace(fault, fix).replace("jnp, 1000000)", "jnp, 100000000)")
    )
    assert stock.reproduce({"reproducer": "fixed.py"}) == 0


def test_a_users_program_runs_on_any_backend_and_outlives_its_file(tmp_path):
    found = run(
        tmp_path / "out", spec(tmp_path, PAIRS), "--backend=numpy", "--op=programs.mine", "--check=memory"
    )
    finding = found.only("programs.mine")
    assert finding["size"] == 4000
    assert re.search(r"grows as n\*\*(1\.9|2\.0)", finding["message"])
    (tmp_path / "mine.py").unlink()
    assert found.reproduce(finding) == 1
    assert "unused" not in (found.out / finding["reproducer"]).read_text()
    assert harness("replay", found.out).returncode == 1


def test_a_program_may_use_the_names_that_its_reproducer_does(tmp_path):
    specs = spec(tmp_path, PAIRS.replace(":pairs", ":call"))
    (tmp_path / "mine.py").write_text(CODE.replace("pairs", "call").replace("halve", "finished"))
    found = run(tmp_path / "out", specs, "--backend=numpy", "--op=programs.mine", "--check=memory")
    script = (found.out / found.only("programs.mine")["reproducer"]).read_text()
    (found.out / "fixed.py").write_text(script.replace("n * n", "n"))
    assert found.reproduce(found.only("programs.mine")) == 1
    assert found.reproduce({"reproducer": "fixed.py"}) == 0


def test_a_program_is_not_run_past_the_scale_that_its_spec_allows(tmp_path):
    specs = spec(tmp_path, PAIRS.replace("inputs:", "runs_up_to: 2000, inputs:"))
    found = run(tmp_path / "out", specs, "--backend=numpy", "--op=programs.mine", "--check=memory")
    assert (found.status, found.report["summary"]["max_size"]) == (0, 2000)


def test_a_program_that_raises_is_a_finding(tmp_path):
    specs = spec(tmp_path, "{function: 'mine.py:broken', scale: {n: [1, 2, 3]}}")
    found = run(tmp_path / "out", specs, "--backend=numpy", "--op=programs.mine", "--check=memory")
    assert "ZeroDivisionError" in found.only("programs.mine")["message"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[1000, 2000, 4000, 1e6]", "[10, 20]", "three or more rising values"),
        ("1e6", "1.5", "not a whole number"),
        ("[n]", "[m]", "unknown scale 'm'"),
        ("x: [n]", "n: []", "the scale's name too"),
        ("inputs: {x: [n]}", "modes: grad", "grad needs an input"),
        (":pairs", ":pair", "did you mean 'pairs'"),
    ],
)
def test_a_bad_program_is_refused_with_its_line(tmp_path, old, new, words):
    done = harness("list", spec(tmp_path, PAIRS.replace(old, new)))
    assert done.returncode == 2
    assert "mine.yaml:2" in done.stderr
    assert words in done.stderr


def test_programs_alone_need_a_check_other_than_values():
    done = harness("run", "--op=programs.*")
    assert (done.returncode, "add --check memory" in done.stderr) == (2, True)

"""One command gives a first look at an accelerator."""

import json

import pytest

from harness import api
from harness.core.probes import CHECK_OF
from tests.support import harness


@pytest.mark.slow
def test_it_shows_the_backend_and_leaves_one_run_with_every_check(tmp_path):
    (tmp_path / "harness.yaml").write_text("backends: {numpy: {dtypes: [float32]}}")
    done = harness("checkup", "--backend=numpy", "--out=out", cwd=tmp_path)
    assert (done.returncode, "backend numpy works" in done.stdout) == (0, True), done.stdout + done.stderr
    cases = api.load(tmp_path / "out").cases
    assert cases[cases["probe"] == "values"]["op"].nunique() > 40
    assert {CHECK_OF[probe] for probe in cases["probe"]} >= {"values", "memory", "leak", "runtime"}
    assert "accuracy check ran no case" not in done.stdout
    assert json.loads((tmp_path / "out/findings.json").read_text())["accuracy"]
    assert set(cases[cases["probe"] == "memory"]["op"]) == {"exp", "cumsum", "matmul"}

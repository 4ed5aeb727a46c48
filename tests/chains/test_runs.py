"""Whole runs, on backends with faults that need several calls."""

import json

import pytest

from harness.store.run import load_run
from tests.support import ROOT, Swept, harness, planted_env

pytestmark = pytest.mark.slow

SPECS = """
chains:
  products: {count: 12, patterns: [matmul square|exp sum]}
  again: {count: 6, patterns: [matmul square sum]}
  turned: {count: 8, patterns: [transpose abs|square|exp max]}
  scans: {count: 8, patterns: [abs cumsum negative]}
"""
THREE = {"ops": ["matmul", "square", "sum"], "effect": "wrong_last", "from": 100}
ANY_UNARY = {"ops": ["transpose", "negative|abs|square|exp", "max"], "effect": "segfault"}


def run(folder, env, backend, *flags):
    folder.mkdir(exist_ok=True)
    (folder / "chains.yaml").write_text(SPECS)
    flags = ["--specs", folder / "chains.yaml", "--dtype=float32", "--max-size=1000", "--jobs=1", *flags]
    return Swept(
        harness("run", "--backend", backend, "--out", folder / "out", *flags, env=env), folder / "out", env
    )


def fused(folder, faults, *flags, base="numpy"):
    env = {"PYTHONPATH": str(ROOT), "FUSED": json.dumps(faults), "FUSED_BASE": base}
    return run(folder, env, "module:benchmarks.chains.fused", *flags)


def calls_of(swept):
    new = [finding for finding in load_run(swept.out).findings if finding.failure.status == "new"]
    return sorted([call.function for call in finding.case.calls] for finding in new)


def reproduces(swept, finding):
    fixed = Swept(swept.process, swept.out, swept.env | {"FUSED": "[]"})
    return swept.reproduce(finding) != 0 and fixed.reproduce(finding) == 0


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    ops = [f"--op=chains.{name}" for name in ("products", "again", "turned")]
    return fused(tmp_path_factory.mktemp("fused"), [THREE, ANY_UNARY], *ops)


@pytest.mark.xdist_group("fused")
class TestFaultsOfThreeCalls:
    def test_each_is_one_finding_of_just_those_calls(self, swept):
        assert swept.status == 1
        assert calls_of(swept) == [["matmul", "square", "sum"], ["transpose", "negative", "max"]]
        crash, wrong = swept.new
        assert (crash["kind"], crash["size"], wrong["kind"]) == ("crash", 1, "mismatch")
        assert 100 <= wrong["size"] < 110
        assert wrong["message"].startswith("sum(square(matmul(x0, x1)))")

    def test_they_reproduce_and_replay(self, swept):
        assert all(reproduces(swept, finding) for finding in swept.new)
        assert harness("replay", swept.out, env=swept.env).stdout.count(" fails on ") == 2

    def test_a_baseline_knows_them_at_another_seed_and_in_another_class(self, swept, tmp_path):
        later = fused(tmp_path, [THREE], "--op=chains.products", "--seed=1", "--baseline", swept.out)
        assert later.status == 0
        assert [(f["id"], f["status"]) for f in later.report["findings"]] == [(swept.new[1]["id"], "known")]


def test_a_fault_that_only_jit_shows(tmp_path):
    fault = {"ops": ["matmul", "square", "sum"], "effect": "a_little"}
    swept = fused(tmp_path, [fault], "--op=chains.again", "--max-size=8", base="jax.numpy")
    assert calls_of(swept) == [fault["ops"]]
    assert "only under jit, vmap" in swept.new[0]["message"]


def test_two_small_errors_in_one_job_are_two_findings(tmp_path):
    faults = [{"ops": ["matmul", name, "sum"], "effect": "a_little"} for name in ("exp", "square")]
    assert calls_of(fused(tmp_path, faults, "--op=chains.products")) == [fault["ops"] for fault in faults]


def test_a_fault_of_one_op_is_that_ops_finding(tmp_path):
    env = planted_env([{"op": "cumsum", "effect": "wrong_last", "from": 70}])
    chained = run(tmp_path / "chained", env, "module:planted", "--op=chains.scans")
    alone = run(tmp_path / "alone", env, "module:planted", "--op=cumsum")
    (finding,) = chained.new
    assert (finding["op"], finding["size"], finding["id"]) == ("cumsum", 70, alone.only("cumsum")["id"])
    assert harness("replay", chained.out, env=env).returncode == 1


def test_chains_have_no_other_check(tmp_path):
    done = harness("run", "--op=chains.*", "--check=memory", "--out", tmp_path / "out")
    assert (done.returncode, "only the values check" in done.stderr) == (2, True)


def test_a_fault_of_one_op_that_hangs_on_the_sign_of_a_nan(tmp_path):
    (tmp_path / "signed.py").write_text(
        "import numpy as np\n"
        "from numpy import *\n"
        "def abs(x):\n"
        "    return np.where(np.isnan(x), np.copysign(x, -1), np.abs(x))\n"
        "def cumsum(a, *args, **options):\n"
        "    return np.cumsum(np.where(np.isnan(a) & np.signbit(a), 0, a), *args, **options)\n"
    )
    env = {"PYTHONPATH": str(tmp_path)}
    chained = run(tmp_path / "chained", env, "module:signed", "--op=chains.scans", "--seed=1")
    assert {finding["op"] for finding in chained.new} == {"cumsum"}

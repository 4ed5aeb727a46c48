"""`--baseline` and `harness diff`."""

import json

import pytest

from tests.history.support import CRASH, ERROR, FAULTS, NAN, changes, night
from tests.support import harness

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("history")]


def diff(earlier, later):
    done = harness("diff", earlier.out, later.out, "--json")
    return done.returncode, sorted((each["what"], each["op"]) for each in json.loads(done.stdout)["changes"])


def test_the_same_faults_pass_night_after_night(first, tmp_path):
    second = night(tmp_path / "b", FAULTS, "--seed=1", "--dtype=int16", "--baseline", first.out)
    third = night(tmp_path / "c", FAULTS, "--seed=2", "--baseline", second.out)
    for swept in (second, third):
        assert (swept.status, changes(swept)) == (0, []), swept.process.stdout
        assert [(f["id"], f["size"], f["status"]) for f in swept.report["findings"]] == [
            (f["id"], f["size"], "known") for f in first.new
        ]
    assert diff(first, third) == (0, [])


@pytest.mark.parametrize("seed", [0, 1])
def test_both_ways_of_comparing_see_the_same(first, tmp_path, seed):
    faults = [CRASH | {"from": 200}, NAN, {"op": "negative", "effect": "abort", "from": 500}]
    expected = [("changed", "cumsum"), ("fixed", "square"), ("new", "negative")]
    held = night(tmp_path / "b", faults, f"--seed={seed}", "--baseline", first.out)
    assert (held.status, changes(held)) == (1, expected)
    assert diff(first, held) == (1, expected)
    assert diff(first, night(tmp_path / "c", faults, f"--seed={seed}")) == (1, expected)


def test_an_input_that_passed_and_now_fails_is_not_hidden(first, tmp_path):
    swept = night(tmp_path / "b", [CRASH, NAN, {"op": "square", "effect": "raise"}], "--baseline", first.out)
    assert (swept.status, changes(swept)) == (1, [("changed", "square")])
    assert swept.only("square")["dtypes"] == ["float32", "int8"]


def test_smaller_sizes_and_fewer_ops_fix_nothing(first, tmp_path):
    flags, ops = ["--max-size=100", "--seed=4"], ["--op=cumsum", "--op=square"]
    expected = [("fixed", "square"), ("not run", "cumsum"), ("not run", "negative"), ("not run", "negative")]
    held = night(tmp_path / "b", [], *flags, "--baseline", first.out, ops=ops)
    assert (held.status, changes(held)) == (0, expected)
    assert diff(first, night(tmp_path / "c", [], *flags, ops=ops)) == (0, expected)


@pytest.mark.parametrize("where", [{}, {"dtype": "float32"}])
def test_lost_coverage_fails(first, tmp_path, where):
    faults = [CRASH, NAN, ERROR, {"op": "square", "effect": "not_implemented", **where}]
    faults = [fault for fault in faults if where or fault is not ERROR]
    swept = night(tmp_path / "b", faults, "--seed=3", "--baseline", first.out)
    assert (swept.status, changes(swept), swept.new) == (1, [("lost", "square")], [])
    assert "coverage was lost" in swept.process.stdout
    status, differences = diff(first, swept)
    assert status == 1
    assert ("lost", "square") in differences
    assert ("fixed", "square") not in differences


def test_one_backend_stands_for_one_of_another_name(first, tmp_path):
    flags = ["--backend=numpy", "--op=cumsum", "--dtype=float32", "--dtype=int8", "--max-size=600"]
    assert harness("run", *flags, "--baseline", first.out, "--out", tmp_path).returncode == 0
    assert "fixed: cumsum-crash-" in harness("diff", first.out, tmp_path).stdout


def test_a_run_that_checked_nothing_is_no_baseline_and_no_proof(first, tmp_path):
    assert harness("run", "--backend=module:absent", "--op=abs", "--out", tmp_path / "b").returncode == 3
    assert harness("diff", first.out, tmp_path / "b").returncode == 3
    swept = night(tmp_path / "c", [], "--baseline", tmp_path / "b")
    assert (swept.status, "checked nothing" in swept.process.stderr) == (2, True)
    assert not swept.out.exists()

"""A compiler that really dies, and what a vendor can publish of the run."""

import csv
import json
import shutil
import sys

import pytest

from harness.store.run import load_run
from tests.support import ROOT, Swept, harness

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("broken compiler")]

FAULTS = [
    {"op": "stablehlo.reduce_window", "effect": "segfault", "size": 2**14},
    {"op": "stablehlo.gather", "effect": "unsupported"},
]
ENV = {"PYTHONPATH": str(ROOT / "benchmarks" / "stablehlo"), "BROKEN_OPS": json.dumps(FAULTS)}
FLAGS = ["--backend=module:broken_compiler", "--profile=smoke", "--dtype=float32"]
OPS = ["--op=cumsum", "--op=cumprod", "--op=take", "--op=negative"]


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    out = tmp_path_factory.mktemp("private-folder")
    return Swept(harness("run", *FLAGS, *OPS, "--jobs=1", "--out", out, env=ENV), out, ENV)


def test_a_crash_in_the_compiler_leaves_its_module_and_its_culprit(swept):
    first = "stablehlo.reduce_window: crashes; blocks 2 functions"
    assert [each["text"] for each in swept.report["culprits"]] == [
        first,
        "stablehlo.gather: unsupported; blocks 1 function",
    ]
    assert f"1. `{first}`" in (swept.out / "summary.md").read_text()
    for finding in swept.new:
        assert (finding["kind"], finding["suspects"]) == ("crash", ["stablehlo.reduce_window"])
        assert swept.reproduce(finding) == -11
        assert "stablehlo.reduce_window" in (swept.out / finding["mlir"]).read_text()
    assert min(finding["size"] for finding in swept.new) == 2**14
    (row,) = [row for row in swept.report["stablehlo"] if row["op"] == "stablehlo.reduce_window"]
    assert (row["state"], row["blocks"], row["dtypes"]["float32"]["size"] < 2**14) == ("fail", 2, True)


def test_the_public_report_has_plain_words_and_nothing_of_the_machine(swept):
    assert harness("report", swept.out, "--public").returncode == 0
    with (swept.out / "public.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["name"], row["mode"]): row["result"] for row in csv.DictReader(file)}
    assert [rows[name, "jit"] for name in ("cumsum", "take", "negative")] == [
        "crashes",
        "not supported",
        "works",
    ]
    assert [rows[f"stablehlo.{op}", "jit"] for op in ("reduce_window", "negate")] == ["crashes", "works"]
    for name in ("public.html", "public.csv"):
        text = (swept.out / name).read_text()
        private = ["private-folder", str(ROOT), sys.prefix, "BROKEN_OPS", "no kernel", "Fatal Python"]
        assert [each for each in private if each in text] == []


def test_shards_merge_into_the_same_table(swept, tmp_path):
    for number in (1, 2):
        harness("run", *FLAGS, *OPS, f"--shard={number}/2", "--out", tmp_path / str(number), env=ENV)
    harness("merge", tmp_path / "1", tmp_path / "2", "--out", tmp_path / "whole")
    merged = json.loads((tmp_path / "whole" / "findings.json").read_text())
    assert merged["stablehlo"] == swept.report["stablehlo"]


def test_a_store_with_no_lowerings_claims_no_op(tmp_path):
    shutil.copy(ROOT / "tests" / "history" / "format-1" / "run.sqlite", tmp_path)
    assert harness("report", tmp_path, "--public").returncode == 0
    assert load_run(tmp_path).lowered == []
    assert "StableHLO op" not in (tmp_path / "public.csv").read_text()


def test_a_collective_is_not_blamed_for_the_loop_around_it(tmp_path):
    env = ENV | {"BROKEN_OPS": json.dumps([{"op": "stablehlo.compare", "effect": "wrong", "dtype": "i32"}])}
    swept = Swept(
        harness("run", *FLAGS, "--op=lax.psum", "--max-size=16", "--out", tmp_path, env=env), tmp_path, env
    )
    assert swept.new
    assert all("stablehlo.all_reduce" not in finding["suspects"] for finding in swept.new)
    assert not [row["op"] for row in swept.report["stablehlo"] if row["state"] == "fail"]


def test_a_collective_is_not_blamed_for_a_broken_op_in_its_body(tmp_path):
    env = ENV | {"BROKEN_OPS": json.dumps([{"op": "stablehlo.maximum", "effect": "error"}])}
    ops = "--op=lax.pmax", "--op=maximum", "--max-size=16", "--jobs=1"
    swept = Swept(harness("run", *FLAGS, *ops, "--out", tmp_path, env=env), tmp_path, env)
    assert [each["text"] for each in swept.report["culprits"]] == [
        "stablehlo.maximum: raises an error; blocks 2 functions"
    ]

"""Real JAX, and wrappers of it."""

import signal
from importlib.metadata import version

from packaging.version import Version

from tests.support import Swept, harness, sweep


def test_report_a_is_two_crashes_at_16384(tmp_path):
    faults = [{"op": op, "effect": "segfault", "from": 2**14} for op in ("cumsum", "cumprod")]
    swept = sweep(tmp_path, faults, "--dtype=int32", "--dtype=float32", base="jax.numpy")
    assert sorted((f["op"], f["kind"], f["size"], f["modes"]) for f in swept.new) == [
        ("cumprod", "crash", 16384, ["eager", "jit"]),
        ("cumsum", "crash", 16384, ["eager", "jit"]),
    ]
    assert swept.reproduce(swept.only("cumsum")) == -signal.SIGSEGV
    assert swept.reproduce(swept.only("cumsum"), fixed=True) == 0


def test_a_crash_only_under_jit_says_so(tmp_path):
    swept = sweep(
        tmp_path, [{"op": "abs", "effect": "abort", "jit": True}], "--max-size=50", base="jax.numpy"
    )
    finding = swept.only("abs")
    assert (finding["kind"], finding["modes"]) == ("crash", ["jit"])
    assert swept.reproduce(finding) == -signal.SIGABRT
    assert swept.reproduce(finding, fixed=True) == 0


def test_a_wrapper_inherits_the_entries_and_they_hide_no_other_fault(tmp_path):
    faults = [{"op": "floor_divide", "effect": "wrong_last", "dtype": "int16"}]
    swept = sweep(tmp_path, faults, "--max-size=300", base="jax.numpy")
    assert swept.only("floor_divide")["dtypes"] == ["int16"]
    assert ("int-div-zero", "intended") in {(f["entry"], f["status"]) for f in swept.report["findings"]}


def test_stock_jax_has_no_new_finding_and_every_other_one_reproduces(tmp_path):
    ops = [f"--op={op}" for op in ("gcd", "partition", "getitem", "sqrt", "sum", "linalg.solve")]
    swept = Swept(harness("run", *ops, "--timeout=10", "--out", tmp_path), tmp_path, {})
    assert (swept.status, swept.new) == (0, [])
    assert all(row["top_band"] for row in swept.report["coverage"])
    entries = {finding["entry"]: finding for finding in swept.report["findings"]}
    assert {"index-clamps", "solve-singular"} <= set(entries)
    if Version(version("jax")) < Version("0.12.1"):
        assert (entries["gcd-intmin-hang"]["kind"], entries["partition-intmin"]["kind"]) == (
            "timeout",
            "mismatch",
        )
    for finding in entries.values():
        assert swept.reproduce(finding) != 0, finding["entry"]

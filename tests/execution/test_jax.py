"""Real JAX, and wrappers of it."""

import functools
import signal
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from packaging.version import Version

from harness.worker.terms import MissingFunction, evaluate
from tests.support import Swept, harness, sweep

pytestmark = pytest.mark.slow

PLAIN = ["--mode=eager", "--mode=jit"]


def test_report_a_is_two_crashes_at_16384(tmp_path):
    faults = [{"op": op, "effect": "segfault", "from": 2**14} for op in ("cumsum", "cumprod")]
    swept = sweep(tmp_path, faults, "--dtype=int32", "--dtype=float32", *PLAIN, base="jax.numpy")
    assert sorted((f["op"], f["kind"], f["size"], f["modes"]) for f in swept.new) == [
        ("cumprod", "crash", 16384, ["eager", "jit"]),
        ("cumsum", "crash", 16384, ["eager", "jit"]),
    ]
    assert swept.reproduce(swept.only("cumsum")) == -signal.SIGSEGV
    assert swept.reproduce(swept.only("cumsum"), fixed=True) == 0


def test_a_crash_only_under_jit_says_so(tmp_path):
    swept = sweep(
        tmp_path, [{"op": "abs", "effect": "abort", "jit": True}], "--max-size=50", *PLAIN, base="jax.numpy"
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


def test_static_arrays_are_constants_under_jit_and_other_integers_are_traced(tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "ops:\n  take: {family: movement, shapes: {nonempty: true, min_rank: 1}, options: {axis: axis},\n"
        "    args: {a: {kind: array, static: true}, i: {kind: position, axis: axis, static: false}}}\n"
    )
    (tmp_path / "strict.py").write_text(
        "import jax, numpy\nfrom jax.numpy import asarray\ndef take(a, i, **options):\n"
        "    assert type(a) is numpy.ndarray and isinstance(i, jax.core.Tracer)\n"
        "    return jax.numpy.take(a, i, **options)\n"
    )
    flags = ["--op=take", "--mode=jit", "--dtype=int32", "--max-size=20", "--specs=mine.yaml"]
    done = harness("run", "--backend=module:strict", *flags, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_x64_is_on_only_for_cases_with_a_64_bit_dtype(tmp_path):
    (tmp_path / "strict.py").write_text(
        "import jax\nfrom jax.numpy import asarray\ndef abs(x):\n"
        "    if isinstance(x, jax.Array) and not x.weak_type:\n"
        "        wide = x.dtype.name in ('int64', 'uint64', 'float64', 'complex128')\n"
        "        assert jax.config.jax_enable_x64 == wide\n"
        "    return jax.numpy.abs(x)\n"
    )
    done = harness("run", "--backend=module:strict", "--op=abs", "--max-size=20", *PLAIN, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_a_keyword_that_a_jitted_function_lacks_is_unsupported(tmp_path):
    (tmp_path / "old.py").write_text(
        "import jax\nfrom jax.numpy import asarray\n"
        "searchsorted = jax.jit(lambda a, v: jax.numpy.searchsorted(a, v))\n"
    )
    flags = ["--op=searchsorted", "--dtype=int32", "--mode=eager", "--max-size=20", "--out=out"]
    swept = Swept(harness("run", "--backend=module:old", *flags, cwd=tmp_path), tmp_path / "out", {})
    assert (swept.status, swept.new) == (0, [])
    assert swept.report["summary"]["verdicts"]["unsupported"] > 0


def test_so_is_one_that_an_update_lacks_whatever_its_wrapper_raises():
    def add(values):
        return values

    old = SimpleNamespace(at=[SimpleNamespace(add=functools.wraps(add)(lambda *args, **options: [][0]))])
    call = {"function": "at.add", "positional": 3, "source": "", "in_place": False}
    args = {"a": {"input": 0}, "key": 0, "values": 1}
    with pytest.raises(MissingFunction, match="no parameter mode"):
        evaluate(None, [call | {"args": args | {"mode": "drop"}}], [old])
    with pytest.raises(IndexError):
        evaluate(None, [call | {"args": args}], [old])

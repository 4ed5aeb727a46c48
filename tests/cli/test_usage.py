import contextlib
import json
import os
import pty
import re
import subprocess
import sys
import venv
from pathlib import Path

import numpy
import pytest

from harness.cli.main import main
from tests.support import HARNESS, harness, sweep

TINY = ["--backend=numpy", "--op=abs", "--max-size=8"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("rnu", "did you mean 'run'"),
        ("run --profle quick", "did you mean '--profile'"),
        ("run --profile quik", "did you mean 'quick'"),
        ("run --op cumsun", "did you mean 'cumsum'"),
        ("run --op abs --op zz*", "matches nothing"),
        ("run --dtype flaot32", "did you mean 'float32'"),
        ("run --op gcd --dtype float32", "--dtype float32 matches nothing"),
        ("run --op gcd --mode jit --mode grad", "--mode grad matches nothing"),
        ("run --mode jitt", "did you mean 'jit'"),
        ("run --backend numpy --mode jit", "has the modes eager"),
        ("run --backend jaxx", "did you mean 'jax'"),
        ("run --backend module:a/b.py", "not a path"),
        ("run --python /no/such/python", "not an executable"),
        ("run --timeout 0", "positive duration"),
        ("run --timeout nan", "positive duration"),
        ("run --memory-limit 4", "give a unit"),
        ("run --max-size -3", "positive count"),
        ("run --jobs 0", "1 or more"),
        ("run --check leek", "unknown check"),
        ("run --specs missing.yaml", "missing.yaml: No such file"),
        ("run --config missing.yaml", "missing.yaml: No such file"),
        ("report nowhere", "not the folder of a run"),
    ],
)
def test_bad_usage_exits_2_names_the_cause_and_leaves_nothing(args, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(args.split()) == 2
    assert words in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_by_default_each_run_gets_a_new_folder_and_leaves_nothing_else(tmp_path):
    runs = [harness("run", *TINY, cwd=tmp_path) for _ in range(2)]
    pages = {run.stdout.splitlines()[-1].removeprefix("Report: ") for run in runs}
    assert pages == {str(page.relative_to(tmp_path)) for page in tmp_path.glob("reports/*/index.html")}
    assert len(pages) == 2
    assert [path.name for path in tmp_path.iterdir()] == ["reports"]


@pytest.mark.parametrize("name", ["index.html", "findings.json", "run.sqlite", "reproducers"])
def test_out_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert main(["run", *TINY, "--out", str(tmp_path)]) == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


def test_a_backend_that_will_not_start_exits_3_with_its_error(tmp_path):
    (tmp_path / "vendor.py").write_text("raise OSError('libvendor.so: no device')")
    done = harness("run", "--backend=module:vendor", "--out=out", cwd=tmp_path)
    assert done.returncode == 3
    assert "libvendor.so: no device" in done.stderr
    assert json.loads((tmp_path / "out" / "findings.json").read_text())["summary"]["cases"] == 0
    assert "Nothing was checked" in (tmp_path / "out" / "index.html").read_text()


def test_a_run_with_no_verdict_is_not_green(tmp_path):
    swept = sweep(tmp_path, [{"op": "abs", "effect": "not_implemented"}], "--max-size=8")
    assert (swept.status, swept.report["findings"], swept.report["summary"]["ops"]) == (3, [], 0)
    assert "no lowering" in swept.process.stderr


def test_an_op_with_no_verdict_is_named(tmp_path):
    swept = sweep(tmp_path, [{"op": "abs", "effect": "not_implemented"}], "--max-size=8", ops=["abs", "exp"])
    assert (swept.status, swept.report["summary"]["ops"], swept.report["summary"]["complete"]) == (
        0,
        1,
        False,
    )
    assert "No case of abs got a verdict" in swept.process.stderr


def test_a_config_declares_a_backend_and_specs_add_an_op(tmp_path):
    (tmp_path / "harness.yaml").write_text(
        "specs: mine.yaml\nmax_size: 1e3\nmemory_limit: 1GB\n"
        "backends:\n  vendor: {module: vendor, dtypes: Float32, env: {SCALE: 1.001}}\n"
    )
    (tmp_path / "mine.yaml").write_text("ops:\n  cos: {family: transcendental, oracle: {ulps: 4}}\n")
    (tmp_path / "vendor.py").write_text(
        "import os, numpy\nfrom numpy import asarray\n"
        "def cos(x): return numpy.cos(x) * float(os.environ['SCALE'])\n"
    )
    assert "cos" in harness("list", cwd=tmp_path).stdout
    assert (
        harness(
            "run", "--backend=vendor", "--backend=numpy", "--op=cos", "--out=out", cwd=tmp_path
        ).returncode
        == 1
    )
    report = json.loads((tmp_path / "out" / "findings.json").read_text())
    (finding,) = report["findings"]
    assert (finding["backend"], finding["dtypes"], report["summary"]["max_size"]) == (
        "vendor",
        ["float32"],
        1000,
    )
    assert "ULPs off where 4 are allowed" in finding["message"]
    # The module was found in the run's directory, and the variable came from the config.
    script = subprocess.run(
        [sys.executable, tmp_path / "out" / finding["reproducer"]], cwd="/", capture_output=True
    )
    assert b"AssertionError" in script.stderr


def test_report_writes_the_same_files_again(tmp_path):
    swept = sweep(tmp_path, [{"op": "abs", "effect": "wrong_last"}], "--max-size=8")
    files = [tmp_path / "index.html", tmp_path / "findings.json", tmp_path / swept.only("abs")["reproducer"]]
    before = [file.read_text() for file in files]
    for file in files:
        file.unlink()
    assert harness("report", tmp_path).returncode == 0
    assert [file.read_text() for file in files] == before


def test_a_damaged_store_gets_a_message(tmp_path, capsys):
    (tmp_path / "run.sqlite").write_bytes(b"not a database" * 100)
    assert main(["report", str(tmp_path)]) == 2
    assert "damaged" in capsys.readouterr().err


def test_a_terminal_gets_a_bar_with_the_time_left(tmp_path):
    ours, theirs = pty.openpty()
    command = [*HARNESS, "run", "--backend=numpy", "--op=abs", "--out", tmp_path]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        screen = b""
        with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                screen += chunk
    assert b"\x1b[" in screen
    assert re.search(rb"\d:\d\d left", screen)
    assert b"No new finding" in screen


def test_python_runs_the_backend_where_only_numpy_is_installed(tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    (packages,) = (tmp_path / "bare").glob("lib/*/site-packages")
    for folder in Path(numpy.__file__).parents[1].glob("numpy*"):
        (packages / folder.name).symlink_to(folder)
    (packages / "vendor.py").write_text(
        "import importlib.util\nfrom numpy import *\n"
        "assert not (importlib.util.find_spec('harness') or importlib.util.find_spec('hypothesis'))\n"
    )
    flags = ["--backend=module:vendor", "--python=bare/bin/python", "--op=abs", "--max-size=8"]
    done = harness("run", *flags, cwd=tmp_path)
    assert done.returncode == 0, done.stderr

"""Real runs that the report's tests share, and a browser to read them in."""

import contextlib
import os
import signal
import sqlite3
import subprocess

import pytest

from benchmarks import browser as browsers
from tests.report.reader import Reader
from tests.support import HARNESS, harness, planted_env, sweep, wait_until

FLAGS = ["--jobs=1", "--dtype=float32", "--dtype=int32", "--max-size=20000"]
TANH = {"op": "tanh", "effect": "wrong_last", "dtype": "float32", "from": 5}
BEFORE = [TANH, {"op": "negative", "effect": "wrong_last"}]
TONIGHT = [
    TANH,
    *({"op": op, "effect": "segfault", "from": 16384} for op in ("cumsum", "cumprod")),
    *({"op": op, "effect": "raise"} for op in ("sin", "cos", "tan")),
    {"op": "sqrt", "effect": "not_implemented"},
]


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("clean"), [], *FLAGS, "--max-size=100", ops=["cumsum", "tanh"])


@pytest.fixture(scope="session")
def before(tmp_path_factory, clean):
    return sweep(
        tmp_path_factory.mktemp("before"),
        BEFORE,
        *FLAGS,
        "--max-size=100",
        ops=["tanh", "negative", "sqrt", "exp"],
    )


@pytest.fixture(scope="session")
def tonight(tmp_path_factory, clean, before):
    """Two backends, with the last run as its baseline and both earlier ones as its history."""
    flags = ["--backend=numpy", "--baseline", before.out]
    ops = ["negative", *(fault["op"] for fault in TONIGHT)]
    swept = sweep(tmp_path_factory.mktemp("tonight"), TONIGHT, *FLAGS, *flags, ops=ops)
    assert harness("report", before.out, swept.out, clean.out).returncode == 0
    return swept


@pytest.fixture(scope="session")
def interrupted(tmp_path_factory):
    """Its folder. One op is done, and the other hangs."""
    out = tmp_path_factory.mktemp("interrupted")

    def has_done_an_op():
        store = f"file:{out}/run.sqlite?mode=ro"
        with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(store, uri=True)) as db:
            return db.execute("SELECT 1 FROM jobs WHERE state = 'done' AND op = 'abs'").fetchone()

    command = [*HARNESS, "run", "--backend=module:planted", "--op=abs", "--op=tanh", "--out", out, *FLAGS]
    env = os.environ | planted_env([{"op": "tanh", "effect": "hang", "from": 100}])
    with subprocess.Popen([*command, "--timeout=300"], env=env) as process:
        try:
            wait_until(has_done_an_op)
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 130
    return out


# Playwright keeps an event loop running, which must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    if browsers.find() is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH")
    with browsers.chromium() as started:
        yield started


@pytest.fixture
def read(browser):
    """Opens a run's report. The test fails on any console error, dialog or request for another file."""
    readers = []

    def open_report(folder, view="", **options):
        readers.append(Reader(browser, folder, view, **options))
        return readers[-1]

    yield open_report
    for reader in readers:
        reader.page.context.close()
    assert [trouble for reader in readers for trouble in reader.troubles] == []

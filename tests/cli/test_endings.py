"""However a run ends, nothing is left running and nothing finished is lost."""

import json
import os
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing

import psutil
import pytest

from tests.support import HARNESS, harness, planted_env, wait_until

pytestmark = pytest.mark.slow


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def stuck(tmp_path):
    """A run that has finished `abs` and hangs in `tanh`, with every process under it."""
    pids = tmp_path / "pids"
    fault = {"op": "tanh", "effect": "hang_with_child", "from": 50, "once": str(tmp_path / "hung")}
    env = os.environ | planted_env([fault], PLANTED_PIDS=str(pids))
    flags = ["--backend=module:planted", "--op=abs", "--op=tanh", "--jobs=1", "--timeout=500"]
    command = [*HARNESS, "run", *flags, "--out", tmp_path / "out"]
    # A shell starts background jobs with SIGINT ignored, which the run would inherit.
    with subprocess.Popen(
        command,
        env=env,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        family = []
        try:
            wait_until(lambda: pids.exists() and pids.read_text())
            family = psutil.Process(run.pid).children(recursive=True)
            assert set(map(int, pids.read_text().split())) <= {process.pid for process in family}
            yield run, family
        finally:
            run.kill()
            for process in filter(alive, family):
                process.kill()


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_no_worker_outlives_sigkill(stuck, tmp_path, kill):
    run, family = stuck
    kill(run.pid, signal.SIGKILL)
    wait_until(lambda: not any(map(alive, family)), 30)
    assert harness("report", tmp_path / "out").returncode == 0
    summary = json.loads((tmp_path / "out" / "findings.json").read_text())["summary"]
    assert summary["cases"] > 100
    assert "cut short" in summary["gaps"][0]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_what_was_finished(stuck, tmp_path, number):
    run, family = stuck
    os.killpg(run.pid, number)
    assert run.wait(60) == 130
    wait_until(lambda: not any(map(alive, family)), 30)
    report = json.loads((tmp_path / "out" / "findings.json").read_text())
    assert {row["op"]: row["jobs_left"] for row in report["coverage"]} == {"abs": 0, "tanh": 1}
    assert report["summary"]["cases"] > 100
    assert "incomplete" in (tmp_path / "out" / "index.html").read_text()


def test_the_harness_itself_never_imports_the_backend(tmp_path):
    code = (
        "import sys; from harness.cli.main import main; "
        f"status = main(['run', '--op=abs', '--dtype=int8', '--max-size=4', '--out', {str(tmp_path)!r}]); "
        "sys.exit(status or 'jax' in sys.modules)"
    )
    assert subprocess.run([HARNESS[0], "-c", code], capture_output=True).returncode == 0


def test_a_lost_driver_makes_the_run_incomplete_not_green(stuck, tmp_path):
    run, _ = stuck
    (driver,) = psutil.Process(run.pid).children()
    driver.kill()
    assert run.wait(60) == 3
    assert (
        "could not do job"
        in json.loads((tmp_path / "out" / "findings.json").read_text())["summary"]["gaps"][0]
    )


def test_a_store_that_cannot_grow_keeps_what_was_finished(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    flags = ["--backend=numpy", "--op=arc*", "--op=log*", "--max-size=100"]
    done = harness("run", *flags, "--out", tmp_path, preexec_fn=limit_files)
    assert done.returncode == 3
    assert "cannot write to" in done.stderr
    summary = json.loads((tmp_path / "findings.json").read_text())["summary"]
    assert summary["cases"] > 0
    assert not summary["complete"]
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as db:
        assert db.execute(
            "SELECT count(*) FROM signatures JOIN jobs USING (job) WHERE state != 'done'"
        ).fetchone() == (0,)


def test_a_spent_budget_says_what_was_left(tmp_path):
    done = harness("run", "--backend=numpy", "--budget=1ms", "--jobs=1", "--out", tmp_path)
    assert done.returncode == 3
    assert "The budget ran out" in done.stderr
    assert "but incomplete" in done.stdout

"""However a run is spread out, cut short or taken up again, it has the same cases and findings."""

import hashlib
import json
import os
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from tests.history.support import FAULTS, OPS, SMALL, changes, contents, night
from tests.support import HARNESS, harness, planted_env, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("history")]


def jobs_in(folder, state="done"):
    if not (folder / "run.sqlite").exists():
        return {}
    with closing(sqlite3.connect(folder / "run.sqlite")) as db, suppress(sqlite3.OperationalError):
        return dict(db.execute("SELECT job, seconds FROM jobs WHERE state = ?", (state,)))
    return {}


@contextmanager
def started(out, faults, *flags, **extra):
    command = [*HARNESS, "run", *SMALL, *OPS, *flags, "--out", out]
    with subprocess.Popen(command, env=os.environ | planted_env(faults, **extra), cwd=out.parent) as run:
        try:
            yield run
        finally:
            run.kill()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_resumed_run_loses_no_job_and_repeats_none(first, tmp_path, number):
    out = tmp_path / "out"
    with started(out, FAULTS, "--resume") as run:
        wait_until(lambda: jobs_in(out))
        run.send_signal(signal.SIGSTOP)
        for flags in ([], ["--resume"]):
            rival = night(out, FAULTS, *flags)
            assert (rival.status, "another run is writing" in rival.process.stderr) == (2, True)
        run.send_signal(number)
        run.send_signal(signal.SIGCONT)
        run.wait(60)
    done = jobs_in(out)
    assert jobs_in(out, "not run")
    assert night(out, FAULTS, "--resume", "--jobs=2").status == 1
    assert done.items() < jobs_in(out).items()
    assert contents(out) == contents(first.out)
    assert {f"reproducers/{path.name}" for path in (out / "reproducers").iterdir()} == {
        finding["reproducer"] for finding in first.new
    }


def test_a_run_goes_on_once_the_disk_has_room(first, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (90_000, 90_000))

    full = harness("run", *SMALL, *OPS, "--out", tmp_path, env=first.env, preexec_fn=limit_files)
    assert (full.returncode, "cannot write" in full.stderr) == (3, True)
    resumed = night(tmp_path, FAULTS, "--resume")
    assert resumed.report["summary"]["complete"]
    assert contents(tmp_path) == contents(first.out)


def test_resume_names_what_differs_and_changes_nothing(tmp_path):
    (tmp_path / "mine.py").write_text("from numpy import *\n__version__ = '1.0'\n")
    spec = tmp_path / "spec.yaml"
    spec.write_text("ops:\n  positive: {args: {x: array}, oracle: exact, dtypes: [float32]}\n")
    flags = [
        "run",
        "--backend=module:mine",
        "--op=positive",
        "--max-size=9",
        "--specs=spec.yaml",
        "--out=out",
    ]
    begun = harness(*flags, cwd=tmp_path)
    assert begun.returncode == 0, begun.stderr
    before = hashlib.sha256((tmp_path / "out" / "run.sqlite").read_bytes()).digest()

    def refusal(*more):
        done = harness(*flags, "--resume", *more, cwd=tmp_path)
        assert done.returncode == 2
        return done.stderr

    assert "--seed was 0, and is 4" in refusal("--seed=4")
    assert "--shard was not given, and is 1/2" in refusal("--shard=1/2")
    spec.write_text(spec.read_text().replace("oracle: exact", "oracle: {ulps: 9}"))
    assert "the spec of positive changed" in refusal()
    (tmp_path / "mine.py").write_text("from numpy import *\n__version__ = '1.0.1'\n")
    assert "the version of module:mine was mine 1.0," in refusal()
    assert hashlib.sha256((tmp_path / "out" / "run.sqlite").read_bytes()).digest() == before


def test_shards_merge_into_the_whole_run(first, tmp_path):
    shards = [night(tmp_path / f"s{n}", FAULTS, f"--shard={n}/3") for n in (1, 2, 3)]
    folders = [shard.out for shard in shards]
    assert all(shard.status == 1 and shard.report["summary"]["complete"] for shard in shards)
    assert sum(shard.report["summary"]["cases"] for shard in shards) == first.report["summary"]["cases"]
    assert harness("merge", *reversed(folders), "--out", tmp_path / "all").returncode == 1
    assert contents(tmp_path / "all") == contents(first.out)

    missing = harness("merge", folders[0], folders[2], "--out", tmp_path / "some")
    assert (missing.returncode, "Missing shard: 2/3" in missing.stderr) == (3, True)
    other = night(tmp_path / "other", FAULTS, "--shard=2/3", "--seed=9")
    for last, message in [
        (folders[0], "shard 1/3 is doubled"),
        (other.out, "--seed was 0, and is 9"),
        (first.out, "is not a shard"),
    ]:
        done = harness("merge", folders[0], folders[2], last, "--out", tmp_path / "none")
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "none").exists()


def test_shards_answer_for_their_own_ops_against_a_baseline(first, tmp_path):
    faults = [{"op": "cumsum", "effect": "not_implemented"}, FAULTS[1]]
    shards = [night(tmp_path / f"s{n}", faults, f"--shard={n}/2", "--baseline", first.out) for n in (1, 2)]
    expected = [("fixed", "square"), ("lost", "cumsum")]
    # The jobs of one op may be in both shards, and only one of those rechecks its fault.
    assert sorted({each for shard in shards for each in changes(shard) if each[0] != "not run"}) == expected
    assert harness("merge", *(shard.out for shard in shards), "--out", tmp_path / "all").returncode == 1
    merged = json.loads((tmp_path / "all" / "findings.json").read_text())["changes"]
    assert sorted((change["what"], change["op"]) for change in merged) == expected


def test_a_killed_dask_worker_loses_nothing(first, tmp_path):
    out, pids = tmp_path / "out", tmp_path / "pids"
    stall = {"op": "negative", "effect": "hang_with_child", "once": str(tmp_path / "hung")}
    flags = ["--scheduler=local", "--jobs=2", "--resource=GPU=1", "--timeout=500"]
    with started(out, [stall, *FAULTS], *flags, PLANTED_PIDS=str(pids)) as run:
        wait_until(lambda: run.poll() is not None or (pids.exists() and pids.read_text()), 300)
        assert run.poll() is None
        ours = psutil.Process(run.pid)
        family = [ours, *ours.children(recursive=True)]
        listening = set()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                listening |= {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
        assert listening == {"127.0.0.1"}
        stalled = psutil.Process(int(pids.read_text().split()[0]))
        (worker,) = [parent for parent in stalled.parents() if parent.ppid() == run.pid]
        worker.kill()
        assert run.wait(300) == 1
    assert contents(out) == contents(first.out)
    wait_until(lambda: not stalled.is_running() or stalled.status() == psutil.STATUS_ZOMBIE, 30)


def test_a_budget_that_suffices_changes_no_finding(first, tmp_path):
    swept = night(tmp_path / "out", FAULTS, "--budget=1h")
    assert swept.report["summary"]["complete"]
    assert contents(swept.out)[1] == contents(first.out)[1]
    assert {case[3] for case in contents(swept.out)[0]} == {case[3] for case in contents(first.out)[0]}


def test_a_budget_ends_a_job_that_hangs_and_a_resumed_run_finishes(tmp_path):
    stall = {"op": "square", "effect": "hang", "from": 100, "once": str(tmp_path / "hung")}
    swept = night(tmp_path / "out", [stall], "--budget=15s", "--timeout=5000")
    assert swept.status == 3
    assert "The budget ran out" in swept.report["summary"]["gaps"][0]
    assert night(swept.out, [], "--resume", "--timeout=5000").report["summary"]["complete"]


def test_a_failure_that_was_being_minimised_is_kept(tmp_path):
    out = tmp_path / "out"
    with started(out, [{"op": "cumsum", "effect": "hang", "from": 77}], "--timeout=3") as run:

        def is_sighted():
            with closing(sqlite3.connect(out / "run.sqlite")) as db:
                return db.execute("SELECT 1 FROM findings").fetchone()

        wait_until(lambda: jobs_in(out, "not run"))
        wait_until(is_sighted)
        run.terminate()
        assert run.wait(60) == 130
    (finding,) = json.loads((out / "findings.json").read_text())["findings"]
    assert (finding["kind"], "before this was minimised" in finding["message"]) == ("timeout", True)

"""A crash that leaves its device unusable."""

import sys

import numpy as np
import pytest

from harness import api
from harness.core.errors import DeviceWedged
from harness.isolation import supervisor
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from tests.judging import case_of_call
from tests.support import BACKENDS

pytestmark = pytest.mark.slow

OPS = ["cumsum", "abs", "sort", "negative"]
RESET = 'rm -f "$BOARD/wedged-${BOARD_VISIBLE:-0}" # hunter2'


def test_with_a_reset_the_sweep_finishes_and_the_crash_is_minimised(board):
    board.env |= {"WEDGES": "refusing", "BOARD_DEVICES": "0,1"}
    board.declare(reset=RESET)
    (board.folder / "wedged-0").touch()
    swept = board.run(OPS, "--jobs=2")
    assert (swept.status, swept.report["summary"]["complete"]) == (1, True), swept.process.stderr
    assert [(each["op"], each["cause"], each["size"]) for each in swept.new] == [("cumsum", "SIGSEGV", 100)]
    assert not list(board.folder.glob("wedged-*"))
    assert not any(b"hunter2" in path.read_bytes() for path in swept.out.rglob("*.*"))
    assert board("replay", "out").returncode == 1
    assert not list(board.folder.glob("wedged-*"))


@pytest.mark.parametrize("how", ["refusing", "crashing"])
def test_without_one_the_run_stops_names_the_crash_and_is_resumed_past_it(board, how):
    board.env["WEDGES"] = how
    first = board.run(OPS, "--jobs=2")
    assert (first.status, [(each["op"], each["cause"]) for each in first.new]) == (3, [("cumsum", "SIGSEGV")])
    assert "board has been unusable since the crash in cumsum (SIGSEGV)" in first.process.stderr
    assert "failed" not in set(api.load(first.out).jobs["state"])
    for _ in range(2):
        # The sequence of all ops calls `cumsum` too, but has to leave it out once it is known to wedge.
        (board.folder / "wedged-0").unlink(missing_ok=True)
        again = board.run(OPS, "--resume")
        assert (again.status, [each["op"] for each in again.new]) == (1, ["cumsum"]), again.process.stderr
    assert not (board.folder / "wedged-0").exists()
    jobs = api.load(again.out).jobs
    assert set(jobs[jobs["op"] != "cumsum"]["state"]) == {"done"}
    assert "Not checked to the end on board" in again.process.stderr


def test_a_reset_that_fails_stops_the_run_with_its_output_and_keeps_the_crash(board):
    board.env["WEDGES"] = "refusing"
    board.declare(reset="echo no such board; exit 7")
    swept = board.run(["cumsum"])
    assert (swept.status, swept.only("cumsum")["cause"]) == (3, "SIGSEGV")
    assert "ended with status 7, after the crash in cumsum (SIGSEGV)\nno such board" in swept.process.stderr


def test_a_start_that_hangs_after_a_crash_is_not_waited_for_in_full(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "_RESTART_SECONDS", 1.0)
    env = {"BOARD": str(tmp_path), "WEDGES": "hanging"}
    sandbox = Sandbox(
        "board", Launch(sys.executable, None, 2**30, env, adapter=str(BACKENDS / "board.py")), 30
    )
    try:
        assert sandbox.run(*case_of_call("cumsum", np.ones(100))).kind == "crash"
        for _ in range(2):
            with pytest.raises(DeviceWedged, match="since the crash in cumsum") as raised:
                sandbox.run(*case_of_call("abs", np.ones(3)))
        assert "within 120 s" not in str(raised.value)
        assert len((tmp_path / "starts").read_text().split()) == 2
    finally:
        sandbox.close()

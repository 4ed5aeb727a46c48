"""Devices that take one process at a time, shared out among the processes of a run."""

import os
import subprocess
import sys

import pytest

from harness import api
from tests.support import BACKENDS, Swept, harness

pytestmark = pytest.mark.slow

OPS = ["abs", "sort", "negative", "cumsum", "sign", "flip"]


def is_whole(swept):
    summary = swept.report["summary"]
    return (swept.status, summary["complete"], summary["ops"]) == (0, True, len(OPS))


@pytest.mark.parametrize("devices", ["0", "0,1"])
@pytest.mark.parametrize("flags", [["--jobs=3"], ["--jobs=3", "--scheduler=local"]], ids=["pool", "dask"])
def test_no_op_is_lost_and_every_device_is_used(board, devices, flags):
    board.env |= {"BOARD_DEVICES": devices, "BOARD_AWAITS": devices}
    swept = board.run(OPS, *flags)
    assert is_whole(swept), swept.process.stderr
    assert set(board.starts) >= set(devices.split(","))
    assert "at once, not 3" in swept.process.stderr


@pytest.mark.parametrize("devices", ["0", "0,1"])
def test_pytests_workers_take_turns(board, devices):
    flags = " ".join(board.flags(*OPS))
    command = [sys.executable, "-m", "pytest", "-q", "-n3", f"--harness={flags}"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    env |= board.env | {"BOARD_DEVICES": devices}
    done = subprocess.run(command, env=env, cwd=board.folder, capture_output=True, text=True, timeout=600)
    assert (done.returncode, f"{len(OPS)} passed" in done.stdout) == (0, True), done.stdout


def test_only_the_devices_that_the_user_lists_are_used(board):
    board.env |= {"BOARD_VISIBLE": "4,7", "BOARD_AWAITS": "4,7"}
    assert is_whole(board.run(OPS, "--jobs=2"))
    assert set(board.starts) == {"4,7", "4", "7"}


def test_two_backends_take_turns_on_one_device(board):
    board.declare(["board", "other"])
    swept = board.run(OPS, "--backend=other")
    assert is_whole(swept), swept.process.stderr
    assert set(api.load(swept.out).cases["backend"]) == {"board", "other"}


def test_the_checks_that_measure_do_not_start_a_worker_for_each_op(board):
    swept = board.run(OPS, "--check=memory", "--check=leak")
    assert swept.status == 0, swept.process.stderr
    assert len(board.starts) <= 3


def on_a_gpu(folder, *args, **variables):
    env = {"PYTHONPATH": str(BACKENDS), "GPU_STARTS": str(folder / "starts"), **variables}
    flags = "--backend=module:gpu", "--dtype=float32", "--mode=eager", "--out=out"
    return Swept(harness("run", *flags, *args, env=env, cwd=folder), folder / "out", env)


def test_a_gpu_gets_several_workers_each_with_a_share_of_its_memory(tmp_path):
    swept = on_a_gpu(tmp_path, "--op=abs", "--op=sign", "--max-size=200", "--jobs=2", "--memory-limit=4GiB")
    assert swept.status == 0, swept.process.stderr
    assert (tmp_path / "starts").read_text().split() == ["whole", "0.094", "0.094"]


def test_a_need_is_seen_below_an_earlier_peak_of_the_device(tmp_path):
    flags = "--op=abs", "--op=sign", "--check=memory", "--jobs=1", "--max-size=20000"
    swept = on_a_gpu(tmp_path, *flags, GPU_SCRATCH="sign")
    assert [(each["op"], each["kind"]) for each in swept.new] == [("sign", "memory")], swept.process.stderr
    assert swept.reproduce(swept.new[0]) == 1
    assert swept.status_of(swept.new[0], GPU_SCRATCH="") == 0


def test_a_spawned_worker_is_a_new_interpreter(board):
    (board.folder / "metal.py").write_text(
        "from numpy import *\n"
        "# The kernel's flag for a process that was forked and has not called exec.\n"
        "assert not int(open('/proc/self/stat').read().rpartition(')')[2].split()[6]) & 0x40\n"
    )
    (board.folder / "harness.yaml").write_text("backends: {board: {module: metal, spawn: true}}")
    done = board("doctor", "--backend=board")
    assert done.returncode == 0, done.stdout

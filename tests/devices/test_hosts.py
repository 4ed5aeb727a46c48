"""Containers, sandboxed kernels, many cores, and shells in a bad state."""

import io
import os
import subprocess
import sys
import types

import numpy as np
import psutil
import pytest

from harness.core import host
from harness.core.outcome import Returned
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.session import settings
from harness.session.options import WorkerOptions
from harness.spec.config import Config
from harness.worker import meters
from tests.judging import case_of_call
from tests.support import HARNESS

GIB = 2**30
CGROUPS = {
    "version 2": ("0::/", {"cpu.max": "400000 100000", "memory.max": 8 * GIB, "memory.high": "max"}),
    "a limit further up": (
        "0::/pod/box",
        {"pod/cpu.max": "350000 100000", "pod/box/cpu.max": "max 100000", "pod/memory.max": 8 * GIB},
    ),
    "version 1, with the host's paths": (
        "4:cpu,cpuacct:/docker/abc\n3:memory:/docker/abc",
        {
            "cpu/cpu.cfs_quota_us": 400000,
            "cpu/cpu.cfs_period_us": 100000,
            "memory/memory.limit_in_bytes": 8 * GIB,
        },
    ),
}


@pytest.fixture
def large_host(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(96))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: types.SimpleNamespace(total=1024 * GIB))
    monkeypatch.setattr(host, "_MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(host, "_CGROUPS", tmp_path)

    def confine(memberships, files):
        for name, text in {"cgroup": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return confine


@pytest.mark.parametrize("kind", CGROUPS)
def test_the_jobs_and_the_memory_limit_fit_the_container(large_host, kind):
    large_host(*CGROUPS[kind])
    assert settings.driver_count(Config()) == 4
    assert settings.target("jax", WorkerOptions(), Config(profile="nightly")).memory_limit == 6 * GIB


def test_without_limits_the_whole_host_is_used(large_host):
    assert settings.driver_count(Config()) == 96
    large_host("2:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000})
    assert settings.driver_count(Config()) == 96


def test_memory_that_is_mapped_and_never_touched_is_no_oom(tmp_path):
    """At 64 cores, the first call into BLAS maps 3.3 GiB of stacks and buffers."""
    (tmp_path / "pools.py").write_text(
        "import mmap\nfrom numpy import asarray, ones\n"
        "def abs(x):\n    pools = [mmap.mmap(-1, 53 << 20, mmap.MAP_PRIVATE) for _ in range(64)]\n"
        "    return x * ones(100 << 20, 'uint8')[0]\n"
    )
    sandbox = Sandbox("pools", Launch(sys.executable, "pools", 256 << 20, {"PYTHONPATH": str(tmp_path)}), 30)
    try:
        assert isinstance(sandbox.run(*case_of_call("abs", np.ones(3))), Returned)
    finally:
        sandbox.close()


def test_memory_is_measured_where_the_kernel_has_no_peak_to_read_or_reset(monkeypatch):
    """As under gVisor. The call's memory is not Python's, and its need is below an earlier peak."""
    held = {"now": 100 << 20, "peak": 200 << 20}

    def opened(path, *args):
        if path == "/proc/self/clear_refs":
            raise FileNotFoundError(path)
        return io.StringIO(f"VmSize: 1 kB\nVmRSS: {held['now'] >> 10} kB\n")

    def ballast(count, dtype):
        held["now"] += count
        return np.zeros(0)

    def call():
        held["peak"] = max(held["peak"], held["now"] + (30 << 20))
        return np.zeros(0)

    monkeypatch.setattr(meters, "open", opened, raising=False)
    monkeypatch.setattr(meters.np, "ones", ballast)
    monkeypatch.setattr(
        meters.resource, "getrusage", lambda _: types.SimpleNamespace(ru_maxrss=held["peak"] >> 10)
    )
    assert meters.observed_need(None, call, [])["temporary"] == 30 << 20
    held.update(now=100 << 20, peak=2 * GIB)
    assert meters.observed_need(None, call, [])["is_hidden"]


RUN = "run --backend=numpy --op=abs --dtype=float32 --max-size=9 --out=out"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        (f'"$@" {RUN} >&-', 0, ""),
        (f'"$@" {RUN} <&- >&- 2>&-', 0, ""),
        (f'"$@" {RUN} >/dev/full', 3, "cannot write the output: No space left"),
        (f'"$@" {RUN} 2>/dev/full', 0, ""),
        ('"$@" list >/dev/full', 3, "cannot write the output: No space left"),
        (f'mkdir gone; cd gone; rmdir ../gone; "$@" {RUN}', 2, "the current directory has been deleted"),
    ],
)
def test_a_shell_in_a_bad_state_gets_no_traceback(tmp_path, line, status, words):
    done = subprocess.run(["sh", "-c", line, "sh", *HARNESS], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (status, True, False), done
    assert (tmp_path / "out/index.html").exists() == (RUN in line and status != 2)

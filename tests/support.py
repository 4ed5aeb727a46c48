"""Drives the real command, in real subprocesses."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BACKENDS = ROOT / "tests" / "backends"
HARNESS = [sys.executable, "-m", "harness"]

COLLECTIVE_OPS = (
    "all_gather",
    "all_reduce",
    "all_to_all",
    "collective_permute",
    "partition_id",
    "reduce_scatter",
)


def planted_env(faults=(), base="numpy", **extra):
    return {"PYTHONPATH": str(BACKENDS), "PLANTED": json.dumps(list(faults)), "PLANTED_BASE": base, **extra}


def harness(*args, env=None, cwd=None, **options):
    return subprocess.run(
        [*HARNESS, *map(str, args)],
        env=os.environ | (env or {}),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=1500,
        **options,
    )


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def is_its_fault(finding, status, stderr):
    """Whether a reproducer that failed did so with the finding's own symptom."""
    raised = re.findall(r"^([\w.]+(?:Error|Exception)\b.*)", stderr, re.MULTILINE)
    last = raised[-1] if raised and status == 1 else ""
    match finding["kind"]:
        case "crash" if status < 0:
            return finding["cause"] == signal.Signals(-status).name
        case "crash":
            return finding["cause"] == f"exit status {status}" or "ended before the call returned" in stderr
        case "timeout":
            return status == -signal.SIGALRM
        case "oom":
            return status == -signal.SIGABRT or bool(re.search("MemoryError|RESOURCE_EXHAUSTED", last))
        case "error":
            return last.partition(":")[0].rpartition(".")[2] == finding["cause"].partition(":")[0]
    return last.startswith("AssertionError")


@dataclass
class Swept:
    process: subprocess.CompletedProcess
    out: Path
    env: dict

    @property
    def status(self):
        return self.process.returncode

    @property
    def report(self):
        return json.loads((self.out / "findings.json").read_text())

    def status_of(self, finding, **env):
        """The exit status of its reproducer, with these variables changed."""
        command = [sys.executable, self.out / finding["reproducer"]]
        return subprocess.run(command, env=os.environ | self.env | env, timeout=300).returncode

    @property
    def new(self):
        return [finding for finding in self.report["findings"] if finding["status"] == "new"]

    def only(self, op):
        (finding,) = [finding for finding in self.new if finding["op"] == op]
        return finding

    def reproduce(self, finding, *, fixed=False):
        """The reproducer's exit status, run from another directory. It may fail only as the finding says."""
        env = os.environ | self.env | ({"PLANTED": "[]"} if fixed else {})
        script = self.out / finding["reproducer"]
        done = subprocess.run(
            [sys.executable, script], env=env, cwd=self.out, capture_output=True, timeout=120
        )
        stderr = done.stderr.decode(errors="replace")
        assert not done.returncode or is_its_fault(finding, done.returncode, stderr), (finding, stderr)
        return done.returncode


def sweep(out, faults, *args, base="numpy", ops=None):
    """Sweep the ops that have faults, or `ops`, on the planted backend."""
    env = planted_env(faults, base)
    selection = [f"--op={op}" for op in ops or dict.fromkeys(fault["op"] for fault in faults)]
    return Swept(
        harness("run", "--backend=module:planted", "--out", out, *selection, *args, env=env), out, env
    )


def unruly(folder, faults, *args, **variables):
    """Sweep JAX with these faults of tests/backends/unruly.py, unless `args` name another backend."""
    env, out = {"PYTHONPATH": str(BACKENDS), "UNRULY": " ".join(faults), **variables}, folder / "run"
    backend = [] if any(arg.startswith("--backend") for arg in args) else ["--backend=module:unruly"]
    return Swept(harness("run", *backend, "--out", out, *args, env=env), out, env)

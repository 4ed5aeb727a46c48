"""Runs a command, and measures it together with every process that it starts. Linux only."""

import contextlib
import ctypes
import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

HARNESS = [sys.executable, "-m", "harness"]
_PR_SET_CHILD_SUBREAPER = 36
_MEMORY_SECONDS = 1.0


@dataclass(frozen=True)
class Measured:
    status: int
    wall: float
    cpu: float
    # Proportional set size, in bytes: of all its processes together, and of the first alone.
    peak: int
    parent_peak: int
    # Each line of its output, with the seconds since its start.
    lines: list[tuple[float, str]]

    @property
    def output(self) -> str:
        return "".join(line for _, line in self.lines)


def _proportional(process: psutil.Process) -> int:
    with contextlib.suppress(psutil.Error):
        return int(process.memory_full_info().pss)
    return 0


def measure(
    command: Sequence[str],
    *,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    until: Callable[[], bool] | None = None,
) -> Measured:
    """With `until`, the clock stops once that holds, and the command is ended."""
    # Orphans come to this process, so that their CPU time is counted too.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # An installed package has its bytecode cached.
    environment = {name: text for name, text in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    before, started, lines = sum(os.times()[2:4]), time.monotonic(), list[tuple[float, str]]()
    process = subprocess.Popen(
        command,
        env={**environment, **(env or {})},
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    output, root = process.stdout or (), psutil.Process(process.pid)
    reader = threading.Thread(
        target=lambda: lines.extend((time.monotonic() - started, line) for line in output)
    )
    reader.start()
    peak = parent_peak = 0
    while reader.is_alive() and not (until and until()):
        reader.join(0.05 if until else _MEMORY_SECONDS)
        with contextlib.suppress(psutil.Error):
            sizes = [] if until else [*map(_proportional, [root, *root.children(recursive=True)])]
            peak, parent_peak = max(peak, sum(sizes)), max([parent_peak, *sizes[:1]])
    wall = time.monotonic() - started
    if reader.is_alive():
        process.terminate()
    reader.join()
    status = process.wait()
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    return Measured(status, wall, sum(os.times()[2:4]) - before, peak, parent_peak, lines)


def sweep(out: Path, *flags: str, env: Mapping[str, str] | None = None) -> Measured:
    done = measure([*HARNESS, "run", f"--out={out}", *flags], env=env)
    if done.status > 1:
        sys.exit(f"{done.output}the sweep ended with status {done.status}")
    return done


def show(what: str, values: Sequence[float], unit: str = "") -> None:
    """The median, and the range if there are several."""
    low, middle, high = (
        f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        for value in (min(values), statistics.median(values), max(values))
    )
    spread = f" ({low} to {high}, {len(values)} times)" if len(values) > 1 else ""
    print(f"{what}: {middle} {unit}".rstrip() + spread, flush=True)

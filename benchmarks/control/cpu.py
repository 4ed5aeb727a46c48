"""Samples the CPU time of the control's processes while a sweep runs. Linux only."""

import contextlib
import threading
from collections.abc import Iterator

import psutil

_MARK = "HARNESS_STOCK_JAX"
_SAMPLE_SECONDS = 0.2


def _seconds(process: psutil.Process) -> float:
    """Its own, and those of the children that it has reaped."""
    times = process.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


def _sample(seconds: dict[psutil.Process, float]) -> None:
    """Counts each worker with its fork server, which keeps the time of one that ends between two samples."""
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if _MARK in process.environ() and _MARK not in psutil.Process(process.ppid()).environ():
                total = sum(map(_seconds, [process, *process.children(recursive=True)]))
                seconds[process] = max(total, seconds.get(process, 0))


@contextlib.contextmanager
def control_seconds() -> Iterator[dict[psutil.Process, float]]:
    """For each fork server of the control below this process: its CPU time with that of its workers."""
    seconds: dict[psutil.Process, float] = {}
    done = threading.Event()

    def watch() -> None:
        while not done.wait(_SAMPLE_SECONDS):
            _sample(seconds)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield seconds
    finally:
        done.set()
        watcher.join()

"""The cores and the memory that this process may use. In a container, these are not the machine's."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

_MEMBERSHIPS = Path("/proc/self/cgroup")
_CGROUPS = Path("/sys/fs/cgroup")


def _numbers(folder: Path, *names: str) -> list[int]:
    """What these files of a cgroup hold. Nothing if it sets no limit, which reads `max` or -1."""
    try:
        words = [word for name in names for word in (folder / name).read_text().split()]
    except OSError:
        return []
    return [int(word) for word in words] if all(word.isdigit() for word in words) else []


def _groups(controller: str) -> Iterator[Path]:
    """This process's cgroup and all above it, as each one's limit binds. Version 2 names no controller."""
    for line in _MEMBERSHIPS.read_text().splitlines() if _MEMBERSHIPS.exists() else ():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own = PurePosixPath(path.lstrip("/"))
            yield from (_CGROUPS / (controllers and controller) / each for each in (own, *own.parents))


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for group in _groups("cpu"):
        if share := _numbers(group, "cpu.max") or _numbers(group, "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            quota, period = share
            cores = min(cores, math.ceil(quota / period))
    return cores


def usable_memory() -> int:
    """In bytes."""
    files = ("memory.max", "memory.high", "memory.limit_in_bytes")
    limits = [limit for group in _groups("memory") for name in files for limit in _numbers(group, name)]
    return min([psutil.virtual_memory().total, *limits])


def most_for_one_process() -> int:
    """Bytes. The rest is left for the harness, and for a runaway to overshoot by before it is stopped."""
    return usable_memory() * 3 // 4

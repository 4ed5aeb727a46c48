"""What the kernel enforces on a worker. Each is skipped where the system lacks it."""

from __future__ import annotations

import contextlib
import ctypes
import resource
import sys

_PR_SET_PDEATHSIG = 1


def signal_on_parent_death(number: int) -> None:
    """Have Linux send this process a signal when its parent ends; 0 cancels that."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, number, 0, 0, 0)


def forbid_core_dumps() -> None:
    # Linux ignores a limit of 0 when it pipes cores to a program; there, exactly 1 means none.
    piped = False
    with contextlib.suppress(OSError), open("/proc/sys/kernel/core_pattern") as pattern:
        piped = pattern.read(1) == "|"
    limit = 1 if piped and resource.getrlimit(resource.RLIMIT_CORE)[1] != 0 else 0
    resource.setrlimit(resource.RLIMIT_CORE, (limit, limit))


def volunteer_for_oom_kill() -> None:
    """When the machine runs out of memory, the kernel should take a worker and nothing else."""
    with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")


def peak_resident() -> int:
    """The most bytes that this process has held."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def cap_data(limit: int) -> None:
    """Refuse allocations past `limit` more bytes: a backstop for what outruns the watchdog.

    What is mapped already is not counted, as it is mostly untouched thread stacks. Address space is
    never capped: a healthy JAX aborts under that.
    """
    with contextlib.suppress(OSError, ValueError), open("/proc/self/statm") as statm:
        mapped = int(statm.read().split()[5]) * resource.getpagesize()
        resource.setrlimit(
            resource.RLIMIT_DATA, (mapped + limit, resource.getrlimit(resource.RLIMIT_DATA)[1])
        )

"""What the kernel enforces on a worker. Each is skipped where the system lacks it."""

from __future__ import annotations

import contextlib
import ctypes
import os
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
    """Refuse an allocation that is far past `limit` bytes. The limit itself is on resident memory."""
    # The kernel also counts thread stacks and BLAS buffers, which are mapped as they are first needed and
    # hardly touched: 53 MiB for each core of the host. Under a cap on address space, a healthy JAX aborts.
    untouched = max(4 << 30, (128 << 20) * (os.cpu_count() or 1))
    with contextlib.suppress(OSError, ValueError), open("/proc/self/statm") as statm:
        cap = int(statm.read().split()[5]) * resource.getpagesize() + untouched + limit
        resource.setrlimit(resource.RLIMIT_DATA, (cap, resource.getrlimit(resource.RLIMIT_DATA)[1]))

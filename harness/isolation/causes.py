"""Names the cause of a worker's death."""

import re
import signal
from pathlib import Path

from harness.core.outcome import Died

OUT_OF_MEMORY = re.compile(
    r"RESOURCE_EXHAUSTED|out of memory|bad_alloc|cannot allocate memory|(failed|unable) to allocate"
    r"|memory allocation .*failed|\bMemoryError\b",
    re.IGNORECASE,
)
# XLA aborts the process when a collective has waited too long for a device.
_RENDEZVOUS = re.compile(r"Termination timeout for .* exceeded")


def kernel_oom_kills() -> int | None:
    """How many processes the kernel has killed for memory since boot, where it says."""
    try:
        match = re.search(r"^oom_kill (\d+)$", Path("/proc/vmstat").read_text(), re.MULTILINE)
    except OSError:
        return None
    return int(match[1]) if match else None


def out_of_memory(detail: str, output: str) -> Died:
    # Whether the allocator, the watchdog or the kernel stops a runaway is a race, so they share one cause.
    return Died("oom", "", detail, output)


def explain_exit(code: int, output: str, *, kills_before: int | None, was_large: bool) -> Died:
    """Why a worker ended by itself. `code` is its exit status, or minus its signal."""
    if code >= 0:
        name = f"exit status {code}"
    else:
        name = next((s.name for s in signal.Signals if s == -code), f"signal {-code}")
    if code == -signal.SIGABRT and _RENDEZVOUS.search(output):
        return Died("timeout", "", "its devices waited for each other until XLA gave up", output)
    if code == -signal.SIGKILL:
        kills = kernel_oom_kills()
        # A daemon such as earlyoom kills without the kernel counting it; its victims are large.
        if kills is None or kills != kills_before or was_large:
            return out_of_memory("killed by the system for its memory (SIGKILL)", output)
    elif (code > 0 or code == -signal.SIGABRT) and OUT_OF_MEMORY.search(output):
        return out_of_memory(f"{name} after a failed allocation", output)
    return Died("crash", name, name if code < 0 else f"the process ended with {name}", output)

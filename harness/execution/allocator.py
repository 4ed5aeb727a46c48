"""Has glibc reuse the memory of large arrays, where it would map and zero new pages for each.

That is a third of the oracle's time at a million elements. Backends keep their own settings.
"""

import contextlib
import ctypes

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
# The most that glibc takes.
_LARGEST_REUSED = 32 * 2**20
_KEPT = 256 * 2**20

ENVIRONMENT = {"MALLOC_MMAP_THRESHOLD_": str(_LARGEST_REUSED), "MALLOC_TRIM_THRESHOLD_": str(_KEPT)}


def keep_freed_memory() -> None:
    with contextlib.suppress(AttributeError):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
        mallopt(_M_TRIM_THRESHOLD, _KEPT)

"""Shares a machine's devices out among the processes of one run.

The devices have room for so many workers, each of which takes a *slot*. A driver leases one slot, or all
of them, before it starts a worker. Leases are locks on bytes of one file, so they end with their process.

    byte 0      the queue: held by the process that is next to get a lease
    byte 1 + n  slot n
"""

import fcntl
import itertools
import time
from typing import Literal

_QUEUE, _FIRST_SLOT = 0, 1
# As a length, it reaches to the end of the file and beyond.
_TO_THE_END = 0
_POLL_SECONDS = 0.02

Held = int | Literal["all"] | None


class Lease:
    """One process's share of the devices."""

    def __init__(self, descriptor: int | None) -> None:
        """Without the run's file, this process has the devices to itself."""
        self._descriptor = descriptor
        self.held: Held = None
        self._since = 0.0
        self._last_slot = 0

    def _lock(self, start: int, length: int = 1, *, waits: bool = False) -> bool:
        try:
            if self._descriptor is not None:
                fcntl.lockf(self._descriptor, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB), length, start)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def _unlock(self, start: int, length: int = 1) -> None:
        if self._descriptor is not None:
            fcntl.lockf(self._descriptor, fcntl.LOCK_UN, length, start)

    def _free_slot(self, count: int) -> int | None:
        """Its last one if that is free, since its fork server is confined to that slot's device."""
        slots = itertools.chain([self._last_slot % count], range(count))
        return next((slot for slot in slots if self._lock(_FIRST_SLOT + slot)), None)

    def take(self, count: int | None) -> None:
        """Wait for one of so many slots, or for all if `count` is None. No lease may be held."""
        self._lock(_QUEUE, waits=True)
        try:
            if count is None:
                self._lock(_FIRST_SLOT, _TO_THE_END, waits=True)
                self.held = "all"
            else:
                while (slot := self._free_slot(count)) is None:
                    time.sleep(_POLL_SECONDS)
                self.held = self._last_slot = slot
        finally:
            self._unlock(_QUEUE)
        self._since = time.monotonic()

    def give_up(self) -> None:
        self._unlock(_FIRST_SLOT, _TO_THE_END)
        self.held = None

    @property
    def seconds_held(self) -> float:
        return time.monotonic() - self._since

    @property
    def is_wanted(self) -> bool:
        """Whether another process is waiting."""
        if not self._lock(_QUEUE):
            return True
        self._unlock(_QUEUE)
        return False

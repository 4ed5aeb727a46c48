"""An adapter for accelerators that compute with NumPy. Their state is in the folder BOARD.

Like libtpu, a process locks every device that it can see, and fails if one is taken. With WEDGES, `cumsum`
segfaults from 100 elements and leaves its device unusable, in the way that WEDGES names.
"""

import ctypes
import fcntl
import os
import sys
import time
import types
from pathlib import Path

import numpy as np

STATE, WEDGES = Path(os.environ["BOARD"]), os.environ.get("WEDGES", "")
VISIBLE = os.environ.get("BOARD_VISIBLE", os.environ.get("BOARD_DEVICES", "0")).split(",")
_locks = []


def _is_wedged(how):
    return how == WEDGES and (STATE / f"wedged-{VISIBLE[0]}").exists()


def _wait_for_the_other_devices():
    """The ops are so quick that one process might do them all before another has started."""
    awaited, end = set(os.environ.get("BOARD_AWAITS", VISIBLE[0]).split(",")), time.monotonic() + 45
    while time.monotonic() < end and not awaited <= set((STATE / "starts").read_text().split()):
        time.sleep(0.05)


def start(platform, config):
    for device in VISIBLE:
        _locks.append((STATE / f"lock-{device}").open("w"))
        try:
            fcntl.flock(_locks[-1], fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RuntimeError(f"device {device} is already in use by another process") from None
    with (STATE / "starts").open("a") as starts:
        print(",".join(VISIBLE), file=starts)
    if len(VISIBLE) == 1:
        _wait_for_the_other_devices()
    if _is_wedged("refusing"):
        raise RuntimeError("the device does not answer")
    if _is_wedged("hanging"):
        time.sleep(3600)


def devices():
    return VISIBLE


def platform_of(array):
    return "board"


def put(array):
    # The worker's own first arrays have one element, or six.
    if _is_wedged("crashing") and np.size(array) not in (1, 6):
        os.abort()
    return np.asarray(array)


def cumsum(x, **options):
    if WEDGES and np.size(x) >= 100:
        (STATE / f"wedged-{VISIBLE[0]}").touch()
        ctypes.string_at(0)
    return np.cumsum(x, **options)


xp = sys.modules["board_numpy"] = types.ModuleType("board_numpy")
vars(xp).update(cumsum=cumsum, __getattr__=lambda name: getattr(np, name))

"""The fork server: imports the backend once, never starts a device, and forks a worker on request.

It outlives the harness just long enough to kill the worker's process group. A request is one byte
carrying two descriptors: the worker's channel and its output. Replies are lines: `pid N`, `ended N`.

Where a fork is not safe, it imports no backend, and each worker runs `main` again in a new interpreter.
"""

from __future__ import annotations

import array
import contextlib
import faulthandler
import gc
import importlib.util
import os
import select
import signal
import socket
import sys
import traceback
import warnings
from typing import Any, NoReturn

from . import launch, limits, loading, loop


def _fork_is_safe() -> bool:
    """Whether importing the backend left no thread that a child would lack."""
    # Pools that are made for forking, such as OpenBLAS's, shut down at the first fork.
    pid = os.fork()
    if pid == 0:
        os._exit(0)
    os.waitpid(pid, 0)
    return len(os.listdir("/proc/self/task")) == 1


def _start_anew(descriptor: int, settings: dict[str, Any]) -> NoReturn:
    """Replace this process with a new interpreter. It keeps its id, its group, its limits and its output."""
    os.environ.update(launch.environment_for(settings))
    os.set_inheritable(descriptor, True)
    os.execv(sys.executable, [sys.executable, "-u", sys.argv[0], str(descriptor)])


def _become_worker(descriptors: list[int], settings: dict[str, Any]) -> NoReturn:
    channel, output = descriptors
    os.setpgid(0, 0)
    limits.signal_on_parent_death(signal.SIGKILL)
    limits.volunteer_for_oom_kill()
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.close(output)
    if not settings["preload"]:
        # Metal, for one, crashes in any fork that has not called exec.
        _start_anew(channel, dict(settings, is_worker=True, parent=os.getppid()))
    _work(channel, settings)


def _work(channel: int, settings: dict[str, Any]) -> NoReturn:
    status = 1
    try:
        os.set_inheritable(channel, False)
        loop.serve(socket.socket(fileno=channel), settings)
        status = 0
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        traceback.print_exc()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _kill_group(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def _supervise(pid: int, control: socket.socket, wakeup: int) -> int | None:
    """The worker's exit code (minus its signal), or None if the harness went away first."""
    try:
        while True:
            ended, status = os.waitpid(pid, os.WNOHANG)
            if ended:
                return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
            if control.fileno() in select.select([control.fileno(), wakeup], [], [])[0]:
                _kill_group(pid)
                os.waitpid(pid, 0)
                return None
            os.read(wakeup, 512)
    finally:
        _kill_group(pid)


def _serve(control: socket.socket, settings: dict[str, Any]) -> None:
    wakeup, notify = os.pipe()
    os.set_blocking(notify, False)
    signal.set_wakeup_fd(notify)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    descriptors = array.array("i")
    while True:
        request, ancillary, _, _ = control.recvmsg(1, socket.CMSG_SPACE(2 * descriptors.itemsize))
        if not request:
            return
        descriptors = array.array("i", ancillary[0][2])
        pid = os.fork()
        if pid == 0:
            control.close()
            _become_worker(list(descriptors), settings)
        # Both sides set the group, so that it exists whichever runs first.
        with contextlib.suppress(OSError):
            os.setpgid(pid, pid)
        for descriptor in descriptors:
            os.close(descriptor)
        with contextlib.suppress(OSError):
            control.sendall(b"pid %d\n" % pid)
        code = _supervise(pid, control, wakeup)
        if code is None:
            return
        control.sendall(b"ended %d\n" % code)


def main() -> None:
    descriptor, settings = int(sys.argv[1]), launch.take_settings()
    # While it imports, the server cannot watch its socket, so the kernel watches for it.
    limits.signal_on_parent_death(signal.SIGKILL)
    if os.getppid() != settings["parent"]:
        return
    limits.forbid_core_dumps()
    faulthandler.enable()
    warnings.filterwarnings("ignore", message=".*fork")
    settings["found_in"] = ""
    package = (settings["module"] or "").partition(".")[0]
    if settings["folder"] and package and importlib.util.find_spec(package) is None:
        settings["found_in"] = settings["folder"]
        sys.path.append(settings["folder"])
    if settings.get("is_worker"):
        _work(descriptor, settings)
    settings["preload"] &= sys.platform == "linux"
    if settings["preload"]:
        loading.preload(settings)
        if not _fork_is_safe():
            # Start again without the backend. Each worker then imports it for itself, as after a spawn.
            _start_anew(descriptor, dict(settings, preload=False))
    # Collections in a worker then skip, and so do not copy, everything imported so far.
    gc.freeze()
    limits.signal_on_parent_death(0)
    with contextlib.suppress(ConnectionError):
        _serve(socket.socket(fileno=descriptor), settings)
    # This process leads its group, which holds whatever the backend started as it was imported.
    _kill_group(os.getpid())

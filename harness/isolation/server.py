"""The harness's end of a fork server (harness.worker.server)."""

import contextlib
import os
import signal
import socket
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import harness.worker
from harness.core.redaction import Redactor
from harness.worker.launch import environment_for

_BOOT = Path(harness.worker.__file__).with_name("boot.py")


@dataclass(frozen=True)
class Launch:
    """How to start one backend's workers."""

    python: str
    module: str | None
    memory_limit: int
    env: dict[str, str] = field(default_factory=dict)
    # Searched for `module` if the interpreter does not have it.
    folder: str = ""
    adapter: str | None = None
    platform: str = ""
    config: dict[str, Any] = field(default_factory=dict)
    # Each worker is a new interpreter, which imports the backend for itself.
    spawn: bool = False
    # The names in `env`, `config` and the shell whose values are no secret.
    public: tuple[str, ...] = ()
    # The backend's own pattern for errors that mean "not implemented". Its words have to stay in them.
    unsupported: str = ""
    # A shell command that makes its device usable again.
    reset: str = ""

    def redactor(self) -> Redactor:
        spared = f"{self.module} {self.platform} {self.unsupported}"
        return Redactor.of([self.env, self.config], os.environ, self.public, spared)


class ForkServer:
    """A process that has imported a backend, and forks a worker on request."""

    def __init__(self, launch: Launch) -> None:
        self.control, theirs = socket.socketpair()
        settings = {
            "module": launch.module,
            "folder": launch.folder,
            "memory_limit": launch.memory_limit,
            "parent": os.getpid(),
            "preload": not launch.spawn,
            "adapter": launch.adapter,
            "platform": launch.platform,
            "config": launch.config,
        }
        with theirs:
            try:
                # In a session of its own, it survives whatever is sent to the harness's process group.
                self.process = subprocess.Popen(
                    [launch.python, "-u", str(_BOOT), str(theirs.fileno())],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    pass_fds=[theirs.fileno()],
                    env=os.environ | launch.env | environment_for(settings),
                    start_new_session=True,
                )
            except OSError:
                self.control.close()
                raise
        assert self.process.stdout is not None
        self.output = self.process.stdout.fileno()
        os.set_blocking(self.output, False)
        self.pid: int | None = None
        self.exit_code: int | None = None
        self.gone = False
        self._unread = b""

    def fork(self, channel: int, output: int) -> None:
        """Ask for a worker. `read` then learns its `pid` and, later, its `exit_code`."""
        self.pid = self.exit_code = None
        with contextlib.suppress(ConnectionError):
            socket.send_fds(self.control, [b"f"], [channel, output])

    def read(self) -> None:
        """Take in the server's news; call it when `control` is readable."""
        try:
            received = self.control.recv(4096)
        except ConnectionError:
            received = b""
        if not received:
            self.gone = True
            self.kill_worker()
            self.exit_code = self.process.wait()
        *lines, self._unread = (self._unread + received).split(b"\n")
        for word, number in map(bytes.split, lines):
            if word == b"pid":
                self.pid = int(number)
            else:
                self.exit_code = int(number)

    def kill_worker(self) -> None:
        if self.pid is not None and self.exit_code is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill_worker()
        self.control.close()
        # Given a moment, the server reaps its worker and leaves; one still importing has to be killed.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(0 if self.pid is None else 2)
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        assert self.process.stdout is not None
        self.process.stdout.close()

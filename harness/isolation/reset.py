"""Runs a backend's `reset` command, which makes its device usable again after a crash."""

import contextlib
import os
import signal
import subprocess
import tempfile

from harness.core.errors import DeviceWedged
from harness.isolation.output import end_of
from harness.isolation.server import Launch

# Reloading a board's firmware takes a minute or two.
_SECONDS = 600


def reset_device(name: str, launch: Launch, *, after: str) -> None:
    """The command gets the worker's environment, so it can tell which device. Raises DeviceWedged."""
    # A file, since a daemon that the command restarts would keep a pipe open.
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            launch.reset,
            shell=True,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=os.environ | launch.env,
            start_new_session=True,
        )
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS)
        if process.returncode == 0:
            return
        how = f"ended with status {process.returncode}"
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            how = f"did not end within {_SECONDS} s"
        output.seek(0)
        said = end_of(output.read().decode(errors="replace"), launch.redactor())
    raise DeviceWedged(f"the `reset` command of backend {name} {how}, after {after}\n{said}".rstrip())

"""Errors that end a command with a message instead of a traceback."""


class HarnessError(Exception):
    """The base of those errors. Each has the command's exit status."""

    exit_status = 3


class UsageError(HarnessError):
    """A wrong flag, spec or config."""

    exit_status = 2


class RunError(HarnessError):
    """The run could not be done."""


class DeviceWedged(RunError):
    """A crash or a hang has left a device unusable, so that every further job would fail."""

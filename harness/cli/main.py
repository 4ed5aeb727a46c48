"""The `harness` command. Each subcommand is imported only when it is used, so that `--help` is instant."""

import errno
import gc
import importlib
import os
import signal
import sys
from collections.abc import Sequence

from harness.cli.flags import parse
from harness.core.errors import HarnessError, UsageError
from harness.core.text import printable

_ALLOCATIONS_A_COLLECTION = 50_000


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


def _prepare_streams() -> None:
    """One that the shell has closed takes what is written, and keeps its descriptor from any file of ours."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if (stream := getattr(sys, name)) is None:
            _discard(descriptor)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", errors="replace"))
        elif descriptor and hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def _require_a_directory() -> None:
    try:
        os.getcwd()
    except FileNotFoundError:
        raise UsageError("the current directory has been deleted; change to one that exists") from None


def _ended(message: str, status: int) -> int:
    """Python would replace the status if a stream still held what it cannot write."""
    for stream, text in ((sys.stdout, ""), (sys.stderr, message and f"harness: {printable(message)}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            _discard(stream.fileno())
    return status


def main(argv: Sequence[str] | None = None) -> int:
    # Loading modules and specs makes many objects and frees none; the default searches them again and again.
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    _prepare_streams()
    # A CI system stops a job with SIGTERM, and a closed terminal with SIGHUP: both keep what was finished.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        _require_a_directory()
        status: int = importlib.import_module(f"harness.cli.{arguments.command}").main(arguments)
        sys.stdout.flush()
    except HarnessError as error:
        return _ended(str(error), error.exit_status)
    except KeyboardInterrupt:
        return _ended("interrupted", 130)
    except BrokenPipeError:
        return _ended("", 128 + signal.SIGPIPE)
    except OSError as error:
        is_output = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO) and not error.filename
        return _ended(f"cannot write the output: {error.strerror}" if is_output else str(error), 3)
    except Exception:
        # Python's own status for this is 1, which would read as "new findings".
        sys.excepthook(*sys.exc_info())
        return 3
    return _ended("", status)

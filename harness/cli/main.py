"""The `harness` command. Each subcommand is imported only when it is used, so that `--help` is instant."""

import gc
import importlib
import os
import signal
import sys
from collections.abc import Sequence

from harness.cli.flags import parse
from harness.core.errors import HarnessError
from harness.core.text import printable

_ALLOCATIONS_A_COLLECTION = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    # Loading modules and specs makes many objects and frees none; the default searches them again and again.
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    # A CI system stops a job with SIGTERM, and a closed terminal with SIGHUP: both keep what was finished.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        status: int = importlib.import_module(f"harness.cli.{arguments.command}").main(arguments)
        sys.stdout.flush()
    except HarnessError as error:
        print(f"harness: {printable(str(error))}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("harness: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except Exception:
        # Python's own status for this is 1, which would read as "new findings".
        sys.excepthook(*sys.exc_info())
        return 3
    return status

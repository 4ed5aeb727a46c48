"""`harness blame`"""

import contextlib
import sys
from argparse import Namespace
from pathlib import Path

from harness.blame.script import Script
from harness.cli.run import report_on
from harness.core.errors import UsageError
from harness.session.blame import blame


def _report_on_stderr(folder: Path) -> int:
    """Standard output is the script's alone."""
    with contextlib.redirect_stdout(sys.stderr):
        return report_on(folder)


def main(arguments: Namespace) -> int:
    words = arguments.script[1:] if arguments.script[:1] == ["--"] else arguments.script
    if not words:
        raise UsageError("name the script to run, or a module after -m (see `harness blame --help`)")
    script = Script(words[0], tuple(words[1:]), arguments.is_module)
    script.require()
    return blame(script, arguments.options, _report_on_stderr)

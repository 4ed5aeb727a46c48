"""`harness run`"""

from argparse import Namespace
from pathlib import Path

from harness.session.run import sweep
from harness.session.setup import resolve


def report_on(folder: Path) -> int:
    # pandas is slow to import, and nothing before this needs it.
    from harness.cli.report import conclude

    return conclude(folder)


def main(arguments: Namespace) -> int:
    return sweep(resolve(arguments.options), report_on)

"""`harness checkup`"""

from argparse import Namespace

from harness.cli.doctor import examine
from harness.cli.run import report_on
from harness.session.checkup import checkup_setup
from harness.session.run import sweep


def main(arguments: Namespace) -> int:
    """The run makes the doctor's trials too, so its exit status stands for both."""
    setup = checkup_setup(arguments.options)
    examine(setup.targets)
    return sweep(setup, report_on)

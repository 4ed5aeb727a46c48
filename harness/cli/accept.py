"""`harness accept`"""

from argparse import Namespace

from harness.cli.report import say
from harness.session.accept import accept
from harness.store.run import load_run


def main(arguments: Namespace) -> int:
    return accept(load_run(arguments.run), arguments.finding, arguments.options, say)

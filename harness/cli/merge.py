"""`harness merge`"""

from argparse import Namespace

from harness.cli.report import conclude
from harness.store.folder import require_free
from harness.store.merge import merge_shards


def main(arguments: Namespace) -> int:
    if arguments.out is not None:
        require_free(arguments.out)
    return conclude(merge_shards(arguments.shards, arguments.out))

"""`harness merge`"""

from argparse import Namespace

from harness.cli.report import conclude
from harness.store.folder import require_free
from harness.store.merge import merge_shards


def main(flags: Namespace) -> int:
    if flags.out is not None:
        require_free(flags.out)
    return conclude(merge_shards(flags.shards, flags.out))

"""`harness schema`"""

from argparse import Namespace

from harness.spec.schema import json_schema


def main(flags: Namespace) -> int:
    print(json_schema(flags.file), end="")
    return 0

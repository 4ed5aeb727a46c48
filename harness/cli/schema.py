"""`harness schema`"""

from argparse import Namespace

from harness.spec.schema import json_schema


def main(arguments: Namespace) -> int:
    print(json_schema(arguments.file), end="")
    return 0

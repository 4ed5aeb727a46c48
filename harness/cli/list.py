"""`harness list`"""

from argparse import Namespace

from harness.core import dtypes
from harness.spec.catalogue import load_catalogue
from harness.spec.config import load_config
from harness.spec.op import OpSpec


def _dtypes(spec: OpSpec) -> str:
    left, names = set(spec.dtypes), []
    for group, members in sorted(dtypes.GROUPS.items(), key=lambda item: -len(item[1])):
        if left.issuperset(members):
            left.difference_update(members)
            names.append(group)
    return ",".join([*names, *(dtype for dtype in spec.dtypes if dtype in left)])


def main(flags: Namespace) -> int:
    catalogue = load_catalogue([*load_config(flags.config).specs, *flags.specs])
    rows = [("op", "modes", "oracle", "dtypes", "arguments")]
    for spec in catalogue.select(flags.op):
        oracle = f"{spec.oracle.ulps:g} ulps" if spec.oracle.rule == "ulps" else spec.oracle.rule
        arguments = ", ".join([*spec.args, *(f"{name}=" for name in spec.options)])
        rows.append((spec.name, ",".join(spec.modes), oracle, _dtypes(spec), arguments))
    widths = [min(16, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0

"""`harness list`"""

from argparse import Namespace

from harness.core import dtypes
from harness.spec.catalogue import load_catalogue
from harness.spec.config import load_config
from harness.spec.parameters import not_exercised

_WIDEST = 23


def main(flags: Namespace) -> int:
    catalogue = load_catalogue([*load_config(flags.config).specs, *flags.specs])
    rows = [("op", "modes", "oracle", "dtypes", "arguments")]
    for spec in catalogue.select(flags.op):
        oracle = f"{spec.oracle.ulps:g} ulps" if spec.oracle.rule == "ulps" else spec.oracle.rule
        arguments = ", ".join([*spec.args, *(f"{name}=" for name in spec.options)])
        if missing := not_exercised(spec):
            arguments += f"; not exercised: {', '.join(missing)}"
        if program := spec.program:
            scales = f"{program.unit} from {program.scales[0]:,} to {program.scales[-1]:,}"
            oracle, arguments = f"{spec.memory} memory", ", ".join([*program.inputs, scales])
        if spec.chain:
            oracle, arguments = "carried", "; ".join(spec.chain.patterns)
        modes = ",".join(spec.modes_for(spec.dtypes))
        rows.append((spec.name, modes, oracle, ",".join(dtypes.by_group(spec.dtypes)), arguments))
    widths = [min(_WIDEST, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0

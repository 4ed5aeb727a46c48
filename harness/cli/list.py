"""`harness list`"""

import fnmatch
from argparse import Namespace

from harness.core import dtypes
from harness.core.text import table
from harness.session.options import ListOptions
from harness.spec.catalogue import load_catalogue
from harness.spec.config import load_config
from harness.spec.op import ChainSpec, ModelSpec, ProgramSpec
from harness.spec.parameters import not_exercised, without_a_spec


def main(arguments: Namespace) -> int:
    options: ListOptions = arguments.options
    catalogue = load_catalogue([*load_config(options.config).specs, *options.specs])
    rows = [("op", "modes", "oracle", "dtypes", "arguments")]
    left_out = {
        name: reason
        for name, reason in without_a_spec().items()
        if name not in catalogue.ops and any(fnmatch.fnmatchcase(name, each) for each in options.op or ["*"])
    }
    patterns = [each for each in options.op if each not in left_out]
    for spec in catalogue.select(patterns) if patterns or not options.op else ():
        oracle = f"{spec.oracle.ulps:g} ulps" if spec.oracle.rule == "ulps" else spec.oracle.rule
        shown = ", ".join([*spec.args, *(f"{name}=" for name in spec.options)])
        if missing := not_exercised(spec):
            shown += f"; not exercised: {', '.join(missing)}"
        if isinstance(spec, ProgramSpec):
            program = spec.program
            scales = f"{program.unit} from {program.scales[0]:,} to {program.scales[-1]:,}"
            oracle, shown = f"{spec.memory} memory", ", ".join([*program.inputs, scales])
        if isinstance(spec, ChainSpec):
            oracle, shown = "carried", "; ".join(spec.chain.patterns)
        if isinstance(spec, ModelSpec):
            step = spec.step
            oracle, shown = "module", f"{step.unit} from {step.scales[0]:,} to {step.scales[-1]:,}"
        modes = ",".join(spec.modes_for(spec.dtypes))
        rows.append((spec.name, modes, oracle, ",".join(dtypes.by_group(spec.dtypes)), shown))
    rows += [(name, "none", "none", "none", f"not checked: {reason}") for name, reason in left_out.items()]
    print(table(rows))
    return 0

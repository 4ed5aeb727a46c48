"""python -m benchmarks.public_bugs PYTHON... [--bug NAME]...

Sweeps the ops of public bugs at `standard`, with the plan that a whole sweep gives them. Each interpreter
gets the bugs that are listed for its release of JAX, or with --backend mlx of MLX. Exits 1 if one is missed.
"""

import argparse
import re
import sys
from dataclasses import replace
from typing import NamedTuple

from harness.core.finding import Finding
from harness.execution.events import JobFailed, JobFinished
from harness.execution.pool import Pool
from harness.session.options import RunOptions
from harness.session.setup import resolve
from harness.spec.catalogue import load_catalogue


class Bug(NamedTuple):
    """The op to sweep, and a pattern for the bug's finding. Without one, an entry has the bug's name."""

    op: str
    shows: str = ""


# By a release that has them.
BUGS = {
    "0.10.2": {
        "average-high-rank-segfault": Bug("average"),
        "gcd-intmin-hang": Bug("gcd"),
        "det-3x3-cancellation": Bug("linalg.det"),
        "partition-intmin": Bug("partition"),
        "log1p-float64-accuracy": Bug("log1p"),
        "expm1-gradient-tail": Bug("expm1"),
        "convolution-ignores-negative-padding": Bug("lax.conv_general_dilated"),
        "cropping-window-aborts": Bug("lax.reduce_window"),
        "loop-misses-its-last-step": Bug("lax.while_loop"),
        "svd-of-infinity-hangs": Bug("linalg.svd"),
        "erfcx-zero-band": Bug("scipy.special.erfcx", r"gave 0\.0\b[^,]*, expected 0\.0[26]"),
        "grad-abs-complex-infinity": Bug("abs", r"complex.*derivative.*nan"),
        "sharded-update-dropped": Bug("lax.dynamic_update_slice", "sharded.*, expected"),
        "second-grad-i0-at-zero": Bug("i0", "second derivative"),
    },
    "0.4.38": {
        "pad-corner-order": Bug("pad"),
        "cumsum-dtype-bool": Bug("cumsum"),
        "attention-window-ignored": Bug("nn.dot_product_attention", ", expected.*local_window_size="),
        "randint-uint8-biased": Bug("random.randint", "int8.*every number"),
        "index-int8-scalar": Bug("getitem", "new.*, expected"),
    },
    "0.4.23": {
        "heaviside-nan": Bug("heaviside"),
        "complex-log-overflows": Bug("log10"),
        "index-empty-ellipsis": Bug("getitem"),
        "median-keepdims": Bug("median"),
        "digitize-no-bins": Bug("digitize"),
        "grad-ldexp": Bug("ldexp"),
        "beta-sign": Bug("scipy.special.beta", r"gave \d[^,]*, expected -"),
        "sharded-cumsum": Bug("cumsum", "new.*sharded.*, expected.*split along"),
    },
    "0.32.0": {
        "mlx-var-offset": Bug("var", "new.*float32.*offset .*, expected"),
        "mlx-vmap-scatter-axis2": Bug("at.add", "new.*vmap.*, expected"),
        "mlx-cumsum-sliced-view": Bug("cumsum", "new.*non-contiguous"),
    },
}


def _described(finding: Finding) -> str:
    values = finding.recipe.values if finding.recipe else ""
    return " ".join([finding.failure.status, *finding.dtypes, *finding.modes, values, finding.message])


def _shows(finding: Finding, name: str, bug: Bug) -> bool:
    if not bug.shows:
        return finding.failure.entry == name
    return finding.case.op == bug.op and re.search(bug.shows, _described(finding)) is not None


def finds_all(python: str, library: str, names: list[str]) -> bool:
    setup = resolve(RunOptions(profile="standard", python=python, backend=(library,)))
    catalogue, findings = load_catalogue(), list[Finding]()
    with Pool(2) as pool:
        (backend,) = pool.start(setup.all_targets)
        if backend.version not in BUGS:
            sys.exit(f"{python} has {library} {backend.version}; bugs are listed for {', '.join(BUGS)}")
        bugs = {name: bug for name, bug in BUGS[backend.version].items() if name in (names or [name])}
        specs = catalogue.select([bug.op for bug in bugs.values()]) if bugs else []
        selection = replace(setup.selection, specs=specs, among=len(catalogue.ops))
        for event in pool.run(replace(setup, selection=selection).jobs([backend], pool)):
            if isinstance(event, JobFailed):
                sys.exit(event.error)
            if isinstance(event, JobFinished):
                findings += event.result.findings
    met = {name: [each for each in findings if _shows(each, name, bug)] for name, bug in bugs.items()}
    for name, own in met.items():
        print(f"{name} on {backend.version}: {own[0].message if own else 'MISSED'}", flush=True)
    return all(met.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("pythons", nargs="+")
    parser.add_argument("--backend", choices=("jax", "mlx"), default="jax")
    parser.add_argument("--bug", action="append", default=[], help="only this one")
    flags = parser.parse_args()
    results = [finds_all(python, flags.backend, flags.bug) for python in flags.pythons]
    sys.exit(int(not all(results)))

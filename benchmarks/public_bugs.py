"""python -m benchmarks.public_bugs PYTHON...

Sweeps the ops of public JAX bugs at `standard`, with the plan that a whole sweep gives them. Each
interpreter gets the bugs that are listed for its version of JAX. Exits 1 if one is missed.
"""

import sys
from dataclasses import replace

from harness.execution.events import JobFailed, JobFinished
from harness.execution.pool import Pool
from harness.session.options import RunOptions
from harness.session.setup import resolve
from harness.spec.catalogue import load_catalogue

# By a version that has them: each bug's entry, and the op to sweep.
BUGS = {
    "0.10.2": {
        "average-high-rank-segfault": "average",
        "gcd-intmin-hang": "gcd",
        "det-3x3-cancellation": "linalg.det",
        "partition-intmin": "partition",
        "log1p-float64-accuracy": "log1p",
        "expm1-gradient-tail": "expm1",
    },
    "0.4.38": {"pad-corner-setup": "pad", "cumsum-dtype-bool": "cumsum"},
    "0.4.23": {
        "heaviside-nan": "heaviside",
        "complex-log-overflows": "log10",
        "index-empty-ellipsis": "getitem",
        "median-keepdims": "median",
        "digitize-no-bins": "digitize",
        "grad-ldexp": "ldexp",
    },
}


def finds_all(python: str) -> bool:
    setup, catalogue = resolve(RunOptions(profile="standard", python=python)), load_catalogue()
    with Pool(2) as pool:
        (backend,) = pool.start(setup.all_targets)
        bugs = BUGS.get(backend.version)
        if bugs is None:
            sys.exit(f"{python} has JAX {backend.version}; bugs are listed for {', '.join(BUGS)}")
        specs = catalogue.select([*bugs.values()])
        selection = replace(setup.selection, specs=specs, among=len(catalogue.ops))
        met = set[str]()
        for event in pool.run(replace(setup, selection=selection).jobs([backend], pool)):
            if isinstance(event, JobFailed):
                sys.exit(event.error)
            if isinstance(event, JobFinished):
                met.update(finding.failure.entry for finding in event.result.findings)
    for entry in bugs:
        print(f"{'found' if entry in met else 'missed'} on {backend.version}: {entry}", flush=True)
    return met >= bugs.keys()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    results = [finds_all(python) for python in sys.argv[1:]]
    sys.exit(int(not all(results)))

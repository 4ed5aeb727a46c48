"""python -m benchmarks.chains planted|stock [FLAGS OF `harness run`], from the root of a checkout."""

import contextlib
import itertools
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from harness.store.run import Run, load_run
from harness.store.schema import FILE

STOCK_CHAINS = 10_000
FAULTS_A_CLASS = 4

_OUTCOMES = """
SELECT 'decided', count(DISTINCT signature) FROM cases WHERE verdict IN ('pass', 'fail')
UNION ALL
SELECT reason, count(DISTINCT signature) FROM cases WHERE verdict IN ('fail', 'skipped') GROUP BY reason
"""
_ELEMENTWISE = ["add", "multiply", "subtract", "maximum", "square", "exp", "tanh", "abs"]
_REDUCTIONS = ["sum", "sum", "max", "mean"]
_MOVES = ["transpose", "reshape", "broadcast_to"]
# A fault's three ops are drawn from these, with no regard to the links' weights.
CLASSES = [
    (_ELEMENTWISE, _ELEMENTWISE, _REDUCTIONS),
    (["matmul"], _ELEMENTWISE, _REDUCTIONS),
    (["matmul"], _ELEMENTWISE, _ELEMENTWISE),
    (_MOVES, _ELEMENTWISE, _REDUCTIONS),
    (_ELEMENTWISE, _MOVES, _REDUCTIONS),
]


@contextlib.contextmanager
def sweep(flags: list[str], **env: str) -> Iterator[Run]:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "harness", "run", "--op=chains.*", "--out", out, *flags]
        done = subprocess.run(command, env=os.environ | env, stdout=subprocess.PIPE, text=True)
        if done.returncode > 1:
            sys.exit(f"{done.stdout}the sweep ended with status {done.returncode}")
        yield load_run(out)


def chains_by_outcome(run: Run) -> dict[str, int]:
    """How many graphs got a verdict, and how many failed for each reason."""
    with contextlib.closing(sqlite3.connect(run.folder / FILE)) as db:
        return dict(db.execute(_OUTCOMES))


def planted_faults() -> list[dict[str, Any]]:
    rng, faults = random.Random(0), []
    for places in CLASSES:
        triples = [ops for ops in itertools.product(*places) if len(set(ops)) == 3]
        for ops in rng.sample(triples, FAULTS_A_CLASS):
            effect, start = rng.choice(["wrong_last", "a_little"]), rng.choice([0, 0, 1024])
            faults.append({"ops": ops, "effect": effect, "from": start})
    return faults


def planted(flags: list[str]) -> int:
    faults = planted_faults()
    with sweep(["--backend=module:benchmarks.chains.fused", *flags], FUSED=json.dumps(faults)) as run:
        found = [tuple(c.function for c in f.case.calls) for f in run.findings if f.failure.status == "new"]
    for fault in faults:
        outcome = "found" if fault["ops"] in found else "missed"
        print(f"{outcome}: {', '.join(fault['ops'])}; {fault['effect']} from {fault['from']}")
    others = [ops for ops in found if all(ops != fault["ops"] for fault in faults)]
    for ops in others:
        print(f"another finding: {', '.join(ops)}")
    caught = sum(fault["ops"] in found for fault in faults)
    print(
        f"{caught} of {len(faults)} were found and shrunk to their three ops; {len(others)} other findings."
    )
    return int(not caught or bool(others))


def stock(flags: list[str]) -> int:
    made, alarms, seeds = 0, 0, itertools.count()
    while made < STOCK_CHAINS:
        with sweep([*flags, f"--seed={(seed := next(seeds))}"]) as run:
            outcomes = chains_by_outcome(run)
        new = [finding for finding in run.findings if finding.failure.status == "new"]
        for finding in new:
            print(f"new in {finding.case.op}: {finding.message}")
        print(f"Seed {seed}:", "; ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items()))
        made, alarms = made + outcomes["decided"], alarms + len(new)
    print(f"{alarms} new findings in {made:,} chains.")
    return int(bool(alarms))


if __name__ == "__main__":
    benchmarks = {"planted": planted, "stock": stock}
    if len(sys.argv) < 2 or sys.argv[1] not in benchmarks:
        sys.exit(__doc__)
    sys.exit(benchmarks[sys.argv[1]](sys.argv[2:]))

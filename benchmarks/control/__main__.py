"""python -m benchmarks.control [--part PART] [--op OP] [FLAGS OF `harness run`], from the root of a checkout.

faulty     Each planted fault that the run meets should be a new finding with origin backend.
faultless  The same wrapper with no fault should exit 0, at little cost for the control.
rounding   Prints the new findings of a wrapper that only rounds differently.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from benchmarks.control.accelerator import DIFFERENCES
from benchmarks.control.cpu import control_seconds
from benchmarks.control.faults import FAULTS, WHERE_JAX_IS_RIGHT
from benchmarks.control.met import met_fault
from benchmarks.speed.meter import Measured, sweep
from harness.store.run import load_run

# The most CPU time that the control may take, as a share of the rest of the run's.
TARGET = 0.15

Finding = dict[str, Any]


def _swept(wrapper: str, ops: Iterable[str], out: Path, flags: list[str]) -> tuple[Measured, list[Finding]]:
    done = sweep(out, f"--backend=module:benchmarks.control.{wrapper}", *(f"--op={op}" for op in ops), *flags)
    return done, json.loads((out / "findings.json").read_text())["findings"]


def _matching(ops: Iterable[str], globs: list[str]) -> list[str]:
    return [op for op in ops if not globs or any(fnmatchcase(op, glob) for glob in globs)]


def _print_findings(findings: list[Finding]) -> None:
    counts = Counter((finding["status"], finding.get("origin", "not given")) for finding in findings)
    for (status, origin), count in sorted(counts.items()):
        print(f"{status}, origin {origin}: {count}")
    for finding in findings:
        if finding["status"] == "new":
            print(f"new in {finding['op']}: {finding['message']}")


def faulty(globs: list[str], out: Path, flags: list[str]) -> bool:
    if not (ops := _matching(FAULTS, globs)):
        print("No fault is planted in these ops.")
        return True
    _, findings = _swept("faulty", ops, out, flags)
    run = load_run(out)
    (backend,) = run.backends.values()
    met = {op for op in ops if met_fault(out, run.specs[op], backend.dtypes)}
    new = [finding for finding in findings if finding["status"] == "new"]
    reported = {finding["op"] for finding in new}
    charged = {finding["op"] for finding in new if finding.get("origin") == "backend"}
    for op in ops:
        result = "new, origin backend" if op in charged else "new" if op in reported else "nothing new"
        stock = "right" if op in WHERE_JAX_IS_RIGHT else "wrong too"
        print(f"{op}: {'met' if op in met else 'not met'}; {result}")
        print(f"    {FAULTS[op].summary} (inside {FAULTS[op].entry}; stock JAX is {stock})")
    print(
        f"The run met {len(met)} of {len(ops)} planted faults. Of those, {len(met & reported)} are new, "
        f"and {len(met & charged)} are new with origin backend."
    )
    return bool(met) and met <= charged


def faultless(globs: list[str], out: Path, flags: list[str]) -> bool:
    with control_seconds() as seconds:
        done, findings = _swept("faultless", globs, out, flags)
    control = sum(seconds.values())
    rest = done.cpu - control
    print(f"Exit status {done.status}.")
    _print_findings(findings)
    print(
        f"The control took {control:.1f} s of CPU, which adds {control / rest:.1%} to the other {rest:.1f} s."
    )
    return done.status == 0 and control < TARGET * rest


def rounding(globs: list[str], out: Path, flags: list[str]) -> bool:
    """This has no target: where stock JAX is just within an op's budget, one more ULP is a real failure."""
    if ops := _matching(DIFFERENCES, globs):
        _, findings = _swept("accelerator", ops, out, flags)
        _print_findings(findings)
    print(f"{len(ops)} ops round differently.")
    return True


PARTS = {"faulty": faulty, "faultless": faultless, "rounding": rounding}


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("--part", action="append", choices=PARTS, help="repeatable; by default, all three")
    parser.add_argument("--op", action="append", default=[], help="a repeatable glob that narrows each part")
    parser.add_argument("--out", type=Path, help="keeps each part's run in a folder under this one")
    options, flags = parser.parse_known_args()
    on_target = []
    with tempfile.TemporaryDirectory() as scratch:
        for part in dict.fromkeys(options.part or PARTS):
            print(f"== {part}", flush=True)
            on_target.append(PARTS[part](options.op, Path(options.out or scratch, part), flags))
    return int(not all(on_target))


if __name__ == "__main__":
    sys.exit(main())

"""python -m benchmarks.stablehlo PART

planted  Runs `smoke` on a compiler with one broken op, for each of ten, and prints what it names first.
cost     Prints the CPU time of `smoke`, `--uses` and the default run, beside the default run of 0.1.0.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.speed.meter import HARNESS, measure, sweep
from benchmarks.stablehlo.faults import FAULTS

_HERE = Path(__file__).parent
_FIRST_RELEASE = "47cee65"
_RUNS = {"smoke": ["--profile=smoke"], "uses": ["--uses=stablehlo.scatter"], "default": []}


def planted(scratch: Path, names: list[str]) -> None:
    for fault in (fault for fault in FAULTS if not names or fault["op"] in names):
        out, env = scratch / fault["op"], {"PYTHONPATH": str(_HERE), "BROKEN_OPS": json.dumps([fault])}
        done = sweep(out, "--profile=smoke", "--backend=module:broken_compiler", env=env)
        report = json.loads((out / "findings.json").read_text())
        new = [finding for finding in report["findings"] if finding["status"] == "new"]
        right = sum(finding["suspects"][:1] == [fault["op"]] for finding in new)
        healthy = [
            row["op"] for row in report["stablehlo"] if row["state"] == "fail" and row["op"] != fault["op"]
        ]
        first = report["culprits"][0]["text"] if report["culprits"] else "nothing"
        print(
            f"{' '.join(map(str, fault.values()))}: exit {done.status} in {done.wall:.0f} s. First: {first}. "
            f"{right} of {len(new)} findings name it. Healthy ops shown as failing: {healthy or 'none'}",
            flush=True,
        )


def cost(scratch: Path, names: list[str]) -> None:
    archive = subprocess.run(
        ["git", "archive", _FIRST_RELEASE], cwd=_HERE.parents[1], capture_output=True, check=True
    )
    (release := scratch / "release").mkdir()
    subprocess.run(["tar", "-x", "-C", release], input=archive.stdout, check=True)
    old = measure(
        [*HARNESS, "run", f"--out={scratch / 'old'}"], env={"PYTHONPATH": str(release)}, cwd=release
    )
    print(f"default run of 0.1.0: exit {old.status}, {old.cpu:.0f} s of CPU, {old.wall:.0f} s", flush=True)
    for name in names or _RUNS:
        done = sweep(scratch / name, *_RUNS[name])
        share = f"{done.cpu:.0f} s of CPU ({done.cpu / old.cpu:.3f} of that)"
        print(f"{name}: exit {done.status}, {share}, {done.wall:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=("planted", "cost"))
    parser.add_argument("names", nargs="*", help="only these ops, or these of smoke, uses and default")
    parser.add_argument("--out", type=Path, help="keep the runs in this new folder")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := (flags.out or Path(scratch)).absolute()).mkdir(exist_ok=True)
        (planted if flags.part == "planted" else cost)(folder, flags.names)


main()

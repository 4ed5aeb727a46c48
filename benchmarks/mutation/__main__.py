"""python -m benchmarks.mutation [FLAGS OF `harness run`], from the root of a checkout."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.mutation.faults import FAULTS
from benchmarks.mutation.legitimate import DIFFERENCES

TARGET = 0.95


def findings(backend: str, ops: Iterable[str], flags: list[str]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as out:
        selection = [f"--backend=module:benchmarks.mutation.{backend}", *(f"--op={op}" for op in ops)]
        command = [sys.executable, "-m", "harness", "run", *selection, "--out", out, *flags]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        results = Path(out, "findings.json")
        if done.returncode not in (0, 1) or not results.exists():
            sys.exit(f"{done.stdout}the sweep of {backend} gave no result (status {done.returncode})")
        return json.loads(results.read_text())["findings"]


def main(flags: list[str]) -> int:
    ops = [op for faults in FAULTS.values() for op in faults]
    caught = {finding["op"] for finding in findings("mutant", ops, flags) if finding["kind"] == "mismatch"}
    for kind, faults in FAULTS.items():
        missed = [op for op in faults if op not in caught]
        print(
            f"{kind}: {len(faults) - len(missed)} of {len(faults)}",
            *(f"missed {op}" for op in missed),
            sep="; ",
        )
    print(f"Caught {len(caught)} of {len(ops)} planted faults.")
    alarms = [each for each in findings("legitimate", DIFFERENCES, flags) if each["status"] == "new"]
    for finding in alarms:
        print(f"false alarm in {finding['op']}: {finding['message']}")
    print(f"{len(alarms)} findings in {len(DIFFERENCES)} ops that differ legitimately.")
    return int(len(caught) < TARGET * len(ops) or bool(alarms))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

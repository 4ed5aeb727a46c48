"""python -m benchmarks.leaks

Holds the leak check to its word: it finds small planted faults, their reproducers tell them from the
healthy backend, and stock JAX raises no alarm on a busy machine. Exits 1 if any of that fails.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

_BACKENDS = Path(__file__).resolve().parents[1] / "tests" / "backends"
_PLANTED = {
    "16 kB kept per call": {"effect": "keep", "eager": True},
    "16 kB kept per compile": {"effect": "keep", "jit": True},
    "each compile allocating 16 kB more": {"effect": "allocate_more", "jit": True},
    "compiles slowing by 2% per 100": {"effect": "slower", "jit": True},
}
_BUSY = "import numpy as np\nwhile True: np.sort(np.random.rand(2**20))"


def _environment(*faults: dict[str, Any]) -> dict[str, str]:
    planted = json.dumps([{"op": "abs", **fault} for fault in faults])
    return os.environ | {"PYTHONPATH": str(_BACKENDS), "PLANTED": planted, "PLANTED_BASE": "jax.numpy"}


def _sweep(out: Path, backend: str, env: dict[str, str], seed: int) -> dict[str, Any]:
    flags = ["--check=leak", "--op=abs", "--dtype=float32", "--jobs=1", f"--seed={seed}", f"--out={out}"]
    command = [sys.executable, "-m", "harness", "run", f"--backend={backend}", *flags]
    subprocess.run(command, env=env, capture_output=True, check=False)
    return json.loads((out / "findings.json").read_text())


def _finds_planted(scratch: Path) -> bool:
    found = 0
    for index, (name, fault) in enumerate(_PLANTED.items()):
        out = scratch / f"planted-{index}"
        findings = _sweep(out, "module:planted", _environment(fault), 0)["findings"]
        print(f"{name}: {'; '.join(finding['message'] for finding in findings) or 'MISSED'}", flush=True)
        if len(findings) == 1:
            script = [sys.executable, str(out / findings[0]["reproducer"])]
            statuses = [
                subprocess.run(script, env=env, capture_output=True, check=False).returncode
                for env in (_environment(fault), _environment())
            ]
            print(
                f"  the reproducer exits {statuses[0]} with the fault, and {statuses[1]} without", flush=True
            )
            found += statuses == [1, 0]
    return found == len(_PLANTED)


def _is_quiet(scratch: Path, runs: int) -> bool:
    with subprocess.Popen([sys.executable, "-c", _BUSY]) as busy:
        try:
            reports = [
                _sweep(scratch / f"stock-{seed}", "jax", dict(os.environ), seed) for seed in range(runs)
            ]
        finally:
            busy.kill()
    alarms = sum(bool(report["findings"]) for report in reports)
    decided = sum(
        row["pass"] for report in reports for row in report["checks"] if row["probe"] == "recompiles"
    )
    print(f"stock JAX beside a busy core: {alarms} alarms in {runs} runs; recompiling passed in {decided}")
    return not alarms and decided > runs // 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="of stock JAX")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        return int(not all([_finds_planted(Path(scratch)), _is_quiet(Path(scratch), runs)]))


if __name__ == "__main__":
    sys.exit(main())

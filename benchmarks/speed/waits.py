"""What a user waits for."""

import contextlib
import json
import re
import sqlite3
import sys
from pathlib import Path

from benchmarks.mutation.faults import FAULTS
from benchmarks.speed.meter import HARNESS, measure, show, sweep
from harness.store.schema import FILE

_BACKENDS = Path(__file__).resolve().parents[2] / "tests" / "backends"
_REPORT_A = json.dumps([{"op": "cumsum", "effect": "segfault", "from": 2**14}])
_MINUTES = (1, 5, 40)


def _first_verdict(out: Path) -> float:
    def has_one() -> bool:
        with contextlib.suppress(sqlite3.Error):
            db = sqlite3.connect(f"{(out / FILE).as_uri()}?mode=ro", uri=True)
            with contextlib.closing(db):
                return db.execute("SELECT 1 FROM cases").fetchone() is not None
        return False

    done = measure([*HARNESS, "run", f"--out={out}"], until=has_one)
    if not has_one():
        sys.exit(f"{done.output}the sweep gave no verdict")
    return done.wall


def _report_a(out: Path, base: str) -> tuple[float, float]:
    """Seconds to the reproducer, and to the end."""
    env = {"PYTHONPATH": str(_BACKENDS), "PLANTED": _REPORT_A, "PLANTED_BASE": base}
    done = sweep(out, "--op=cumsum", "--backend=module:planted", env=env)
    handed = [at for at, line in done.lines if line.startswith("minimised:") and "from 16,384" in line]
    if not handed:
        sys.exit(f"{done.output}the sweep did not find the threshold")
    return handed[0], done.wall


def commands(scratch: Path, rounds: int) -> None:
    for word in ("--help", "list"):
        # The first run fills the caches.
        show(f"harness {word}", [measure([*HARNESS, word]).wall for _ in range(6)][1:], "s")
    show("The first stored verdict", [_first_verdict(scratch / f"first-{n}") for n in range(rounds)], "s")
    for base in ("numpy", "jax.numpy"):
        times = [_report_a(scratch / f"{base}-{n}", base) for n in range(rounds)]
        show(f"Report A in a wrapper of {base}, to the reproducer", [first for first, _ in times], "s")
        show("  to the end", [end for _, end in times], "s")


def faults(scratch: Path) -> None:
    ops = [op for each in FAULTS.values() for op in each]
    flags = ["--backend=module:benchmarks.mutation.mutant", "--profile=standard", "--seed=1"]
    done = sweep(scratch / "faults", *flags, f"--budget={_MINUTES[-1]}m", *(f"--op={op}" for op in ops))
    times = [at for at, line in done.lines if re.match("found: mismatch", line)]
    for minutes in _MINUTES:
        print(
            f"Planted faults caught in {minutes} min: {sum(at <= 60 * minutes for at in times)} of {len(ops)}"
        )
    show("  the sweep took", [done.wall], "s")

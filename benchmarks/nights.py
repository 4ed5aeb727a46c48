"""python -m benchmarks.nights [spread] [gate] [--base jax.numpy]

`spread`: one seed gives the same cases and findings however the run is spread out, killed and resumed.
`gate`: once ten planted faults are accepted, other seeds pass, and three changes are reported as just those.
Exits 1 if any of that fails.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import api

Fault = dict[str, Any]

_BACKENDS = Path(__file__).resolve().parents[1] / "tests" / "backends"
_FAULTS: list[Fault] = [
    {"op": "cumsum", "effect": "segfault", "from": 16384},
    {"op": "cumprod", "effect": "abort", "from": 1000, "dtype": "float32"},
    {"op": "flip", "effect": "exit", "from": 5001, "odd": True},
    {"op": "sqrt", "effect": "wrong_last", "nan": True},
    {"op": "negative", "effect": "wrong_last", "dtype": "int16"},
    {"op": "square", "effect": "wrong_last", "from": 4096},
    {"op": "sum", "effect": "raise", "option": "where"},
    {"op": "tanh", "effect": "wrong_dtype", "dtype": "float64"},
    {"op": "max", "effect": "wrong_shape", "from": 20},
    {"op": "exp", "effect": "allocate", "from": 30000},
]
_LATER = [
    _FAULTS[0] | {"from": 16000},
    *_FAULTS[1:7],
    *_FAULTS[8:],
    {"op": "sqrt", "effect": "wrong_last", "from": 10000},
]
_SPREAD = [f"--op={op}" for op in ("cumprod", "negative", "sum", "abs", "sign", "max")]
_KILLS = 10


class _Nights:
    def __init__(self, folder: Path, base: str) -> None:
        self._folder = folder
        self._base = base

    def _harness(
        self, *words: str, faults: list[Fault] = _FAULTS, seconds: float | None = None
    ) -> int | None:
        """The exit status, or None if it was killed after `seconds`."""
        env = {"PYTHONPATH": str(_BACKENDS), "PLANTED": json.dumps(faults), "PLANTED_BASE": self._base}
        command = [sys.executable, "-m", "harness", *words]
        try:
            return subprocess.run(
                command, env=os.environ | env, cwd=self._folder, capture_output=True, timeout=seconds
            ).returncode
        except subprocess.TimeoutExpired:
            return None

    def _run(self, out: str, *flags: str, **options: Any) -> int | None:
        return self._harness("run", "--backend=module:planted", f"--out={out}", *flags, **options)

    def _contents(self, out: str) -> tuple[list[Any], list[str]]:
        results = api.load(self._folder / out)
        cases = results.cases[["op", "phase", "mode", "fingerprint", "verdict"]]
        return sorted(cases.itertuples(index=False)), list(results.findings["id"])

    def spread(self) -> bool:
        flags = [*_SPREAD, "--dtype=float32", "--dtype=int16", "--max-size=2000", "--no-expectations"]
        started = time.monotonic()
        self._run("one job", *flags, "--jobs=1")
        length, wanted = time.monotonic() - started, self._contents("one job")
        print(f"one job: {len(wanted[0]):,} cases and {len(wanted[1])} findings", flush=True)
        self._run("two jobs", *flags, "--jobs=2")
        self._run("Dask", *flags, "--jobs=2", "--scheduler=local")
        for number in (1, 2, 3):
            self._run(f"shard{number}", *flags, "--jobs=1", f"--shard={number}/3")
        self._harness("merge", "shard1", "shard2", "shard3", "--out=three shards")
        runs, rng = ["two jobs", "Dask", "three shards"], random.Random(0)
        for number in range(_KILLS):
            runs.append(f"kill {number + 1}")
            moment = rng.uniform(0, length)
            while self._run(runs[-1], *flags, "--jobs=1", "--resume", seconds=moment) is not None:
                # It was over too soon.
                runs[-1], moment = f"{runs[-1]}+", moment / 2
            print(f"{runs[-1]}: after {moment:.1f} s", flush=True)
            self._run(runs[-1], *flags, "--jobs=1", "--resume")
        differing = [name for name in runs if self._contents(name) != wanted]
        print(f"{len(runs) - len(differing)} of {len(runs)} are the same", *differing, flush=True)
        return bool(wanted[1]) and not differing

    def gate(self) -> bool:
        ops = [f"--op={fault['op']}" for fault in _FAULTS]
        self._run("first", *ops)
        found = api.load(self._folder / "first").findings.query("status == 'new'")
        print(f"{len(found)} findings in {found['op'].nunique()} of {len(ops)} ops", flush=True)
        statuses = [self._harness("accept", "first")]
        statuses += [self._run(f"seed{seed}", *ops, f"--seed={seed}") for seed in (1, 2, 3)]
        print(f"accept, and seeds 1, 2 and 3, exit with {statuses}", flush=True)
        self._run("later", *ops, "--seed=4", faults=_LATER)
        changes = api.load(self._folder / "later").changes
        print(changes[["what", "op", "text"]].to_string(index=False))
        told = sorted(zip(changes["what"], changes["op"], strict=True))
        is_exact = told == [("changed", "cumsum"), ("fixed", "tanh"), ("new", "sqrt")]
        return found["op"].nunique() == len(ops) and statuses == [0] * 4 and is_exact


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=["spread", "gate"])
    parser.add_argument("--base", default="numpy", help="the library that the faults are planted in")
    parser.add_argument("--keep", type=Path, help="an empty folder to leave the runs in")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        nights = _Nights(flags.keep or Path(scratch), flags.base)
        parts = {"spread": nights.spread, "gate": nights.gate}
        if unknown := set(flags.parts) - set(parts):
            parser.error(f"unknown part {unknown.pop()!r}")
        return sum(not parts[name]() for name in flags.parts) > 0


if __name__ == "__main__":
    sys.exit(main())

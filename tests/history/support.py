"""Small sweeps of the planted backend, for the tests that compare one run with another."""

import json
import sqlite3
from contextlib import closing

from tests.support import Swept, harness, planted_env

SMALL = ["--backend=module:planted", "--dtype=float32", "--dtype=int8", "--max-size=600", "--jobs=1"]
CRASH = {"op": "cumsum", "effect": "segfault", "from": 300}
NAN = {"op": "negative", "effect": "wrong_last", "nan": True}
ERROR = {"op": "square", "effect": "raise", "dtype": "int8"}
FAULTS = [CRASH, NAN, ERROR]
OPS = ["--op=cumsum", "--op=negative", "--op=square"]


def night(out, faults, *flags, ops=OPS, **extra):
    """Run in the folder above `out`, where an expectations file would be."""
    env = planted_env(faults, **extra)
    return Swept(harness("run", *SMALL, *ops, *flags, "--out", out, env=env, cwd=out.parent), out, env)


def changes(swept):
    return sorted((change["what"], change["op"]) for change in swept.report["changes"])


def contents(folder):
    """Every case with its verdict, and the findings."""
    with closing(sqlite3.connect(folder / "run.sqlite")) as db:
        cases = db.execute(
            "SELECT op, phase, mode, fingerprint, verdict FROM cases JOIN signatures USING (signature)"
        )
        cases = sorted(cases)
    report = json.loads((folder / "findings.json").read_text())
    findings = [(each["id"], each["size"], each["dtypes"]) for each in report["findings"]]
    assert cases
    return cases, findings, report["summary"]["cases"]

"""Reads back what each signature sent to the compiler, beside what came of its cases."""

import json
import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import pandas as pd

from harness.core.lowering import Lowering, Use
from harness.store.schema import has_table

_ROWS = """
SELECT signature, backend, signatures.op, dtype, mode, uses, lacking
FROM lowerings JOIN signatures USING (signature) JOIN jobs USING (job)
"""


@dataclass(frozen=True)
class LoweredSignature:
    """One signature of a stored run."""

    backend: str
    function: str
    dtype: str
    mode: str
    uses: Lowering
    # The op for want of which it is unsupported.
    lacking: Use | None
    verdicts: frozenset[str]
    # The ids of its failed cases' findings.
    findings: frozenset[str]


def lowered_signatures(db: sqlite3.Connection, cases: pd.DataFrame) -> list[LoweredSignature]:
    verdicts, findings = defaultdict(set), defaultdict(set)
    for number, verdict, ids in cases[["signature", "verdict", "findings"]].drop_duplicates().to_numpy():
        verdicts[number].add(verdict)
        findings[number].update(ids.split())
    # A long run has the same few uses over and over.
    use = cache(Use)
    return [
        LoweredSignature(
            backend,
            function,
            dtype,
            mode,
            tuple(use(*each) for each in json.loads(uses)),
            Use(*json.loads(lacking)) if lacking else None,
            frozenset(verdicts[number]),
            frozenset(findings[number]),
        )
        for number, backend, function, dtype, mode, uses, lacking in (
            db.execute(_ROWS) if has_table(db, "lowerings") else ()
        )
    ]

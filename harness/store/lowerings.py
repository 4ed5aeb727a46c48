"""Reads back what each signature sent to the compiler, beside what came of its cases."""

import json
import sqlite3
import sys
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


@dataclass(frozen=True, slots=True)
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


def lowered_signatures(db: sqlite3.Connection, groups: pd.DataFrame) -> list[LoweredSignature]:
    # A long run has the same few uses and sets over and over.
    use, shared = cache(Use), cache(lambda names: names)
    verdicts, findings = (defaultdict[int, frozenset[str]](frozenset) for _ in range(2))
    for number, verdict, ids in zip(groups["signature"], groups["verdict"], groups["findings"], strict=True):
        verdicts[number] = shared(verdicts[number] | {verdict})
        findings[number] = shared(findings[number].union(ids.split()))
    return [
        LoweredSignature(
            sys.intern(backend),
            sys.intern(function),
            sys.intern(dtype),
            sys.intern(mode),
            tuple(use(*each) for each in json.loads(uses)),
            Use(*json.loads(lacking)) if lacking else None,
            verdicts[number],
            findings[number],
        )
        for number, backend, function, dtype, mode, uses, lacking in (
            db.execute(_ROWS) if has_table(db, "lowerings") else ()
        )
    ]

"""Reads back the tallies of errors, as one for each backend, op and dtype."""

import sqlite3
from collections import defaultdict

from harness.core.error_tally import ErrorTally, combined
from harness.core.records import from_json
from harness.store.schema import has_table

_ROWS = """
SELECT backend, signatures.op, dtype, tally
FROM error_tallies JOIN signatures USING (signature) JOIN jobs USING (job)
ORDER BY job, signature
"""

Tallies = dict[tuple[str, str, str], ErrorTally]


def error_tallies(db: sqlite3.Connection) -> Tallies:
    parts = defaultdict(list)
    for backend, op, dtype, text in db.execute(_ROWS) if has_table(db, "error_tallies") else ():
        parts[backend, op, dtype].append(from_json(ErrorTally, text))
    return {key: combined(own) for key, own in parts.items()}

"""Reads a store's cases. A nightly run has millions, so SQLite adds them up, and few are read one by one.

A *group* is the cases of one signature that have the same verdict, reason and findings. It counts them:

    cases       all of them
    distinct    the inputs that stand for themselves in their probe: of those met twice, the gravest counts
    decided     the inputs that got their first verdict here, in any probe or mode

The last two leave out rechecks and parts, which are not the run's own cases. An unsupported case is a group
by itself and keeps its fingerprint, which can prove that coverage was lost.
"""

import json
import sqlite3
import sys
from collections.abc import Collection, Sequence
from typing import Any

import pandas as pd

from harness.triage.results import Phase

NOT_PLANNED = (Phase.RECHECK, Phase.PART)
_OF_SIGNATURE = "backend, signatures.op, probe, phase, dtype, mode, size, band, bare"
_JOINED = "JOIN signatures USING (signature) JOIN jobs USING (job)"
_IS_PLANNED = f"phase NOT IN ('{NOT_PLANNED[0]}', '{NOT_PLANNED[1]}')"
# `min` picks the gravest verdict by the high bits, and of equal ones the first by the low bits.
_GROUPS = f"""
WITH standing AS (
    SELECT min((CASE verdict WHEN 'fail' THEN 0 WHEN 'pass' THEN 1 ELSE 2 END << 40) + cases.rowid)
        % (1 << 40)
    FROM cases {_JOINED} WHERE {_IS_PLANNED} GROUP BY fingerprint, backend, probe
), first_decided AS (
    SELECT min(cases.rowid) FROM cases {_JOINED}
    WHERE {_IS_PLANNED} AND verdict IN ('pass', 'fail') AND phase != ?
    GROUP BY fingerprint, backend
), grouped AS (
    SELECT min(rowid) AS place, signature, verdict, reason, findings,
        CASE verdict WHEN 'unsupported' THEN fingerprint ELSE '' END AS kept,
        count(*) AS cases, sum(rowid IN standing) AS stand, sum(rowid IN first_decided) AS decided
    FROM cases GROUP BY signature, verdict, reason, findings, kept
)
SELECT signature, verdict, reason, kept AS fingerprint, findings, {_OF_SIGNATURE},
    cases, stand AS "distinct", decided
FROM grouped {_JOINED} ORDER BY place
"""
_VALUE_CLASSES = f"""
SELECT signatures.op, backend, value_class, count(*) AS cases FROM cases {_JOINED}
WHERE verdict IN ('pass', 'fail') GROUP BY 1, 2, 3
"""
_CASES = f"SELECT value_class, verdict, reason, fingerprint, findings, {_OF_SIGNATURE} FROM cases {_JOINED}"
# A baseline's fingerprint matters only where the run has refused that input.
_BASELINE = """
SELECT DISTINCT backend, op, probe, dtype, mode, bare, CASE
    WHEN fingerprint IN (SELECT fingerprint FROM cases WHERE verdict = 'unsupported') THEN fingerprint ELSE ''
END AS fingerprint, verdict FROM baseline
"""
_ROWS_AT_ONCE = 20_000


def frame(db: sqlite3.Connection, query: str, parameters: Sequence[Any] = ()) -> pd.DataFrame:
    """Equal texts are one object, which is most of what a long run's frame would otherwise hold."""
    cursor = db.execute(query, parameters)
    columns: dict[str, list[Any]] = {column[0]: [] for column in cursor.description}
    while rows := cursor.fetchmany(_ROWS_AT_ONCE):
        for column, cells in zip(columns.values(), zip(*rows, strict=True), strict=True):
            column += [sys.intern(cell) if type(cell) is str else cell for cell in cells]
    return pd.DataFrame(columns, dtype=None if any(columns.values()) else object)


def groups(db: sqlite3.Connection, *, is_shard: bool) -> pd.DataFrame:
    """In a shard, the sequence decides no input: its ops' own jobs count those, wherever they are."""
    return frame(db, _GROUPS, [Phase.SEQUENCE if is_shard else ""])


def value_classes(db: sqlite3.Connection) -> pd.DataFrame:
    """By op, backend and class of values: the cases that got a verdict."""
    return frame(db, _VALUE_CLASSES)


def baseline(db: sqlite3.Connection) -> pd.DataFrame:
    return frame(db, _BASELINE)


def every_case(db: sqlite3.Connection) -> pd.DataFrame:
    return frame(db, f"{_CASES} ORDER BY cases.rowid")


def cases_with(db: sqlite3.Connection, column: str, values: Collection[Any]) -> pd.DataFrame:
    """Those whose `signature` or `fingerprint` is among the values."""
    query = f"{_CASES} WHERE {column} IN (SELECT value FROM json_each(?)) ORDER BY cases.rowid"
    return frame(db, query, [json.dumps(list(values))])


def commonest_reason(rows: pd.DataFrame) -> str:
    """Of some groups."""
    return str(rows.groupby("reason")["cases"].sum().astype(int).idxmax())

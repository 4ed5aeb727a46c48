"""The tables of `run.sqlite`, and opening it."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness.core.errors import UsageError

FILE = "run.sqlite"
FORMAT = 1
# What a run keeps of its baseline's cases, to tell lost coverage by.
BASELINE = ["backend", "op", "probe", "dtype", "mode", "bare", "fingerprint", "verdict"]
TABLES = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE run (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE backends (name TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE specs (op TEXT PRIMARY KEY, spec TEXT NOT NULL);
CREATE TABLE entries (name TEXT PRIMARY KEY, entry TEXT NOT NULL);
CREATE TABLE jobs (
    job TEXT PRIMARY KEY, backend TEXT NOT NULL, op TEXT, state TEXT NOT NULL, error TEXT, seconds REAL,
    shard INTEGER NOT NULL
);
CREATE TABLE signatures (
    signature INTEGER PRIMARY KEY, job TEXT NOT NULL REFERENCES jobs, op TEXT NOT NULL, phase TEXT NOT NULL,
    dtype TEXT NOT NULL, mode TEXT NOT NULL, size INTEGER NOT NULL, band TEXT NOT NULL, recipe TEXT,
    probe TEXT NOT NULL, accuracy TEXT, bare INTEGER NOT NULL
);
CREATE TABLE cases (
    signature INTEGER NOT NULL REFERENCES signatures, verdict TEXT NOT NULL, reason TEXT NOT NULL,
    fingerprint TEXT NOT NULL, value_class TEXT NOT NULL, seed INTEGER NOT NULL, explicit TEXT NOT NULL,
    findings TEXT NOT NULL
);
CREATE TABLE lowerings (
    signature INTEGER PRIMARY KEY REFERENCES signatures, uses TEXT NOT NULL, lacking TEXT
);
CREATE TABLE error_tallies (signature INTEGER PRIMARY KEY REFERENCES signatures, tally TEXT NOT NULL);
CREATE TABLE layouts (
    signature INTEGER NOT NULL REFERENCES signatures, fingerprint TEXT NOT NULL, layouts TEXT NOT NULL
);
CREATE INDEX cases_by_signature ON cases (signature);
CREATE TABLE findings (job TEXT NOT NULL REFERENCES jobs, id TEXT NOT NULL, finding TEXT NOT NULL);
CREATE INDEX findings_by_job ON findings (job);
CREATE TABLE expected (id TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE rechecks (
    job TEXT NOT NULL REFERENCES jobs, id TEXT NOT NULL, presence TEXT NOT NULL, text TEXT NOT NULL
);
CREATE TABLE baseline ({", ".join(BASELINE)});
"""


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """The store of a run. What goes wrong in reading it becomes a UsageError."""
    path = folder / FILE
    if not path.is_file():
        raise UsageError(f"{folder} is not the folder of a run: it has no {FILE}")
    try:
        with contextlib.closing(sqlite3.connect(path)) as db:
            (stored,) = db.execute("PRAGMA user_version").fetchone()
            if stored > FORMAT:
                raise UsageError(
                    f"{path} has format {stored}, from a newer release; this one reads up to {FORMAT}"
                )
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise ValueError(verdict.splitlines()[-1])
            yield db
    except (sqlite3.DatabaseError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise UsageError(f"{path} is damaged, or is not a run's store: {cause}") from error


def facts_of(db: sqlite3.Connection) -> dict[str, Any]:
    facts = {key: json.loads(value) for key, value in db.execute("SELECT * FROM run")}
    if "state" not in facts:
        raise ValueError("it does not say how the run ended")
    return facts


def has_table(db: sqlite3.Connection, name: str, schema: str = "main") -> bool:
    """The first release's stores have no `lowerings`, `error_tallies` or `layouts`."""
    return db.execute(f"SELECT 1 FROM {schema}.sqlite_master WHERE name = ?", (name,)).fetchone() is not None


def has_a_plan(db: sqlite3.Connection) -> bool:
    """False for the store of a run that ended before it had any job."""
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        return False
    return db.execute("SELECT 1 FROM jobs").fetchone() is not None

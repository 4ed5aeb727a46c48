"""The tables of `run.sqlite`, and how records become JSON in them."""

from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter

T = TypeVar("T")

FILE = "run.sqlite"
FORMAT = 1
TABLES = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE run (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE backends (name TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE specs (op TEXT PRIMARY KEY, spec TEXT NOT NULL);
CREATE TABLE entries (name TEXT PRIMARY KEY, entry TEXT NOT NULL);
CREATE TABLE jobs (
    job TEXT PRIMARY KEY, backend TEXT NOT NULL, op TEXT, state TEXT NOT NULL, error TEXT, seconds REAL
);
CREATE TABLE signatures (
    signature INTEGER PRIMARY KEY, job TEXT NOT NULL REFERENCES jobs, op TEXT NOT NULL, phase TEXT NOT NULL,
    dtype TEXT NOT NULL, mode TEXT NOT NULL, size INTEGER NOT NULL, band TEXT NOT NULL, recipe TEXT,
    probe TEXT NOT NULL, accuracy TEXT
);
CREATE TABLE cases (
    signature INTEGER NOT NULL REFERENCES signatures, verdict TEXT NOT NULL, reason TEXT NOT NULL,
    fingerprint TEXT NOT NULL, value_class TEXT NOT NULL, seed INTEGER NOT NULL, explicit TEXT NOT NULL
);
CREATE TABLE findings (job TEXT NOT NULL REFERENCES jobs, id TEXT NOT NULL, finding TEXT NOT NULL);
"""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # Wrapped in a list because pydantic takes no config for a bare dataclass.
    return TypeAdapter(list[kind], config=ConfigDict(ser_json_inf_nan="constants"))


def to_json(record: object) -> str:
    kind: Any = type(record)
    return _adapter(kind).dump_json([record]).decode()[1:-1]


def from_json(kind: type[T], text: str) -> T:
    return _adapter(kind).validate_json(f"[{text}]")[0]  # type: ignore[arg-type]

"""Takes secrets out of a store that has values which a run withholds, as those of the first release do.

Such a store has the real settings of its backends, and so says itself which texts to look for.
"""

import contextlib
import functools
import json
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.checks.errors import generalised
from harness.core.finding import Finding
from harness.core.records import from_json, to_json
from harness.core.redaction import Redactor
from harness.core.text import with_texts
from harness.spec.backend import Backend
from harness.store.schema import facts_of, opened

Change = Callable[[str], str]

# The fields of records and facts that quote a backend, and the columns that do.
_FIELDS = ("message", "detail", "output", "cause", "devices", "lacks", "troubles", "error", "notes", "gaps")
_COLUMNS = (("cases", "reason"), ("jobs", "error"), ("rechecks", "text"))
# A shorter piece of a secret that was cut gives little away, and would match harmless text.
_SHORTEST_PIECE = 4
# No text was longer than this, so no piece of a secret is.
_LONGEST_PIECE = 4000


def _redactor(db: sqlite3.Connection) -> Change | None:
    """None if the store has only what may be recorded."""
    records = [text for (text,) in db.execute("SELECT record FROM backends")]
    backends = [from_json(Backend, text) for text in filter(None, [*records, facts_of(db).get("reference")])]
    if all(backend == backend.for_the_record() for backend in backends):
        return None
    names: dict[str, str] = {}
    for backend in backends:
        settings = backend.target.settings
        names |= Redactor.of([backend.environment, settings.config], {}, settings.public).names
    # A failure's cause has `_` for each number. Texts were cut with their secrets in them.
    names = {generalised(text): name for text, name in names.items() if any(map(str.isalpha, text))} | names
    lengths = {text: range(_SHORTEST_PIECE, min(len(text), _LONGEST_PIECE)) for text in names}
    starts = {f"{text[:length]}...": name for text, name in names.items() for length in lengths[text]}
    whole = Redactor({text: name for text, name in (starts | names).items() if len(text) >= _SHORTEST_PIECE})

    def redact(text: str) -> str:
        ends = ((n, names[each]) for each in names for n in lengths[each] if text.startswith(each[-n:]))
        length, name = max(ends, default=(0, ""))
        return f"${name}{whole(text, length)}" if length else whole(text)

    return redact


def _in_fields(redact: Change, value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {
        key: with_texts(redact, item) if key in _FIELDS else _in_fields(redact, item)
        for key, item in value.items()
    }


def _update(db: sqlite3.Connection, table: str, column: str, change: Change, where: str = "1") -> None:
    db.create_function("changed", 1, functools.cache(change))
    db.execute(f"UPDATE {table} SET {column} = changed({column}) WHERE {column} != '' AND {where}")


def _rewrite(db: sqlite3.Connection, redact: Change, *, keeps_settings: bool) -> None:
    def record(text: str) -> str:
        return json.dumps(_in_fields(redact, json.loads(text)))

    def backend(text: str) -> str:
        stored = from_json(Backend, record(text))
        safe = stored.for_the_record()
        return to_json(replace(safe, target=stored.target) if keeps_settings else safe)

    # An id is a digest of the cause.
    findings = db.execute("SELECT id, finding FROM findings").fetchall()
    ids = {old: from_json(Finding, record(text)).id for old, text in findings}
    _update(db, "findings", "id", ids.__getitem__)
    _update(db, "cases", "findings", lambda text: " ".join(ids.get(each, each) for each in text.split()))
    _update(db, "findings", "finding", record)
    _update(db, "expected", "record", record)
    _update(db, "backends", "record", backend)
    for table, column in _COLUMNS:
        _update(db, table, column, redact)
    facts = _in_fields(redact, facts_of(db))
    if "reference" in facts:
        facts["reference"] = backend(facts["reference"])
    if "identity" in facts:
        # This digest is of the values themselves, so guesses could be tried on it.
        parts = facts["identity"].items()
        facts["identity"] = {name: text for name, text in parts if not name.startswith("the settings of ")}
    db.executemany("UPDATE run SET value = ? WHERE key = ?", [(json.dumps(v), k) for k, v in facts.items()])


@contextlib.contextmanager
def opened_without_secrets(folder: Path) -> Iterator[sqlite3.Connection]:
    """The store, or a copy with no secret in what reports show. Its settings stay whole, for a replay."""
    with opened(folder) as db:
        if (redact := _redactor(db)) is None:
            yield db
            return
        with contextlib.closing(sqlite3.connect(":memory:")) as copy:
            db.backup(copy)
            _rewrite(copy, redact, keeps_settings=True)
            yield copy


def remove_secrets(folder: Path) -> None:
    """For a new store that was made of such ones."""
    with opened(folder) as db:
        if redact := _redactor(db):
            with db:
                _rewrite(db, redact, keeps_settings=False)
            # The file's free pages still have the earlier rows.
            db.execute("VACUUM")

"""Writes a run to SQLite as it happens. A job is committed whole or not at all."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.core.errors import RunError
from harness.engine.job import Job, JobResult
from harness.store import accuracy
from harness.store.folder import RESERVE, claim
from harness.store.schema import FILE, TABLES, to_json

# Held during the run and given back at its end, so that the reports fit even if the disk has filled.
_RESERVE_BYTES = 1 << 20


class Writer:
    """The folder is claimed at the first write, so that bad usage leaves nothing behind."""

    def __init__(self, out: Path | None, facts: dict[str, Any]) -> None:
        self._out = out
        self._facts = facts
        self._started = False

    @cached_property
    def _folder(self) -> Path:
        return claim(self._out)

    @cached_property
    def _db(self) -> sqlite3.Connection:
        return sqlite3.connect(self._folder / FILE)

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            if not self._started:
                with self._db:
                    self._db.executescript(f"BEGIN; {TABLES}")
                    self._note(self._facts | {"state": "running"})
                self._started = True
                with contextlib.suppress(OSError):
                    (self._folder / RESERVE).write_bytes(bytes(_RESERVE_BYTES))
            with self._db:
                yield
        except sqlite3.OperationalError as error:
            raise RunError(f"cannot write to {self._folder / FILE}: {error}") from error

    def _note(self, facts: dict[str, Any]) -> None:
        rows = [(key, json.dumps(value)) for key, value in facts.items()]
        self._db.executemany("INSERT OR REPLACE INTO run VALUES (?, ?)", rows)

    def planned(self, jobs: Sequence[Job]) -> None:
        records: dict[str, dict[str, Any]] = {
            "backends": {job.backend.name: job.backend.for_the_record() for job in jobs},
            "specs": {op: space.spec for job in jobs for op, space in job.spaces.items()},
            "entries": {name: entry for job in jobs for name, entry in job.entries.items()},
        }
        rows = [
            (job.id, job.backend.name, None if job.in_sequence else next(iter(job.spaces))) for job in jobs
        ]
        with self._transaction():
            if reference := jobs[0].reference:
                self._note({"reference": to_json(reference.for_the_record())})
            for table, named in records.items():
                self._db.executemany(
                    f"INSERT INTO {table} VALUES (?, ?)", [(k, to_json(v)) for k, v in named.items()]
                )
            self._db.executemany("INSERT INTO jobs VALUES (?, ?, ?, 'not run', NULL, NULL)", rows)

    def finished(self, result: JobResult) -> None:
        with self._transaction():
            for s in result.signatures:
                signature = self._db.execute(
                    "INSERT INTO signatures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (
                        result.job,
                        s.op,
                        s.phase,
                        s.dtype,
                        s.mode,
                        s.size,
                        s.band,
                        s.recipe and json.dumps(vars(s.recipe)),
                        s.probe,
                        accuracy.to_text(s.accuracy),
                    ),
                ).lastrowid
                self._db.executemany(
                    "INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?)",
                    [
                        (
                            signature,
                            c.verdict,
                            c.reason,
                            c.fingerprint,
                            c.values,
                            c.seed,
                            json.dumps(c.explicit),
                        )
                        for c in s.cases
                    ],
                )
            findings = [(result.job, finding.id, to_json(finding)) for finding in result.findings]
            self._db.executemany("INSERT INTO findings VALUES (?, ?, ?)", findings)
            self._db.execute(
                "UPDATE jobs SET state = 'done', seconds = ? WHERE job = ?", (result.seconds, result.job)
            )

    def failed(self, job: str, error: str) -> None:
        with self._transaction():
            self._db.execute("UPDATE jobs SET state = 'failed', error = ? WHERE job = ?", (error, job))

    def close(self, facts: dict[str, Any]) -> Path:
        """Record how the run ended, and return its folder."""
        with contextlib.closing(self._db):
            try:
                with self._transaction():
                    (self._folder / RESERVE).unlink(missing_ok=True)
                    self._note(facts)
            except RunError:
                # A store that has begun is worth reporting on; it reads as having been cut short.
                if not self._started:
                    raise
        return self._folder

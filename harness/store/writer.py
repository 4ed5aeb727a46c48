"""Writes a run to SQLite as it happens. A job is committed whole or not at all."""

import contextlib
import itertools
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

from harness.core.errors import RunError
from harness.core.expected import ExpectedFault
from harness.core.finding import Finding
from harness.core.records import from_json, to_json
from harness.execution.events import Event, JobFailed, JobFinished, JobLeft, Wedged
from harness.plan.job import Job, TrialJob
from harness.store import accuracy
from harness.store.folder import RESERVE, claim
from harness.store.schema import FILE, TABLES, facts_of
from harness.triage.results import JobResult, Phase, Sighted, SignatureResult

# Held during the run and given back at its end, so that the reports fit even if the disk has filled.
_RESERVE_BYTES = 4 << 20
_OF_PHASE = """
SELECT signature, findings FROM signatures JOIN cases USING (signature) WHERE job = ? AND phase = ?
"""


class Writer:
    """The folder is claimed at the first write, so that bad usage leaves nothing behind."""

    def __init__(self, out: Path | None, facts: dict[str, Any], held: BinaryIO | None = None) -> None:
        """With `held`, its lock, the folder is ours already, and what its store holds is kept."""
        self._out = out
        self._facts = facts
        self._held = held
        self._started = False

    @cached_property
    def folder(self) -> Path:
        if self._held is None or self._out is None:
            self._out, self._held = claim(self._out)
        return self._out

    @cached_property
    def _db(self) -> sqlite3.Connection:
        return sqlite3.connect(self.folder / FILE)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self._started:
                with self._db:
                    if not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                        self._db.executescript(f"BEGIN; {TABLES}")
                    self._db.execute("DELETE FROM run WHERE key = 'error'")
                    self._note(self._facts | {"state": "running"})
                self._started = True
                with contextlib.suppress(OSError):
                    (self.folder / RESERVE).write_bytes(bytes(_RESERVE_BYTES))
            with self._db:
                yield self._db
        except sqlite3.OperationalError as error:
            raise RunError(
                f"cannot write to {self.folder / FILE}: {error}. Once there is room, --resume goes on"
            ) from error

    def _note(self, facts: dict[str, Any]) -> None:
        rows = [(key, json.dumps(value)) for key, value in facts.items()]
        self._db.executemany("INSERT OR REPLACE INTO run VALUES (?, ?)", rows)

    def _insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        rows = iter(rows)
        if (first := next(rows, None)) is not None:
            statement = f"INSERT INTO {table} VALUES ({', '.join('?' * len(first))})"
            self._db.executemany(statement, itertools.chain([first], rows))

    def planned(
        self,
        jobs: Sequence[Job],
        facts: dict[str, Any] | None = None,
        shards: Mapping[str, int] | None = None,
        expected: Sequence[ExpectedFault] = (),
        baseline: Iterable[Sequence[Any]] = (),
    ) -> None:
        """`jobs` are those of every shard."""
        records: dict[str, dict[str, Any]] = {
            "backends": {job.backend.name: job.backend.for_the_record() for job in jobs},
            "specs": {op: spec for job in jobs for op, spec in job.specs.items()}
            | {op: space.spec for job in jobs for op, space in job.spaces.items()},
            "entries": {name: entry for job in jobs for name, entry in job.entries.items()},
            "expected": {each.id: each for each in expected},
        }
        rows = [
            (j.id, j.backend.name, j.op, "not run", None, None, shards[j.id] if shards else 1) for j in jobs
        ]
        with self.transaction():
            self._note(facts or {})
            self._note(
                {"with_failed_trials": [job.backend.name for job in jobs if isinstance(job, TrialJob)]}
            )
            if reference := jobs[0].reference:
                self._note({"reference": to_json(reference.for_the_record())})
            for table, named in records.items():
                self._insert(table, ((name, to_json(record)) for name, record in named.items()))
            self._insert("jobs", rows)
            self._insert("baseline", baseline)

    def _signature(self, job: str, s: SignatureResult) -> None:
        recipe = s.recipe and json.dumps(vars(s.recipe))
        row = job, s.op, s.phase, s.dtype, s.mode, s.size, s.band, recipe, s.probe
        signature = self._db.execute(
            "INSERT INTO signatures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*row, accuracy.to_text(s.accuracy), s.bare),
        ).lastrowid
        rows = []
        for c in s.cases:
            varied = c.values, c.seed, json.dumps(c.explicit)
            rows.append((signature, c.verdict, c.reason, c.fingerprint, *varied, " ".join(c.findings)))
        self._insert("cases", rows)
        self._insert(
            "layouts", [(signature, c.fingerprint, json.dumps(c.layouts)) for c in s.cases if c.layouts]
        )
        if s.error_tally:
            self._insert("error_tallies", [(signature, to_json(s.error_tally))])
        if s.lowering:
            self._insert(
                "lowerings", [(signature, json.dumps(s.lowering), s.lacking and json.dumps(s.lacking))]
            )

    def _findings(self, job: str, findings: Sequence[Finding], signatures: Sequence[SignatureResult]) -> None:
        """These replace what the job has stored, except a fault that only an earlier try of it met."""
        rows = self._db.execute("SELECT finding FROM findings WHERE job = ?", (job,))
        stored = [from_json(Finding, text) for (text,) in rows]
        ids = {finding.id for finding in findings}
        kept = [
            old for old in stored if old.id not in ids and not any(new.supersedes(old) for new in findings)
        ]
        self._db.execute("DELETE FROM findings WHERE job = ?", (job,))
        self._insert("findings", ((job, finding.id, to_json(finding)) for finding in (*kept, *findings)))
        if stored:
            self._drop_sighted(job, but={finding.id for finding in kept})
        for signature in signatures:
            self._signature(job, signature)

    def _drop_sighted(self, job: str, but: set[str]) -> None:
        dropped = [
            (number,) for number, name in self._db.execute(_OF_PHASE, (job, Phase.SIGHTED)) if name not in but
        ]
        for table in ("cases", "signatures"):
            self._db.executemany(f"DELETE FROM {table} WHERE signature = ?", dropped)

    def _finished(self, result: JobResult) -> None:
        self._findings(result.job, result.findings, result.signatures)
        self._insert("rechecks", ((result.job, r.id, r.presence, r.text) for r in result.rechecks))
        self._db.execute(
            "UPDATE jobs SET state = 'done', error = NULL, seconds = ? WHERE job = ?",
            (result.seconds, result.job),
        )

    def _wedged(self, backend: str, op: str) -> None:
        """The op's other jobs would wedge the device again."""
        self._note({"wedging": [*facts_of(self._db).get("wedging", []), [backend, op]]})
        self._db.execute(
            "UPDATE jobs SET state = 'wedged' WHERE backend = ? AND op = ? AND state != 'done'", (backend, op)
        )

    def record(self, event: Event) -> None:
        with self.transaction():
            if isinstance(event, JobFinished):
                self._finished(event.result)
            elif isinstance(event, Sighted):
                self._findings(event.job, event.findings, event.signatures)
            elif isinstance(event, Wedged):
                self._wedged(event.backend, event.op)
            elif isinstance(event, JobFailed):
                self._db.execute(
                    "UPDATE jobs SET state = 'failed', error = ? WHERE job = ?", (event.error, event.job)
                )
            elif isinstance(event, JobLeft):
                self._db.execute(
                    "UPDATE jobs SET state = 'not run', error = ? WHERE job = ?", (event.reason, event.job)
                )

    def close(self, facts: dict[str, Any]) -> Path:
        """Record how the run ended, and return its folder."""
        with contextlib.closing(self._db):
            try:
                with self.transaction():
                    (self.folder / RESERVE).unlink(missing_ok=True)
                    self._note(facts)
            except RunError:
                # A store that has begun is worth reporting on; it reads as having been cut short.
                if not self._started:
                    raise
        return self.folder

    def release(self) -> None:
        """Let another run have the folder, once the reports are written."""
        if self._held:
            self._held.close()

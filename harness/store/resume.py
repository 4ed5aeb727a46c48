"""Takes up the folder of an earlier run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from harness.plan.job import Job
from harness.store import folder
from harness.store.schema import FILE, facts_of, has_a_plan, opened


@dataclass(frozen=True)
class Earlier:
    """The run that --resume goes on with. Its folder is locked while `held` is open."""

    folder: Path
    held: BinaryIO
    # Empty if the run ended before it had a plan, so that there is nothing to differ from.
    facts: dict[str, Any] = field(default_factory=dict)
    done: frozenset[str] = frozenset()

    @property
    def is_finished(self) -> bool:
        """It came to its end, though a budget may have left jobs undone."""
        return self.facts.get("state") == "finished"

    @property
    def started(self) -> str:
        return f"{datetime.fromisoformat(self.facts['started']).astimezone(UTC):%Y-%m-%d at %H:%M} UTC"

    def left_of(self, jobs: Sequence[Job]) -> list[Job]:
        """Those not yet done, less the ops that wedged a device, unless that can now be reset."""
        left = []
        for job in (job for job in jobs if job.id not in self.done):
            wedging = {op for name, op in self.facts.get("wedging", ()) if name == job.backend.name}
            if job.backend.target.settings.reset or wedging.isdisjoint(job.spaces):
                left.append(job)
            elif job.op is None:
                left.append(replace(job, signatures=tuple(r for r in job.signatures if r.op not in wedging)))
        return left


def take_up(out: Path | None) -> Earlier | None:
    """None if there is no run yet, so that one command serves for the first try and for every later one."""
    out = out or folder.latest()
    if out is None or not (out / FILE).exists():
        return None
    held = folder.lock(out)
    try:
        with opened(out) as db:
            if not has_a_plan(db):
                return Earlier(out, held)
            done = frozenset(job for (job,) in db.execute("SELECT job FROM jobs WHERE state = 'done'"))
            return Earlier(out, held, facts_of(db), done)
    except BaseException:
        held.close()
        raise

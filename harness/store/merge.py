"""Joins the stores of a run's shards into one."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness.core.errors import UsageError
from harness.plan.identity import differences
from harness.store.folder import lock
from harness.store.old_secrets import remove_secrets
from harness.store.schema import FILE, facts_of, has_a_plan, has_table, opened
from harness.store.writer import Writer

# Every shard has these whole.
_COMMON = ("backends", "specs", "entries", "expected", "jobs")
_OWN = ("findings", "rechecks", "baseline")
_NUMBERED = ("signatures", "cases", "lowerings", "error_tallies", "layouts")

Facts = dict[str, Any]


def _shards(folders: Sequence[Path]) -> tuple[dict[Path, Facts], list[str]]:
    """The facts of the shards, once they are known to fit together; and what ended those that never began."""
    found, unstarted = {}, []
    by_number = defaultdict(list)
    for folder in folders:
        with opened(folder) as db:
            facts, planned = facts_of(db), has_a_plan(db)
        if facts["state"] == "running":
            lock(folder).close()
        if not facts.get("shard"):
            raise UsageError(f"{folder} is not a shard: it was run without --shard")
        if not planned:
            unstarted.append(f"{folder} never began: {facts.get('error', 'it was ' + facts['state'])}")
            continue
        found[folder] = facts
        by_number["{}/{}".format(*facts["shard"])].append(folder)
    if not found:
        raise UsageError(f"there is nothing to merge. {unstarted[0]}")
    (first, ours), *others = found.items()
    for folder, theirs in others:
        named = [
            {"the number of shards": str(each["shard"][1])} | each["identity"] for each in (ours, theirs)
        ]
        if text := differences(*named):
            raise UsageError(f"mismatched shards: between {first} and {folder}, {text}")
    for name, doubled in by_number.items():
        if len(doubled) > 1:
            raise UsageError(f"shard {name} is doubled: it is in {' and in '.join(map(str, doubled))}")
    return found, unstarted


def _ending(shards: dict[Path, Facts], unstarted: list[str]) -> Facts:
    count = next(iter(shards.values()))["shard"][1]
    present = {facts["shard"][0] for facts in shards.values()}
    missing = [f"{number}/{count}" for number in range(1, count + 1) if number not in present]
    troubles = [f"Missing shard{'s' * (len(missing) > 1)}: {', '.join(missing)}."] if missing else []
    for facts in shards.values():
        if facts["state"] != "finished":
            how = {"interrupted": "was interrupted.", "running": "was cut short."}.get(facts["state"])
            troubles.append("Shard {}/{} {}".format(*facts["shard"], how or f"failed: {facts['error']}"))
    ending = (
        {"state": "failed", "error": " ".join(troubles + unstarted)} if troubles else {"state": "finished"}
    )
    return ending | {"seconds": max(facts.get("seconds", 0) for facts in shards.values())}


def _copy(db: sqlite3.Connection, number: int, *, is_first: bool) -> None:
    (offset,) = db.execute("SELECT coalesce(max(signature), 0) FROM signatures").fetchone()
    for table in (*_COMMON * is_first, *_OWN):
        db.execute(f"INSERT INTO main.{table} SELECT * FROM shard.{table}")
    for table in (table for table in _NUMBERED if has_table(db, table, "shard")):
        rest = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})").fetchall()[1:])
        db.execute(f"INSERT INTO main.{table} SELECT signature + ?, {rest} FROM shard.{table}", (offset,))
    db.execute("INSERT OR REPLACE INTO main.jobs SELECT * FROM shard.jobs WHERE shard = ?", (number,))


def merge_shards(folders: Sequence[Path], out: Path | None) -> Path:
    """The merged run's folder. A run that lacks a shard is merged too, and is recorded as incomplete."""
    shards, unstarted = _shards(folders)
    ordered = dict(sorted(shards.items(), key=lambda item: item[1]["shard"]))
    first = next(iter(ordered.values()))
    own = {"shard": None, "shards": first["shard"][1], "command": first["whole_command"]}
    own["started"] = min(facts["started"] for facts in ordered.values())
    writer = Writer(out, {key: value for key, value in first.items() if key != "error"} | own)
    try:
        for index, (folder, facts) in enumerate(ordered.items()):
            with writer.transaction() as db:
                db.execute("ATTACH ? AS shard", (str(folder / FILE),))
                _copy(db, facts["shard"][0], is_first=index == 0)
            db.execute("DETACH shard")
        remove_secrets(writer.close(_ending(ordered, unstarted)))
        return writer.folder
    finally:
        writer.release()

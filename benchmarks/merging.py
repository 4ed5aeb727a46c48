"""python -m benchmarks.merging RUN

What it costs to merge and report ten times the results of a stored run. Each shard is a copy of the run, with
jobs and inputs of its own, so two shards and twenty differ only in how much they hold.
"""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.store.schema import FILE

_COUNTS = (2, 20)


def _shard(source: Path, folder: Path, number: int, count: int) -> None:
    folder.mkdir()
    shutil.copy(source / FILE, folder)
    with contextlib.closing(sqlite3.connect(folder / FILE)) as db, db:
        jobs = db.execute("SELECT * FROM jobs").fetchall()
        db.execute("DELETE FROM jobs")
        copies = [(f"{job}#{n}", *rest, n) for job, *rest, _ in jobs for n in range(1, count + 1)]
        db.executemany("INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?, ?)", copies)
        for table in ("signatures", "findings", "rechecks"):
            db.execute(f"UPDATE {table} SET job = job || ?", (f"#{number}",))
        db.execute("UPDATE cases SET fingerprint = fingerprint || ?", (f"#{number}",))
        facts = [("shard", json.dumps([number, count])), ("state", '"finished"')]
        db.executemany("INSERT OR REPLACE INTO run VALUES (?, ?)", facts)


def main(source: Path) -> None:
    for count in _COUNTS:
        with tempfile.TemporaryDirectory() as scratch:
            folders, out = [Path(scratch, str(n)) for n in range(1, count + 1)], Path(scratch, "all")
            for number, folder in enumerate(folders, 1):
                _shard(source, folder, number, count)
            command = [sys.executable, "-m", "harness", "merge", *map(str, folders), f"--out={out}"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                usage = os.wait4(process.pid, 0)[2]
            cases = json.loads((out / "findings.json").read_text())["summary"]["cases"]
            seconds = usage.ru_utime + usage.ru_stime
            print(f"{cases:,} cases: {seconds:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MiB", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

"""The output folder: claiming one without overwriting anything, and writing to it safely."""

import contextlib
import fcntl
import itertools
import os
import time
from pathlib import Path
from typing import BinaryIO

from harness.core.errors import UsageError
from harness.store.schema import FILE

REPORT = "index.html"
FINDINGS = "findings.json"
JUNIT = "junit.xml"
SUMMARY = "summary.md"
FINDINGS_CSV = "findings.csv"
SUPPORT_CSV = "support.csv"
PUBLIC_PAGE = "public.html"
PUBLIC_CSV = "public.csv"
REPRODUCERS = "reproducers"
RESERVE = ".run.reserve"
_LOCK = ".run.lock"
_OURS = (
    FILE,
    f"{FILE}-journal",
    REPORT,
    FINDINGS,
    JUNIT,
    SUMMARY,
    FINDINGS_CSV,
    SUPPORT_CSV,
    REPRODUCERS,
    RESERVE,
)
_DEFAULT_PARENT = Path("reports")


def require_free(folder: Path) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise UsageError(f"--out: {folder} is not a folder")
    if (folder / _LOCK).exists():
        lock(folder).close()
    for name in _OURS:
        if os.path.lexists(folder / name):
            raise UsageError(
                f"--out: {folder} already holds {name}, and a run overwrites nothing; name another folder"
                + ", or add --resume to go on with that run" * (name == FILE)
            )


def lock(folder: Path) -> BinaryIO:
    """The folder is ours until this file is closed, or the process dies."""
    try:
        file = (folder / _LOCK).open("ab")
    except OSError as error:
        raise UsageError(f"--out: cannot write in {folder}: {error.strerror}") from error
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise UsageError(f"--out: another run is writing to {folder}") from None
    except OSError:
        # A file system without locks. A new run still cannot take a folder that has a store.
        pass
    return file


def latest() -> Path | None:
    """The last run that was given no --out."""
    stores = list(_DEFAULT_PARENT.glob(f"????????-??????*/{FILE}"))
    return max(stores, key=lambda path: path.stat().st_mtime).parent if stores else None


def claim(folder: Path | None) -> tuple[Path, BinaryIO]:
    """Create the folder and its empty store, with its lock. Of two runs that race, one gets an error."""
    try:
        folder = _new_folder() if folder is None else folder
        require_free(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as undo:
            held = undo.enter_context(lock(folder))
            (folder / FILE).touch(exist_ok=False)
            undo.pop_all()
    except OSError as error:
        raise UsageError(f"--out: cannot create {error.filename}: {error.strerror}") from error
    return folder, held


def _new_folder() -> Path:
    stamp = time.strftime("%Y%m%d-%H%M%S")
    _DEFAULT_PARENT.mkdir(exist_ok=True)
    for attempt in itertools.count(1):
        folder = _DEFAULT_PARENT / (stamp if attempt == 1 else f"{stamp}-{attempt}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    return folder


def write_whole(path: Path, text: str) -> None:
    """Leave either the whole text at `path`, or what was there before."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

"""The output folder: claiming one without overwriting anything, and writing to it safely."""

import itertools
import os
import time
from pathlib import Path

from harness.core.errors import UsageError
from harness.store.schema import FILE

REPORT = "index.html"
FINDINGS = "findings.json"
REPRODUCERS = "reproducers"
RESERVE = ".run.reserve"
_OURS = (FILE, f"{FILE}-journal", REPORT, FINDINGS, REPRODUCERS, RESERVE)
_DEFAULT_PARENT = Path("reports")


def require_free(folder: Path) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise UsageError(f"--out: {folder} is not a folder")
    for name in _OURS:
        if os.path.lexists(folder / name):
            raise UsageError(
                f"--out: {folder} already holds {name}, and a run overwrites nothing; name another folder"
            )


def claim(folder: Path | None) -> Path:
    """Create the folder and its empty store. Of two runs that race for one folder, one gets an error."""
    try:
        folder = _new_folder() if folder is None else folder
        require_free(folder)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE).touch(exist_ok=False)
    except OSError as error:
        raise UsageError(f"--out: cannot create {error.filename}: {error.strerror}") from error
    return folder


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
        partial.write_text(text, encoding="utf-8", errors="backslashreplace")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

"""Keeps a run's folder of reproducers current. What someone has edited or added there stays."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from harness.core.finding import Finding
from harness.store.folder import REPRODUCERS, write_whole

# Lists the digests of the reproducers as they were written, which tells those that someone has edited.
_WRITTEN = ".run.reproducers"


def reproducer_path(finding: Finding) -> str:
    return f"{REPRODUCERS}/{finding.id}.py"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def write_reproducers(folder: Path, scripts: Mapping[str, str], *, are_all: bool = True) -> None:
    """`scripts` are by id. If they `are_all`, others go: a later job may have found a smaller case."""
    listing, home = folder / _WRITTEN, folder / REPRODUCERS
    written = set(listing.read_text().split()) if listing.exists() else set()
    for path in home.glob("*.py") if are_all else ():
        text = path.read_bytes().decode(errors="replace")
        if _digest(text) in written and scripts.get(path.stem) != text:
            path.unlink()
    if scripts:
        write_whole(listing, "\n".join(sorted(written | set(map(_digest, scripts.values())))))
        home.mkdir(exist_ok=True)
    for name, script in scripts.items():
        if not (path := home / f"{name}.py").exists():
            write_whole(path, script)

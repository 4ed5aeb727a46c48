"""Keeps a run's folder of reproducers current. What someone has edited or added there stays."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from harness.core.finding import Finding
from harness.reproducer import module, script
from harness.spec.backend import Backend
from harness.store.folder import REPRODUCERS, write_whole

# Lists the digests of the reproducers as they were written, which tells those that someone has edited.
_WRITTEN = ".run.reproducers"


def reproducer_path(finding: Finding) -> str:
    return f"{REPRODUCERS}/{finding.id}.py"


def module_path(finding: Finding) -> str | None:
    return f"{REPRODUCERS}/{finding.id}.mlir" if finding.module else None


def files_of(finding: Finding, backend: Backend, stem: str = "") -> dict[str, str]:
    """The texts of its script and its module, by their paths in the run's folder. `stem` replaces its id."""
    stem = stem or finding.id
    texts = {"py": script.render(finding, backend), "mlir": module.render(finding, backend, f"{stem}.mlir")}
    return {f"{REPRODUCERS}/{stem}.{suffix}": text for suffix, text in texts.items() if text}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def write_reproducers(folder: Path, files: Mapping[str, str], *, are_all: bool = True) -> None:
    """`files` are by path. If they `are_all`, others go: a later job may have found a smaller case."""
    listing, home = folder / _WRITTEN, folder / REPRODUCERS
    written = set(listing.read_text().split()) if listing.exists() else set()
    for path in [*home.glob("*.py"), *home.glob("*.mlir")] if are_all else ():
        text = path.read_bytes().decode(errors="replace")
        if _digest(text) in written and files.get(f"{REPRODUCERS}/{path.name}") != text:
            path.unlink()
    if files:
        write_whole(listing, "\n".join(sorted(written | set(map(_digest, files.values())))))
        home.mkdir(exist_ok=True)
    for name, text in files.items():
        if not (path := folder / name).exists():
            write_whole(path, text)

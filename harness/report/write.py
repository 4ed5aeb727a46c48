"""Writes every report of a run into its folder."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from harness.core.errors import RunError
from harness.report import findings_json, junit, markdown, page, reproducer, spreadsheet
from harness.report.history import Night
from harness.report.summary import Summary, reproducer_path, summarise
from harness.store.folder import (
    FINDINGS,
    FINDINGS_CSV,
    JUNIT,
    REPORT,
    REPRODUCERS,
    SUMMARY,
    SUPPORT_CSV,
    write_whole,
)
from harness.store.run import Run

# Lists the digests of the reproducers as they were written, which tells those that someone has edited.
_WRITTEN = ".run.reproducers"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def _write_reproducers(folder: Path, scripts: dict[str, str]) -> None:
    """A resumed run may find a smaller case, or another id. What someone has edited or added stays."""
    listing = folder / _WRITTEN
    written = set(listing.read_text().split()) if listing.exists() else set()
    for path in (folder / REPRODUCERS).glob("*.py"):
        text = path.read_bytes().decode(errors="replace")
        if _digest(text) in written and scripts.get(f"{REPRODUCERS}/{path.name}") != text:
            path.unlink()
    if scripts:
        write_whole(listing, "\n".join(sorted(written | set(map(_digest, scripts.values())))))
        (folder / REPRODUCERS).mkdir(exist_ok=True)
    for name, script in scripts.items():
        if not (folder / name).exists():
            write_whole(folder / name, script)


def write_reports(run: Run, earlier: Sequence[Night] = ()) -> Summary:
    summary = summarise(run)
    scripts = {
        finding.id: reproducer.render(finding, run.backends[finding.backend]) for finding in run.findings
    }
    try:
        write_whole(run.folder / FINDINGS, findings_json.render(run, summary))
        write_whole(run.folder / FINDINGS_CSV, spreadsheet.render_findings(run))
        write_whole(run.folder / SUPPORT_CSV, spreadsheet.render_support(run))
        write_whole(run.folder / JUNIT, junit.render(run, summary))
        write_whole(run.folder / SUMMARY, markdown.render(run, summary))
        _write_reproducers(run.folder, {reproducer_path(f): scripts[f.id] for f in run.findings})
        # The largest comes last, so that a disk that is nearly full still takes the rest.
        write_whole(run.folder / REPORT, page.render(run, summary, scripts, earlier))
    except OSError as error:
        ending = f"{run.facts['error']}\n" if run.facts.get("error") else ""
        raise RunError(
            f"{ending}cannot write the reports in {run.folder}: {error.strerror}. "
            "What was finished is stored there; `harness report` on that folder writes them"
        ) from error
    return summary

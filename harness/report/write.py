"""Writes every report of a run into its folder."""

from collections.abc import Sequence

from harness.core.errors import RunError
from harness.report import findings_json, junit, markdown, page, spreadsheet
from harness.report.history import Night
from harness.report.summary import Summary, summarise
from harness.reproducer.files import files_of, write_reproducers
from harness.store.folder import (
    FINDINGS,
    FINDINGS_CSV,
    JUNIT,
    REPORT,
    SUMMARY,
    SUPPORT_CSV,
    write_whole,
)
from harness.store.run import Run


def write_reports(run: Run, earlier: Sequence[Night] = ()) -> Summary:
    summary = summarise(run)
    files: dict[str, str] = {}
    for finding in run.findings:
        files |= files_of(finding, run.backends[finding.backend])
    try:
        write_whole(run.folder / FINDINGS, findings_json.render(run, summary))
        write_whole(run.folder / FINDINGS_CSV, spreadsheet.render_findings(run, summary))
        write_whole(run.folder / SUPPORT_CSV, spreadsheet.render_support(run, summary))
        write_whole(run.folder / JUNIT, junit.render(run, summary))
        write_whole(run.folder / SUMMARY, markdown.render(run, summary))
        write_reproducers(run.folder, files)
        # The largest comes last, so that a disk that is nearly full still takes the rest.
        write_whole(run.folder / REPORT, page.render(run, summary, files, earlier))
    except OSError as error:
        ending = f"{run.facts['error']}\n" if run.facts.get("error") else ""
        raise RunError(
            f"{ending}cannot write the reports in {run.folder}: {error.strerror}. "
            "What was finished is stored there; `harness report` on that folder writes them"
        ) from error
    return summary

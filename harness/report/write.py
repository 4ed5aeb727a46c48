"""Writes every report of a run into its folder."""

from harness.core.errors import RunError
from harness.report import findings_json, page, reproducer
from harness.report.summary import Summary, reproducer_path, summarise
from harness.store.folder import FINDINGS, REPORT, REPRODUCERS, write_whole
from harness.store.run import Run


def write_reports(run: Run) -> Summary:
    summary = summarise(run)
    scripts = {
        finding.id: reproducer.render(finding, run.backends[finding.backend]) for finding in run.findings
    }
    try:
        write_whole(run.folder / FINDINGS, findings_json.render(run, summary))
        write_whole(run.folder / REPORT, page.render(run, summary, scripts))
        for finding in run.findings:
            (run.folder / REPRODUCERS).mkdir(exist_ok=True)
            # A reproducer that is there may have been edited since.
            if not (path := run.folder / reproducer_path(finding)).exists():
                write_whole(path, scripts[finding.id])
    except OSError as error:
        raise RunError(
            f"cannot write the reports in {run.folder}: {error.strerror}. "
            "What was finished is stored there; `harness report` on that folder writes them"
        ) from error
    return summary

"""Run a sweep from Python, and load a run as pandas frames."""

import os
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

import pandas as pd

from harness.core.change import Change
from harness.core.errors import HarnessError, RunError, UsageError
from harness.report.diff import diff as changes_between
from harness.report.findings_json import findings_table
from harness.report.op_support import op_support
from harness.report.summary import Summary, summarise
from harness.report.write import write_reports
from harness.session.options import RunOptions
from harness.session.run import sweep
from harness.session.setup import resolve
from harness.store.run import Run, load_run

__all__ = ["HarnessError", "Results", "RunError", "UsageError", "diff", "load", "run"]

Folder = str | os.PathLike[str]


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """A stored run, with a pandas frame for each of its tables."""

    folder: Path
    # As `harness run` would exit: only 0 says that something was checked and nothing is new.
    exit_status: int
    # Why the run does not cover all that was asked.
    gaps: list[str]
    findings: pd.DataFrame
    changes: pd.DataFrame
    cases: pd.DataFrame
    coverage: pd.DataFrame
    jobs: pd.DataFrame
    stablehlo: pd.DataFrame

    def __repr__(self) -> str:
        return f"<Results in {self.folder}: exit status {self.exit_status}, {len(self.findings)} findings>"


def _frame(changes: Iterable[Change]) -> pd.DataFrame:
    return pd.DataFrame(map(astuple, changes), columns=[field.name for field in fields(Change)])


def _results(stored: Run, summary: Summary) -> Results:
    findings = findings_table(stored, summary)
    for column in ("reproducer", "mlir"):
        findings[column] = findings[column].map(lambda path: str(stored.folder / path), na_action="ignore")
    ops = [(row.backend, row.op, row.state, row.blocks) for row in op_support(summary.diagnosis)]
    return Results(
        folder=stored.folder,
        exit_status=summary.exit_status,
        gaps=summary.gaps,
        findings=findings,
        changes=_frame(summary.changes),
        cases=stored.cases,
        coverage=stored.coverage,
        jobs=stored.jobs,
        stablehlo=pd.DataFrame(ops, columns=["backend", "op", "state", "blocks"]),
    )


def run(**flags: object) -> Results:
    """`harness run`, with each flag as a keyword: `run(op=["cumsum", "sort"], max_size=2**14, resume=True)`.

    Raises UsageError for bad flags, specs or config.
    """

    def conclude(folder: Path) -> Results:
        stored = load_run(folder)
        results = _results(stored, write_reports(stored))
        if stored.facts["state"] == "interrupted":
            raise KeyboardInterrupt
        return results

    return sweep(resolve(RunOptions.parse(flags)), conclude)


def load(folder: Folder) -> Results:
    stored = load_run(Path(folder))
    return _results(stored, summarise(stored))


def diff(earlier: Folder, later: Folder) -> pd.DataFrame:
    """`harness diff`: a row for each change."""
    return _frame(changes_between(load_run(Path(earlier)), load_run(Path(later))))

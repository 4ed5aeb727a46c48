"""Writes `findings.json`, which outside scripts read."""

import json
from dataclasses import asdict

import pandas as pd

from harness.core.impact import impact_of
from harness.report.accuracy import accuracy_rows
from harness.report.causes import unsupported
from harness.report.culprits import Culprit
from harness.report.health import facts
from harness.report.op_support import op_support
from harness.report.summary import Summary
from harness.reproducer.files import module_path, reproducer_path
from harness.store.run import Run

FORMAT = 1


def findings_table(run: Run, summary: Summary) -> pd.DataFrame:
    """A row for each finding, as every format has it."""
    return run.findings_frame.assign(
        reproducer=[*map(reproducer_path, run.findings)],
        suspects=pd.Series([*map(summary.diagnosis.suspects, run.findings)], dtype=object),
        mlir=pd.Series([*map(module_path, run.findings)], dtype=object),
        impact=[*map(impact_of, run.findings)],
        seen_in=pd.Series(
            [[f"{d}/{m}" for d, m in summary.pairs[each.id]] for each in run.findings], dtype=object
        ),
    )


def _culprit(culprit: Culprit) -> dict[str, object]:
    return {
        "backend": culprit.backend,
        "op": culprit.op,
        "text": culprit.headline,
        "functions": culprit.functions,
        "findings": [finding.id for finding in culprit.findings],
    }


def render(run: Run, summary: Summary) -> str:
    rows = findings_table(run, summary).to_dict("records")
    states = {(each.backend, each.op): each.state for each in summary.table}
    document = {
        "format": FORMAT,
        "summary": {
            "ops": summary.ops,
            "cases": summary.cases,
            "max_size": summary.max_size,
            "verdicts": summary.verdicts,
            "complete": not summary.gaps,
            "gaps": summary.gaps,
            "notes": summary.notes,
            "against": summary.against,
        },
        "changes": [asdict(change) for change in summary.changes],
        "findings": [
            {
                **row,
                "output": finding.failure.output,
                "measure": finding.failure.measure and asdict(finding.failure.measure),
            }
            for row, finding in zip(rows, run.findings, strict=True)
        ],
        "culprits": [*map(_culprit, summary.diagnosis.culprits)],
        "stablehlo": [*map(asdict, op_support(summary.diagnosis))],
        "accuracy": [*map(asdict, accuracy_rows(run))],
        "backends": [{"name": name, "facts": facts(backend)} for name, backend in run.backends.items()],
        "unsupported": [asdict(cause) for cause in unsupported(run)],
        "coverage": [
            row | {"state": states[row["backend"], row["op"]]} for row in run.coverage.to_dict("records")
        ],
        "checks": run.checks.to_dict("records"),
    }
    return json.dumps(document, indent=1) + "\n"

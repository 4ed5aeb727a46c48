"""Writes `findings.json`, which outside scripts read."""

import json
from dataclasses import asdict

from harness.report.causes import unsupported
from harness.report.health import facts
from harness.report.summary import Summary
from harness.reproducer.files import reproducer_path
from harness.store.run import Run

FORMAT = 1


def render(run: Run, summary: Summary) -> str:
    rows = run.findings_frame.to_dict("records")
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
                "reproducer": reproducer_path(finding),
                "output": finding.failure.output,
                "measure": finding.failure.measure and asdict(finding.failure.measure),
            }
            for row, finding in zip(rows, run.findings, strict=True)
        ],
        "backends": [{"name": name, "facts": facts(backend)} for name, backend in run.backends.items()],
        "unsupported": [asdict(cause) for cause in unsupported(run)],
        "coverage": run.coverage.to_dict("records"),
        "checks": run.checks.to_dict("records"),
    }
    return json.dumps(document, indent=1) + "\n"

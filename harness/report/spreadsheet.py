"""Writes `findings.csv` and `support.csv`."""

import csv
import re

import pandas as pd

from harness.core.finding import VERDICTS
from harness.core.text import printable
from harness.report.findings_json import findings_table
from harness.report.summary import Summary
from harness.store.run import Run

# Where a formula could start. In many locales a spreadsheet splits at semicolons, even inside quotes, and
# some take the full-width signs too.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
# Without it, Excel does not read UTF-8.
_BYTE_ORDER_MARK = "\ufeff"


def as_text(value: object) -> object:
    """A cell on one line, with an apostrophe before anything that would start a formula."""
    if isinstance(value, list):
        value = " ".join(value)
    return _FORMULA.sub(r"\1'", printable(" ".join(value.split()))) if isinstance(value, str) else value


def render(frame: pd.DataFrame) -> str:
    return _BYTE_ORDER_MARK + frame.map(as_text).to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)


def render_findings(run: Run, summary: Summary) -> str:
    return render(findings_table(run, summary))


def render_support(run: Run, summary: Summary) -> str:
    keys, numbers = ["op", "backend"], [*VERDICTS, "max_size", "jobs_left"]
    rows = [(each.op, each.backend, each.state, [f.id for f in each.findings]) for each in summary.table]
    table = pd.DataFrame(rows, columns=[*keys, "state", "findings"])
    counts = run.coverage.set_index(keys)[numbers].reindex(
        pd.MultiIndex.from_frame(table[keys]), fill_value=0
    )
    return render(table.join(counts.reset_index(drop=True)))

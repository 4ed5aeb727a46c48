"""Writes `summary.md`, for a CI job's page or a comment on a pull request."""

import re
from collections import Counter
from collections.abc import Sequence

from harness.core.change import tally
from harness.core.text import names_text, one_line
from harness.report.changes import about
from harness.report.culprits import Culprit
from harness.report.summary import Summary
from harness.report.support import STATES
from harness.store.run import Run

# With at most 300 characters of text in each, these stay well within a comment's 65,536.
_MOST_ROWS = 60
_MOST_GAPS = 10
_MOST_CULPRITS = 10
# These have a column even where no op has them.
_ALWAYS = ("new", "known", "pass")


def code_span(text: str) -> str:
    """A code span, in which no link, mention or markup comes alive."""
    line = one_line(text, 300)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line or ' '}`"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    # A backslash of the text must not cancel the one that keeps a bar inside its cell.
    cells = ([re.sub(r"(\\*)\|", r"\1\1\\|", cell) for cell in row] for row in rows)
    return ["", *(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *cells))]


def _culprits(culprits: Sequence[Culprit]) -> list[str]:
    lines = ["", "**Fix first:**", ""] if culprits else []
    for number, each in enumerate(culprits[:_MOST_CULPRITS], 1):
        texts = map(code_span, (each.headline, each.backend, names_text(each.functions)))
        lines.append("{}. {} on {}: {}".format(number, *texts))
    rest = culprits[_MOST_CULPRITS:]
    return [*lines, "", f"The report has {len(rest):,} more."] if rest else lines


def render(run: Run, summary: Summary) -> str:
    lines = [f"### {summary.headline}", "", f"{summary.extent}."]
    lines += _culprits(summary.diagnosis.culprits)
    if summary.against:
        lines += ["", f"Against {code_span(' and '.join(summary.against))}: {tally(summary.changes)}."]
    if summary.gaps:
        lines += ["", "**Incomplete:**", "", *(f"- {code_span(gap)}" for gap in summary.gaps[:_MOST_GAPS])]
    changes = summary.changes or [about("new", f) for f in run.findings if f.failure.status == "new"]
    if changes:
        rows = [[c.what, *map(code_span, (c.id or c.op, c.backend, c.text))] for c in changes[:_MOST_ROWS]]
        lines += _table(["Change", "Finding or op", "Backend", "What"], rows)
        lines += ["", f"The report has {len(changes) - _MOST_ROWS:,} more."] * (len(changes) > _MOST_ROWS)
    counts = Counter((each.backend, each.state) for each in summary.table)
    shown = [each for each in STATES if each.name in (*_ALWAYS, *(state for _, state in counts))]
    rows = [
        [code_span(name), code_span(backend.title), *(f"{counts[name, each.name]:,}" for each in shown)]
        for name, backend in run.backends.items()
    ]
    lines += _table(["Ops on", "Version", *(each.label.capitalize() for each in shown)], rows) if rows else []
    return "\n".join([*lines, "", code_span(run.facts["command"]), ""])

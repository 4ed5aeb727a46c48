"""A finding as Markdown for a bug tracker. What a user or a backend wrote is always set as code."""

import re
from collections.abc import Collection

from harness.core.finding import Finding
from harness.core.text import printable
from harness.report.health import versions
from harness.report.markdown import code_span
from harness.report.support import Pair, pairs_text
from harness.store.run import Run

# GitHub takes 65,536 characters in all, and the report has the rest of the output.
_OUTPUT = 4000


def _block(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _comparison(finding: Finding) -> str:
    rows = [("", "expected", "actual", "")] + [
        (row.where, row.expected, row.actual, "<- differs" * row.differs) for row in finding.failure.excerpt
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def render(
    run: Run, finding: Finding, title: str, call: str, reproducer: str, pairs: Collection[Pair]
) -> str:
    backend, failure = run.backends[finding.backend], finding.failure
    parts = [f"## {code_span(title)}", _block(printable(finding.message))]
    parts += ["### Smallest call", _block(call, "python")]
    if failure.excerpt:
        parts += ["### Expected and actual", _block(printable(_comparison(finding)))]
    parts += ["### Reproducer", "It exits 0 once the fault is fixed.", _block(reproducer, "python")]
    if failure.output.strip():
        parts += ["### Last output", _block(printable(failure.output[-_OUTPUT:]))]
    environment = {
        "Versions": versions(backend),
        "Devices": f"{backend.platform}: {', '.join(backend.devices)}",
        "Seen in": pairs_text(pairs),
        "Reference": run.reference.title if run.reference else f"NumPy {run.facts['numpy']}",
        "Found by": f"array-conformance-harness {run.facts['harness']}, as {finding.id}",
    }
    parts += [
        "### Environment",
        "\n".join(f"- {label}: {code_span(text)}" for label, text in environment.items()),
    ]
    return "\n\n".join(parts) + "\n"

"""`harness replay`"""

from argparse import Namespace

from harness.core.finding import Finding, Verdict
from harness.core.text import printable
from harness.session.replay import replay
from harness.store.run import load_run


def _show(finding: Finding, backend: str, verdict: Verdict) -> int:
    """Returns the exit status that this finding alone would give."""
    # A fault on record is there all the same where no entry names it.
    alike = (
        f
        for f in verdict.failures
        if finding.failure.is_on_record and not f.entry and f.kind == finding.failure.kind
    )
    failure = verdict.showing(finding.failure.as_new()) or verdict.new or next(alike, None)
    if failure is not None:
        text = f"{finding.id} fails on {backend}: {failure.kind}: {failure.detail}"
        print(printable(f"{text}\n{failure.output}".rstrip()))
        return 1
    if verdict.name in ("pass", "fail"):
        others = "".join(
            dict.fromkeys(
                f", apart from {other.entry or 'what the control shares'}" for other in verdict.failures
            )
        )
        print(printable(f"{finding.id} passes on {backend}{others}"))
        return 0
    print(printable(f"{finding.id} is {verdict.name} on {backend}: {verdict.reason}"))
    return 3


def main(arguments: Namespace) -> int:
    statuses = {
        _show(*each) for each in replay(load_run(arguments.run), arguments.finding, arguments.options)
    }
    return 1 if 1 in statuses else max(statuses)

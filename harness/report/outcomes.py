"""A run as one test for each backend and op, for JUnit XML and pytest."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from harness.core.change import Change
from harness.core.finding import Finding
from harness.core.text import count, one_line
from harness.report.summary import Summary, on_record_text, replay_command
from harness.report.support import STATES
from harness.reproducer.files import reproducer_path
from harness.store.run import Run

# Gravest first.
Result = Literal["failed", "error", "unfinished", "fixed", "known", "passed", "skipped"]


@dataclass(frozen=True)
class Outcome:
    """One test's result."""

    backend: str
    op: str
    result: Result
    message: str = ""
    details: str = ""
    seconds: float = 0.0


def _details(run: Run, finding: Finding) -> str:
    lines = [
        f"{finding.id}: {finding.failure.kind}: {finding.message}",
        f"dtypes: {', '.join(finding.dtypes)}; modes: {', '.join(finding.modes)}",
        f"reproducer: {run.folder / reproducer_path(finding)}",
        replay_command(run, finding),
    ]
    return "\n".join([*lines, finding.failure.output]).rstrip()


def _verdict(run: Run, findings: list[Finding], changes: list[Change]) -> tuple[Result, str, str] | None:
    texts = {change.id: change.text for change in changes}
    new = [finding for finding in findings if finding.failure.status == "new"]
    failing = [f"{finding.failure.kind}: {texts.get(finding.id, finding.message)}" for finding in new]
    if failing := failing + [change.text for change in changes if change.what == "lost"]:
        return "failed", " | ".join(failing), "\n\n".join(_details(run, finding) for finding in new)
    if fixed := [f"{change.id}: {change.text}" for change in changes if change.what == "fixed"]:
        return "fixed", " | ".join(fixed), ""
    known = [f for f in findings if f.failure.status == "known"]
    reasons = [f"{f.failure.entry or f.id}: {on_record_text(run, f)}" for f in known]
    return ("known", " | ".join(reasons), "") if known else None


def outcomes(run: Run, summary: Summary) -> list[Outcome]:
    findings, changes = defaultdict(list), defaultdict(list)
    for finding in run.findings:
        for op in (finding.case.op, *finding.other_ops):
            findings[finding.backend, op].append(finding)
    for change in summary.changes:
        changes[change.backend, change.op].append(change)
    errors = run.jobs[run.jobs["state"] == "failed"].groupby(["backend", "op"])["error"].first().to_dict()
    seconds = run.jobs.astype({"seconds": float}).groupby(["backend", "op"])["seconds"].sum().to_dict()
    reasons = run.groups[run.groups["reason"] != ""].groupby(["backend", "op"])["reason"].first().to_dict()
    rows = {(row["backend"], row["op"]): row for row in run.coverage.to_dict("records")}
    lost = [(change.backend, change.op) for change in summary.changes if change.what == "lost"]
    states, found = {(each.backend, each.op): each.state for each in summary.table}, []
    for key in sorted({*states, *lost} - (run.elsewhere - rows.keys())):
        row, verdict = rows.get(key, defaultdict(int)), _verdict(run, findings[key], changes[key])
        state = states.get(key, "not-run")
        if key in errors and not (verdict and verdict[0] == "failed"):
            verdict = "error", "the harness could not do a job", errors[key]
        elif state == "unfinished" and not (verdict and verdict[0] == "failed"):
            verdict = (
                "unfinished",
                f"{count(row['pass'], 'case')} passed; {count(row['jobs_left'], 'job')} did not run",
                "",
            )
        elif verdict is None and state == "fail":
            verdict = "failed", "cases failed, and the run does not say under which finding", ""
        elif verdict is None and state in ("pass", "partial", "intended"):
            verdict = (
                "passed",
                count(row["pass"], "case") + "; other calls are unsupported" * (state == "partial"),
                "",
            )
        elif verdict is None:
            why = next(each.label for each in STATES if each.name == state)
            verdict = "skipped", f"{why}: {one_line(reasons[key])}" if key in reasons else why, ""
        assert verdict is not None
        found.append(Outcome(key[0], key[1], *verdict, seconds.get(key, 0.0)))
    return found

"""`harness report`, and the end of `harness run`."""

import contextlib
import shutil
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from rich.console import Console

from harness.core.change import Change, tally
from harness.core.finding import FATAL, Finding, Origin
from harness.core.impact import gravity, impact_of
from harness.core.text import count, names_text, one_line, printable
from harness.report.accuracy import accuracy_rows
from harness.report.causes import shared_errors
from harness.report.culprits import Culprit
from harness.report.history import Night, latest_and_earlier
from harness.report.public import write_public
from harness.report.summary import Summary, on_record_text, ops_text, replay_command
from harness.report.support import pairs_text
from harness.report.write import write_reports
from harness.reproducer.files import module_path, reproducer_path
from harness.spec.stock import is_stock
from harness.store.folder import REPORT
from harness.store.run import Run, load_run

_STYLES = {"new": "bold red", "known": "yellow", "intended": "dim"}
_CHANGE_STYLES = {"fixed": "green", "not run": "dim"}
_CONTROLS: dict[Origin, str] = {"jax": "stock JAX", "reference": "the reference"}
_OUTPUT_LINES = 4
# More known and intended findings than this would fill a screen.
_MOST_ON_RECORD = 24
_MOST_CULPRITS = 10
_MOST_ACCURACY_ROWS = 10


def say(text: str, style: str = "") -> None:
    if sys.stdout.isatty():
        Console(markup=False, emoji=False, highlight=False, soft_wrap=True).print(
            printable(text), style=style
        )
    else:
        print(printable(text))


def _program() -> list[str]:
    """How to start this harness from the user's shell, whose PATH need not have its environment."""
    script = Path(sys.executable).with_name("harness")
    if shutil.which("harness") == str(script):
        return ["harness"]
    if not script.exists():
        return [sys.executable, "-m", "harness"]
    # The current directory may be outside the script's, or may have been deleted during the run.
    with contextlib.suppress(ValueError, FileNotFoundError):
        return [f"./{script.relative_to(Path.cwd())}"]
    return [str(script)]


def _show(run: Run, finding: Finding, summary: Summary) -> None:
    failure, diagnosis = finding.failure, summary.diagnosis
    change = next((c.text for c in summary.changes if (c.what, c.id) == ("changed", finding.id)), "")
    status = "changed" if change else failure.status
    title = f"{status} {failure.kind} in {ops_text(finding)} on {finding.backend}"
    if (
        failure.status == "new"
        and failure.origin != "backend"
        and not is_stock(run.backends[finding.backend])
    ):
        title += f", as on {_CONTROLS[failure.origin]}"
    text = change or finding.message if failure.status == "new" else on_record_text(run, finding)
    say(f"{title}: {text}", _STYLES[failure.status])
    if failure.status != "new" and one_line(finding.message, 300) not in text:
        say(f"    {finding.message}")
    if failure.status == "new":
        say(f"    {impact_of(finding)}; seen in {pairs_text(summary.pairs[finding.id])}")
        # The whole tail is in the report; Python's dump of every thread says little in four lines.
        output = failure.output.partition("Fatal Python error")[0] if failure.kind != "error" else ""
        for line in output.strip().splitlines()[-_OUTPUT_LINES:]:
            say(f"    | {line[:200]}", "dim")
        if suspects := diagnosis.suspects_text(finding):
            say(f"    suspects: {suspects}")
        say(f"    reproducer: {run.folder / reproducer_path(finding)}")
        if module := module_path(finding):
            say(f"    module: {run.folder / module}")
    say(f"    {replay_command(run, finding, _program())}")


def show_changes(changes: Sequence[Change], kinds: Collection[str]) -> None:
    skipped = [change for change in changes if change.what == "not run"]
    if len(skipped) > _MOST_ON_RECORD:
        say(f"not run: {names_text(list(dict.fromkeys(change.op for change in skipped)))}", "dim")
        kinds = set(kinds) - {"not run"}
    for change in (change for change in changes if change.what in kinds):
        name = f"{change.id or change.op} on {change.backend}"
        say(f"{change.what}: {name}: {change.text}", _CHANGE_STYLES.get(change.what, "bold red"))


def _show_culprits(run: Run, culprits: Sequence[Culprit]) -> None:
    say("Fix first:", "bold")
    for number, each in enumerate(culprits[:_MOST_CULPRITS], 1):
        where = f" on {each.backend}" if len(run.backends) > 1 else ""
        line = f"{number:3}. {each.headline}{where} ({names_text(each.functions, 4)})"
        say(line, _STYLES["new" if each.is_new else "known"])
    say(f"     The report has {len(culprits) - _MOST_CULPRITS} more.\n" if culprits[_MOST_CULPRITS:] else "")


def _show_accuracy(run: Run) -> None:
    """The worst few, and all whose errors lean."""
    rows = accuracy_rows(run)
    shown = [row for place, row in enumerate(rows) if place < _MOST_ACCURACY_ROWS or row.leans]
    if rows:
        say("Accuracy:", "bold")
        for row in shown:
            where = f" on {row.backend}" if len(run.backends) > 1 else ""
            say(f"    {row.op} in {row.dtype}{where}: {row.text}")
        say(f"    The report has {len(rows) - len(shown)} more.\n" if len(rows) > len(shown) else "")


def _show_new(run: Run, summary: Summary) -> set[str]:
    """One finding stands for those of its culprit, or of its error. The most urgent comes last.

    Gives the ids of those that were shown.
    """
    diagnosis = summary.diagnosis
    blamed = [(each, [f for f in each.findings if f.failure.status == "new"]) for each in diagnosis.culprits]
    explained = {finding.id for _, findings in blamed for finding in findings}
    others = [f for f in run.findings if f.failure.status == "new" and f.id not in explained]
    shared = shared_errors(others)
    gathered = {finding.id for _, findings in shared for finding in findings}
    alone = sorted((finding for finding in others if finding.id not in gathered), key=gravity, reverse=True)
    for finding in alone:
        _show(run, finding, summary)
    for cause, findings in shared:
        _show(run, findings[0], summary)
        say(f"    The same error in {count(len(cause.ops), 'op')}: {names_text(cause.ops)}", "bold")
    for culprit, findings in reversed(blamed):
        if findings:
            _show(run, findings[0], summary)
        if rest := sorted({finding.case.op for finding in findings[1:]}):
            more = count(len(findings) - 1, "more finding")
            say(f"    {culprit.op} is behind {more}, in {names_text(rest)}", "bold")
    return {each.id for each in alone} | {findings[0].id for _, findings in (*shared, *blamed) if findings}


def conclude(folder: Path, earlier: Sequence[Night] = (), *, is_public: bool = False) -> int:
    """Write a stored run's reports, show its findings, and return its exit status."""
    run = load_run(folder)
    summary = write_reports(run, earlier)
    if culprits := summary.diagnosis.culprits:
        _show_culprits(run, culprits)
    _show_accuracy(run)
    on_record = [finding for finding in run.findings if finding.failure.status != "new"]
    if len(on_record) > _MOST_ON_RECORD:
        theirs = Counter(f.failure.origin for f in on_record if not is_stock(run.backends[f.backend]))
        whose = "".join(
            f", {theirs[origin]} of them as on {name}" for origin, name in _CONTROLS.items() if theirs[origin]
        )
        say(
            f"{len(on_record)} findings are on record{whose}; the report has each with its replay command.",
            "dim",
        )
        # Whoever is at fault, these end a user's program.
        on_record = [finding for finding in on_record if finding.failure.kind in FATAL]
    for finding in on_record:
        _show(run, finding, summary)
    shown = _show_new(run, summary)
    show_changes(
        [change for change in summary.changes if change.id not in shown],
        ("changed", "lost", "fixed", "not run"),
    )
    for note in summary.notes:
        say(note, "dim")
    sys.stdout.flush()
    for gap in summary.gaps:
        print(f"harness: {printable(gap)}", file=sys.stderr)
    counts = summary.findings
    say(f"\n{summary.headline} ({counts['known']} known, {counts['intended']} intended).", "bold")
    if culprits:
        say(f"First to fix: {culprits[0].headline}.", "bold")
    if summary.against:
        say(f"Against {' and '.join(summary.against)}: {tally(summary.changes)}.")
    say(f"{summary.extent}.")
    say(f"Report: {folder / REPORT}")
    if is_public:
        say(f"To publish: {' and '.join(map(str, write_public(run, summary)))}")
    return summary.exit_status


def main(arguments: Namespace) -> int:
    conclude(*latest_and_earlier(arguments.runs), is_public=arguments.public)
    return 0

"""`harness replay`"""

from argparse import Namespace

from harness.core.finding import Finding, Verdict
from harness.core.text import printable
from harness.report.health import versions
from harness.reproducer.files import files_of
from harness.session.progress import warn
from harness.session.replay import Retried, replay
from harness.store.folder import REPRODUCERS, write_whole
from harness.store.run import Run, load_run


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


def _hand_over(run: Run, retried: Retried, minimised: Finding) -> None:
    """The run's own record and files stay as they are."""
    print(printable(f"minimised: {minimised.message}"))
    if module := minimised.module:
        suspects = ", ".join(dict.fromkeys(use.op for use in module.suspects)) if module.is_proven else ""
        print(printable(f"    suspects: {suspects or 'none'}. {module.remark}"))
    files = files_of(minimised, retried.backend.for_the_record(), f"{retried.finding.id}-minimised")
    try:
        (run.folder / REPRODUCERS).mkdir(exist_ok=True)
        for name, text in files.items():
            if not (path := run.folder / name).exists():
                write_whole(path, text)
            print(printable(f"    {path}"))
    except OSError as error:
        warn(f"harness: cannot write the minimised reproducer in {run.folder}: {error.strerror}")


def main(arguments: Namespace) -> int:
    run, statuses = load_run(arguments.run), set()
    told = set[str]()
    for each in replay(run, arguments.finding, arguments.options):
        if each.backend.name not in told:
            told.add(each.backend.name)
            now, then = versions(each.backend), versions(run.backends[each.finding.backend])
            warn(f"Replaying on {now}" + ("" if now == then else f". The run had {then}"))
        statuses.add(_show(each.finding, each.backend.name, each.verdict))
        if each.minimised:
            _hand_over(run, each, each.minimised)
    return 1 if 1 in statuses else max(statuses)

"""`harness replay`"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from harness.checks.leak import Soak
from harness.cli import settings
from harness.core.errors import RunError, UsageError
from harness.core.finding import Finding
from harness.core.text import printable, unknown
from harness.engine.events import JobFailed, Replayed
from harness.engine.job import Replay
from harness.engine.pool import Pool
from harness.spec.backend import Target
from harness.spec.config import Config, load_config
from harness.store.run import Run, load_run


def chosen_findings(run: Run, ids: Sequence[str]) -> list[Finding]:
    if not ids:
        if new := [finding for finding in run.findings if finding.failure.status == "new"]:
            return new
        raise UsageError(f"{run.folder} has no new finding; give the id of a known or intended one")
    chosen: dict[str, Finding] = {}
    for start in ids:
        matches = {finding.id: finding for finding in run.findings if finding.id.startswith(start)}
        if not matches:
            raise UsageError(unknown("finding", start, [finding.id for finding in run.findings]))
        chosen |= matches
    return list(chosen.values())


def references(run: Run, config: Config) -> list[Target]:
    """The run's --reference, if it had one."""
    return [settings.stored_reference(run.reference.target, config)] if run.reference else []


def _target(run: Run, finding: Finding, flags: Namespace) -> Target:
    stored, config = run.backends[finding.backend].target, load_config(flags.config)
    if flags.backend:
        other = settings.target(flags.backend, flags, config)
        stored = replace(other, timeout=stored.timeout, memory_limit=stored.memory_limit)
    return settings.stored_target(stored, flags, config)


def main(flags: Namespace) -> int:
    run, config = load_run(flags.run), load_config(flags.config)
    statuses = set()
    with Pool(1) as pool:
        for finding in chosen_findings(run, flags.finding):
            backend, *reference = pool.start([_target(run, finding, flags), *references(run, config)])
            has_dtype = finding.case.dtype in (*backend.dtypes, *backend.troubles)
            if finding.case.mode not in backend.modes or not has_dtype:
                raise UsageError(
                    f"{backend.name} cannot run {finding.case.dtype} in {finding.case.mode} mode"
                )
            soak = Soak(run.facts["patience"])
            for event in pool.run(
                [
                    Replay(
                        finding.id,
                        backend,
                        run.specs[finding.case.op],
                        run.entries,
                        finding.as_new(),
                        soak,
                        *reference,
                    )
                ]
            ):
                if isinstance(event, JobFailed):
                    raise RunError(event.error)
                assert isinstance(event, Replayed)
                statuses.add(_show(finding, backend.name, event))
    return 1 if 1 in statuses else max(statuses)


def _show(finding: Finding, backend: str, event: Replayed) -> int:
    verdict = event.verdict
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

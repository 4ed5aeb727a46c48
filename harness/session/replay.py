"""Runs the cases of stored findings again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.checks.leak import LeakRepeats
from harness.core.errors import RunError, UsageError
from harness.core.finding import Finding, Verdict
from harness.core.text import unknown
from harness.execution.events import JobFailed, Replayed
from harness.execution.pool import Pool
from harness.plan.job import Replay
from harness.session import settings
from harness.session.options import ReplayOptions
from harness.spec.backend import Target
from harness.spec.config import Config, load_config
from harness.store.run import Run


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


def _target(run: Run, finding: Finding, options: ReplayOptions) -> Target:
    stored, config = run.backends[finding.backend].target, load_config(options.config)
    if options.backend:
        other = settings.target(options.backend, options, config)
        stored = replace(other, timeout=stored.timeout, memory_limit=stored.memory_limit)
    return settings.stored_target(stored, options, config)


def replay(run: Run, ids: Sequence[str], options: ReplayOptions) -> Iterator[tuple[Finding, str, Verdict]]:
    """Each finding, with the name of the backend that it was tried on and the verdict there."""
    config = load_config(options.config)
    with Pool(1) as pool:
        for finding in chosen_findings(run, ids):
            backend, *reference = pool.start([_target(run, finding, options), *references(run, config)])
            case, repeats = finding.case, LeakRepeats(run.facts["patience"])
            if case.mode not in backend.modes or case.dtype not in (*backend.dtypes, *backend.troubles):
                raise UsageError(f"{backend.name} cannot run {case.dtype} in {case.mode} mode")
            spec = run.specs[case.op]
            task = Replay(finding.id, backend, spec, run.entries, finding.as_new(), repeats, *reference)
            for event in pool.run([task]):
                if isinstance(event, JobFailed):
                    raise RunError(event.error)
                assert isinstance(event, Replayed)
                yield finding, backend.name, event.verdict

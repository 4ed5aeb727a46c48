"""Runs the cases of stored findings again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from harness.checks.leak import LeakRepeats
from harness.core.errors import RunError, UsageError
from harness.core.finding import Finding, Verdict
from harness.core.modes import BASIC_MODES
from harness.core.profiles import PROFILES
from harness.core.text import unknown
from harness.execution.events import Ending, JobFailed, Minimised, Replayed
from harness.execution.pool import Pool
from harness.plan.job import Minimising, Replay, Task
from harness.plan.planner import Selection, spaces_of
from harness.session import settings
from harness.session.options import ReplayOptions
from harness.spec.backend import Backend, Target
from harness.spec.config import Config, load_config
from harness.store.failed_cases import failed_cases
from harness.store.run import Run
from harness.triage.results import smallest_failed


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


@dataclass(frozen=True)
class Retried:
    """What came of one finding."""

    finding: Finding
    # Where it was tried.
    backend: Backend
    verdict: Verdict
    minimised: Finding | None = None


def _answer(pool: Pool, task: Task) -> Ending:
    (event,) = pool.run([task])
    if isinstance(event, JobFailed):
        raise RunError(event.error)
    assert isinstance(event, Ending)
    return event


def _minimising(run: Run, replayed: Replay) -> Minimising | None:
    """None if the run has minimised the finding, or its case cannot be."""
    finding, backend, case = replayed.finding, replayed.backend, replayed.finding.case
    is_left = finding.is_brief or finding.provisional or finding.failure.is_on_record
    if not is_left or case.probe != "values":
        return None
    facts, modes = run.facts, (*BASIC_MODES, *finding.modes)
    selection = Selection(
        [replayed.spec], {}, PROFILES[facts["profile"]], 0, facts.get("max_size"), modes=modes
    )
    if (space := next(spaces_of(selection, backend), None)) is None:
        return None
    failed = [
        each for each in smallest_failed(failed_cases(run.folder)).get(finding.id, ()) if each.op == case.op
    ]
    recipe = next(filter(space.knows, filter(None, [finding.recipe, *failed])), None)
    space = replace(space, cap=max(space.cap, case.elements))
    return Minimising(finding.id, backend, space, run.entries, finding, recipe, reference=replayed.reference)


def replay(run: Run, ids: Sequence[str], options: ReplayOptions) -> Iterator[Retried]:
    """A finding that is named, and still fails on its own backend, is minimised unless its run did that."""
    config = load_config(options.config)
    with Pool(1) as pool:
        for finding in chosen_findings(run, ids):
            backend, *reference = pool.start([_target(run, finding, options), *references(run, config)])
            case, repeats = finding.case, LeakRepeats(run.facts["patience"])
            if not backend.has_mode(case.mode) or case.dtype not in (*backend.dtypes, *backend.troubles):
                raise UsageError(f"{backend.name} cannot run {case.dtype} in {case.mode} mode")
            spec = run.specs[case.op]
            task = Replay(finding.id, backend, spec, run.entries, finding.as_new(), repeats, *reference)
            answer, smaller = _answer(pool, task), None
            assert isinstance(answer, Replayed)
            is_asked = ids and not options.backend and answer.verdict.showing_fault(finding.failure)
            if is_asked and (minimising := _minimising(run, task)):
                ending = _answer(pool, minimising)
                assert isinstance(ending, Minimised)
                smaller = ending.finding
            yield Retried(finding, backend, answer.verdict, smaller)

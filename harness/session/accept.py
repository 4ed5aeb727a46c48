"""Brings an expectations file up to date with a run: adds its new faults, and removes the fixed ones."""

import contextlib
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harness.core.coverage import Coverage
from harness.core.errors import RunError, UsageError
from harness.core.expected import ExpectedFault
from harness.core.finding import Finding
from harness.core.profiles import PROFILES
from harness.core.text import count, names_text, one_line
from harness.execution.pool import Pool
from harness.generate.arrays import expand_all
from harness.known.accepted import Accepted
from harness.plan.planner import Selection
from harness.report.changes import changes_of
from harness.session import settings
from harness.session.acceptance import Acceptance, OutOfTime
from harness.session.options import AcceptOptions
from harness.session.progress import warn
from harness.session.replay import chosen_findings, references
from harness.session.run import fit_to_devices, uninterrupted
from harness.spec import expectations, recorded
from harness.spec.config import Config, load_config
from harness.spec.expectations_text import drafts, with_coverage
from harness.store.coverage import with_coverage_of
from harness.store.failed_cases import failed_cases
from harness.store.folder import write_whole
from harness.store.run import Run
from harness.triage.bounding import lacks_limits

Faults = dict[str, ExpectedFault]

# The rest of a budget is for stopping the drivers and writing the file.
_SHARE_FOR_PROBES = 0.9


def _read(path: Path) -> tuple[Faults, Coverage]:
    if not path.exists():
        return {}, {}
    file = expectations.read(path)
    return {each.id: each for each in file.faults}, file.coverage


def _was_taken(run: Run, finding: Finding, fault: ExpectedFault | None) -> bool:
    """Whether an `accept` since the run has put the finding in the file, as one that was cut short has."""
    if fault is None or not fault.finding.is_spread_known:
        return False
    then, now = run.expected.get(fault.id), fault.finding
    is_newer = then is None or (then.bounds, then.finding) != (fault.bounds, now)
    is_as_wide = {*finding.dtypes, *finding.modes} <= {*now.dtypes, *now.modes}
    classified = Accepted([fault]).classify(finding.failure, finding.case, expand_all(finding.case))
    return is_newer and is_as_wide and classified.accepted is not None


def _probed(
    run: Run, findings: list[Finding], faults: Faults, options: AcceptOptions, config: Config
) -> tuple[Acceptance, int]:
    """What was finished, and the exit status if that is not all."""
    facts = run.facts
    selection = Selection(
        list(run.specs.values()),
        run.entries,
        PROFILES[facts["profile"]],
        facts["seed"],
        facts.get("max_size"),
        facts.get("dtypes", ()),
        facts.get("modes", ()),
    )
    done = [finding.id for finding in findings if _was_taken(run, finding, faults.get(finding.id))]
    names = dict.fromkeys(finding.backend for finding in findings)
    targets = [settings.stored_target(run.backends[name].target, options, config) for name in names]
    jobs = options.jobs or config.jobs
    size = settings.driver_count(config.model_copy(update={"profile": facts["profile"], "jobs": jobs}))
    with Pool(min(size, len(findings))) as pool:
        backends = pool.start([*targets, *references(run, config)])
        fit_to_devices(pool, backends, jobs)
        reference = backends.pop() if run.reference else None
        deadline = options.budget and options.started + options.budget * _SHARE_FOR_PROBES
        acceptance = Acceptance(pool, selection, backends, reference, faults.values(), warn, deadline)
        try:
            if unsettled := acceptance.settle(findings, failed_cases(run.folder), options.sweeps, done):
                warn(f"harness: the last sweep still found more in {names_text(unsettled)}; raise --sweeps")
        except (KeyboardInterrupt, OutOfTime, RunError) as error:
            is_interrupt = isinstance(error, KeyboardInterrupt)
            why = "interrupted" if is_interrupt else str(error) or "the budget ran out"
            left = [finding.id for finding in findings if finding.id not in acceptance.probed]
            rest = (
                f"not yet accepted: {names_text(left)}"
                if left
                else "other seeds may still meet more of these faults"
            )
            warn(f"harness: {why}. What was finished is kept; {rest}. Run the same command to go on")
            return acceptance, 130 if is_interrupt else 3
    return acceptance, 0


def _write(
    path: Path, faults: Faults, coverage: Coverage, unchanged: set[str], renamed: Mapping[str, str]
) -> None:
    entries = {name: expectations.fields_of(each) for name, each in faults.items()}
    document = expectations.read(path).document if path.exists() else None
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder) / path.name
        for text in drafts(document, entries, unchanged, renamed):
            with contextlib.suppress(UsageError):
                write_whole(trial, text)
                if (draft := expectations.read(trial)).coverage != coverage:
                    text = with_coverage(draft.document, expectations.coverage_fields(coverage))
                    write_whole(trial, text)
                read, covered = _read(trial)
                if {
                    name: expectations.fields_of(each) for name, each in read.items()
                } == entries and covered == coverage:
                    return write_whole(path.resolve(), text)
    raise RunError(f"could not write a text that reads back as these faults; {path} is unchanged")


def _over(run: Run) -> dict[str, str]:
    """The expected faults that can no longer show, and why."""
    lost = {name for name, recheck in run.rechecks.items() if recheck.presence == "lost"}
    over = dict.fromkeys(lost - {finding.id for finding in run.findings}, "its case is now unsupported")
    return over | {change.id: "it is fixed" for change in changes_of(run) if change.what == "fixed"}


def _line(verb: str, each: ExpectedFault) -> str:
    reason = f" (reason: {one_line(each.reason)})" if each.reason else ""
    return f"{verb} {each.id}: {one_line(each.finding.message)}{reason}"


def _to_accept(run: Run, ids: Sequence[str], before: Faults, say: Callable[[str], None]) -> list[Finding]:
    listed = chosen_findings(run, ids) if ids else run.findings
    for start in ids:
        if len(matches := [finding.id for finding in listed if finding.id.startswith(start)]) > 1:
            say(f"{start} matches {count(len(matches), 'finding')}: {', '.join(matches)}")
        elif matches != [start]:
            say(f"{start} matches {matches[0]}")
    if ids and all(finding.failure.is_on_record for finding in listed):
        raise UsageError(f"{listed[0].id} is {listed[0].failure.status} already, and fails no run")

    def is_due(finding: Finding) -> bool:
        old = before.get(finding.id)
        return finding.failure.status == "new" or bool(
            finding.failure.accepted and (not old or lacks_limits(old))
        )

    return [finding.as_new() for finding in listed if is_due(finding)]


def _coverage_lines(before: Coverage, now: Coverage) -> Iterator[str]:
    for backend, ops in now.items():
        if ops != before.get(backend):
            lacking = sorted(op for op, pairs in ops.items() if pairs is None)
            text = f"recorded the coverage of {backend}: {count(len(ops) - len(lacking), 'op')} supported"
            yield (text + (f", and {len(lacking)} unsupported ({names_text(lacking)})" if lacking else ""))


def accept(run: Run, ids: Sequence[str], options: AcceptOptions, say: Callable[[str], None]) -> int:
    """With no `ids`, every new finding is accepted. Returns the exit status."""
    config = load_config(options.config)
    path = Path(
        options.to or run.facts.get("expectations") or config.expectations or expectations.DEFAULT_PATH
    )
    if not path.resolve().parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no such folder")
    if run.decided.empty:
        raise RunError(f"{run.folder} checked nothing, so there is nothing to accept")
    before, covered = _read(path)
    findings = _to_accept(run, ids, before, say)
    over = {} if ids else {name: why for name, why in _over(run).items() if name in before}
    taken = {finding.id for finding in findings}
    turned = {r.id: r.text for r in run.rechecks.values() if r.presence == "changed" and r.text in taken}
    faults = {name: each for name, each in before.items() if name not in over}
    gone, status = list[Finding](), 0
    if findings:
        acceptance, status = _probed(run, findings, faults, options, config)
        faults, gone = acceptance.expected, acceptance.gone
        for finding in acceptance.others:
            warn(f"harness: not accepted, as the run lacks it: {finding.case.op}: {finding.message}")
    renamed: dict[str, str] = {}
    for old, new in turned.items():
        if old in faults and new in faults and new not in before and new not in renamed.values():
            renamed[old], faults[new] = new, replace(faults[new], reason=faults.pop(old).reason)
    for finding in (finding for finding in findings if finding.id in faults and finding.reason):
        faults[finding.id] = replace(faults[finding.id], reason=faults[finding.id].reason or finding.reason)
    unchanged = {name for name, each in faults.items() if before.get(name) == each}
    # Stock JAX's own record holds faults alone.
    is_shipped = path.resolve() == recorded.PATH.resolve()
    coverage = covered if is_shipped else with_coverage_of(run, covered, drops=not ids)
    with uninterrupted():
        # Someone may have edited the file while the probes ran.
        if _read(path) != (before, covered):
            raise RunError(f"{path} changed while the findings were probed; accept them again")
        if unchanged != {*faults, *before} or coverage != covered or not path.exists():
            try:
                _write(path, faults, coverage, unchanged, renamed)
            except OSError as error:
                raise RunError(f"cannot write {path}: {error.strerror}") from error
    for name, why in over.items():
        say(_line(f"removed, as {why}:", before[name]))
    for name in sorted(set(faults) - unchanged):
        verb = "widened" if name in before else "changed to" if name in renamed.values() else "added"
        say(_line(verb, faults[name]))
    for line in _coverage_lines(covered, coverage):
        say(line)
    say(f"{path} has {count(len(faults), 'fault')}.")
    sys.stdout.flush()
    for finding in gone:
        warn(f"harness: not accepted, as its case no longer fails: {finding.id}")
    return status or int(bool(gone))

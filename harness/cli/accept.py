"""`harness accept`"""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from harness.cli import settings
from harness.cli.replay import chosen_findings
from harness.cli.report import say
from harness.core.errors import RunError, UsageError
from harness.core.expected import Expected
from harness.core.finding import Finding
from harness.core.text import count, one_line, printable
from harness.engine.acceptance import Acceptance
from harness.engine.plan import Selection
from harness.engine.pool import Pool
from harness.engine.sandboxes import most_workers
from harness.generate.ladder import PROFILES
from harness.report.changes import changes_of
from harness.report.summary import names_text
from harness.spec import expectations
from harness.spec.config import Config, load_config
from harness.spec.expectations_text import drafts
from harness.store.folder import write_whole
from harness.store.run import Run, load_run

Faults = dict[str, Expected]


def _warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def _read(path: Path) -> Faults:
    return {each.id: each for each in expectations.read(path)[1]} if path.exists() else {}


def _probed(
    run: Run, findings: list[Finding], faults: Faults, flags: Namespace, config: Config
) -> Acceptance:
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
    names = dict.fromkeys(finding.backend for finding in findings)
    targets = [settings.stored_target(run.backends[name].target, flags, config) for name in names]
    jobs = flags.jobs or config.jobs
    size = settings.driver_count(config.model_copy(update={"profile": facts["profile"], "jobs": jobs}))
    with Pool(min(size, len(findings))) as pool:
        backends = pool.start([*targets, *([run.reference.target] if run.reference else [])])
        if not jobs and (limits := [*filter(None, map(most_workers, backends))]):
            pool.shrink(min(limits))
        reference = backends.pop() if run.reference else None
        acceptance = Acceptance(pool, selection, backends, reference, faults.values(), _warn)
        if unsettled := acceptance.settle(findings, flags.sweeps):
            _warn(f"harness: the last sweep still found more in {names_text(unsettled)}; raise --sweeps")
    return acceptance


def _write(path: Path, faults: Faults, unchanged: set[str], renamed: Mapping[str, str]) -> None:
    entries = {name: expectations.fields_of(each) for name, each in faults.items()}
    document = expectations.read(path)[0] if path.exists() else None
    with tempfile.TemporaryDirectory() as folder:
        for text in drafts(document, entries, unchanged, renamed):
            write_whole(trial := Path(folder) / path.name, text)
            try:
                if {name: expectations.fields_of(each) for name, each in _read(trial).items()} == entries:
                    return write_whole(path.resolve(), text)
            except UsageError:
                continue
    raise RunError(f"could not write a text that reads back as these faults; {path} is unchanged")


def _over(run: Run) -> dict[str, str]:
    """The expected faults that can no longer show, and why."""
    lost = {name for name, recheck in run.rechecks.items() if recheck.presence == "lost"}
    over = dict.fromkeys(lost - {finding.id for finding in run.findings}, "its case is now unsupported")
    return over | {change.id: "it is fixed" for change in changes_of(run) if change.what == "fixed"}


def _tell(verb: str, each: Expected) -> None:
    reason = f" (reason: {one_line(each.reason)})" if each.reason else ""
    say(f"{verb} {each.id}: {one_line(each.finding.message)}{reason}")


def main(flags: Namespace) -> int:
    run, config = load_run(flags.run), load_config(flags.config)
    path = Path(flags.to or run.facts.get("expectations") or config.expectations or expectations.DEFAULT_PATH)
    if not path.resolve().parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no such folder")
    if run.decided.empty:
        raise RunError(f"{run.folder} checked nothing, so there is nothing to accept")
    before = _read(path)
    listed = chosen_findings(run, flags.finding) if flags.finding else run.findings
    findings = [
        finding.as_new()
        for finding in listed
        if finding.failure.status == "new" or (finding.failure.accepted and finding.id not in before)
    ]
    if flags.finding and (settled := [f.id for f in listed if f.failure.entry and not f.failure.accepted]):
        raise UsageError(f"{settled[0]} is on record in the specs already")
    over = {} if flags.finding else {name: why for name, why in _over(run).items() if name in before}
    ids = {finding.id for finding in findings}
    turned = {r.id: r.text for r in run.rechecks.values() if r.presence == "changed" and r.text in ids}
    faults = {name: each for name, each in before.items() if name not in over}
    gone = []
    if findings:
        acceptance = _probed(run, findings, faults, flags, config)
        faults, gone = acceptance.expected, acceptance.gone
        for finding in acceptance.others:
            _warn(f"harness: not accepted, as the run lacks it: {finding.case.op}: {finding.message}")
    renamed: dict[str, str] = {}
    for old, new in turned.items():
        if old in faults and new in faults and new not in before and new not in renamed.values():
            renamed[old], faults[new] = new, replace(faults[new], reason=faults.pop(old).reason)
    for finding in (finding for finding in findings if finding.id in faults and finding.reason):
        faults[finding.id] = replace(faults[finding.id], reason=faults[finding.id].reason or finding.reason)
    unchanged = {name for name, each in faults.items() if before.get(name) == each}
    # Someone may have edited the file while the probes ran.
    if _read(path) != before:
        raise RunError(f"{path} changed while the findings were probed; accept them again")
    if unchanged != {*faults, *before} or not path.exists():
        try:
            _write(path, faults, unchanged, renamed)
        except OSError as error:
            raise RunError(f"cannot write {path}: {error.strerror}") from error
    for name, why in over.items():
        _tell(f"removed, as {why}:", before[name])
    for name in sorted(set(faults) - unchanged):
        _tell(
            "widened" if name in before else "changed to" if name in renamed.values() else "added",
            faults[name],
        )
    say(f"{path} has {count(len(faults), 'fault')}.", "bold")
    sys.stdout.flush()
    for finding in gone:
        _warn(f"harness: not accepted, as its case no longer fails: {finding.id}")
    return int(bool(gone))

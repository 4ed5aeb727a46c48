"""The conclusion of a run, which every format and the exit status share."""

import itertools
import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from harness.checks.leak import LeakRepeats
from harness.core.change import FAILING, Change
from harness.core.finding import STATUSES, VERDICTS, Finding
from harness.core.modes import SHARDED
from harness.core.reasons import Reason
from harness.core.text import count, names_text, one_line
from harness.report.causes import unsupported
from harness.report.changes import changes_of
from harness.report.culprits import Diagnosis
from harness.report.shortfalls import shortfalls, unaccounted
from harness.report.support import Pair, Support, asked_of, pairs_by_finding, support
from harness.spec.releases import unswept_note
from harness.store.cases import commonest_reason
from harness.store.run import Run
from harness.triage.bounding import lacks_limits

_NAMED_CAUSES = 5


@dataclass(frozen=True)
class Summary:
    """A run's counts, gaps and changes, and the exit status that follows from them."""

    ops: int
    cases: int
    max_size: int
    verdicts: dict[str, int]
    findings: dict[str, int]
    # Why the run does not cover all that was asked; empty if it does.
    gaps: list[str]
    exit_status: int
    diagnosis: Diagnosis = field(compare=False)
    table: list[Support] = field(compare=False)
    # What the checks could not see, or only sampled.
    notes: list[str] = field(default_factory=list)
    # The baseline and the expectations that the run was compared with, and what differs, gravest first.
    against: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    @property
    def headline(self) -> str:
        new = self.findings["new"]
        if not self.cases and not new:
            return "Nothing was checked"
        text = count(new, "new finding") if new else "No new finding"
        if any(change.what == "lost" for change in self.changes):
            text += ", and coverage was lost" if new else ", but coverage was lost"
            return text + ("; incomplete" if self.gaps else "")
        if self.gaps:
            return f"{text}, but incomplete"
        return (
            f"{text}, but most ops are partly or wholly unsupported"
            if self.is_mostly_unsupported and not new
            else text
        )

    @cached_property
    def pairs(self) -> dict[str, list[Pair]]:
        """By id: the dtypes and modes in which each finding was seen."""
        return pairs_by_finding(self.table)

    @property
    def is_mostly_unsupported(self) -> bool:
        """On some backend."""
        states = defaultdict(list)
        for row in (row for row in self.table if row.state not in ("elsewhere", "not-run")):
            states[row.backend].append(row.state in ("partial", "unsupported"))
        return any(2 * sum(own) > len(own) for own in states.values())

    @property
    def extent(self) -> str:
        others = [f"{self.verdicts[name]:,} {name}" for name in VERDICTS[2:] if self.verdicts[name]]
        reach = f"{count(self.cases, 'case')} of {count(self.ops, 'op')} got a verdict"
        text = f"{reach}, up to {count(self.max_size, 'element')}"
        return f"{text}; {', '.join(others)}" if others else text


def _gaps(run: Run) -> list[str]:
    state, coverage = run.facts["state"], run.coverage
    gaps = []
    if state != "finished":
        gaps.append(
            run.facts.get("error")
            or ("The run was interrupted." if state == "interrupted" else "The run was cut short.")
        )
    elif run.jobs.empty and run.facts.get("shard"):
        gaps.append("This shard has no job: there are more shards than the selection can fill.")
    for job in run.jobs[run.jobs["state"] == "failed"].itertuples():
        gaps.append(f"The harness could not do job {job.job}: {job.error}")
    if left := int((run.jobs["state"] == "not run").sum()):
        ops = sorted(set(coverage[coverage["jobs_left"] > 0]["op"]))
        stopped = list(run.jobs[run.jobs["state"] == "not run"]["error"].dropna()[:1])
        gaps += [
            f"The run was stopped, as {reason}. Mend that, and go on with --resume." for reason in stopped
        ]
        why = "The budget ran out: " if state == "finished" and not stopped else ""
        gaps.append(
            f"{why}{left} of {count(len(run.jobs), 'job')} did not run"
            + (f" ({names_text(ops)})." if ops else ".")
        )
        if untouched := sorted(set(ops) - set(run.groups["op"])):
            gaps.append(f"{count(len(untouched), 'op')} got no case at all: {names_text(untouched)}.")
    blind = coverage[(coverage["jobs_left"] == 0) & (coverage["pass"] + coverage["fail"] == 0)]
    for backend, rows in blind.groupby("backend"):
        ops = list(rows["op"])
        first = run.groups[(run.groups["backend"] == backend) & (run.groups["op"] == ops[0])]
        reason = "no case fits the size limit" if first.empty else one_line(commonest_reason(first))
        gaps.append(f"No case of {names_text(ops)} got a verdict on {backend} ({ops[0]}: {reason}).")
    return gaps


def _notes(run: Run) -> list[str]:
    notes = (
        ["This is shard {}/{}; `harness merge` joins them.".format(*shard)]
        if (shard := run.facts.get("shard"))
        else []
    )
    notes += run.facts.get("notes", [])
    if run.facts.get("expectations") and not any(e.source == "expectations" for e in run.expected.values()):
        notes.append(f"{run.facts['expectations']} has no fault of {names_text(list(run.backends))}.")
    notes += dict.fromkeys(filter(None, map(unswept_note, run.backends.values())))
    for name, backend in run.backends.items():
        if refused := [dtype for dtype in backend.refused_dtypes if dtype in asked_of(run, backend)]:
            notes.append(f"{name} refused {count(len(refused), 'dtype')}, in every op: {', '.join(refused)}.")
    if SHARDED in (run.facts.get("modes") or [SHARDED]) and "values" in run.facts["checks"]:
        lacking = {name: each.lacks[SHARDED] for name, each in run.backends.items() if SHARDED in each.lacks}
        notes += [f"The sharded mode is unsupported on {name}: {why}." for name, why in lacking.items()]
    if unlimited := [e.id for e in run.expected.values() if lacks_limits(e)]:
        notes.append(
            f"No limits on values or errors are on record for {names_text(unlimited)}, so such a fault can "
            f"grow unseen. `harness accept {run.folder}` adds them."
        )
    for row in run.checks.to_dict("records"):
        name = f"The {row['check']} check ({row['probe']})"
        if not row["ops"] and row["probe"] != "values":
            verdict = "unsupported" if row["unsupported"] else "undecided"
            notes.append(f"{name} is {verdict} on {row['backend']}: {one_line(row['reason'])}.")
        elif row["probe"] == "recompiles":
            notes.append(f"{name} on {row['backend']} covered {', '.join(row['ops'])}.")
        if row["probe"] == "recompiles" and row["ops"] and row["undecided"]:
            notes.append(f"It left {count(row['undecided'], 'other op')} undecided; the report says why.")
    for name in run.backends:
        causes = [cause for cause in unsupported(run) if cause.backend == name and len(cause.ops) > 2]
        notes += [
            f"Unsupported on {name} in {count(len(cause.ops), 'op')}: {one_line(cause.text)}"
            for cause in causes[:_NAMED_CAUSES]
        ]
    for better, ops in run.groups[run.groups["reason"] == Reason.BETTER_THAN_REFERENCE].groupby("backend")[
        "op"
    ]:
        notes.append(f"{better!s} is right where the reference is wrong in {names_text(sorted(set(ops)))}.")
    ran = set(zip(run.checks["backend"], run.checks["check"], strict=True))
    # The accuracy check has no probe of its own.
    ran.update(zip(run.groups["backend"], run.groups["phase"], strict=True))
    for name, check in itertools.product(run.backends, run.facts["checks"]):
        if ran and (name, check) not in ran and not run.facts.get("shard"):
            notes.append(f"The {check} check ran no case on {name}.")
    if "leak" in set(run.checks["check"]):
        notes.append(f"The leak check sees {LeakRepeats(run.facts['patience']).sensitivity}.")
    return notes


def _has_failed(run: Run) -> bool:
    return run.facts["state"] != "finished" or bool((run.jobs["state"] == "failed").any())


def fell_short(run: Run) -> bool:
    """Whether the run could be no pass, whatever its findings."""
    return _has_failed(run) or any(unaccounted(run)) or bool(shortfalls(run))


def summarise(run: Run) -> Summary:
    findings: dict[str, int] = {
        status: sum(f.failure.status == status for f in run.findings) for status in STATUSES
    }
    decided = run.decided
    unchecked = set(run.jobs.dropna(subset=["op"])["backend"]) - set(decided["backend"])
    changes, bugs, too_little = changes_of(run), list(unaccounted(run)), shortfalls(run)
    if run.facts["state"] == "interrupted":
        status = 130
    elif bugs or _has_failed(run):
        status = 3
    else:
        status = int(findings["new"] > 0 or any(change.what in FAILING for change in changes))
        status = status or (3 if too_little or decided.empty or unchecked else 0)
    return Summary(
        ops=int(decided["op"].nunique()),
        cases=run.case_count,
        max_size=0 if decided.empty else int(decided["size"].max()),
        verdicts={name: int(run.coverage[name].sum()) for name in VERDICTS},
        findings=findings,
        gaps=[*_gaps(run), *bugs, *too_little],
        exit_status=status,
        diagnosis=Diagnosis(run),
        table=support(run),
        notes=_notes(run),
        against=run.facts.get("against", []),
        changes=changes,
    )


def ops_text(finding: Finding) -> str:
    others = f" and {count(len(finding.other_ops), 'other op')}" if finding.other_ops else ""
    return finding.case.op + others


def on_record_text(run: Run, finding: Finding) -> str:
    """For a finding that is not new: whose fault it is, and what it is."""
    failure, entry = finding.failure, run.entries.get(finding.failure.entry)
    if failure.status == "intended":
        whose = "documented behaviour"
    elif failure.accepted:
        whose = f"the backend's fault, on record in the {failure.accepted}"
    elif failure.origin == "backend":
        whose = "the backend's fault, on record in an entry"
    else:
        whose = "JAX's own fault" if failure.origin == "jax" else "a fault that the reference shares"
    return f"{whose}: {one_line(entry.summary if entry else finding.reason or finding.message, 300)}"


def replay_command(run: Run, finding: Finding, program: Sequence[str] = ("harness",)) -> str:
    folder = str(run.folder)
    return shlex.join([*program, "replay", f"./{folder}" if folder.startswith("-") else folder, finding.id])

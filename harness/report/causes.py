"""Gathers what many ops have in common: one missing lowering, or one error, is one thing to act on.

Findings of one status that have the same culprit come first, together. Others of one kind and status are
shown together if they have:

- the same known or intended entry;
- the same cause of death from the same size above 64, on one backend;
- the same error, leak, transfer or misplacement in three or more ops of one backend; or
- the same op, or another name for it, with the same cause and needs, on any backend.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from harness.checks.errors import common_wording, generalised
from harness.core.finding import FATAL, STATUSES, Finding
from harness.core.impact import gravity
from harness.core.traits import LARGE
from harness.report.culprits import Culprit
from harness.store.run import Run

# The same error in fewer ops may be chance.
_FEWEST_OPS = 3
# Kinds whose cause says enough to tie ops together. "Wrong values" does not.
_TELLING = ("error", "runtime", "leak", "transfer", "placement")


@dataclass(frozen=True)
class Cause:
    """One error, or one reason for being unsupported, and the ops that share it."""

    backend: str
    text: str
    ops: list[str]


@dataclass(frozen=True)
class Group:
    """Findings of one kind and status that look like one fault. A finding like no other is a group too."""

    text: str
    findings: list[Finding]
    # The StableHLO op that they are put down to.
    culprit: str = ""

    @property
    def ops(self) -> list[str]:
        return sorted({finding.case.op for finding in self.findings})

    @property
    def backends(self) -> list[str]:
        return sorted({finding.backend for finding in self.findings})


def _widest_first(ops: dict[tuple[str, str], set[str]]) -> list[Cause]:
    causes = [Cause(backend, text, sorted(names)) for (backend, text), names in ops.items()]
    return sorted(causes, key=lambda cause: (-len(cause.ops), cause.backend, cause.text))


def unsupported(run: Run) -> list[Cause]:
    """Why values could not be checked."""
    cases = run.groups[(run.groups["verdict"] == "unsupported") & (run.groups["probe"] == "values")]
    ops, variants = defaultdict(set), defaultdict(list)
    for backend, op, reason in cases[["backend", "op", "reason"]].drop_duplicates().to_numpy():
        text = re.sub(rf"^(\[?)(\w+\.)*{re.escape(op.rpartition('.')[2])}\b", r"\1<op>", reason)
        key = backend, text if reason.startswith("there is no") else generalised(text)
        ops[key].add(op)
        variants[key].append(text)
    worded = defaultdict[tuple[str, str], set[str]](set)
    for key, names in ops.items():
        text = common_wording(variants[key])
        worded[key[0], text if len(names) > 1 else text.replace("<op>", min(names))] |= names
    return _widest_first(worded)


def shared_errors(findings: Iterable[Finding]) -> list[tuple[Cause, list[Finding]]]:
    """The new errors that several ops raise alike, each with its findings."""
    groups = defaultdict(list)
    for finding in findings:
        if (finding.failure.status, finding.failure.kind) == ("new", "error"):
            groups[finding.backend, finding.failure.cause].append(finding)
    causes = _widest_first({key: {each.case.op for each in group} for key, group in groups.items()})
    return [(cause, groups[cause.backend, cause.text]) for cause in causes if len(cause.ops) >= _FEWEST_OPS]


def _across_ops(finding: Finding) -> tuple[Hashable, int]:
    """What it would share with the same fault in other ops, and how many ops make that more than chance."""
    failure = finding.failure
    if failure.entry and not failure.accepted:
        return failure.entry, 2
    if failure.kind in FATAL and LARGE in finding.needs:
        return (finding.backend, failure.cause, finding.case.size), 2
    return (finding.backend, failure.cause) if failure.kind in _TELLING else finding.id, _FEWEST_OPS


def _across_backends(run: Run, finding: Finding) -> Hashable:
    """What it would share with the same fault on other backends, or under the op's other names."""
    spec = run.specs.get(finding.case.op)
    op = (spec and spec.alias) or finding.case.op
    return op, finding.failure.cause, finding.failure.grade == "sign of zero", finding.needs


def _group(run: Run, findings: list[Finding]) -> Group:
    findings = sorted(findings, key=gravity)
    entry = run.entries.get(findings[0].failure.entry)
    return Group(entry.summary if entry else findings[0].message, findings)


def _of_culprits(culprits: Sequence[Culprit]) -> list[Group]:
    return [
        Group(culprit.headline, findings, culprit.op)
        for culprit in culprits
        for status in STATUSES
        if (findings := [finding for finding in culprit.findings if finding.failure.status == status])
    ]


def grouped(run: Run, culprits: Sequence[Culprit]) -> list[Group]:
    """Every finding once. In each status, culprits come first, then the gravest, and then the widest."""
    wide, narrow, blamed = defaultdict(list), defaultdict(list), _of_culprits(culprits)
    explained = {finding.id for group in blamed for finding in group.findings}
    for finding in (finding for finding in run.findings if finding.id not in explained):
        wide[finding.failure.status, finding.failure.kind, *_across_ops(finding)].append(finding)
    groups = []
    for (status, kind, _, fewest), findings in wide.items():
        if len({finding.case.op for finding in findings}) >= fewest:
            groups.append(findings)
            continue
        for finding in findings:
            entry = "" if finding.failure.accepted else finding.failure.entry
            narrow[status, kind, entry, _across_backends(run, finding)].append(finding)
    others = sorted(
        (_group(run, findings) for findings in (*groups, *narrow.values())),
        key=lambda g: (gravity(g.findings[0]), -len(g.findings), g.findings[0].case.op, g.findings[0].id),
    )
    return sorted([*blamed, *others], key=lambda group: STATUSES.index(group.findings[0].failure.status))

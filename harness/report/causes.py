"""Gathers what many ops have in common: one missing lowering, or one error, is one thing to act on."""

import re
from collections import defaultdict
from dataclasses import dataclass

from harness.checks.errors import generalised
from harness.core.finding import Finding
from harness.store.run import Run

# The same error in fewer ops may be chance.
_FEWEST_OPS = 3


@dataclass(frozen=True)
class Cause:
    backend: str
    text: str
    ops: list[str]


def _widest_first(ops: dict[tuple[str, str], set[str]]) -> list[Cause]:
    causes = [Cause(backend, text, sorted(names)) for (backend, text), names in ops.items()]
    return sorted(causes, key=lambda cause: (-len(cause.ops), cause.backend, cause.text))


def unsupported(run: Run) -> list[Cause]:
    """Why values could not be checked."""
    cases = run.cases[(run.cases["verdict"] == "unsupported") & (run.cases["probe"] == "values")]
    ops = defaultdict(set)
    for backend, op, reason in cases[["backend", "op", "reason"]].drop_duplicates().to_numpy():
        text = re.sub(rf"^(\[?)(\w+\.)*{re.escape(op.rpartition('.')[2])}\b", r"\1_", reason)
        ops[backend, text if reason.startswith("there is no") else generalised(text)].add(op)
    return _widest_first(ops)


def shared_errors(run: Run) -> list[tuple[Cause, list[Finding]]]:
    """The new errors that several ops raise alike, each with its findings."""
    groups = defaultdict(list)
    for finding in run.findings:
        if (finding.failure.status, finding.failure.kind) == ("new", "error"):
            groups[finding.backend, finding.failure.cause].append(finding)
    causes = _widest_first({key: {each.case.op for each in group} for key, group in groups.items()})
    return [(cause, groups[cause.backend, cause.text]) for cause in causes if len(cause.ops) >= _FEWEST_OPS]

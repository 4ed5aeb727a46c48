"""Stores what blame saw as an ordinary run."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from harness.blame.cases import bare_spec
from harness.blame.check import CallChecker
from harness.blame.steps import Step
from harness.core.case import Case
from harness.core.finding import Finding, Verdict
from harness.core.lowering import lowering_of
from harness.core.profiles import PROFILES
from harness.execution.events import JobFinished
from harness.generate.build import Space
from harness.generate.ladder import band_of
from harness.plan.job import Job
from harness.store.writer import Writer
from harness.triage.results import CaseResult, JobResult, Phase, SignatureResult


class Tally:
    """The verdicts, by op and signature."""

    def __init__(self) -> None:
        self.signatures: dict[str, dict[tuple[str, str, int], SignatureResult]] = defaultdict(dict)

    def _add(self, op: str, dtype: str, mode: str, size: int, result: CaseResult) -> None:
        new = SignatureResult(op, Phase.SCRIPT, dtype, mode, size, band_of(size, PROFILES["quick"].top), None)
        self.signatures[op].setdefault((dtype, mode, size), new).cases.append(result)

    def add(self, step: Step, verdict: Verdict, mark: str = "") -> None:
        """Without the `mark` of its values, a call counts once for its line and arguments."""
        size, dtype = max(
            ((math.prod(each["shape"]), each["dtype"]) for each in step.inputs), default=(0, "")
        )
        mode = next((mode for mode in ("grad", "vmap", "jit") if mode in step.modes), "eager")
        key = repr([step.op, step.place, step.inputs, step.args, step.options])
        mark = mark or hashlib.sha256(key.encode()).hexdigest()[:16]
        self._add(step.op, dtype or "float32", mode, size, CaseResult.of(verdict, mark, None))

    def add_case(self, case: Case, verdict: Verdict, mark: str) -> None:
        self._add(case.op, case.dtype, case.mode, case.size, CaseResult.of(verdict, mark, None))
        own, key = self.signatures[case.op], (case.dtype, case.mode, case.size)
        own[key] = replace(own[key], lowering=lowering_of([*own[key].lowering, *verdict.lowering]))

    def add_finding(self, finding: Finding) -> None:
        lowering = finding.module.suspects if finding.module else ()
        self.add_case(
            finding.case, Verdict("fail", failures=(finding.failure,), lowering=lowering), finding.id
        )

    def ops_with(self, verdict: str) -> list[str]:
        return sorted(
            op
            for op, own in self.signatures.items()
            if any(case.verdict == verdict for each in own.values() for case in each.cases)
        )

    def count(self, *verdicts: str) -> int:
        signatures = (each for of_op in self.signatures.values() for each in of_op.values())
        return sum(case.verdict in verdicts for each in signatures for case in each.cases)


def _linked(signature: SignatureResult, findings: Sequence[Finding]) -> SignatureResult:
    """Each failed call gets the op's findings whose entry or kind its reason names."""

    def ids(case: CaseResult) -> tuple[str, ...]:
        names = case.reason.split(", ") if case.verdict == "fail" else []
        return tuple(f.id for f in findings if f.failure.entry in names or f.failure.kind in names)

    return replace(signature, cases=[replace(case, findings=ids(case)) for case in signature.cases])


def store(writer: Writer, checker: CallChecker, tally: Tally, findings: Sequence[Finding]) -> None:
    """One job for each op."""
    jobs, results = [], []
    for op, signatures in tally.signatures.items():
        own = [finding for finding in findings if finding.case.op == op]
        named = {each.failure.entry for each in own}
        entries = {name: entry for name, entry in checker.catalogue.differences.items() if name in named}
        space = Space(checker.catalogue.ops.get(op) or bare_spec(op), (), (), 0, 0)
        jobs.append(Job(f"{checker.backend.name}/{op}", checker.backend, {op: space}, entries))
        results.append(JobResult(jobs[-1].id, [_linked(each, own) for each in signatures.values()], own, 0.0))
    if jobs:
        writer.planned(jobs)
    for result in results:
        writer.record(JobFinished(result))

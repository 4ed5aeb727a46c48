"""The one owner of a job's findings.

    runner --observations--> classify -> store -> group -> minimise -> store again

A runner hands over every case with its verdict, whose failures `harness.known.classify` has marked as
new, known or intended. From there on nothing is dropped:

- Every failed case belongs to a finding, and every finding has a failed case. The summary checks both on the
  stored run.
- A new failure is sent to the store before it is investigated, since the backend may never start again.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from harness.checks.base import Check
from harness.core.accuracy import worst_by_magnitude
from harness.core.expected import Recheck
from harness.core.finding import Finding, Verdict, merge
from harness.core.lowering import lowering_of
from harness.generate.arrays import expand_all, fingerprint
from harness.plan.job import Job, ModelJob, ModuleJob
from harness.spec.op import ChainSpec
from harness.triage.chain_grouping import ChainGrouper
from harness.triage.grouping import Grouper
from harness.triage.growth_grouping import GrowthGrouper
from harness.triage.investigate import provisional
from harness.triage.modules import BrokenOps, Examiner
from harness.triage.observation import EndOfSignature, Observation
from harness.triage.results import CaseResult, JobResult, Phase, Sighted, SignatureResult
from harness.triage.whole_grouping import WholeGrouper


class Triage:
    """Takes a job's observations in turn, and gives its result at the end."""

    def __init__(
        self, job: Job, checks: Mapping[str, Check], store: Callable[[Sighted], None], broken: BrokenOps
    ) -> None:
        self.latest: list[Finding] = []
        self._job = job
        self._checks = checks
        self._store = store
        self._broken = broken
        self._groupers: dict[str, Grouper] = {}
        self._signatures: list[SignatureResult] = []
        self._is_open = False
        self._rechecks: list[Recheck] = []
        # What the store has of this job while it is unfinished: each new finding, and its failed case.
        self._stored: list[tuple[Finding, SignatureResult]] = []

    @property
    def findings(self) -> list[Finding]:
        return [finding for grouper in self._groupers.values() for finding in grouper.findings]

    def take(self, item: Observation | EndOfSignature | Recheck) -> None:
        if isinstance(item, Observation):
            self._observed(item)
            return
        self._is_open = False
        if isinstance(item, Recheck):
            self._rechecks.append(item)

    def _grouper(self, op: str) -> Grouper:
        if op not in self._groupers and isinstance(self._job, ModelJob | ModuleJob):
            self._groupers[op] = WholeGrouper(self._checks, self._job.spaces[op], self._keep, self._broken)
        if op not in self._groupers:
            space = self._job.spaces[op]
            kind = (
                ChainGrouper
                if isinstance(space.spec, ChainSpec)
                else GrowthGrouper
                if space.probe != "values"
                else Grouper
            )
            self._groupers[op] = kind(self._checks[op], space, self._keep, self._broken)
        return self._groupers[op]

    def _observed(self, seen: Observation) -> None:
        case, grouper = seen.case, self._grouper(seen.case.op)
        self.latest = grouper.take(seen)
        if isinstance(grouper, ChainGrouper) and seen.culprit:
            self._signatures.append(self._failed_case(grouper.take_culprit(seen), Phase.PART))
            self._is_open = False
        if isinstance(grouper, WholeGrouper):
            self._signatures += [self._failed_case(each, Phase.PART) for each in grouper.take_parts()]
            self._is_open = False
        if seen.phase == Phase.RECHECK and not seen.verdict.failures:
            return
        if not self._is_open or seen.phase == Phase.RECHECK:
            space = self._job.spaces[case.op]
            self._signatures.append(SignatureResult.of(case, seen.phase, space, seen.recipe, []))
            self._is_open = True
        ids = [finding.id for finding in self.latest]
        self._signatures[-1].cases.append(CaseResult.of(seen.verdict, seen.fingerprint, seen.recipe, ids))
        self._signatures[-1].accuracy.extend(seen.verdict.accuracy)
        if seen.phase == Phase.ACCURACY:
            self._signatures[-1] = replace(self._signatures[-1], error_tally=seen.verdict.error_tally)
        self._note_lowering(seen)

    def _note_lowering(self, seen: Observation) -> None:
        signature, verdict = self._signatures[-1], seen.verdict
        if verdict.lowering and verdict.lowering != signature.lowering:
            signature = replace(signature, lowering=lowering_of([*signature.lowering, *verdict.lowering]))
        if verdict.name == "unsupported" and len(signature.cases) == 1:
            examiner = Examiner(self._checks[seen.case.op], self._broken)
            signature = replace(signature, lacking=examiner.lacking(seen.case, verdict))
        self._signatures[-1] = signature

    def _failed_case(self, finding: Finding, phase: Phase) -> SignatureResult:
        """The finding's own case, where no planned case stands for it."""
        case, verdict = finding.case, Verdict("fail", failures=(finding.failure,))
        result = CaseResult.of(verdict, fingerprint(case, expand_all(case)), None, [finding.id])
        space = self._job.spaces.get(case.op) or next(iter(self._job.spaces.values()))
        return SignatureResult.of(case, phase, space, None, [result])

    def _classified(self, finding: Finding) -> Finding:
        return self._checks[finding.case.op].classifier.classify_finding(finding)

    def _keep(self, finding: Finding) -> None:
        """Store a new finding at once. It stands if the job is never finished."""
        finding = self._classified(finding)
        self._stored = [(old, case) for old, case in self._stored if not finding.supersedes(old)]
        self._stored.append((finding, self._failed_case(finding, Phase.SIGHTED)))
        findings, cases = zip(*self._stored, strict=True)
        self._store(Sighted(self._job.id, list(findings), list(cases)))

    def keep_last_deaths(self) -> None:
        """For a job that cannot go on. A death that no runner got to hand over may be the reason."""
        for check in self._checks.values():
            case, failure = check.new_death() or (None, None)
            if (
                case
                and failure
                and all(f.failure.as_new().symptom != failure.symptom for f, _ in self._stored)
            ):
                self._keep(provisional(check.backend.name, failure, case))

    def _with_module(self, finding: Finding) -> Finding:
        """A fault that is JAX's own gets its whole module, which `harness replay` cuts down on request."""
        if finding.module or finding.provisional:
            return finding
        examiner, failure = Examiner(self._checks[finding.case.op], self._broken), finding.failure
        return replace(finding, module=examiner.module(finding.case, failure, cuts=not failure.is_on_record))

    def result(self) -> JobResult:
        raw = [finding for grouper in self._groupers.values() for finding in grouper.conclude()]
        final = {finding.id: self._classified(self._with_module(finding)) for finding in merge(raw)}
        for signature in self._signatures:
            signature.accuracy[:] = worst_by_magnitude(signature.accuracy)
            signature.cases[:] = [
                replace(case, findings=tuple(final[name].id for name in case.findings))
                if case.findings
                else case
                for case in signature.cases
            ]
        return JobResult(self._job.id, self._signatures, merge(final.values()), 0.0, self._rechecks)

"""How a finding that does not recur reliably is tried again."""

from dataclasses import replace

from harness.checks.base import Check
from harness.core.case import Case, Data
from harness.core.finding import Finding, Verdict
from harness.core.traits import CHANCE, CHANCE_TRIES
from harness.generate.arrays import expand_all


def _zeroed(data: Data) -> Data:
    if data.static or data.weak or not data.operand:
        return data
    return replace(data, fill="constant", params=("0",), edits=(), domain=None, structure="")


def between_tries(finding: Finding) -> list[Case]:
    """A result that is read before it is written looks right if the last try left it in that memory."""
    case = finding.case
    if finding.failure.kind != "mismatch" or case.raises:
        return []
    # With `raises`, an error for zeros is swallowed.
    return [replace(case, inputs=tuple(map(_zeroed, case.inputs)), raises=True)]


def replayed(check: Check, finding: Finding, *, afresh: bool = True) -> Verdict:
    """The verdict on a finding's case, in a new worker if `afresh`. A flaky one gets many tries."""
    if finding.failure.returns_at:
        check.count_as_failure(finding.failure, above=finding.failure.returns_at)
    check.sandbox.restart_if_unfit()
    verdict = check.replay(finding) if afresh else check(finding.case)
    for _ in range(CHANCE_TRIES if CHANCE in finding.needs else 0):
        if verdict.failures:
            break
        for other in between_tries(finding):
            check.sandbox.run(other, expand_all(other))
        verdict = check(finding.case)
    return verdict

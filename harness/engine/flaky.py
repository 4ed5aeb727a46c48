"""How a finding that does not recur reliably is tried again."""

from dataclasses import replace

from harness.core.case import Case, Data
from harness.core.finding import Finding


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

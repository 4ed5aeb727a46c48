"""A fault that a run expects, because the user accepted it or the baseline had it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from harness.core.finding import Failure, Finding, Source
from harness.core.modes import mode_info

Presence = Literal["present", "changed", "fixed", "lost", "not run"]


@dataclass(frozen=True)
class Bound:
    """Where a fault shows."""

    dtypes: tuple[str, ...]
    modes: tuple[str, ...]
    # The smallest size. 0 says that size does not matter, or that the fault has no sharp edge.
    start: int = 0


@dataclass(frozen=True)
class ExpectedFault:
    """A finding, with the bounds within which a later failure counts as the same fault."""

    id: str
    source: Source
    # As it was when it was new. One that an entry or the control excuses keeps that status, and is only
    # rechecked.
    finding: Finding
    # Of those that hold a dtype and mode, the first counts. Without any, a failure is first minimised,
    # and is this fault if it needs the same.
    bounds: tuple[Bound, ...] = ()
    reason: str = ""
    # The same fault as the baseline has it. A failure has to lie within both.
    in_baseline: "ExpectedFault | None" = None

    def start_for(self, dtypes: Collection[str], mode: str) -> int | None:
        """The smallest size that is on record for a case with these dtypes."""
        bounds = [bound for bound in self.bounds if mode in bound.modes]
        starts = [next((b.start for b in bounds if dtype in b.dtypes), None) for dtype in dtypes]
        if all(start is None for start in starts):
            # A fault of one transform is still that fault when another is around it.
            starts = [self.start_for(dtypes, part) for part in mode_info(mode).made_of]
        return min((start for start in starts if start is not None), default=None)

    def known(self, failure: Failure) -> Failure:
        """`failure`, as an instance of this fault."""
        if self.finding.failure.is_on_record:
            return failure
        return replace(failure, status="known", entry=self.id, accepted=self.source)


@dataclass(frozen=True)
class Recheck:
    """What became of an expected fault when its case was run again."""

    id: str
    presence: Presence
    text: str = ""


def input_key(mode: str, fingerprint: str) -> str:
    return f"{mode} {fingerprint}"

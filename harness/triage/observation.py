"""What a runner yields. It makes calls and gives their verdicts; findings are made by the triage alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from harness.checks.chains import Culprit
from harness.checks.memory_ladder import Ladder
from harness.core.case import Case
from harness.core.expected import Recheck
from harness.core.finding import Finding, Verdict
from harness.core.recipe import Recipe
from harness.triage.modules.whole import WholeFunction
from harness.triage.results import Phase


@dataclass(frozen=True)
class Observation:
    """One case and its verdict."""

    phase: Phase
    case: Case
    verdict: Verdict
    fingerprint: str
    # Without one, a failure is not minimised.
    recipe: Recipe | None = None
    # What the worker had run before.
    history: Sequence[Case] = ()
    # For a chain: the call that fails by itself.
    culprit: Culprit | None = None
    # For memory that grows: the readings that show it.
    ladder: Ladder | None = None
    # For a whole function: what cuts it down.
    whole: WholeFunction | None = None


class EndOfSignature:
    """The observations since the last of these share a compile."""


Observations = Iterator[Observation | EndOfSignature | Recheck]


class Found(Protocol):
    """What a runner may know of the findings so far, so as not to wait for the same hang twice."""

    @property
    def findings(self) -> list[Finding]: ...

    @property
    def latest(self) -> list[Finding]:
        """Those that the last observation's failures belong to, in their order."""

"""What a job gives back, as plain data for the store."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from harness.core.accuracy import Point
from harness.core.case import Case, Layout
from harness.core.error_tally import ErrorTally
from harness.core.expected import Recheck
from harness.core.finding import Finding, Verdict, VerdictName
from harness.core.lowering import Lowering, Use
from harness.core.recipe import Recipe
from harness.core.traits import options_of
from harness.generate.build import Space
from harness.generate.ladder import band_of


class Phase(StrEnum):
    """Where a case came from. The values are stored."""

    PLAN = "plan"
    # Hypothesis drew it.
    SEARCH = "search"
    # The accuracy check planned it.
    ACCURACY = "accuracy"
    # The spec lists it.
    EXAMPLE = "example"
    # A user's script made the call.
    SCRIPT = "script"
    # The job that runs every op in one worker.
    SEQUENCE = "sequence"
    # The failed case of a finding whose job has not finished.
    SIGHTED = "sighted"
    # A case of an expected fault, and a call of a chain that fails by itself. These two are stored only
    # if they fail, and are not counted among a run's cases.
    RECHECK = "recheck"
    PART = "part"


@dataclass(frozen=True)
class CaseResult:
    """What is stored of one case. With its signature's recipe, it is enough to build the case again."""

    verdict: VerdictName
    reason: str
    fingerprint: str
    values: str = ""
    seed: int = 0
    explicit: tuple[tuple[int, int, str], ...] = ()
    # The ids of the findings that its failures belong to.
    findings: tuple[str, ...] = ()
    layouts: tuple[Layout, ...] = ()

    @classmethod
    def of(
        cls, verdict: Verdict, fingerprint: str, recipe: Recipe | None, findings: Sequence[str] = ()
    ) -> "CaseResult":
        reason = verdict.reason or ", ".join(failure.entry or failure.kind for failure in verdict.failures)
        varied = (recipe.values, recipe.seed, recipe.explicit) if recipe else ("", 0, ())
        return cls(
            verdict.name, reason, fingerprint, *varied, tuple(findings), recipe.layouts if recipe else ()
        )


@dataclass(frozen=True)
class SignatureResult:
    """Cases with one dtype, mode, shape and set of static arguments, which share a compile."""

    op: str
    phase: Phase
    dtype: str
    mode: str
    size: int
    band: str
    recipe: Recipe | None
    cases: list[CaseResult] = field(default_factory=list)
    probe: str = "values"
    # No option is passed, and all operands have the one dtype.
    bare: bool = False
    accuracy: list[Point] = field(default_factory=list)
    lowering: Lowering = ()
    # The op for want of which it is unsupported.
    lacking: Use | None = None
    error_tally: ErrorTally | None = None

    @classmethod
    def of(
        cls, case: Case, phase: Phase, space: Space, recipe: Recipe | None, cases: list[CaseResult]
    ) -> "SignatureResult":
        band = band_of(case.elements, space.top)
        bare = not options_of(case) and all(d.dtype == case.dtype for d in case.inputs if d.operand)
        given = case.op, phase, case.dtype, case.mode, case.elements, band, recipe, cases
        return cls(*given, probe=case.probe, bare=bare)


def smallest_failed(signatures: Iterable[SignatureResult]) -> dict[str, tuple[Recipe, ...]]:
    """By a finding's id: the smallest of its failed cases in each dtype and mode."""
    found = defaultdict[str, dict[tuple[str, str], Recipe]](dict)
    for each in sorted(signatures, key=lambda signature: signature.size):
        for case in each.cases:
            for name in case.findings if each.recipe else ():
                assert each.recipe is not None
                recipe = replace(
                    each.recipe,
                    values=case.values,
                    seed=case.seed,
                    explicit=case.explicit,
                    layouts=case.layouts,
                )
                found[name].setdefault((each.dtype, each.mode), recipe)
    return {name: tuple(recipes.values()) for name, recipes in found.items()}


@dataclass(frozen=True)
class JobResult:
    """All that a finished job adds to the store."""

    job: str
    signatures: list[SignatureResult]
    findings: list[Finding]
    seconds: float
    rechecks: list[Recheck] = field(default_factory=list)

    @property
    def has_hung(self) -> bool:
        """Whether most of the signatures that ran have a new timeout."""
        hangs = {f.id for f in self.findings if (f.failure.kind, f.failure.status) == ("timeout", "new")}
        ran = [each for each in self.signatures if any(case.verdict != "skipped" for case in each.cases)]
        hung = [each for each in ran if any(hangs.intersection(case.findings) for case in each.cases)]
        return 2 * len(hung) > len(ran)


@dataclass(frozen=True)
class Sighted:
    """A job's new findings so far and a failed case of each, which stand if it is never finished."""

    job: str
    findings: list[Finding]
    signatures: list[SignatureResult]

"""A job and its result: plain data, so that where and when a job runs changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.checks.leak import Soak
from harness.core.accuracy import Point
from harness.core.case import Case
from harness.core.expected import Expected, Recheck
from harness.core.finding import Finding, Verdict, VerdictName
from harness.core.recipe import Recipe
from harness.core.traits import options_of
from harness.generate.build import Space
from harness.generate.ladder import band_of
from harness.spec.backend import Backend
from harness.spec.differences import Difference
from harness.spec.op import OpSpec

# The phases of cases that are not an op's own plan. The first is the job that runs every op in one worker.
SEQUENCE = "sequence"
# The failed case of a finding whose job has not finished.
SIGHTED = "sighted"
# A case of an expected fault, and a call of a chain that fails by itself. These are stored only if they fail,
# and are not counted among a run's cases.
RECHECK = "recheck"
PART = "part"


@dataclass(frozen=True)
class Job:
    id: str
    backend: Backend
    # One op's, except in the job that runs every op after every other.
    spaces: dict[str, Space]
    # Those of its ops. Each applies to the backend or to its control, if to either.
    entries: dict[str, Difference]
    signatures: tuple[Recipe, ...]
    # Fixes what Hypothesis draws.
    seed: str
    searched: int = 0
    # A signature gets inputs until they hold about this many elements.
    elements: int = 0
    # A small signature gets further inputs, up to this many in all.
    draws: int = 0
    examples: bool = False
    in_sequence: bool = False
    soak: Soak = field(default_factory=Soak)
    # The backend that --reference names.
    reference: Backend | None = None
    # The same for the jobs that give several backends the same inputs.
    inputs: str = ""
    expected: tuple[Expected, ...] = ()
    # The ids of those that it runs again, in place of having signatures.
    rechecks: tuple[str, ...] = ()
    # By op: the inputs that passed in the baseline, each as `input_key` gives it.
    passed: dict[str, frozenset[str]] = field(default_factory=dict)

    @property
    def op(self) -> str | None:
        return None if self.in_sequence else next(iter(self.spaces))

    @property
    def specs(self) -> dict[str, OpSpec]:
        """Of every op that it may have a finding in: its own, and those that its chains call."""
        own = {op: space.spec for op, space in self.spaces.items()}
        return {op: part for spec in own.values() for op, part in spec.parts.items()} | own

    @property
    def probe(self) -> str:
        return next(iter(self.spaces.values())).probe

    @property
    def steps(self) -> int:
        return len(self.signatures) + self.searched + len(self.rechecks)


@dataclass(frozen=True)
class Replay:
    """The task of running a finding's case again."""

    id: str
    backend: Backend
    spec: OpSpec
    entries: dict[str, Difference]
    finding: Finding
    soak: Soak = field(default_factory=Soak)
    reference: Backend | None = None


@dataclass(frozen=True)
class Bounding:
    """The task of finding out in which dtypes and modes, and from what size, a finding's fault shows."""

    id: str
    backend: Backend
    space: Space
    entries: dict[str, Difference]
    finding: Finding
    soak: Soak = field(default_factory=Soak)
    reference: Backend | None = None


Task = Job | Replay | Bounding


@dataclass(frozen=True)
class CaseResult:
    verdict: VerdictName
    reason: str
    fingerprint: str
    # With the signature's recipe, these give the case's.
    values: str = ""
    seed: int = 0
    explicit: tuple[tuple[int, int, str], ...] = ()
    # The ids of the findings that its failures belong to.
    findings: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, verdict: Verdict, fingerprint: str, recipe: Recipe | None, findings: Sequence[str] = ()
    ) -> "CaseResult":
        reason = verdict.reason or ", ".join(failure.entry or failure.kind for failure in verdict.failures)
        varied = (recipe.values, recipe.seed, recipe.explicit) if recipe else ("", 0, ())
        return cls(verdict.name, reason, fingerprint, *varied, tuple(findings))


@dataclass(frozen=True)
class SignatureResult:
    """Cases with one dtype, mode, shape and set of static arguments, which share a compile."""

    op: str
    # example, plan or search; or one of those named above
    phase: str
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

    @classmethod
    def of(
        cls, case: Case, phase: str, space: Space, recipe: Recipe | None, cases: list[CaseResult]
    ) -> "SignatureResult":
        band = band_of(case.elements, space.top)
        bare = not options_of(case) and all(d.dtype == case.dtype for d in case.inputs if d.operand)
        given = case.op, phase, case.dtype, case.mode, case.elements, band, recipe, cases
        return cls(*given, probe=case.probe, bare=bare)


@dataclass(frozen=True)
class JobResult:
    job: str
    signatures: list[SignatureResult]
    findings: list[Finding]
    seconds: float
    rechecks: list[Recheck] = field(default_factory=list)

"""The kinds of job, and the other tasks of a driver. All are plain data, so they can run anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.checks.leak import LeakRepeats
from harness.checks.modules import Sent
from harness.core.case import Case
from harness.core.expected import ExpectedFault
from harness.core.finding import Finding
from harness.core.lowering import Lowering
from harness.core.probes import CHECK_OF
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.spec.backend import Backend
from harness.spec.differences import Difference
from harness.spec.op import OpSpec


@dataclass(frozen=True)
class Job:
    """A share of a run's work, which is stored whole or not at all. Its subclass says what it does."""

    # Names it in the store and in messages.
    id: str
    backend: Backend
    # By op. Only a `SequenceJob` has several.
    spaces: dict[str, Space]
    # Those of its ops. Each applies to the backend or to its control, if to either.
    entries: dict[str, Difference]
    signatures: tuple[Recipe, ...] = ()
    leak_repeats: LeakRepeats = field(default_factory=LeakRepeats)
    # The backend that --reference names.
    reference: Backend | None = None
    expected: tuple[ExpectedFault, ...] = ()
    # By op: the inputs that passed in the baseline, each as `input_key` gives it.
    passed: dict[str, frozenset[str]] = field(default_factory=dict)
    # For a slice that was cut for a budget: the id of the whole job.
    slice_of: str = ""
    # Its space is narrower than the backend's own for the op, as when it has another backend's inputs.
    is_narrowed: bool = False
    # The modes that the run has for its op besides those of its space. An accepted fault may be in one.
    further_modes: tuple[str, ...] = ()

    @property
    def op(self) -> str | None:
        return next(iter(self.spaces))

    @property
    def specs(self) -> dict[str, OpSpec]:
        """Of every op that it may have a finding in: its own, and those that its chains call."""
        own = {op: space.spec for op, space in self.spaces.items()}
        return {op: part for spec in own.values() for op, part in spec.parts.items()} | own

    @property
    def probe(self) -> str:
        return next(iter(self.spaces.values())).probe

    @property
    def check(self) -> str:
        return CHECK_OF[self.probe]

    @property
    def steps(self) -> int:
        """How many times it reports progress."""
        return len(self.signatures)

    @property
    def batch(self) -> str:
        """Jobs of one batch have the same inputs. They go to one driver, and share the reference's work."""
        return self.id


@dataclass(frozen=True)
class ValuesJob(Job):
    """Checks an op's values in its planned signatures, some that Hypothesis draws, and its examples."""

    # Fixes what Hypothesis draws.
    seed: str = ""
    # How many signatures Hypothesis draws.
    searched: int = 0
    # A signature gets inputs until they hold about this many elements.
    elements: int = 0
    # A small signature gets further inputs, up to this many in all.
    draws: int = 0
    examples: bool = False
    # The same for the jobs that give several backends the same inputs.
    inputs: str = ""

    @property
    def steps(self) -> int:
        return len(self.signatures) + self.searched

    @property
    def batch(self) -> str:
        return self.inputs or self.id


class ChainJob(ValuesJob):
    """Checks the values of graphs of one class of chains."""


class ModelJob(ValuesJob):
    """Checks a model in one dtype, at each scale."""


@dataclass(frozen=True)
class ModuleJob(Job):
    """Checks a whole function of a user's program, on the inputs of some of its runs."""

    modules: tuple[Sent, ...] = ()
    # The same as JAX's primitives, for a backend that may lower those in its own way.
    as_equations: tuple[Case, ...] = ()

    @property
    def steps(self) -> int:
        return len(self.modules) + len(self.as_equations)


class ShardedJob(ValuesJob):
    """Checks an op's values on a mesh, in a worker that has several devices."""


class TrialJob(Job):
    """Makes a finding of each dtype that failed its start-up trial."""


class ProbeJob(Job):
    """Measures an op's leaks, transfers or placement, with one input for each signature."""


class RuntimeJob(ProbeJob):
    """Puts an op's signatures through one trial of the runtime check."""

    @property
    def batch(self) -> str:
        """An op's trials take turns, and so share each signature's compile."""
        return f"{self.backend.name}/{self.op}/runtime"


class AccuracyJob(Job):
    """Checks an op's values on its floats' bit patterns, with one call for each signature."""

    @property
    def check(self) -> str:
        return "accuracy"


class MemoryJob(Job):
    """Measures an op's memory, taking each signature up a ladder of sizes."""


class SequenceJob(Job):
    """Runs every op after every other in one worker."""

    @property
    def op(self) -> None:
        return None


@dataclass(frozen=True)
class RecheckJob(Job):
    """Runs the stored cases of expected faults again, to tell whether each is fixed or has spread."""

    # The ids of those faults.
    rechecks: tuple[str, ...] = ()

    @property
    def steps(self) -> int:
        return len(self.rechecks)


@dataclass(frozen=True)
class Replay:
    """The task of running a finding's case again."""

    id: str
    backend: Backend
    spec: OpSpec
    entries: dict[str, Difference]
    finding: Finding
    leak_repeats: LeakRepeats = field(default_factory=LeakRepeats)
    reference: Backend | None = None


@dataclass(frozen=True)
class Bounding:
    """The task of finding out in which dtypes and modes, and from what size, a finding's fault shows."""

    id: str
    backend: Backend
    space: Space
    entries: dict[str, Difference]
    finding: Finding
    # In each dtype and mode where a run met the fault, the smallest case that showed it.
    failed: tuple[Recipe, ...]
    leak_repeats: LeakRepeats = field(default_factory=LeakRepeats)
    reference: Backend | None = None


@dataclass(frozen=True)
class Minimising:
    """The task of minimising a finding that its run did not, and of cutting its module down."""

    id: str
    backend: Backend
    space: Space
    entries: dict[str, Difference]
    finding: Finding
    # None if no case of it has one.
    recipe: Recipe | None
    leak_repeats: LeakRepeats = field(default_factory=LeakRepeats)
    reference: Backend | None = None


# Signatures, each with what it lowers to. None for one that cannot be lowered beforehand.
Lowered = Sequence[tuple[Recipe, Lowering | None]]


@dataclass(frozen=True)
class Survey:
    """The task of finding which of a job's signatures lower to one of some StableHLO ops."""

    job: Job
    ops: tuple[str, ...]
    # The modes in which the shipped table has none of them for the function, each with the ops that it has.
    unlikely: dict[str, frozenset[str]]
    # The table was made on such a backend. On any other, a signature in each of those modes is held to it.
    is_as_tabled: bool
    # If the plainest signature in a mode has the op among many others, it stands for the rest of that mode.
    is_thin: bool

    @property
    def id(self) -> str:
        return self.job.id


Task = Job | Replay | Bounding | Minimising | Survey

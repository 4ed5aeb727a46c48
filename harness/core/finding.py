"""Verdicts on cases, and the findings that failures are grouped into."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from harness.core.accuracy import Point
from harness.core.case import Case
from harness.core.chains import owner
from harness.core.error_tally import ErrorTally
from harness.core.extent import Extent, united
from harness.core.lowering import Lowering, Module
from harness.core.recipe import Recipe
from harness.core.records import stored_as

Kind = Literal[
    "crash", "timeout", "oom", "error", "mismatch", "runtime", "memory", "leak", "transfer", "placement"
]
Status = Literal["new", "known", "intended"]
Grade = Literal["", "inaccurate", "wrong", "sign of zero"]
Origin = Literal["backend", "jax", "reference"]
Source = Literal["expectations", "baseline"]
VerdictName = Literal["pass", "fail", "undecided", "unsupported", "skipped"]

# Gravest first.
KINDS: tuple[Kind, ...] = (
    "crash",
    "timeout",
    "oom",
    "mismatch",
    "runtime",
    "error",
    "memory",
    "leak",
    "placement",
    "transfer",
)
STATUSES: tuple[Status, ...] = ("new", "known", "intended")
VERDICTS: tuple[VerdictName, ...] = ("pass", "fail", "undecided", "unsupported", "skipped")
# Failures that take until a limit is reached, and all those that cost the worker.
RUNAWAY = frozenset({"timeout", "oom"})
FATAL = RUNAWAY | {"crash"}


@dataclass(frozen=True)
class Assertion:
    """What a reproducer asserts of the result."""

    aspect: Literal[
        "form", "shape", "dtype", "elements", "property", "raises", "projection", "lanes", "buffers"
    ]
    # Which result, when there are several.
    output: int | None = None
    # By aspect: the number of results, the shape, the allowed dtypes, the elements, or a function's source.
    # For `buffers`, the breach; `indices` then has the input's place.
    want: tuple[str, ...] = ()
    indices: tuple[int, ...] = ()
    tolerances: tuple[float, ...] = ()
    # How far the truth lies from each element of `want`, where that decides.
    residuals: tuple[str, ...] = ()
    signed_zeros: bool = False
    # Under vmap, the lane that all this is about.
    lane: int | None = None
    # The results are in lists within lists, and `output` counts them in order.
    nested: bool = False
    # As in the oracle's `Tolerance`.
    any_nan: bool = False
    any_non_finite: bool = False
    # Under grad: only so many results, from the first, are the function's own. 0 for all.
    primals: int = 0
    # The axis of each result that has the lanes, unless that is the first in all.
    lane_axes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Series:
    """Readings, against size or against repeats."""

    label: str
    points: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Measure:
    """A quantity that was too large. Reproducers and replays hold it to `allowance`."""

    # Such as "temporary" bytes, or the "heap" kept per repeat.
    gauge: str
    value: float
    allowance: float
    series: tuple[Series, ...] = ()


@dataclass(frozen=True)
class Compared:
    """One element of a result, or its shape, dtype or form, beside what was due."""

    where: str
    expected: str
    actual: str
    differs: bool
    # The operands at that place, for an elementwise op.
    inputs: str = ""


@dataclass(frozen=True)
class Failure:
    """One way in which one case went wrong. A case with several wrong results may have several."""

    kind: Kind
    # What tells it from other failures of its kind; the same at every size and dtype.
    cause: str
    detail: str
    output: str = ""
    assertion: Assertion | None = field(default=None, metadata=stored_as("expectation"))
    # For wrong values: whether they are near the truth, far from it, or zeros with the other sign.
    grade: Grade = ""
    status: Status = "new"
    # The id of the known or intended entry that covers it.
    entry: str = ""
    measure: Measure | None = None
    # Where it is one finding for all ops: whether this is in the first op that its entry names.
    shared: Literal["", "first", "other"] = ""
    # Where a fault of the user's own record is from. `entry` is then its id.
    accepted: Source | None = None
    excerpt: tuple[Compared, ...] = ()
    # Whose fault it is: `jax` if stock JAX fails alike, and `reference` if another --reference does.
    origin: Origin = "backend"
    # Which result is wrong, for an op whose results are different things.
    result: int = 0
    extent: Extent | None = None
    # What the control or the baseline adds to it.
    remark: str = ""
    # For an error whose text says "unsupported": a size at which the same call returns.
    returns_at: int = 0
    # For wrong values that have an error in ULPs: the worst, for the report's charts.
    point: Point | None = field(default=None, compare=False)

    @property
    def is_on_record(self) -> bool:
        """Whether an entry or the control excuses it, and no word of the user's was needed."""
        return self.status != "new" and not self.accepted

    @property
    def symptom(self) -> tuple[str, str, str]:
        if self.entry:
            return self.kind, "", self.entry
        # Shrinking leads to zeros, so a lost sign would otherwise stand for every wrong value of its op.
        cause = self.grade if self.grade == "sign of zero" else self.cause
        cause += f" in result {self.result}" if self.result else ""
        return self.kind, cause, f"shared with {self.origin}" if self.is_on_record else ""

    def as_new(self) -> "Failure":
        return replace(self, status="new", entry="", accepted=None) if self.accepted else self

    def understates(self, other: "Failure") -> bool:
        return (self.grade, other.grade) == ("inaccurate", "wrong")


@dataclass(frozen=True)
class Verdict:
    """What a check concluded about one case."""

    name: VerdictName
    reason: str = ""
    # One for each entry that applies, and for each result at most one that is new.
    failures: tuple[Failure, ...] = ()
    accuracy: tuple[Point, ...] = field(default=(), compare=False)
    # If an error made the case unsupported: the failure that it is, should a smaller call pass.
    refusal: Failure | None = None
    lowering: Lowering = field(default=(), compare=False)
    error_tally: ErrorTally | None = field(default=None, compare=False)

    def showing(self, failure: Failure) -> Failure | None:
        """This verdict's failure with the same symptom, if it has one."""
        return next((own for own in self.failures if own.symptom == failure.symptom), None)

    def showing_fault(self, failure: Failure) -> Failure | None:
        """The same, whether or not either is accepted."""
        bare = failure.as_new().symptom
        return next((own for own in self.failures if own.as_new().symptom == bare), None)

    @property
    def new(self) -> Failure | None:
        return next((failure for failure in self.failures if failure.status == "new"), None)


@dataclass(frozen=True)
class Witness:
    """A case near a finding's that passed: the same in another dtype or mode, or on ordinary values."""

    recipe: Recipe
    fingerprint: str
    size: int
    # The fault would have shown in this case, if it were in the case's dtype or mode at all.
    rules_out: bool = False


@dataclass(frozen=True)
class Finding:
    """One fault of one backend, with the smallest case that shows it. It stands for many failures."""

    backend: str
    failure: Failure
    # The smallest case found that shows it, and the calls that have to come first.
    case: Case
    message: str
    dtypes: tuple[str, ...]
    modes: tuple[str, ...]
    # What the smallest case could not do without; see harness.core.traits.
    needs: tuple[str, ...] = ()
    earlier_calls: tuple[Case, ...] = field(default=(), metadata=stored_as("prelude"))
    # Where a shared entry's finding was seen, besides in the case's op; or the models that the op breaks.
    other_ops: tuple[str, ...] = ()
    # What a minimised case was built from, so that other dtypes, modes and sizes can be tried.
    recipe: Recipe | None = None
    # Where the fault was seen to begin at a size: the next smaller one, which passed.
    passes: int = 0
    # The run ended before it was minimised.
    provisional: bool = False
    # For an accepted fault: what people wrote of it, and whether this is the case on record.
    reason: str = ""
    rechecked: bool = False
    # By dtype: the values and errors that a fault of wrong results has been found to keep within.
    limits: dict[str, Extent] = field(default_factory=dict)
    # A later run tries these again. If one fails, the fault has spread.
    witnesses: tuple[Witness, ...] = ()
    # Its limits and witnesses have been looked for.
    is_spread_known: bool = False
    # Its StableHLO, on a backend that takes that.
    module: Module | None = field(default=None, compare=False)
    # It had only a few leaps of minimising, as another finding already shows its fault.
    is_brief: bool = False
    # Each dtype and mode in which a call of its op showed it, besides those of its own case.
    further_pairs: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @property
    def id(self) -> str:
        """The same for one fault in any run: it holds no size, dtype, mode or seed."""
        if self.failure.accepted:
            return self.failure.entry
        op = "any" if self.failure.shared else owner(self.case.op)
        key = json.dumps([self.backend, op, *self.failure.symptom, sorted(self.needs)])
        op = re.sub(r"\W", "_", op)
        return f"{op}-{self.failure.kind}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"

    def as_new(self) -> "Finding":
        """An accepted fault, as it was before that."""
        return replace(self, failure=self.failure.as_new(), rechecked=False)

    def supersedes(self, other: "Finding") -> bool:
        """Whether `other` was never minimised, and this is what became of it or of one like it."""
        keys = [(f.backend, owner(f.case.op), f.failure.as_new().symptom) for f in (self, other)]
        if other.case.is_model and other.case.op in self.other_ops and self.backend == other.backend:
            return other.provisional and self.failure.kind == other.failure.kind
        excuses = self.failure.accepted and not other.failure.accepted
        return other.provisional and not self.provisional and keys[0] == keys[1] and not excuses

    @property
    def pairs(self) -> set[tuple[str, str]]:
        return {(self.case.dtype, self.case.mode), *self.further_pairs}

    def seen_at(self, *pairs: tuple[str, str]) -> "Finding":
        """Each is a dtype and a mode."""
        seen = self.seen_in((dtype for dtype, _ in pairs), (mode for _, mode in pairs))
        return replace(seen, further_pairs=tuple(sorted({*self.further_pairs, *pairs})))

    def seen_in(self, dtypes: Iterable[str], modes: Iterable[str]) -> "Finding":
        return replace(
            self, dtypes=tuple(sorted({*self.dtypes, *dtypes})), modes=tuple(sorted({*self.modes, *modes}))
        )


def _plainest_first(finding: Finding) -> tuple[int, ...]:
    case = finding.case
    # An empty case shows a fault poorly, so it stands for one only when no other does.
    return (
        # An accepted fault that has passed its bounds is new, under the same id.
        bool(finding.failure.accepted),
        finding.provisional,
        not finding.rechecked,
        finding.is_brief,
        finding.failure.shared == "other",
        case.size == 0,
        case.size,
        len(finding.earlier_calls),
        finding.failure.grade == "inaccurate",
        case.probe != "values",
    )


def merge(findings: Iterable[Finding]) -> list[Finding]:
    """One finding an id, with its smallest case and every dtype and mode; new and grave ones first."""
    merged: dict[str, Finding] = {}
    for finding in sorted(findings, key=_plainest_first):
        first = merged.get(finding.id, finding).seen_in(finding.dtypes, finding.modes)
        first = first.seen_at(*finding.pairs) if finding.case.op == first.case.op else first
        others = {*first.other_ops, finding.case.op, *finding.other_ops} - {first.case.op}
        limits = united(first.limits, finding.limits)
        module = first.module or finding.module
        merged[finding.id] = replace(first, other_ops=tuple(sorted(others)), limits=limits, module=module)
    return sorted(
        merged.values(),
        key=lambda f: (
            STATUSES.index(f.failure.status),
            KINDS.index(f.failure.kind),
            f.case.op,
            f.backend,
            f.id,
        ),
    )

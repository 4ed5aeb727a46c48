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
from harness.core.recipe import Recipe

Kind = Literal["crash", "timeout", "oom", "error", "mismatch", "memory", "leak", "transfer", "placement"]
Status = Literal["new", "known", "intended"]
Grade = Literal["", "inaccurate", "wrong", "sign of zero"]
Source = Literal["expectations", "baseline"]
VerdictName = Literal["pass", "fail", "undecided", "unsupported", "skipped"]

# Gravest first.
KINDS: tuple[Kind, ...] = (
    "crash",
    "timeout",
    "oom",
    "mismatch",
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
class Expectation:
    """What a reproducer asserts of the result."""

    aspect: Literal["form", "shape", "dtype", "elements", "property", "raises", "projection", "lanes"]
    # Which result, when there are several.
    output: int | None = None
    # By aspect: the number of results, the shape, the allowed dtypes, the elements, or a function's source.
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
    kind: Kind
    # What tells it from other failures of its kind; the same at every size and dtype.
    cause: str
    detail: str
    output: str = ""
    expectation: Expectation | None = None
    # For wrong values: whether they are near the truth, far from it, or zeros with the other sign.
    grade: Grade = ""
    status: Status = "new"
    # The id of the known or intended entry that covers it.
    entry: str = ""
    measure: Measure | None = None
    # Where its entry is one finding for all ops: whether this is in the first op that the entry names.
    shared: Literal["", "first", "other"] = ""
    # Where a fault of the user's own record is from. `entry` is then its id.
    accepted: Source | None = None
    excerpt: tuple[Compared, ...] = ()

    @property
    def symptom(self) -> tuple[str, str, str]:
        # Shrinking leads to zeros, so a lost sign would otherwise stand for every wrong value of its op.
        cause = self.grade if self.grade == "sign of zero" else self.cause
        return self.kind, "" if self.entry else cause, self.entry

    def as_new(self) -> "Failure":
        return replace(self, status="new", entry="", accepted=None) if self.accepted else self

    def understates(self, other: "Failure") -> bool:
        return (self.grade, other.grade) == ("inaccurate", "wrong")


@dataclass(frozen=True)
class Verdict:
    name: VerdictName
    reason: str = ""
    # One for each entry that applies, and at most one that is new.
    failures: tuple[Failure, ...] = ()
    accuracy: tuple[Point, ...] = field(default=(), compare=False)

    def showing(self, failure: Failure) -> Failure | None:
        """This verdict's failure with the same symptom, if it has one."""
        return next((own for own in self.failures if own.symptom == failure.symptom), None)

    @property
    def new(self) -> Failure | None:
        return next((failure for failure in self.failures if failure.status == "new"), None)


@dataclass(frozen=True)
class Finding:
    backend: str
    failure: Failure
    # The smallest case found that shows it, and the calls that have to come first.
    case: Case
    message: str
    dtypes: tuple[str, ...]
    modes: tuple[str, ...]
    # What the smallest case could not do without; see harness.core.traits.
    needs: tuple[str, ...] = ()
    prelude: tuple[Case, ...] = ()
    # Where a shared entry's finding was seen, besides in the case's op.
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
        finding.failure.shared == "other",
        case.size == 0,
        case.size,
        len(finding.prelude),
        finding.failure.grade == "inaccurate",
        case.probe != "values",
    )


def merge(findings: Iterable[Finding]) -> list[Finding]:
    """One finding an id, with its smallest case and every dtype and mode; new and grave ones first."""
    merged: dict[str, Finding] = {}
    for finding in sorted(findings, key=_plainest_first):
        first = merged.get(finding.id, finding).seen_in(finding.dtypes, finding.modes)
        others = {*first.other_ops, finding.case.op, *finding.other_ops} - {first.case.op}
        merged[finding.id] = replace(first, other_ops=tuple(sorted(others)))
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

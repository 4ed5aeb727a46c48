"""The expectations file: the faults that a team has accepted, which `harness accept` writes."""

import json
import math
import re
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from harness.core import dtypes, traits
from harness.core.case import Case
from harness.core.coverage import Coverage
from harness.core.expected import Bound, ExpectedFault
from harness.core.extent import Extent, Sign
from harness.core.finding import Failure, Finding, Grade, Kind, Measure, Witness
from harness.core.modes import ALL_MODES
from harness.core.recipe import Recipe
from harness.core.records import from_json, stored_as, to_json
from harness.core.text import one_line, unknown
from harness.core.units import parse_scale
from harness.spec.document import Document
from harness.spec.fields import (
    Dtypes,
    FailingModes,
    FieldError,
    Format,
    Model,
    Words,
    named,
    one_of,
    validate,
)

DEFAULT_PATH = Path("harness-expectations.yaml")
# An entry takes about a kilobyte.
_ROOM = 32
# Besides options, as in `axis=`; the links of a chain, as in `sum of matmul`; and the ops of a module.
_NEEDS = (traits.LARGE, traits.EMPTY, *sorted(traits.VALUE_TRAITS | traits.LAYOUT_TRAITS | traits.UNRELIABLE))
_NAMED_RESULT = re.compile(r" in result (\d+)")

Text = Annotated[
    str, BeforeValidator(lambda v: "" if v is None else str(v) if isinstance(v, int | float) else v)
]


def _need(text: str) -> str:
    """One that no case has would leave its fault unmatched, for no visible reason."""
    words = " ".join(text.split())
    if need := next((need for need in _NEEDS if need.lower() == words.lower()), None):
        return need
    if words.endswith("=") or " of " in words or traits.MODULE_OP.fullmatch(words):
        return words
    raise ValueError(unknown("need", text, _NEEDS))


@dataclass(frozen=True)
class _Replay:
    case: Case
    earlier_calls: tuple[Case, ...] = field(default=(), metadata=stored_as("prelude"))
    recipe: Recipe | None = None
    measure: Measure | None = None
    passes: int = 0
    extent: Extent | None = None
    returns_at: int = 0
    # It is one finding for all ops.
    is_shared: bool = False
    # None where none was looked for.
    witnesses: tuple[Witness, ...] | None = None


class Where(Model):
    """The dtypes, modes and sizes in which an accepted fault shows."""

    dtypes: Dtypes
    modes: FailingModes
    from_size: Annotated[
        int, BeforeValidator(lambda v: 0 if v == 0 else parse_scale(v), json_schema_input_type=int | str)
    ] = 0
    """The smallest size, in elements. A failure below it is new."""


Magnitude = Annotated[float, Field(ge=0)]


class Limits(Model):
    """The values and errors that an accepted fault of wrong results keeps within."""

    dtypes: Dtypes
    from_value: Magnitude = 0.0
    """A wrong result whose inputs are all smaller in magnitude is new."""
    to_value: Magnitude = math.inf
    """A wrong result whose inputs are all larger in magnitude is new."""
    sign: Sign = ""
    """A wrong result with no input of this sign is new."""
    error: Magnitude = math.inf
    relative_error: Magnitude = math.inf
    """A result that is further off than both of these is new."""
    non_finite: bool = True
    """If false, a NaN or an infinity in place of a finite result is new."""
    size: int = Field(default=0, ge=0)
    """Above this size, the errors may grow in proportion."""


class Fault(Model):
    """One accepted fault, as it is written in the file."""

    reason: Text = ""
    """Yours to write. Reports show it, and `accept` keeps it."""
    backend: Text
    op: str
    kind: Annotated[Kind, named("kind of finding", Kind)]
    cause: Text = ""
    """The signal, the error's text less its numbers, or what mismatched. Any other is new."""
    result: int | None = Field(default=None, ge=0)
    """Which of the call's results is wrong, counted from 0. By default the one that `message` names."""
    grade: Grade = ""
    """`inaccurate` does not cover a result that is plain wrong."""
    message: Text = ""
    needs: Annotated[Words, AfterValidator(lambda needs: tuple(map(_need, needs)))] = ()
    """What a case must have for its failure to be this fault."""
    where: tuple[Where, ...] = ()
    """Without this, a failure is minimised, and is this fault if it needs the same."""
    limits: tuple[Limits, ...] = ()
    """For wrong values: at which inputs they may be wrong, and by how much."""
    replay: str
    """The case that each run checks again, as JSON."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        try:
            op = from_json(_Replay, self.replay).case.op
        except ValidationError as error:
            raise FieldError(
                ("replay",),
                f"this is damaged ({one_line(error.errors()[0]['msg'], 80)}); "
                "restore it, or delete the fault and accept it again",
            ) from None
        if op != self.op:
            raise FieldError(("op",), f"the case under 'replay' is one of {one_line(op, 60)}")
        return self


Mode = Annotated[str, AfterValidator(one_of("mode", ALL_MODES))]
_UNSUPPORTED = "unsupported"
_BY_MODE = TypeAdapter(dict[Mode, Dtypes])


def _support(value: Any) -> Any:
    """The error of a union would name both of its sides."""
    if isinstance(value, dict):
        return _BY_MODE.validate_python(value)
    if value != _UNSUPPORTED:
        raise ValueError(f"give its dtypes by mode, as in {{eager: [float32]}}, or the word {_UNSUPPORTED}")
    return value


Support = Annotated[Literal["unsupported"] | dict[Mode, Dtypes], BeforeValidator(_support)]


class ExpectationsFile(Model):
    """The sections of an expectations file."""

    format: Format = 1
    faults: Annotated[dict[str, Fault], BeforeValidator(lambda faults: faults or {})] = Field(default={})
    coverage: Annotated[dict[Text, dict[str, Support]], BeforeValidator(lambda ops: ops or {})] = Field(
        default={}
    )
    """By backend and op: where a call with no option got a verdict. Losing any of it fails a run."""

    @model_validator(mode="after")
    def _has_plain_ids(self) -> Self:
        for name in self.faults:
            # An id names its reproducer's file.
            if not re.fullmatch(r"\w[\w-]{0,200}", name, re.ASCII):
                raise FieldError(("faults", name), "an id has only letters, digits, - and _")
        return self


class Expectations(NamedTuple):
    """An expectations file that has been read."""

    document: Document
    faults: list[ExpectedFault]
    coverage: Coverage


def _result(fault: Fault) -> int:
    named = _NAMED_RESULT.search(fault.message) if fault.kind == "mismatch" else None
    return int(named[1]) if fault.result is None and named else fault.result or 0


def _expected(name: str, fault: Fault) -> ExpectedFault:
    replay = from_json(_Replay, fault.replay)
    failure = Failure(fault.kind, fault.cause, fault.message, grade=fault.grade, measure=replay.measure)
    failure = replace(failure, result=_result(fault), extent=replay.extent, returns_at=replay.returns_at)
    failure = replace(failure, shared="other" if replay.is_shared else "")
    finding = Finding(fault.backend, failure, replay.case, fault.message, (), (), tuple(sorted(fault.needs)))
    finding = replace(
        finding, earlier_calls=replay.earlier_calls, recipe=replay.recipe, passes=replay.passes
    ).seen_in(
        [replay.case.dtype, *(dtype for where in fault.where for dtype in where.dtypes)],
        [replay.case.mode, *(mode for where in fault.where for mode in where.modes)],
    )
    limits = {
        dtype: Extent(**row.model_dump(exclude={"dtypes"})) for row in fault.limits for dtype in row.dtypes
    }
    is_spread_known = replay.witnesses is not None
    finding = replace(
        finding, limits=limits, witnesses=replay.witnesses or (), is_spread_known=is_spread_known
    )
    bounds = tuple(Bound(where.dtypes, where.modes, where.from_size) for where in fault.where)
    return ExpectedFault(name, "expectations", finding, bounds, fault.reason)


def _limit_rows(limits: dict[str, Extent]) -> list[dict[str, Any]]:
    by_extent: dict[Extent, list[str]] = {}
    for dtype in sorted(limits, key=dtypes.ALL.index):
        by_extent.setdefault(limits[dtype], []).append(dtype)
    unlimited = asdict(Extent())
    return [
        {"dtypes": dtypes.by_group(tuple(names))}
        | {name: value for name, value in asdict(extent).items() if value != unlimited[name]}
        for extent, names in by_extent.items()
    ]


def coverage_fields(coverage: Coverage) -> dict[str, dict[str, Any]]:
    """Its section of the file."""

    def by_mode(pairs: frozenset[tuple[str, str]]) -> dict[str, list[str]]:
        own = {mode: tuple(dtype for dtype in dtypes.ALL if (dtype, mode) in pairs) for mode in ALL_MODES}
        return {mode: dtypes.by_group(names) for mode, names in own.items() if names}

    return {
        backend: {op: _UNSUPPORTED if pairs is None else by_mode(pairs) for op, pairs in sorted(ops.items())}
        for backend, ops in sorted(coverage.items())
        if ops
    }


def fields_of(expected: ExpectedFault) -> dict[str, Any]:
    """A fault's entry in the file."""
    finding, failure = expected.finding, expected.finding.failure
    measure = failure.measure and replace(failure.measure, series=())
    replay = _Replay(
        finding.case, finding.earlier_calls, finding.recipe, measure, finding.passes, failure.extent
    )
    witnesses = finding.witnesses if finding.is_spread_known else None
    replay = replace(
        replay, returns_at=failure.returns_at, witnesses=witnesses, is_shared=bool(failure.shared)
    )
    where = [
        {"dtypes": dtypes.by_group(bound.dtypes), "modes": list(bound.modes)}
        | ({"from_size": bound.start} if bound.start else {})
        for bound in expected.bounds
    ]
    fields = {
        "backend": finding.backend,
        "op": finding.case.op,
        "kind": failure.kind,
        "cause": failure.cause,
        "result": failure.result,
        "grade": failure.grade,
        "message": finding.message,
        "needs": list(finding.needs),
        "where": where,
        "limits": _limit_rows(finding.limits),
        "replay": json.dumps(json.loads(to_json(replay, brief=True)), separators=(",", ":")),
    }
    # Where all results are one fault, the message may name another than the first.
    is_due = {"result": bool(_NAMED_RESULT.search(finding.message))}
    return {"reason": expected.reason} | {
        name: value for name, value in fields.items() if value or is_due.get(name)
    }


def read(path: Path) -> Expectations:
    document = Document(path, _ROOM)
    content = validate(ExpectationsFile, document)
    expected = [_expected(name, fault) for name, fault in content.faults.items()]
    # One may have been copied and renamed, and neither would then be sure to be seen.
    own_ids = Counter(each.finding.id for each in expected)
    for each in expected:
        if own_ids[each.finding.id] > 1:
            raise document.error(("faults", each.id), "another fault has the same op, kind, cause and needs")
    coverage: Coverage = {
        backend: {
            op: None if isinstance(own, str) else frozenset((d, mode) for mode in own for d in own[mode])
            for op, own in ops.items()
        }
        for backend, ops in content.coverage.items()
    }
    return Expectations(document, expected, coverage)

"""The expectations file: the faults that a team has accepted, which `harness accept` writes."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from harness.core import dtypes, traits
from harness.core.case import Case
from harness.core.expected import Bound, Expected
from harness.core.finding import Failure, Finding, Grade, Kind, Measure
from harness.core.recipe import Recipe
from harness.core.records import from_json, to_json
from harness.core.text import one_line, unknown
from harness.core.units import parse_scale
from harness.spec.document import Document
from harness.spec.fields import Dtypes, FieldError, Format, Model, Modes, Words, named, validate

DEFAULT_PATH = Path("harness-expectations.yaml")
# An entry takes about a kilobyte.
_ROOM = 32
# Besides options, as in `axis=`, and the links of a chain, as in `sum of matmul`.
_NEEDS = (traits.LARGE, traits.EMPTY, *sorted(traits.VALUE_TRAITS | traits.UNRELIABLE))

Text = Annotated[
    str, BeforeValidator(lambda v: "" if v is None else str(v) if isinstance(v, int | float) else v)
]


def _need(text: str) -> str:
    """One that no case has would leave its fault unmatched, for no visible reason."""
    words = " ".join(text.split())
    if need := next((need for need in _NEEDS if need.lower() == words.lower()), None):
        return need
    if words.endswith("=") or " of " in words:
        return words
    raise ValueError(unknown("need", text, _NEEDS))


@dataclass(frozen=True)
class _Replay:
    case: Case
    prelude: tuple[Case, ...] = ()
    recipe: Recipe | None = None
    measure: Measure | None = None
    passes: int = 0


class Where(Model):
    dtypes: Dtypes
    modes: Modes
    from_size: Annotated[
        int, BeforeValidator(lambda v: 0 if v == 0 else parse_scale(v), json_schema_input_type=int | str)
    ] = 0
    """The smallest size, in elements. A failure below it is new."""


class Fault(Model):
    reason: Text = ""
    """Yours to write. Reports show it, and `accept` keeps it."""
    backend: Text
    op: str
    kind: Annotated[Kind, named("kind of finding", Kind)]
    cause: Text = ""
    """The signal, the error's text less its numbers, or what mismatched. Any other is new."""
    grade: Grade = ""
    """`inaccurate` does not cover a result that is plain wrong."""
    message: Text = ""
    needs: Annotated[Words, AfterValidator(lambda needs: tuple(map(_need, needs)))] = ()
    """What a case must have for its failure to be this fault."""
    where: tuple[Where, ...] = ()
    """Without this, a failure is minimised, and is this fault if it needs the same."""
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


class ExpectationsFile(Model):
    format: Format = 1
    faults: Annotated[dict[str, Fault], BeforeValidator(lambda faults: faults or {})] = Field(default={})

    @model_validator(mode="after")
    def _has_plain_ids(self) -> Self:
        for name in self.faults:
            # An id names its reproducer's file.
            if not re.fullmatch(r"\w[\w-]{0,200}", name, re.ASCII):
                raise FieldError(("faults", name), "an id has only letters, digits, - and _")
        return self


def _expected(name: str, fault: Fault) -> Expected:
    replay = from_json(_Replay, fault.replay)
    failure = Failure(fault.kind, fault.cause, fault.message, grade=fault.grade, measure=replay.measure)
    finding = Finding(fault.backend, failure, replay.case, fault.message, (), (), tuple(sorted(fault.needs)))
    finding = replace(finding, prelude=replay.prelude, recipe=replay.recipe, passes=replay.passes).seen_in(
        [replay.case.dtype, *(dtype for where in fault.where for dtype in where.dtypes)],
        [replay.case.mode, *(mode for where in fault.where for mode in where.modes)],
    )
    bounds = tuple(Bound(where.dtypes, where.modes, where.from_size) for where in fault.where)
    return Expected(name, "expectations", finding, bounds, fault.reason)


def fields_of(expected: Expected) -> dict[str, Any]:
    """A fault's entry in the file."""
    finding, failure = expected.finding, expected.finding.failure
    measure = failure.measure and replace(failure.measure, series=())
    replay = _Replay(finding.case, finding.prelude, finding.recipe, measure, finding.passes)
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
        "grade": failure.grade,
        "message": finding.message,
        "needs": list(finding.needs),
        "where": where,
        "replay": json.dumps(json.loads(to_json(replay, brief=True)), separators=(",", ":")),
    }
    return {"reason": expected.reason} | {name: value for name, value in fields.items() if value}


def read(path: Path) -> tuple[Document, list[Expected]]:
    document = Document(path, _ROOM)
    faults = validate(ExpectationsFile, document).faults
    expected = [_expected(name, fault) for name, fault in faults.items()]
    # One may have been copied and renamed, and neither would then be sure to be seen.
    own_ids = Counter(each.finding.id for each in expected)
    for each in expected:
        if own_ids[each.finding.id] > 1:
            raise document.error(("faults", each.id), "another fault has the same op, kind, cause and needs")
    return document, expected

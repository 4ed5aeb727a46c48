"""The field types that specs and config share, and validation that points at the line."""

import ast
import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from harness.core import dtypes
from harness.core.functions import BUILTIN_SPECS
from harness.core.modes import ALL_MODES, BASIC_MODES, SHARDED
from harness.core.text import one_line, unknown
from harness.core.units import parse_memory, parse_seconds, parse_size
from harness.spec.document import Document

FORMAT = 1


class FieldError(ValueError):
    """A fault at `location`, below the value being validated."""

    def __init__(self, location: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.location = location


class Model(BaseModel):
    """The base of everything read from YAML. It is immutable, and refuses unknown fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        ser_json_inf_nan="constants",
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                raise FieldError((key,), unknown("field", key, cls.model_fields))
        return data


M = TypeVar("M", bound=BaseModel)


def validate(model: type[M], document: Document) -> M:
    try:
        return model.model_validate(document.value, context={"folder": document.path.resolve().parent})
    except ValidationError as failure:
        error = failure.errors()[0]
    location, cause = error["loc"], error.get("ctx", {}).get("error")
    if isinstance(cause, Exception):
        raise document.error((*location, *getattr(cause, "location", ())), str(cause))
    if error["type"] == "missing":
        raise document.error(location, f"the field {location[-1]!r} is missing")
    plain = {
        "model_type": "expected a mapping",
        "dict_type": "expected a mapping",
        "tuple_type": "expected a list",
    }
    message = plain.get(error["type"], error["msg"].replace("Input should be", "expected"))
    if location[:1] == ("backends",) and location[2:3] in (("env",), ("config",)):
        # The value may be a secret, and this error ends up in a CI system's log.
        raise document.error(location, f"{message}, not a {type(error['input']).__name__}")
    raise document.error(location, f"{message}, not {one_line(repr(error['input']), 60)}")


def one_of(what: str, names: Collection[str]) -> Callable[[Any], str]:
    """A parser of a name among `names`, in any letter case."""

    def parse(value: Any) -> str:
        name = value.strip().lower() if isinstance(value, str) else None
        if name is None or name not in names:
            raise ValueError(unknown(what, value, names))
        return name

    return parse


def named(what: str, literal: Any) -> BeforeValidator:
    return BeforeValidator(one_of(what, get_args(literal)))


def listed(value: Any) -> Any:
    """One value stands for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


@dataclass(frozen=True)
class SetOf:
    """Annotates a tuple of one or more of `members`, which may be given as one name or by group."""

    what: str
    members: tuple[str, ...]
    groups: dict[str, tuple[str, ...]] = field(default_factory=dict, hash=False)

    def parse(self, value: Any) -> tuple[str, ...]:
        chosen: set[str] = set()
        for index, item in enumerate(listed(value)):
            try:
                name = one_of(self.what, [*self.members, *self.groups])(item)
            except ValueError as error:
                raise FieldError((index,), str(error)) from None
            chosen.update(self.groups.get(name, [name]))
        if not chosen:
            raise ValueError(f"an empty list leaves no {self.what} to check")
        return tuple(name for name in self.members if name in chosen)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self.parse).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        item = {"enum": [*self.members, *self.groups]}
        return {"anyOf": [item, {"type": "array", "items": item, "minItems": 1}]}


@cache
def _functions_in(source: bytes) -> list[str]:
    # Parsed, not imported: the harness's own process runs no user code.
    return [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]


@cache
def _built_in_functions(folder: Path, file: str) -> dict[str, str]:
    """The references to a built-in file's functions. Parsing all those files would delay every command."""
    path = Path(os.path.normpath(folder / file))
    if not (path.is_relative_to(BUILTIN_SPECS) and path.is_file()):
        return {}
    names = re.findall(r"^def (\w+)", path.read_text("utf-8"), re.MULTILINE)
    return {name: f"{path.relative_to(BUILTIN_SPECS)}:{name}" for name in names}


def _function_reference(reference: str, info: ValidationInfo) -> str:
    if info.context is None:
        return reference
    file, _, name = reference.rpartition(":")
    if not file.endswith(".py"):
        raise ValueError(f"{reference!r} does not name a function as file.py:function")
    if found := _built_in_functions(info.context["folder"], file).get(name):
        return found
    candidates = [Path(os.path.normpath(folder / file)) for folder in (info.context["folder"], BUILTIN_SPECS)]
    path = next((candidate for candidate in candidates if candidate.is_file()), None)
    if path is None:
        raise ValueError(f"there is no file {candidates[0]}")
    try:
        defined = _functions_in(path.read_bytes())
    except (SyntaxError, ValueError, OSError) as error:
        raise ValueError(f"{path} is not readable Python: {error}") from None
    if name not in defined:
        raise ValueError(unknown("function", name, defined))
    return f"{path.relative_to(BUILTIN_SPECS) if path.is_relative_to(BUILTIN_SPECS) else path}:{name}"


def word_or_function(what: str, words: Collection[str]) -> Any:
    """Annotates a field that holds one of `words`, or names a function."""

    def parse(value: str, info: ValidationInfo) -> str:
        return _function_reference(value, info) if ".py:" in value else one_of(what, words)(value)

    return AfterValidator(parse)


def python_name(name: str) -> str:
    """Names end up in reproducers as code, so they have to be names."""
    if not re.fullmatch(r"[A-Za-z_]\w{0,79}(\.[A-Za-z_]\w{0,79})*", name, re.ASCII):
        raise ValueError(f"{one_line(repr(name), 60)} is not a Python name")
    return name


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"{text!r} is not a regular expression: {error}") from None
    return text


def _format(number: Any) -> int:
    if str(number) != str(FORMAT):
        raise ValueError(f"this release reads format {FORMAT}, not {number!r}")
    return FORMAT


NUMBER_OR_TEXT = WithJsonSchema({"type": ["number", "string"]})

DTYPE_SET = SetOf("dtype", dtypes.ALL, dtypes.GROUPS)
MODE_SET = SetOf("mode", ALL_MODES)
Dtypes = Annotated[tuple[str, ...], DTYPE_SET]
# What an op or a backend has. The composed mode follows from these, and for an op with `jit` the sharded one.
Modes = Annotated[tuple[str, ...], SetOf("mode", (*BASIC_MODES, SHARDED))]
# Where a fault shows.
FailingModes = Annotated[tuple[str, ...], MODE_SET]
Words = Annotated[tuple[str, ...], BeforeValidator(listed, json_schema_input_type=str | list[str])]
FunctionReference = Annotated[str, AfterValidator(_function_reference)]
PythonName = Annotated[str, AfterValidator(python_name)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Library = Annotated[Literal["jax", "numpy"], named("library", Literal["jax", "numpy"])]
Format = Annotated[Literal[1], BeforeValidator(_format)]
Memory = Annotated[int, BeforeValidator(parse_memory), NUMBER_OR_TEXT]
Seconds = Annotated[float, BeforeValidator(parse_seconds), NUMBER_OR_TEXT]
Size = Annotated[int, BeforeValidator(parse_size), NUMBER_OR_TEXT]

"""Records as JSON, for the store and the expectations file."""

from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # Wrapped in a list because pydantic takes no config for a bare dataclass.
    return TypeAdapter(list[kind], config=ConfigDict(ser_json_inf_nan="constants"))


def stored_as(name: str) -> dict[str, str]:
    """The `metadata` of a dataclass field whose key in stored files is not its name in the code."""
    return {"alias": name}


def to_json(record: object, *, brief: bool = False) -> str:
    """`brief` leaves out the fields that have their defaults."""
    kind: Any = type(record)
    return _adapter(kind).dump_json([record], exclude_defaults=brief, by_alias=True).decode()[1:-1]


def from_json(kind: type[T], text: str) -> T:
    return _adapter(kind).validate_json(f"[{text}]")[0]  # type: ignore[arg-type]

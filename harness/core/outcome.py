"""What came of one request to a worker."""

from dataclasses import dataclass, field
from typing import Any, Literal

from harness.core.dtypes import Array
from harness.core.lowering import Lowering

# What a worker tells ahead of its reply, so that it outlives a crash: its kind, and its arrays.
Notice = tuple[str, list[Array]]


@dataclass(frozen=True)
class Returned:
    """The call gave results, and they have reached the host."""

    # "one array", "3 arrays", or what came back instead.
    form: str
    arrays: list[Array]
    measurements: dict[str, Any] = field(default_factory=dict)
    output: str = ""
    # What the call's signature has sent to a StableHLO compiler.
    lowering: Lowering = ()


@dataclass(frozen=True)
class Raised:
    """The call raised an exception, and the worker lives."""

    # The exception's class, then its bases.
    types: tuple[str, ...]
    message: str
    output: str = ""
    # The device failed every call after it.
    sticky: bool = False
    lowering: Lowering = ()


@dataclass(frozen=True)
class Died:
    """The worker crashed, or was killed at its limit of time or memory."""

    kind: Literal["crash", "timeout", "oom"]
    # What tells one death of this kind from another, such as "SIGSEGV".
    cause: str
    detail: str
    output: str = ""
    lowering: Lowering = ()


Outcome = Returned | Raised | Died

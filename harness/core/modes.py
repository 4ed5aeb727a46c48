"""The modes in which a call is made. Code asks this table for a property, and tests no mode by name."""

from collections.abc import Collection
from dataclasses import dataclass

from harness.core.dtypes import GROUPS


@dataclass(frozen=True)
class Mode:
    """Which transforms a case is under; `Case.transforms` has their order."""

    compiles: bool = True
    maps: bool = False
    differentiates: bool = False
    # An op or a backend has this mode if it has these. A run takes such a mode only when it is named.
    made_of: tuple[str, ...] = ()
    # Beside a plain call's: the cost of judging one input, and that of a whole signature.
    input_cost: int = 1
    signature_cost: float = 1.0


_TABLE = {
    "eager": Mode(compiles=False),
    "jit": Mode(),
    "vmap": Mode(maps=True, input_cost=3, signature_cost=1.2),
    "grad": Mode(differentiates=True, input_cost=4, signature_cost=2.0),
    "composed": Mode(
        maps=True, differentiates=True, made_of=("vmap", "grad"), input_cost=12, signature_cost=4.0
    ),
}

ALL_MODES = tuple(_TABLE)
DEFAULT_MODES = tuple(name for name, mode in _TABLE.items() if not mode.made_of)
PLAIN_MODES = tuple(name for name, mode in _TABLE.items() if not (mode.maps or mode.differentiates))


def mode_info(name: str) -> Mode:
    return _TABLE[name]


def with_composed(names: Collection[str]) -> tuple[str, ...]:
    """These modes, and those that are made of them."""
    return (*names, *(name for name, mode in _TABLE.items() if mode.made_of and {*mode.made_of} <= {*names}))


def is_among(name: str, names: Collection[str]) -> bool:
    """Whether it is one of `names`, or is made of one."""
    return any(each in names for each in (name, *mode_info(name).made_of))


def takes(name: str, dtype: str) -> bool:
    """Whether a case of this dtype can be in this mode."""
    return dtype in GROUPS["inexact"] or not mode_info(name).differentiates

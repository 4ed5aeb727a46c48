"""What a call sends to a StableHLO compiler, and what a finding's module says of its fault."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

# Every region ends with one, so it is never at fault by itself.
RETURN = "stablehlo.return"
CUSTOM_CALL = "stablehlo.custom_call"


class Use(NamedTuple):
    """One StableHLO or CHLO op in a module, on one element type."""

    op: str
    dtype: str
    # What picks its code in a compiler: a custom call's target, a comparison's direction, a reduction's body.
    form: str = ""
    # The elements of its largest operand or result.
    size: int = 1


# Each op, dtype and form once, with its largest size.
Lowering = tuple[Use, ...]


def lowering_of(uses: Iterable[Use]) -> Lowering:
    return tuple({use[:3]: use for use in sorted(uses)}.values())


class Tensor(NamedTuple):
    """An array as MLIR writes it."""

    # As in `tensor<2xf32>`.
    type: str
    # As in `dense<[1.0, 2.0]>`.
    literal: str


@dataclass(frozen=True)
class Module:
    """The StableHLO of a finding, cut down as far as it still fails."""

    # The function `@fault`, after anything that it refers to.
    text: str
    # The types of its results.
    results: tuple[str, ...]
    # None for those that are too large to keep, or not known.
    inputs: tuple[Tensor, ...] | None = None
    expected: tuple[Tensor, ...] | None = None
    # The ops that the fault may lie in. Empty if it lies outside the compiler, or that was not looked into.
    suspects: Lowering = ()
    # The module was seen to fail by itself, and has nothing but the suspects.
    is_proven: bool = False
    # The ops that could not be cut from the suspects: those in their regions, or on a mesh all others.
    within: Lowering = ()
    # What was seen of it, in words.
    remark: str = ""
    # For wrong values: half of the largest finite error.
    tolerance: float = 0.0
    # It is for several devices. `text` is then the whole module, as the backend was sent it.
    is_sharded: bool = False

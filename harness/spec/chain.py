"""Chains: graphs of a few calls, and the links that they are made of."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from harness.core import dtypes
from harness.core.chains import FEWEST_CALLS, MOST_IN_A_ROW
from harness.spec.arguments import Argument
from harness.spec.fields import Dtypes, Model, PythonName, Words, named

LinkKind = Literal["elementwise", "reduction", "contraction", "movement", "update", "window", "loop"]
Carry = Literal["linear", "product", "steady", "monotone", "variance", "jumps"]
Gives = Literal["same", "bool", "real"]

ANY_LINK = "any"
_PLACE = re.compile(r"(?P<branches><?)(?P<words>\w+(\|\w+)*)(?P<joins>\+?)")


class Link(Model):
    """One way for an op to take part in a chain."""

    op: PythonName | None = None
    """The op, if the link has another name."""
    kind: Annotated[LinkKind, named("kind of link", LinkKind)]
    """`elementwise`, `reduction`, `contraction`, or `movement`, which has to be exact. With no `carry`, also
    `window`; or `update` or `loop`, which keep their operand's shape."""
    group: str = ""
    """A word by which a pattern can ask for it and its like. The built-in ones are `unary`, `binary`, `cast`,
    `comparison`, `selection`, `logical`, `total`, `scan`, `layout`, `cut` and `growth`."""
    carry: Annotated[Carry, named("carry rule", Carry)] | None = None
    """How errors in its operands reach its result. `linear` (sums, data movement): as the same call on the
    errors. `product` (`multiply`, `matmul`): as the call on each error and the other operands' magnitudes.
    `steady` (`add`, `sin`, casts): as their sum, or in a reduction the largest. `monotone` (`exp`, `divide`,
    `floor`): as the result moves with each operand at either end. `variance`: as `steady`, for its root.
    `jumps` (`equal`, `argmax`): unknown, unless they are 0. Without it, a graph is judged by its module."""
    weight: float = Field(default=1, gt=0, allow_inf_nan=False)
    """How often it is chosen, beside the others that fit."""
    dtypes: Dtypes = dtypes.GROUPS["numeric"]
    """Those that it takes, of the op's."""
    args: dict[PythonName, Argument] = Field(default={})
    """Replace the op's args or options of the same name. Any other is passed by position, after the op's."""
    options: dict[PythonName, Annotated[float, Field(ge=0, le=1)]] = Field(default={})
    """The op's options that it may pass, each with the chance that it does."""
    takes: PythonName | None = None
    """The input that the chain's value stands for. By default the first arg."""
    gives: Annotated[Gives, named("result", Gives)] = "same"
    """`same`; `bool` for a mask; or `real` for complex operands."""
    whole: bool = False
    """It is exact on integers, as long as the dtype has the result."""
    poles: Words = ()
    """The args at whose zero it is not continuous."""


class Place(NamedTuple):
    """One word of a pattern."""

    # Kinds, groups or names of links.
    words: tuple[str, ...]
    # It starts from the value before the last call, and not from that call's result.
    branches: bool = False
    # Another of its operands is an earlier value, and not a new input.
    joins: bool = False

    def admits(self, name: str, link: Link) -> bool:
        is_named = not {name, link.kind, link.group}.isdisjoint(self.words)
        return is_named or (ANY_LINK in self.words and link.carry is not None)


def places(pattern: str) -> list[Place]:
    found = []
    for word in pattern.split():
        if not (match := _PLACE.fullmatch(word)):
            raise ValueError(
                f"{word!r} is not a place in a pattern, such as sum, unary|binary, <unary or binary+"
            )
        found.append(Place(tuple(match["words"].split("|")), bool(match["branches"]), bool(match["joins"])))
    return found


def _pattern(pattern: str) -> str:
    if not FEWEST_CALLS <= len(places(pattern)) <= MOST_IN_A_ROW:
        raise ValueError(f"a pattern has {FEWEST_CALLS} to {MOST_IN_A_ROW} places, and {pattern!r} does not")
    return pattern


class Chain(Model):
    """A class of graphs."""

    patterns: tuple[Annotated[str, AfterValidator(_pattern)], ...] = Field(min_length=1)
    """The links of a graph in order, each by its name, group or kind, or as `any` for every link with a
    `carry`. `a|b` is either. `a+` takes an earlier value as its other operand, if one fits. `<a` starts from
    the value before the last call, which makes a branch. A pattern of fewer than five places is lengthened at
    either end."""
    batched: bool = False
    """Its graphs are of a few numbers, under vmap over a number of lanes from the ladder."""
    branches: Words = ()
    """The links that grow from a pattern's values, until the graph has a dozen calls."""
    differentiated: bool = False
    """Some of its graphs are under grad, and are judged by their modules."""
    count: int = Field(default=100, ge=1, le=100_000)
    """How many graphs a whole sweep at `standard` makes."""

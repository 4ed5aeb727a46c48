"""A recipe: the few choices that a case is built from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from harness.core.case import Layout
from harness.core.modes import STACKS, Mode, Stack, mode_info

T = TypeVar("T")

# Enough digits for the hungriest argument, an index key of rank 8.
PICK_BITS = 128


class Step(NamedTuple):
    """One call of a chain."""

    link: str
    # As a recipe's, for the link's arguments.
    picks: dict[str, int]
    # How many values before the latest it starts from.
    back: int = 0
    # Which earlier value is its other operand, from the latest that fits; 0 for a new input.
    joins: int = 0
    # Its two operands change places.
    swaps: bool = False
    # Its result is one of the graph's, as the last call's always is.
    is_returned: bool = False
    # Its other operands are constants of the compiled function.
    has_constants: bool = False


@dataclass(frozen=True)
class Recipe:
    """Any mix of fields builds a valid case, so one can be resized, reseeded or shrunk field by field."""

    op: str
    dtype: str
    mode: str
    shape: tuple[int, ...]
    # A number for each argument, read by Pick. An option without one is not passed.
    picks: dict[str, int] = field(default_factory=dict)
    values: str = "ordinary"
    seed: int = 0
    # Elements set by hand: which input, where in it (negative from the end), and a number or a token.
    explicit: tuple[tuple[int, int, str], ...] = ()
    # A number, read by Pick, for what is mapped, differentiated or sharded; and vmap's batch size.
    transform: int = 0
    lanes: int = 2
    # How many times the usual number of inputs a large signature of it gets.
    depth: int = 1
    # A chain's calls. The shape is that of its first input.
    steps: tuple[Step, ...] = ()
    # The spec's further sizes, by name. One that is left out has its least value.
    sizes: dict[str, int] = field(default_factory=dict)
    # It is planned for the StableHLO ops that it sends, or as one of its spec's `forms`. Either way, each
    # class of values once is enough for it.
    is_cover: bool = False
    is_form: bool = False
    # It is one of the signatures that differ in just one thing, and so have to share a worker.
    is_twin: bool = False
    # How its inputs lie in memory: one for each in turn, and from the first again.
    layouts: tuple[Layout, ...] = ()
    # One of `STACKS`, which counts only in that stack's mode. And the mesh's shape, when sharded.
    stack: str = ""
    mesh: tuple[int, ...] = (2,)

    @property
    def stack_info(self) -> Stack | None:
        stack = STACKS.get(self.stack)
        return stack if stack and stack.mode == self.mode else None

    @property
    def mode_info(self) -> Mode:
        return self.stack_info.info if self.stack_info else mode_info(self.mode)


class Pick:
    """Makes a series of choices from the digits of one number. Zero takes the first, simplest, of each."""

    def __init__(self, number: int) -> None:
        self._number = number

    def one(self, options: Sequence[T]) -> T:
        """One of the options. Put the simplest first, as a failure shrinks towards that."""
        self._number, index = divmod(self._number, len(options))
        return options[index]

    def flag(self) -> bool:
        return self.one([False, True])

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.one(range(len(left)))) for _ in items]

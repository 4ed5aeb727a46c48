"""How a run differs from its baseline, or from the expectations that it was held to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

What = Literal["new", "changed", "lost", "fixed", "not run"]
# Gravest first. The first three fail a run.
CHANGES: tuple[What, ...] = ("new", "changed", "lost", "fixed", "not run")
FAILING = frozenset(CHANGES[:3])


@dataclass(frozen=True)
class Change:
    """One line of a comparison: a fault that is new, changed or fixed, or coverage that is lost."""

    what: What
    backend: str
    op: str
    # The finding's id. Lost coverage has none, nor has an op that was not run.
    id: str
    # The fault's message, what changed about it, or why it was lost or not run.
    text: str


def tally(changes: Iterable[Change]) -> str:
    counts = Counter(change.what for change in changes)
    return ", ".join(f"{counts[what]:,} {what}" for what in CHANGES if counts[what]) or "no change"

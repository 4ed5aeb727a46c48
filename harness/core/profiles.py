"""The profiles: how large and how thorough a run is."""

from dataclasses import dataclass
from typing import Literal

ProfileName = Literal["smoke", "quick", "standard", "nightly"]


@dataclass(frozen=True)
class Profile:
    """How large and how thorough a run is."""

    top: int
    # The most arithmetic that one call may take; with an op's cost it caps that op's size.
    work: int
    # How often every dtype meets every band; 0 covers dtypes and bands, but not their pairs.
    rounds: int
    # Signatures that Hypothesis chooses for each job; twice as many where the plan is not thinned.
    searched: int
    timeout: float
    memory_limit: int
    # How many times as long as at `quick` the leak check watches.
    patience: int = 1
    # Where a signature costs a compile, a small one gets this many inputs.
    draws: int = 0
    # It has only the signatures that cover the StableHLO ops, and not a ladder for each function.
    is_cover: bool = False
    # How many of float32's bit patterns the accuracy check gives each function.
    patterns: int = 2**20


PROFILES: dict[str, Profile] = {
    "smoke": Profile(
        top=2**14 + 1, work=2**25, rounds=0, searched=0, timeout=20, memory_limit=4 * 2**30, is_cover=True
    ),
    "quick": Profile(
        top=2**16 + 1, work=2**25, rounds=0, searched=1, timeout=20, memory_limit=4 * 2**30, draws=64
    ),
    "standard": Profile(
        top=2**20 + 1,
        work=2**28,
        rounds=1,
        searched=2,
        timeout=60,
        memory_limit=4 * 2**30,
        patience=2,
        patterns=2**24,
    ),
    "nightly": Profile(
        top=2**25 + 1,
        work=2**31,
        rounds=4,
        searched=4,
        timeout=300,
        memory_limit=16 * 2**30,
        patience=4,
        draws=64,
        patterns=2**32,
    ),
}

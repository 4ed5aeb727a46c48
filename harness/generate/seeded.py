"""Runs Hypothesis so that a seed alone fixes what it draws."""

import contextlib
import random
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture import providers

T = TypeVar("T")


@contextlib.contextmanager
def _without_mined_constants() -> Iterator[None]:
    """Stops Hypothesis from drawing the constants that it finds in local source files.

    It reads every loaded module outside site-packages. So one seed would give other inputs after an import,
    after an edit to a literal, or in an editable install. No setting turns this off. The public way round it
    is a backend of our own, but Hypothesis runs a backend without its search for novel inputs, so every
    seed's inputs would change. Hence this patch of a private function, and the upper bound on its version.
    """
    internals: Any = providers
    original, nothing = internals._get_local_constants, internals.Constants()
    internals._get_local_constants = lambda: nothing
    internals.CONSTANTS_CACHE.cache.clear()
    try:
        yield
    finally:
        internals._get_local_constants = original
        internals.CONSTANTS_CACHE.cache.clear()


def _settings(examples: int, *phases: Phase) -> settings:
    # Every setting that matters is given, so that no profile (CI has its own) changes the draws.
    return settings(
        max_examples=examples,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        backend="hypothesis",
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )


def draw(strategy: st.SearchStrategy[T], count: int, seed: str) -> list[T]:
    """Up to `count` examples, simplest first."""
    drawn: list[T] = []

    @hypothesis.seed(random.Random(seed).getrandbits(64))
    @_settings(count, Phase.generate)
    @hypothesis.given(strategy)
    def collect(example: T) -> None:
        drawn.append(example)

    with _without_mined_constants(), contextlib.suppress(Unsatisfiable):
        collect()
    return drawn


def fewest(count: int, enough: Callable[[tuple[bool, ...]], bool]) -> tuple[bool, ...]:
    """Which of `count` things to keep, given that keeping them all is `enough`.

    Hypothesis cannot shrink an example that it did not draw, and a fresh search would lose a rare
    failure. So the draws lean towards keeping everything, which it then shrinks from.
    """
    everything = (True,) * count
    keep = st.sampled_from([False] + [True] * (2 * count))
    with _without_mined_constants():
        try:
            return hypothesis.find(
                st.tuples(*[keep] * count),
                lambda kept: kept == everything or enough(kept),
                settings=_settings(200, Phase.generate, Phase.shrink),
                random=random.Random(0),
            )
        except NoSuchExample:
            return everything

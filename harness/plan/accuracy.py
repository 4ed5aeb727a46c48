"""The jobs of `--check accuracy`, which take each function of one argument through a dtype's bit patterns."""

from collections.abc import Iterator
from dataclasses import replace

from harness.core import dtypes
from harness.core.modes import PLAIN_MODES
from harness.core.profiles import Profile
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.values import PATTERNED, PATTERNS_A_CALL
from harness.plan.job import AccuracyJob

_CALLS_A_JOB = 64


def _calls(space: Space, profile: Profile, seed: int) -> Iterator[Recipe]:
    modes = [mode for mode in space.modes if mode in PLAIN_MODES]
    for dtype in (dtype for dtype in reversed(PATTERNED) if modes and dtype in space.dtypes):
        total = 2 ** dtypes.info(dtype).bits
        calls = -(-min(total, profile.patterns) // PATTERNS_A_CALL)
        shape = (min(total, profile.patterns, space.cap),)
        for number in range(seed * calls, (seed + 1) * calls):
            place = number % -(-total // PATTERNS_A_CALL)
            yield Recipe(space.spec.name, dtype, modes[-1], shape, values="patterns", seed=place)


def accuracy_jobs(
    blank: AccuracyJob, space: Space, profile: Profile, seed: int, max_size: int | None
) -> Iterator[AccuracyJob]:
    """`blank` has nothing to do yet, and an id that lacks its part."""
    size = min(PATTERNS_A_CALL, max_size or PATTERNS_A_CALL)
    space = replace(space, top=size, cap=size)
    calls = list(_calls(space, profile, seed))
    for part, start in enumerate(range(0, len(calls), _CALLS_A_JOB), 1):
        own = tuple(calls[start : start + _CALLS_A_JOB])
        yield replace(blank, id=f"{blank.id}/{part}", spaces={space.spec.name: space}, signatures=own)

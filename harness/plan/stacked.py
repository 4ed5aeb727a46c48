"""The jobs for eager derivatives and for the composed and sharded modes."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from harness.core.modes import BASIC_MODES, PLAIN_MODES, SHARDED, STACKS
from harness.core.profiles import Profile
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.stacked import sharded_signatures, stacked_signatures
from harness.plan import filters
from harness.plan.job import Job, ShardedJob, ValuesJob
from harness.spec.backend import Backend

# Fewer than a basic signature has: a fault here needs its transforms more than it needs certain values.
_ELEMENTS_A_SIGNATURE = 2**15


@dataclass(frozen=True)
class _Share:
    """How many signatures of one mode an op gets."""

    # In a whole sweep at `quick`, one op in so many gets one.
    sampled: int
    # There, if --mode names it. An op that repeats another gets as many in a profile with rounds.
    named: int
    # In a run of few ops at `quick`.
    few: int
    # There, if --mode names it; and for each round of a profile.
    whole: int


_SHARES = {
    "grad": _Share(sampled=24, named=1, few=1, whole=2),
    "composed": _Share(
        sampled=8, named=3, few=4, whole=sum(stack.mode == "composed" for stack in STACKS.values())
    ),
    SHARDED: _Share(sampled=8, named=3, few=4, whole=12),
}
# A collective has no other mode, so every sweep has it.
_COLLECTIVE_IN_SMOKE, _COLLECTIVE_AT_QUICK = 2, 6


def _count(space: Space, mode: str, profile: Profile, seed: int, *, few: bool, is_named: bool) -> int:
    spec, share = space.spec, _SHARES[mode]
    if profile.is_cover:
        return _COLLECTIVE_IN_SMOKE if spec.is_collective and (few or not spec.repeats_another) else 0
    if few and not (is_named or profile.rounds or spec.is_collective):
        return share.few
    if few or (profile.rounds and not spec.repeats_another) or (spec.is_collective and is_named):
        # Where the arguments' forms are what varies, there is more to meet.
        times = max(profile.rounds, 1) * (1 + 3 * bool(profile.rounds and (few or spec.forms)))
        return share.whole * times * (1 + spec.is_collective)
    if spec.is_collective:
        return _COLLECTIVE_AT_QUICK
    if profile.rounds or (is_named and not spec.repeats_another):
        return share.named
    is_sampled = random.Random(f"{seed}/{spec.name}/{mode}/sampled").randrange(share.sampled) == 0
    return int(is_named or (is_sampled and not (spec.repeats_another or spec.data_dependent)))


def _signatures(space: Space, mode: str, backend: Backend, seed: int, count: int) -> list[Recipe]:
    basic = [each for each in space.whole.modes if each in BASIC_MODES]
    if mode == SHARDED:
        return [*itertools.islice(sharded_signatures(space, basic, backend.mesh_devices, seed), count)]
    return [*itertools.islice(stacked_signatures(space, mode, basic, seed), count)]


def stacked_jobs(
    backend: Backend, space: Space, profile: Profile, seed: int, *, few: bool, named: tuple[str, ...]
) -> Iterator[ValuesJob]:
    """They have no entries yet. `named` are the modes that --mode names."""
    name = space.spec.name
    for mode in (mode for mode in _SHARES if mode in space.modes):
        count = _count(
            space, mode, profile, seed, few=few, is_named=mode in named and mode not in BASIC_MODES
        )
        plan = partial(_signatures, mode=mode, backend=backend, seed=seed, count=count)
        (signatures,) = filters.filtered(space, [plan(space.whole)], plan, thin=True)
        if signatures:
            # A failure is tried in the basic modes too, in case it needs less.
            own = space.in_modes([*(PLAIN_MODES if mode == SHARDED else BASIC_MODES), mode])
            kind, label = (ShardedJob if mode == SHARDED else ValuesJob), mode.replace("grad", "eager-grad")
            job = kind(f"{backend.name}/{name}/{label}", backend, {name: own}, {}, signatures)
            yield replace(job, seed=f"{seed}/{name}/{mode}", elements=_ELEMENTS_A_SIGNATURE, inputs=job.id)


def is_stacked(job: Job) -> bool:
    """Whether it is one of those."""
    return bool(job.signatures) and all(recipe.stack or recipe.mode == SHARDED for recipe in job.signatures)

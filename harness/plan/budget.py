"""Under a budget: cuts jobs small, and orders them so that every op has had a turn before any has two."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.core.modes import PLAIN_MODES
from harness.core.recipe import Recipe
from harness.plan.job import Job, ModuleJob, RecheckJob, SequenceJob, ShardedJob, TrialJob, ValuesJob

_SIGNATURES_A_SLICE = 8
# An op's second turn is as large as it can be while still taking a fraction of a second.
_QUICKLY_CHECKED = 2**17
# An op's first turns are a small signature and a large one.
_OPENING_TURNS = 2
# When the jobs that are not cut up come. Those of the other checks come right after the opening turns.
_TURNS = {TrialJob: -2, RecheckJob: -1, ModuleJob: -1, SequenceJob: _OPENING_TURNS + 1}


def _openers(job: Job) -> list[Recipe]:
    """A small signature and a large one, each as plain as the job has."""
    sized = [(math.prod(recipe.shape), recipe) for recipe in job.signatures]
    plain = [(n, r) for n, r in sized if n and r.mode in PLAIN_MODES] or sized
    quick = [(n, r) for n, r in plain if n <= _QUICKLY_CHECKED]
    chosen = [min(plain, key=lambda item: item[0])[1]] if plain else []
    if quick and (largest := max(quick, key=lambda item: item[0])[1]) is not chosen[0]:
        chosen.append(largest)
    return chosen


def _slices(job: ValuesJob) -> Iterator[Job]:
    """Together they have the job's cases. The last has those that Hypothesis draws, and the examples."""
    openers = _openers(job) if job.examples else []
    rest = [recipe for recipe in job.signatures if recipe not in openers]
    parts = [[recipe] for recipe in openers]
    parts += [rest[at : at + _SIGNATURES_A_SLICE] for at in range(0, len(rest) or 1, _SIGNATURES_A_SLICE)]
    for number, part in enumerate(parts, 1):
        own = job if number == len(parts) else replace(job, searched=0, examples=False)
        name, inputs = f"{job.id}.{number}", f"{job.inputs}.{number}"
        yield replace(own, id=name, inputs=inputs, signatures=tuple(part), slice_of=job.id)


def breadth_first(jobs: Sequence[Job]) -> list[Job]:
    turns: Counter[tuple[str, str | None]] = Counter()
    ranked: list[tuple[float, Job]] = []
    for job in jobs:
        if not isinstance(job, ValuesJob):
            ranked.append((_TURNS.get(type(job), _OPENING_TURNS), job))
            continue
        for part in _slices(job):
            # Sharded jobs have a worker of their own, so they come together at the end of a turn.
            ranked.append((turns[job.backend.name, job.op] + isinstance(job, ShardedJob) / 2, part))
            turns[job.backend.name, job.op] += 1
    return [job for _, job in sorted(ranked, key=lambda item: item[0])]


def opener_ids(jobs: Sequence[Job]) -> list[str]:
    """Of jobs in that order, each op's first two. A run that has not done these is no pass."""
    turns: Counter[tuple[str, str | None]] = Counter()
    ids = []
    for job in (job for job in jobs if job.op and not isinstance(job, RecheckJob)):
        turns[job.backend.name, job.op] += 1
        if turns[job.backend.name, job.op] <= _OPENING_TURNS:
            ids.append(job.id)
    return ids

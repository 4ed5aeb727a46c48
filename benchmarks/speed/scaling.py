"""Estimates a nightly sweep on many cores, from the time that a sample of its signatures takes here."""

import bisect
import heapq
import math
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harness.core.recipe import Recipe
from harness.execution.events import JobFailed, JobFinished
from harness.execution.pool import Pool
from harness.plan.job import Job, SequenceJob, ValuesJob
from harness.session.options import RunOptions
from harness.session.setup import resolve
from harness.spec.op import ChainSpec
from harness.store.writer import Writer

_CORES = (2, 16, 64, 256)
_POWERS = (12, 17, 21, 24)
_SIZES = (*(f"up to 2**{power}" for power in _POWERS), "larger")
# How many signatures of each kind are run.
_SAMPLE = dict(zip(_SIZES, (80, 50, 24, 10, 20), strict=True)) | {"chains": 60, "in the sequence": 10}
_ESTIMATES = 200


def _kind(job: Job, recipe: Recipe) -> str:
    if isinstance(job, SequenceJob):
        return "in the sequence"
    if isinstance(job.spaces[recipe.op].spec, ChainSpec):
        return "chains"
    size = math.prod(recipe.shape) * (recipe.lanes if recipe.mode == "vmap" else 1)
    return _SIZES[bisect.bisect_left([2**power for power in _POWERS], size)]


def _kinds(job: Job) -> list[str]:
    """Of each of its signatures. Those that Hypothesis draws are taken to be like the planned ones."""
    planned = [_kind(job, recipe) for recipe in job.signatures]
    return planned + planned[: job.steps - len(planned)]


def _sample(jobs: Sequence[Job]) -> Iterator[Job]:
    """Jobs of one signature, whose ids start with its kind."""
    by_kind = defaultdict[str, list[tuple[Job, Recipe]]](list)
    for job in jobs:
        for recipe in job.signatures:
            by_kind[_kind(job, recipe)].append((job, recipe))
    # The largest go first, so that both cores are busy to the end.
    for kind in reversed(_SAMPLE):
        for number, (job, recipe) in enumerate(random.Random(0).sample(by_kind[kind], _SAMPLE[kind])):
            alone = replace(job, spaces={recipe.op: job.spaces[recipe.op]}, signatures=(recipe,))
            if isinstance(alone, ValuesJob):
                alone = replace(alone, inputs="", searched=0, examples=False)
            yield replace(alone, id=f"{kind}/{number}")


def finish_time(costs: Sequence[float], cores: int) -> float:
    """Each job in turn goes to the first driver that is free."""
    free = [0.0] * cores
    for cost in costs:
        heapq.heapreplace(free, free[0] + cost)
    return max(free)


def _minutes(seconds: Sequence[float]) -> str:
    low, *_, high = statistics.quantiles(seconds, n=20)
    return f"{statistics.median(seconds) / 60:,.0f} min ({low / 60:,.0f} to {high / 60:,.0f})"


def _estimate(jobs: Sequence[Job], seconds: Mapping[str, Sequence[float]]) -> None:
    """A bootstrap: the sample is resampled, and each planned signature gets one of its times."""
    rng, kinds, rows = random.Random(0), [_kinds(job) for job in jobs], defaultdict[str, list[float]](list)
    for _ in range(_ESTIMATES):
        drawn = {kind: rng.choices(own, k=len(own)) for kind, own in seconds.items()}
        costs = [sum(rng.choice(drawn[kind]) for kind in own) for own in kinds]
        rows["All jobs"].append(sum(costs))
        rows["The longest job"].append(max(costs))
        rows["The sequence"].append(
            sum(c for c, job in zip(costs, jobs, strict=True) if isinstance(job, SequenceJob))
        )
        for cores in _CORES:
            rows[f"{cores} cores"].append(finish_time(costs, cores))
    for what, values in rows.items():
        print(f"{what}: {_minutes(values)}")


def main(out: Path) -> None:
    setup = resolve(RunOptions(profile="nightly"))
    seconds, cases = defaultdict[str, list[float]](list), defaultdict[str, int](int)
    with Pool(2) as pool:
        backends, started = pool.start(setup.all_targets), time.process_time()
        jobs = setup.jobs(backends, pool)
        print(f"Planning {len(jobs):,} jobs: {time.process_time() - started:.0f} s")
        sample, writer = list(_sample(jobs)), Writer(out, setup.facts())
        writer.planned(sample)
        started = time.process_time()
        for event in pool.run(sample):
            writer.record(event)
            if isinstance(event, JobFailed):
                sys.exit(event.error)
            if isinstance(event, JobFinished):
                kind = event.job.partition("/")[0]
                seconds[kind].append(event.result.seconds)
                cases[kind] += sum(len(signature.cases) for signature in event.result.signatures)
        print(f"The parent's CPU: {(time.process_time() - started) / len(sample) * 1000:.1f} ms a job")
        writer.close({"state": "finished"})
    planned = [kind for job in jobs for kind in _kinds(job)]
    for kind, own in seconds.items():
        count = planned.count(kind)
        print(
            f"{kind}: {count:,} signatures, {count * cases[kind] // len(own):,} inputs; {len(own)} took "
            f"{statistics.mean(own):.2f} s each ({min(own):.2f} to {max(own):.1f})"
        )
    _estimate(jobs, seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

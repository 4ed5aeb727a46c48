"""Deals jobs out to shards of about equal cost. It uses no clock, so every machine deals alike.

The estimate counts compiles: one for a signature, more under a transform or for an op that is slow to
compile, and one for each 400,000 elements. Shards are dealt by the same count. A compile is taken as 0.104 s,
which makes the sum equal the 700 s that the jobs of a `quick` sweep of JAX 0.12.2 took on a CPU. Nine ops in
ten then took from 0.4 to 2 times their estimate. It knows nothing of a backend's own speed: PyTorch's sweep
takes nearly twice as long as estimated.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from harness.plan.job import Job, RecheckJob, ValuesJob
from harness.spec.op import ProgramSpec

# In units of one compile. Checking this many elements costs about as much.
_ELEMENTS_A_COMPILE = 400_000
_CALL_WITHOUT_COMPILE = 0.3
# With the signature's calls and their judging.
_SECONDS_A_COMPILE = 0.104
_INPUTS_A_SIGNATURE = 16
_SLOW_COMPILE = 4.0
_RECOMPILES = 300
# An op is kept in one shard unless that would make it more than this share of one.
_LARGEST_SHARE = 0.25


def cost(job: Job) -> float:
    """An estimate, in compiles."""
    each = 1.0 if job.backend.library == "jax" else _CALL_WITHOUT_COMPILE
    unplanned = job.steps - len(job.signatures)
    total = each * (unplanned + (_RECOMPILES if job.probe == "recompiles" else 0))
    allowed = job.elements if isinstance(job, ValuesJob) else 0
    for recipe in job.signatures:
        spec, mode = job.spaces[recipe.op].spec, recipe.mode_info
        size = (
            0
            if isinstance(spec, ProgramSpec)
            else math.prod(recipe.shape) * (recipe.lanes if mode.maps else 1)
        )
        elements = max(size, min(size * _INPUTS_A_SIGNATURE, allowed * recipe.depth))
        slow = _SLOW_COMPILE if each == 1 and (spec.slow_compile or spec.data_dependent) else 1.0
        total += mode.signature_cost * (each * slow + elements / _ELEMENTS_A_COMPILE)
    return total


def cost_in_seconds(job: Job) -> float:
    return cost(job) * _SECONDS_A_COMPILE


def _groups(jobs: Sequence[Job], count: int) -> list[list[Job]]:
    by_op: dict[str, list[Job]] = defaultdict(list)
    for job in jobs:
        if job.op:
            by_op[job.op].append(job)
    most = _LARGEST_SHARE * sum(map(cost, jobs)) / count
    groups = []
    for own in by_op.values():
        if sum(map(cost, own)) <= most:
            groups.append(own)
            continue
        by_inputs = defaultdict(list)
        for job in own:
            by_inputs[job.batch].append(job)
        groups += by_inputs.values()
    # These have no case of their own, so a shard that held nothing else would seem to have checked nothing.
    caseless = [group for group in groups if all(isinstance(job, RecheckJob) for job in group)]
    groups = [group for group in groups if not all(isinstance(job, RecheckJob) for job in group)]
    for job in [job for group in caseless for job in group] + [job for job in jobs if not job.op]:
        next(group for group in groups if job.op in (None, group[0].op)).append(job)
    return groups


def deal(jobs: Sequence[Job], count: int) -> dict[str, int]:
    """Each job's shard, counted from 1: the costliest group goes to the lightest shard, and so on."""
    loads, dealt = [0.0] * count, dict[str, int]()
    for weight, group in sorted(((sum(map(cost, g)), g) for g in _groups(jobs, count)), key=lambda g: -g[0]):
        lightest = loads.index(min(loads))
        loads[lightest] += weight
        dealt |= {job.id: lightest + 1 for job in group}
    return dealt

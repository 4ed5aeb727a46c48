"""How many graphs of a class a run makes, and in which jobs."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from harness.core.profiles import Profile
from harness.generate.build import Space
from harness.generate.chain_plan import plan_chains
from harness.plan import filters
from harness.plan.job import ChainJob

# Each job minimises its own failures, so a fault that many graphs show costs less in a few large jobs.
_CHAINS_A_JOB = 150
# Of every this many graphs, Hypothesis composes one.
_SEARCHED_EVERY = 8
# A run of little else than chains can afford this many times the graphs.
_FEW_OPS_MULTIPLE = 2


def chain_jobs(
    blank: ChainJob, space: Space, profile: Profile, seed: int, *, few: bool
) -> Iterator[ChainJob]:
    """`blank` is a job of this class with nothing to do yet, and an id that lacks its part."""
    count = math.ceil(
        space.chain_spec.chain.count * max(profile.rounds, 0.5) * (_FEW_OPS_MULTIPLE if few else 1)
    )
    parts = math.ceil(count / _CHAINS_A_JOB)
    searched = count // _SEARCHED_EVERY // parts
    planner = partial(plan_chains, count=count - searched * parts, seed=seed)
    planned = planner(space.whole)
    whole = [
        planned[len(planned) * part // parts : len(planned) * (part + 1) // parts] for part in range(parts)
    ]
    for part, own in enumerate(filters.filtered(space, whole, planner, thin=True)):
        name, draws = f"{blank.id}/{part + 1}", f"{seed}/{space.spec.name}/{part}"
        yield replace(blank, id=name, signatures=own, seed=draws, searched=searched, inputs=name)

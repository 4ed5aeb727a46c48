"""`harness plan`"""

import math
from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence

from harness.core import dtypes
from harness.core.modes import ALL_MODES
from harness.core.text import count, printable, table
from harness.plan.job import Job
from harness.plan.shards import cost_in_seconds
from harness.session.run import planned_jobs
from harness.session.setup import resolve

_HEADINGS = "backend", "op", "check", "signatures", "top size", "seconds", "modes", "dtypes"


def _row(jobs: Sequence[Job]) -> list[str]:
    """For one op and check."""
    planned = [(job.spaces[recipe.op], recipe) for job in jobs for recipe in job.signatures]
    top = max((space.build(recipe).size for space, recipe in planned), default=0)
    used = {name for _, recipe in planned for name in (recipe.mode, recipe.dtype)}
    return [
        f"{sum(job.steps for job in jobs):,}",
        f"{top:,}",
        f"{sum(map(cost_in_seconds, jobs)):,.1f}",
        ",".join(mode for mode in ALL_MODES if mode in used),
        ",".join(dtypes.by_group(tuple(dtype for dtype in dtypes.ALL if dtype in used))),
    ]


def _duration(seconds: float) -> str:
    return f"{math.ceil(seconds)} s" if seconds < 120 else f"{seconds / 60:,.0f} min"


def main(arguments: Namespace) -> int:
    setup = resolve(arguments.options)
    jobs, drivers = planned_jobs(setup)
    grouped = defaultdict(list)
    for job in jobs:
        grouped[job.backend.name, job.op or "(all in sequence)", job.check].append(job)
    print(printable(table([_HEADINGS, *([*key, *_row(own)] for key, own in sorted(grouped.items()))])))
    costs = [cost_in_seconds(job) for job in jobs]
    ops, signatures = len({job.op for job in jobs if job.op}), sum(job.steps for job in jobs)
    print(f"\n{count(ops, 'op')}, {count(signatures, 'signature')}, {count(len(jobs), 'job')}.")
    elapsed = max([sum(costs) / drivers, *costs])
    print(
        f"Roughly {_duration(elapsed)} with {count(drivers, 'job')} at once, at the speed of stock JAX "
        "or NumPy on a CPU. Start-up and minimising failures come on top."
    )
    if setup.config.budget and setup.config.budget < elapsed:
        print(f"The budget of {_duration(setup.config.budget)} would end the run before that.")
    return 0

"""What --uses leaves of a plan: the signatures that lower to one of its ops.

The backend lowers each signature to find out. Lowering them all would take longer than running those that are
left, so the shipped table first rules out the functions and modes that never have the op.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from harness.core.errors import UsageError
from harness.core.recipe import Recipe
from harness.plan.job import Job, SequenceJob, Survey, TrialJob, ValuesJob
from harness.spec.lowerings import lowerings
from harness.spec.stock import is_jax_on_the_cpu


def surveys(jobs: Sequence[Job], ops: Sequence[str]) -> Iterator[Survey]:
    table = lowerings()
    for job in (job for job in jobs if not isinstance(job, TrialJob | SequenceJob)):
        if not job.backend.takes_stablehlo:
            raise UsageError(f"--uses: {job.backend.name} takes no StableHLO; choose its functions with --op")
        usual = {mode: frozenset(names.split()) for mode, names in table.ops.get(str(job.op), {}).items()}
        usual |= {"eager": usual["jit"]} if "jit" in usual else {}
        unlikely = {mode: names for mode, names in usual.items() if names.isdisjoint(ops)}
        is_as_tabled = is_jax_on_the_cpu(job.backend) and job.backend.version == table.jax
        if not (is_as_tabled and {*job.spaces[str(job.op)].modes} <= {*unlikely}):
            yield Survey(job, tuple(ops), unlikely, is_as_tabled)


def narrowed(jobs: Sequence[Job], kept: Mapping[str, tuple[Recipe, ...]], ops: Sequence[str]) -> list[Job]:
    """`kept` has the answers to the surveys, in which are the signatures that Hypothesis drew."""
    left = [replace(job, signatures=kept[job.id]) for job in jobs if kept.get(job.id)]
    if not left:
        raise UsageError(f"--uses matches nothing: no case of the selected ops lowers to {' or '.join(ops)}")
    left = [replace(job, searched=0, examples=False) if isinstance(job, ValuesJob) else job for job in left]
    return [*(job for job in jobs if isinstance(job, TrialJob)), *left]

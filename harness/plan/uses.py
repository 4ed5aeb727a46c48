"""What --uses leaves of a plan: the signatures that lower to one of its ops.

The backend lowers each signature to find out. Lowering them all would take longer than running those that are
left, so there are two short cuts:

- A shipped table first rules out the functions that never have the op on a CPU. Any other backend lowers one
  signature of each such function in each mode, and if that has an op that the table lacks, all of them. So an
  op that only a rare option brings in may be missed.
- In a whole sweep at `quick`, a signature of the cover, or one with more than 12 uses of ops, is kept only if
  it adds a function, or a dtype, form or size of the op. If a function's plainest call has so many, its other
  calls in that mode are not looked at. With `--profile standard`, or up to 40 functions, all are kept, as the
  forms of `lax` always are.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from harness.core.errors import UsageError
from harness.core.lowering import Lowering
from harness.core.modes import SHARDED
from harness.core.recipe import Recipe
from harness.plan.job import Job, Lowered, ModuleJob, SequenceJob, Survey, TrialJob, ValuesJob
from harness.spec.lowerings import lowerings
from harness.spec.stock import is_jax_on_the_cpu

# A shape, a dtype or a mode can bring these into any function, so the table does not rule them out.
_ANYWHERE = frozenset(
    f"stablehlo.{name}"
    for name in (
        "broadcast_in_dim",
        "compare",
        "constant",
        "convert",
        "dynamic_slice",
        "reshape",
        "transpose",
    )
)
# A module with more uses than this is mostly about other ops.
_MOST_USES = 12
_LARGE = 2**14


def surveys(jobs: Sequence[Job], ops: Sequence[str], *, thin: bool) -> Iterator[Survey]:
    table = lowerings()
    for job in (job for job in jobs if not isinstance(job, TrialJob | SequenceJob | ModuleJob)):
        if not job.backend.takes_stablehlo:
            raise UsageError(f"--uses: {job.backend.name} takes no StableHLO; choose its functions with --op")
        usual = {
            mode: _ANYWHERE.union(names.split()) for mode, names in table.ops.get(str(job.op), {}).items()
        }
        usual |= {"eager": usual["jit"]} if "jit" in usual else {}
        usual |= (
            {SHARDED: usual["jit"], "composed": frozenset().union(*usual.values())} if "jit" in usual else {}
        )
        unlikely = {mode: names for mode, names in usual.items() if names.isdisjoint(ops)}
        is_as_tabled = is_jax_on_the_cpu(job.backend) and job.backend.version == table.jax
        if not (is_as_tabled and {*job.spaces[str(job.op)].modes} <= {*unlikely}):
            yield Survey(job, tuple(ops), unlikely, is_as_tabled, thin)


def plainest_first(recipe: Recipe) -> tuple[bool, bool, bool, int]:
    size = math.prod(recipe.shape)
    return size <= 1, bool(recipe.picks), recipe.mode == "eager", size


def is_crowded(lowering: Lowering | None) -> bool:
    """Whether any one op is a small part of it. A call that cannot be lowered beforehand is many modules."""
    return lowering is None or len(lowering) > _MOST_USES


def _thinned(lowered: Mapping[str, Lowered], ops: Sequence[str]) -> dict[str, Lowered]:
    """A signature has to show something new of the op, if it is crowded or is planned for the cover."""
    seen: set[tuple[object, ...]] = set()
    kept: dict[str, list[tuple[Recipe, Lowering | None]]] = {job: [] for job in lowered}
    every = (
        (job, item)
        for job, items in lowered.items()
        for item in sorted(items, key=lambda i: plainest_first(i[0]))
    )
    for job, (recipe, lowering) in sorted(every, key=lambda e: (is_crowded(e[1][1]), e[1][0].is_cover)):
        backend = job.partition(f"/{recipe.op}/")[0]
        shown: set[tuple[object, ...]] = {(backend, recipe.op)}
        shown |= {(backend, *use[:3], use.size > _LARGE) for use in lowering or () if use.op in ops}
        if shown - seen or recipe.is_form or not (is_crowded(lowering) or recipe.is_cover):
            seen |= shown
            kept[job].append((recipe, lowering))
    return {job: [item for item in items if item in kept[job]] for job, items in lowered.items()}


def narrowed(
    jobs: Sequence[Job], lowered: Mapping[str, Lowered], ops: Sequence[str], *, thin: bool
) -> list[Job]:
    """`lowered` has the answers to the surveys, in which are the signatures that Hypothesis drew."""
    kept = _thinned(lowered, ops) if thin else lowered
    left = [replace(job, signatures=tuple(r for r, _ in kept[job.id])) for job in jobs if kept.get(job.id)]
    if not left:
        raise UsageError(f"--uses matches nothing: no case of the selected ops lowers to {' or '.join(ops)}")
    left = [replace(job, searched=0, examples=False) if isinstance(job, ValuesJob) else job for job in left]
    return [*(job for job in jobs if isinstance(job, TrialJob | ModuleJob)), *left]

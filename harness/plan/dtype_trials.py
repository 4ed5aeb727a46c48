"""Plans the job that makes a finding of each dtype that failed its start-up trial.

Such a dtype is left out of the sweep, where one fault would fail every op. It gets only a small call of
`asarray`, which fails as the trial did, and is then minimised and reported like any other.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from harness.core import dtypes
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.plan.job import Job, TrialJob
from harness.spec.backend import Backend
from harness.spec.catalogue import load_catalogue
from harness.spec.differences import Difference
from harness.spec.op import OpSpec

OP = "asarray"
SHAPE = (2,)
_LARGEST = 8


def failed_dtypes(backend: Backend, among: Sequence[str] = ()) -> tuple[str, ...]:
    """Those that failed their trial. An empty `among` means all."""
    return tuple(dtype for dtype in dtypes.ALL if dtype in backend.troubles and dtype in (among or [dtype]))


def plainest_mode(backend: Backend) -> str:
    """Where there is no eager mode, it is the compiler that has to take a dtype."""
    return "jit" if "eager" not in backend.modes and "jit" in backend.modes else "eager"


def _signatures(space: Space, backend: Backend, seed: int) -> Iterator[Recipe]:
    for dtype in space.dtypes:
        yield (bare := Recipe(OP, dtype, space.modes[0], SHAPE, seed=seed))
        if backend.promotion == "own" and "dtype" in space.spec.options:
            # Such a library may widen a result, unless the call asks for its dtype.
            asking = (replace(bare, picks={"dtype": pick}) for pick in range(len(space.dtypes)))
            yield next((r for r in asking if space.build(r).call.args["dtype"] == {"dtype": dtype}), bare)


def trial_job(
    backend: Backend,
    failed: tuple[str, ...],
    specs: Sequence[OpSpec],
    entries: Mapping[str, Difference],
    seed: int,
) -> Job:
    """`specs` are the run's, which need not have the op."""
    spec = next((spec for spec in specs if spec.name == OP), None) or load_catalogue().ops[OP]
    dtypes.register(failed)
    space = Space(spec, failed, (plainest_mode(backend),), _LARGEST, _LARGEST, backend.library)
    return TrialJob(
        id=f"{backend.name}/{OP}/1@start-up",
        backend=backend,
        spaces={OP: space},
        entries={name: entry for name, entry in entries.items() if entry.covers(OP)},
        signatures=tuple(_signatures(space, backend, seed)),
        is_narrowed=True,
    )

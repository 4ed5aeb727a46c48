"""Turns a selection of ops and backends into jobs. Only the seed and the flags decide them."""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from harness.checks.leak import LeakRepeats
from harness.checks.runtime import OF_NO_OP
from harness.core.errors import RunError, UsageError
from harness.core.modes import ALL_MODES, BASIC_MODES, PLAIN_MODES, SHARDED
from harness.core.probes import CHECK_OF, PROBES
from harness.core.profiles import Profile
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.ladder import plan_signatures, size_limits
from harness.plan import cover, dtype_trials, filters, probes
from harness.plan.accuracy import accuracy_jobs
from harness.plan.chains import chain_jobs
from harness.plan.job import (
    AccuracyJob,
    ChainJob,
    Job,
    MemoryJob,
    ModelJob,
    ProbeJob,
    RuntimeJob,
    SequenceJob,
    ShardedJob,
    ValuesJob,
)
from harness.plan.models import model_jobs
from harness.plan.stacked import is_stacked, stacked_jobs
from harness.spec.backend import Backend
from harness.spec.differences import Difference
from harness.spec.op import ChainSpec, ModelSpec, OpSpec, ProgramSpec

# A job is lost whole if the run stops, and minimises its own failures: this balances the two.
_SIGNATURES_A_JOB = 32
# A run of up to this many ops can afford every dtype at `quick`, and more inputs at large sizes.
FEW_OPS = 40
_ELEMENTS_A_SIGNATURE = 2**18
_FEW_OPS_MULTIPLE = 4
# The sequence of all ops is the longest job, so it starts early: after this many ops, which report sooner.
_BEFORE_THE_SEQUENCE = 7

Names = tuple[str, ...]


@dataclass(frozen=True)
class Selection:
    """What a run is to check: its ops, checks, profile and seed, and the filters on dtype and mode."""

    specs: Sequence[OpSpec]
    entries: dict[str, Difference]
    profile: Profile
    seed: int
    max_size: int | None = None
    # Empty means all.
    dtypes: Sequence[str] = ()
    modes: Sequence[str] = ()
    checks: Sequence[str] = ("values",)
    # As given to --op. An op that is named outright gets every part of every check.
    patterns: Sequence[str] = ()
    # Where `specs` is one piece of a larger selection: how many ops that has.
    among: int = 0
    # Whether the dtypes that failed their start-up trial get a job.
    with_trials: bool = True

    @property
    def is_few(self) -> bool:
        return max(len(self.specs), self.among) <= FEW_OPS


def _usable(
    spec: OpSpec, backend: Backend, dtypes: Sequence[str], modes: Sequence[str]
) -> tuple[Names, Names]:
    """Of these dtypes and modes, those in which the op has a case on the backend."""
    dtypes = [dtype for dtype in spec.dtypes if dtype in backend.dtypes and dtype in dtypes]
    modes = [mode for mode in spec.modes_for(dtypes) if backend.has_mode(mode) and mode in modes]
    if spec.data_dependent and backend.library != "jax":
        # Only JAX has the `size=` that makes their shapes static.
        modes = [mode for mode in modes if mode in ("eager", "grad")]
    return tuple(dtype for dtype in dtypes if set(modes) & set(spec.modes_for([dtype]))), tuple(modes)


def spaces_of(selection: Selection, backend: Backend, *, modes: Names = BASIC_MODES) -> Iterator[Space]:
    """`modes` are those of a selection that names none."""
    for spec in (spec for spec in selection.specs if spec.suits(backend)):
        whole = _usable(spec, backend, spec.dtypes, modes)
        own = _usable(spec, backend, selection.dtypes or spec.dtypes, selection.modes or modes)
        if own[0]:
            limits = size_limits(spec, selection.profile, selection.max_size)
            space = Space(spec, *own, *limits, backend.library, refused=backend.refused_layouts)
            yield replace(space, unfiltered=None if own == whole else whole)


def _basic(space: Space) -> Space:
    """Without the modes that harness.plan.stacked plans."""
    own = space.in_modes(BASIC_MODES)
    return replace(own, dtypes=tuple(d for d in own.dtypes if set(own.modes) & set(own.spec.modes_for([d]))))


def _entries(selection: Selection, spaces: dict[str, Space]) -> dict[str, Difference]:
    ops = [*spaces, *(op for space in spaces.values() for op in space.spec.parts)]
    return {name: entry for name, entry in selection.entries.items() if any(map(entry.covers, ops))}


def _signatures(space: Space, selection: Selection, *, thin: bool) -> list[Recipe]:
    profile, seed, max_size = selection.profile, selection.seed, selection.max_size
    if profile.is_cover:
        return cover.smoke_signatures(space, seed, max_size, few=selection.is_few)
    own = plan_signatures(space, profile, seed, thin=thin)
    # A profile with rounds has every dtype at every size already.
    is_covered = profile.rounds or space.library != "jax"
    return own if is_covered else own + cover.added_to(own, space, seed, max_size)


def _dealt(signatures: Sequence[Recipe], count: int) -> list[list[Recipe]]:
    """Into so many hands of about one size. The twins stay together, in the last."""
    hands = [list[Recipe]() for _ in range(count)]
    twins = [recipe for recipe in signatures if recipe.is_twin]
    for recipe in (recipe for recipe in signatures if not recipe.is_twin):
        min(hands, key=lambda hand: len(hand) + len(twins) * (hand is hands[-1])).append(recipe)
    return [*hands[:-1], hands[-1] + twins]


def _op_jobs(selection: Selection, backend: Backend, space: Space) -> Iterator[ValuesJob]:
    few = selection.is_few
    if isinstance(space.spec, ChainSpec):
        blank = ChainJob(f"{backend.name}/{space.spec.name}", backend, {space.spec.name: space}, {})
        yield from chain_jobs(blank, space, selection.profile, selection.seed, few=few)
        return
    if isinstance(space.spec, ModelSpec):
        model = ModelJob(
            f"{backend.name}/{space.spec.name}", backend, {space.spec.name: space}, {}, examples=True
        )
        yield from model_jobs(model, space, selection.seed)
        return
    thin = backend.compiles and not few
    planner = partial(_signatures, selection=selection, thin=thin)
    whole, name = planner(space.whole), space.spec.name
    count = max(1, math.ceil(len(whole) / _SIGNATURES_A_JOB))
    searched = selection.profile.searched * (2 if not thin else 0 if space.spec.repeats_another else 1)
    for part, signatures in enumerate(filters.filtered(space, _dealt(whole, count), planner, thin=thin)):
        yield ValuesJob(
            id=f"{backend.name}/{name}/{part + 1}",
            backend=backend,
            spaces={name: space},
            entries=_entries(selection, {name: space}),
            signatures=signatures,
            seed=f"{selection.seed}/{name}/{part}",
            searched=searched,
            elements=_ELEMENTS_A_SIGNATURE * (_FEW_OPS_MULTIPLE if few else 1),
            draws=selection.profile.draws * backend.compiles,
            examples=part == 0 and not selection.profile.is_cover,
            inputs=f"{backend.name}/{name}/{part + 1}",
        )


def _covers(wide: Space, narrow: Space) -> bool:
    wide, narrow = wide.whole, narrow.whole
    is_alike = wide.library == narrow.library and {*wide.refused} <= {*narrow.refused}
    return is_alike and {*wide.dtypes, *wide.modes} >= {*narrow.dtypes, *narrow.modes}


def _shared_jobs(selection: Selection, owners: list[tuple[Backend, Space]]) -> Iterator[tuple[int, Job]]:
    """One op's jobs, with their parts. Each backend's inputs go to every other that can run them all."""
    for index, (owner, space) in enumerate(owners):
        if any(space == earlier for _, earlier in owners[:index]):
            continue
        for part, job in enumerate(_op_jobs(selection, owner, space)):
            for backend, own in owners:
                if _covers(own, space):
                    is_narrowed = own != space
                    name = f"{backend.name}/{space.spec.name}/{part + 1}"
                    name += f"@{owner.name}" if is_narrowed else ""
                    entries = _entries(selection, job.spaces)
                    yield (
                        part,
                        replace(job, id=name, backend=backend, entries=entries, is_narrowed=is_narrowed),
                    )


def _sequence_rank(recipe: Recipe) -> tuple[int, bool, int]:
    return recipe.depth, recipe.mode == "eager", math.prod(recipe.shape)


def _sequence_job(selection: Selection, backend: Backend, op_jobs: list[Job]) -> Job:
    """Of each op's planned signatures, the barest and largest in its simplest dtype."""
    spaces = {op: space for job in op_jobs for op, space in job.spaces.items()}
    chosen: dict[str, Recipe] = {}
    for recipe in (recipe for job in op_jobs for recipe in job.signatures):
        space = spaces[recipe.op]
        is_plain = recipe.dtype == space.dtypes[0] and recipe.mode in (space.modes[0], *PLAIN_MODES)
        if is_plain and (selection.is_few or not space.spec.repeats_another):
            chosen[recipe.op] = max(recipe, chosen.get(recipe.op, recipe), key=_sequence_rank)
    entries = _entries(selection, spaces)
    return SequenceJob(f"{backend.name}/*", backend, spaces, entries, tuple(chosen.values()))


def _probe_jobs(selection: Selection, backend: Backend, spaces: list[Space]) -> Iterator[Job]:
    """Probe by probe, as placement needs a worker of its own. The long jobs of recompiling come first."""
    profile, seed = selection.profile, selection.seed
    asked = [probe for check in selection.checks if check != "values" for probe in PROBES[check]]
    spaces = [space for space in spaces if not space.spec.is_compound]
    unfiltered = spaces_of(replace(selection, dtypes=(), modes=()), backend)
    whole = _in_order([space for space in unfiltered if not space.spec.is_compound])
    sampled = {op for each in (whole, spaces) for op in probes.recompiled(each, selection.patterns, seed)}
    carrier = probes.carrier([space for space in spaces if not isinstance(space.spec, ProgramSpec)])
    # Only compiling makes further signatures costly.
    deep = selection.is_few or profile.rounds > 0 or backend.library != "jax"
    planner = partial(probes.signatures, profile=profile, seed=seed, max_size=selection.max_size, deep=deep)
    for probe in sorted(asked, key=lambda probe: probe != "recompiles"):
        for space in (replace(space, probe=probe) for space in spaces):
            name = space.spec.name
            if (probe == "recompiles" and name not in sampled) or (probe in OF_NO_OP and name != carrier):
                continue
            (signatures,) = filters.filtered(space, [planner(space.whole)], planner, thin=not deep)
            if signatures:
                entries = _entries(selection, {name: space})
                kind = {"memory": MemoryJob, "runtime": RuntimeJob}.get(CHECK_OF[probe], ProbeJob)
                job = kind(f"{backend.name}/{name}/{probe}", backend, {name: space}, entries, signatures)
                yield replace(job, leak_repeats=LeakRepeats(profile.patience))


def _stacked_jobs(selection: Selection, backend: Backend, spaces: list[Space]) -> Iterator[Job]:
    for space in spaces if "values" in selection.checks else ():
        if not (isinstance(space.spec, ProgramSpec) or space.spec.is_compound):
            given = backend, space, selection.profile, selection.seed
            for job in stacked_jobs(*given, few=selection.is_few, named=tuple(selection.modes)):
                yield replace(job, entries=_entries(selection, job.spaces))


def _accuracy_jobs(selection: Selection, backend: Backend, spaces: list[Space]) -> Iterator[tuple[int, Job]]:
    """With their parts. In a whole sweep, an alias is left to the op that it stands for."""
    for space in spaces if "accuracy" in selection.checks else ():
        if space.spec.elementwise and (selection.is_few or not space.spec.alias):
            name = space.spec.name
            entries = _entries(selection, {name: space})
            blank = AccuracyJob(f"{backend.name}/{name}/accuracy", backend, {}, entries)
            yield from enumerate(
                accuracy_jobs(blank, space, selection.profile, selection.seed, selection.max_size)
            )


def trial_jobs(selection: Selection, backends: Sequence[Backend], reference: Backend | None) -> list[Job]:
    """One for each backend on which a selected dtype failed its trial, whatever the ops, modes and checks."""
    jobs = [
        dtype_trials.trial_job(backend, failed, selection.specs, selection.entries, selection.seed)
        for backend in backends
        if selection.with_trials and (failed := dtype_trials.failed_dtypes(backend, selection.dtypes))
    ]
    return [replace(job, reference=reference) for job in jobs]


def _require_matches(
    selection: Selection, spaces: dict[str, list[Space]], backends: Sequence[Backend], trials: Sequence[Job]
) -> None:
    planned = [space for own in spaces.values() for space in own]
    for backend in backends:
        if not spaces[backend.name] and not any(job.backend is backend for job in trials):
            if SHARDED in backend.lacks and (
                SHARDED in selection.modes or all(s.is_collective for s in selection.specs)
            ):
                raise RunError(f"the sharded mode is unsupported on {backend.name}: {backend.lacks[SHARDED]}")
            raise UsageError(
                f"no op matches --op, --dtype and --mode together on backend {backend.name}, "
                f"which has the modes {', '.join(backend.all_modes) or '(none)'} "
                f"and the dtypes {', '.join(backend.dtypes)}"
            )
    # A mode may match nothing only for want of a dtype that failed, and that is for the run to report.
    for mode in () if trials else selection.modes:
        if not any(mode in each.lacks for each in backends if mode == SHARDED) and not any(
            mode in space.modes for space in planned
        ):
            raise UsageError(f"--mode {mode} matches nothing: no selected op has it on these backends")


def _in_order(spaces: list[Space]) -> list[Space]:
    if len(spaces) > FEW_OPS:
        # Mixed, so that the time left can be told from the start, and a budget reaches every family.
        return sorted(spaces, key=lambda s: zlib.crc32(s.spec.name.encode()))
    # Slow ops start first, so that the run does not end with one core at work.
    return sorted(spaces, key=lambda s: (not s.spec.data_dependent, s.spec.cost == "linear"))


def _halved(jobs: list[Job]) -> list[Job]:
    """A run of one job would leave a core idle. Its halves have the same cases."""
    # Stacked jobs are too short to keep a core busy.
    long = [job for job in jobs if not is_stacked(job)] or jobs
    is_one = len({job.batch for job in long}) == 1 and any(job.backend.compiles for job in long)
    whole = [job for job in long if isinstance(job, ValuesJob) and job.signatures[1:]]
    if not is_one or len(whole) < len(long):
        return jobs
    halves: list[Job] = [
        replace(
            job,
            id=f"{job.id}{half}",
            inputs=f"{job.inputs}{half}",
            signatures=tuple(_dealt(job.signatures, 2)[k]),
            examples=job.examples and k == 0,
            searched=job.searched * k,
        )
        for k, half in enumerate("ab")
        for job in whole
    ]
    return halves + [job for job in jobs if long is not jobs and is_stacked(job)]


def plan(selection: Selection, backends: Sequence[Backend], reference: Backend | None = None) -> list[Job]:
    """The jobs: those of failed trials, and then every op's first before any op's second."""
    every = {backend.name: list(spaces_of(selection, backend, modes=ALL_MODES)) for backend in backends}
    trials = trial_jobs(selection, backends, reference)
    _require_matches(selection, every, backends, trials)
    spaces = {name: [each for each in map(_basic, own) if each.modes] for name, own in every.items()}
    ranked: list[tuple[int, int, Job]] = []
    owners: dict[str, list[tuple[Backend, Space]]] = {}
    for backend in backends:
        own = _in_order(spaces[backend.name])
        ranked += [(0, len(selection.specs), job) for job in _probe_jobs(selection, backend, own)]
        ranked += [(part, len(selection.specs), job) for part, job in _accuracy_jobs(selection, backend, own)]
        # Sharded jobs have a worker of their own, so they come together.
        stacked = _stacked_jobs(selection, backend, _in_order(every[backend.name]))
        ranked += [(0, len(selection.specs) + isinstance(job, ShardedJob), job) for job in stacked]
        for space in (
            space for space in own if "values" in selection.checks and not isinstance(space.spec, ProgramSpec)
        ):
            owners.setdefault(space.spec.name, []).append((backend, space))
    by_op = [list(_shared_jobs(selection, each)) for each in owners.values()]
    ranked += [(part, place, job) for place, jobs in enumerate(by_op) for part, job in jobs]
    for backend in backends:
        own_spaces = {space.spec.name: space for space in spaces[backend.name] if not space.spec.is_compound}
        jobs = [job for each in by_op for _, job in each if job.backend is backend]
        jobs = [job for job in jobs if job.spaces.items() <= own_spaces.items()]
        if len({op for job in jobs for op in job.spaces}) > 1 and not selection.profile.is_cover:
            ranked.append(
                (0, min(len(by_op) // 2, _BEFORE_THE_SEQUENCE), _sequence_job(selection, backend, jobs))
            )
    if not (ranked or trials):
        raise UsageError("--check has nothing to do for these ops, modes and sizes")
    ranked.sort(key=lambda item: item[:2])
    modes = {(name, space.spec.name): space.modes for name, own in every.items() for space in own}

    def completed(job: Job) -> Job:
        own = job.spaces[job.op].modes if job.op else ALL_MODES
        further = (
            mode
            for mode in modes.get((job.backend.name, job.op or ""), ())
            if mode not in (*own, *BASIC_MODES)
        )
        return replace(job, reference=reference, further_modes=tuple(further))

    return trials + _halved([completed(job) for *_, job in ranked])

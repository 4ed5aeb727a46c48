"""Plans a sweep of the calls that a script makes, for `harness run --like`."""

import math
import os
import random
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from harness.blame.cases import lengths_in, template_of
from harness.blame.diagnose import own_failure
from harness.blame.like_functions import FunctionPlanner
from harness.blame.module_file import is_module_file
from harness.blame.script import Ending, Plan, Script, on_stock, recorded_functions, run_script
from harness.blame.space import CallSpace, shape_of
from harness.blame.steps import Step
from harness.core.case import Case, Data, tags
from harness.core.errors import RunError, UsageError
from harness.core.outcome import Raised
from harness.core.recipe import PICK_BITS, Recipe
from harness.core.text import count, names_text, one_line
from harness.generate.build import Space
from harness.plan.job import Job, RecheckJob, ValuesJob
from harness.plan.planner import Selection, plan, spaces_of, trial_jobs
from harness.spec.arguments import BaseArray
from harness.spec.backend import Backend
from harness.spec.op import Shapes
from harness.spec.stock import lowers_as_stock
from harness.worker.terms import jax_module_of

# Each call's signature gets inputs until they hold about this many elements, as in a sweep of few ops.
_ELEMENTS = 2**20
# Where the spec has to choose some of a call's arguments, it does so this many times.
_DRAWS = 3
_ERROR_LINES = 8


def script_named(text: str) -> Script:
    """A file, or a command line for Python: a file or `-m module`, and then its arguments."""
    try:
        words = [text] if os.path.exists(text) else shlex.split(text)
    except ValueError as error:
        raise UsageError(f"--like: {text!r} is no file, and no command line: {error}") from None
    is_module = words[:1] == ["-m"]
    if len(words) <= is_module:
        raise UsageError("--like: name a script, or -m and a module")
    script = Script(words[is_module], tuple(words[is_module + 1 :]), is_module)
    script.require()
    return script


def _is_exact(case: Case, space: Space) -> bool:
    """Whether any values will do for its arrays. Indices, bins and the like need the spec's own makers."""
    arguments = space.spec.arguments
    holders = [name for name, term in case.call.args.items() if any(tag == "input" for tag, _ in tags(term))]
    kinds = (
        (arguments.get(name) or arguments[name.rstrip("0123456789")] for name in holders)
        if case.judged
        else [None]
    )
    return all(isinstance(kind, BaseArray) for kind in kinds)


def _as_its_spec_has_it(case: Case, space: Space) -> Case:
    """For a sampler, the size and the dtype that count are not those of its key."""
    if not case.op.startswith("random."):
        return case
    shape = max((lengths_in(term) for term in case.call.args.values()), key=math.prod, default=[])
    dtype = next((data.dtype for data in case.inputs[1:] if data.dtype in space.dtypes), space.dtypes[0])
    return replace(case, dtype=dtype, inputs=(Data("x", tuple(shape), dtype),))


def _by_module(step: Step, space: Space, backend: Backend) -> tuple[Space, list[Recipe]] | None:
    """The very call, held against stock JAX's. A spec of JAX's own functions chooses other arguments."""
    template = template_of(step, None, "jax")
    if template is None or step.gives_key:
        return None
    case, spec = replace(template.case, judged=True, by_module=True), space.spec
    modes = tuple(mode for mode in step.modes or ["eager"] if mode != "vmap" and mode in space.modes)
    plain = spec.model_copy(update={"values": ("ordinary",), "unjudged": (), "shapes": Shapes()})
    own = CallSpace.of(case, plain, modes, backend.library)
    return own, [recipe for recipe in map(own.recipe, modes) if own.build(recipe).mode == recipe.mode]


def _within(space: Space, recipes: list[Recipe], max_size: int | None) -> list[Recipe]:
    return [recipe for recipe in recipes if max_size is None or space.build(recipe).size <= max_size]


def _modes(step: Step, space: Space, backend: Backend, dtype: str) -> tuple[str, ...]:
    """The script's. One that the backend or the op does not have gives way to the plainest that they do."""
    possible = [mode for mode in space.spec.modes_for([dtype]) if mode in backend.modes]
    modes = [mode for mode in step.modes or ["eager"] if mode in possible] or possible[:1]
    return tuple(mode for mode in modes if mode in space.modes)


@dataclass
class ScriptPlanner:
    """Plans in place of `plan.planner`, and notes which of the script's calls it had to leave out."""

    script: Script
    notes: list[str] = field(default_factory=list)
    # Why the sweep does not stand for the whole script.
    gaps: list[str] = field(default_factory=list)
    # Its compiled functions, each of which has to get a verdict.
    whole_ops: list[str] = field(default_factory=list)

    def _steps(
        self, selection: Selection, backends: Sequence[Backend], functions: FunctionPlanner
    ) -> list[Step]:
        if is_module_file(self.script):
            functions.read(self.script, backends, selection.seed)
            return []
        recorded = recorded_functions(selection.specs)
        plan = Plan(functions.hear, functions.hears(backends), recorded, stock=True, quiet=True)
        # The script has to make modules, if any of the backends takes them.
        ending = run_script(self.script, on_stock(max(backends, key=lambda each: each.takes_stablehlo)), plan)
        if ending.outcome:
            self._ended_early(ending)
        if not (ending.seen or functions.runs):
            raise RunError("--like: the script ended without an array call that could be recorded")
        ops = count(len({step.op for step in ending.seen}), "op")
        self.notes.append(f"The script made {count(ending.calls, 'call')} of {ops}.")
        return ending.seen

    def _ended_early(self, ending: Ending) -> None:
        outcome, step = ending.outcome, ending.live.get("call") or ending.live.get("program")
        assert outcome is not None
        if step is None:
            last = outcome.output.strip().splitlines()[-_ERROR_LINES:]
            raise RunError("\n".join([f"--like: {own_failure(ending)}", *(f"  | {line}" for line in last)]))
        how = one_line(outcome.message) if isinstance(outcome, Raised) else outcome.detail
        self.gaps.append(
            f"The script failed at {step.place} while its calls were recorded ({how}), so the later ones "
            "were not swept. `harness blame` finds the cause."
        )

    def _signatures(
        self, step: Step, space: Space, backend: Backend, seed: int
    ) -> tuple[Space, list[Recipe]] | None:
        template = template_of(
            step
            if step.args is not None
            else replace(step, args=[{"input": i} for i in range(len(step.inputs))]),
            space.spec,
            backend.library,
        )
        if template is None:
            return None
        case, lanes = template.case, max([1, *step.lanes])
        case = _as_its_spec_has_it(case, space) if space.spec.is_jax_only else case
        if case.dtype not in space.dtypes:
            return None
        if not (modes := _modes(step, space, backend, case.dtype)):
            return None
        rng = random.Random(f"{seed}/{case.op}/{case.dtype}/{shape_of(case)}")
        if step.args is not None and _is_exact(case, space):
            pairs = enumerate(zip(case.inputs, template.origins, strict=True))
            mapped = tuple(
                i
                for i, (data, origin) in pairs
                if origin is not None and step.lanes[origin] and not data.static
            )
            own = CallSpace.of(case, space.spec, modes, backend.library, mapped, lanes)
            recipes = [own.recipe(mode, lanes=lanes) for mode in modes]
            return own, [
                replace(each, seed=rng.getrandbits(31)) for each in recipes if own.build(each).mode in modes
            ]
        size = max(case.size, 1) * lanes
        space = replace(space, dtypes=(case.dtype,), modes=modes, top=size, cap=2 * size + 8, unfiltered=None)
        varied = [*space.spec.args, *(name for name in space.spec.options if name in case.call.args)]
        drawn = (
            Recipe(
                step.op,
                case.dtype,
                mode,
                shape_of(case),
                {name: rng.getrandbits(PICK_BITS) if draw else 0 for name in varied},
                seed=rng.getrandbits(31),
                lanes=lanes,
            )
            for mode in modes
            for draw in range(_DRAWS)
        )
        return space, [*filter(None, map(space.fit, drawn))]

    def _parts(
        self, steps: Sequence[Step], selection: Selection, backend: Backend
    ) -> Iterator[tuple[Space, list[Recipe], int]]:
        """Each call's signatures, and how many elements its inputs are to hold."""
        spaces = {space.spec.name: space for space in spaces_of(selection, backend)}
        left: list[Step] = []
        for step in steps:
            space = spaces.get(step.op)
            made = [(space and self._signatures(step, space, backend, selection.seed), _ELEMENTS)]
            if space and space.spec.is_jax_only and not lowers_as_stock(backend):
                made.append((_by_module(step, space, backend), 1))
            parts = [(own[0], _within(*own, selection.max_size), elements) for own, elements in made if own]
            yield from (part for part in parts if part[1])
            left += [] if any(part[1] for part in parts) else [step]
        self._leave_out(left, selection, backend)

    def _leave_out(self, steps: Sequence[Step], selection: Selection, backend: Backend) -> None:
        """A call that is not swept is a gap, unless it is judged within a module or a flag leaves it out."""
        is_narrowed = selection.patterns or selection.dtypes or selection.modes or selection.max_size
        heard = {
            s.op
            for s in steps
            if backend.takes_stablehlo and (s.modes or jax_module_of(s.op) or s.args is None)
        }
        unjudged = {step.op for step in steps} - heard
        for ops, texts, ending in (
            (heard, self.notes, " They are judged only within their compiled functions."),
            (unjudged, self.notes if is_narrowed else self.gaps, ""),
        ):
            if ops:
                texts.append(
                    f"Not swept on {backend.name}, for want of a spec, a dtype or a mode, or as the flags "
                    f"leave them out: calls of {names_text(sorted(ops), len(ops))}.{ending}"
                )

    def _jobs(self, steps: Sequence[Step], selection: Selection, backend: Backend) -> Iterator[Job]:
        planned, turns = set(), Counter[str]()
        for space, recipes, elements in self._parts(steps, selection, backend):
            if (key := repr([space.build(recipe) for recipe in recipes])) not in planned:
                planned.add(key)
                turns[op := space.spec.name] += 1
                name = f"{backend.name}/{op}/{turns[op]}"
                entries = {n: e for n, e in selection.entries.items() if e.covers(op)}
                given = name, backend, {op: space}, entries, tuple(recipes)
                yield ValuesJob(*given, seed=f"{selection.seed}/{name}", elements=elements, inputs=name)

    def jobs(
        self, selection: Selection, backends: Sequence[Backend], reference: Backend | None = None
    ) -> list[Job]:
        """Runs the script, and gives a job for each compiled function and each distinct call."""
        steps = self._steps(selection, backends, functions := FunctionPlanner())
        jobs = [job for backend in backends for job in self._jobs(steps, selection, backend)]
        wholes = [job for backend in backends for job in functions.jobs(selection, backend, reference)]
        self.notes += functions.notes
        self.gaps += functions.gaps
        self.whole_ops += sorted({str(job.op) for job in wholes})
        trials = trial_jobs(selection, backends, reference) + wholes
        if idle := [each.name for each in backends if not any(job.backend is each for job in trials + jobs)]:
            raise UsageError(f"--like: none of the script's calls is among those selected on {idle[0]}")
        if not jobs:
            return trials
        spaces = [space for job in jobs for space in job.spaces.values()]
        checks = [check for check in selection.checks if check != "values"]
        # The other checks have ladders of their own, which end at the script's largest size.
        narrowed = replace(
            selection,
            specs=[spec for spec in selection.specs if any(job.op == spec.name for job in jobs)],
            dtypes=sorted({dtype for space in spaces for dtype in space.dtypes}),
            modes=sorted({mode for space in spaces for mode in space.modes}),
            max_size=max(space.top for space in spaces),
            checks=checks,
            with_trials=False,
        )
        own = [replace(job, reference=reference) for job in jobs if "values" in selection.checks]
        swept = [each for each in backends if any(job.backend is each for job in jobs)]
        return trials + own + (plan(narrowed, swept, reference) if checks else [])

    def with_plain_rechecks(self, jobs: Sequence[Job]) -> list[Job]:
        """An accepted fault's recipe is for its op's own space, and not for that of a script's call."""

        def plain(space: Space) -> Space:
            return Space(
                space.spec, space.dtypes, space.modes, space.top, space.cap, space.library, space.probe
            )

        return [
            replace(job, spaces={op: plain(space) for op, space in job.spaces.items()})
            if isinstance(job, RecheckJob)
            else job
            for job in jobs
        ]

"""Cuts a compiled function down to the few equations that still fail when they are compiled together."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from harness.blame.cases import template_of
from harness.blame.space import CallSpace
from harness.blame.steps import Equations, Step
from harness.blame.trial import Trial, placed
from harness.core.case import Call, Case, Data
from harness.core.dtypes import Array
from harness.core.finding import Finding
from harness.core.text import count
from harness.generate.arrays import expand_all
from harness.reproducer.code import Namespace, call_code
from harness.triage.modules.fewest import fewest_connected

_MOST_NAMED = 6


def as_equation(step: Step) -> Step:
    """A traced call, in the form that an equation has."""
    names = [f"v{number}" for number in step.variables]
    template = template_of(step, None, "jax")
    if template is None:
        return step
    code = call_code(
        template.case.call, Namespace("xp"), [names[i] for i in template.origins if i is not None]
    )
    return replace(
        step,
        inputs=[dict(each, name=name) for each, name in zip(step.inputs, names, strict=True)],
        outputs=[{"name": f"v{step.result}"}],
        code=[f"v{step.result} = {code}"],
        imports=["import numpy as np", *["import jax.numpy as jnp"] * ("jnp." in code)],
    )


def _names(variables: list[dict[str, Any]]) -> list[str]:
    return [each["name"] for each in variables]


def _free(equations: Sequence[Step]) -> list[dict[str, Any]]:
    """The variables that they read before any of them has made it."""
    free, made = dict[str, dict[str, Any]](), set[str]()
    for equation in equations:
        free |= {each["name"]: each for each in equation.inputs if each["name"] not in made}
        made.update(_names(equation.outputs))
    return list(free.values())


def case_of(equations: Sequence[Step], *, by_module: bool = False) -> Case:
    """They are one jitted function, which returns whatever none of them reads."""
    free, read = _free(equations), {name for each in equations for name in _names(each.inputs)}
    results = [name for each in equations for name in _names(each.outputs) if name not in read]
    lines = [*(line for each in equations for line in each.code), f"return [{', '.join(results)}]"]
    imports = sorted({line for each in equations for line in each.imports})
    source = "\n".join(
        [*imports, f"def cut(xp, {', '.join(_names(free))}):", *(f"    {line}" for line in lines)]
    )
    source = _renumbered(source)
    inputs = tuple(Data(f"x{i}", tuple(each["shape"]), each["dtype"]) for i, each in enumerate(free))
    args = {"xp": {"namespace": None}} | {data.name: {"input": i} for i, data in enumerate(inputs)}
    dtype = max(inputs, key=lambda data: data.size).dtype if inputs else "float32"
    call = Call("cut", args, len(args), source=source)
    last = equations[-1]
    return Case(last.op, dtype, "jit", inputs, (call,), wide=last.x64, judged=by_module, by_module=by_module)


def whole_of(program: Equations) -> tuple[Case, list[Array]] | None:
    """Those of its equations that can be written, as a case that is judged; and the inputs that it had."""
    usable = [each for graph in program.graphs[:1] for each in graph if each.code]
    names = _names(_free(usable))
    if not usable or not set(names) <= set(program.values):
        return None
    return case_of(usable, by_module=True), [program.values[name] for name in names]


def _renumbered(source: str) -> str:
    numbers: dict[str, int] = {}
    return re.sub(
        r"\b(v|body)\d+\b", lambda name: f"{name[1]}{numbers.setdefault(name[0], len(numbers))}", source
    )


def fewest(equations: Sequence[Step], fails: Callable[[Sequence[Step]], bool]) -> Sequence[Step]:
    makers = {name: each for each in equations for name in _names(each.outputs)}
    return fewest_connected(equations, lambda e: (makers[n] for n in _names(e.inputs) if n in makers), fails)


def _where(equations: Sequence[Step]) -> str:
    *others, last = equations
    named = [
        each
        for each in dict.fromkeys(f"{e.op} at {e.place}" for e in others)
        if each != f"{last.op} at {last.place}"
    ]
    more = f" and {len(named) - _MOST_NAMED} more" if len(named) > _MOST_NAMED else ""
    together = f", compiled together with {', '.join(named[-_MOST_NAMED:])}{more}" if named else ""
    primitives = ", ".join(each.primitive for each in equations[-_MOST_NAMED:])
    return (
        last.place
        + together
        + (f" ({count(len(equations), 'equation')}: {primitives})" if last.primitive else "")
    )


def cut_down(trial: Trial, equations: Sequence[Step], values: dict[str, Array]) -> Finding | None:
    """`values` are what the variables held in the script, for a fault that generated ones do not show."""
    # On other values than the script's, a loop may rightly go on for ever.
    usable = [
        each for each in equations if each.code and not (each.is_loop and trial.failure.kind == "timeout")
    ]
    if not usable or "jit" not in trial.checker.backend.modes:
        return None

    def space_of(kept: Sequence[Step]) -> CallSpace:
        return CallSpace.of(
            case_of(kept, by_module=trial.by_module),
            trial.checker.check(kept[-1].op, by_spec=False).spec,
            ("jit",),
            "jax",
        )

    def arrays_of(kept: Sequence[Step], known: dict[str, Array]) -> list[Array]:
        space = space_of(kept)
        generated = expand_all(space.build(space.recipe("jit")))
        return [known.get(name, array) for name, array in zip(_names(_free(kept)), generated, strict=True)]

    check = trial.checker.check(usable[-1].op, by_spec=False)
    if trial.failure.kind == "timeout":
        whole = space_of(usable)
        check.time(whole.build(whole.recipe("jit", "ones")))
    for known in [{}, values] if values else [{}]:

        def fails(kept: Sequence[Step], known: dict[str, Array] = known) -> bool:
            return trial.shown(check, space_of(kept).template, arrays_of(kept, known)) is not None

        if fails(usable):
            kept = fewest(usable, fails)
            if len(kept) == 1 and kept[0].args is not None and (alone := trial.call(kept[0])):
                return placed(alone, kept[0].place)
            space = space_of(kept)
            finding = trial.generated(check, space, "jit")
            finding = finding or trial.with_own(check, space, arrays_of(kept, known), is_sure=True)
            return finding and placed(finding, _where(kept))
    return None


def cut_program(trial: Trial, program: Equations) -> Finding | None:
    """The equations inside its loops are tried first."""
    return next(
        filter(None, (cut_down(trial, graph, program.values) for graph in reversed(program.graphs))), None
    )

"""Cuts a compiled function down to the few equations that still fail when they are compiled together."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from harness.blame.cases import template_of
from harness.blame.space import CallSpace
from harness.blame.steps import Step
from harness.blame.trial import Trial, placed
from harness.core.case import Call, Case, Data
from harness.core.dtypes import Array
from harness.core.finding import Finding
from harness.core.text import count
from harness.generate.arrays import expand_all
from harness.reproducer.code import Namespace, call_code

# Each is a compile. Bisection takes ten for a thousand equations, and the rest go to single ones.
_MOST_PROBES = 80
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


def case_of(equations: Sequence[Step]) -> Case:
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
    return Case(equations[-1].op, dtype, "jit", inputs, (call,), wide=equations[-1].x64, judged=False)


def _renumbered(source: str) -> str:
    numbers: dict[str, int] = {}
    return re.sub(
        r"\b(v|body)\d+\b", lambda name: f"{name[1]}{numbers.setdefault(name[0], len(numbers))}", source
    )


def _leading_to(last: Step, equations: Sequence[Step]) -> list[Step]:
    kept, wanted = [last], set(_names(last.inputs))
    for equation in reversed(equations):
        if wanted.intersection(_names(equation.outputs)):
            kept.insert(0, equation)
            wanted.update(_names(equation.inputs))
    return kept


def fewest(equations: list[Step], fails: Callable[[list[Step]], bool]) -> list[Step]:
    """All of them fail. Finds the shortest start that does, then drops from it whatever it can."""
    probes = iter(range(_MOST_PROBES))

    def still_fails(fewer: list[Step]) -> bool:
        return bool(fewer) and next(probes, None) is not None and fails(fewer)

    low, high = 0, len(equations)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if still_fails(equations[:middle]) else (middle, high)
    kept = equations[:high]
    if len(own := _leading_to(kept[-1], kept[:-1])) < len(kept) and still_fails(own):
        kept = own
    # What a compiler fuses is near: try the last few alone.
    width = 1
    while width < len(kept) and not still_fails(kept[-width:]):
        width *= 2
    kept = kept[-width:]
    while width > 1:
        width, start = width // 2, 0
        while start < len(kept) - 1:
            fewer = kept[:start] + kept[min(start + width, len(kept) - 1) :]
            kept, start = (fewer, start) if still_fails(fewer) else (kept, start + width)
    return kept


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
            case_of(kept), trial.checker.check(kept[-1].op, by_spec=False).spec, ("jit",), "jax"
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

        def fails(kept: list[Step], known: dict[str, Array] = known) -> bool:
            return trial.shown(check, case_of(kept), arrays_of(kept, known)) is not None

        if fails(usable):
            kept = fewest(usable, fails)
            if len(kept) == 1 and kept[0].args is not None and (alone := trial.call(kept[0])):
                return placed(alone, kept[0].place)
            space = space_of(kept)
            finding = trial.generated(check, space, "jit")
            finding = finding or trial.with_own(check, space, arrays_of(kept, known), is_sure=True)
            return finding and placed(finding, _where(kept))
    return None

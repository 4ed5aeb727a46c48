"""Tries a suspect away from the script, and makes a finding of it if it fails there in the same way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from harness.blame import own_data
from harness.blame.cases import Template, template_of
from harness.blame.check import CallCheck, CallChecker
from harness.blame.space import CallSpace
from harness.blame.steps import Step
from harness.core import traits
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import FATAL, RUNAWAY, Failure, Finding
from harness.core.recipe import Recipe
from harness.triage.investigate import Investigation, Sighting

# Two classes without special values: one that has any might show another fault than the script's.
_PLAIN_VALUES = ("ordinary", "ones")
# A reproducer of more elements than this would be tens of megabytes long.
_MOST_SPELLED = 2**21
_MOST_LANES = 4096


@dataclass(frozen=True)
class Trial:
    """Tells whether a call fails alone in the way that the script did."""

    checker: CallChecker
    # What happened in the script.
    failure: Failure
    # Values are judged by the module that stock JAX makes, and not by the op's spec.
    by_module: bool = False

    def shown(self, check: CallCheck, case: Case, arrays: Sequence[Array] | None = None) -> Failure | None:
        """The case's failure, if it is like the script's."""
        check.sandbox.restart_if_unfit()
        verdict, seen = check(case, arrays, self.failure.kind), self.failure
        if seen.kind == "mismatch":
            alike = verdict.showing(seen)
            return None if alike and alike.understates(seen) else alike
        return next((each for each in verdict.failures if each.kind == seen.kind), None)

    def _investigated(self, check: CallCheck, space: CallSpace, recipe: Recipe) -> Finding | None:
        case = space.build(recipe)
        failure = self.shown(check, case) if case.mode == recipe.mode else None
        if failure is None:
            return None
        return self._if_sound(Investigation(check, space, Sighting(failure, case, recipe, ())).conclude())

    def _if_sound(self, finding: Finding) -> Finding | None:
        """A call that passes only a shortened limit of time or memory is no fault."""
        if traits.CHANCE in finding.needs and finding.failure.kind in RUNAWAY:
            return None
        return replace(finding, recipe=None)

    def generated(self, check: CallCheck, space: CallSpace, mode: str, lanes: int = 1) -> Finding | None:
        if self.failure.kind == "timeout":
            plain = space.recipe(mode, "ones")
            check.time(space.build(replace(plain, shape=tuple(min(n, 2) for n in plain.shape))))
        recipes = (space.recipe(mode, values, lanes) for values in _PLAIN_VALUES)
        return next(filter(None, (self._investigated(check, space, recipe) for recipe in recipes)), None)

    def with_own(
        self, check: CallCheck, space: CallSpace, arrays: list[Array], *, is_sure: bool
    ) -> Finding | None:
        """Where the script itself showed that these values fail, they need not be tried whole."""

        def fails(case: Case, given: Sequence[Array]) -> bool:
            return self.shown(check, case, given) is not None

        if found := own_data.one_position(space, arrays, fails):
            space, arrays = found
        elif is_sure or fails(space.template, arrays):
            space, arrays = own_data.narrowed(space, arrays, fails)
        else:
            return None
        case = space.template
        plain = space.recipe(case.mode, "ones")
        recipes = [replace(plain, explicit=each) for each in own_data.outliers(case, arrays)]
        if case.size <= traits.SMALL:
            recipes = [replace(plain, explicit=own_data.every_element(case, arrays))]
        for recipe in recipes:
            if finding := self._investigated(check, space, recipe):
                return finding
        if case.size > _MOST_SPELLED or not (failure := self.shown(check, case, arrays)):
            return None
        sighting = Sighting(failure, own_data.spelled_out(case, arrays), None, ())
        finding = self._if_sound(
            Investigation(check, replace(space, modes=(case.mode,)), sighting).conclude()
        )
        return finding and replace(
            finding, message=f"{finding.message}; the reproducer holds the script's data"
        )

    def _prepared(self, step: Step) -> tuple[CallCheck, Template] | None:
        spec = None if self.by_module else self.checker.catalogue.ops.get(step.op)
        if (template := template_of(step, spec, self.checker.backend.library)) is None:
            return None
        check = self.checker.check(step.op, by_spec=template.case.judged)
        judged = self.by_module or (template.case.judged and self.failure.kind not in FATAL)
        mode = template.case.mode if template.case.mode in self.checker.backend.modes else "eager"
        case = replace(template.case, judged=judged, mode=mode, by_module=self.by_module)
        return check, replace(template, case=case)

    def _space(self, check: CallCheck, template: Template, step: Step, mode: str) -> CallSpace:
        lanes = lanes_of(step)
        mapped = tuple(i for i, origin in enumerate(template.origins) if origin is not None and lanes[origin])
        modes = tuple(dict.fromkeys(["eager", mode] if "eager" in self.checker.backend.modes else [mode]))
        # Each further mode would cost a hang further waits.
        modes = (mode,) if self.failure.kind == "timeout" else modes
        return CallSpace.of(
            template.case, check.spec, modes, self.checker.backend.library, mapped, max([1, *lanes])
        )

    def call(self, step: Step, *, may_be_derivative: bool = False) -> Finding | None:
        if (prepared := self._prepared(step)) is None:
            return None
        check, template = prepared
        mode, lanes = template.case.mode, max([0, *lanes_of(step)])
        space = self._space(check, template, step, mode)
        if finding := self.generated(check, space, mode):
            return finding
        for values in _each_lane(step) if step.has_values and step.inputs else ():
            if finding := self.with_own(check, space, template.arrays(values), is_sure=not step.depth):
                return finding
        for other, applies in (("vmap", lanes), ("grad", may_be_derivative or "grad" in step.modes)):
            if applies and other in self.checker.backend.modes:
                space = self._space(check, template, step, other)
                if finding := self.generated(check, space, other, max(lanes, 1)):
                    return finding
        return None

    def after(self, step: Step, earlier: Callable[[], list[Case]]) -> Finding | None:
        """For a call that does not fail alone: it needs the `earlier` ones, or is flaky."""
        if (prepared := self._prepared(step)) is None:
            return None
        check, template = prepared
        space = self._space(check, template, step, template.case.mode)
        recipe: Recipe | None = space.recipe(template.case.mode)
        case = space.build(space.recipe(template.case.mode))
        if self.failure.kind == "mismatch" and step.has_values and case.size <= _MOST_SPELLED:
            # What the reproducer expects was worked out for these values.
            case, recipe = own_data.spelled_out(template.case, template.arrays(step.values)), None
        if check(case, expecting=self.failure.kind).name not in ("pass", "fail"):
            return None
        sighting = Sighting(self.failure, case, recipe, earlier())
        return self._if_sound(Investigation(check, space, sighting).with_history())


def lanes_of(step: Step) -> list[int]:
    """For each input, how many lanes vmap gives it; 0 for none."""
    if step.depth and step.has_values:
        return [
            lanes if (lanes := int(np.prod(array.shape[: step.depth]))) > 1 else 0 for array in step.values
        ]
    return step.lanes or [0] * len(step.inputs)


def _each_lane(step: Step) -> Iterator[list[Array]]:
    batch = np.broadcast_shapes(*(array.shape[: step.depth] for array in step.values))
    for _, at in zip(range(_MOST_LANES), np.ndindex(*batch), strict=False):
        yield [
            np.array(array[tuple(i % n for i, n in zip(at, array.shape, strict=False))])
            for array in step.values
        ]


def history(checker: CallChecker, steps: Sequence[Step]) -> list[Case]:
    """The calls as cases with generated values, less those that a worker cannot make."""
    cases = []
    for step in steps:
        template = template_of(step, checker.catalogue.ops.get(step.op), checker.backend.library)
        if template and template.case.mode in checker.backend.modes:
            space = CallSpace.of(
                template.case, checker.check(step.op, by_spec=False).spec, (), checker.backend.library
            )
            cases.append(space.build(space.recipe(template.case.mode)))
    return cases


def placed(finding: Finding, where: str) -> Finding:
    return replace(finding, message=f"{where}: {finding.message}")

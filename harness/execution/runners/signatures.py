"""Checks one op: its planned signatures, those that Hypothesis draws, and its examples."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from harness.checks.base import Check
from harness.core import traits
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import FATAL, RUNAWAY, Finding, Verdict
from harness.core.modes import PLAIN_MODES
from harness.core.reasons import Reason
from harness.core.recipe import Recipe
from harness.execution.runners.size_errors import with_size_errors
from harness.generate import seeded
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.generate.strategies import Explicit, explicit_elements, recipes
from harness.plan import filters
from harness.plan.inputs import bulk_of, inputs_of
from harness.plan.job import AccuracyJob, Job, ValuesJob
from harness.spec.examples import example_case
from harness.spec.op import Example
from harness.triage.grouping import reaches
from harness.triage.observation import EndOfSignature, Found, Observation, Observations
from harness.triage.results import Phase

_POOL = 12
# Hypothesis starts with its simplest examples, which the plan covers; the later ones are kept.
_SEARCH_WARM_UP = 10
# Each death costs a new worker and a compile; after this many the rest of the signature is skipped.
_MOST_DEATHS = 3
_MOST_REFUSALS = 3
# A function that has done nothing but hang, so many times, is not waited for again.
_MOST_HANGS = 6
# Small inputs go to the workers together. Taking turns for each would leave every process with cold caches.
_MOST_AT_ONCE = 64
_ELEMENTS_AT_ONCE = 2**17


class _Input(NamedTuple):
    recipe: Recipe | None
    case: Case
    arrays: list[Array]
    mark: str


def searched_by(job: ValuesJob) -> list[Recipe]:
    """The signatures that Hypothesis draws for it."""

    def search(within: Space) -> list[Recipe]:
        return seeded.draw(recipes(within), _SEARCH_WARM_UP + job.searched, job.seed)[-job.searched :]

    (space,) = job.spaces.values()
    return filters.searched(space, job.searched, search)


def run_values(job: ValuesJob, checks: Mapping[str, Check], found: Found) -> Observations:
    ((op, space),) = job.spaces.items()
    pool = seeded.draw(explicit_elements(min_size=1), _POOL, job.seed)
    sweep = Sweep(checks[op], space, found, job.elements, pool, job.draws)
    for recipe in job.signatures:
        yield from sweep.signature(Phase.PLAN, recipe)
        if sweep.lacks_op:
            return
    for recipe in searched_by(job):
        yield from sweep.signature(Phase.SEARCH, recipe)
    # An example cannot be minimised, so it comes last, and joins a finding that was where it can.
    if job.examples:
        yield from sweep.examples()


def run_each_once(job: Job, checks: Mapping[str, Check], found: Found) -> Observations:
    """One input for each signature, for the jobs that do not vary its values."""
    ((op, space),) = job.spaces.items()
    sweep = Sweep(checks[op], space, found, 0, ())
    for recipe in job.signatures:
        yield from sweep.signature(Phase.ACCURACY if isinstance(job, AccuracyJob) else Phase.PLAN, recipe)


class Sweep:
    """Takes one op's signatures through a check, and skips the inputs that would only repeat a death."""

    def __init__(
        self,
        check: Check,
        space: Space,
        found: Found,
        elements: int,
        pool: Sequence[Explicit],
        draws: int = 0,
    ) -> None:
        self._found = found
        self._check = check
        self._space = space
        self._elements = elements
        self._draws = draws
        # Elements that Hypothesis drew once for the op, which every signature shares.
        self._pool = pool
        self._tried: set[tuple[str, str]] = set()
        self._recorded_hangs: set[str] = set()
        self._reasons: set[str] = set()
        self._hangs = 0
        self._has_returned = False

    @property
    def lacks_op(self) -> bool:
        """Whether every case so far has said that there is no such function, so that no other could run."""
        adapter = self._check.backend.adapter
        # An adapter claims some calls of such an op, though the standard has none.
        is_claimed = adapter is not None and self._space.spec.name in adapter.beyond
        return self._reasons == {Reason.NO_SUCH_FUNCTION} or (
            self._reasons == {Reason.NOT_IN_THE_STANDARD} and not is_claimed
        )

    def examples(self) -> Observations:
        space = self._space
        for example in space.spec.examples:
            for mode in (mode for mode in space.modes if mode in PLAIN_MODES):
                case = example_case(space.spec, example, mode)
                if case.dtype in space.dtypes and case.size <= space.cap and _fits(space, example, mode):
                    yield from self._run(Phase.EXAMPLE, iter([(None, case)]))

    def signature(self, phase: Phase, recipe: Recipe) -> Observations:
        self._check.sandbox.restart_if_unfit()
        inputs = [recipe]
        if self._elements:
            inputs = inputs_of(self._space, recipe, self._elements, self._pool, self._draws)
        return self._run(phase, ((each, self._space.build(each)) for each in inputs))

    def _untried(self, inputs: Iterable[tuple[Recipe | None, Case]]) -> Iterator[_Input]:
        for recipe, case in inputs:
            arrays = expand_all(case)
            mark = fingerprint(case, arrays)
            if (case.mode, mark) not in self._tried:
                self._tried.add((case.mode, mark))
                yield _Input(recipe, case, arrays, mark)

    def _verdicts(
        self, inputs: Iterator[_Input], at_once: int, deaths: list[Finding]
    ) -> Iterator[tuple[_Input, Verdict, list[Case]]]:
        """Each with what its worker had run before. Inputs go singly until the backend has answered one."""
        has_answered = False
        while batch := list(itertools.islice(inputs, at_once if has_answered else 1)):
            is_calm = len(batch) > 1 and not deaths and not self._runaways
            safe = [each for each in batch if is_calm and not self._is_risky(each)]
            made = self._check.in_bulk([(each.case, each.arrays) for each in safe]) if safe else []
            ready = {each.mark: judged for each, judged in zip(safe, made, strict=False)}
            for each in batch:
                if each.mark not in ready:
                    verdict = self._verdict(each.case, each.arrays, deaths)
                    ready[each.mark] = verdict, self._check.sandbox.history[:-1] if verdict.failures else []
                has_answered |= not _is_refusal(ready[each.mark][0])
                yield each, *ready[each.mark]

    def _is_risky(self, each: _Input) -> bool:
        check, given = self._check, (each.case, each.arrays)
        return bool(check.expected_hangs(*given) or check.classifier.accepted.foresees(*given))

    @property
    def _runaways(self) -> list[Finding]:
        return [f for f in self._found.findings if f.failure.kind in RUNAWAY and not f.failure.entry]

    def _run(self, phase: Phase, inputs: Iterator[tuple[Recipe | None, Case]]) -> Observations:
        first = next(inputs)
        deaths, refusals = list[Finding](), 0
        at_once = min(max(_ELEMENTS_AT_ONCE // bulk_of(self._space.spec, first[1]), 1), _MOST_AT_ONCE)
        verdicts = self._verdicts(self._untried(itertools.chain([first], inputs)), at_once, deaths)
        for tried, ((recipe, case, _, mark), verdict, history) in enumerate(verdicts, 1):
            verdict = with_size_errors(self._check, self._space, recipe, case, verdict)
            yield Observation(phase, case, verdict, mark, recipe, history)
            for failure, finding in zip(verdict.failures, self._found.latest, strict=True):
                if failure.kind in FATAL:
                    expected = self._check.classifier.accepted.on_record(failure)
                    deaths.append(expected.finding if expected else finding)
                if failure.kind == "timeout" and failure.entry:
                    self._recorded_hangs.add(failure.entry)
            self._reasons.add(verdict.reason)
            has_hung = verdict.new is not None and verdict.new.kind == "timeout"
            self._hangs += has_hung
            self._has_returned |= not has_hung and verdict.name != "skipped"
            # What does not compile is tried anew for each input, and would fail for all.
            refusals += _is_refusal(verdict)
            if self.lacks_op or refusals == tried == _MOST_REFUSALS:
                break
        yield EndOfSignature()

    def _verdict(self, case: Case, arrays: Sequence[Array], deaths: list[Finding]) -> Verdict:
        expected = self._check.expected_hangs(case, arrays)
        if self._recorded_hangs.intersection(expected):
            return Verdict("skipped", "it would hang, as is on record")
        if self._hangs >= _MOST_HANGS and not self._has_returned:
            return Verdict("skipped", "every call of it so far has hung")
        runaways = self._runaways
        present = traits.traits_of(case, arrays) if deaths or runaways else frozenset()
        if len(deaths) >= _MOST_DEATHS or any(_is_sure(f) and reaches(f, case, present) for f in deaths):
            return Verdict("skipped", "this signature has already ended the worker")
        alike = [finding.failure for finding in runaways if reaches(finding, case, present)]
        foreseen = next((failure.kind for failure in alike), None)
        foreseen = (
            "timeout" if expected else foreseen or self._check.classifier.accepted.foresees(case, arrays)
        )
        verdict = self._check(case, arrays, foreseen)
        if verdict.new and verdict.new.kind == foreseen and all(failure.status != "new" for failure in alike):
            # The limit was tightened for a fault on record, and this is not that one. It gets the full limit.
            return self._check(case, arrays)
        return verdict


def _is_refusal(verdict: Verdict) -> bool:
    return verdict.name == "unsupported" or any(failure.kind == "error" for failure in verdict.failures)


def _fits(space: Space, example: Example, mode: str) -> bool:
    """Whether the example gives every option that the mode requires, and none of another library's."""
    return all(
        option.library in (None, space.library) if name in example.args else mode not in option.required_in
        for name, option in space.spec.arguments.items()
    )


def _is_sure(finding: Finding) -> bool:
    return finding.failure.status == "new" and traits.suffice(finding.case, finding.needs)

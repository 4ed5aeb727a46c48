"""Checks one op: its planned signatures, those that Hypothesis draws, and its examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from harness.checks.base import Check
from harness.checks.gate import NO_SUCH_FUNCTION, NOT_IN_THE_STANDARD
from harness.core import traits
from harness.core.accuracy import worst_by_magnitude
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import FATAL, RUNAWAY, Finding, Verdict
from harness.core.recipe import Recipe
from harness.engine.inputs import inputs_of
from harness.engine.investigate import Sighting
from harness.engine.job import CaseResult, Job, SignatureResult
from harness.engine.ledger import Ledger, reaches
from harness.generate import seeded
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.generate.strategies import Explicit, explicit_elements, recipes
from harness.spec.examples import example_case
from harness.spec.op import Example

_POOL = 12
# Hypothesis starts with its simplest examples, which the plan covers; the later ones are kept.
_SEARCH_WARM_UP = 10
# Each death costs a new worker and a compile; after this many the rest of the signature is skipped.
_MOST_DEATHS = 3
_MOST_REFUSALS = 3


def run_in_phases(
    job: Job, checks: Mapping[str, Check], findings: list[Finding]
) -> Iterator[SignatureResult]:
    ((op, space),) = job.spaces.items()
    sweep = Sweep(
        checks[op], space, job.elements, seeded.draw(explicit_elements(min_size=1), _POOL, job.seed)
    )
    for recipe in job.signatures:
        yield sweep.signature("plan", recipe)
        if sweep.lacks_op:
            return
    drawn = seeded.draw(recipes(space), _SEARCH_WARM_UP + job.searched, job.seed) if job.searched else []
    for recipe in drawn[-job.searched :]:
        yield sweep.signature("search", recipe)
    # An example cannot be minimised, so it comes last, and joins a finding that was where it can.
    if job.examples:
        yield from sweep.examples()
    findings += sweep.ledger.findings


def run_each_once(
    job: Job, checks: Mapping[str, Check], findings: list[Finding]
) -> Iterator[SignatureResult]:
    """For the checks that values do not bear on: one input a signature."""
    ((op, space),) = job.spaces.items()
    sweep = Sweep(checks[op], space, 0, ())
    for recipe in job.signatures:
        yield sweep.signature("plan", recipe)
    findings += sweep.ledger.findings


class Sweep:
    def __init__(self, check: Check, space: Space, elements: int, pool: Sequence[Explicit]) -> None:
        self.ledger = Ledger(check, space)
        self._check = check
        self._space = space
        self._elements = elements
        # Elements that Hypothesis drew once for the op, which every signature shares.
        self._pool = pool
        self._tried: set[tuple[str, str]] = set()
        self._recorded_hangs: set[str] = set()
        self.lacks_op = False

    def examples(self) -> Iterator[SignatureResult]:
        space = self._space
        for example in space.spec.examples:
            for mode in (mode for mode in space.modes if mode in ("eager", "jit")):
                case = example_case(space.spec, example, mode)
                if case.dtype in space.dtypes and case.size <= space.cap and _fits(space, example, mode):
                    yield self._run("example", [(None, case)])

    def signature(self, phase: str, recipe: Recipe) -> SignatureResult:
        self._check.sandbox.restart_if_grown()
        inputs = inputs_of(self._space, recipe, self._elements, self._pool) if self._elements else [recipe]
        return self._run(phase, ((each, self._space.build(each)) for each in inputs))

    def _run(self, phase: str, inputs: Iterable[tuple[Recipe | None, Case]]) -> SignatureResult:
        result, deaths, errors = None, list[Finding](), 0
        for recipe, case in inputs:
            result = result or SignatureResult.of(case, phase, self._space, recipe, [])
            arrays = expand_all(case)
            mark = fingerprint(case, arrays)
            if (case.mode, mark) in self._tried:
                continue
            self._tried.add((case.mode, mark))
            verdict = self._verdict(case, arrays, deaths)
            history = self._check.sandbox.history[:-1] if verdict.failures else []
            ids = []
            for failure in verdict.failures:
                finding = self.ledger.enter(Sighting(failure, case, None if case.scale else recipe, history))
                ids.append(finding.id)
                if failure.kind in FATAL:
                    expected = self._check.accepted.on_record(failure)
                    deaths.append(expected.finding if expected else finding)
                if failure.kind == "timeout" and failure.entry:
                    self._recorded_hangs.add(failure.entry)
            result.cases.append(CaseResult.of(verdict, mark, recipe, ids))
            result.accuracy.extend(verdict.accuracy)
            self.lacks_op = verdict.reason in (NO_SUCH_FUNCTION, NOT_IN_THE_STANDARD)
            # What does not compile is tried anew for each input, and would fail for all.
            errors += verdict.name == "unsupported" or any(f.kind == "error" for f in verdict.failures)
            if self.lacks_op or errors == len(result.cases) == _MOST_REFUSALS:
                break
        assert result is not None
        result.accuracy[:] = worst_by_magnitude(result.accuracy)
        return result

    def _verdict(self, case: Case, arrays: Sequence[Array], deaths: list[Finding]) -> Verdict:
        expected = self._check.expected_hangs(case, arrays)
        if self._recorded_hangs.intersection(expected):
            return Verdict("skipped", "it would hang, as is on record")
        runaways = [f for f in self.ledger.findings if f.failure.kind in RUNAWAY and not f.failure.entry]
        present = traits.traits_of(case, arrays) if deaths or runaways else frozenset()
        if len(deaths) >= _MOST_DEATHS or any(_is_sure(f) and reaches(f, case, present) for f in deaths):
            return Verdict("skipped", "this signature has already ended the worker")
        foreseen = next((f.failure.kind for f in runaways if reaches(f, case, present)), None)
        foreseen = foreseen or self._check.accepted.foresees(case, arrays)
        return self._check(case, arrays, "timeout" if expected else foreseen)


def _fits(space: Space, example: Example, mode: str) -> bool:
    """Whether the example gives every option that the mode requires, and none of another library's."""
    return all(
        option.library in (None, space.library) if name in example.args else mode not in option.required_in
        for name, option in space.spec.arguments.items()
    )


def _is_sure(finding: Finding) -> bool:
    return finding.failure.status == "new" and traits.suffice(finding.case, finding.needs)

"""Makes a finding of one new failure: confirms it in a new worker, minimises it, and says what it needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from harness.checks.base import Check
from harness.core import traits
from harness.core.case import Case
from harness.core.finding import RUNAWAY, Failure, Finding, Kind, Verdict
from harness.core.modes import PLAIN_MODES
from harness.core.probes import CHECK_OF
from harness.core.recipe import Recipe
from harness.core.text import count
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.oracle.describe import SECOND_DERIVATIVE
from harness.triage.earlier_calls import Calls, find_earlier_calls
from harness.triage.minimise import Search, describe_threshold, minimise, shrink_briefly
from harness.triage.minimise.literal import literal_case


@dataclass(frozen=True)
class Sighting:
    """A failure as a runner met it, before anything is known of its cause."""

    failure: Failure
    case: Case
    # A spec's example has none, and is not minimised.
    recipe: Recipe | None
    # What the worker had run before.
    history: Sequence[Case]


def _where(case: Case) -> str:
    return f"at a scale of {case.scale:,}" if case.scale else f"at {count(case.size, 'element')}"


def _message(failure: Failure, where: str, *remarks: str) -> str:
    # A mismatch shows its input, so a single element goes without saying.
    where = "" if failure.kind == "mismatch" and where == "at 1 element" else where
    joint = ", " if failure.kind == "mismatch" and where else " "
    return "; ".join(filter(None, [f"{failure.detail}{joint}{where}".rstrip(), *remarks, failure.remark]))


def _needs_text(needs: Iterable[str]) -> str:
    conditions = sorted(set(needs) - {traits.LARGE} - traits.UNRELIABLE)
    return f"needs {' and '.join(conditions)}" if conditions else ""


def _how(case: Case) -> str:
    """How the call was made, where its mode does not say that."""
    if (sharding := case.sharding) is None:
        return f"as {' of '.join(case.stack).replace('eager of', 'eager')}" if case.stack else ""
    mesh = f"on a mesh of {' by '.join(map(str, sharding.mesh))}"
    if sharding.how == "manual":
        return " ".join([mesh, *("eagerly" if name == "eager" else f"in a {name}" for name in case.stack)])
    split = [
        f"{data.name} split along axis {' and '.join(str(k) for k, names in enumerate(spec) if names)}"
        for data, spec in zip(case.inputs, sharding.inputs, strict=True)
        if spec and any(spec)
    ]
    return f"{'eagerly ' * bool(case.stack)}{mesh}, with {', '.join(split) or 'the result split'}"


def _prelude_text(earlier_calls: Calls) -> str:
    calls = count(sum(earlier.repeat for earlier in earlier_calls), "earlier call")
    ops = ", ".join(dict.fromkeys(earlier.op for earlier in earlier_calls))
    return f"order-dependent: only after {calls} of {ops}" if earlier_calls else ""


def as_seen(backend: str, failure: Failure, case: Case, remark: str = "") -> Finding:
    """A finding for a case that has not been minimised."""
    return Finding(
        backend, failure, case, _message(failure, _where(case), remark), (case.dtype,), (case.mode,)
    )


def provisional(backend: str, failure: Failure, case: Case) -> Finding:
    """The finding that stands for a new failure until it has been investigated."""
    return replace(
        as_seen(backend, failure, case, "the run ended before this was minimised"), provisional=True
    )


def measured_again(check: Check, space: Space, old: Finding, failure: Failure) -> Finding:
    """An accepted fault whose own case has failed again, with the numbers of this run."""
    case, recipe = old.case, old.recipe
    where, passes = _where(case), 0
    is_quick = failure.kind not in RUNAWAY and not old.earlier_calls
    if old.passes and is_quick and recipe and space.knows(recipe) and space.build(recipe) == case:
        where, passes = describe_threshold(Search(space, recipe, failure, check))
    message = _message(failure, where, _needs_text(old.needs), _prelude_text(old.earlier_calls))
    seen = replace(
        as_seen(old.backend, failure, case), message=message, earlier_calls=old.earlier_calls, recipe=recipe
    )
    return replace(seen, passes=passes if is_quick else old.passes, rechecked=True)


class Investigation:
    """The steps from one sighting to its finding."""

    def __init__(self, check: Check, space: Space, sighting: Sighting) -> None:
        self._check = check
        self._space = space
        self._sighting = sighting
        self._earlier_calls: Calls = ()
        self._expecting: Kind | None = sighting.failure.kind

    def _after(self, earlier_calls: Calls, case: Case, expecting: Kind | None) -> Failure | None:
        return self._check.run_after(earlier_calls, case, expecting).showing(self._sighting.failure)

    def _probe(self, case: Case) -> Verdict:
        if self._earlier_calls:
            return self._check.run_after(self._earlier_calls, case, self._expecting)
        self._check.sandbox.restart_if_unfit()
        return self._check(case, expecting=self._expecting)

    def happens_alone(self) -> bool:
        return self._after((), self._sighting.case, self._expecting) is not None

    def with_history(self) -> Finding:
        """The finding for a failure that does not happen alone."""
        case = self._sighting.case
        earlier_calls = find_earlier_calls(
            case, self._sighting.history, lambda p: bool(self._after(p, case, self._expecting))
        )
        if earlier_calls is None:
            return self._flaky()
        self._earlier_calls = earlier_calls
        return self.conclude()

    def conclude(self) -> Finding:
        case = self._sighting.case
        if finding := self._minimised():
            return finding
        failure = self._after(self._earlier_calls, case, None)
        if failure is None:
            return self._flaky()
        # Memory that grows with size, but not without end, met only the tight limit. Find where it meets the
        # real one. The same for time would cost a whole timeout a probe.
        self._expecting = None
        finding = self._minimised(at_the_limit=True) if failure.kind == "oom" else None
        return finding or self._finding(failure, case, _where(case))

    def conclude_briefly(self, like: Finding | None) -> Finding:
        """For a fault that the finding `like` already shows. With none, the backend keeps hanging."""
        failure, case, recipe = self._sighting.failure, self._sighting.case, self._sighting.recipe
        if recipe is not None:
            search = Search(self._space, recipe, failure, self._probe)
            shrink_briefly(search, like.case.size if like else 1)
            failure, case, recipe = search.failure, search.case, search.recipe
        needs = tuple(sorted(traits.needs_of(case, expand_all(case))))
        why = f"{like.case.op} shows the same fault" if like else "the functions before it hung too"
        message = _message(failure, _where(case), f"not minimised, as {why}")
        return Finding(
            self._check.backend.name, failure, case, message, (), (), needs, recipe=recipe, is_brief=True
        )

    def _minimised(self, *, at_the_limit: bool = False) -> Finding | None:
        """None unless the minimal case fails in a new worker, under the run's own limits."""
        if self._sighting.recipe is None:
            return None
        search = Search(self._space, self._sighting.recipe, self._sighting.failure, self._probe)
        minimise(search)
        threshold, passes = describe_threshold(search)
        failure = self._after(self._earlier_calls, search.case, None)
        # No two workers hold quite the same memory, so the case that just met the limit may just miss it.
        while failure is None and at_the_limit and search.step_back():
            threshold, passes = _where(search.case), 0
            failure = self._after(self._earlier_calls, search.case, None)
        if failure is None:
            return None
        case, failure = literal_case(
            search.case, failure, lambda one: self._after(self._earlier_calls, one, None)
        )
        if case != search.case:
            threshold, passes = _where(case), 0
        return replace(self._finding(failure, case, threshold, search.recipe), passes=passes)

    def _flaky(self) -> Finding:
        remark = "flaky: it did not recur reliably, alone or after the same calls"
        finding = as_seen(self._check.backend.name, self._sighting.failure, self._sighting.case, remark)
        return replace(finding, needs=(traits.CHANCE,))

    def _in_other_modes(self, case: Case, recipe: Recipe | None) -> list[Case]:
        recipe = recipe or self._sighting.recipe
        modes = [mode for mode in self._space.modes if mode != case.mode]
        if CHECK_OF[case.probe] == "runtime":
            return [case.in_mode(mode) for mode in modes if mode in PLAIN_MODES]
        if recipe is None:
            return [case.in_mode(mode) for mode in modes if mode in PLAIN_MODES]
        built = [(mode, self._space.build(replace(recipe, mode=mode, lanes=1))) for mode in modes]
        return [other for mode, other in built if other.mode == mode]

    def _finding(self, failure: Failure, case: Case, where: str, recipe: Recipe | None = None) -> Finding:
        needs = traits.needs_of(case, expand_all(case))
        others = self._in_other_modes(case, recipe)
        modes = [case.mode, *(other.mode for other in others if self._probe(other).showing(failure))]
        plainest, only = next((mode for mode in PLAIN_MODES if mode in self._space.modes), ""), ""
        if others and plainest not in modes and not failure.cause.startswith(("gradient", SECOND_DERIVATIVE)):
            only = f"only under {', '.join(modes)}"
        elif others and modes == ["eager"]:
            only = "only in eager mode"
        message = _message(
            failure, where, _needs_text(needs), only, _how(case), _prelude_text(self._earlier_calls)
        )
        if self._earlier_calls:
            needs = frozenset({traits.HISTORY})
        seen = self._sighting.case
        finding = Finding(self._check.backend.name, failure, case, message, (), (), tuple(sorted(needs)))
        finding = replace(finding, earlier_calls=self._earlier_calls, recipe=recipe)
        return finding.seen_at((seen.dtype, seen.mode), *((case.dtype, mode) for mode in modes))

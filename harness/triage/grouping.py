"""One op's findings within a job. Decides whether a failure is a fault already found, or another."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from harness.checks.base import Check
from harness.core import chains, traits
from harness.core.case import Case
from harness.core.expected import ExpectedFault
from harness.core.extent import Extent
from harness.core.finding import RUNAWAY, Finding, merge
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.spec.recorded import recorded_faults
from harness.triage.investigate import Investigation, Sighting, as_seen, measured_again, provisional
from harness.triage.modules import BrokenOps, Examiner
from harness.triage.observation import Observation
from harness.triage.results import Phase
from harness.triage.spread import can_be_bounded, with_spread

# After this many, further failures with the symptom join the first finding unexamined.
_MOST_INVESTIGATIONS = 6


def reaches(finding: Finding, case: Case, present: frozenset[str]) -> bool:
    """Whether a case with these traits has all that the finding's fault needs."""
    return present.issuperset(finding.needs) and (
        traits.LARGE not in finding.needs or case.size >= finding.case.size
    )


class Grouper:
    """Puts each failure with a finding that explains it, or investigates it as a new one."""

    def __init__(
        self, check: Check, space: Space, keep: Callable[[Finding], None], broken: BrokenOps
    ) -> None:
        """`keep` stores a new finding: first as it was seen, and again once it is minimised."""
        self._findings: list[Finding] = []
        self._check = check
        self._space = space
        self._keep = keep
        self._broken = broken
        self._investigations: Counter[tuple[str, str, str]] = Counter()
        # By a finding's id and a dtype: the extent of each of its failures.
        self._extents: dict[tuple[str, str], list[Extent]] = defaultdict(list)

    @property
    def findings(self) -> list[Finding]:
        return self._findings

    def take(self, seen: Observation) -> list[Finding]:
        """The finding that each of the case's failures belongs to."""
        # A program's size is its scale, which the minimiser cannot vary.
        recipe = None if seen.case.scale else seen.recipe
        sightings = (Sighting(each, seen.case, recipe, seen.history) for each in seen.verdict.failures)
        return [self.enter(sighting, seen.phase) for sighting in sightings]

    def enter(self, sighting: Sighting, phase: Phase = Phase.PLAN) -> Finding:
        failure, case = sighting.failure, sighting.case
        if failure.status == "new" and not self._check.is_final(case, failure):
            finding = self._place(sighting, phase).seen_at((case.dtype, case.mode))
        elif expected := self._check.classifier.accepted.on_record(failure):
            finding = self._instance(expected, sighting, phase)
        else:
            recorded = recorded_faults().get(failure.entry)
            finding = as_seen(self._check.backend.name, failure, case)
            finding = replace(finding, reason=recorded.reason if recorded else "")
        if failure.extent:
            self._extents[finding.id, case.dtype].append(failure.extent)
        return self._add(finding)

    def _add(self, finding: Finding) -> Finding:
        is_news = finding.failure.status == "new" and all(finding.id != f.id for f in self._findings)
        self._findings = merge([*self._findings, finding])
        if is_news:
            self._keep(finding)
        return finding

    def conclude(self) -> list[Finding]:
        """The findings, each with what a later run needs to tell whether it has spread."""
        return [
            with_spread(self._check, self._space, finding, self._extents[finding.id, finding.case.dtype])
            for finding in self._findings
        ]

    def _instance(self, expected: ExpectedFault, sighting: Sighting, phase: Phase) -> Finding:
        """An accepted fault as this run saw it. Only what it is held to comes from the record."""
        old, failure, case = expected.finding, sighting.failure, sighting.case
        seen = as_seen(self._check.backend.name, failure, case)
        is_first = all(finding.id != expected.id for finding in self._findings)
        if case == old.case:
            seen = measured_again(self._check, self._space, old, failure)
        elif is_first and sighting.recipe and failure.kind not in RUNAWAY and self._has_moved(old, phase):
            # A later run is held to where it begins now.
            moved = Investigation(self._check, self._space, sighting).conclude()
            seen = replace(moved, rechecked=True) if moved.recipe else seen
        # A baseline's witnesses stand. A file has none for other dtypes and modes, so each run looks for
        # those.
        is_spread_known = old.is_spread_known and expected.source == "baseline" and case == old.case
        seen = replace(seen, limits=old.limits, witnesses=old.witnesses, is_spread_known=is_spread_known)
        return replace(seen, needs=old.needs, reason=expected.reason)

    def _has_moved(self, old: Finding, phase: Phase) -> bool:
        """Whether an accepted fault's stored case passes, though another case has just shown the fault."""
        if phase == Phase.RECHECK:
            return True
        case = old.case
        is_cheap = (
            can_be_bounded(old)
            and case.op == self._space.spec.name
            and case.probe == self._space.probe == "values"
        )
        return is_cheap and case.size <= self._space.cap and self._check(case).name == "pass"

    def _place(self, sighting: Sighting, phase: Phase) -> Finding:
        symptom = sighting.failure.symptom
        alike = [finding for finding in self._findings if finding.failure.symptom == symptom]
        present = traits.traits_of(sighting.case, expand_all(sighting.case))
        for finding in alike:
            if self._explains(finding, sighting, present):
                return finding
        if self._investigations[symptom] >= _MOST_INVESTIGATIONS:
            return alike[0]
        self._investigations[symptom] += 1
        unexamined = provisional(self._check.backend.name, sighting.failure, sighting.case)
        self._keep(unexamined)
        investigation = Investigation(self._check, self._space, sighting)
        if investigation.happens_alone():
            # Such a case is one of its op's own too. That op's job minimises it, and its finding takes this
            # in.
            return unexamined if phase == Phase.SEQUENCE else self._concluded(investigation, unexamined)
        return (
            next((f for f in alike if traits.UNRELIABLE & set(f.needs)), None) or investigation.with_history()
        )

    def _concluded(self, investigation: Investigation, unexamined: Finding) -> Finding:
        """The module is cut first. If its op is known to be broken, little is left to find out."""
        examiner, failure = Examiner(self._check, self._broken), unexamined.failure
        if module := examiner.module(unexamined.case, failure):
            self._keep(replace(unexamined, module=module))
        like = self._broken.already_shown(failure, module)
        if like and like.case.op != unexamined.case.op:
            return replace(investigation.conclude_briefly(like), module=module)
        if failure.kind == "timeout" and set(self._broken.hung) - {unexamined.case.op}:
            return replace(investigation.conclude_briefly(None), module=module)
        self._broken.note(replace(unexamined, module=module))
        finding = investigation.conclude()
        smallest = examiner.module(finding.case, finding.failure) if finding.case != unexamined.case else None
        is_better = smallest and (smallest.is_proven or not (module and module.is_proven))
        finding = replace(finding, module=smallest if is_better else module)
        self._broken.note(finding)
        return finding

    def _explains(self, finding: Finding, sighting: Sighting, present: frozenset[str]) -> bool:
        failure, recipe = sighting.failure, sighting.recipe
        # Rounding errors show at some sizes and values and not others, all from one cause.
        if failure.grade == finding.failure.grade == "inaccurate":
            return chains.edges(finding.case) <= chains.edges(sighting.case)
        if self._space.spec.oracle.rule == "ulps" and finding.failure.understates(failure):
            return False
        if not reaches(finding, sighting.case, present):
            return False
        extra = present - set(finding.needs)
        if not extra or recipe is None or failure.kind in RUNAWAY:
            return True
        # The failure might come from something else that this case has. Take that away, and see.
        picks = {name: pick for name, pick in recipe.picks.items() if traits.option_trait(name) not in extra}
        recipe = replace(recipe, picks=picks, shape=tuple(max(n, 1) for n in recipe.shape))
        if extra & traits.LAYOUT_TRAITS:
            recipe = replace(recipe, layouts=finding.recipe.layouts if finding.recipe else ())
        if extra & traits.VALUE_TRAITS:
            recipe = replace(recipe, values="exact", explicit=_planted(finding))
        space = replace(self._space, cap=traits.SMALL) if traits.LARGE in extra else self._space
        plain = space.fit(recipe)
        return plain is not None and self._check(space.build(plain)).showing(failure) is not None


def _planted(finding: Finding) -> tuple[tuple[int, int, str], ...]:
    return tuple((i, at, text) for i, data in enumerate(finding.case.inputs) for at, text in data.edits)

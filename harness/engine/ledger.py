"""One op's findings within a job. Decides whether a failure is a fault already found, or another."""

from collections import Counter
from dataclasses import replace

from harness.checks.base import Check
from harness.core import chains, traits
from harness.core.case import Case
from harness.core.finding import RUNAWAY, Finding, merge
from harness.engine.investigate import Investigation, Sighting, as_seen
from harness.generate.arrays import expand_all
from harness.generate.build import Space

# After this many, further failures with the symptom join the first finding unexamined.
_MOST_INVESTIGATIONS = 6


def reaches(finding: Finding, case: Case, present: frozenset[str]) -> bool:
    """Whether a case with these traits has all that the finding's fault needs."""
    return present.issuperset(finding.needs) and (
        traits.LARGE not in finding.needs or case.size >= finding.case.size
    )


class Ledger:
    def __init__(self, check: Check, space: Space) -> None:
        self.findings: list[Finding] = []
        self._check = check
        self._space = space
        self._investigations: Counter[tuple[str, str, str]] = Counter()

    def enter(self, sighting: Sighting) -> Finding:
        """The finding that the failure belongs to."""
        failure, case = sighting.failure, sighting.case
        if failure.status == "new":
            failure = self._check.accepted.sort(failure, case, expand_all(case))
        before = {finding.id for finding in self.findings}
        if failure.status == "new" and not self._check.is_final(case, failure):
            finding = self._place(sighting).seen_in([case.dtype], [case.mode])
        else:
            finding = as_seen(self._check.backend.name, failure, case)
        if expected := self._check.accepted.on_record(failure):
            finding = replace(finding, needs=expected.finding.needs, reason=expected.reason)
        self.findings = merge([*self.findings, finding])
        if failure.status == "new" and finding.id not in before:
            self._check.announce(self.findings)
        return finding

    def _place(self, sighting: Sighting) -> Finding:
        symptom = sighting.failure.symptom
        alike = [finding for finding in self.findings if finding.failure.symptom == symptom]
        present = traits.traits_of(sighting.case, expand_all(sighting.case))
        for finding in alike:
            if self._explains(finding, sighting, present):
                return finding
        if self._investigations[symptom] >= _MOST_INVESTIGATIONS:
            return alike[0]
        self._investigations[symptom] += 1
        investigation = Investigation(self._check, self._space, sighting)
        if investigation.happens_alone():
            remark = "; the run ended before this was minimised"
            seen = as_seen(self._check.backend.name, sighting.failure, sighting.case, remark)
            self._check.announce([*self.findings, replace(seen, provisional=True)])
            return investigation.conclude()
        return (
            next((f for f in alike if traits.UNRELIABLE & set(f.needs)), None) or investigation.with_history()
        )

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
        if extra & traits.VALUE_TRAITS:
            recipe = replace(recipe, values="exact", explicit=_planted(finding))
        space = replace(self._space, cap=traits.SMALL) if traits.LARGE in extra else self._space
        plain = space.fit(recipe)
        return plain is not None and self._check(space.build(plain)).showing(failure) is not None


def _planted(finding: Finding) -> tuple[tuple[int, int, str], ...]:
    return tuple((i, at, text) for i, data in enumerate(finding.case.inputs) for at, text in data.edits)

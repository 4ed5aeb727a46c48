"""The findings of whole functions: models, and those of a user's program."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from harness.checks.base import Check
from harness.core import traits
from harness.core.finding import Failure, Finding, merge
from harness.core.profiles import PROFILES
from harness.generate.build import Space
from harness.generate.ladder import plan_signatures, size_limits
from harness.spec.lowerings import lowerings
from harness.spec.op import OpSpec
from harness.triage.grouping import Grouper
from harness.triage.investigate import Sighting, as_seen, provisional
from harness.triage.modules import BrokenOps
from harness.triage.observation import Observation

# Of each function that a model calls, so many signatures are tried alone.
_MOST_SIGNATURES = 16


class WholeGrouper(Grouper):
    """Cuts a function down. Where one call of it fails alone, the finding is that call's op's."""

    def __init__(
        self, checks: Mapping[str, Check], space: Space, keep: Callable[[Finding], None], broken: BrokenOps
    ) -> None:
        super().__init__(checks[space.spec.name], space, keep, broken)
        self._checks = checks
        self._of_parts: list[Finding] = []
        self._taken = 0

    @property
    def findings(self) -> list[Finding]:
        return merge([*self._findings, *self._of_parts])

    def conclude(self) -> list[Finding]:
        return self.findings

    def take_parts(self) -> list[Finding]:
        """The findings of other ops that it has made since it was last asked."""
        taken, self._taken = self._taken, len(self._of_parts)
        return self._of_parts[taken:]

    def take(self, seen: Observation) -> list[Finding]:
        if seen.whole is None:
            return super().take(seen)
        return [self._finding(seen, failure) for failure in seen.verdict.failures]

    def _finding(self, seen: Observation, failure: Failure) -> Finding:
        assert seen.whole is not None
        backend = self._check.backend.name
        if failure.status == "new":
            self._keep(provisional(backend, failure, seen.case))
        finding = seen.whole.finding(failure)
        if finding is None:
            unexplained = as_seen(backend, failure, seen.case, "flaky: it did not recur")
            return self._add(replace(unexplained, needs=(traits.CHANCE,)))
        suspects = {use.op for use in finding.module.suspects} if finding.module else set()
        suspects.discard("stablehlo.constant")
        may_be_one_call = finding.failure.status == "new" and not seen.whole.fails_together
        for spec in self._space.spec.parts.values() if may_be_one_call else ():
            if own := self._alone(spec, finding, suspects):
                explains = suspects <= {use.op for use in (own.module.suspects if own.module else ())}
                self._of_parts.append(replace(own, other_ops=(seen.case.op,) * explains))
                if explains:
                    return self._of_parts[-1]
        return self._add(finding)

    def _alone(self, spec: OpSpec, finding: Finding, suspects: set[str]) -> Finding | None:
        """The finding that the op's own job would make, if it has the suspects and fails in the same way."""
        check, quick, kind = self._checks[spec.name], PROFILES["quick"], finding.failure.kind
        dtype = finding.case.dtype if finding.case.dtype in spec.dtypes else spec.dtypes[0]
        lowered = lowerings().ops.get(spec.name, {})
        modes = tuple(
            mode
            for mode in ("jit", "grad")
            if mode in spec.modes_for([dtype]) and check.backend.has_mode(mode)
            if not lowered or suspects <= {*lowered.get(mode, "").split()}
        )
        space = Space(spec, (dtype,), modes, *size_limits(spec, quick, None), "jax")
        for planned in plan_signatures(space, quick, 0, thin=False)[:_MOST_SIGNATURES] if modes else ():
            recipe = replace(planned, values="ordinary") if "ordinary" in spec.values else planned
            failure = check(case := space.build(recipe), expecting=kind).new
            if failure and failure.kind == kind and not failure.understates(finding.failure):
                return Grouper(check, space, self._keep, self._broken).enter(
                    Sighting(failure, case, recipe, [])
                )
        return None

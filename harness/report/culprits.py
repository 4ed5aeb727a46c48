"""Names the StableHLO op behind each finding and unsupported call, and puts those in the order to fix."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from harness.core import dtypes
from harness.core.finding import KINDS, Finding
from harness.core.impact import gravity
from harness.core.lowering import CUSTOM_CALL, RETURN, Lowering, Use
from harness.core.text import count, names_text
from harness.core.traits import LARGE
from harness.store.lowerings import LoweredSignature
from harness.store.run import Run

_EFFECTS = {
    "crash": "crashes",
    "timeout": "hangs",
    "oom": "runs out of memory",
    "mismatch": "wrong",
    "error": "raises an error",
}
# More ops than this, none of which has ever passed, are no lead.
_MOST_SUSPECTS = 4


def _effect_of(finding: Finding) -> str:
    """What the finding's op does, in a word or few."""
    failure = finding.failure
    narrower = {"inaccurate": "inaccurate", "sign of zero": "wrong in the sign of a zero"}
    return narrower.get(failure.grade) or _EFFECTS.get(failure.kind, "fails")


@dataclass(frozen=True)
class Suspicion:
    """The ops that one finding points to."""

    # The likeliest first.
    ops: tuple[str, ...] = ()
    # Those uses of the first that are to blame. Empty unless the evidence singles it out.
    blamed: Lowering = ()


@dataclass(frozen=True)
class Culprit:
    """One op of one backend that fails or is unsupported, and what that costs."""

    backend: str
    op: str
    findings: list[Finding]
    # Each function whose calls are unsupported for want of it, with the use that is lacking.
    refused: list[tuple[str, Use]]
    # The dtypes in which it fails.
    failing: frozenset[str]
    # Whether it passes in any dtype.
    passes_elsewhere: bool

    @cached_property
    def functions(self) -> list[str]:
        """Those that it blocks."""
        failed = (op for finding in self.findings for op in (finding.case.op, *finding.other_ops))
        return sorted({*failed, *(function for function, _ in self.refused)})

    @property
    def is_new(self) -> bool:
        return any(finding.failure.status == "new" for finding in self.findings)

    @property
    def effect(self) -> str:
        gravest = {f.failure.kind: _effect_of(f) for f in sorted(self.findings, key=gravity, reverse=True)}
        effects = [gravest[kind] for kind in KINDS if kind in gravest]
        lacking = {use.dtype for _, use in self.refused}
        targets = sorted({use.form for _, use in self.refused if use.op == CUSTOM_CALL})
        where = f" in {_dtypes_text(lacking)}" if self.passes_elsewhere or self.findings else ""
        where = f" for {names_text(targets, 3)}" if targets else where
        return ", ".join([*effects, *([f"unsupported{where}"] if lacking else [])])

    @property
    def headline(self) -> str:
        return f"{self.op}: {self.effect}; blocks {count(len(self.functions), 'function')}"


def _dtypes_text(names: Iterable[str]) -> str:
    return names_text(dtypes.by_group(tuple(sorted(names))), 4)


class Evidence:
    """What one backend's signatures and findings say of its ops."""

    def __init__(self, run: Run, backend: str) -> None:
        self.backend = backend
        self.signatures = [each for each in run.lowered if each.backend == backend]
        self._findings = [finding for finding in run.findings if finding.backend == backend]
        # What JAX gets wrong on any backend says nothing of this one's compiler.
        self._own = {finding.id for finding in self._findings if not finding.failure.is_on_record}
        # By op and dtype: the largest size in a signature that passed.
        self.reached: dict[tuple[str, str], int] = {}
        self._passes, self._meetings = Counter[str](), Counter[str]()
        for signature in self.signatures:
            self._meetings.update(ops := {use.op for use in signature.uses})
            if self.has_passed(signature):
                self._passes.update(ops)
                for use in signature.uses:
                    self.reached[use[:2]] = max(use.size, self.reached.get(use[:2], 0))

    def has_passed(self, signature: LoweredSignature) -> bool:
        return "pass" in signature.verdicts and not self.has_failed(signature)

    def has_failed(self, signature: LoweredSignature) -> bool:
        """Or is unsupported."""
        return "unsupported" in signature.verdicts or not self._own.isdisjoint(signature.findings)

    @cached_property
    def _alone(self) -> set[str]:
        """The ops that have failed with no other beside or within them."""
        modules = (f.module for f in self._findings if f.module and f.module.is_proven)
        return {each.suspects[0].op for each in modules if not each.within and len(_ops(each.suspects)) == 1}

    def _ranked(self, uses: Iterable[Use]) -> list[str]:
        def unlikeliness(op: str) -> tuple[bool, float, str]:
            return op not in self._alone, self._passes[op] / max(self._meetings[op], 1), op

        return sorted(_ops(uses) - {RETURN}, key=unlikeliness)

    def _is_broken(self, use: Use) -> bool:
        """Whether it has failed alone, and has not passed in this dtype at this size."""
        return use.op in self._alone and self.reached.get(use[:2], -1) < use.size

    def _suspicion(self, finding: Finding) -> Suspicion:
        module = finding.module
        if module is None or finding.id not in self._own:
            return Suspicion()
        uses: Sequence[Use]
        if module.is_proven:
            # An op in a region may have been too slightly wrong there for the cut to tell.
            uses = [*(use for use in module.within if self._is_broken(use)), *module.suspects]
        else:
            least = finding.case.size if LARGE in finding.needs else 0
            untried = [use for use in module.suspects if self.reached.get(use[:2], -1) < min(least, use.size)]
            uses = [use for use in (*module.within, *module.suspects) if self._is_broken(use)] or untried
        ops = self._ranked(uses)
        if not ops or len(ops) > _MOST_SUSPECTS:
            return Suspicion()
        is_singled_out = module.is_proven or len(ops) == 1
        return Suspicion(tuple(ops), tuple(use for use in uses if use.op == ops[0] and is_singled_out))

    @cached_property
    def suspicions(self) -> dict[str, Suspicion]:
        """By a finding's id."""
        return {finding.id: self._suspicion(finding) for finding in self._findings}

    def _failing_dtypes(self, op: str, findings: Sequence[Finding]) -> frozenset[str]:
        """A failed signature may have the op in other dtypes too, as for its indices."""
        ids = {finding.id for finding in findings}
        found = {use.dtype for name in ids for use in self.suspicions[name].blamed}
        for signature in (each for each in self.signatures if ids & each.findings):
            own = {use.dtype for use in signature.uses if use.op == op}
            found |= own if len(own) == 1 else own & {signature.dtype}
        return frozenset(found)

    @cached_property
    def culprits(self) -> list[Culprit]:
        findings, refused = defaultdict(list), defaultdict(list)
        for finding in self._findings:
            for use in self.suspicions[finding.id].blamed[:1]:
                findings[use.op].append(finding)
        for signature in self.signatures:
            if signature.lacking:
                refused[signature.lacking.op].append((signature.function, signature.lacking))
        return [
            Culprit(
                self.backend,
                op,
                sorted(findings[op], key=lambda f: (f.provisional or f.is_brief, gravity(f))),
                refused[op],
                self._failing_dtypes(op, findings[op]),
                self._passes[op] > 0,
            )
            for op in {*findings, *refused}
        ]


def _ops(uses: Iterable[Use]) -> set[str]:
    return {use.op for use in uses}


def _urgency(culprit: Culprit) -> tuple[object, ...]:
    gravest = min(map(gravity, culprit.findings), default=(math.inf,))
    return not culprit.is_new, -len(culprit.functions), gravest, culprit.op, culprit.backend


class Diagnosis:
    """The culprits of a whole run."""

    def __init__(self, run: Run) -> None:
        self.evidence = [Evidence(run, name) for name, each in run.backends.items() if each.takes_stablehlo]
        # In the order to fix them: those with a new finding first, and then those that block the most.
        self.culprits = sorted((each for own in self.evidence for each in own.culprits), key=_urgency)
        self._suspicions = {name: each for own in self.evidence for name, each in own.suspicions.items()}

    def suspects(self, finding: Finding) -> list[str]:
        return list(self._suspicions.get(finding.id, Suspicion()).ops)

    def suspects_text(self, finding: Finding) -> str:
        """Empty where there is nothing to say: for another library, and for what is JAX's own."""
        if finding.id not in self._suspicions or finding.failure.is_on_record:
            return ""
        is_unexamined = finding.provisional and finding.module is None
        why = (
            "the run ended before that was looked into"
            if is_unexamined
            else "the evidence points to no StableHLO op"
        )
        return ", ".join(self.suspects(finding)) or f"none; {why}"

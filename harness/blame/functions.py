"""Judges each compiled function of a program as a whole, until one fails."""

from dataclasses import replace

from harness.blame.check import CallChecker
from harness.blame.heard import FunctionRun
from harness.blame.record import Tally
from harness.checks.modules import Sent
from harness.core.finding import Failure, Finding
from harness.core.outcome import Returned
from harness.core.text import names_text
from harness.generate.arrays import expand, fingerprint
from harness.generate.modules import generated
from harness.stablehlo.blocks import Op
from harness.stablehlo.parsing import parse
from harness.stablehlo.uses import title_of
from harness.triage.modules.whole import WholeFunction, case_of


def _whole(checker: CallChecker, op: str, sent: Sent) -> WholeFunction:
    def name_for(culprit: Op) -> str:
        """The function that is nearest to its primitive."""
        names = (f"lax.{culprit.place.primitive}", f"lax.{culprit.name.partition('.')[2]}")
        named = (name for name in names if name in checker.catalogue.ops)
        return next(named, names[0]) if culprit.place.primitive else title_of(culprit).partition(" ")[0]

    check = checker.check(op, by_spec=False)
    sent = replace(sent, text=check.sandbox.without_secrets(sent.text))
    return WholeFunction(check, case_of(op, sent), sent, name_for)


def cut_module(
    checker: CallChecker, op: str, text: str, place: tuple[str, int], seen: Failure
) -> Finding | None:
    """For a module that ended a script, and whose inputs are not known. Raises ModuleError."""
    arguments = parse(text).functions["main"].arguments
    inputs = [expand(generated(value, seed)) for seed, value in enumerate(arguments)]
    return _whole(checker, op, Sent(text, inputs, place=place)).finding(seen)


class FunctionJudge:
    """Takes the runs in turn."""

    def __init__(self, checker: CallChecker, tally: Tally, *, compares: bool) -> None:
        self._checker, self._tally, self._compares = checker, tally, compares
        self._seen: set[str] = set()
        self._failed: list[tuple[FunctionRun, WholeFunction, Failure]] = []
        # By function and place: why it was not judged, in whole or in part.
        self._unjudged: dict[str, str] = {}
        self._judged: set[str] = set()
        self.count = 0
        # Eager ops, on a backend that has no such mode.
        self.left_out = 0

    def __call__(self, run: FunctionRun, *, ran_here: bool) -> bool:
        """True if it fails in a way that is not on record. Unless it `ran_here`, the backend runs it now."""
        if run.is_eager and "eager" not in self._checker.backend.modes:
            self.left_out += 1
            return False
        name = f"{run.op} at {run.place}"
        if run.sent is None:
            self._unjudged[name] = run.obstacle
            return False
        whole = _whole(self._checker, run.op, run.sent)
        mark = fingerprint(whole.case, [*(run.sent.inputs or ()), *run.results])
        if mark in self._seen:
            return False
        self._seen.add(mark)
        outcome = Returned(f"{len(run.results)} arrays", list(run.results)) if ran_here else None
        verdict = whole.verdict(outcome, judges_values=self._compares)
        self.count += verdict.name in ("pass", "fail")
        self._failed += [(run, whole, failure) for failure in verdict.failures]
        if whole.trusted:
            self._unjudged[f"{names_text(sorted(whole.trusted))} in {name}"] = (
                "the control has no answer for it"
            )
        if verdict.name in ("pass", "fail"):
            self._judged.add(name)
        else:
            self._unjudged[name] = verdict.reason
        # A failed case is stored with its finding, under the op that is to blame.
        if not verdict.failures:
            self._tally.add_case(whole.case, verdict, mark)
        return verdict.new is not None

    @property
    def gaps(self) -> list[str]:
        return [
            f"{name} was not judged: {why}."
            for name, why in self._unjudged.items()
            if name not in self._judged
        ]

    def findings(self) -> tuple[list[Finding], list[str]]:
        """One for each fault; and in words, each failure that could not be had again."""
        found, lost = dict[str, Finding](), list[str]()
        for run, whole, failure in self._failed:
            if finding := whole.finding(failure):
                found.setdefault(finding.id, finding)
            else:
                lost.append(f"{run.op} at {run.place}: {failure.detail}")
        return list(found.values()), lost

"""One whole `harness blame`: runs the script, and draws the conclusions."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from harness.blame.check import CallChecker
from harness.blame.compare import Comparison
from harness.blame.diagnose import Blameless, Diagnosis
from harness.blame.record import Tally
from harness.blame.script import Ending, Plan, Script, run_script
from harness.blame.steps import Step, place_text
from harness.core.finding import Failure, Finding, Verdict
from harness.core.text import count, names_text, one_line


def _harms(failure: Failure) -> bool:
    """A fault that is on record harms a script no less, unless it is a matter of a few ULPs."""
    is_slight = failure.grade in ("inaccurate", "sign of zero")
    return failure.status == "new" or (failure.status == "known" and not is_slight)


@dataclass
class BlameRun:
    """It is filled in as it goes, so that an interruption keeps what there is."""

    checker: CallChecker
    script: Script
    say: Callable[[str], None]
    tally: Tally = field(default_factory=Tally)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Why the script was not seen to its end, if no finding says so.
    error: str = ""

    @property
    def blamed(self) -> list[Finding]:
        return [each for each in self.findings if _harms(each.failure)]

    def run(self, *, compares: bool, deadline: float | None) -> None:
        comparison = Comparison(self.checker, self.tally) if compares else None
        ending = run_script(self.script, self.checker.backend, Plan(listener=comparison, deadline=deadline))
        if comparison and not (ending.outcome or ending.stopped):
            comparison.count_unheard(ending.seen)
        self._note(ending, compares)
        if comparison:
            self.findings += comparison.findings(ending.seen)
        else:
            self._count_survivors(ending)
        if ending.stopped == "deadline":
            self.error = "The budget ran out before the script ended. No op is blamed."
        elif ending.stopped and not self.blamed:
            self.error = "The script was stopped at a wrong result, which could not be had again."
        elif ending.outcome:
            try:
                self.findings.append(Diagnosis(self.checker, self.script, ending, self.say).finding())
                self.tally.add_finding(self.findings[-1])
            except Blameless as reason:
                # A script may well fail on a wrong value, and the call that gave it is then the answer.
                if self.blamed:
                    self.notes.append(str(reason).replace(" No op is blamed.", ""))
                else:
                    self.error = str(reason)
        elif not ending.calls + ending.programs:
            self.error = (
                "The script ended without an array call that could be recorded, so nothing was checked."
            )
        elif not self.tally.count("pass", "fail"):
            self.error = "None of the script's calls could be checked on the backend."

    def _count_survivors(self, ending: Ending) -> None:
        steps = ending.seen or [Step.of(record) for record in ending.records["programs"]]
        under_way = {step.place for step in ending.live.values()}
        elsewhere = {record["op"] for record in ending.records["elsewhere"]}
        for step in steps:
            if step.op in elsewhere:
                self.tally.add(step, Verdict("unsupported", "JAX made the call in the backend's place"))
            # A call that was traced has not run before its program has.
            elif step.place not in under_way and not (step.modes and "program" in ending.live):
                self.tally.add(step, Verdict("pass"))

    def _note(self, ending: Ending, compares: bool) -> None:
        ops = count(len({step.op for step in ending.seen}), "op")
        programs = f", and {count(ending.programs, 'run')} of compiled code" if ending.programs else ""
        state = (
            "Before it stopped, the script made"
            if ending.outcome or ending.stopped
            else "The script ran to its end and made"
        )
        self.notes.append(f"{state} {count(ending.calls, 'call')} of {ops}{programs}.")
        if compares:
            left = f"; {undecided:,} could not be" if (undecided := self.tally.count("undecided")) else ""
            self.notes.append(
                f"{count(self.tally.count('pass', 'fail'), 'distinct call')} compared with NumPy{left}."
            )
        else:
            self.notes.append("No value was checked; --compare does that.")
        if elsewhere := Counter(record["op"] for record in ending.records["elsewhere"]):
            self.notes.append(
                f"JAX made {count(elsewhere.total(), 'call')} in the backend's place, which lacks the "
                f"function or an option, or cannot be traced: {names_text(sorted(elsewhere))}."
            )
        unwalked = {
            place_text(each["file"], each["line"]): each["why"] for each in ending.records["unwalked"]
        }
        self.notes += [
            f"Not all was compared at {place}: {one_line(why)}." for place, why in unwalked.items()
        ]

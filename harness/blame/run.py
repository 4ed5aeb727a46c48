"""One whole `harness blame`: runs the script, and draws the conclusions."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from harness.blame.check import CallChecker
from harness.blame.compare import Comparison
from harness.blame.diagnose import Blameless, Diagnosis
from harness.blame.functions import FunctionJudge
from harness.blame.heard import function_run
from harness.blame.module_file import ModuleFile, is_module_file
from harness.blame.record import Tally
from harness.blame.script import Ending, Listener, Plan, Script, on_stock, recorded_functions, run_script
from harness.blame.steps import Equations, Step
from harness.core.finding import Failure, Finding, Verdict
from harness.core.text import count, names_text, one_line, place_text
from harness.spec.stock import lowers_as_stock
from harness.triage.modules import BrokenOps, Examiner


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
    # What should have been judged, and was not.
    gaps: list[str] = field(default_factory=list)
    # Why the script was not seen to its end, if no finding says so.
    error: str = ""

    @property
    def blamed(self) -> list[Finding]:
        return [each for each in self.findings if _harms(each.failure)]

    def run(self, *, compares: bool, deadline: float | None) -> None:
        if is_module_file(self.script):
            self._module_file()
        else:
            self._script(compares, deadline)
        self.findings = [self._with_module(finding) for finding in self.findings]

    def _with_module(self, finding: Finding) -> Finding:
        if finding.module or finding.earlier_calls:
            return finding
        check = self.checker.check(
            finding.case.op, by_spec=finding.case.judged and not finding.case.by_module
        )
        module = Examiner(check, BrokenOps()).module(
            finding.case, finding.failure, cuts=_harms(finding.failure)
        )
        return replace(finding, module=module)

    def _conclude(self, functions: FunctionJudge) -> list[str]:
        """Gives the failures that could not be had again."""
        findings, lost = functions.findings()
        self.findings += findings
        self.gaps += functions.gaps
        for finding in findings:
            self.tally.add_finding(finding)
        return lost

    def _module_file(self) -> None:
        functions = FunctionJudge(self.checker, self.tally, compares=True)
        any(functions(run, ran_here=False) for run in ModuleFile(self.script).runs(self.checker.parser))
        if lost := self._conclude(functions):
            self.error = f"The module failed, and did not do so again: {lost[0]}."

    def _script(self, compares: bool, deadline: float | None) -> None:
        backend = self.checker.backend
        # A compiler behind an adapter is given each module after stock JAX has run it.
        runs_here = backend.adapter is None
        comparison = Comparison(self.checker, self.tally)
        functions = FunctionJudge(self.checker, self.tally, compares=compares)
        listeners: dict[str, Listener] = {}
        if compares and runs_here:
            listeners["call"] = comparison.call
        if backend.takes_stablehlo and (compares or not runs_here):
            listeners["module"] = lambda *message: functions(function_run(*message), ran_here=runs_here)
        if "call" in listeners and backend.takes_stablehlo and not lowers_as_stock(backend):
            listeners["equations"] = lambda *message: comparison.program(Equations.of(*message))
        plan = Plan(
            lambda header, arrays: listeners[header["kind"]](header, arrays),
            tuple(listeners),
            recorded_functions(self.checker.catalogue.ops.values()),
            stock=not runs_here,
            deadline=deadline,
        )
        self.checker.leave_device()
        ending = run_script(self.script, backend if runs_here else on_stock(backend), plan)
        if "call" in listeners and not (ending.outcome or ending.stopped):
            comparison.count_unheard(ending.seen)
        self._note(ending, compares, functions)
        self.findings, lost = comparison.findings(ending.seen)
        lost += self._conclude(functions)
        if not listeners:
            self._count_survivors(ending)
        elif "module" in listeners and ending.programs and not (ending.module or ending.stopped):
            self.gaps.append("No compiled function was judged, as this JAX does not show its modules.")
        if ending.stopped == "deadline":
            self.error = "The budget ran out before the script ended. No op is blamed."
        elif ending.stopped and not self.blamed:
            self.error = (
                f"The script was stopped at a failure which could not be had again: {'; '.join(lost)}."
            )
        elif ending.outcome:
            self._diagnose(ending, runs_here)
        elif not ending.calls + ending.programs + functions.count:
            self.error = (
                "The script ended without an array call that could be recorded, so nothing was checked."
            )
        elif not self.tally.count("pass", "fail"):
            self.error = "None of the script's calls could be checked on the backend."

    def _diagnose(self, ending: Ending, runs_here: bool) -> None:
        try:
            if not runs_here and ending.live:
                raise Blameless(
                    f"The script failed at {ending.place or 'an unknown line'} on stock JAX, which runs "
                    f"it for {self.checker.backend.name}. `harness blame --backend jax` finds the cause."
                )
            self.findings.append(Diagnosis(self.checker, self.script, ending, self.say).finding())
            self.tally.add_finding(self.findings[-1])
        except Blameless as reason:
            # A script may well fail on a wrong value, and the call that gave it is then the answer.
            if self.blamed:
                self.notes.append(str(reason).replace(" No op is blamed.", ""))
            else:
                self.error = str(reason)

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

    def _note(self, ending: Ending, compares: bool, functions: FunctionJudge) -> None:
        ops = count(len({step.op for step in ending.seen}), "op")
        programs = f", and {count(ending.programs, 'run')} of compiled code" if ending.programs else ""
        state = (
            "Before it stopped, the script made"
            if ending.outcome or ending.stopped
            else "The script ran to its end and made"
        )
        self.notes.append(f"{state} {count(ending.calls, 'call')} of {ops}{programs}.")
        if functions.count:
            later = f"; {count(ending.unheard, 'later run')} of them did not" * bool(ending.unheard)
            self.notes.append(
                f"{count(functions.count, 'run')} of whole compiled functions got a verdict{later}."
            )
        if functions.left_out:
            self.notes.append(
                "Calls outside compiled functions ran on stock JAX: the backend has no eager mode."
            )
        if not compares:
            self.notes.append("No value was checked; --compare does that.")
        elif (calls := self.tally.count("pass", "fail") - functions.count) > 0:
            self.notes.append(f"{count(calls, 'distinct call')} compared.")
        if unjudged := self.tally.ops_with("undecided"):
            self.notes.append(
                f"Not every call of {names_text(unjudged)} could be judged; the report says why."
            )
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

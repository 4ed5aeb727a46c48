"""From the way that a script ended to the call that is at fault, or to the reason why none is.

When the compiler fails, the module that it was given is cut down, and each op's line comes from that. When a
compiled function fails in another way (`jit`, `scan`, `while_loop`, or a pass of `vmap` or `grad`):

1. The calls that were traced into it are compiled on generated values, and cut down to those that fail.
2. For a hang, or if that does not settle it, the script is run a second time, with no input and its output
   dropped, up to that function. Its jaxpr is then run one equation at a time, loops included, on the real
   values.
3. If every equation passes alone, the jaxpr is cut down to the few that fail when compiled together. The
   message names the line of each, and the reproducer binds their primitives.
"""

from collections.abc import Callable
from dataclasses import replace

from harness.blame.check import CallChecker
from harness.blame.cut import as_equation, cut_down, cut_program
from harness.blame.functions import cut_module
from harness.blame.heard import op_of, runnable
from harness.blame.script import Ending, Plan, Script, recorded_functions, run_script
from harness.blame.steps import Step
from harness.blame.trial import Trial, history, placed
from harness.checks.base import failure_of
from harness.core.case import Data
from harness.core.finding import Failure, Finding
from harness.core.outcome import Died, Raised
from harness.core.text import one_line
from harness.stablehlo.tensors import ModuleError
from harness.worker.lowerings import as_text

# Something else sent these; no call did.
_FROM_OUTSIDE = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGPIPE")
# One equation gets a fifth of a call's time at first, and no less than this.
_BRIEF_SECONDS = 3.0
_ADVICE = {
    "timeout": " If it is only slow, raise --timeout.",
    "oom": " If the script rightly needs that much, raise --memory-limit.",
}


class Blameless(Exception):
    """The script failed, and no op can be blamed for it."""


def _failure(outcome: Died | Raised) -> Failure:
    if isinstance(outcome, Raised):
        return failure_of(outcome)
    if outcome.cause == "SIGALRM":
        return Failure("timeout", "", "no result before the script's own alarm", outcome.output)
    return Failure(outcome.kind, outcome.cause, outcome.detail, outcome.output)


def _operands(finding: Finding) -> list[Data]:
    return [data for data in finding.case.inputs if data.operand and not data.weak]


def own_failure(ending: Ending) -> str:
    """In words, how a script failed outside its steps."""
    outcome, at = ending.outcome, f" at {ending.place}" if ending.place else ""
    assert outcome is not None
    if isinstance(outcome, Raised):
        error = one_line(f"{outcome.types[0]}: {outcome.message}")
        if ending.is_backends:
            return f"The backend could not compile the code{at}: {error.rstrip('.')}. No op is blamed."
        return f"The script failed in its own Python{at}, with {error.rstrip('.')}. No op is blamed."
    advice = _ADVICE.get(outcome.kind, "")
    return f"The script failed outside any array call{at}: {outcome.detail}. No op is blamed.{advice}"


class Diagnosis:
    """The search for the call behind one script's crash, hang or error."""

    def __init__(
        self, checker: CallChecker, script: Script, ending: Ending, say: Callable[[str], None]
    ) -> None:
        self._functions = recorded_functions(checker.catalogue.ops.values())
        assert ending.outcome is not None
        self._checker, self._script, self._ending, self._say = checker, script, ending, say
        self._trial = Trial(checker, _failure(ending.outcome))

    def finding(self) -> Finding:
        """Raises Blameless."""
        ending = self._ending
        # The module is at hand, and needs no second run. An eager call can be minimised, which it cannot.
        is_module_first = ending.is_compilers and "call" not in ending.live
        if is_module_first and (finding := self._in_the_module()):
            return finding
        try:
            return self._in_a_step()
        except Blameless:
            is_in_a_step = ending.live and self._trial.failure.cause not in _FROM_OUTSIDE
            if is_in_a_step and not is_module_first and (finding := self._in_the_module()):
                return finding
            raise

    def _in_the_module(self) -> Finding | None:
        """Tries the module that was compiled last."""
        module, failure = self._ending.module, self._trial.failure
        places = {step.place for step in self._ending.live.values()}
        if module is None or (places and module.place not in places):
            return None
        self._say(
            f"The script failed in {module.op} at {module.place}: {failure.detail}. Cutting its module down."
        )
        try:
            text = runnable(as_text(module.values[0]))
            return cut_module(self._checker, op_of(module.op), text, (module.file, module.line), failure)
        except ModuleError:
            return None

    def _in_a_step(self) -> Finding:
        ending, failure = self._ending, self._trial.failure
        call, program = ending.live.get("call"), ending.live.get("program")
        step = call or program or ending.live.get("equation")
        if step is None or failure.cause in _FROM_OUTSIDE:
            raise Blameless(own_failure(ending))
        what = step.signature if step is call else "the compiled function" if step.op == "jit" else step.op
        if "NotImplementedError" in failure.cause or "UNIMPLEMENTED" in failure.cause:
            raise Blameless(f"The backend does not support {what} at {step.place}: {failure.detail}.")
        self._say(f"The script failed in {what} at {step.place}: {failure.detail}. Trying that alone.")
        finding = call and self._call(call)
        if not finding and self._checker.backend.library == "jax" and (not call or call.modes):
            finding = self._in_compiled_code(call, program)
        if not finding and call:
            earlier = [each for each in ending.seen if each.place != call.place or each.op != call.op]
            finding = self._trial.after(call, lambda: history(self._checker, earlier))
            finding = finding and placed(finding, call.place)
        if not finding:
            raise Blameless(
                f"The script failed in {what} at {step.place}: {failure.detail}. No part of that fails away "
                f"from the script, so no op is blamed.{_ADVICE.get(failure.kind, '')}"
            )
        return finding

    def _call(self, call: Step, *, may_be_derivative: bool = False) -> Finding | None:
        finding = self._trial.call(call, may_be_derivative=may_be_derivative)
        return finding and placed(finding, call.place)

    def _in_compiled_code(self, call: Step | None, program: Step | None) -> Finding | None:
        if call and "jit" not in call.modes:
            return self._taken_apart(program)
        if self._trial.failure.kind == "timeout":
            # Cutting by trial waits for many hangs, and a second run for one.
            return self._taken_apart(program) or self._traced(call)
        finding = self._traced(call)
        # Where values matter, generated ones may bring the fault on at another line.
        if not finding or any(data.fill != "constant" or data.edits for data in _operands(finding)):
            return self._taken_apart(program) or finding
        return finding

    def _traced(self, last: Step | None) -> Finding | None:
        """Tries the calls that were traced, with the one that was being traced, as one function."""
        equations = [as_equation(Step.of(record)) for record in self._ending.records["traced"]]
        equations += [as_equation(last)] if last else []
        return cut_down(self._trial, equations, {})

    def _taken_apart(self, program: Step | None) -> Finding | None:
        self._say("Running the script again, to take its compiled code apart.")
        target = {key: getattr(program, key) for key in ("op", "file", "line", "turn")} if program else {}
        plan, timeout = (
            Plan(quiet=True, target=target, functions=self._functions),
            self._checker.backend.target.timeout,
        )
        brief = max(_BRIEF_SECONDS, timeout / 5)
        if self._trial.failure.kind == "timeout" and brief < timeout:
            hasty = replace(plan, brief=brief, brief_call=0 if program else self._ending.calls)
            again = self._run_again(hasty)
            finding, last = self._in_parts(again), again.live.get("equation")
            # What was stopped early may only have been slow, and the hang may come after it.
            if finding or last is None or last.is_loop:
                return finding
        return self._in_parts(self._run_again(plan))

    def _run_again(self, plan: Plan) -> Ending:
        self._checker.leave_device()
        return run_script(self._script, self._checker.backend, plan)

    def _in_parts(self, again: Ending) -> Finding | None:
        call, equation = again.live.get("call"), again.live.get("equation")
        if call and (finding := self._call(call, may_be_derivative=equation is not None)):
            return finding
        if equation:
            names = [each["name"] for each in equation.inputs]
            return cut_down(self._trial, [equation], dict(zip(names, equation.values, strict=False)))
        # Every equation ran by itself, so the fault needs several.
        return cut_program(self._trial, again.program) if again.program else None

"""A whole function on a backend: its verdict, and the finding that it is cut down to.

1. The backend returns every value of the module, and each op is judged on the backend's own inputs. The first
   that is also wrong when compiled alone is the answer. This is done whenever the results differ by more than
   one part in 10,000, so a wrong op does not hide in bfloat16's wide allowance.
2. Failing that, or for a crash, a hang or an error, the answer is the fewest ops that fail when they are
   compiled together, on the values that reach them. Every cut is a valid module.
3. If a loop or a branch is left, the same is done within it, on the values of its first 64 turns.
4. Generated inputs take the place of the function's own if they show the fault. Otherwise the message says
   that the reproducer holds the program's data.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from harness.checks.base import Unmeasured
from harness.checks.module_judge import ModuleJudge, stock_module
from harness.checks.modules import Sent
from harness.checks.values import ValuesCheck
from harness.core import dtypes, traits
from harness.core.case import Case, Data
from harness.core.dtypes import Array
from harness.core.finding import Failure, Finding, Verdict
from harness.core.outcome import Outcome, Returned
from harness.core.text import count, names_text, place_text
from harness.generate.arrays import expand_all
from harness.generate.modules import ValueClass, generated, module_case, stored
from harness.oracle.evidence import Undecided
from harness.oracle.interpreter import Values
from harness.stablehlo.blocks import Op
from harness.stablehlo.parsing import parse, without_places
from harness.stablehlo.tensors import ModuleError
from harness.stablehlo.uses import title_of, uses_in
from harness.triage.modules.cutting import Cut
from harness.triage.modules.examine import proven_module
from harness.triage.modules.reducing import Reducer

# Results that differ by more are a pass only if each op was seen to be right on its own inputs.
_FAR = 0.1
_MOST_NAMED = 6
_HOLDS_DATA = "the reproducer holds the program's data"
# What a case's own code is called in a traceback.
_PROGRAM = "<program>"


def _is_alike(ours: Failure, theirs: Failure) -> bool:
    """An error's words may differ between a function and its ops."""
    return ours.kind == theirs.kind and (ours.kind == "error" or ours.cause == theirs.cause)


def _title(op: Op) -> str:
    # JAX marks a key's words as being on one device, which a compiler without Shardy cannot read.
    is_of_a_key = op.name == "sdy.sharding_constraint" and "ui32" in op.results[0].type
    return (
        title_of(op) + " of a typed PRNG key" * is_of_a_key + " of the backward pass" * op.place.is_backward
    )


def case_of(op: str, sent: Sent) -> Case:
    """A module as it was sent, on the inputs that it had. Raises ModuleError."""
    main = parse(sent.text).functions["main"]
    return module_case(op, without_places(sent.text), main, [*map(stored, sent.inputs or ())])


class WholeFunction:
    """One run of a case that is judged by its module."""

    def __init__(
        self,
        check: ValuesCheck,
        case: Case,
        sent: Sent | None = None,
        name_for: Callable[[Op], str] | None = None,
    ) -> None:
        """`sent` is the module with its places, for a case that is one. `name_for` gives a cut its own op."""
        self._check, self.case, self._sent, self._name_for = check, case, sent, name_for
        self._arrays = list(sent.inputs) if sent and sent.inputs is not None else expand_all(case)
        self._judge: ModuleJudge | None = None
        self._finding: Finding | None = None
        # Its finding has several ops, none of which fails alone.
        self.fails_together = False

    @property
    def trusted(self) -> set[str]:
        """The ops that were not judged, though the others were."""
        return self._judge.trusted if self._judge else set()

    def _prepared(self) -> tuple[ModuleJudge, Values]:
        self._sent = self._sent or stock_module(self._check, self.case, self._arrays)
        self._judge = self._judge or ModuleJudge(self._check, self._sent.text)
        return self._judge, dict(zip(self._judge.module.main.arguments, self._sent.inputs or (), strict=True))

    def verdict(self, outcome: Outcome | None = None, *, judges_values: bool = True) -> Verdict:
        """Without an `outcome` from elsewhere, the backend runs the function now."""
        check, case, arrays = self._check, self.case, self._arrays
        check.sandbox.restart_if_unfit()
        try:
            outcome = outcome or check.outcome(case, arrays)
        except Unmeasured as refusal:
            return refusal.verdict
        if not isinstance(outcome, Returned):
            return check.classifier(check.verdict_on(case, arrays, outcome), case, arrays)
        try:
            verdict = self._of_values(outcome) if judges_values else Verdict("pass")
        except (Undecided, ModuleError) as reason:
            verdict = Verdict("undecided", str(reason))
        return replace(verdict, lowering=outcome.lowering or (uses_in(self._sent.text) if self._sent else ()))

    def _of_values(self, result: Returned) -> Verdict:
        judge, values = self._prepared()
        main, reducer = judge.module.main, Reducer(judge)
        judgement = replace(judge.allowance, is_for_verdict=False).judge(main, values, result.arrays)
        if judgement.is_close and not judgement.failure:
            return Verdict("pass")
        cut, is_unsure = None, True
        with contextlib.suppress(Undecided, ModuleError):
            cut = reducer.of_values(main, values, is_wrong=judgement.failure is not None)
            is_unsure = reducer.is_unsure
        self._finding = self._of_cut(cut, Failure("mismatch", "values", "")) if cut else None
        if self._finding:
            return Verdict("fail", failures=(self._finding.failure,))
        if judgement.failure:
            verdict = self._check.verdict_on(self.case, self._arrays, result)
            if verdict.name != "pass":
                return self._check.classifier(verdict, self.case, self._arrays)
        if is_unsure and judgement.difference > _FAR:
            raise Undecided("rounding could hide a fault, and its ops could not all be judged one by one")
        return Verdict("pass")

    def finding(self, failure: Failure) -> Finding | None:
        """For a failure of its verdict. None if neither the function nor a part of it fails again."""
        if self._finding is None and failure.kind != "mismatch":
            with contextlib.suppress(Undecided, ModuleError):
                judge, values = self._prepared()
                cut = Reducer(judge).of_failure(failure, values)
                self._finding = self._of_cut(cut, failure) if cut else None
        if self._finding is None and (again := self._failure_like(self.case, failure)):
            message = f"{again.detail}; no part of the function fails by itself"
            message += f"; {_HOLDS_DATA}" * any(data.stored for data in self.case.inputs)
            given = again, self.case, message, (self.case.dtype,), (self.case.mode,)
            self._finding = Finding(self._check.backend.name, *given)
        return self._finding

    def _failure_like(self, case: Case, failure: Failure) -> Failure | None:
        self._check.sandbox.restart_if_unfit()
        return next((each for each in self._check(case).failures if _is_alike(each, failure)), None)

    def _inputs(self, cut: Cut) -> Iterator[Sequence[Data]]:
        """Generated values come first. The function's own are large, and may be a user's data."""
        pairs = [(value, cut.values[value]) for value in cut.block.arguments]
        own = [stored(array) for _, array in pairs]
        for values in get_args(ValueClass):
            made = [generated(v, i, values, a) for i, (v, a) in enumerate(pairs)]
            yield made
            yield [a if dtypes.is_inexact(a.dtype) else b for a, b in zip(made, own, strict=True)]
        yield own

    def _of_cut(self, cut: Cut, failure: Failure) -> Finding | None:
        judge, _ = self._prepared()
        ops = [op for op in cut.block.ops if not op.name.endswith(".constant")] or list(cut.block.ops)
        text = judge.backend.readable(judge.module.text_of(cut.block))
        op = self._name_for(ops[-1]) if self._name_for else self.case.op
        for inputs in dict.fromkeys(map(tuple, self._inputs(cut))):
            case = module_case(op, text, cut.block, inputs)
            case = case if self._name_for else replace(case, dtype=self.case.dtype)
            if (found := self._failure_like(case, failure)) and not found.understates(failure):
                self.fails_together = len(ops) > 1
                shown = self._shown(cut, expand_all(case), found)
                finding = Finding(self._check.backend.name, found, case, "", (case.dtype,), (case.mode,))
                return replace(
                    finding,
                    message=self._message(ops, finding),
                    needs=tuple(sorted(traits.ops_in(case))),
                    module=proven_module(judge.backend, judge.module, shown),
                )
        return None

    def _shown(self, cut: Cut, arrays: Sequence[Array], failure: Failure) -> Cut:
        """The cut on these inputs, with what it gives and should give."""
        judge, _ = self._prepared()
        shown = Cut(cut.block, dict(zip(cut.block.arguments, arrays, strict=True)))
        with contextlib.suppress(Undecided, ModuleError):
            shown = replace(shown, expected=judge.interpreter.results(shown.block, shown.values))
        if failure.kind != "mismatch":
            return shown
        outcome = judge.backend.run(judge.module, shown.block, shown.values)
        return replace(shown, got=outcome.arrays) if isinstance(outcome, Returned) else shown

    def _place(self, op: Op) -> str:
        """An op that has none takes that of its first reader, or else of the function."""
        readers = (
            each for each in self._prepared()[0].module.main.walk() if {*op.results} & {*each.operands}
        )
        places = (each.place[:2] for each in itertools.chain([op], readers) if each.place.file)
        file, line = next(places, self._sent.place if self._sent else ("", 0))
        if file == _PROGRAM and self.case.is_model:
            return f"`{self.case.call.source.splitlines()[line - 1].strip()}`"
        return place_text(file, line)

    def _message(self, ops: Sequence[Op], finding: Finding) -> str:
        *others, last = ops
        place = self._place(last)
        named = [_title(op) + f" at {self._place(op)}" * (self._place(op) != place) for op in others]
        listed = names_text([*dict.fromkeys(named)], _MOST_NAMED)
        together = f", compiled together with {listed}" if named else ""
        whole = len([*self._prepared()[0].module.main.walk()])
        is_private = self.case.is_module and any(data.stored for data in finding.case.inputs)
        remarks = [
            f"{place}: {_title(last)}{together}: {finding.failure.detail}",
            f"cut from {count(whole, 'op')}" * (whole > len(ops)),
            _HOLDS_DATA * is_private,
            finding.failure.remark,
        ]
        return "; ".join(filter(None, remarks))

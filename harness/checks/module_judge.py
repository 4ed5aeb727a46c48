"""Judges results by the module that stock JAX makes, where NumPy has no function to compare with."""

from collections.abc import Sequence

import numpy as np

from harness.checks.base import Check, failure_of
from harness.checks.modules import ModuleClient, Sent
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure
from harness.core.outcome import Returned
from harness.oracle.allowance import Allowance, Judgement
from harness.oracle.declared import REDUCED_EPSILONS, function_ulps
from harness.oracle.evidence import Undecided, widened
from harness.oracle.interpreter import Interpreter, Values
from harness.oracle.judge import NEAR_SHARE
from harness.spec.stock import lowers_as_stock
from harness.stablehlo.blocks import Block, Op
from harness.stablehlo.parsing import Inlined
from harness.stablehlo.uses import title_of

# Each backend may have results of its own for these.
_LEFT_OPEN = ("stablehlo.rng", "stablehlo.rng_bit_generator", "stablehlo.custom_call @ApproxTopK")


def stock_client(check: Check) -> ModuleClient:
    """The control. A backend that has none is stock JAX itself. Raises Undecided."""
    control = check.classifier.control
    if control is None:
        return ModuleClient(check)
    if not (control.check.backend.takes_stablehlo and control.has_started()):
        raise Undecided("the control cannot run StableHLO")
    return ModuleClient(control.check)


def stock_module(check: Check, case: Case, arrays: Sequence[Array]) -> Sent:
    """Raises Undecided."""
    for sent in stock_client(check).lower(case, arrays, None, with_places=True).modules:
        return sent
    raise Undecided("stock JAX cannot compile it as one function")


def _agree(ours: Array, theirs: Array) -> bool:
    if ours.shape != theirs.shape:
        return False
    scale = abs(widened(theirs)[np.isfinite(theirs)]).max(initial=0) if theirs.dtype.kind not in "biu" else 0
    return np.allclose(widened(ours), widened(theirs), 0, NEAR_SHARE * scale, equal_nan=True)


class ModuleJudge:
    """For one module on one backend. Its methods raise Undecided and ModuleError."""

    def __init__(self, check: Check, text: str) -> None:
        self.module = Inlined(text)
        self.backend = ModuleClient(check)
        self._check = check
        # The ops whose results were taken from the backend, and so were not judged.
        self.trusted: set[str] = set()
        self.interpreter = Interpreter(self._elsewhere)
        self.allowance = Allowance(
            self.interpreter,
            REDUCED_EPSILONS.get(check.backend.matmul_precision, 0),
            function_ulps=function_ulps(check.backend),
        )

    def _elsewhere(self, op: Op, values: Values) -> Sequence[Array]:
        block, title = Block.of([op], op.results), title_of(op)
        has_control = self._check.classifier.control is not None
        if has_control and title in _LEFT_OPEN:
            self.trusted.add(title)
        client = self.backend if title in self.trusted else stock_client(self._check)
        outcome = client.run(self.module, block, values)
        if isinstance(outcome, Returned):
            return outcome.arrays
        if has_control and title not in self.trusted and "custom_call" in op.name:
            self.trusted.add(title)
            return self._elsewhere(op, values)
        raise Undecided(f"{title} cannot be run by itself: {failure_of(outcome).detail}")

    def judgement(self, case: Case, inputs: Sequence[Array], result: Returned) -> Judgement:
        """On a case's result. `inputs` are its module's."""
        main = self.module.main
        values = dict(zip(main.arguments, inputs, strict=True))
        judgement = self.allowance.judge(main, values, result.arrays, is_list=result.form != "one array")
        is_factorised = any("lapack" in title_of(op) for op in main.walk())
        if judgement.failure and is_factorised and not case.is_module:
            raise Undecided("a factorisation has many right results")
        return judgement

    def attributed(self, failure: Failure, case: Case, arrays: Sequence[Array], result: Returned) -> Failure:
        """A wrong result is JAX's own fault if the control has the same one."""
        control = self._check.classifier.control
        theirs = control.result(case, arrays) if control else None
        if control is None or theirs is None or len(theirs.arrays) != len(result.arrays):
            return failure
        other = control.check.verdict_on(case, arrays, theirs)
        if other.failures and all(map(_agree, result.arrays, theirs.arrays)):
            return control.shared(failure, control.check.classifier(other, case, arrays).failures[0])
        return control.not_shared(failure, control_fails=bool(other.failures))


def is_lowered_alike(check: Check, case: Case, arrays: Sequence[Array]) -> bool:
    """Whether the backend makes the same module of the case as stock JAX. Nothing is compiled."""
    if lowers_as_stock(check.backend):
        return True
    try:
        clients = ModuleClient(check), stock_client(check)
    except Undecided:
        return False
    ours, theirs = ([each.text for each in client.lower(case, arrays, None).modules] for client in clients)
    return bool(ours) and ours == theirs

"""Gives a failure its module and its suspects."""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.checks.base import Check
from harness.checks.modules import Lowered, ModuleClient, Sent
from harness.checks.values import ValuesCheck
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import FATAL, Failure, Verdict
from harness.core.lowering import CUSTOM_CALL, Module, Tensor, Use
from harness.core.modes import LOOPS
from harness.core.outcome import Returned
from harness.core.probes import CHECK_OF
from harness.generate.arrays import expand_all
from harness.oracle.evidence import cast, widened
from harness.spec.op import OpSpec
from harness.stablehlo.blocks import Block, Op
from harness.stablehlo.numpy_ops import short_name
from harness.stablehlo.parsing import Inlined, without_places
from harness.stablehlo.tensors import ModuleError, array_type, tensor_of
from harness.stablehlo.uses import uses_in, uses_of
from harness.triage.modules.broken import BrokenOps
from harness.triage.modules.cutting import Cut, Cutter, Judge, Oracle, Uncut

# The characters of a module's inputs, and of its results. The reproducer makes larger ones.
_LONGEST_LITERALS = 2**21
# A run has hundreds of modules that nobody has asked for: those of JAX's own faults.
_LONGEST_UNASKED = 2**15
# Of an eager call's modules, so many are tried.
_MOST_MODULES = 30
# A cut that still has more kinds of op than this has only narrowed the search.
_MOST_PROVEN = 3
_NOT_CUT = "This is the case's whole module, which has not been cut down."
_OF_A_MESH = "This is the case's whole module. It takes several devices, so only the script runs it."
_COLLECTIVES = frozenset(
    f"stablehlo.{name}"
    for name in (
        "all_gather",
        "all_reduce",
        "all_to_all",
        "collective_broadcast",
        "collective_permute",
        "partition_id",
        "reduce_scatter",
        "replica_id",
    )
)
_FROM_STOCK = "The backend failed before it had a module. This is the one that stock JAX makes."


def _lies_in_a_compiler(spec: OpSpec, case: Case, failure: Failure) -> bool:
    """Whether a compiler could be the cause. It can change a shape only where values decide that."""
    if failure.kind != "mismatch":
        return case.probe == "values" and failure.kind in (*FATAL, "error")
    aspect = failure.assertion and failure.assertion.aspect
    is_computed = aspect == "shape" and spec.data_dependent and not case.transforms
    # A call that NumPy refuses is a finding if its values are not those of stock JAX.
    return is_computed or aspect in ("elements", "property", "projection", "raises")


def _literals(arrays: Sequence[Array] | None, longest: int) -> tuple[Tensor, ...] | None:
    tensors = None if arrays is None else tuple(map(tensor_of, arrays))
    return None if sum(len(each.literal) for each in tensors or ()) > longest else tensors


def _difference(got: Sequence[Array], expected: Sequence[Array]) -> tuple[str, float]:
    """The worst element in words, and half of the largest finite error."""
    worst, text, tolerance = 0.0, "", 0.0
    for number, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        a, b = (widened(each).astype(complex).reshape(-1) for each in (ours, theirs))
        error = np.where(
            (a == b) | (np.isnan(a) & np.isnan(b)), 0, np.nan_to_num(abs(a - b), nan=np.inf, posinf=np.inf)
        )
        is_flipped = (a == 0) & (b == 0) & (np.signbit(a.real) != np.signbit(b.real))
        tolerance = max(tolerance, float(error[np.isfinite(error)].max(initial=0)) / 2)
        error = np.where(is_flipped, np.finfo(float).tiny, error)
        if error.max(initial=0) > worst:
            worst, at = error.max(), np.unravel_index(error.argmax(), ours.shape)
            text = f"Element {[*map(int, at)]} of result {number} was {ours[at]!s}"
            text += f", and should be {theirs[at]!s}."
    return text, tolerance


def _lowered_otherwise(own: Block, stock: Block) -> list[Op]:
    """Stock JAX's ops for the primitives that the backend lowers in another way. All, if no place tells."""
    ours, theirs = (
        Counter((op.place.primitive, op.name, op.settings) for op in each.walk()) for each in (own, stock)
    )
    differing = {primitive for primitive, *_ in (ours - theirs) + (theirs - ours)} - {""}
    ops = [op for op in stock.walk() if own.ops and op.name != "stablehlo.constant"]
    # A rule's other ops only prepare for the one that it is named after.
    namesakes = [op for op in ops if any(f"{each}_".startswith(f"{short_name(op)}_") for each in differing)]
    return namesakes or [op for op in ops if op.place.primitive in differing] or [*stock.walk()]


def _module(backend: ModuleClient, whole: Inlined, cut: Cut, remark: str) -> Module:
    text = backend.reprint(whole.text_of(cut.block, "fault"))
    longest = _LONGEST_UNASKED if remark == _NOT_CUT else _LONGEST_LITERALS
    inputs = _literals([cut.values[value] for value in cut.block.arguments], longest)
    results = tuple(value.type for value in cut.block.results)
    expected = _literals(cut.expected, longest) if inputs is not None else None
    return Module(text, results, inputs, expected, remark=remark)


def proven_module(backend: ModuleClient, whole: Inlined, cut: Cut) -> Module:
    """Of a cut that was seen to fail."""
    difference, tolerance = _difference(cut.got, cut.expected) if cut.got and cut.expected else ("", 0.0)
    module = _module(backend, whole, cut, f"This module fails by itself. {difference}".strip())
    suspects = uses_of(cut.block.ops)
    within = uses_of(op for outer in cut.block.ops for region in outer.regions for op in region.walk())
    is_proven = 0 < len({use.op for use in suspects}) <= _MOST_PROVEN
    return replace(module, suspects=suspects, within=within, is_proven=is_proven, tolerance=tolerance)


class Examiner:
    """For the failures of one check."""

    def __init__(self, check: Check, broken: BrokenOps) -> None:
        self._check = check
        self._broken = broken
        self._backend = ModuleClient(check)

    def _control(self, case: Case) -> ModuleClient | None:
        control = self._check.classifier.control
        is_usable = control and control.check.backend.takes_stablehlo and control.can_run(case)
        return ModuleClient(control.check) if control and is_usable else None

    def _oracle(self, case: Case, arrays: Sequence[Array], failure: Failure, form: str) -> Oracle | None:
        check = self._check
        if failure.kind != "mismatch" or not form or not isinstance(check, ValuesCheck):
            return None

        def fails(results: Sequence[Array]) -> bool:
            verdict = check.verdict_on(case, arrays, Returned(form, list(results), {"seconds": 0.0}))
            return check.classifier(verdict, case, arrays).showing_fault(failure) is not None

        return fails

    def _cutter(self, case: Case, arrays: Sequence[Array], failure: Failure, sent: Sent) -> Cutter:
        control = self._control(case)
        # The interpreter is kept from a backend's worker where there is a control's.
        judges: list[Judge] = [control.run, control.interpret] if control else [self._backend.interpret]
        return Cutter(self._backend, judges, sent, failure, self._oracle(case, arrays, failure, sent.form))

    def _truth(self, case: Case, arrays: Sequence[Array], block: Block) -> list[Array] | None:
        """The reference's results, if the module has those very ones."""
        truth = self._check.truth(case, arrays) if isinstance(self._check, ValuesCheck) else []
        types = [array_type(value.type) for value in block.results]
        # Where a property is what is judged, many results are right.
        if [shape for shape, _ in types] != [
            each.shape for each in truth
        ] or self._check.spec.oracle.function:
            return None
        return [cast(each, dtype) for each, (_, dtype) in zip(truth, types, strict=True)]

    def _whole(self, case: Case, arrays: Sequence[Array], cutter: Cutter, sent: Sent, remark: str) -> Module:
        whole = cutter.whole
        if sent.form and (truth := self._truth(case, arrays, whole.block)):
            whole = replace(whole, expected=truth)
        return _module(self._backend, cutter.module, whole, remark)

    def _cut(self, cutter: Cutter, failure: Failure) -> Module | Uncut:
        cut = cutter.cut(likely := self._broken.likely(failure))
        if isinstance(cut, Uncut):
            return cut
        is_news = failure.status == "new" and any(op.name not in likely for op in cut.block.ops)
        if failure.kind == "timeout" and is_news and not cutter.hangs_in_full(cut):
            return Uncut.PASSES
        return proven_module(self._backend, cutter.module, cut)

    def _lowered_by_stock(self, case: Case, arrays: Sequence[Array]) -> Lowered:
        control = self._control(case)
        return control.lower(case, arrays, None, with_jaxpr=True, with_places=True) if control else Lowered()

    def _uncut(
        self, case: Case, arrays: Sequence[Array], failure: Failure, own: Lowered, why: str
    ) -> Module | None:
        """Where no cut is known to fail, all of a module's ops may be suspects."""
        stock = self._lowered_by_stock(case, arrays)
        sent = next(iter([*own.modules, *stock.modules]), None)
        if sent is None:
            return None
        cutter = self._cutter(case, arrays, failure, sent)
        module = self._whole(case, arrays, cutter, sent, why if own.modules else _FROM_STOCK)
        if stock.modules and own.jaxpr != stock.jaxpr:
            # The backend's function is not JAX's, and is the first thing to suspect.
            return module
        if why == Uncut.NO_JUDGE:
            return replace(module, suspects=uses_of(cutter.module.main.walk()))
        texts = [[without_places(each.text) for each in lowered.modules] for lowered in (own, stock)]
        if not stock.modules or texts[0] == texts[1] or why == Uncut.PASSES:
            return module
        # JAX traced the same as ever, so it is one of the backend's own lowering rules that went wrong.
        ours = Inlined(own.modules[0].text).main if own.modules else Block((), ())
        due = uses_of(_lowered_otherwise(ours, Inlined(stock.modules[0].text).main))
        return replace(module, suspects=tuple(use for use in due if use.op != CUSTOM_CALL))

    def _examine(self, case: Case, failure: Failure, *, cuts: bool) -> Module | None:
        arrays, why = expand_all(case), _NOT_CUT
        own = self._backend.lower(case, arrays, failure.kind, with_jaxpr=cuts, with_places=cuts)
        if cuts and own.modules:
            result = self._cut(self._cutter(case, arrays, failure, own.modules[0]), failure)
            if isinstance(result, Module):
                return result
            why = result
        if case.probe == "values" and not case.transforms and (own.raised or why == Uncut.PASSES):
            pieces = list(
                {each.text: each for each in self._backend.follow(case, arrays, failure.kind)}.values()
            )
            # A call ends with the module that it dies of, and is made wrong by the first that is.
            suspicious = pieces[:_MOST_MODULES] if failure.kind == "mismatch" else pieces[-1:]
            for piece in suspicious if cuts else ():
                with contextlib.suppress(ModuleError):
                    if isinstance(
                        result := self._cut(self._cutter(case, arrays, failure, piece), failure), Module
                    ):
                        return result
            if pieces and not own.modules:
                largest = max(pieces, key=lambda piece: piece.text.count("\n"))
                why = f"The call sends {len(pieces)} modules, and this is the largest. None was seen to fail."
                return self._whole(case, arrays, self._cutter(case, arrays, failure, largest), largest, why)
        if cuts:
            return self._uncut(case, arrays, failure, own, why)
        for sent in own.modules:
            return self._whole(case, arrays, self._cutter(case, arrays, failure, sent), sent, why)
        return None

    def _needs_its_loop(self, case: Case, arrays: Sequence[Array], failure: Failure) -> bool:
        """Any op of the loop around a collective may then be at fault. Under vmap, the lanes take no loop."""
        if LOOPS.isdisjoint(case.stack):
            return False
        return (
            self._check(replace(case, stack=("vmap",)), arrays, failure.kind).showing_fault(failure) is None
        )

    def _of_a_mesh(self, case: Case, failure: Failure) -> Module | None:
        """No part of such a module runs by itself. Its collectives are its only suspects."""
        arrays = expand_all(case)
        for sent in self._backend.lower(case, arrays, failure.kind, with_jaxpr=False).modules:
            is_due = _lies_in_a_compiler(self._check.spec, case, failure) and not failure.is_on_record
            uses = uses_in(sent.text) if is_due else ()
            others = tuple(use for use in uses if use.op not in _COLLECTIVES)
            suspects = tuple(use for use in uses if use.op in _COLLECTIVES)
            if suspects and self._needs_its_loop(case, arrays, failure):
                suspects = ()
            module = Module(self._backend.readable(sent.text), (), remark=_OF_A_MESH, is_sharded=True)
            return replace(module, suspects=suspects, within=others, is_proven=bool(suspects))
        return None

    def module(self, case: Case, failure: Failure, *, cuts: bool = True) -> Module | None:
        """None on a backend that takes no StableHLO, and for a case that cannot be lowered."""
        if not self._check.backend.takes_stablehlo or CHECK_OF[case.probe] == "runtime":
            return None
        try:
            with np.errstate(all="ignore"):
                if case.sharding:
                    return self._of_a_mesh(case, failure)
                return self._examine(
                    case, failure, cuts=cuts and _lies_in_a_compiler(self._check.spec, case, failure)
                )
        except ModuleError:
            return None

    def lacking(self, case: Case, verdict: Verdict) -> Use | None:
        """The op for want of which a case is unsupported, if one is."""
        refusal = verdict.refusal
        if refusal is None or not verdict.lowering:
            return None
        words = set(re.findall(r"[\w.]*\w", verdict.reason.replace("mhlo.", "stablehlo.")))
        named = [use for use in verdict.lowering if (use.op == CUSTOM_CALL and use.form in words)]
        named += [use for use in verdict.lowering if use.op in words]
        if named:
            return min(
                named, key=lambda use: (use.op != named[0].op, use.form not in words, use.dtype != case.dtype)
            )
        if use := self._broken.lacking(refusal, verdict.lowering):
            return use
        module = self.module(case, refusal)
        if not (module and module.is_proven):
            return None
        use = min(module.suspects, key=lambda use: (use.op == "stablehlo.constant", use.dtype != case.dtype))
        self._broken.note_lacking(refusal, use)
        return use

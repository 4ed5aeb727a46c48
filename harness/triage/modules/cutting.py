"""Cuts one module down to the ops that fail by themselves."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from harness.checks.base import failure_of
from harness.checks.modules import ModuleClient, Sent, ones_for
from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.finding import Failure
from harness.core.outcome import Died, Outcome, Returned
from harness.oracle.evidence import flush, widened
from harness.oracle.interpreter import Values
from harness.stablehlo.blocks import Block, Op
from harness.stablehlo.parsing import Inlined
from harness.stablehlo.tensors import ModuleError, elements
from harness.triage.modules.fewest import fewest_failing

# One op among a thousand takes about twenty.
_MOST_PROBES = 60
# The values inside a larger module would not fit beside the backend.
_MOST_ELEMENTS = 2**26
# A region's inputs are not known, so it is tried on this many sets of its op's elements.
_SAMPLES = 6

Judge = Callable[[Inlined, Block, Values], Outcome]
# Whether the case fails, if its module has these results.
Oracle = Callable[[Sequence[Array]], bool]


class Uncut(StrEnum):
    """Why a module could not be cut down."""

    PASSES = (
        "This module does not fail by itself, so the fault lies elsewhere, or needs more than the module."
    )
    WRONG_AS_WRITTEN = "This module is wrong on any compiler: the fault is in the code that made it."
    CALLS_PYTHON = "This module calls back into Python, so it cannot run by itself."
    NO_JUDGE = "Nothing else could run this module, so it was not cut down."


@dataclass(frozen=True)
class Cut:
    """Some of a module's ops as a function, which fails on these inputs."""

    block: Block
    values: Values
    # The backend's results and the judge's, where they have any.
    got: Sequence[Array] | None = None
    expected: Sequence[Array] | None = None


def _are_identical(ours: Sequence[Array], theirs: Sequence[Array]) -> bool:
    return all(a.tobytes() == b.tobytes() for a, b in zip(ours, theirs, strict=True))


def _flushed(arrays: Sequence[Array]) -> list[Array]:
    return [flush(each) if dtypes.is_inexact(each.dtype.name) else each for each in arrays]


def _is_far(got: Array, expected: Array) -> bool:
    """By half of the digits, which no order of rounding explains. This is for values that have no oracle."""
    if not dtypes.is_inexact(expected.dtype.name):
        return not np.array_equal(got, expected)
    share, got, expected = dtypes.float_info(expected.dtype.name)[0] ** 0.5, widened(got), widened(expected)
    scale = abs(expected[np.isfinite(expected)]).max(initial=0)
    return not np.allclose(got, expected, rtol=0, atol=share * scale, equal_nan=True)


def _samples(op: Op, body: Block, values: Values) -> Iterator[Values]:
    """Inputs for one of the op's regions: a loop's operands, or else elements of the operands."""
    if op.name.endswith(".while"):
        own = op.regions[0].arguments, op.regions[1].arguments
        yield {**values, **{a: values[b] for each in own for a, b in zip(each, op.operands, strict=True)}}
        return
    rng, ones = np.random.RandomState(0), ones_for([each for each in body.arguments if each not in values])
    for _ in range(_SAMPLES):
        sample = dict(ones)
        for value, like in ones.items():
            pool = [values[each].reshape(-1) for each in op.operands if values[each].dtype == like.dtype]
            if flat := [each for each in pool if each.size]:
                sample[value] = rng.choice(np.concatenate(flat), like.size).reshape(like.shape)
        yield {**values, **sample}


class Cutter:
    """For one module and one failure. Raises ModuleError."""

    def __init__(
        self,
        backend: ModuleClient,
        judges: Sequence[Judge],
        sent: Sent,
        failure: Failure,
        oracle: Oracle | None,
    ) -> None:
        """Without an `oracle`, results are wrong if they are far from the judge's."""
        self.module = Inlined(sent.text)
        main = self.module.main
        self._values = ones_for(main.arguments) | dict(zip(main.arguments, sent.inputs or (), strict=False))
        self._backend, self._judges, self._failure, self._oracle = backend, judges, failure, oracle
        self._judge: Judge | None = None
        # An error's words may differ between a case and its module.
        self._causes = {failure.cause}
        self._probes = 0

    @property
    def _is_of_values(self) -> bool:
        return self._failure.kind == "mismatch"

    @property
    def whole(self) -> Cut:
        main = self.module.main
        return Cut(main, self._values, None, [self._values[v] for v in main.results] if self._judge else None)

    def _find_judge(self) -> Uncut | None:
        """Takes every value of the module from the first judge that does not have the fault."""
        main, objection = self.module.main, Uncut.NO_JUDGE if self._is_of_values else None
        exposed = replace(main, results=tuple(main.defined))
        is_small = sum(elements(value.type) for value in main.defined) <= _MOST_ELEMENTS
        for judge in self._judges if is_small else ():
            outcome = judge(self.module, exposed, self._values)
            if isinstance(outcome, Died) and outcome.kind == self._failure.kind == "timeout":
                objection = Uncut.WRONG_AS_WRITTEN
            if isinstance(outcome, Returned):
                values = self._values | dict(zip(exposed.results, outcome.arrays, strict=True))
                if not (self._oracle and self._oracle([values[each] for each in main.results])):
                    self._judge, self._values = judge, values
                    return None
                objection = Uncut.WRONG_AS_WRITTEN
        # A crash seldom depends on the values.
        self._values |= ones_for(main.defined) if is_small else {}
        return objection if is_small else Uncut.NO_JUDGE

    def _judged(self, block: Block, values: Values) -> Sequence[Array] | None:
        outcome = self._judge(self.module, block, values) if self._judge else None
        return outcome.arrays if isinstance(outcome, Returned) else None

    def _spoils_the_case(self, block: Block, results: Sequence[Array]) -> bool:
        """Whether the case fails once the judge has finished the module from these results."""
        assert self._oracle is not None
        main, values = self.module.main, self._values | dict(zip(block.results, results, strict=True))
        rest = Block.of(main.without(block.ops), main.results)
        ending = self._judged(rest, values) if rest.ops else [values[each] for each in main.results]
        return ending is not None and self._oracle(ending)

    def _tried(self, block: Block, values: Values, *, is_region: bool = False) -> Cut | None:
        """The cut, if it fails."""
        outcome = self._backend.run(self.module, block, values, self._failure.kind)
        if not isinstance(outcome, Returned):
            failure = failure_of(outcome)
            if failure.kind == self._failure.kind == "error" and block is self.module.main:
                self._causes.add(failure.cause)
            is_alike = failure.kind == self._failure.kind and failure.cause in self._causes
            return Cut(block, values) if is_alike else None
        got = outcome.arrays
        # A loop may hang because its body is wrong.
        if not (self._is_of_values or (is_region and self._failure.kind == "timeout")):
            return None
        if not is_region and _are_identical(got, [values[each] for each in block.results]):
            return None
        expected = self._judged(block, values)
        if expected is None or _are_identical(got, expected):
            return None
        if is_region or self._oracle is None:
            is_wrong = any(map(_is_far, got, expected))
        else:
            # A cut rounds values that the whole module may keep wide, and that alone can spoil a case.
            is_wrong = self._spoils_the_case(block, got) and not self._spoils_the_case(block, expected)
        is_excused = (
            is_wrong and block is not self.module.main and self._only_flushes(block, values, got, expected)
        )
        return Cut(block, values, got, expected) if is_wrong and not is_excused else None

    def _only_flushes(self, block: Block, values: Values, *results: Sequence[Array]) -> bool:
        """Whether the two differ only in which of them takes subnormals for zeros.

        Either may, but a case that has some ops from each can come out as neither would have it.
        """
        arrays = [*(values[each] for each in block.arguments), *itertools.chain(*results)]
        if _are_identical(arrays, _flushed(arrays)):
            return False
        flushed = dict(zip(block.arguments, _flushed(arrays), strict=False))
        ours, theirs = self._backend.run(self.module, block, flushed), self._judged(block, flushed)
        if not isinstance(ours, Returned) or theirs is None:
            return False
        pairs = zip(_flushed(ours.arrays), _flushed(theirs), strict=True)
        return all(np.array_equal(widened(a), widened(b), equal_nan=True) for a, b in pairs)

    def _shrunk(self, cut: Cut, *, is_region: bool) -> Cut:
        outer = cut.block if is_region else self.module.main

        def fails(ops: Sequence[Op]) -> bool:
            nonlocal cut
            self._probes += 1
            smaller = self._probes <= _MOST_PROBES and self._tried(
                outer.part(ops), cut.values, is_region=is_region
            )
            cut = smaller or cut
            return bool(smaller)

        fewest_failing(cut.block.ops, fails)
        with contextlib.suppress(ModuleError):
            if len(cut.block.ops) == 1 and (inner := self._failing_region(cut.block.ops[0], cut.values)):
                return self._shrunk(inner, is_region=True)
        return cut

    def _failing_region(self, op: Op, values: Values) -> Cut | None:
        """A region that fails as a function of its own, so that its op is not to blame."""
        for region in (region for region in op.regions if region.ops):
            body = Block.of(region.ops, region.results)
            for sample in _samples(op, body, values):
                if cut := self._tried(body, sample, is_region=True):
                    inside = self._judged(replace(body, results=tuple(body.defined)), sample)
                    known = ones_for(body.defined) | dict(zip(body.defined, inside or (), strict=False))
                    return replace(cut, values={**sample, **known})
                if not self._is_of_values:
                    break
        return None

    def _first_cuts(self, likely: Sequence[str]) -> Iterator[Block]:
        main = self.module.main
        for name in likely:
            ops = [op for op in main.ops if any(each.name == name for each in Block((), (op,)).walk())]
            if 0 < len(ops) < len(main.ops):
                yield main.part(ops)
        yield main

    def cut(self, likely: Sequence[str]) -> Cut | Uncut:
        """The `likely` ops are tried first."""
        main = self.module.main
        if any("callback" in op.properties + op.attributes for op in main.walk()):
            return Uncut.CALLS_PYTHON
        if objection := self._find_judge():
            return objection
        cut = next(
            filter(None, (self._tried(block, self._values) for block in self._first_cuts(likely))), None
        )
        if cut is None:
            return Uncut.PASSES
        cut = self._shrunk(cut, is_region=False)
        return cut if cut.expected else replace(cut, expected=self._judged(cut.block, cut.values))

    def hangs_in_full(self, cut: Cut) -> bool:
        """Cuts get only a brief limit, which a slow compiler may need more than."""
        return isinstance(self._backend.run(self.module, cut.block, cut.values), Died)

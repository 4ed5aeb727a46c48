"""Runs a module one op at a time, so that nothing is fused and every value can be seen."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from harness.core.dtypes import Array
from harness.oracle.evidence import Undecided
from harness.oracle.rounding import Rounding
from harness.stablehlo.blocks import Block, Op, Value
from harness.stablehlo.numpy_ops import kernel_of, short_name
from harness.stablehlo.tensors import elements

Values = Mapping[Value, Array]
# Runs an op that NumPy lacks, on all that it reads. Raises Undecided.
Elsewhere = Callable[[Op, Values], Sequence[Array]]

# Work is counted in elements. An op costs as much as this many, whatever its size.
_OVERHEAD = 2_000
_OVERHEAD_ELSEWHERE = 40_000
MOST_WORK = 2**30


class Interpreter:
    """For the ops of one module. Its methods raise Undecided and ModuleError."""

    def __init__(self, elsewhere: Elsewhere) -> None:
        self._elsewhere = elsewhere
        # By the ids of ops and blocks, which are kept so that no id is used twice.
        self._kernels: dict[int, tuple[Op, Callable[..., Array] | None, int]] = {}
        self._lifetimes: dict[int, tuple[Block, list[list[Value]]]] = {}
        self._rounding: Rounding | None = None
        # Of the latest run.
        self.work = 0

    def results(self, block: Block, values: Values, rounding: Rounding | None = None) -> list[Array]:
        """Without a `rounding`, each op is correctly rounded."""
        self._rounding, self.work = rounding, 0
        with np.errstate(all="ignore"):
            return self._block(block, {value: values[value] for value in (*block.arguments, *block.captures)})

    def every_value(self, block: Block, values: Values) -> dict[Value, Array]:
        """Those that it is given, and those that its own ops make."""
        exposed = Block.of(block.ops, block.defined)
        return {**values, **dict(zip(exposed.results, self.results(exposed, values), strict=True))}

    def turns(self, op: Op, values: Values) -> Iterator[tuple[Block, Values]]:
        """Each region that a loop or a branch runs, as a function, and with its inputs."""
        functions = [Block.of(region.ops, region.results) for region in op.regions]
        operands = [values[value] for value in op.operands]
        if short_name(op) != "while":
            yield functions[self._branch(op, operands[0])], values
            return
        while True:
            for region, function in zip(op.regions, functions, strict=True):
                own = {**values, **dict(zip(region.arguments, operands, strict=True))}
                yield function, own
                results = self.results(function, own)
                if region is op.regions[0] and not results[0]:
                    return
            operands = results

    def _last_reads(self, block: Block) -> list[list[Value]]:
        """For each op, the values that are not needed after it."""
        if id(block) not in self._lifetimes:
            last = {value: at for at, op in enumerate(block.ops) for value in (*op.results, *op.reads)}
            freed, kept = [list[Value]() for _ in block.ops], set(block.results)
            for value, at in last.items():
                freed[at] += [value] * (value not in kept)
            self._lifetimes[id(block)] = block, freed
        return self._lifetimes[id(block)][1]

    def _block(self, block: Block, values: dict[Value, Array]) -> list[Array]:
        for op, freed in zip(block.ops, self._last_reads(block), strict=True):
            values.update(zip(op.results, self._op(op, values), strict=True))
            for value in freed:
                del values[value]
        return [values[value] for value in block.results]

    def _region(self, region: Block, outer: Values, arguments: Sequence[Array]) -> list[Array]:
        self._spend(_OVERHEAD)
        return self._block(region, {**outer, **dict(zip(region.arguments, arguments, strict=True))})

    @staticmethod
    def _branch(op: Op, index: Array) -> int:
        if short_name(op) == "if":
            return 0 if index else 1
        return int(index) if 0 <= index < len(op.regions) else len(op.regions) - 1

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise Undecided("it is too much work to follow op by op")

    def _op(self, op: Op, values: Values) -> Sequence[Array]:
        operands: Sequence[Array] = [values[value] for value in op.operands]
        if op.is_control_flow:
            outer = {value: values[value] for value in op.reads}
            if short_name(op) != "while":
                return self._region(op.regions[self._branch(op, operands[0])], outer, ())
            while self._region(op.regions[0], outer, operands)[0]:
                operands = self._region(op.regions[1], outer, operands)
            return operands
        if short_name(op) == "optimization_barrier":
            return operands
        if id(op) not in self._kernels:
            kernel = kernel_of(op)
            size = max((elements(value.type) for value in (*op.operands, *op.results)), default=0)
            self._kernels[id(op)] = op, kernel, size + (_OVERHEAD if kernel else _OVERHEAD_ELSEWHERE)
        _, kernel, work = self._kernels[id(op)]
        self._spend(work)
        rounding = self._rounding
        operands = rounding.operands(op, operands) if rounding else operands
        if kernel:
            results: Sequence[Array] = [kernel(*operands)]
        else:
            results = self._elsewhere(op, _given(op, operands, values))
        return [rounding.result(op, operands, each) for each in results] if rounding else results


def _given(op: Op, operands: Sequence[Array], values: Values) -> Values:
    return {value: values[value] for value in op.reads} | dict(zip(op.operands, operands, strict=True))

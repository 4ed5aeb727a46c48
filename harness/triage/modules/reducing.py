"""Cuts a whole function's module down to the few ops that fail, on the values that reach them."""

import contextlib
import itertools
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from harness.checks.base import failure_of
from harness.checks.module_judge import ModuleJudge
from harness.core.finding import Failure
from harness.core.outcome import Returned
from harness.generate.arrays import expand
from harness.generate.modules import generated
from harness.oracle.evidence import Undecided
from harness.oracle.interpreter import Values
from harness.stablehlo.blocks import Block, Op, Value
from harness.stablehlo.tensors import ModuleError, elements
from harness.triage.modules.cutting import Cut
from harness.triage.modules.fewest import fewest_connected, fewest_failing

# The cut, if it fails.
Probe = Callable[[Block, Values], Cut | None]

# The values that a backend is asked to return at once hold so many elements, and those of a module in all.
_SHOWN_AT_ONCE = 2**25
_MOST_ELEMENTS = 2**29
# So many ops that look wrong among the others are compiled alone.
_MOST_SUSPECTS = 40
# Of a loop's conditions and bodies, so many are tried. The first few are also looked into op by op.
_MOST_TURNS = 128
_SCREENED_TURNS = 4
# A hang is waited for this long, and a second more for every so many ops to compile.
_BRIEF_SECONDS = 3.0
_OPS_A_SECOND = 100


def _size(op: Op) -> int:
    return sum(elements(value.type) for value in op.results)


class _Graph:
    """A block's ops. Constants go with whichever ops read them, as a compiler may need to see them."""

    def __init__(self, block: Block) -> None:
        self._block = block
        self._maker = {value: op for op in block.ops for value in op.results}
        self._readers = defaultdict[Value, set[int]](set)
        self._constants: set[int] = set()
        for op in block.ops:
            is_spread = op.name.endswith(".broadcast_in_dim") and self._is_constant(op.operands[0])
            if op.name.endswith(".constant") or is_spread:
                self._constants.add(id(op))
            for value in op.reads:
                self._readers[value].add(id(op))
        self.ops = [op for op in block.ops if id(op) not in self._constants] or list(block.ops)

    def _is_constant(self, value: Value) -> bool:
        return id(self._maker.get(value)) in self._constants

    def sources(self, op: Op) -> list[Op]:
        return [self._maker[value] for value in op.reads if value in self._maker]

    def part(self, kept: Sequence[Op]) -> Block:
        """These ops as a function, which returns what other ops need and what nothing reads."""
        own, waiting = set(map(id, kept)), deque(kept)
        while waiting:
            constants = [op for op in self.sources(waiting.pop()) if id(op) in self._constants - own]
            own.update(map(id, constants))
            waiting += constants
        returned = set(self._block.results)
        defined = (value for op in kept for value in op.results)
        results = [v for v in defined if v in returned or not self._readers[v] or self._readers[v] - own]
        return Block.of([op for op in self._block.ops if id(op) in own], results)


class Reducer:
    """For one module on one backend."""

    def __init__(self, judge: ModuleJudge) -> None:
        self._judge = judge
        self._search = replace(judge.allowance, is_for_verdict=False)
        self._suspects_left = _MOST_SUSPECTS
        # Whether some ops could not be judged on their own inputs.
        self.is_unsure = False

    def _fewest(self, block: Block, values: Values, probe: Probe) -> Cut:
        """`block` fails, and `values` has all of its own."""
        graph, cut = _Graph(block), Cut(block, values)

        def fails(part: Block) -> bool:
            nonlocal cut
            smaller = None
            with contextlib.suppress(ModuleError, Undecided):
                smaller = probe(part, values)
            cut = smaller or cut
            return smaller is not None

        fewest_connected(graph.ops, graph.sources, lambda kept: fails(graph.part(kept)))
        if len(_Graph(whole := cut.block).ops) < len(whole.ops) <= _MOST_SUSPECTS:
            fewest_failing(whole.ops, lambda kept: fails(whole.part(kept)))
        return cut

    def _turns(self, cut: Cut) -> Iterator[tuple[Block, Values]]:
        """The regions of the one loop or branch that is left."""
        loops = [op for op in cut.block.ops if op.is_control_flow]
        if len(loops) == 1:
            with contextlib.suppress(ModuleError, Undecided):
                values = self._judge.interpreter.every_value(cut.block, cut.values)
                turns = self._judge.interpreter.turns(loops[0], values)
                yield from (turn for turn in itertools.islice(turns, _MOST_TURNS) if turn[0].ops)

    def _every_value(self, block: Block, values: Values) -> Values:
        if sum(map(_size, block.ops)) > _MOST_ELEMENTS:
            raise Undecided("its values are too many to keep")
        return self._judge.interpreter.every_value(block, values)

    def of_failure(self, failure: Failure, values: Values) -> Cut | None:
        """For a crash, a hang or an error. None if the module's ops do not fail by themselves."""
        main, causes = self._judge.module.main, {failure.cause}

        def probe(block: Block, given: Values) -> Cut | None:
            seconds = _BRIEF_SECONDS + len([*block.walk()]) / _OPS_A_SECOND
            limit = seconds if failure.kind == "timeout" else None
            outcome = self._judge.backend.run(self._judge.module, block, given, timeout=limit)
            own = None if isinstance(outcome, Returned) else failure_of(outcome)
            if own and own.kind == failure.kind == "error" and block is main:
                # An error's words may differ between a function and its ops.
                causes.add(own.cause)
            return Cut(block, given) if own and own.kind == failure.kind and own.cause in causes else None

        return self._of_failure(main, values, probe) if probe(main, values) else None

    def _of_failure(self, block: Block, values: Values, probe: Probe) -> Cut:
        try:
            values = self._every_value(block, values)
        except (ModuleError, Undecided):
            values = {**_made_up(block.defined), **values}
        cut = self._fewest(block, values, probe)
        regions = [
            Block.of(r.ops, r.results) for op in cut.block.ops if op.is_control_flow for r in op.regions
        ]
        # A compiler also sees the branches that are not taken.
        untaken = ((each, {**_made_up(each.arguments), **values}) for each in regions if each.ops)
        for region, given in itertools.chain(itertools.islice(self._turns(cut), _SCREENED_TURNS), untaken):
            with contextlib.suppress(ModuleError):
                if probe(region, given):
                    return self._of_failure(region, given, probe)
        return cut

    def _if_wrong(self, block: Block, values: Values, *, is_final: bool = False) -> Cut | None:
        outcome = self._judge.backend.run(self._judge.module, block, values)
        if not isinstance(outcome, Returned):
            return None
        judgement = (self._judge.allowance if is_final else self._search).judge(block, values, outcome.arrays)
        return Cut(block, values, outcome.arrays, judgement.expected) if judgement.failure else None

    def of_values(self, block: Block, values: Values, *, is_wrong: bool) -> Cut | None:
        """The first op that is wrong on its own inputs. Failing that, the fewest that are wrong together.

        Unless the block's results are known to be wrong, only the former is looked for.
        """
        values = self._every_value(block, values)
        cut = self._first_wrong(block, values)
        if cut is None and is_wrong and self._if_wrong(block, values):
            cut = self._fewest(block, values, self._if_wrong)
            cut = self._within(cut) or self._if_wrong(cut.block, cut.values, is_final=True)
        return cut

    def _within(self, cut: Cut) -> Cut | None:
        for number, (region, values) in enumerate(self._turns(cut)):
            with contextlib.suppress(ModuleError, Undecided):
                is_wrong = self._if_wrong(region, values) is not None
                is_due = is_wrong or number < _SCREENED_TURNS
                if is_due and (inner := self.of_values(region, values, is_wrong=is_wrong)):
                    return inner
        return None

    def _first_wrong(self, block: Block, values: Values) -> Cut | None:
        """The backend returns every value, so that each op can be judged on the backend's own inputs."""
        ends = [total // _SHOWN_AT_ONCE for total in itertools.accumulate(map(_size, block.ops))]
        for _, group in itertools.groupby(zip(ends, block.ops, strict=True), lambda pair: pair[0]):
            ops = [op for _, op in group]
            shown = Block.of(ops, (value for op in ops for value in op.results))
            outcome = self._judge.backend.run(self._judge.module, shown, values)
            if not isinstance(outcome, Returned):
                self.is_unsure = True
                continue
            own = {**values, **dict(zip(shown.results, outcome.arrays, strict=True))}
            for op in ops:
                with contextlib.suppress(Undecided):
                    if cut := self._if_wrong_alone(op, own):
                        return cut
        return None

    def _if_wrong_alone(self, op: Op, values: Values) -> Cut | None:
        alone = Block.of([op], op.results)
        blurred = replace(self._search, blurs_inputs=True)
        judgement = blurred.judge(alone, values, [values[value] for value in op.results])
        if op.is_control_flow and not judgement.is_close and (inner := self._within(Cut(alone, values))):
            return inner
        if judgement.failure is None:
            return None
        self._suspects_left -= 1
        self.is_unsure |= self._suspects_left < 0
        return self._if_wrong(alone, values, is_final=True) if self._suspects_left >= 0 else None


def _made_up(values: Sequence[Value]) -> Values:
    """A crash seldom depends on the values."""
    made = {}
    for seed, value in enumerate(values):
        with contextlib.suppress(ModuleError):
            made[value] = expand(generated(value, seed))
    return made

"""Lowers a JAX function in this process, and runs the ops that NumPy lacks on it too."""

import jax
import numpy as np

from harness.oracle.allowance import Allowance
from harness.oracle.interpreter import Interpreter
from harness.stablehlo.blocks import Block
from harness.stablehlo.parsing import Inlined
from harness.stablehlo.tensors import array_type
from harness.worker.embedding import as_function
from harness.worker.locations import with_places


class Lowered:
    def __init__(self, function, *inputs, **settings):
        self.module = Inlined(with_places(jax.jit(function, keep_unused=True).lower(*inputs).compiler_ir()))
        self.main = self.module.main
        self.values = dict(zip(self.main.arguments, map(np.asarray, jax.tree.leaves(inputs)), strict=True))
        self.elsewhere, self._compiled = set(), {}
        self.interpreter = Interpreter(self._on_jax)
        self.allowance = Allowance(self.interpreter, **settings)

    def _on_jax(self, op, values):
        self.elsewhere.add(op.name)
        block = Block.of([op], op.results)
        if (text := self.module.text_of(block)) not in self._compiled:
            self._compiled[text] = jax.jit(as_function(text, [array_type(each.type) for each in op.results]))
        return [np.asarray(x) for x in self._compiled[text](*(values[each] for each in block.arguments))]

    @property
    def results(self):
        return self.interpreter.results(self.main, self.values)

    def failure(self, got):
        return self.allowance.judge(self.main, self.values, [*map(np.asarray, jax.tree.leaves(got))]).failure

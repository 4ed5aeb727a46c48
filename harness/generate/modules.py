"""Makes a case of a StableHLO module, so that it can be run, stored and reproduced like any call."""

import base64
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from harness.core import dtypes
from harness.core.case import MODULE, Call, Case, Data
from harness.core.dtypes import Array
from harness.core.source import quoted_source
from harness.generate.arrays import format_number
from harness.stablehlo.blocks import Block, Value
from harness.stablehlo.tensors import array_type
from harness.worker.embedding import as_function

ValueClass = Literal["signed", "positive", "ties"]


def stored(array: Array) -> Data:
    return Data("", array.shape, array.dtype.name, stored=base64.b64encode(array.tobytes()).decode())


def generated(value: Value, seed: int, values: ValueClass = "signed", like: Array | None = None) -> Data:
    """Floats are sized as weights are, so that products neither vanish nor overflow. Raises ModuleError.

    Integers lie within those of `like`, and otherwise are small enough for indices.
    """
    shape, dtype = array_type(value.type)
    if not dtypes.is_inexact(dtype):
        ends = (
            (like.min(), like.max()) if like is not None and like.size else (0, 1 if dtype == "bool" else 3)
        )
        return Data("", shape, dtype, "integers", tuple(format_number(int(end)) for end in ends), seed)
    if values == "ties":
        return Data("", shape, dtype, "integers", ("0", "2"), seed)
    terms = max(math.prod(shape[:-1]), 1)
    ends = (0.1 / terms, 2 / terms) if values == "positive" else (-((3 / terms) ** 0.5), (3 / terms) ** 0.5)
    return Data("", shape, dtype, "uniform", tuple(f"{end:.3g}" for end in ends), seed)


def module_case(op: str, text: str, main: Block, inputs: Sequence[Data]) -> Case:
    """`text` is the module, and `main` its function of that name. Raises ModuleError."""
    results = [array_type(value.type) for value in main.results]
    quoted = text.strip().replace("\\", "\\\\").replace("'", "\\'")
    source = (
        f"import importlib, inspect, sys\n\n{quoted_source(as_function)}\n\nTEXT = '''\n{quoted}\n'''\n\n"
        f"def {MODULE}(*inputs):\n    return as_function(TEXT, {results})(*inputs)"
    )
    inputs = [replace(data, name=f"x{i}") for i, data in enumerate(inputs)]
    call = Call(
        MODULE, {data.name: {"input": i} for i, data in enumerate(inputs)}, len(inputs), source=source
    )
    types = [*((data.shape, data.dtype) for data in inputs), *results] or [((), "float32")]
    shape, dtype = max(types, key=lambda each: (dtypes.is_inexact(each[1]), int(np.prod(each[0]))))
    is_wide = not dtypes.NEED_X64.isdisjoint(name for _, name in types)
    extent = 0 if inputs else math.prod(shape)
    return Case(op, dtype, "jit", tuple(inputs), (call,), extent=extent, wide=is_wide, by_module=True)

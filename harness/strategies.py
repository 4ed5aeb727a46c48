"""Hypothesis strategies for your own tests, compiled from the same specs that a run uses.

@given(calls("cumsum", dtypes=["int32"]))
def test_cumsum(call):
    assert (call(my_library) == call(numpy)).all()
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from harness.core.case import Case
from harness.core.dtypes import DEFAULT, Array, info
from harness.core.errors import UsageError
from harness.core.text import unknown
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.strategies import recipes
from harness.spec.catalogue import load_catalogue
from harness.spec.fields import DTYPE_SET
from harness.spec.op import OpSpec
from harness.worker.terms import evaluate

__all__ = ["OpCall", "calls"]

_NUMPYS = [dtype for dtype in DEFAULT if info(dtype).in_numpy]


@dataclass(frozen=True, repr=False)
class OpCall:
    """One valid call of an op. Its arrays are NumPy's."""

    case: Case
    arrays: list[Array] = field(compare=False)

    @property
    def _inputs(self) -> list[Any]:
        return [a.item() if data.weak else a for data, a in zip(self.case.inputs, self.arrays, strict=True)]

    @property
    def args(self) -> tuple[Any, ...]:
        return tuple(self.case.call.bind(self._inputs).values())[: self.case.call.positional]

    @property
    def kwargs(self) -> dict[str, Any]:
        return dict(list(self.case.call.bind(self._inputs).items())[self.case.call.positional :])

    def __call__(self, namespace: Any) -> Any:
        """Make the call with a NumPy-like namespace, in this process."""
        inputs = [x if np.isscalar(x) else namespace.asarray(x.copy()) for x in self._inputs]
        return evaluate(namespace, self.case.request()["calls"], inputs)

    def __repr__(self) -> str:
        parts = [*map(repr, self.args), *(f"{name}={value!r}" for name, value in self.kwargs.items())]
        return f"{self.case.op}({', '.join(parts)})"


@cache
def _builtin_ops() -> dict[str, OpSpec]:
    return load_catalogue().ops


def calls(
    op: str, *, dtypes: Iterable[str] | None = None, max_size: int = 1024, specs: Iterable[Path | str] = ()
) -> st.SearchStrategy[OpCall]:
    """Valid calls of `op`, with no input above `max_size` elements. `specs` adds your own spec files.

    By default `dtypes` are NumPy's own, which bfloat16 is not.
    """
    try:
        ops = (
            load_catalogue([specs] if isinstance(specs, str | Path) else specs).ops
            if specs
            else _builtin_ops()
        )
        wanted = DTYPE_SET.parse(
            _NUMPYS if dtypes is None else dtypes if isinstance(dtypes, str) else list(dtypes)
        )
    except (UsageError, ValueError) as error:
        raise InvalidArgument(str(error)) from None
    if op not in ops:
        raise InvalidArgument(unknown("op", op, ops))
    usable = tuple(dtype for dtype in ops[op].dtypes if dtype in wanted)
    if not usable:
        raise InvalidArgument(f"{op} takes none of these dtypes; it takes {', '.join(ops[op].dtypes)}")
    if not isinstance(max_size, int) or max_size < 1:
        raise InvalidArgument(f"max_size={max_size!r} has to be a positive integer")
    space = Space(ops[op], usable, ("eager",), max_size, max_size)
    return recipes(space).map(space.build).map(lambda case: OpCall(case, expand_all(case)))

"""What a backend was seen to support, as an expectations file records it."""

from collections.abc import Collection, Iterator
from typing import Any

# The dtypes and modes in which a call with no option got a verdict. None for an op that is unsupported.
OpCoverage = frozenset[tuple[str, str]] | None
# By backend, and then by op.
Coverage = dict[str, dict[str, OpCoverage]]


def as_rows(coverage: Coverage, planned: Collection[tuple[str, Any]]) -> Iterator[list[Any]]:
    """For the `planned` backends and ops, in the form in which a run keeps its baseline's cases."""
    for backend, ops in coverage.items():
        for op, pairs in sorted(ops.items()):
            if (backend, op) in planned:
                yield [backend, op, "values", "", "", False, "", "unsupported" if pairs is None else "pass"]
                yield from ([backend, op, "values", *pair, True, "", "pass"] for pair in sorted(pairs or ()))

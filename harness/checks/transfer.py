"""The transfer check: with its inputs on the device, a call should move nothing to or from the host."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from harness.checks.base import Check
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Kind, Measure, Verdict
from harness.core.text import count, one_line
from harness.known.entries import FailedCall

_SHAPE = re.compile(r"\w\[([\d, ]*)\]|shape=\(([\d, ]*)\)")
_NAMED = 3


@dataclass(frozen=True)
class Transfer:
    """One copy between the host and the device."""

    # As JAX describes it.
    text: str

    @property
    def shape(self) -> tuple[int, ...]:
        match = _SHAPE.search(self.text)
        return tuple(map(int, re.findall(r"\d+", match[1] or match[2] or ""))) if match else ()

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def category(self) -> str:
        return "callback" if self.text.endswith("_callback") else "array" if self.shape else "scalar"


def _describe(direction: str, total: int, moved: Sequence[Transfer], chosen: Array) -> Failure:
    own = [transfer for transfer, is_chosen in zip(moved, chosen, strict=True) if is_chosen]
    texts = list(
        dict.fromkeys(re.sub(r"^aval=ShapedArray\((.*)\)$", r"\1", each.text) for each in own if each.text)
    )
    shown = "; ".join(texts[:_NAMED] + ["..."] * (len(texts) > _NAMED))
    category = own[0].category
    detail = f"{direction} transfer of {count(len(own), category)} ({shown})"
    if category == "callback":
        detail = f"the compiled function calls back to the host ({shown})"
    # What the reproducer lets pass: the transfers that are on record, or are another finding's.
    measure = Measure("transfers", total, total - len(own))
    return Failure("transfer", f"{direction} {category}", one_line(detail), measure=measure)


class TransferCheck(Check):
    """Fails a call that JAX's transfer guard reports."""

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        measured = self._measurements(case, arrays, self._run(case, arrays, expecting))
        moved = [Transfer(text) for text in measured["moved"]]
        failures = []
        for category in sorted({transfer.category for transfer in moved}):
            own = [transfer for transfer in moved if transfer.category == category]
            seen = FailedCall(case, arrays, case.dtype, got=own)
            describe = partial(_describe, case.probe, len(moved), own)
            failures += self.entries.classify(seen, np.ones(len(own), bool), describe)
        return Verdict("fail", failures=tuple(failures)) if failures else Verdict("pass")

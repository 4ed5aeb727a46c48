"""The placement check: a result should land on the device that its inputs are on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from harness.checks.base import Check
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Kind, Measure, Verdict
from harness.core.text import one_line
from harness.known.entries import FailedCall

_HOW = {"committed": "committed to", "default_device": "made under default_device on"}


@dataclass(frozen=True)
class Landing:
    """Where one result is."""

    device: str
    size: int
    # Whether tracing shows that it depends on no input's values. Only asked of committed inputs.
    is_constant: bool


def _describe(case: Case, device: str, strays: Sequence[Landing], chosen: Array) -> Failure:
    places = [stray.device for stray, is_chosen in zip(strays, chosen, strict=True) if is_chosen]
    cause, inputs = case.probe, f"its inputs were {_HOW[case.probe]} {device}"
    if all(data.static or data.weak for data in case.inputs):
        cause, inputs = "created", f"the default device is {device}"
    # However the inputs were placed, a result on the host is one fault.
    cause = "host" if "the host" in places else cause
    detail = one_line(f"the result lands on {places[0]} though {inputs}")
    return Failure(
        "placement", cause, detail, measure=Measure("strays", len(strays), len(strays) - len(places))
    )


class PlacementCheck(Check):
    """Fails a call that leaves a result on another device than it should."""

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        measured = self._measurements(case, arrays, self._run(case, arrays, expecting))
        results = enumerate(measured["results"])
        landings = [Landing(device, size, k in measured["constant"]) for k, (device, size) in results]
        if not landings:
            return Verdict("undecided", "the call returns no array")
        if not (strays := [landing for landing in landings if landing.device != measured["device"]]):
            return Verdict("pass")
        seen = FailedCall(case, arrays, case.dtype, got=strays)
        describe = partial(_describe, case, measured["device"], strays)
        return Verdict(
            "fail", failures=tuple(self.entries.classify(seen, np.ones(len(strays), bool), describe))
        )

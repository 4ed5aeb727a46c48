"""The data that the page unpacks on opening: enough to draw and filter the matrix and the findings."""

import itertools
import string
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from harness.core import dtypes
from harness.core.finding import Finding
from harness.core.modes import ALL_MODES
from harness.core.probes import CHECK_OF
from harness.core.text import printable
from harness.report.culprits import Diagnosis
from harness.report.support import STATES, Support, ops_of
from harness.spec.backend import Backend
from harness.spec.op import OpSpec
from harness.store.run import Run

_DTYPES = dtypes.in_reading_order(dtypes.DEFAULT)
_LETTERS = {state.name: letter for state, letter in zip(STATES, string.ascii_lowercase, strict=False)}
# For a dtype or mode that the op does not have.
_NO_SUCH_CALL = " "


def _in_order(known: Sequence[str], seen: Iterable[str]) -> list[str]:
    return [*known, *sorted(set(seen).difference(known))]


def _letter(each: Support, spec: OpSpec | None, backend: Backend, dtype: str, mode: str) -> str:
    if state := each.cells.get((dtype, mode)):
        return _LETTERS[state]
    if spec is None or dtype not in spec.dtypes or mode not in spec.modes_for([dtype]):
        return _NO_SUCH_CALL
    lacks = dtype not in backend.dtypes or not backend.has_mode(mode) or each.state == "unsupported"
    return _LETTERS["unsupported" if lacks else "not-run"]


def _finding(run: Run, finding: Finding, suspects: Sequence[str]) -> dict[str, Any]:
    failure, entry = finding.failure, run.entries.get(finding.failure.entry)
    words = [
        finding.id,
        finding.message,
        finding.reason,
        failure.entry,
        entry.summary if entry else "",
        *suspects,
    ]
    return {
        "id": finding.id,
        "ops": ops_of(finding),
        "backend": finding.backend,
        "kind": failure.kind,
        "status": failure.status,
        "dtypes": finding.dtypes,
        "modes": finding.modes,
        "size": finding.case.size,
        "dtype": finding.case.dtype,
        "mode": finding.case.mode,
        "check": CHECK_OF.get(finding.case.probe, finding.case.probe),
        "cliff": finding.passes > 0,
        "text": printable(" ".join([*ops_of(finding), finding.backend, failure.kind, *words])).lower(),
    }


def index(run: Run, table: Sequence[Support], diagnosis: Diagnosis) -> dict[str, Any]:
    """An op's `grids` have a letter for each dtype and mode: `a` for the first state, `b` for the next."""
    keys = {key for each in table for key in each.cells}
    all_dtypes = _in_order(_DTYPES, (dtype for dtype, _ in keys))
    modes = _in_order(ALL_MODES, (mode for _, mode in keys))
    ops = []
    for name, group in itertools.groupby(table, lambda each: each.op):
        row, spec = list(group), run.specs.get(name)
        grids = [
            "".join(
                _letter(each, spec, run.backends[each.backend], *key)
                for key in itertools.product(all_dtypes, modes)
            )
            for each in row
        ]
        ops.append(
            {
                "name": name,
                "family": ((spec and spec.family) or "other").replace("_", " "),
                "unit": spec.unit if spec else "elements",
                "states": [each.state for each in row],
                "grids": grids,
            }
        )
    return {
        "states": [asdict(state) for state in STATES],
        "backends": list(run.backends),
        "offers": [[*backend.dtypes, *backend.modes] for backend in run.backends.values()],
        "dtypes": all_dtypes,
        "modes": modes,
        "ops": ops,
        "findings": [_finding(run, finding, diagnosis.suspects(finding)) for finding in run.findings],
    }

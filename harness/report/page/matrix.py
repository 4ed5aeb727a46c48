"""The data that the page unpacks on opening: enough to draw and filter the matrix and the findings."""

import itertools
import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from harness.core import dtypes
from harness.core.finding import Finding
from harness.core.impact import impact_of
from harness.core.modes import ALL_MODES
from harness.core.probes import CHECK_OF
from harness.core.text import printable
from harness.report.culprits import Diagnosis
from harness.report.support import STATES, Cell, Support, asked_of, ops_of
from harness.spec.op import OpSpec
from harness.store.run import Run

_DTYPES = dtypes.in_reading_order(dtypes.DEFAULT)
_LETTERS = {state.name: letter for state, letter in zip(STATES, string.ascii_lowercase, strict=False)}
# For a dtype or mode that the op does not have.
_NO_SUCH_CALL = " "
# What people search for.
_ALSO_CALLED = {
    "SIGSEGV": "segfault segmentation fault",
    "SIGABRT": "abort",
    "timeout": "hang hangs",
    "oom": "out of memory",
    "mismatch": "wrong result",
    "error": "exception raises",
}
# JSON has no infinity.
_LARGEST = 1e308


def _in_order(known: Sequence[str], seen: Iterable[str]) -> list[str]:
    return [*known, *sorted(set(seen).difference(known))]


def _letter(each: Support, spec: OpSpec | None, dtype: str, mode: str) -> str:
    if cell := each.cells.get((dtype, mode)):
        return _LETTERS[cell.state]
    return (
        _LETTERS["not-run"]
        if spec and dtype in spec.dtypes and mode in spec.modes_for([dtype])
        else _NO_SUCH_CALL
    )


def _finding(run: Run, finding: Finding, suspects: Sequence[str], rows: Sequence[Support]) -> dict[str, Any]:
    """`rows` are those of its ops."""
    failure, entry = finding.failure, run.entries.get(finding.failure.entry)
    words = [
        finding.id,
        finding.message,
        finding.reason,
        failure.entry,
        entry.summary if entry else "",
        *suspects,
        _ALSO_CALLED.get(failure.kind, ""),
        _ALSO_CALLED.get(failure.cause, ""),
        str(finding.case.size),
    ]
    text = printable(" ".join([*ops_of(finding), finding.backend, failure.kind, *words])).lower()
    return {
        "id": finding.id,
        "ops": ops_of(finding),
        "backend": finding.backend,
        "kind": failure.kind,
        "status": failure.status,
        "dtypes": finding.dtypes,
        "impact": impact_of(finding),
        "pairs": {
            row.op: [pair for pair, cell in row.cells.items() if finding.id in cell.findings] for row in rows
        },
        "point": failure.point and [min(number, _LARGEST) for number in failure.point],
        "size": finding.case.size,
        "dtype": finding.case.dtype,
        "mode": finding.case.mode,
        "check": CHECK_OF.get(finding.case.probe, finding.case.probe),
        "cliff": finding.passes > 0,
        "text": re.sub(r"(?<=\d),(?=\d{3}\b)", "", text),
    }


def index(run: Run, table: Sequence[Support], diagnosis: Diagnosis) -> dict[str, Any]:
    """An op's `grids` have a letter for each dtype and mode: `a` for the first state, `b` for the next.

    Its `sizes` have the largest that passed, by the letter's place.
    """
    keys = {key for each in table for key, cell in each.cells.items() if cell != Cell("unsupported")}
    keys |= set(zip(run.groups["dtype"], run.groups["mode"], strict=True))
    all_dtypes = _in_order(_DTYPES, (dtype for dtype, _ in keys))
    modes = _in_order(ALL_MODES, (mode for _, mode in keys))
    pairs, ops = list(itertools.product(all_dtypes, modes)), []
    rows = {(each.backend, each.op): each for each in table}
    for name, group in itertools.groupby(table, lambda each: each.op):
        row, spec = list(group), run.specs.get(name)
        grids = ["".join(_letter(each, spec, *pair) for pair in pairs) for each in row]
        sizes = [
            {at: cell.size for at, pair in enumerate(pairs) if (cell := each.cells.get(pair)) and cell.size}
            for each in row
        ]
        ops.append(
            {
                "name": name,
                "family": ((spec and spec.family) or "other").replace("_", " "),
                "unit": spec.unit if spec else "elements",
                "states": [each.state for each in row],
                "grids": grids,
                "sizes": sizes,
            }
        )
    return {
        "states": [asdict(state) for state in STATES],
        "backends": list(run.backends),
        "offers": [asked_of(run, backend) for backend in run.backends.values()],
        "dtypes": all_dtypes,
        "modes": modes,
        "ops": ops,
        "findings": [
            _finding(run, each, diagnosis.suspects(each), [rows[each.backend, op] for op in ops_of(each)])
            for each in run.findings
        ],
    }

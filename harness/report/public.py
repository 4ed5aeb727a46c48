"""Writes the page and the CSV that a vendor can publish: what works, by dtype and mode.

They hold only names, versions, plain words and sizes. No message, path, setting or output of a backend is
read here.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass, fields
from pathlib import Path

import pandas as pd

from harness.core.dtypes import in_reading_order
from harness.core.errors import RunError
from harness.core.finding import Finding
from harness.core.modes import ALL_MODES
from harness.report import spreadsheet
from harness.report.culprits import Evidence
from harness.report.op_support import op_support
from harness.report.page.templating import environment
from harness.report.summary import Summary
from harness.report.support import Cell, Support, asked_of
from harness.store.folder import PUBLIC_CSV, PUBLIC_PAGE, write_whole
from harness.store.run import Run

FUNCTION, OP = "function", "StableHLO op"
# Each word, gravest first, with its sign and its meaning.
WORDS = {
    "crashes": ("✕", "A call ended the process."),
    "hangs": ("✕", "A call did not return in time."),
    "runs out of memory": ("✕", "A call needed more memory than it was given."),
    "wrong results": ("✕", "A result was further from the right one than rounding explains."),
    "raises an error": ("✕", "A valid call raised an error."),
    "has a fault": ("✕", "A call failed in another way, such as by leaking memory."),
    "may fail at large sizes": (
        "?",
        "It worked up to the size shown, and fails above that in another dtype or mode.",
    ),
    "not supported": ("⊘", "The backend says that it lacks this."),
    "partly supported": ("◐", "Some calls work, and the backend says that it lacks the others."),
    "works as in JAX": ("≈", "It differs from NumPy only as documented, or as JAX on a CPU does too."),
    "works": ("✓", "Every call that was tried was right, up to the size shown."),
    "blocked by another op": ("·", "It was met only beside an op that fails or is not supported."),
    "not tested": ("·", "No call got a verdict."),
}
_OF_KINDS = dict(zip(("crash", "timeout", "oom", "mismatch", "error"), WORDS, strict=False))
_OF_STATES = {
    "unsupported": "not supported",
    "small": "may fail at large sizes",
    "partial": "partly supported",
    "intended": "works as in JAX",
    "known": "works as in JAX",
    "pass": "works",
    "blocked": "blocked by another op",
}


@dataclass(frozen=True)
class Row:
    """One function or op, in one dtype and mode."""

    backend: str
    version: str
    kind: str
    name: str
    dtype: str
    mode: str
    result: str
    # In a call that passed.
    largest_size: int


def _failure_word(findings: list[Finding]) -> str:
    return min(
        (_OF_KINDS.get(f.failure.kind, "has a fault") for f in findings), key=[*WORDS].index, default=""
    )


def _function_word(each: Support, cell: Cell) -> str:
    own = [f for f in each.findings if f.id in cell.findings and not f.failure.is_on_record]
    unnamed = "has a fault" if cell.state in ("new", "fail") else _OF_STATES.get(cell.state, "not tested")
    return _failure_word(own) or unnamed


def _functions(run: Run, summary: Summary) -> Iterator[Row]:
    """A dtype or mode that the backend lacks altogether has no rows, unless it refused that dtype."""
    asked = {name: set(asked_of(run, backend)) for name, backend in run.backends.items()}
    for each in summary.table:
        for (dtype, mode), cell in sorted(each.cells.items()):
            if cell.state != "unsupported" or asked[each.backend].issuperset((dtype, mode)):
                names = each.backend, run.backends[each.backend].title, FUNCTION, each.op
                yield Row(*names, dtype, mode, _function_word(each, cell), cell.size)


def _ops(evidence: Evidence, summary: Summary, version: str) -> Iterator[Row]:
    """An op's word for a dtype holds in each mode that met it there, as the compiler is the same."""
    sizes = defaultdict[tuple[str, str], dict[str, int]](dict)
    for signature in evidence.signatures:
        for use in signature.uses:
            own, size = sizes[use[:2]], use.size if evidence.has_passed(signature) else 0
            own[signature.mode] = max(size, own.get(signature.mode, 0))
    failures = {culprit.op: _failure_word(culprit.findings) for culprit in evidence.culprits}
    for row in (row for row in op_support(summary.diagnosis) if row.backend == evidence.backend):
        for dtype, cell in row.dtypes.items():
            state = "partial" if cell.state == "unsupported" and cell.size else cell.state
            word = failures[row.op] if state == "fail" else _OF_STATES.get(state, "not tested")
            for mode, size in sorted(sizes[row.op, dtype].items()):
                if size or word != "works":
                    yield Row(row.backend, version, OP, row.op, dtype, mode, word, size)


def rows_of(run: Run, summary: Summary) -> list[Row]:
    ops = (_ops(each, summary, run.backends[each.backend].title) for each in summary.diagnosis.evidence)
    return [*_functions(run, summary), *itertools.chain(*ops)]


def _page(run: Run, summary: Summary, rows: list[Row]) -> str:
    # By backend and kind, and then by name, dtype and word: the modes, each with its size.
    tables = defaultdict[tuple[str, str], dict[str, dict[str, dict[str, list[Row]]]]](dict)
    for row in sorted(
        rows, key=lambda row: (row.name, [*WORDS].index(row.result), ALL_MODES.index(row.mode))
    ):
        cell = tables[row.backend, row.kind].setdefault(row.name, {}).setdefault(row.dtype, {})
        cell.setdefault(row.result, []).append(row)
    columns = {
        key: in_reading_order(d for cells in table.values() for d in cells) for key, table in tables.items()
    }
    return (
        environment()
        .get_template("public.html.j2")
        .render(
            backends={name: f"{each.title} on {each.platform}" for name, each in run.backends.items()},
            started=run.facts["started"],
            profile=run.facts["profile"],
            version=run.facts["harness"],
            is_complete=not summary.gaps,
            tables=tables,
            columns=columns,
            words=WORDS,
            kinds=(OP, FUNCTION),
        )
    )


def write_public(run: Run, summary: Summary) -> list[Path]:
    rows = rows_of(run, summary)
    frame = pd.DataFrame(map(astuple, rows), columns=[field.name for field in fields(Row)])
    texts = {PUBLIC_PAGE: _page(run, summary, rows), PUBLIC_CSV: spreadsheet.render(frame)}
    try:
        for name, text in texts.items():
            write_whole(run.folder / name, text)
    except OSError as error:
        raise RunError(f"cannot write the public report in {run.folder}: {error.strerror}") from error
    return [run.folder / name for name in texts]

"""The support table of StableHLO ops: one word for each op on each backend, and for each of its dtypes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from harness.core.dtypes import in_reading_order
from harness.core.lowering import CUSTOM_CALL
from harness.report.culprits import Culprit, Diagnosis, Evidence
from harness.spec.lowerings import stablehlo_ops

# Gravest first, with what each means.
OP_STATES = {
    "fail": "It is the culprit of a finding.",
    "unsupported": "The backend refuses it, in some or all of its forms.",
    "pass": "Signatures that have it passed.",
    "blocked": "It was met only beside an op that fails or is unsupported.",
    "not-run": "No signature that has it got a verdict.",
}


@dataclass(frozen=True)
class Cell:
    """How an op fared in one dtype."""

    state: str
    # The most elements that it had in a signature that passed.
    size: int


@dataclass(frozen=True)
class OpSupport:
    """One row of the table."""

    backend: str
    op: str
    state: str
    # The functions that fail or are unsupported because of it.
    blocks: int
    # Where it was met.
    dtypes: dict[str, Cell]
    # For a custom call: the targets that were met.
    targets: list[str]


def _gravest(states: Iterable[str]) -> str:
    return min(states, key=[*OP_STATES].index, default="not-run")


def _culprit_states(culprit: Culprit) -> Iterator[tuple[str, str]]:
    yield from ((dtype, "fail") for dtype in culprit.failing)
    yield from ((use.dtype, "unsupported") for _, use in culprit.refused)


def _rows(evidence: Evidence) -> Iterator[OpSupport]:
    states = defaultdict[str, dict[str, set[str]]](lambda: defaultdict(set))
    targets = defaultdict(set)
    for signature in evidence.signatures:
        failed = "blocked" if evidence.has_failed(signature) else "not-run"
        state = "pass" if evidence.has_passed(signature) else failed
        for use in signature.uses:
            states[use.op][use.dtype].add(state)
            targets[use.op].update([use.form] if use.op == CUSTOM_CALL else [])
    culprits = {culprit.op: culprit for culprit in evidence.culprits}
    for op, culprit in culprits.items():
        for dtype, state in _culprit_states(culprit):
            states[op][dtype].add(state)
    for op in sorted({*stablehlo_ops(), *states}):
        cells = {
            dtype: Cell(_gravest(states[op][dtype]), evidence.reached.get((op, dtype), 0))
            for dtype in in_reading_order(states[op])
        }
        blocks = len(culprits[op].functions) if op in culprits else 0
        state = _gravest(cell.state for cell in cells.values())
        yield OpSupport(evidence.backend, op, state, blocks, cells, sorted(targets[op]))


def op_support(diagnosis: Diagnosis) -> list[OpSupport]:
    """For every op, on each backend that takes StableHLO."""
    return [row for evidence in diagnosis.evidence for row in _rows(evidence)]

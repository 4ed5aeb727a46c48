"""The table of states: one word for each op on each backend, and for each of its dtypes and modes.

Every view and file takes its words from here. A cell claims only what was measured in that dtype and mode:
by a planned case, or by the calls that minimised a finding and looked for its limits.
"""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache

import pandas as pd

from harness.core import dtypes, traits
from harness.core.finding import VERDICTS, Finding
from harness.core.modes import ALL_MODES
from harness.core.reasons import Reason
from harness.spec.backend import Backend
from harness.spec.op import OpSpec
from harness.store.run import Run

Pair = tuple[str, str]


@dataclass(frozen=True)
class State:
    """One of the words that the table uses."""

    name: str
    label: str
    # Tells it from the others without colour.
    sign: str
    meaning: str


# Gravest first. The statuses of findings and the verdicts on cases are among them.
STATES = (
    State("new", "fail (new)", "✕", "It has a finding that is not on record."),
    State("known", "fail (known)", "!", "It has a fault that is on record, and no new one."),
    State("fail", "fail", "✗", "Cases failed, and the run does not say under which finding."),
    State(
        "small",
        "too small to tell",
        "↓",
        "It passed, but only below the size at which the op fails elsewhere.",
    ),
    State("intended", "as intended", "≈", "It differs from NumPy only as documented."),
    State("unfinished", "partly run", "…", "What ran did not fail, but some of its jobs were left."),
    State("partial", "pass in part", "◐", "Some calls passed, and others are unsupported."),
    State("pass", "pass", "✓", "Cases got a verdict, and none failed."),
    State("unsupported", "unsupported", "⊘", "The backend refused every call that was tried."),
    State("undecided", "undecided", "?", "Cases ran, and none got a verdict."),
    State("skipped", "skipped", "»", "Its cases would only have repeated a finding."),
    State("elsewhere", "in another shard", "→", "Its jobs were dealt to other shards."),
    State("not-run", "not run", "·", "No case ran."),
)
FAILING = ("new", "known", "fail")


@dataclass(frozen=True)
class Cell:
    """How an op fared in one dtype and mode."""

    state: str
    # The most elements in a case whose values passed; 0 if none did.
    size: int = 0
    # The ids of the findings that were seen here.
    findings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Support:
    """One row of the table."""

    backend: str
    op: str
    state: str
    # By dtype and mode. One that is missing was not run, or is no call of the op.
    cells: dict[Pair, Cell]
    findings: list[Finding]


@dataclass
class _Evidence:
    """What was measured in one cell."""

    states: set[str] = field(default_factory=set)
    # By probe: the largest size that passed.
    passed: dict[str, int] = field(default_factory=dict)
    findings: set[str] = field(default_factory=set)

    def note_pass(self, probe: str, size: int) -> None:
        self.states.add("pass")
        self.passed[probe] = max(size, self.passed.get(probe, 0))

    def falls_short_of(self, finding: Finding) -> bool:
        """Whether the finding's fault begins at a size that no pass here has reached."""
        case = finding.case
        has_threshold = traits.LARGE in finding.needs or (finding.provisional and case.size > traits.SMALL)
        if not has_threshold or finding.failure.status == "intended":
            return False
        return self.passed.get(case.probe, 0 if case.probe == "values" else case.elements) < case.elements


def ops_of(finding: Finding) -> tuple[str, ...]:
    return finding.case.op, *finding.other_ops


def gravest(names: Collection[str]) -> str:
    """The state of several cases or cells, from theirs."""
    state = next((state.name for state in STATES if state.name in names), "not-run")
    return "partial" if state == "pass" and "unsupported" in names else state


def _findings_by_op(run: Run) -> dict[tuple[str, str], list[Finding]]:
    findings = defaultdict(list)
    for finding in run.findings:
        for op in ops_of(finding):
            findings[finding.backend, op].append(finding)
    return findings


def case_states(run: Run) -> pd.Series:
    """Each group's verdict, with the status of its findings in place of `fail`."""
    findings, states = _findings_by_op(run), run.groups["verdict"].astype(object)

    def state(backend: str, op: str, probe: str, ids: str) -> str:
        own = findings[backend, op]
        if named := {finding.failure.status for finding in own if finding.id in ids.split()}:
            return gravest(named)
        # A ladder or a sequence of calls fails as a whole, and its cases name no finding.
        possible = {finding.failure.status for finding in own if finding.case.probe == probe}
        return possible.pop() if len(possible) == 1 else "fail"

    failed = run.groups[states == "fail"][["backend", "op", "probe", "findings"]]
    states.loc[failed.index] = list(itertools.starmap(cache(state), failed.to_numpy()))
    return states


def _of_cases(run: Run) -> dict[tuple[str, str], dict[Pair, _Evidence]]:
    """By backend and op."""
    keys = ["backend", "op", "dtype", "mode", "probe", "state", "findings"]
    rows = run.groups.assign(state=case_states(run)).groupby(keys)["size"].max().reset_index().to_numpy()
    checked = {(row[0], row[1]) for row in rows if row[5] not in VERDICTS[2:]}
    table = defaultdict[tuple[str, str], dict[Pair, _Evidence]](lambda: defaultdict(_Evidence))
    for backend, op, dtype, mode, probe, state, ids, size in rows:
        # That a backend cannot show its transfers says nothing of its support for an op that was checked.
        if probe == "values" or state != "unsupported" or (backend, op) not in checked:
            seen = table[backend, op][dtype, mode]
            seen.states.add(state)
            seen.findings.update(ids.split())
            if state in ("pass", "intended"):
                seen.note_pass(probe, int(size))
    return table


def _add_triage(cells: dict[Pair, _Evidence], finding: Finding) -> None:
    """A minimised case is tried in other dtypes and modes, which the plan need not have had."""
    for pair in finding.pairs:
        cells[pair].states.add(finding.failure.status)
        cells[pair].findings.add(finding.id)
    for witness in finding.witnesses if finding.failure.status == "new" else ():
        if witness.rules_out:
            cells[witness.recipe.dtype, witness.recipe.mode].note_pass(finding.case.probe, witness.size)


def asked_of(run: Run, backend: Backend) -> list[str]:
    """The dtypes and modes that count in an op's state: those that it has, and the dtypes that it refused."""
    selected = run.facts.get("dtypes") or dtypes.DEFAULT
    refused = (dtype for dtype in backend.refused_dtypes if dtype in selected)
    return [*backend.dtypes, *refused, *backend.all_modes]


def _lacked(spec: OpSpec, backend: Backend, *, is_missing: bool) -> Iterator[Pair]:
    """The op's calls that the backend cannot make, as it has no such function, dtype or mode."""
    for dtype in spec.dtypes:
        for mode in spec.modes_for([dtype]):
            if is_missing or dtype not in backend.dtypes or not backend.has_mode(mode):
                yield dtype, mode


def _cell(seen: _Evidence, findings: list[Finding]) -> Cell:
    state = gravest(seen.states)
    if state in ("pass", "partial", "intended") and any(map(seen.falls_short_of, findings)):
        state = "small"
    own = tuple(finding.id for finding in findings if finding.id in seen.findings)
    return Cell(state, seen.passed.get("values", 0), own)


def support(run: Run) -> list[Support]:
    """For every op and backend, by op."""
    evidence, findings, coverage = _of_cases(run), _findings_by_op(run), run.coverage
    for finding in run.findings:
        _add_triage(evidence[finding.backend, finding.case.op], finding)
    left = set(map(tuple, coverage[coverage["jobs_left"] > 0][["backend", "op"]].to_numpy()))
    absent = run.groups[run.groups["reason"] == Reason.NO_SUCH_FUNCTION]
    missing = set(zip(absent["backend"], absent["op"], strict=True))
    # An op that is only a part of a chain or a model was never due to be run by itself.
    planned = set(run.specs).difference(*(spec.parts for spec in run.specs.values()))
    ops = sorted({*planned, *coverage["op"], *(op for _, op in [*evidence, *findings])})
    asked = {name: set(asked_of(run, backend)) for name, backend in run.backends.items()}
    table = []
    for op, backend in itertools.product(ops, run.backends):
        key, own = (backend, op), findings[backend, op]
        cells = {pair: _cell(seen, own) for pair, seen in evidence[key].items()}
        states = {finding.failure.status for finding in own} | {cell.state for cell in cells.values()}
        is_missing = key in missing and states == {"unsupported"}
        for pair in (
            _lacked(run.specs[op], run.backends[backend], is_missing=is_missing) if op in run.specs else ()
        ):
            cells.setdefault(pair, Cell("unsupported"))
            if "pass" in states and asked[backend].issuperset(pair):
                states.add("unsupported")
        state = gravest(states)
        if state not in FAILING and key in run.elsewhere:
            state = "elsewhere"
        elif state not in (*FAILING, "not-run") and key in left:
            state = "unfinished"
        table.append(Support(backend, op, state, cells, own))
    return table


def pairs_by_finding(table: Collection[Support]) -> dict[str, list[Pair]]:
    """By id: the dtypes and modes in which the finding was seen, in any of its ops."""
    pairs = defaultdict[str, set[Pair]](set)
    for pair, cell in (item for each in table for item in each.cells.items()):
        for name in cell.findings:
            pairs[name].add(pair)
    return defaultdict(list, {name: sorted(own) for name, own in pairs.items()})


def pairs_text(pairs: Collection[Pair]) -> str:
    """As in "float32, int32 (eager, jit); int8 (vmap)"."""
    by_modes = defaultdict(list)
    for dtype in dtypes.in_reading_order(dtype for dtype, _ in pairs):
        by_modes[", ".join(mode for mode in ALL_MODES if (dtype, mode) in pairs)].append(dtype)
    return "; ".join(f"{', '.join(dtypes.by_group(tuple(own)))} ({modes})" for modes, own in by_modes.items())

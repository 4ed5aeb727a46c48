"""The support table: one word for how an op fared on a backend, and for each of its dtypes and modes."""

import itertools
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import pandas as pd

from harness.core.finding import VERDICTS, Finding
from harness.core.modes import takes
from harness.store.run import Run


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
    State("intended", "as intended", "≈", "It differs from NumPy only as documented."),
    State("unfinished", "partly run", "…", "What ran did not fail, but some of its jobs were left."),
    State("partial", "pass in part", "◐", "Some cases passed, and the others are unsupported."),
    State("pass", "pass", "✓", "Cases got a verdict, and none failed."),
    State("unsupported", "unsupported", "⊘", "The backend lacks it."),
    State("undecided", "undecided", "?", "Cases ran, and none got a verdict."),
    State("skipped", "skipped", "»", "Its cases would only have repeated a finding."),
    State("elsewhere", "in another shard", "→", "Its jobs were dealt to other shards."),
    State("not-run", "not run", "·", "No case ran."),
)
_FAILING = ("new", "known", "fail")


@dataclass(frozen=True)
class Support:
    """One row of the table."""

    backend: str
    op: str
    state: str
    # By dtype and mode, where cases ran.
    cells: dict[tuple[str, str], str]
    findings: list[Finding]


def ops_of(finding: Finding) -> tuple[str, ...]:
    return finding.case.op, *finding.other_ops


def _gravest(names: Collection[str]) -> str:
    """The state of several cases, from theirs."""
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
            return _gravest(named)
        # A ladder or a sequence of calls fails as a whole, and its cases name no finding.
        possible = {finding.failure.status for finding in own if finding.case.probe == probe}
        return possible.pop() if len(possible) == 1 else "fail"

    failed = run.groups[states == "fail"][["backend", "op", "probe", "findings"]]
    states.loc[failed.index] = list(itertools.starmap(cache(state), failed.to_numpy()))
    return states


def _cells(run: Run) -> dict[tuple[str, str], dict[tuple[str, str], set[str]]]:
    """The states of the cases, by backend and op, and then by dtype and mode."""
    cases = run.groups[["backend", "op", "dtype", "mode", "probe"]].assign(state=case_states(run))
    rows = cases.drop_duplicates().to_numpy()
    checked = {(row[0], row[1]) for row in rows if row[-1] not in VERDICTS[2:]}
    table: dict[tuple[str, str], dict[tuple[str, str], set[str]]] = defaultdict(lambda: defaultdict(set))
    for backend, op, dtype, mode, probe, state in rows:
        # That a backend cannot show its transfers says nothing of its support for an op that was checked.
        if probe == "values" or state != "unsupported" or (backend, op) not in checked:
            table[backend, op][dtype, mode].add(state)
    for finding in run.findings:
        for mode in _modes_of_smallest(finding):
            table[finding.backend, finding.case.op][finding.case.dtype, mode].add(finding.failure.status)
    return table


def _modes_of_smallest(finding: Finding) -> list[str]:
    """A minimised case is tried in every mode, which the planned cases of its dtype need not have been."""
    if finding.recipe is None:
        return [finding.case.mode]
    return [mode for mode in finding.modes if takes(mode, finding.case.dtype)]


def support(run: Run) -> list[Support]:
    """For every op and backend, by op."""
    cells, findings, coverage = _cells(run), _findings_by_op(run), run.coverage
    left = set(map(tuple, coverage[coverage["jobs_left"] > 0][["backend", "op"]].to_numpy()))
    # An op that is only a part of a chain or a model was never due to be run by itself.
    planned = set(run.specs).difference(*(spec.parts for spec in run.specs.values()))
    ops = sorted({*planned, *coverage["op"], *(op for _, op in [*cells, *findings])})
    table = []
    for op, backend in itertools.product(ops, run.backends):
        own, seen = findings[backend, op], cells[backend, op]
        state = _gravest({finding.failure.status for finding in own}.union(*seen.values()))
        if state not in _FAILING and (backend, op) in run.elsewhere:
            state = "elsewhere"
        elif state not in (*_FAILING, "not-run") and (backend, op) in left:
            state = "unfinished"
        table.append(Support(backend, op, state, {key: _gravest(names) for key, names in seen.items()}, own))
    return table

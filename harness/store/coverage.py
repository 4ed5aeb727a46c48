"""A stored run's coverage, for the expectations file."""

from collections.abc import Collection

import pandas as pd

from harness.core.coverage import Coverage, OpCoverage
from harness.store.run import Run

_PAIR = ["dtype", "mode"]


def _pairs(cases: pd.DataFrame) -> frozenset[tuple[str, str]]:
    return frozenset(cases[_PAIR].itertuples(index=False, name=None))


def _updated(old: OpCoverage, cases: pd.DataFrame, *, lacks: Collection[str], drops: bool) -> OpCoverage:
    decided, refused = (
        cases[cases["verdict"].isin(["pass", "fail"])],
        cases[cases["verdict"] == "unsupported"],
    )
    # A pair that is unsupported in some calls may be so in all that another seed draws.
    gone = _pairs(refused) | {pair for pair in old or () if not set(pair).isdisjoint(lacks)}
    kept = (old or frozenset()) - gone if drops else old
    if decided.empty:
        return None if drops and not kept else kept
    return (kept or frozenset()) | (_pairs(decided[decided["bare"].astype(bool)]) - gone)


def with_coverage_of(run: Run, before: Coverage, *, drops: bool) -> Coverage:
    """`before`, with what the run adds to it. Only if it `drops` does that take in what the run lost."""
    cases = run.planned[run.planned["probe"] == "values"]
    cases = cases[cases["verdict"].isin(["pass", "fail", "unsupported"])]
    coverage = {backend: dict(ops) for backend, ops in before.items()}
    for (backend, op), rows in cases.groupby(["backend", "op"]):
        ops, lacks = coverage.setdefault(str(backend), {}), run.backends[str(backend)].lacks
        is_gone = drops and not run.is_filtered and (rows["verdict"] == "unsupported").all()
        ops[str(op)] = None if is_gone else _updated(ops.get(str(op)), rows, lacks=lacks, drops=drops)
    for name, backend in run.backends.items() if drops else ():
        for op, pairs in coverage.get(name, {}).items():
            coverage[name][op] = pairs and frozenset(p for p in pairs if set(p).isdisjoint(backend.lacks))
    return coverage

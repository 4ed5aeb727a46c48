"""A stored run as the baseline of another: its findings as expected faults, and the cases that it decided."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from harness.core import dtypes, traits
from harness.core.case import MODES
from harness.core.errors import UsageError
from harness.core.expected import Bound, Expected, input_key
from harness.core.finding import RUNAWAY, Finding
from harness.engine.bounding import can_be_bounded, has_an_edge
from harness.store.run import Run
from harness.store.schema import BASELINE


def aligned(run: Run, backends: Collection[str]) -> Run:
    """`run`, to be compared with a run of these backends. One stands for one, whatever their names."""
    if run.decided.empty:
        raise UsageError(f"{run.folder} checked nothing, so nothing can be compared with it")
    if not set(run.backends).isdisjoint(backends):
        return run
    if len(run.backends) != 1 or len(backends) != 1:
        raise UsageError(f"{run.folder} has none of these backends; it has {', '.join(run.backends)}")
    (name,), (backend,) = backends, run.backends.values()
    findings = [replace(finding.as_new(), backend=name) for finding in run.findings]
    ids = {old.id: new.id for old, new in zip(run.findings, findings, strict=True)}
    linked = run.cases["findings"].map(lambda text: " ".join(ids.get(each, each) for each in text.split()))
    cases, jobs = run.cases.assign(backend=name, findings=linked), run.jobs.assign(backend=name)
    return replace(run, backends={name: backend}, findings=findings, cases=cases, jobs=jobs)


def is_repeatable(finding: Finding) -> bool:
    """Whether an input that passes once can be counted on never to show this fault."""
    failure = finding.failure
    is_noisy = failure.kind in RUNAWAY or failure.measure is not None or failure.grade == "inaccurate"
    return not is_noisy and traits.UNRELIABLE.isdisjoint(finding.needs)


def _bounds(finding: Finding) -> tuple[Bound, ...]:
    """Nothing was probed, so the size binds only in the dtype and mode where it was found."""
    anywhere = Bound(dtypes.ALL, MODES, traits.SMALL + 1 if traits.LARGE in finding.needs else 0)
    if not (finding.passes and has_an_edge(finding)):
        return (anywhere,)
    return Bound((finding.case.dtype,), (finding.case.mode,), finding.passes + 1), anywhere


def expected_of(run: Run) -> list[Expected]:
    passes = run.cases[(run.cases["verdict"] == "pass") & (run.cases["probe"] == "values")]
    passes = passes[passes["op"].isin({f.case.op for f in run.findings if f.failure.status != "intended"})]
    passed = {
        key: frozenset(map(input_key, rows["mode"], rows["fingerprint"]))
        for key, rows in passes.groupby(["backend", "op"])
    }
    expected = []
    for stored in (finding for finding in run.findings if finding.failure.status != "intended"):
        finding, op = stored.as_new(), stored.case.op
        if finding.failure.grade == "inaccurate" and run.specs[op].oracle.rule != "ulps":
            # Such an error grows with size, and the finding is of its smallest.
            finding = replace(finding, failure=replace(finding.failure, grade=""))
        is_bounded = can_be_bounded(finding)
        is_strict = is_bounded and is_repeatable(stored) and finding.case.probe == "values"
        own = passed.get((finding.backend, op), frozenset()) if is_strict else frozenset()
        bounds = _bounds(finding) if is_bounded else ()
        expected.append(Expected(stored.id, "baseline", finding, bounds, stored.reason, own))
    return expected


def rows_of(
    run: Run, own: Collection[tuple[str, Any]], planned: Collection[tuple[str, Any]]
) -> Iterable[Any]:
    """Every case of the `own` backends and ops, and one of each that no shard has `planned`."""
    cases = run.cases[run.cases["verdict"].isin(["pass", "fail", "unsupported"])]
    for key, rows in cases.sort_values("verdict").groupby(["backend", "op"]):
        if key in own or key not in planned:
            kept = rows[BASELINE].drop_duplicates()
            yield from (kept if key in own else kept[:1]).astype(object).itertuples(index=False, name=None)

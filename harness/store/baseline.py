"""A stored run as the baseline of another: its findings as expected faults, and the cases that it decided."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from harness.core import dtypes, traits
from harness.core.errors import UsageError
from harness.core.expected import Bound, ExpectedFault, input_key
from harness.core.finding import RUNAWAY, Finding
from harness.core.modes import ALL_MODES, BASIC_MODES, mode_info
from harness.store.cases import NOT_PLANNED, cases_with
from harness.store.run import Run, relinked
from harness.store.schema import BASELINE, opened
from harness.triage.bounding import has_an_edge
from harness.triage.spread import can_be_bounded

# A size that no case has.
_NEVER = 2**62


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
    return replace(
        run,
        backends={name: backend},
        findings=findings,
        groups=relinked(run.groups, ids).assign(backend=name),
        jobs=run.jobs.assign(backend=name),
        renamed=ids | {old: ids[new] for old, new in run.renamed.items()},
    )


def is_repeatable(finding: Finding) -> bool:
    """Whether an input that passes once can be counted on never to show this fault."""
    failure = finding.failure
    is_noisy = failure.kind in RUNAWAY or failure.measure is not None or failure.grade == "inaccurate"
    return not is_noisy and traits.UNRELIABLE.isdisjoint(finding.needs)


def ruled_out(finding: Finding) -> Iterable[Bound]:
    """The dtypes and modes that a witness shows to be free of the fault; up to its size, if size matters."""
    for witness in (each for each in finding.witnesses if each.rules_out):
        start = witness.size + 1 if traits.LARGE in finding.needs else _NEVER
        if witness.recipe.dtype != finding.case.dtype:
            yield Bound((witness.recipe.dtype,), BASIC_MODES, start)
        else:
            yield Bound(dtypes.ALL, (witness.recipe.mode,), start)


def _bounds(finding: Finding) -> tuple[Bound, ...]:
    """The size binds only in the dtype and mode where it was found.

    What was not tried is not held against it.
    """
    anywhere = Bound(dtypes.ALL, BASIC_MODES, traits.SMALL + 1 if traits.LARGE in finding.needs else 0)
    own = Bound((finding.case.dtype,), (finding.case.mode,), finding.passes + 1)
    return *([own] if finding.passes and has_an_edge(finding) else []), *ruled_out(finding), anywhere


def as_expected(run: Run, stored: Finding) -> ExpectedFault:
    finding, spec = stored.as_new(), run.specs[stored.case.op]
    failure = finding.failure
    if failure.grade == "inaccurate" and spec.oracle.rule != "ulps":
        # Such an error grows with size, and the finding is of its smallest.
        failure = replace(failure, grade="")
    if not run.links_every_failure and failure.assertion and not failure.cause.startswith("gradient"):
        # The first release did not tell a call's results apart.
        failure = replace(failure, result=failure.assertion.output or 0)
    # Another job may have met the fault where this finding's own job did not.
    witnesses = tuple(
        replace(each, rules_out=False)
        if each.recipe.dtype in finding.dtypes and each.recipe.mode in finding.modes
        else each
        for each in finding.witnesses
    )
    finding = replace(finding, failure=failure, witnesses=witnesses, module=None)
    return ExpectedFault(
        stored.id, "baseline", finding, _bounds(finding) if can_be_bounded(finding) else (), stored.reason
    )


def _was_absent(run: Run, expected: ExpectedFault) -> bool:
    """Whether the baseline shows that it did not have this fault."""
    old, recheck = expected.finding, run.rechecks.get(expected.id)
    if recheck:
        return recheck.presence == "fixed"
    case, cases = old.case, run.groups
    own = cases[(cases["backend"] == old.backend) & (cases["op"] == case.op) & (cases["probe"] == case.probe)]
    alike = own[(own["dtype"] == case.dtype) & (own["mode"] == case.mode) & own["bare"].astype(bool)]
    by_size_alone = (
        set(old.needs) <= {traits.LARGE} and traits.suffice(case, old.needs) and is_repeatable(old)
    )
    is_passed = ((alike["verdict"] == "pass") & (alike["size"] >= case.size)).any()
    return bool(by_size_alone and expected.bounds and is_passed and not (own["verdict"] == "fail").any())


def expected_with(run: Run, accepted: Sequence[ExpectedFault]) -> list[ExpectedFault]:
    """The `accepted` faults and the baseline's.

    A file excuses nothing that the baseline has evidence against.
    """
    inherited = {f.id: as_expected(run, f) for f in run.findings if f.failure.status != "intended"}
    both = []
    for each in accepted:
        twin = inherited.pop(each.id, None) or inherited.pop(each.finding.id, None)
        if twin or not _was_absent(run, each):
            both.append(replace(each, in_baseline=twin))
    return [*both, *inherited.values()]


def passed_inputs(run: Run, seed: int, ops: Collection[Any]) -> dict[tuple[str, str], frozenset[str]]:
    """By backend and op, each as `input_key` gives it. `seed` is that of the run that is held to them."""
    if not run.links_every_failure and run.reference:
        # There, a result that was the reference's passed, however wrong.
        return {}
    # A fingerprint leaves out which derivative is taken, and only the same seed takes the same.
    is_same = run.links_every_failure and run.facts["seed"] == seed
    modes = [mode for mode in ALL_MODES if is_same or not mode_info(mode).differentiates]

    def keys(rows: pd.DataFrame, verdict: str) -> frozenset[str]:
        own = rows[(rows["verdict"] == verdict) & (rows["probe"] == "values") & rows["mode"].isin(modes)]
        return frozenset(map(input_key, own["mode"], own["fingerprint"]))

    with run.reading_cases() as of_op:
        return {
            key: keys(of_op(*key), "pass") - keys(of_op(*key), "fail") for key in _ops(run) if key[1] in ops
        }


def _ops(run: Run) -> list[tuple[str, str]]:
    """Each with its backend."""
    return sorted(set(zip(run.groups["backend"], run.groups["op"], strict=True)))


def rows_of(
    run: Run, own: Collection[tuple[str, Any]], planned: Collection[tuple[str, Any]]
) -> Iterable[Any]:
    """Every case of the `own` backends and ops, and one of each that no shard has `planned`."""
    with run.reading_cases() as of_op:
        for key in (key for key in _ops(run) if key in own or key not in planned):
            rows = of_op(*key)
            rows = rows[
                rows["verdict"].isin(["pass", "fail", "unsupported"]) & ~rows["phase"].isin(NOT_PLANNED)
            ]
            kept = rows.sort_values("verdict")[BASELINE].drop_duplicates()
            yield from (kept if key in own else kept[:1]).astype(object).itertuples(index=False, name=None)


def held_to(later: Run, earlier: Run) -> Run:
    """`later`, as if `earlier` had been its baseline. That has been `aligned` with it."""
    refused = set(later.groups[later.groups["verdict"] == "unsupported"]["fingerprint"])
    rows = [earlier.planned[BASELINE]]
    if refused:
        with opened(earlier.folder) as db:
            same = cases_with(db, "fingerprint", refused)
        same = same[~same["phase"].isin(NOT_PLANNED)][BASELINE]
        rows.append(
            same
            if earlier.backends.keys() >= set(same["backend"])
            else same.assign(backend=next(iter(earlier.backends)))
        )
    return replace(later, baseline=pd.concat(rows).drop_duplicates().reset_index(drop=True))

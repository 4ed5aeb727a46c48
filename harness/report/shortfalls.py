"""The reasons why a run with no new finding is no pass all the same. Each makes it exit 3."""

from collections.abc import Iterator

import pandas as pd

from harness.core.reasons import Reason
from harness.core.text import count, names_text, one_line
from harness.plan.dtype_trials import failed_dtypes
from harness.store.cases import commonest_reason
from harness.store.run import Run

_OP = ["backend", "op"]


def unaccounted(run: Run) -> Iterator[str]:
    """Every failed case belongs to a finding, and every finding has a failed case.

    Anything else is our bug.
    """
    if not run.links_every_failure:
        return
    failed, ids = run.groups[run.groups["verdict"] == "fail"], {finding.id for finding in run.findings}
    linked = failed["findings"].map(lambda text: set(text.split()))
    lost = failed[linked.map(lambda names: not names or not names <= ids).astype(bool)]
    if not lost.empty:
        ops = names_text(sorted(set(lost["op"])))
        yield f"The harness made no finding of {count(int(lost['cases'].sum()), 'failed case')} of {ops}."
    if bare := sorted(ids.difference(*linked)):
        yield f"The harness has no failed case for {names_text(bare)}."


def _before_the_openers(run: Run) -> Iterator[str]:
    jobs = run.jobs[run.jobs["job"].isin(run.facts.get("openers", ())) & (run.jobs["state"] == "not run")]
    if ops := sorted(set(jobs["op"])):
        yield (
            f"Too little was checked for a pass: {count(len(ops), 'op')} had not yet had both a small and a "
            f"large case ({names_text(ops)}). Raise --budget, or go on with --resume."
        )
    is_cut_short = run.facts.get("openers") and (run.jobs["state"] == "not run").any()
    begun = {*run.checks["check"], *run.groups["phase"].unique()}
    missed = [check for check in run.facts["checks"] if check not in begun]
    if is_cut_short and missed and not ops and not run.facts.get("shard"):
        yield f"The budget ran out before any case of the {missed[0]} check. Raise it, or add --resume."


def _dtypes_left_out(run: Run) -> Iterator[str]:
    for name, backend in run.backends.items():
        own = run.groups[run.groups["backend"] == name]
        failed = set(own[own["verdict"] == "fail"]["dtype"])
        decided = failed | set(own[own["verdict"] == "pass"]["dtype"])
        # One shard need not meet a dtype; `harness merge` looks at the whole.
        is_whole = not run.facts.get("shard")
        for dtype in run.facts.get("named_dtypes", ()):
            if dtype not in decided and (is_whole or dtype in backend.lacks):
                why = f": {one_line(backend.lacks[dtype])}" if dtype in backend.lacks else ""
                yield f"--dtype {dtype} was asked for, and no case of it got a verdict on {name}{why}."
        is_tried = name in run.facts.get("with_failed_trials", ())
        for dtype in failed_dtypes(backend, run.facts.get("dtypes", ())) if is_tried else ():
            if dtype not in failed:
                trouble = one_line(backend.troubles[dtype])
                yield f"{dtype} failed its trial on {name} ({trouble}), so it was not swept."


def _mostly_undecided(run: Run) -> Iterator[str]:
    for backend, rows in run.planned[run.planned["probe"] == "values"].groupby("backend"):
        undecided = rows[rows["verdict"] == "undecided"]
        if 0 < rows[rows["verdict"].isin(["pass", "fail"])]["cases"].sum() < undecided["cases"].sum():
            reason = one_line(commonest_reason(undecided))
            yield f"More cases are undecided on {backend!s} than got a verdict ({reason})."


def _ops_with(cases: pd.DataFrame, backend: str, *verdicts: str) -> set[str]:
    own = cases[(cases["backend"] == backend) & (cases["probe"] == "values")]
    return set(own[own["verdict"].isin(verdicts)]["op"])


def _mostly_unsupported(run: Run) -> Iterator[str]:
    for backend in run.backends if not run.facts.get("shard") else ():
        decided = _ops_with(run.planned, backend, "pass", "fail")
        foreign = _ops_with(
            run.planned[run.planned["reason"] == Reason.NOT_IN_THE_STANDARD], backend, "unsupported"
        )
        unsupported = _ops_with(run.planned, backend, "unsupported") - decided - foreign
        # What the baseline or the expectations have a word on is accepted, or else it is lost coverage.
        on_record = [_ops_with(each, backend, "pass", "fail", "unsupported") for each in run.held_to]
        applying = decided | unsupported
        if decided and 2 * len(unsupported.difference(*on_record)) > len(applying):
            yield (
                f"{len(unsupported)} of the {len(applying)} ops that apply to {backend} are unsupported, so "
                "too little was checked for a pass. If that is as it should be, "
                f"`harness accept {run.folder}` puts it on record."
            )


def _functions_unjudged(run: Run) -> Iterator[str]:
    """For --like: a program will run only if each of its compiled functions does."""
    own = run.groups[run.groups["op"].isin(run.facts.get("whole_ops", ()))]
    for (backend, op), rows in own[own["verdict"].isin(["undecided", "unsupported"])].groupby(_OP):
        yield f"{op!s} was not judged on {backend!s}: {one_line(rows['reason'].iloc[0])}."


def _left_for_wedging(run: Run) -> Iterator[str]:
    for backend, jobs in run.jobs[run.jobs["state"] == "wedged"].groupby("backend"):
        ops = names_text(sorted(set(jobs["op"])))
        yield f"Not checked to the end on {backend!s}, whose device a crash left unusable: {ops}."


def shortfalls(run: Run) -> list[str]:
    tests = _before_the_openers, _dtypes_left_out, _mostly_undecided, _mostly_unsupported, _functions_unjudged
    return [*run.facts.get("gaps", []), *(text for test in (*tests, _left_for_wedging) for text in test(run))]

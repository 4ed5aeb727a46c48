"""What changed in a run since its baseline and its expectations."""

from collections.abc import Iterable, Iterator

import pandas as pd

from harness.core.change import CHANGES, Change, What
from harness.core.expected import ExpectedFault
from harness.core.finding import Finding
from harness.core.text import count, one_line
from harness.store.run import Run

_OP = ["backend", "op"]
_DECIDED = ["pass", "fail"]


def about(what: What, finding: Finding, text: str = "", name: str = "") -> Change:
    return Change(what, finding.backend, finding.case.op, name or finding.id, text or finding.message)


def in_order(changes: Iterable[Change]) -> list[Change]:
    return sorted(changes, key=lambda c: (CHANGES.index(c.what), c.op, c.backend, c.id))


def how_it_grew(old: Finding, now: Finding) -> str:
    """For a fault that has kept its id."""
    if now.case.size < old.case.size:
        return f"{now.message}; it was on record from {count(old.case.size, 'element')}"
    if others := [name for name in (*now.dtypes, *now.modes) if name not in (*old.dtypes, *old.modes)]:
        return f"{now.message}; it now shows in {', '.join(others)} too"
    return f"{now.message}; it now shows beyond what is on record ({old.message})"


def how_it_turned(old: Finding, now: Finding) -> str:
    return f"{now.failure.kind}: {now.message}; it was {old.failure.kind}: {old.message}"


def _lacking(run: Run, before: pd.DataFrame) -> Iterator[Change]:
    """The dtypes and modes that a backend has lost altogether."""
    for name, rows in before[before["backend"].isin(list(run.backends))].groupby("backend"):
        backend = run.backends[str(name)]
        for column, has in (("dtype", backend.dtypes), ("mode", backend.all_modes)):
            asked = run.facts.get(f"{column}s"), getattr(backend.target.settings, f"{column}s")
            for gone in sorted(set(rows[column]) - set(has) - {"", *backend.troubles}):
                if all(gone in (names or [gone]) for names in asked):
                    why = backend.lacks.get(gone, "the backend no longer has it")
                    yield Change("lost", backend.name, "*", "", f"{gone} is now unsupported: {one_line(why)}")


def _now_unsupported(before: pd.DataFrame, now: pd.DataFrame, *, is_filtered: bool) -> pd.DataFrame:
    """The unsupported cases for which there is proof that they were not."""
    decided, refused = before[before["verdict"].isin(_DECIDED)], now[now["verdict"] == "unsupported"]

    def among(rows: pd.DataFrame, others: pd.DataFrame, *columns: str) -> pd.Series:
        keys = [*_OP, "probe", *columns]
        found = pd.MultiIndex.from_frame(rows[keys]).isin(pd.MultiIndex.from_frame(others[keys]))
        return pd.Series(found, rows.index, bool)

    same = among(refused, decided, "mode", "fingerprint")
    whole = among(refused, decided) & ~among(refused, now[now["verdict"].isin(_DECIDED)])
    if is_filtered:
        # The op may always have lacked just the dtypes and modes that this run has.
        whole &= among(refused, refused[among(refused, decided, "dtype", "mode")])
    # Another seed draws other options and mixes other dtypes, which may always have been unsupported.
    bare = refused["bare"].astype(bool) & among(
        refused, decided[decided["bare"].astype(bool)], "dtype", "mode"
    )
    bare &= ~among(refused, before[before["verdict"] == "unsupported"], "dtype", "mode")
    bare &= ~among(refused, now[now["verdict"].isin(_DECIDED)], "dtype", "mode")
    return refused.assign(whole=whole)[same | whole | bare]


def coverage_changes(before: pd.DataFrame, run: Run) -> Iterator[Change]:
    """`before` has the baseline's cases, or the like from the expectations."""
    if before.empty:
        return
    decided = before[before["verdict"].isin(_DECIDED)]
    yield from _lacking(run, decided)
    lost = _now_unsupported(before, run.planned, is_filtered=run.is_filtered)
    for (backend, op), rows in lost.groupby(_OP):
        where = "" if rows["whole"].all() else f" in {', '.join(sorted(set(rows['dtype'])))}"
        where += f" ({', '.join(sorted(set(rows['mode'])))})" if where else ""
        reason = one_line(rows["reason"].mode().iloc[0])
        yield Change("lost", str(backend), str(op), "", f"now unsupported{where}: {reason}")
    had, has, gone = (set(zip(f["backend"], f["op"], strict=True)) for f in (decided, run.decided, lost))
    for backend, op in sorted(had - has - gone - run.elsewhere):
        yield Change("not run", backend, op, "", "this op was checked before, and not in this run")


def _fate(expected: ExpectedFault, run: Run) -> Change:
    """For an expected fault that the run did not see."""
    old, recheck = expected.finding, run.rechecks.get(expected.id)
    if recheck is None:
        return about("not run", old, f"{old.message} (its case is not among those run)", expected.id)
    if recheck.presence == "fixed":
        return about("fixed", old, "", expected.id)
    if recheck.presence == "lost":
        return about("lost", old, f"its case is now unsupported: {one_line(recheck.text)}", expected.id)
    why = recheck.text if recheck.presence == "not run" else "its case now shows another fault on record"
    return about("not run", old, f"{old.message} ({one_line(why)})", expected.id)


def changes_of(run: Run) -> list[Change]:
    if not run.facts.get("against"):
        return []
    by_own_id = {each.finding.id: each for each in run.expected.values()}
    turned = {r.text: run.expected[r.id] for r in run.rechecks.values() if r.presence == "changed"}
    changes, settled = [], {finding.id for finding in run.findings}
    for finding in (finding for finding in run.findings if finding.failure.status == "new"):
        if old := by_own_id.get(finding.id):
            changes.append(about("changed", finding, how_it_grew(old.finding, finding)))
        elif old := turned.get(finding.id):
            changes.append(about("changed", finding, how_it_turned(old.finding, finding)))
        else:
            changes.append(about("new", finding))
        settled.add(old.id if old else "")
    # The baseline and the expectations may both tell of one loss.
    coverage = list(dict.fromkeys(change for each in run.held_to for change in coverage_changes(each, run)))
    lost = {(change.backend, change.op) for change in coverage if change.what == "lost"}
    for each in run.expected.values():
        key = each.finding.backend, each.finding.case.op
        if each.id not in settled and key not in run.elsewhere:
            fate = _fate(each, run)
            changes += [] if fate.what == "lost" and key in lost else [fate]
    return in_order([*changes, *coverage])

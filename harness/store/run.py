"""A stored run, loaded as pandas frames."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from harness.core.expected import ExpectedFault, Recheck
from harness.core.finding import VERDICTS, Finding, merge
from harness.core.probes import CHECK_OF
from harness.core.records import from_json
from harness.spec.backend import Backend
from harness.spec.differences import Difference
from harness.spec.op import AnySpec, OpSpec
from harness.spec.stock import is_stock
from harness.store import accuracy, cases
from harness.store.error_tallies import Tallies, error_tallies
from harness.store.lowerings import LoweredSignature, lowered_signatures
from harness.store.old_secrets import opened_without_secrets
from harness.store.schema import BASELINE, facts_of

_FIRST_RELEASE = "0.1.0"


@dataclass(frozen=True)
class Run:
    """Everything in one `run.sqlite`."""

    folder: Path
    # The command, seed, profile, start, length and state.
    facts: dict[str, Any]
    backends: dict[str, Backend]
    specs: dict[str, OpSpec]
    entries: dict[str, Difference]
    jobs: pd.DataFrame
    # The cases that were planned and reached, and any other that failed; see harness.store.cases.
    groups: pd.DataFrame
    value_classes: pd.DataFrame
    findings: list[Finding]
    # For each op and dtype: its gravest errors in ULPs by size and by magnitude, and the budget there.
    accuracy: pd.DataFrame
    # The faults of the expectations and the baseline, what became of them, and the baseline's cases.
    expected: dict[str, ExpectedFault] = field(default_factory=dict)
    rechecks: dict[str, Recheck] = field(default_factory=dict)
    baseline: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=BASELINE))
    # For a shard: the backends and ops that only other shards have.
    elsewhere: frozenset[tuple[str, str]] = frozenset()
    # The signatures that sent anything to a StableHLO compiler.
    lowered: list[LoweredSignature] = field(default_factory=list)
    # By backend, op and dtype: what the accuracy check measured.
    error_tallies: Tallies = field(default_factory=dict)
    # The ids of findings that are not what the stored cases call them.
    renamed: dict[str, str] = field(default_factory=dict)

    @cached_property
    def reference(self) -> Backend | None:
        """The backend that --reference named."""
        return from_json(Backend, self.facts["reference"]) if "reference" in self.facts else None

    @property
    def links_every_failure(self) -> bool:
        """Whether each failed case names its findings.

        The first release left some out, and judged grad by less.
        """
        return self.facts.get("harness") != _FIRST_RELEASE

    @property
    def is_filtered(self) -> bool:
        """Whether the flags left out some dtypes or modes."""
        return bool(self.facts.get("dtypes") or self.facts.get("modes"))

    @cached_property
    def held_to(self) -> list[pd.DataFrame]:
        """The cases of the baseline, and the coverage of the expectations in the same form."""
        return [self.baseline, pd.DataFrame(self.facts.get("expected_coverage", []), columns=BASELINE)]

    @cached_property
    def planned(self) -> pd.DataFrame:
        """The groups that count as the run's own."""
        return self.groups[~self.groups["phase"].isin(cases.NOT_PLANNED)]

    @cached_property
    def decided(self) -> pd.DataFrame:
        """The groups in which an input got its first verdict."""
        return self.groups[self.groups["decided"] > 0]

    @property
    def case_count(self) -> int:
        """The distinct inputs that got a verdict."""
        return int(self.groups["decided"].sum())

    @cached_property
    def cases(self) -> pd.DataFrame:
        """A row for each input and mode. No report reads this, as a long run's takes gigabytes."""
        with opened_without_secrets(self.folder) as db:
            return relinked(cases.every_case(db), self.renamed)

    @contextlib.contextmanager
    def reading_cases(self) -> Iterator[Callable[[str, str], pd.DataFrame]]:
        """Gives a function that reads the cases of one backend and op."""
        numbers = self.groups.groupby(["backend", "op"])["signature"].agg(list).to_dict()
        with opened_without_secrets(self.folder) as db:

            @lru_cache(2)
            def of_op(backend: str, op: str) -> pd.DataFrame:
                own = cases.cases_with(db, "signature", numbers.get((backend, op), ()))
                return relinked(own, self.renamed).assign(backend=backend)

            yield of_op

    @cached_property
    def _distinct(self) -> pd.DataFrame:
        return self.groups[self.groups["distinct"] > 0]

    @cached_property
    def checks(self) -> pd.DataFrame:
        """A row for each backend and probe: cases by verdict, the ops decided, and why none was."""
        rows = []
        groups = dict(list(self._distinct.groupby(["backend", "probe"])))
        for backend, probe in itertools.product(self.backends, CHECK_OF):
            if (own := groups.get((backend, probe))) is not None:
                ops = sorted(set(own[own["verdict"].isin(["pass", "fail"])]["op"]))
                counts = [int(own[own["verdict"] == verdict]["distinct"].sum()) for verdict in VERDICTS]
                reason = "" if ops else cases.commonest_reason(own)
                rows.append([backend, CHECK_OF[probe], probe, *counts, ops, reason])
        return pd.DataFrame(rows, columns=["backend", "check", "probe", *VERDICTS, "ops", "reason"])

    @cached_property
    def coverage(self) -> pd.DataFrame:
        """A row for each backend and op: cases by verdict, the largest size decided, and jobs not done."""
        keys = ["backend", "op"]
        jobs = self.jobs.dropna(subset=["op"])
        table = jobs.assign(jobs_left=jobs["state"] != "done").groupby(keys)[["jobs_left"]].sum()
        for verdict in VERDICTS:
            own = self._distinct[self._distinct["verdict"] == verdict]
            table[verdict] = own.groupby(keys)["distinct"].sum().reindex(table.index, fill_value=0)
        table["max_size"] = self.decided.groupby(keys)["size"].max().reindex(table.index, fill_value=0)
        top = self.decided[self.decided["band"] == "top"]
        table["top_band"] = top.groupby(keys)["decided"].sum().reindex(table.index, fill_value=0)
        return table.astype(int).reset_index()

    @property
    def findings_frame(self) -> pd.DataFrame:
        columns: dict[str, Callable[[Finding], object]] = {
            "id": lambda f: f.id,
            "op": lambda f: f.case.op,
            "backend": lambda f: f.backend,
            "kind": lambda f: f.failure.kind,
            "status": lambda f: f.failure.status,
            "origin": lambda f: f.failure.origin,
            "dtypes": lambda f: list(f.dtypes),
            "modes": lambda f: list(f.modes),
            "size": lambda f: f.case.size,
            "message": lambda f: f.message,
            "cause": lambda f: f.failure.cause,
            "entry": lambda f: f.failure.entry,
            "reason": lambda f: f.reason,
            "other_ops": lambda f: list(f.other_ops),
        }
        return pd.DataFrame({name: list(map(read, self.findings)) for name, read in columns.items()})


def relinked(rows: pd.DataFrame, ids: Mapping[str, str]) -> pd.DataFrame:
    """Groups or cases, with other ids for their findings."""
    if not ids:
        return rows
    return rows.assign(
        findings=rows["findings"].map(lambda text: " ".join(ids.get(n, n) for n in text.split()))
    )


def _settled(findings: list[Finding]) -> tuple[list[Finding], dict[str, str]]:
    """A failure that was never minimised joins the finding that another job made of one like it."""
    successors = {}
    for old in (finding for finding in findings if finding.provisional):
        like = (new for new in findings if new.supersedes(old) and new.failure.status == old.failure.status)
        if successor := min(like, key=lambda new: (new.id != old.id, new.id), default=None):
            successors[old.id] = successor.id
    kept = merge(f for f in findings if not (f.provisional and f.id in successors))
    return kept, {old: new for old, new in successors.items() if all(finding.id != old for finding in kept)}


def _from_first_release(finding: Finding, backend: Backend, groups: pd.DataFrame) -> Finding:
    """It stored no origin, which is plain only where the backend was stock JAX, and no pairs.

    A mode in which no planned case failed is one in which the minimised case did.
    """
    case = finding.case
    failed = groups[
        (groups["backend"] == finding.backend) & (groups["op"] == case.op) & (groups["verdict"] == "fail")
    ]
    modes = set(finding.modes) - set(failed["mode"]) if finding.recipe else ()
    finding = finding.seen_at(*((case.dtype, mode) for mode in modes))
    return replace(finding, failure=replace(finding.failure, origin="jax")) if is_stock(backend) else finding


def load_run(folder: Path | str) -> Run:
    with opened_without_secrets(Path(folder)) as db:

        def records(table: str, kind: Any) -> dict[str, Any]:
            return {name: from_json(kind, text) for name, text in db.execute(f"SELECT * FROM {table}")}

        facts, jobs = facts_of(db), cases.frame(db, "SELECT * FROM jobs")
        own = jobs["shard"] == facts["shard"][0] if facts.get("shard") else jobs["shard"] > 0
        ops = [set(zip(each["backend"], each["op"], strict=True)) for each in (jobs, jobs[own])]
        backends, stored = (
            records("backends", Backend),
            db.execute("SELECT finding FROM findings ORDER BY job, id"),
        )
        findings, renamed = _settled([from_json(Finding, text) for (text,) in stored])
        groups = relinked(cases.groups(db, is_shard=bool(facts.get("shard"))), renamed)
        if facts.get("harness") == _FIRST_RELEASE:
            findings = [
                _from_first_release(finding, backends[finding.backend], groups) for finding in findings
            ]
        rechecks = db.execute("SELECT id, presence, text FROM rechecks")
        return Run(
            folder=Path(folder),
            facts=facts,
            backends=backends,
            specs=records("specs", AnySpec),
            entries=records("entries", Difference),
            jobs=jobs[own],
            groups=groups,
            value_classes=cases.value_classes(db),
            findings=findings,
            accuracy=pd.DataFrame(accuracy.rows(db), columns=accuracy.COLUMNS),
            expected=records("expected", ExpectedFault),
            rechecks={row[0]: Recheck(*row) for row in rechecks},
            baseline=cases.baseline(db),
            elsewhere=frozenset(ops[0] - ops[1]),
            lowered=lowered_signatures(db, groups),
            renamed=renamed,
            error_tallies=error_tallies(db),
        )

"""SQLite adds a run's cases up. Its sums are held to those of the cases themselves."""

import contextlib
import sqlite3

from hypothesis import given
from hypothesis import strategies as st

from harness.core.finding import VERDICTS
from harness.store import cases
from harness.store.schema import TABLES

SIGNATURES = st.tuples(
    st.sampled_from("ab"),
    st.sampled_from(["values", "memory"]),
    st.sampled_from(["plan", "sequence", "recheck"]),
    st.lists(st.tuples(st.sampled_from(VERDICTS), st.sampled_from("wxyz")), min_size=1, max_size=6),
)


@given(st.lists(SIGNATURES, min_size=1, max_size=8), st.booleans())
def test_groups_count_what_the_cases_count(signatures, is_shard):
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        db.executescript(TABLES)
        db.executemany("INSERT INTO jobs VALUES (?1, ?1, 'op', 'done', NULL, 0, 1)", [("a",), ("b",)])
        for number, (backend, probe, phase, rows) in enumerate(signatures):
            signature = number, backend, phase, probe
            db.execute(
                "INSERT INTO signatures VALUES (?, ?, 'op', ?, '', '', 1, '', NULL, ?, NULL, 1)", signature
            )
            db.executemany(f"INSERT INTO cases VALUES ({number}, ?, '', ?, '', 0, '', '')", rows)
        groups, every = cases.groups(db, is_shard=is_shard), cases.every_case(db)
    planned = every[every["phase"] != "recheck"]
    decided = planned[
        planned["verdict"].isin(["pass", "fail"]) & ~((planned["phase"] == "sequence") & is_shard)
    ]
    gravest = planned.sort_values(
        "verdict", key=lambda names: names.map({"fail": 0, "pass": 1}), kind="stable"
    )
    for column, rows in {
        "cases": every,
        "decided": decided.drop_duplicates(["backend", "fingerprint"]),
        "distinct": gravest.drop_duplicates(["backend", "probe", "fingerprint"]),
    }.items():
        keys = ["backend", "probe", "verdict"]
        assert (
            groups[groups[column] > 0].groupby(keys)[column].sum().to_dict()
            == rows.groupby(keys).size().to_dict()
        )


def test_no_report_reads_the_cases_one_by_one(in_process, monkeypatch):
    from harness.report.write import write_reports
    from harness.store.run import load_run

    in_process.backend(abs=lambda x: x)
    first = in_process.run("--op=abs --op=sign --dtype=float32")
    monkeypatch.delattr(cases, "every_case")
    second = in_process.run("--op=abs --op=sign --dtype=float32", "--baseline", first.out)
    assert write_reports(load_run(second.out)).cases == second.report["summary"]["cases"] > 0
    assert in_process("diff", first.out, second.out).status == 0

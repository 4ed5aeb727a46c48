"""Each cell claims only what was measured, and every file says what the table of states says."""

import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.core.impact import impact_of
from harness.report import findings_json, junit, markdown, public, spreadsheet
from harness.report.causes import unsupported
from harness.report.history import Night
from harness.report.page import matrix, overview
from harness.report.summary import summarise
from harness.report.support import STATES, gravest
from harness.store.run import load_run
from tests.inprocess import Death, Harness

LABELS = {state.name: state.label.capitalize() for state in STATES}
IN_JUNIT = {"new": "failure", "fail": "failure", "pass": None, "partial": None, "intended": None}


def crashing_from(size):
    def sort(x, **options):
        if np.size(x) >= size:
            raise Death
        return np.sort(x, **options)

    return sort


def table_of(done):
    return {row.op: row for row in summarise(load_run(done.out)).table}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        harness = Harness(tmp_path_factory.mktemp("states"), patch)
        harness.backend(sort=crashing_from(100))
        return load_run(harness.run("--op=sort --op=abs --op=sign --dtype=float32 --dtype=int32").out)


ROWS = st.tuples(
    st.sampled_from(["sort", "abs", "sign"]),
    st.sampled_from(["float32", "int32", "int8"]),
    st.sampled_from([1, 99, 100, 200]),
    st.sampled_from(["pass", "pass", "fail", "unsupported", "undecided", "skipped"]),
)


@settings(max_examples=25)
@given(rows=st.lists(ROWS, min_size=1, max_size=12), left=st.sets(st.sampled_from(["sort", "abs", "sign"])))
def test_every_view_and_file_agrees(stored, rows, left):
    (crash,) = stored.findings
    groups = pd.DataFrame(
        dict(
            stored.groups.iloc[0], op=op, dtype=dtype, size=size, verdict=verdict, reason="why", phase="plan"
        )
        | {"findings": crash.id * ((op, verdict) == ("sort", "fail")), "cases": 1, "distinct": 1}
        | {"decided": int(verdict in ("pass", "fail")), "mode": "eager", "probe": "values"}
        for op, dtype, size, verdict in rows
    )
    jobs = stored.jobs.assign(state=["not run" if op in left else "done" for op in stored.jobs["op"]])
    run = replace(stored, groups=groups, jobs=jobs, findings=[replace(crash, witnesses=(), further_pairs=())])
    summary = summarise(run)
    states = {row.op: row.state for row in summary.table}

    sheet = csv.DictReader(io.StringIO(spreadsheet.render_support(run, summary).lstrip("\ufeff")))
    assert {row["op"]: row["state"] for row in sheet} == states
    document = json.loads(findings_json.render(run, summary))
    assert {row["op"]: row["state"] for row in document["coverage"]} == states
    tests = ElementTree.fromstring(junit.render(run, summary)).iter("testcase")
    tags = {t.get("name"): next((c.tag for c in t if c.tag != "system-out"), None) for t in tests}
    assert {op: tags[op] for op in states} == {op: IN_JUNIT.get(s, "skipped") for op, s in states.items()}
    head, _, line = (
        row.strip("| ").split(" | ") for row in markdown.render(run, summary).splitlines()[-5:-2]
    )
    counts = {name: [*states.values()].count(name) for name in set(states.values())}
    assert {k: v for k, v in zip(head[2:], map(int, line[2:]), strict=True) if v} == {
        LABELS[s]: n for s, n in counts.items()
    }
    assert {s: n for s, n in overview.tallies(run, summary.table)["module:vendor"].items() if n} == counts

    index = matrix.index(run, summary.table, summary.diagnosis)
    words = {(row.name, row.dtype): row for row in public.rows_of(run, summary)}
    for op, row in zip(index["ops"], summary.table, strict=True):
        assert op["states"] == [row.state]
        for dtype in ("float32", "int32", "int8"):
            letter = op["grids"][0][index["dtypes"].index(dtype) * len(index["modes"])]
            state = STATES[ord(letter) - ord("a")].name
            own = [(size, verdict) for name, d, size, verdict in rows if (name, d) == (row.op, dtype)]
            reach = max((size for size, verdict in own if verdict == "pass"), default=0)
            is_listed = (dtype, "eager") in index["findings"][0]["pairs"].get(row.op, ())
            assert (
                is_listed
                == (state == "new")
                == (row.op == "sort" and f"{dtype}/eager" in document["findings"][0]["seen_in"])
            )
            if state in ("pass", "partial"):
                assert "fail" not in [verdict for _, verdict in own]
                assert reach >= (100 if row.op == "sort" else 1)
                assert words[row.op, dtype].largest_size == reach
            elif not is_listed:
                assert state in (gravest([verdict for _, verdict in own]), "small" if reach < 100 else "")
            assert (state == "pass") == ((row.op, dtype) in words and words[row.op, dtype].result == "works")


def test_one_unsupported_cell_says_nothing_of_the_others(in_process):
    def refusing(x):
        if x.dtype == np.float16:
            raise NotImplementedError("no float16 abs lowering")
        return np.abs(x)

    in_process.backend(abs=refusing)
    done = in_process.run("--op=abs --dtype=float16")
    cells = table_of(done)["abs"].cells
    assert [pair for pair in cells if pair[1] == "eager" and pair[0] in ("float16", "float32")] == [
        ("float16", "eager")
    ]
    assert [cause.text for cause in unsupported(load_run(done.out))] == ["no float16 abs lowering"]


def test_a_backend_that_refuses_most_dtypes_is_not_green(in_process):
    def asarray(x, *args, **options):
        if (dtype := np.asarray(x).dtype) != np.float32:
            raise NotImplementedError(f"{dtype} is not supported")
        return np.asarray(x, *args, **options)

    in_process.backend(asarray=asarray)
    run = load_run(in_process.run("--op=abs").out)
    summary = summarise(run)
    assert (overview.tone(summary), summary.table[0].state) == ("partial", "partial")
    assert "unsupported" not in overview.tallies(run, summary.table)["module:vendor"]
    assert any("refused 13 dtypes" in note for note in summary.notes)


def test_the_parts_of_a_chain_are_not_listed_as_not_run(in_process):
    in_process.backend()
    assert [*table_of(in_process.run("--op=chains.elementwise --dtype=float32 --max-size=8"))] == [
        "chains.elementwise"
    ]


def test_a_run_that_was_killed_after_a_crash_leads_with_the_crash(stored):
    sighted = stored.groups[stored.groups["verdict"] == "fail"][:1].assign(
        phase="sighted", decided=1, distinct=1
    )
    killed = replace(
        stored,
        groups=sighted,
        jobs=stored.jobs.assign(state="not run"),
        facts=stored.facts | {"state": "running"},
    )
    assert summarise(killed).headline == "1 new finding, but incomplete"


def test_history_does_not_clear_a_fault_on_a_night_without_its_mode(stored):
    (crash,) = stored.findings
    compiled = replace(crash, case=replace(crash.case, mode="jit"), further_pairs=())
    night = replace(Night.of(stored), findings={})
    assert (night.sighting(crash), night.sighting(compiled)) == ("pass", "not-run")


def test_a_backend_is_given_by_its_own_name_and_version(in_process):
    in_process.backend(__version__="1.2.0", abs=lambda x: x)
    first = in_process.run("--op=abs --dtype=int32")
    assert load_run(first.out).backends["module:vendor"].title == "vendor 1.2.0"
    in_process.backend(__version__="1.3.0", abs=lambda x: x)
    second = in_process.run("--op=abs --dtype=int32")
    for command in (["diff", first.out, second.out], ["replay", first.out]):
        text = in_process(*command).text
        assert ("vendor 1.2.0" in text, "vendor 1.3.0" in text) == (True, True), text
    in_process.backend("jax.numpy", __version__="4.5")
    wrapped = load_run(in_process.run("--op=abs --dtype=int32 --mode=eager --max-size=1").out)
    assert wrapped.backends["module:vendor"].title.startswith("vendor 4.5 with jax 0.")


@pytest.mark.parametrize(
    ("fault", "impact"),
    [
        (lambda x: np.negative(x) + 1, "grave"),
        (lambda x: np.where(abs(x) > 1e30, 0, np.negative(x)).astype(x.dtype), "moderate"),
        (lambda x: np.where(np.isnan(x), 0, np.negative(x)).astype(x.dtype), "moderate"),
        (lambda x: 0 - x, "marginal"),
        (lambda x: np.where((abs(x) < 1e-38) & (x != 0), 0, np.negative(x)).astype(x.dtype), "marginal"),
    ],
    ids=["ordinary", "huge", "NaN", "sign of zero", "subnormal"],
)
def test_a_finding_is_ranked_by_what_it_would_do_to_a_user(in_process, fault, impact):
    in_process.backend(negative=fault)
    findings = load_run(in_process.run("--op=negative --dtype=float32").out).findings
    assert min(map(impact_of, findings), key=["grave", "moderate", "marginal"].index) == impact, findings

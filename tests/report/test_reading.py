"""The answers that a vendor's customer gets from the page, in headless Chromium."""

import contextlib
import sqlite3

import pytest

from tests.report.reader import WIDE
from tests.support import harness, sweep

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

FAULTS = [
    {"op": "sort", "effect": "segfault", "from": 16384},
    {"op": "power", "effect": "wrong_last", "dtype": "complex128"},
    {"op": "roots", "effect": "wrong_last", "dtype": "float32"},
    {"op": "tanh", "effect": "wrong_last", "dtype": "float32"},
]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """The crash is left with evidence from float32 alone, and int32 with its small cases."""
    folder = tmp_path_factory.mktemp("reading")
    flags = "--backend=numpy", "--dtype=float32", "--dtype=int32", "--dtype=complex128", "--max-size=20000"
    sweep(folder, FAULTS, *flags, ops=[*(fault["op"] for fault in FAULTS), "fft.fft"])
    with contextlib.closing(sqlite3.connect(folder / "run.sqlite")) as db, db:
        db.execute(
            "DELETE FROM cases WHERE signature IN (SELECT signature FROM signatures JOIN jobs USING (job) "
            "WHERE signatures.op = 'sort' AND dtype = 'int32' AND size > 6000 AND backend != 'numpy')"
        )
        db.execute(
            "UPDATE findings SET finding = json_set(finding, '$.further_pairs', json('[]'), "
            "'$.case.dtype', 'float32') WHERE id LIKE 'sort-crash%'"
        )
    assert harness("report", folder).returncode == 0
    return folder


def ops(reader):
    return sorted(set(reader.texts("[data-finding] code")))


def test_a_pass_below_the_ops_threshold_is_not_green_and_says_how_far_it_went(read, out):
    reader = read(out, "#/matrix?q=sort&dtype=int32&mode=eager")
    planted, numpy = reader.texts(".matrix td")
    assert planted.startswith("↓ too small to tell, up to ")
    assert int(planted.split()[-1].replace(",", "")) <= 6000
    assert numpy.startswith("✓ pass, up to 20,000")
    reader.follow("too small to tell")
    assert reader.texts(".only") == ["Only int32. Show every dtype"]
    assert reader.view.locator(".sizes thead th[title]").evaluate_all("all => all.map(th => th.title)") == [
        "int32"
    ]


@pytest.mark.parametrize("dtype", ["float32", "int32", "complex128"])
def test_the_matrix_fails_just_where_the_findings_list_has_a_fault(read, out, dtype):
    filters = f"?backend=module:planted&dtype={dtype}&mode=eager&status=new"
    reader = read(out, f"#/findings{filters}")
    listed = ops(reader)
    reader.go(f"#/matrix{filters}")
    assert sorted(reader.texts(".matrix button")) == listed
    assert ("sort" in listed) == (dtype != "int32")


@pytest.mark.parametrize(
    ("words", "findings", "rows"),
    [
        ("float32 sort", ["sort"], ["sort"]),
        ("int32 sort", [], ["sort"]),
        ("sort, fft", ["sort"], ["fft.fft", "sort"]),
        ("jnp.sort", ["sort"], ["sort"]),
        ("16384", ["sort"], ["sort"]),
        ("16,384", ["sort"], ["sort"]),
        ("segfault", ["sort"], ["sort"]),
    ],
)
def test_search_takes_what_people_type(read, out, words, findings, rows):
    reader = read(out, "#/findings")
    reader.choose(q=words)
    assert ops(reader) == findings
    reader.go("#/matrix")
    reader.choose(q=words)
    assert sorted(reader.texts(".matrix button")) == rows


def test_the_matrix_narrows_to_the_rows_where_backends_differ(read, out):
    reader = read(out, "#/matrix")
    reader.choose(differ="where backends differ")
    assert sorted(reader.texts(".matrix button")) == ["power", "roots", "sort", "tanh"]


def test_a_reload_keeps_the_theme(read, out):
    reader = read(out)
    reader.page.get_by_role("button", name="light and dark").click()
    reader.page.reload()
    reader.settle()
    assert reader.page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"


@pytest.mark.parametrize("op", ["power", "roots"])
def test_the_actual_values_are_in_view(read, out, op):
    reader = read(out, f"#/findings?q={op}&kind=mismatch")
    reader.follow(f"{op} on module:planted")
    box = reader.view.locator(".compared mark").first.bounding_box()
    assert box["x"] + box["width"] <= WIDE["width"]
    assert reader.view.locator(".compared").evaluate(
        "table => table.offsetWidth <= table.parentNode.offsetWidth"
    )


def test_a_chart_has_the_findings_own_error_or_says_that_it_has_none(read, out, tmp_path):
    (tmp_path / "run.sqlite").write_bytes((out / "run.sqlite").read_bytes())
    with contextlib.closing(sqlite3.connect(tmp_path / "run.sqlite")) as db, db:
        db.execute("UPDATE signatures SET accuracy = NULL")
    assert harness("report", tmp_path).returncode == 0
    reader = read(tmp_path, "#/op/tanh?backend=module:planted")
    assert [bool(chart.get("over budget")) for chart in reader.charts()] == [True, True]
    reader.go("#/op/roots?backend=module:planted")
    assert "are not drawn" in reader.texts(".undrawn")[0]


def test_marginal_findings_come_last_and_can_be_hidden(read, tmp_path):
    (tmp_path / "signs.py").write_text(
        "from numpy import *\nnegative = lambda x: 0 - x\nsquare = lambda x: x * x + 1\n"
    )
    flags = "--op=negative", "--op=square", "--dtype=float32", "--max-size=64"
    harness("run", "--backend=module:signs", "--out=out", *flags, cwd=tmp_path)
    reader = read(tmp_path / "out", "#/findings")
    assert reader.texts("[data-finding] code")[-1] == "negative"
    reader.choose(impact="not marginal")
    assert ops(reader) == ["square"]

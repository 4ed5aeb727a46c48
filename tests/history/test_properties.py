"""Dealing shards, slicing for a budget, bounds, Markdown, and the text of the expectations file."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from harness.core import dtypes
from harness.core.case import Call, Case, Data
from harness.core.errors import UsageError
from harness.core.expected import Bound, ExpectedFault
from harness.core.finding import Failure, Finding
from harness.core.modes import BASIC_MODES
from harness.core.profiles import PROFILES
from harness.plan import shards
from harness.plan.budget import breadth_first
from harness.plan.job import ValuesJob
from harness.plan.planner import Selection, plan
from harness.report import markdown
from harness.spec import expectations
from harness.spec.backend import Backend, Target
from harness.spec.catalogue import load_catalogue
from harness.spec.expectations_text import drafts
from harness.spec.op import ProgramSpec
from harness.spec.settings import BackendSettings
from harness.triage.bounding import as_bounds

CASE = Case("abs", "int8", "eager", (Data("x", (3,), "int8"),), (Call("abs", {"x": {"input": 0}}, 1),))
TEXT = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("#:'\"\\`|<>\n -"), max_size=20)


@cache
def jobs_of(*patterns):
    target = Target("jax", BackendSettings(), 20, 2**32, ".")
    backend = Backend(target, "jax", "0.10.2", "cpu", "", "", dtypes.ALL, BASIC_MODES, "jax", (), {}, "")
    specs = [spec for spec in load_catalogue([]).select(patterns) if not isinstance(spec, ProgramSpec)]
    return plan(Selection(specs, {}, PROFILES["standard"], 0, checks=("values", "transfer")), [backend])


@pytest.mark.parametrize("count", [2, 3, 7])
def test_shards_cost_about_the_same(count):
    jobs = jobs_of("s*")
    dealt, loads = shards.deal(jobs, count), Counter()
    for job in jobs:
        loads[dealt[job.id]] += shards.cost(job)
    assert sorted(loads) == list(range(1, count + 1))
    assert max(loads.values()) < 1.25 * min(loads.values())


def test_a_budget_reaches_every_op_small_and_then_large_before_anything_else():
    jobs = jobs_of("s*")
    cut, ops = breadth_first(jobs), {job.op for job in jobs if isinstance(job, ValuesJob)}
    for turn in (cut[: len(ops)], cut[len(ops) : 2 * len(ops)]):
        assert {job.op for job in turn} == ops
        assert all(len(job.signatures) == 1 for job in turn if job.specs[job.op].shapes.max_rank)
    assert len({job.id for job in cut}) == len(cut)
    assert sum(job.steps for job in cut) == sum(job.steps for job in jobs)
    assert {repr(r) for job in cut for r in job.signatures} == {
        repr(r) for job in jobs for r in job.signatures
    }


def fault(cause="values", bounds=(), **fields):
    finding = Finding("b", Failure("mismatch", cause, ""), CASE, "", (), ())
    return ExpectedFault(finding.id, "expectations", replace(finding, **fields), bounds)


@given(
    st.dictionaries(
        st.tuples(st.sampled_from(dtypes.ALL), st.sampled_from(BASIC_MODES)), st.sampled_from([0, 9, 99])
    )
)
def test_bounds_say_exactly_what_was_probed(starts):
    expected = fault(bounds=as_bounds(starts))
    for dtype in dtypes.ALL:
        assert [expected.start_for([dtype], m) for m in BASIC_MODES] == [
            starts.get((dtype, m)) for m in BASIC_MODES
        ]


@given(TEXT)
def test_any_text_is_one_code_span_in_one_cell(text):
    table = "\n".join(markdown._table(["a", "b"], [[markdown.code_span(text), "end"]]))
    html = MarkdownIt("commonmark").enable("table").render(table)
    assert re.findall(r"<(\w+)", html.partition("<tbody>")[2]) == ["tr", "td", "code", "td"]
    assert "<td>end</td>" in html


def saved(path, faults, document=None, unchanged=()):
    """Writes the most faithful draft, and reads it back."""
    entries = {each.id: expectations.fields_of(each) for each in faults}
    path.write_text(next(drafts(document, entries, set(unchanged), {})), encoding="utf-8", newline="")
    document, read, _ = expectations.read(path)
    assert {each.id: expectations.fields_of(each) for each in read} == entries
    return document


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("file") / "expectations.yaml"


@given(TEXT, TEXT, TEXT)
def test_any_text_comes_back_from_the_file(path, cause, message, reason):
    saved(path, [replace(fault(cause, message=message), reason=reason)])


@given(st.data())
def test_comments_anywhere_outlive_an_update(path, data):
    faults = [fault(cause, (Bound(("int8",), ("eager",), 70),)) for cause in "abc"]
    lines = saved(path, faults).text.splitlines()
    rows = sorted(data.draw(st.sets(st.integers(0, len(lines) - 1), min_size=1, max_size=8)), reverse=True)
    for row in rows:
        comment = f"# note {row}."
        if data.draw(st.booleans()):
            lines[row] += f"  {comment}"
        else:
            lines.insert(row + 1, " " * data.draw(st.sampled_from([0, 2, 4])) + comment)
    path.write_text("\n".join(lines) + data.draw(st.sampled_from(["", "\n"])))
    changed = [replace(each, bounds=(Bound(("int8",), ("jit",), 66),)) for each in faults[1:]]
    text = saved(path, [faults[0], *changed, fault("d")], expectations.read(path)[0], [faults[0].id]).text
    assert all(text.count(f"# note {row}.") == 1 for row in rows)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kind: mismatch", "kind: mismach", r":\d+: .*did you mean 'mismatch'"),
        ("from_size: 70", "from: 70", "did you mean 'from_size'"),
        ("from_size: 70", "from_size: -1", "not a positive count"),
        ('{"case"', '{"cas"', "replay: this is damaged"),
        ("op: abs", "op: sign", "is one of abs"),
        ("  abs-mismatch", "  ../abs-mismatch", "only letters, digits"),
        ("op: abs", "op: abs\n    needs: [large]", "did you mean 'large size'"),
        ("op: abs", "op:\xa0abs", "no-break space"),
        ("format: 1", "format: 2", "reads format 1"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(tmp_path, old, new, message):
    path = Path(tmp_path, "expectations.yaml")
    path.write_text(saved(path, [fault(bounds=(Bound(("int8",), ("eager",), 70),))]).text.replace(old, new))
    with pytest.raises(UsageError, match=message):
        expectations.read(path)

"""What the page is made from, where no browser is needed to see it."""

import re
import shlex
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from harness.core.change import Change
from harness.core.finding import Measure, Series
from harness.report import page
from harness.report.causes import grouped
from harness.report.page import bug_report, overview, plots
from harness.report.summary import summarise
from harness.report.write import write_reports
from harness.store.run import load_run
from tests.support import harness

pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture(scope="module")
def run(tonight):
    return load_run(tonight.out)


def finding_of(run, op):
    (finding,) = [finding for finding in run.findings if finding.case.op == op]
    return finding


def with_failure(finding, **fields):
    return replace(finding, failure=replace(finding.failure, **fields))


def test_one_fault_on_two_backends_is_a_group_and_wrong_values_in_two_ops_are_not(before):
    run = load_run(before.out)
    twin = replace(finding_of(run, "tanh"), backend="other")
    groups = grouped(replace(run, findings=[*run.findings, twin]), ())
    assert [(group.ops, len(group.backends)) for group in groups] == [(["tanh"], 2), (["negative"], 1)]


@pytest.mark.slow
def test_crashes_from_different_sizes_are_not_a_group(run):
    cumsum, cumprod = finding_of(run, "cumsum"), finding_of(run, "cumprod")
    later = replace(cumprod, case=replace(cumprod.case, extent=20_000))
    assert len(grouped(replace(run, findings=[cumsum, cumprod]), ())) == 1
    assert len(grouped(replace(run, findings=[cumsum, later]), ())) == 2


@pytest.mark.slow
def test_fences_in_a_backends_text_do_not_end_the_bug_reports_own(run):
    text = "```\n# heading\n````\n[link](x) <b>bold</b> @someone `"
    finding = with_failure(replace(finding_of(run, "sin"), message=text), output=text)
    html = MarkdownIt().render(bug_report.render(run, finding, text, text, text, []))
    assert html.count("@someone") == 5
    assert not re.search("heading|link|bold|someone", re.sub(r"<code.*?</code>", "", html, flags=re.DOTALL))


@pytest.mark.slow
def test_the_repeating_command_keeps_its_quoting_and_its_own_seed(run):
    command = ["harness", "run", "--op", "a b;$(c)", "--out=x", "--resume", "--seed=7"]
    repeat = overview.repeat_command(replace(run, facts=run.facts | {"command": shlex.join(command)}))
    assert shlex.split(repeat) == ["harness", "run", "--op", "a b;$(c)", "--seed=7", "--profile", "quick"]


@pytest.mark.slow
def test_allowed_growth_follows_a_result_that_grows_faster_than_the_spec_says(run):
    series = (
        Series("temporary bytes", ((1, 0), (10, 1000), (100, 10**7))),
        Series("data bytes", ((1, 4), (10, 400), (100, 40_000))),
    )
    measure = Measure("temporary", 10**7, 10**6, series)
    (chart,) = plots.resources(run, with_failure(finding_of(run, "sin"), kind="memory", measure=measure))
    lines = {line["role"]: line["points"] for line in chart["lines"]}
    assert lines["allowed"] == [(10, 1000), (100, 100_000)]


@pytest.mark.parametrize(
    ("kind", "gauge", "series", "slope"),
    [
        ("memory", "compile_seconds", [Series("compile seconds", ((10, 0.1), (1000, 1)))], "0.50"),
        (
            "leak",
            "slowdown",
            [Series(f"{age} seconds", ((0, 1), (1, 1))) for age in ("aged", "fresh")],
            "4.0%",
        ),
    ],
)
@pytest.mark.slow
def test_compile_times_come_with_their_slope(run, kind, gauge, series, slope):
    measure = Measure(gauge, 0.04, 0.02, tuple(series))
    chart, *_ = plots.resources(run, with_failure(finding_of(run, "sin"), kind=kind, measure=measure))
    assert f"is {slope}" in chart["caption"]


@pytest.mark.slow
def test_a_finding_whose_op_has_no_spec_and_no_case_is_reported(run, tmp_path):
    finding = finding_of(run, "tanh")
    finding = replace(finding, case=replace(finding.case, op="my script <b>"))
    empty = {name: getattr(run, name)[:0] for name in ("jobs", "groups", "accuracy")}
    write_reports(replace(run, folder=tmp_path, specs={}, findings=[finding], **empty))
    assert "<code>my script &lt;b&gt;</code>" in (tmp_path / "index.html").read_text()
    assert '"my script <b>","module:planted"' in (tmp_path / "support.csv").read_text()


@pytest.mark.slow
def test_a_changed_fault_and_the_reason_for_a_known_one_are_shown_as_text(run):
    known, grown = replace(finding_of(run, "tanh"), reason="see <ticket 12>"), finding_of(run, "cumsum")
    run = replace(run, findings=[grown, known])
    change = Change("changed", grown.backend, "cumsum", grown.id, "it now shows in <int8> too")
    files = {f"reproducers/{each.id}.py": "" for each in run.findings}
    html = page.render(run, replace(summarise(run), changes=[change]), files)
    first_screen, findings = html.split('<div id="findings"')
    assert "changed crash" in first_screen
    assert "it now shows in &lt;int8&gt; too" in first_screen
    assert "Reason: see &lt;ticket 12&gt;" in findings


def test_a_shard_says_which_ops_the_others_have(clean):
    run = load_run(clean.out)
    run = replace(run, facts=run.facts | {"shard": [1, 2]}, elsewhere=frozenset({("module:planted", "tanh")}))
    html = page.render(run, summarise(run), {})
    assert "This is shard 1 of 2" in html
    assert re.findall(r"<strong>(\d+)</strong> (pass|in another shard)", html) == [
        ("1", "pass"),
        ("1", "in another shard"),
    ]


def test_a_history_with_a_folder_that_is_no_run_is_refused(clean, tmp_path):
    done = harness("report", clean.out, tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"{tmp_path} is not the folder of a run" in done.stderr

"""The HTML report, in headless Chromium."""

import os
import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from tests.report.reader import PHONE, WIDE
from tests.support import sweep

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

SCRIPT = "<script>alert(1)</script>"


def page_of(swept, op):
    (name,) = [finding["id"] for finding in swept.report["findings"] if finding["op"] == op]
    return f"#/finding/{name}"


def test_the_first_screen_leads_to_a_reproducer_that_fails(read, tonight, tmp_path):
    reader = read(tonight.out)
    assert reader.texts("h1")[0].startswith(f"{len(tonight.new)} new findings")
    assert (
        reader.view.get_by_role("link", name="cumsum on module:planted").bounding_box()["y"] < WIDE["height"]
    )
    reader.follow("cumsum on module:planted")
    assert reader.texts("h1") == ["cumsum crashes on module:planted"]
    assert "16384" in reader.texts("#call")[0]
    assert "last words" in reader.texts("#output")[0]

    script = reader.copy("Copy the reproducer")
    assert script == (tonight.out / tonight.only("cumsum")["reproducer"]).read_text()
    done = subprocess.run([sys.executable, "-c", script], env=os.environ | tonight.env, capture_output=True)
    assert done.returncode == -11
    with reader.page.expect_download() as saved:
        reader.view.get_by_role("button", name="Save").click()
    assert saved.value.path().read_text() == script


def test_the_first_screen_has_what_changed_since_the_baseline(read, tonight):
    reader = read(tonight.out)
    assert reader.texts(".tiles li") == [
        "5 new",
        "1 lost coverage",
        "1 fixed",
        "1 known",
        "0 intended",
        "1 not checked again",
    ]
    assert "compared with the baseline" in reader.texts(".verdict")[0]
    assert reader.texts("[id^=changes-] .head code") == ["sqrt", "negative", "exp"]
    reader.follow("1 known")
    assert reader.texts("[data-finding] .head") == ["! known mismatch tanh on module:planted"]


def test_each_backend_has_all_its_ops_counted(read, tonight):
    reader = read(tonight.out)
    planted, numpy = reader.texts(".counts")
    assert re.findall(r"\d+ [a-z]+(?: run)?", planted) == [
        "5 fail",
        "1 fail",
        "1 pass",
        "1 unsupported",
        "0 not run",
    ]
    assert re.findall(r"\d+ [a-z]+(?: run)?", numpy) == ["0 fail", "8 pass", "0 unsupported", "0 not run"]
    reader.follow("1 unsupported")
    assert reader.texts(".matrix button") == ["sqrt"]


def test_a_clean_run_says_so(read, clean):
    reader = read(clean.out)
    assert reader.texts("h1") == ["No new finding"]
    assert reader.texts(".notice") == []
    reader.follow("Findings")
    assert reader.texts(".tally") == ["This run has no finding."]


def test_an_interrupted_run_says_so_at_the_top_of_every_view(read, interrupted):
    reader = read(interrupted)
    assert "incomplete" in reader.texts("h1")[0]
    assert "The run was interrupted" in reader.texts(".notice")[0]
    assert re.search("1 (not|partly) run", reader.texts(".counts")[0])
    reader.follow("Matrix")
    assert reader.page.get_by_text("This run is incomplete").first.is_visible()
    assert re.fullmatch("tanh . (not|partly) run", reader.texts(".matrix tr")[-1])


def test_findings_with_one_cause_are_together_and_the_gravest_first(read, tonight):
    heads = read(tonight.out, "#/findings?status=new").texts("> .rows > li > * > summary .head")
    assert heads == ["✕ new crash cumprod, cumsum on module:planted", "✕ new error 3 ops on module:planted"]


def test_search_and_filters_narrow_the_findings_and_the_url_keeps_them(read, tonight):
    reader = read(tonight.out, "#/findings")
    ops = lambda each: each.texts("[data-finding] code")  # noqa: E731
    reader.choose(q="sigsegv CUMS")
    assert ops(reader) == ["cumsum"]
    reader.choose(q="", kind="mismatch")
    assert ops(reader) == ["tanh"]
    reader.choose(dtype="int32")
    assert reader.texts(".tally")[0].startswith("None of 6 findings matches")
    reader.choose(kind="error", status="new", mode="eager")
    assert ops(reader) == ["cos", "sin", "tan"]

    other = read(tonight.out, "#" + reader.page.url.partition("#")[2])
    assert ops(other) == ["cos", "sin", "tan"]
    assert other.view.locator("[name=kind]").input_value() == "error"
    other.choose(mode="jit")
    assert ops(other) == []
    other.follow("Clear the filters")
    assert other.texts(".tally")[0].startswith("6 findings")


def test_the_matrix_filters_and_opens_to_dtype_by_mode(read, tonight):
    reader = read(tonight.out, "#/matrix")
    assert reader.texts(".family") == ["reductions 2 ops", "unary 6 ops"]
    reader.choose(kind="crash")
    assert reader.texts(".matrix button") == ["cumprod", "cumsum"]
    reader.choose(kind="", q="tanh")
    assert "mismatch" in reader.texts(".matrix td")[0]
    reader.choose(dtype="int32")
    assert reader.texts(".matrix td") == ["✓ pass, up to 20,000"] * 2
    reader.view.get_by_role("button", name="tanh").click()

    reader.page.reload()
    reader.settle()
    titles = reader.view.locator(".opened .map").first.locator("td[title]")
    states = dict(
        title.partition(", up to")[0].split(": ")
        for title in titles.evaluate_all("cells => cells.map(c => c.title)")
    )
    assert states["float32, eager"] == "fail (known)"
    assert [states[cell] for cell in ("int32, eager", "int32, jit", "int8, eager")] == [
        "pass",
        "unsupported",
        "not run",
    ]


def test_the_cliff_is_plain_on_an_ops_page(read, tonight):
    reader = read(tonight.out, "#/op/cumsum")
    rows = reader.view.locator(".sizes tbody tr").evaluate_all(
        "rows => rows.map(row => row.querySelector('.any')?.classList[0] ?? row.innerText.trim())"
    )
    cliff = rows.index("▼ new crash from 16,384 elements")
    assert (set(rows[:cliff]), set(rows[cliff + 1 :])) == ({"pass"}, {"new"})
    reader.follow("numpy")
    assert reader.view.locator(".sizes .new").count() == 0


def test_errors_are_drawn_against_their_budget(read, tonight):
    reader = read(tonight.out, "#/op/tanh?backend=module:planted&dtype=float32")
    by_magnitude, by_size = reader.charts()
    assert {error for _, error in by_magnitude["budget of 5"]} == {5}
    assert all(size >= 5 and error > 1e6 for size, error in by_size["over budget"])
    reader.follow("numpy")
    assert all("over budget" not in chart and chart["within budget"] for chart in reader.charts())


def test_a_deep_link_shows_the_differing_element(read, tonight):
    reader = read(tonight.out, page_of(tonight, "tanh"))
    assert len(reader.texts(".compared tbody tr")) == 5
    assert reader.texts(".differs") == ["[4] 1.0 0.7615942 ≠ 1.7615942"]
    assert reader.copy("Copy the command") == f"harness replay {tonight.out} {page_of(tonight, 'tanh')[10:]}"


def test_a_link_to_what_is_not_there_says_so(read, tonight):
    reader = read(tonight.out)
    for view in (
        "#/finding/gone",
        "#/op/constructor",
        "#/pack-index",
        "#/finding/%E0%A4%A",
        f"#/op/{SCRIPT}",
    ):
        reader.go(view)
        assert reader.texts("h1") == ["Not in this report"]
    reader.go("#/matrix?status=odd&dtype=float8&backend=gone")
    assert reader.texts(".tally")[0].startswith("None of 8 ops")


def test_a_backends_text_stays_text_in_the_page_and_the_bug_report(read, tonight):
    reader = read(tonight.out, page_of(tonight, "sin"))
    assert SCRIPT in reader.texts(".lead")[0]
    assert reader.page.locator("main script").count() == 0
    markdown = reader.copy("Copy as a bug report")
    assert "\x1b" not in markdown
    assert f"NumPy {sys.modules['numpy'].__version__}" in markdown
    html = MarkdownIt().render(markdown)
    assert "alert(1)" in html
    assert "alert(1)" not in re.sub(r"<code.*?</code>", "", html, flags=re.DOTALL)


def test_history_gives_the_trend_and_the_night_of_each_finding(read, tonight):
    reader = read(tonight.out, "#/history")
    (trend,) = reader.charts()
    assert [new + known for (_, new), (_, known) in zip(trend["new"], trend["known"], strict=True)] == [
        0,
        2,
        6,
    ]
    rows = {row.split()[2]: row for row in reader.texts(".lives tbody tr")}
    # The first run had cumsum, but only at sizes below the crash's.
    assert rows["cumsum"].endswith("run 3, or earlier · · ✕")
    assert rows["tanh"].endswith("run 2 ✓ ✕ !")
    assert rows["negative"].endswith("run 2, or earlier · ✕ ✓")
    reader.page.get_by_role("button", name="light and dark").click()
    assert reader.page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"
    reader.follow("mismatch in tanh")
    assert "not seen on" in reader.texts(".facts")[0]


def test_the_run_can_be_repeated(read, clean):
    command = read(clean.out, "#/run").copy("Copy the command")
    assert command.startswith("harness run --backend=module:planted --op=cumsum --op=tanh")
    assert command.endswith("--profile quick --seed 0")


def test_the_keyboard_alone_reaches_a_reproducer_and_returns(read, tonight):
    reader = read(tonight.out, "#/findings")
    keyboard = reader.page.keyboard

    def tab_to(text):
        for _ in range(20):
            keyboard.press("Tab")
            if text in reader.page.evaluate("document.activeElement.innerText"):
                keyboard.press("Enter")
                return reader.settle()
        raise AssertionError(f"Tab never reached {text}")

    keyboard.type("/tanh")
    tab_to("tanh on module:planted")
    tab_to("Copy the reproducer")
    reader.page.get_by_text("Copied").wait_for(state="attached")
    assert "tanh" in reader.page.evaluate("navigator.clipboard.readText()")
    reader.page.go_back()
    reader.settle()
    assert reader.texts("[data-finding] code") == ["tanh"]


def test_without_scripts_the_verdict_and_the_findings_are_still_there(read, tonight):
    page = read(tonight.out, java_script_enabled=False).page
    assert page.get_by_text("Scripts are off").is_visible()
    assert (
        page.locator("#findings").get_by_text(f"reproducers/{page_of(tonight, 'tanh')[10:]}.py").is_visible()
    )


@pytest.mark.parametrize(
    ("viewport", "scheme", "views"),
    [
        (WIDE, "light", ["#/", "#/findings?mode=eager", "#/matrix?open=tanh", "#/op/cumsum", "#/run"]),
        (PHONE, "dark", ["#/", "#/matrix?open=tanh", "#/history"]),
    ],
    ids=["wide", "phone"],
)
def test_no_view_has_a_barrier(read, tonight, viewport, scheme, views):
    reader = read(tonight.out, viewport=viewport, color_scheme=scheme)
    found = {}
    for view in [*views, page_of(tonight, "tanh")]:
        reader.go(view)
        found[view] = reader.barriers()
    assert not any(found.values()), found


def test_memory_is_drawn_with_its_allowed_growth_and_the_limit(read, tmp_path):
    flags = ["--check=memory", "--memory-limit=512MiB", "--dtype=float32", "--jobs=1"]
    swept = sweep(tmp_path, [{"op": "exp", "effect": "quadratic_untouched"}], *flags)
    reader = read(tmp_path, page_of(swept, "exp"))
    (chart,) = reader.charts()
    (low, least), *_, (high, most) = chart["temporary memory"]
    assert chart["allowed growth (linear)"][-1] == pytest.approx([high, least * high / low], rel=0.05)
    assert most > 1.5 * least * high / low
    assert {amount for _, amount in chart["limit (512 MiB)"]} == {2**29}
    scales = reader.plot(reader.view.locator(".plot"), "(plot) => [plot.x_scale.type, plot.y_scale.type]")
    assert scales == ["LogScale", "LogScale"]


def test_a_leak_is_drawn_with_its_slope(read, tmp_path):
    swept = sweep(
        tmp_path,
        [{"op": "exp", "effect": "keep"}],
        "--check=leak",
        "--max-size=64",
        "--dtype=float32",
        "--jobs=1",
    )
    heap = read(tmp_path, page_of(swept, "exp")).charts()[0]
    # The axis is in MB.
    (fit,) = [points for name, points in heap.items() if name.startswith("slope: 16")]
    assert (fit[-1][1] - fit[0][1]) / fit[-1][0] == pytest.approx(0.016, rel=0.1)

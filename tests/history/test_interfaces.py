"""The Python API, the pytest plugin, JUnit XML and the Markdown summary."""

import re
import socket
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from harness import api
from tests.support import planted_env

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("history")]


def test_the_api_runs_loads_and_compares(first, tmp_path):
    results = api.run(backend="numpy", op=["cumsum", "abs"], dtype="float32", max_size=600, out=tmp_path)
    assert (results.exit_status, results.gaps, len(results.findings)) == (0, [], 0)
    assert set(results.cases["op"]) == {"abs", "cumsum"}
    stored = api.load(first.out)
    assert stored.exit_status == 1
    assert list(stored.findings["id"]) == [finding["id"] for finding in first.new]
    assert list(api.diff(first.out, tmp_path).query("op == 'cumsum'")["what"]) == ["fixed"]
    with pytest.raises(api.UsageError, match="did you mean '--max-size'"):
        api.run(max_sise=3)
    with pytest.raises(api.UsageError, match="--op: it is empty"):
        api.run(op=[])


def test_the_plugin_costs_nothing_unless_asked_for(tmp_path, pytester_run):
    (tmp_path / "test_it.py").write_text(
        "import sys\n"
        "def test_it():\n"
        "    assert [m for m in sys.modules if m.startswith('harness.')] == ['harness.pytest_plugin']\n"
        "    assert 'pandas' not in sys.modules\n"
    )
    done, tests = pytester_run()
    assert (done.returncode, tests) == (0, {"test_it": None}), done.stdout


def test_the_plugin_is_not_green_when_nothing_was_checked(pytester_run):
    env = planted_env([{"op": "abs", "effect": "not_implemented"}])
    done, _ = pytester_run("--harness=--backend module:planted --op abs --max-size 9", env=env)
    assert (done.returncode, "nothing was checked" in done.stdout) == (1, True), done.stdout
    done, tests = pytester_run("--harness=--backend module:absent --op abs")
    assert (done.returncode, "absent" in tests["abs[module:absent]"].text) == (1, True)
    done, _ = pytester_run("--harness=--op cumsun")
    assert (done.returncode, "did you mean 'cumsum'" in done.stderr) == (4, True)


def test_junit_has_a_test_for_each_op(first):
    root = ElementTree.parse(first.out / "junit.xml").getroot()
    assert (root.get("tests"), root.get("failures")) == ("3", "3")
    failures = {case.get("name"): case.find("failure") for case in root.iter("testcase")}
    assert "<script>alert(1)</script>" in failures["square"].get("message")
    assert first.only("cumsum")["reproducer"] in failures["cumsum"].text


def test_junit_has_only_the_attributes_that_pytests_schema_allows(first):
    allowed = {
        "testsuites": "name time tests failures errors",
        "testsuite": "name time tests failures errors skipped",
        "testcase": "name time classname",
        "system-out": "",
    }
    for element in ElementTree.parse(first.out / "junit.xml").iter():
        assert set(element.attrib) <= set(allowed.get(element.tag, "type message").split()), element.tag


def test_junit_shows_a_run_that_could_not_be_done(tmp_path):
    assert api.run(backend="module:absent", op="abs", python=sys.executable, out=tmp_path).exit_status == 3
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("errors") == "1"


def test_a_backends_text_stays_text_in_the_summary(first):
    html = MarkdownIt("commonmark").enable("table").render((first.out / "summary.md").read_text())
    assert "3 new findings" in html
    assert "&lt;script&gt;" in html
    assert set(re.findall(r"<(\w+)", html)) <= {
        "h3",
        "p",
        "code",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }


@pytest.mark.parametrize(("scheme", "message"), [("tpc", "unknown address scheme"), ("tls", "client.cert")])
def test_a_schedulers_address_is_checked_before_it_is_used(tmp_path, scheme, message):
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(api.UsageError, match=message):
        api.run(op="abs", scheduler=f"{scheme}://127.0.0.1:{ours.getsockname()[1]}", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()

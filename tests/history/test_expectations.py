"""`harness accept`, and the runs that are held to its file."""

import json
import shutil
from xml.etree import ElementTree

import pytest
import yaml

from harness.spec.expectations import DEFAULT_PATH
from tests.history.support import CRASH, ERROR, FAULTS, NAN, changes, night
from tests.support import harness, planted_env

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("history")]


@pytest.fixture(scope="module")
def accepted(first, tmp_path_factory):
    folder = tmp_path_factory.mktemp("accepted")
    done = harness("accept", first.out, "--jobs=1", env=first.env, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / DEFAULT_PATH


@pytest.fixture
def file(accepted, tmp_path):
    return tmp_path / shutil.copy(accepted, tmp_path)


def faults_in(path):
    return {fault["op"]: fault for fault in yaml.safe_load(path.read_text())["faults"].values()}


def test_bounds_reach_beyond_the_dtypes_that_the_run_had(accepted):
    faults = faults_in(accepted)
    (where,) = faults["cumsum"]["where"]
    assert where["from_size"] == 300
    assert {"integer", "complex", "float64", "bool"} <= set(where["dtypes"])
    assert faults["square"]["where"] == [{"dtypes": ["int8"], "modes": ["eager"]}]
    assert faults["negative"]["needs"] == ["NaN"]


def test_another_seed_and_other_dtypes_pass(file, tmp_path):
    file.write_text(file.read_text().replace('reason: ""', "reason: see ticket 12"))
    swept = night(tmp_path / "out", FAULTS, "--seed=5", "--dtype=float64", "--dtype=uint16")
    assert (swept.status, changes(swept)) == (0, []), swept.process.stdout
    known = swept.report["findings"]
    assert [(each["status"], each["reason"]) for each in known] == [("known", "see ticket 12")] * 3
    assert known[0]["size"] == 300
    assert all(swept.reproduce(each) and not swept.reproduce(each, fixed=True) for each in known)
    assert harness("replay", swept.out, known[0]["id"], env=swept.env).returncode == 1


def test_a_fix_a_second_fault_and_a_lower_threshold_are_told_and_accepted(file, tmp_path):
    text = file.read_text().replace("  cumsum-", "  # Ask the compiler team.\n  cumsum-")
    file.write_text(text.replace('reason: ""', "reason: old news  # since May"))
    faults = [CRASH | {"from": 299}, NAN, {"op": "negative", "effect": "wrong_last", "from": 500}]
    swept = night(tmp_path / "out", faults)
    assert swept.status == 1
    assert changes(swept) == [("changed", "cumsum"), ("fixed", "square"), ("new", "negative")]
    assert (swept.only("cumsum")["size"], swept.only("negative")["size"]) == (299, 500)
    assert "it was on record from 300 elements" in swept.process.stdout

    done = harness("accept", swept.out, "--sweeps=1", "--jobs=1", env=swept.env, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "removed, as it is fixed" in done.stdout
    text, faults_now = file.read_text(), faults_in(file)
    assert "  # Ask the compiler team.\n  cumsum-" in text
    assert text.count("reason: old news  # since May") == 2
    assert "square" not in faults_now
    assert [where["from_size"] for where in faults_now["cumsum"]["where"]] == [299]
    assert night(tmp_path / "again", faults, "--seed=2").status == 0


def test_another_signal_or_dtype_is_a_change(file, tmp_path):
    file.write_text(file.read_text().replace('reason: ""', "reason: stays"))
    faults = [CRASH | {"effect": "abort"}, NAN, {"op": "square", "effect": "raise"}]
    swept = night(tmp_path / "out", faults)
    assert (swept.status, changes(swept)) == (1, [("changed", "cumsum"), ("changed", "square")])
    assert "it was crash: SIGSEGV" in swept.process.stdout
    assert "now shows in float32 too" in swept.process.stdout
    crash = swept.only("cumsum")["id"]
    done = harness("accept", swept.out, crash, "--sweeps=0", "--jobs=1", env=swept.env, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    faults_now = faults_in(file)
    assert (faults_now["cumsum"]["cause"], faults_now["cumsum"]["reason"]) == ("SIGABRT", "stays")
    assert "SIGSEGV" not in file.read_text()
    assert faults_now["square"]["where"][0]["dtypes"] == ["int8"]


def test_what_was_not_run_is_never_fixed_and_fixes_alone_pass(file, tmp_path):
    swept = night(tmp_path / "out", [], "--max-size=100", ops=["--op=cumsum", "--op=square"])
    assert swept.status == 0
    assert changes(swept) == [("fixed", "square"), ("not run", "cumsum"), ("not run", "negative")]


def test_an_accepted_fault_that_becomes_unsupported_is_lost_coverage(file, tmp_path):
    swept = night(tmp_path / "out", [ERROR | {"effect": "not_implemented"}], ops=["--op=square"])
    assert swept.status == 1
    assert ("lost", "square") in changes(swept)
    assert ElementTree.parse(swept.out / "junit.xml").getroot().get("failures") == "1"
    assert "now unsupported: square-error" in harness("accept", swept.out, cwd=tmp_path).stdout
    assert sorted(faults_in(file)) == ["cumsum", "negative"]


def test_a_finding_that_no_longer_fails_is_not_accepted(first, tmp_path):
    done = harness("accept", first.out, "--jobs=1", env=planted_env([]), cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.count("no longer fails") == 3
    assert not yaml.safe_load((tmp_path / DEFAULT_PATH).read_text())["faults"]


def test_faults_without_bounds_are_matched_by_what_they_need(tmp_path):
    faults = [{"op": "abs", "effect": "abort", "after": "sign"}, {"op": "sign", "effect": "quadratic"}]
    flags = ["--check=values", "--check=memory", "--max-size=8000"]
    ops = ["--op=abs", "--op=sign"]
    before = night(tmp_path / "a", faults, *flags, ops=ops)
    assert sorted(finding["kind"] for finding in before.new) == ["crash", "memory"], before.process.stderr
    assert harness("accept", before.out, "--sweeps=0", env=before.env, cwd=tmp_path).returncode == 0
    same = night(tmp_path / "b", faults, *flags, "--seed=1", ops=ops)
    assert (same.status, changes(same)) == (0, []), same.process.stdout
    mended = night(tmp_path / "c", [], *flags, ops=ops)
    assert changes(mended) == [("fixed", "abs"), ("fixed", "sign")]


def test_the_pytest_plugin_under_xdist(file, tmp_path, pytester_run):
    faults = [CRASH, {"op": "abs", "effect": "abort", "from": 9}, {"op": "sign", "effect": "not_implemented"}]
    flags = "--backend module:planted --max-size 600 --dtype float32 --dtype int8"
    ops = " ".join(f"--op {op}" for op in ("cumsum", "square", "abs", "sign", "positive", "tanh"))
    done, tests = pytester_run(f"--harness={flags} {ops}", "-k", "not tanh", "-n2", env=planted_env(faults))
    assert done.returncode == 1, done.stdout
    results = {name.partition("[")[0]: child for name, child in tests.items()}
    assert sorted(results) == ["abs", "cumsum", "positive", "sign", "square"]
    assert results["positive"] is None
    assert results["cumsum"].get("type") == "pytest.xfail"
    assert results["sign"].get("type") == "pytest.skip"
    assert "XPASS(strict)" in results["square"].text
    assert "SIGABRT from 9 elements" in results["abs"].text
    assert "import planted" in results["abs"].text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read_and_keeps_its_line_ends(file, tmp_path, encoding):
    file.write_bytes(file.read_text().replace("\n", "\r\n").encode(encoding))
    swept = night(tmp_path / "out", [], ops=["--op=square"])
    assert ("fixed", "square") in changes(swept)
    assert harness("accept", swept.out, cwd=tmp_path).returncode == 0
    assert sorted(faults_in(file)) == ["cumsum", "negative"]
    assert file.read_bytes().count(b"\n") == file.read_bytes().count(b"\r\n")
    assert json.loads(faults_in(file)["cumsum"]["replay"])["passes"] == 299

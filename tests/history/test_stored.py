"""What each release stored opens whole, and a store that cannot be read says why."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harness import api
from harness.core.records import from_json, to_json
from harness.spec import expectations
from harness.spec.catalogue import load_catalogue
from harness.spec.op import AnySpec
from tests.history.support import FAULTS, changes, night
from tests.support import harness, planted_env

# A run of FAULTS with the flags of `night`, less its paths, and what `harness accept` made of it.
# They stand for what users have stored: never write them again.
FORMAT_1 = Path(__file__).with_name("format-1")
FINDINGS = [("cumsum", "crash", 300), ("negative", "mismatch", 2), ("square", "error", 1)]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "stored")


def test_a_run_of_format_1_is_reported_and_replayed(stored):
    assert harness("report", stored).returncode == 0
    report = json.loads((stored / "findings.json").read_text())
    assert [(each["op"], each["kind"], each["size"]) for each in report["findings"]] == FINDINGS
    assert (report["summary"]["ops"], report["summary"]["cases"]) == (3, 782)
    assert harness("replay", stored, env=planted_env(FAULTS)).stdout.count(" fails on ") == 3


@pytest.mark.parametrize("flag", ["--baseline={}", "--expectations={}/harness-expectations.yaml"])
@pytest.mark.slow
def test_format_1_still_says_what_is_known(stored, tmp_path, flag):
    assert len(expectations.read(stored / "harness-expectations.yaml")[1]) == 3
    swept = night(tmp_path / "out", FAULTS[:2], flag.format(stored))
    assert (swept.status, changes(swept)) == (0, [("fixed", "square")])


def _execute(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (_execute("PRAGMA user_version = 99"), "format 99, from a newer release"),
        (_execute("UPDATE findings SET finding = '{}'"), "is damaged"),
        (_execute("DROP TABLE cases"), "is damaged"),
        (_execute("DELETE FROM run"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192]), "is damaged"),
        (lambda path: path.write_text("not a database, and long enough to tell"), "is damaged"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (Path.unlink, "it has no run.sqlite"),
    ],
)
def test_a_newer_or_damaged_store_gets_a_clear_message(stored, harm, message):
    harm(stored / "run.sqlite")
    with pytest.raises(api.UsageError, match=message):
        api.load(stored)


@pytest.mark.parametrize("name", ["sum", "programs.grid_column", "chains.elementwise"])
def test_a_spec_of_format_1_has_the_fields_of_every_kind_and_opens_as_its_own(name):
    def as_stored(fields):
        links = {key: as_stored(link) for key, link in fields.get("links", {}).items()}
        return {"program": None, "chain": None, "link": None} | fields | {"links": links}

    (spec,) = load_catalogue().select([name])
    opened = from_json(AnySpec, json.dumps(as_stored(json.loads(to_json(spec)))))
    assert (type(opened), to_json(opened)) == (type(spec), to_json(from_json(type(spec), to_json(spec))))

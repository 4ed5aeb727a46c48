"""A store of the first release has its backends' settings. What is made of it does not."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from harness import api
from harness.cli.main import main
from harness.store.run import load_run
from tests.history.test_stored import FINDINGS, FORMAT_1
from tests.withholding.test_commands import leaks

PAT, LOGIN = "ghp_zqxwv1abc2def", "zqxwv-login"


@pytest.fixture
def stored(tmp_path):
    """As a shard, with secrets where that release put them: whole, cut, and less their digits."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "stored")
    with closing(sqlite3.connect(folder / "run.sqlite")) as db, db:
        backend = json.loads(db.execute("SELECT record FROM backends").fetchone()[0])
        backend["target"]["settings"] |= {"env": {"GH_PAT": PAT}, "config": {"login": LOGIN}}
        backend |= {"environment": {"GH_PAT": PAT}, "devices": [f"npu of {LOGIN}"]}
        db.execute("UPDATE backends SET record = ?", [json.dumps(backend)])
        name, text = db.execute("SELECT id, finding FROM findings WHERE id LIKE 'square%'").fetchone()
        finding = json.loads(text) | {"message": f"refused {PAT[:11]}..."}
        finding["failure"] |= {"cause": "ghp_zqxwv_abc_def", "detail": PAT, "output": f"{PAT[2:]} {LOGIN!r}"}
        db.execute("UPDATE findings SET finding = ? WHERE id = ?", [json.dumps(finding), name])
        db.execute("UPDATE cases SET reason = ? WHERE verdict = 'fail'", [PAT])
        db.execute("UPDATE run SET value = '[1, 1]' WHERE key = 'shard'")
    return folder


def test_its_reports_have_no_secret_and_a_replay_has_the_values(stored):
    assert main(["report", str(stored)]) == 0
    assert leaks(stored) == ["run.sqlite"]
    assert load_run(stored).backends["module:planted"].target.settings.env == {"GH_PAT": PAT}


def test_a_merge_of_it_is_whole_and_has_no_secret(stored, tmp_path):
    assert main(["merge", str(stored), "--out", str(tmp_path / "merged")]) == 1
    assert leaks(tmp_path / "merged") == []
    merged = api.load(tmp_path / "merged")
    assert list(merged.findings[["op", "kind", "size"]].itertuples(index=False)) == FINDINGS
    assert set(" ".join(merged.cases["findings"]).split()) == set(merged.findings["id"])

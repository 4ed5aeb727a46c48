import pandas as pd
import pytest

from harness.core.profiles import PROFILES
from harness.core.records import from_json, to_json
from harness.plan.planner import Selection, plan
from harness.spec.catalogue import load_catalogue
from harness.store.run import load_run
from tests.support import harness

pytestmark = pytest.mark.slow


def cases_of(out, *flags):
    ops = ["--op=sum", "--op=getitem", "--op=einsum"]
    assert harness("run", "--backend=numpy", *ops, "--max-size=500", "--out", out, *flags).returncode == 0
    cases = load_run(out).cases
    return cases.sort_values(list(cases.columns), ignore_index=True)


def test_the_seed_fixes_the_cases_and_the_number_of_jobs_does_not(tmp_path):
    one = cases_of(tmp_path / "one", "--seed=5", "--jobs=1")
    pd.testing.assert_frame_equal(one, cases_of(tmp_path / "three", "--seed=5", "--jobs=3"))
    assert set(one["phase"]) == {"plan", "search", "example", "sequence"}
    other = cases_of(tmp_path / "other", "--seed=6")
    assert len(set(one["fingerprint"]) & set(other["fingerprint"])) < len(one) / 10


def test_a_job_is_plain_data(tmp_path):
    cases_of(tmp_path)
    catalogue = load_catalogue()
    selection = Selection(list(catalogue.ops.values()), catalogue.differences, PROFILES["quick"], seed=0)
    for job in plan(selection, list(load_run(tmp_path).backends.values())):
        assert to_json(from_json(type(job), to_json(job))) == to_json(job)

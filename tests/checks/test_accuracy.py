"""`--check accuracy`: a function over the bit patterns of its dtype."""

import numpy as np
import pytest

from harness.core.profiles import PROFILES
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.plan.accuracy import accuracy_jobs
from harness.plan.job import AccuracyJob
from tests.judging import OPS, backend_of

FLAGS = "--op sqrt --dtype float32 --check accuracy --max-size 100000"


def test_a_correctly_rounded_function_is_within_half_a_ulp_and_leans_no_way(in_process):
    in_process.backend()
    done = in_process.run(FLAGS)
    (row,) = done.report["accuracy"]
    assert (done.status, row["op"], row["dtype"], row["leans"]) == (0, "sqrt", "float32", "")
    assert 0.49 < row["worst_ulps"] <= 0.5


def test_truncation_is_within_the_budget_and_is_shown_to_lean(in_process):
    def truncated(x):
        root = np.sqrt(x)
        return np.where(root > np.sqrt(x.astype(float)), np.nextafter(root, x.dtype.type(0)), root)

    in_process.backend(sqrt=truncated)
    done = in_process.run(FLAGS)
    (row,) = done.report["accuracy"]
    assert (done.status, row["leans"]) == (0, "towards zero")
    assert row["mean_ulps"] == pytest.approx(0.5, abs=0.02)
    assert "leans towards zero" in done.text


def test_a_narrow_band_of_wrong_results_is_a_finding_and_is_located(in_process):
    in_process.backend(sqrt=lambda x: np.where((x > 1e20) & (x < 1.1e20), np.sqrt(x) * 1.001, np.sqrt(x)))
    done = in_process.run(FLAGS)
    assert [finding["kind"] for finding in done.new] == ["mismatch"]
    assert 1e20 < done.report["accuracy"][0]["at"] < 1.1e20
    with pytest.raises(AssertionError):
        done.reproduce(done.new[0])


def calls(profile, seed):
    space = Space(OPS["sqrt"], ("float32",), ("eager",), 1, 1)
    jobs = accuracy_jobs(AccuracyJob("a", backend_of("numpy"), {}, ()), space, PROFILES[profile], seed, None)
    return [job.spaces["sqrt"].build(recipe) for job in jobs for recipe in job.signatures]


def test_nightly_has_every_float32():
    """Each call goes on where the last one ended, in a stride that is odd."""
    inputs = [case.inputs[0] for case in calls("nightly", 3)]
    assert sorted(int(data.params[0]) for data in inputs) == list(range(0, 2**32, inputs[0].size))
    numbers = np.concatenate([expand_all(calls("quick", seed)[0])[0] for seed in (0, 1)])
    assert np.unique(numbers[numbers == numbers].view("u4")).size == np.count_nonzero(numbers == numbers)

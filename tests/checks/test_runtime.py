"""--check runtime."""

import itertools

import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays

from harness.store.run import load_run
from harness.worker.contracts import distance
from harness.worker.runtime import TRIALS
from tests.support import unruly

FLAGS = "--check=runtime --op=add --dtype=float32 --max-size=60"


@given(arrays("f4", 5), arrays("f4", 5))
def test_a_distance_is_zero_only_between_the_same_bits_and_at_most_one(a, b):
    with np.errstate(all="ignore"):
        assert distance([a], [a.copy()]) == 0
        assert (distance([a], [b]) > 0) == (a.tobytes() != b.tobytes())
        assert distance([a], [b]) <= 1 == distance([a], [])


def test_stock_jax_has_a_verdict_in_every_trial_and_only_its_recorded_fault(in_process):
    done = in_process.run(f"--backend=jax {FLAGS}")
    assert (done.status, done.new) == (0, [])
    in_older_releases = {"copy-through-dlpack-is-none"} if jax.__version_info__ < (0, 12, 2) else set()
    assert {each["entry"] for each in done.findings} == {"copy-of-host-array-is-none", *in_older_releases}
    cases = load_run(done.out).cases
    assert set(cases[cases["verdict"].isin(["pass", "fail"])]["probe"]) == set(TRIALS)


def test_a_result_that_a_later_call_in_flight_overwrites_is_found(in_process):
    scratch = {}

    def add(x, y):
        total = np.add(x, y)
        return np.add(x, y, out=scratch.setdefault(total.shape, np.array(total)))

    backend = in_process.backend(add=add)
    done = in_process.run(FLAGS)
    (finding,) = done.new
    assert (finding["kind"], finding["cause"]) == ("runtime", "a call among many in flight")
    with pytest.raises(AssertionError, match="in flight"):
        done.reproduce(finding)
    del backend.add
    done.reproduce(finding)


def in_either_order():
    turns = itertools.cycle([1, -1])

    def total(a, **options):
        return np.sum(a, **options) if options or not np.ndim(a) else np.sum(a.ravel()[:: next(turns)].copy())

    return total


def test_other_bits_within_the_bound_are_reported_as_such_unless_declared(in_process):
    in_process.backend(sum=in_either_order())
    flags = "--check=runtime --op=sum --dtype=float32 --max-size=3000"
    done = in_process.run(flags)
    assert {each["cause"] for each in done.new} == {"other bits within the bound"}
    with pytest.raises(AssertionError, match="the same call again"):
        done.reproduce(done.new[0])
    (in_process.folder / "harness.yaml").write_text(
        "backends: {atomic: {module: vendor, nondeterministic: ['su*', at.add]}}"
    )
    assert in_process.run(f"--backend=atomic {flags}").status == 0


def test_declaring_an_op_excuses_no_wrong_result(in_process):
    turns = itertools.cycle([0, 0, 0, 0, 1])
    in_process.backend(add=lambda x, y: np.add(x, y) + np.float32(next(turns)))
    (in_process.folder / "harness.yaml").write_text(
        "backends: {atomic: {module: vendor, nondeterministic: '*'}}"
    )
    assert "the same call again" in {
        each["cause"] for each in in_process.run(f"--backend=atomic {FLAGS}").new
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "faults",
    [
        {
            "donation": "an argument that was not given away",
            "aliasing": "a call that is passed each array twice",
            "threads": "a call from one of several threads",
            "dlpack": "an array from NumPy through DLPack",
            "ahead_of_time": "a call compiled ahead of time",
            "export": "an exported call",
        },
        {"round_trip": "an array through device_put", "deletion": "SIGBUS", "cache": "cache trial"},
        {"jitter": "the same call again"},
    ],
    ids=lambda faults: next(iter(faults)),
)
def test_each_planted_fault_is_found_with_a_reproducer(tmp_path, faults):
    swept = unruly(tmp_path, faults, *FLAGS.split(), "--mode=jit")
    assert swept.status == 1
    for words in faults.values():
        finding = next(each for each in swept.new if words in each["message"])
        assert finding["origin"] == "backend"
        assert (swept.status_of(finding) != 0, swept.status_of(finding, UNRULY="")) == (True, 0)


def test_a_donation_that_is_ignored_is_unsupported(tmp_path):
    swept = unruly(tmp_path, ["no-donation"], *FLAGS.split(), "--mode=jit")
    assert (swept.status, swept.new) == (0, [])
    assert (
        "The runtime check (donation) is unsupported on module:unruly: donation is ignored"
        in swept.process.stdout
    )

"""Every failure reaches the user as a finding, and one fault is one finding."""

import sqlite3
from contextlib import closing

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from harness import api
from harness.triage.job import Triage
from tests.inprocess import Death

ADAPTER = """
import numpy as np
API = "array-api"
BEYOND_THE_STANDARD = "arctan2 fmod nansum kron"
"""


def causes(done):
    return sorted((each["op"], each["cause"]) for each in done.new)


@pytest.mark.parametrize("op", ["arctan2", "fmod", "nansum", "kron"])
def test_an_op_that_an_adapter_claims_beyond_the_standard_is_judged(in_process, op):
    (in_process.folder / "adapter.py").write_text(ADAPTER)
    (in_process.folder / "harness.yaml").write_text("backends: {lib: {module: vendor, adapter: adapter.py}}")
    in_process.backend(**{op: lambda *args, **options: getattr(np, op)(*args, **options) + 7})
    done = in_process.run(f"--backend=lib --op={op}")
    assert done.status == 1, done
    assert (op, "values") in causes(done)


def test_the_sequence_job_keeps_a_failure_whose_own_job_never_runs(in_process, monkeypatch):
    def only_the_sequence(jobs):
        return sorted(jobs, key=lambda job: job.op is not None)

    monkeypatch.setattr("harness.session.run.breadth_first", only_the_sequence)
    in_process.stop_budgets_after(1)
    in_process.backend(negative=lambda x: np.negative(x) + 1)
    done = in_process.run("--op=abs --op=negative --dtype=float32 --budget=1h")
    assert (done.status, causes(done)) == (1, [("negative", "values")]), done


def test_a_failure_of_the_sequence_job_joins_the_finding_of_its_op(in_process):
    in_process.backend(negative=lambda x: np.negative(x) + 1 if np.size(x) >= 100 else np.negative(x))
    done = in_process.run("--op=abs --op=negative --dtype=float32")
    assert (done.status, [each["size"] for each in done.new]) == (1, [100]), done
    cases = api.load(done.out).cases
    assert set(cases[cases["verdict"] == "fail"]["findings"]) == {done.new[0]["id"]}
    assert "sequence" in set(cases[cases["verdict"] == "fail"]["phase"])


@pytest.mark.parametrize("flags", ["--op=cumsum", "--op=cumsum --check=memory", "--op=chains.elementwise"])
def test_a_crash_that_wedges_the_device_is_stored_and_outlives_a_resume(in_process, flags):
    def crash(*_, **__):
        vendor.is_wedged = True
        raise Death

    vendor = in_process.backend(cumsum=crash, add=crash)
    done = in_process.run(f"{flags} --dtype=float32")
    assert (done.status, [each["kind"] for each in done.new]) == (3, ["crash"]), done
    assert "no failed case" not in done.text
    if "chains" not in flags:
        in_process.backend()
        again = in_process.run(f"{flags} --dtype=float32 --resume", out=done.out)
        assert (again.status, [each["kind"] for each in again.new]) == (1, ["crash"]), again


def test_a_resumed_job_that_meets_its_crash_again_has_one_finding(in_process):
    def crash(x, wedges=False, **options):
        if np.size(x) >= 100:
            vendor.is_wedged = wedges
            raise Death
        return np.cumsum(x, **options)

    vendor = in_process.backend(cumsum=lambda x, **options: crash(x, wedges=True, **options))
    config, flags = in_process.folder / "harness.yaml", "--backend=board --op=cumsum --dtype=float32"
    config.write_text("backends: {board: {module: vendor}}")
    first = in_process.run(flags)
    vendor = in_process.backend(cumsum=crash)
    config.write_text("backends: {board: {module: vendor, reset: 'true'}}")
    again = in_process.run(f"{flags} --resume", out=first.out)
    assert (again.status, [each["size"] for each in again.new]) == (1, [100]), again
    assert "sighted" not in set(api.load(again.out).cases["phase"])


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("DELETE FROM findings", "made no finding of"),
        ("UPDATE cases SET findings = ''", "made no finding of"),
        ("DELETE FROM cases WHERE verdict = 'fail'", "no failed case for negative-mismatch"),
    ],
)
def test_a_run_whose_failures_and_findings_do_not_match_exits_3(in_process, statement, message):
    in_process.backend(negative=lambda x: np.negative(x) + 1 if np.size(x) >= 100 else np.negative(x))
    done = in_process.run("--op=negative --dtype=float32")
    with closing(sqlite3.connect(done.out / "run.sqlite")) as db, db:
        db.execute(statement)
    results = api.load(done.out)
    assert (done.status, results.exit_status) == (1, 3)
    assert message in " ".join(results.gaps)


def test_a_triage_that_loses_a_known_finding_does_not_pass(in_process, monkeypatch):
    result = Triage.result
    monkeypatch.setattr(Triage, "result", lambda self: (own := result(self), own.findings.clear())[0])
    assert (
        in_process.run("--backend=jax --op=floor_divide --dtype=int32 --mode=eager --max-size=9").status == 3
    )


def test_faults_in_different_results_are_different_findings(in_process):
    def modf(x, wrong):
        return tuple(part + 1 if k in wrong else part for k, part in enumerate(np.modf(x)))

    ids = {}
    for wrong in ((0,), (1,), (0, 1)):
        in_process.backend(modf=lambda x, wrong=wrong: modf(x, wrong))
        ids[wrong] = {each["id"] for each in in_process.run("--op=modf --dtype=float32").new}
    assert ids[0,].isdisjoint(ids[1,])
    assert ids[0, 1] == ids[0,] | ids[1,]
    assert len(ids[0, 1]) == 2


def test_one_fault_in_every_piece_is_one_finding(in_process):
    in_process.backend(unstack=lambda x, **options: tuple(part + 1 for part in np.unstack(x, **options)))
    assert len(in_process.run("--op=unstack --dtype=float32").new) == 1


@pytest.mark.parametrize("seed", range(3))
def test_an_isclose_that_compares_integers_exactly_is_one_finding_of_one_element(in_process, seed):
    def isclose(a, b, **options):
        return np.equal(a, b) if np.result_type(a, b).kind in "iub" else np.isclose(a, b, **options)

    in_process.backend(isclose=isclose)
    done = in_process.run(f"--op=isclose --profile=standard --dtype=integer --max-size=1100 --seed={seed}")
    assert [each["size"] for each in done.new] == [1], done


def with_jvp(rule):
    function = jax.custom_jvp(jnp.sin)
    function.defjvp(lambda x, t: rule(*x, *t))
    return function


def test_the_value_that_differentiation_returns_is_judged(in_process):
    in_process.backend("jax.numpy", sin=with_jvp(lambda x, t: (jnp.sin(x) + 3, jnp.cos(x) * t)))
    done = in_process.run("--op=sin --dtype=float32 --mode=grad --max-size=9")
    assert (done.status, causes(done)) == (1, [("sin", "values")]), done
    assert "while differentiated in " in done.new[0]["message"]


DIFFERENTIATING = """
import numpy as np
MODES = ("grad",)
def derivative(f, primals, seeds):
    return [{}]
jvp = vjp = derivative
"""


@pytest.mark.parametrize(
    ("derivative", "found"),
    [
        ("-seeds[0]", []),
        ("-seeds[0].astype('float64')", ["gradient dtype"]),
        ("", ["gradient form"]),
        ("None", ["gradient form"]),
    ],
)
def test_a_derivative_has_to_be_there_and_in_its_dtype(in_process, derivative, found):
    (in_process.folder / "adapter.py").write_text(DIFFERENTIATING.format(derivative))
    (in_process.folder / "harness.yaml").write_text("backends: {lib: {module: numpy, adapter: adapter.py}}")
    done = in_process.run("--backend=lib --op=negative --dtype=float32")
    assert (done.status, [each["cause"] for each in done.new]) == (int(bool(found)), found), done

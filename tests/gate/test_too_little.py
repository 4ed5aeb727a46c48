"""What "unsupported" does not excuse, and the runs that checked too little to be a pass."""

import copy

import numpy as np
import pytest

from harness.oracle.evidence import Undecided
from tests.inprocess import InProcessPool

THREADS = "INTERNAL: launch of 1000 failed: device only supports 1024 threads per block"


def refusing(op, when, error):
    def function(x, **options):
        if when(np.asarray(x)):
            raise copy.copy(error)
        return getattr(np, op)(x, **options)

    return {op: function}


@pytest.mark.parametrize(
    "error", [RuntimeError(THREADS), RuntimeError("UNIMPLEMENTED: too long"), NotImplementedError("too long")]
)
def test_a_call_that_passes_small_and_raises_large_is_a_finding_whatever_its_text(in_process, error):
    in_process.backend(**refusing("cumsum", lambda x: x.size >= 1000, error))
    done = in_process.run("--op=cumsum --dtype=float32 --max-size=2000")
    assert (done.status, [(each["kind"], each["size"]) for each in done.new]) == (1, [("error", 1000)]), done
    assert in_process("replay", done.out).status == 1
    assert in_process("accept", done.out, "--sweeps=0").status == 0
    again = in_process.run("--op=cumsum --dtype=float32 --max-size=2000 --seed=1")
    assert (again.status, again.changes, len(again.findings)) == (0, [], 1), again


@pytest.mark.parametrize(
    ("limits", "status"), [("{cum*: 999}", 0), ("{cumsum: 1500}", 1), ("{sort: 999}", 1)]
)
def test_only_a_declared_limit_excuses_it(in_process, limits, status):
    (in_process.folder / "harness.yaml").write_text(
        f"backends: {{lib: {{module: vendor, size_limits: {limits}}}}}"
    )
    in_process.backend(**refusing("cumsum", lambda x: x.size >= 1000, RuntimeError(THREADS)))
    done = in_process.run("--backend=lib --op=cumsum --dtype=float32 --max-size=1400")
    assert done.status == status, done


@pytest.mark.parametrize(
    "lacks",
    [
        lambda x: x.dtype == "int8",
        lambda x: x.ndim > 2,
        lambda x: x.ndim == 2 and x.shape[0] < x.shape[1],
    ],
)
def test_what_is_lacking_at_every_size_stays_unsupported(in_process, lacks):
    in_process.backend(**refusing("cumsum", lacks, NotImplementedError("no kernel")))
    done = in_process.run("--op=cumsum --dtype=float32 --dtype=signed")
    assert (done.status, done.findings) == (0, []), done
    assert done.report["summary"]["verdicts"]["unsupported"]


def test_a_compiler_that_dies_of_a_signal_is_a_crash(in_process):
    error = RuntimeError("iree-compile: failed to legalize operation 'stablehlo.abs'\nError code: -11")
    in_process.backend(**refusing("abs", lambda x: True, error))
    done = in_process.run("--op=abs --dtype=float32")
    assert [(each["kind"], each["cause"]) for each in done.new] == [("crash", "SIGSEGV")], done


def test_a_dtype_that_is_asked_for_by_name_and_not_run_is_no_pass(in_process):
    in_process.backend()
    done = in_process.run("--op=abs --dtype=float32 --dtype=bfloat16")
    assert (done.status, "--dtype bfloat16 was asked for" in done.text) == (3, True), done
    assert in_process.run("--op=abs --dtype=floating").status == 0


FOUR = "--op=abs --op=sign --op=negative --op=square --dtype=float32"


@pytest.mark.parametrize(("jobs", "status"), [(1, 3), (4, 3), (7, 3), (8, 0)])
def test_a_budget_has_to_give_every_op_a_small_and_a_large_case(in_process, jobs, status):
    in_process.backend()
    in_process.stop_budgets_after(jobs)
    done = in_process.run(f"{FOUR} --budget=1h")
    assert (done.status, done.report["summary"]["complete"]) == (status, False), done
    assert ("both a small and a large case" in done.text) == bool(status)


def test_a_budget_has_to_reach_every_check(in_process):
    in_process.backend()
    in_process.stop_budgets_after(8)
    done = in_process.run(f"{FOUR} --budget=1h --check=values --check=memory")
    assert (done.status, "before any case of the memory check" in done.text) == (3, True), done


def lacking(*ops):
    return {op: refusing(op, lambda x: True, NotImplementedError("no kernel"))[op] for op in ops}


def test_a_mostly_unsupported_backend_is_no_pass_until_that_is_accepted(in_process):
    in_process.backend(**lacking("abs", "sign"))
    assert in_process.run(FOUR).status == 0
    in_process.backend(**lacking("abs", "sign", "square"))
    done = in_process.run(FOUR)
    assert (done.status, f"`harness accept {done.out}`" in done.text) == (3, True), done
    assert in_process.run(f"{FOUR} --baseline={done.out}").status == 0
    assert in_process("diff", done.out, done.out).status == 0
    (in_process.folder / "harness-expectations.yaml").write_text("format: 1\nfaults:\n")
    assert in_process.run(FOUR).status == 3
    assert in_process("accept", done.out).status == 0
    assert in_process.run(f"{FOUR} --seed=1").status == 0


def test_only_the_standards_ops_apply_to_a_backend_of_the_array_api(in_process):
    done = in_process.run("--backend=array-api-strict --op=abs --op=cbrt --op=fabs --op=sinc --dtype=float32")
    assert done.status == 0, done


def test_more_undecided_cases_than_verdicts_is_no_pass(in_process, monkeypatch):
    def mostly_undecided(evidence, *_):
        if evidence.case.size > 1 and evidence.case.inputs[0].fill != "ramp":
            raise Undecided("no bound")
        return []

    monkeypatch.setattr("harness.checks.values.judge", mostly_undecided)
    in_process.backend()
    done = in_process.run("--op=abs --dtype=float32")
    assert (done.status, "More cases are undecided" in done.text) == (3, True), done


@pytest.mark.parametrize("ending", ["interrupted", "failed", "cut by its budget"])
def test_diff_of_a_later_run_that_did_not_finish_is_no_pass(in_process, monkeypatch, ending):
    # A finding that both runs have must not stand in for the rest of the later one.
    vendor = in_process.backend(abs=lambda x: np.abs(x) + 1)
    whole, run = in_process.run(FOUR), InProcessPool.run

    def cut_short(self, tasks, deadline=None):
        yield from run(self, tasks[:1])
        if ending == "interrupted":
            raise KeyboardInterrupt
        if ending == "failed":
            vendor.is_wedged = True
            self._runner.close()
            yield from run(self, tasks[1:])

    assert in_process("diff", whole.out, whole.out).status == 0
    monkeypatch.setattr(InProcessPool, "run", cut_short)
    assert in_process("diff", whole.out, in_process.run(f"{FOUR} --budget=1h").out).status == 3

"""An accepted fault, or a baseline's, excuses itself and nothing more."""

import json
from pathlib import Path

import jax.numpy as jnp
import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from harness import api
from harness.core import dtypes
from harness.core.extent import Extent
from harness.core.modes import BASIC_MODES
from harness.spec import expectations
from harness.spec.expectations_text import with_coverage
from harness.triage.spread import padded
from tests.inprocess import Death, InProcessPool

SINE = "--op=sin --dtype=float32"
FILE = Path("harness-expectations.yaml")


def sine(wrong, by=1.0):
    def sin(x):
        right = np.sin(x)
        return np.where(
            wrong(np.asarray(x)) & (right.dtype == "float32"), right + right.dtype.type(by), right
        )

    return sin


def huge(x):
    return x.real > 1e30


def held_to(in_process, how, flags):
    """Runs once, and gives the flags that hold a later run to that one."""
    first = in_process.run(flags)
    assert first.status == 1, first
    if how == "baseline":
        return f"{flags} --baseline={first.out}"
    assert in_process("accept", first.out, "--sweeps=1").status == 0
    return flags


both_ways = pytest.mark.parametrize("how", ["expectations", "baseline"])


@both_ways
def test_a_fault_of_wrong_values_is_held_to_its_values_and_its_error(in_process, how):
    in_process.backend(sin=sine(huge))
    flags = held_to(in_process, how, SINE)
    for seed in (1, 2, 3):
        same = in_process.run(f"{flags} --seed={seed}")
        assert (same.status, same.changes) == (0, []), same
    grown = {
        "everywhere": sine(lambda x: True, 7),
        "from lower values": sine(lambda x: x > 1e10),
        "in the other sign too": sine(lambda x: abs(x) > 1e30),
        "further off": sine(huge, 7),
        "not finite": sine(huge, np.nan),
    }
    for name, sin in grown.items():
        in_process.backend(sin=sin)
        done = in_process.run(f"{flags} --seed=4")
        assert (name, done.status, ("changed", "sin") in done.changes) == (name, 1, True), done


@both_ways
def test_a_rare_fault_has_no_limits_and_still_may_not_spread_to_ordinary_values(in_process, how):
    in_process.backend(sin=sine(lambda x: x == -2.5))
    flags = held_to(in_process, how, SINE)
    assert in_process.run(f"{flags} --seed=1").status == 0
    in_process.backend(sin=sine(lambda x: True))
    assert in_process.run(f"{flags} --seed=1").status == 1


@both_ways
def test_a_sum_that_is_wrong_beside_a_huge_value_may_not_be_wrong_beside_large_ones(in_process, how):
    def total(above):
        def cumsum(x, **options):
            right = np.cumsum(x, **options)
            return -right if right.dtype == "float32" and np.any(np.isfinite(x) & (abs(x) > above)) else right

        return cumsum

    in_process.backend(cumsum=total(1e30))
    flags = held_to(in_process, how, "--op=cumsum --dtype=float32")
    assert [in_process.run(f"{flags} --seed={seed}").status for seed in (1, 2)] == [0, 0]
    in_process.backend(cumsum=total(50))
    assert in_process.run(f"{flags} --seed=1").status == 1


def test_accepting_a_fault_that_has_grown_makes_the_gate_green_again(in_process):
    in_process.backend(sin=sine(huge))
    held_to(in_process, "expectations", SINE)
    (limits,) = next(iter(yaml.safe_load(FILE.read_text())["faults"].values()))["limits"]
    assert (1e20 < limits["from_value"] < 1e30, limits["sign"], limits["non_finite"]) == (
        True,
        "positive",
        False,
    )
    for sin in (sine(huge, 7), sine(lambda x: True, 7)):
        in_process.backend(sin=sin)
        held_to(in_process, "expectations", SINE)
        assert in_process.run(f"{SINE} --seed=5").status == 0


def test_a_fault_stored_without_limits_is_named_and_accept_adds_them(in_process):
    in_process.backend(sin=sine(huge))
    held_to(in_process, "expectations", SINE)
    content = yaml.safe_load(FILE.read_text())
    (fault,) = content["faults"].values()
    replay = {key: value for key, value in json.loads(fault["replay"]).items() if key in ("case", "recipe")}
    fault.update(limits=[], replay=json.dumps(replay))
    FILE.write_text(yaml.safe_dump(content))
    same = in_process.run(SINE)
    assert (same.status, "No limits on values or errors" in same.text) == (0, True), same
    in_process.backend(sin=sine(lambda x: True, 7))
    assert in_process.run(SINE).status == 1
    in_process.backend(sin=sine(huge))
    assert in_process("accept", same.out, "--sweeps=0").status == 0
    assert "from_value" in FILE.read_text()
    assert "No limits" not in in_process.run(SINE).text


def crashing(start, *names):
    def cumsum(x, **options):
        if np.size(x) >= start and x.dtype.name in names:
            raise Death
        return np.cumsum(x, **options)

    return cumsum


CUMSUM = "--op=cumsum --dtype=float32 --dtype=int8"


def test_a_baselines_fault_may_not_spread_to_another_dtype_at_another_seed(in_process):
    in_process.backend(cumsum=crashing(100, "float32"))
    first = in_process.run(CUMSUM)
    second = in_process.run(f"{CUMSUM} --seed=1 --baseline={first.out}")
    assert second.status == 0, second
    in_process.backend(cumsum=crashing(100, "float32", "int8"))
    for baseline in (first, second):
        done = in_process.run(f"{CUMSUM} --seed=2 --baseline={baseline.out}")
        assert (done.status, done.changes) == (1, [("changed", "cumsum")]), done
    assert in_process("diff", first.out, in_process.run(f"{CUMSUM} --seed=2").out).status == 1


def test_a_baselines_fault_may_not_spread_from_eager_to_jit_at_another_seed(in_process):
    flags = "--op=negative --dtype=float32 --mode=eager --mode=jit --max-size=40"

    def negative(x, modes):
        """Right for plain inputs, which two seeds share, and which would give the spread away."""
        is_faulty = ("jit" if "Tracer" in type(x).__name__ else "eager") in modes
        return jnp.where(is_faulty & (x > 0.31) & (x < 0.47), 7, jnp.negative(x))

    in_process.backend("jax.numpy", negative=lambda x: negative(x, ["eager"]))
    flags = held_to(in_process, "baseline", flags)
    assert in_process.run(f"{flags} --seed=1").status == 0
    in_process.backend("jax.numpy", negative=lambda x: negative(x, ["eager", "jit"]))
    done = in_process.run(f"{flags} --seed=1")
    assert (done.status, done.changes) == (1, [("changed", "negative")]), done
    assert "now shows in jit too" in done.text


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("mended", [crashing(100, "float32"), crashing(150, "float32", "int8"), np.cumsum])
@pytest.mark.parametrize("file_then", ["", "--no-expectations"])
@pytest.mark.slow
def test_an_expectations_file_never_weakens_a_baseline(in_process, seed, mended, file_then):
    in_process.backend(cumsum=crashing(100, "float32", "int8"))
    held_to(in_process, "expectations", CUMSUM)
    in_process.backend(cumsum=mended)
    better = in_process.run(f"{CUMSUM} {file_then}")
    assert in_process.run(f"{CUMSUM} --seed={seed} --baseline={better.out}").status == 0
    in_process.backend(cumsum=crashing(100, "float32", "int8"))
    done = in_process.run(f"{CUMSUM} --seed={seed} --baseline={better.out}")
    assert done.status == 1, done


def test_an_input_that_passed_in_the_baseline_is_excused_by_no_entry_and_no_control(in_process):
    flags = "--op=floor_divide --dtype=int32 --mode=eager --max-size=20"
    in_process.backend("jax.numpy", floor_divide=lambda a, b: jnp.where(b == 0, 0, jnp.floor_divide(a, b)))
    right = in_process.run(flags)
    in_process.backend("jax.numpy")
    assert (right.status, in_process.run(flags).status) == (0, 0), right
    assert in_process.run(f"{flags} --baseline={right.out}").status == 1


def test_an_accepted_fault_shows_the_numbers_of_this_run(in_process):
    in_process.backend(negative=lambda x: np.negative(x) + 2)
    held_to(in_process, "expectations", "--op=negative --dtype=float32")
    assert "gave 1.0, expected -1.0" in FILE.read_text()
    in_process.backend(negative=lambda x: np.negative(x) + 3)
    (finding,) = in_process.run("--op=negative --dtype=float32").findings
    assert (finding["status"], finding["dtypes"]) == ("known", ["float32"])
    assert "gave 2.0, expected -1.0" in finding["message"]


FIVE = "--op=abs --op=sign --op=negative --op=square --op=sin --dtype=float32 --dtype=int8"


def unimplemented(*_):
    raise RuntimeError("UNIMPLEMENTED: no kernel")


def test_expectations_hold_coverage_though_there_is_no_finding_to_accept(in_process):
    in_process.backend()
    accepted = in_process("accept", in_process.run(FIVE).out)
    assert (accepted.status, "5 ops supported" in accepted.text) == (0, True), accepted
    assert in_process.run(f"{FIVE} --seed=1").status == 0
    assert in_process.run("--op=abs --dtype=int8").changes == []

    in_process.backend(**dict.fromkeys(["abs", "sign", "negative", "square"], unimplemented))
    lost = in_process.run(f"{FIVE} --seed=1")
    assert (lost.status, [what for what, _ in lost.changes]) == (1, ["lost"] * 4), lost
    assert in_process("accept", lost.out).status == 0
    assert in_process.run(f"{FIVE} --seed=2").status == 0


def test_one_dtype_of_one_op_is_lost_coverage_too(in_process):
    in_process.backend()
    in_process("accept", in_process.run(FIVE).out)
    in_process.backend(abs=lambda x: unimplemented() if np.asarray(x).dtype == "int8" else np.abs(x))
    assert in_process.run(f"{FIVE} --seed=1").changes == [("lost", "abs")]


def test_what_an_op_always_lacked_is_not_lost_in_a_run_of_just_that(in_process):
    in_process.backend(abs=lambda x: unimplemented() if np.asarray(x).dtype == "int8" else np.abs(x))
    in_process("accept", in_process.run(FIVE).out)
    assert ("lost", "abs") not in in_process.run("--op=abs --op=sign --op=square --dtype=int8").changes


@pytest.fixture
def two_findings(in_process):
    in_process.backend(sin=lambda x: np.sin(x) + 1, sinc=lambda x: np.sinc(x) + 1)
    return in_process.run("--op=sin --op=sinc --dtype=float32")


def test_accept_lists_what_a_prefix_matched_and_shows_its_progress(in_process, two_findings):
    done = in_process("accept", two_findings.out, "sin", "--sweeps=0")
    ids = sorted(each["id"] for each in two_findings.new)
    assert f"sin matches 2 findings: {', '.join(ids)}" in done.text
    assert "1 of 2: " in done.text


def test_accept_keeps_what_it_finished_within_its_budget_and_goes_on_from_there(in_process, two_findings):
    in_process.stop_budgets_after(1)
    done = in_process("accept", two_findings.out, "--budget=1h", "--sweeps=0")
    assert (done.status, len(expectations.read(FILE).faults)) == (3, 1), done
    assert "not yet accepted: sinc-mismatch" in done.text
    done = in_process("accept", two_findings.out, "--budget=1h", "--sweeps=0")
    assert (done.status, len(expectations.read(FILE).faults)) == (0, 2), done


def test_accept_keeps_what_it_finished_when_interrupted(in_process, two_findings, monkeypatch):
    run = InProcessPool.run

    def interrupted(self, tasks, deadline=None):
        yield from run(self, tasks[:1])
        raise KeyboardInterrupt

    monkeypatch.setattr(InProcessPool, "run", interrupted)
    assert in_process("accept", two_findings.out).status == 130
    assert len(expectations.read(FILE).faults) == 1


MAGNITUDES = st.floats(0, 1e300) | st.sampled_from([0.0, np.inf])
EXTENTS = st.builds(
    Extent,
    MAGNITUDES,
    MAGNITUDES,
    st.sampled_from(["", "negative", "positive"]),
    st.floats(0, 1e300),
    st.floats(0, 1e300),
    st.booleans(),
    st.integers(0, 1000),
)


@given(st.lists(EXTENTS, min_size=1, max_size=20), st.lists(EXTENTS, max_size=20))
def test_limits_hold_every_failure_that_they_were_made_from(failing, passing):
    limits = padded(failing, passing)
    assert all(limits.holds(each) and Extent().holds(each) for each in failing)


NAMES = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("#:' "), min_size=1, max_size=8)
PAIRS = st.frozensets(st.tuples(st.sampled_from(dtypes.ALL), st.sampled_from(BASIC_MODES)))
COVERAGE = st.dictionaries(
    NAMES, st.dictionaries(NAMES, st.none() | PAIRS, min_size=1, max_size=3), max_size=2
)


@given(COVERAGE, COVERAGE)
def test_any_coverage_comes_back_from_the_file_and_comments_stay(tmp_path_factory, first, second):
    path = tmp_path_factory.getbasetemp() / "coverage.yaml"
    path.write_text("# Ours.\nformat: 1\nfaults:\n# The end.\n")
    for coverage in (first, second):
        text = with_coverage(expectations.read(path).document, expectations.coverage_fields(coverage))
        path.write_text(text, encoding="utf-8", newline="")
        assert expectations.read(path).coverage == coverage
        assert (text.count("# Ours."), text.count("# The end.")) == (1, 1)


def test_accept_keeps_a_dtype_in_which_the_fault_needs_other_values(in_process):
    def negative(x):
        x = np.asarray(x)
        return np.where(x > 10**9 if x.dtype == "int32" else x == 77, x, np.negative(x))

    in_process.backend(negative=negative)
    flags = "--op=negative --dtype=int8 --dtype=int32"
    first = in_process.run(flags)
    assert {dtype for finding in first.new for dtype in finding["dtypes"]} == {"int8", "int32"}
    assert in_process("accept", first.out, "--sweeps=0").status == 0
    again = in_process.run(flags)
    assert (again.status, again.changes) == (0, []), again


def test_a_run_that_is_made_again_has_lost_no_mode(in_process):
    in_process.backend("jax.numpy")
    flags = "--op=negative --dtype=float32 --mode=composed --max-size=8"
    assert in_process("accept", in_process.run(flags).out).status == 0
    again = in_process.run(flags)
    assert "composed" in set(api.load(again.out).cases["mode"])
    assert (again.status, again.changes) == (0, []), again

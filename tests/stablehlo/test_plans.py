"""Which signatures get a compile: `smoke`, `--uses`, and what `quick` adds for accelerators."""

import math
from dataclasses import replace
from functools import cache
from importlib import metadata

import pytest

from harness.core import dtypes
from harness.core.lowering import RETURN
from harness.core.modes import BASIC_MODES
from harness.core.profiles import PROFILES
from harness.plan.job import SequenceJob
from harness.plan.planner import Selection, plan
from harness.spec.catalogue import load_catalogue
from harness.spec.lowerings import lowerings, stablehlo_ops
from harness.store.run import load_run
from tests.judging import backend_of
from tests.support import COLLECTIVE_OPS
from tools.lowerings import LARGE, lowering_of

CATALOGUE = load_catalogue()
JAX = replace(backend_of("jax"), modes=BASIC_MODES)
REGENERATE = "run: python -m tools.lowerings"
as_tabled = pytest.mark.skipif(metadata.version("jax") != lowerings().jax, reason="another JAX has other ops")
pytestmark = pytest.mark.xdist_group("plans")


def planned(profile, names, seed=0):
    selection = Selection([CATALOGUE.ops[name] for name in names], {}, PROFILES[profile], seed, among=400)
    jobs = [job for job in plan(selection, [JAX]) if not isinstance(job, SequenceJob)]
    return [(job.spaces[recipe.op], recipe) for job in jobs for recipe in job.signatures]


@cache
def uses_of_smoke():
    """As this JAX lowers the plan today, whatever the shipped table says."""
    return {use for each in planned("smoke", lowerings().smoke) for use in lowering_of(*each)}


def unaccounted(ops, reached):
    return sorted(op for op, reason in ops.items() if bool(reason) == (op in reached))


@as_tabled
def test_each_op_is_reached_by_smoke_or_else_has_a_reason():
    # Lowering a collective takes several devices, so tests/execution/test_sharded.py sees to those.
    reached = {use.op for use in uses_of_smoke()} | {f"stablehlo.{name}" for name in COLLECTIVE_OPS}
    ops = stablehlo_ops()
    assert unaccounted(ops, reached) == []
    assert unaccounted(ops | {"stablehlo.send": ""}, reached) == ["stablehlo.send"]
    assert len(ops) == 121
    assert reached <= {*ops}


@as_tabled
def test_smoke_meets_every_op_of_every_function():
    tabled = {op for modes in lowerings().ops.values() for names in modes.values() for op in names.split()}
    assert tabled == {use.op for use in uses_of_smoke()}, REGENERATE


@as_tabled
@pytest.mark.parametrize("dtype", dtypes.OF_ACCELERATORS)
def test_smoke_meets_each_op_both_small_and_large(dtype):
    uses = [use for use in uses_of_smoke() if use.dtype == dtype and use.op != RETURN]
    small, large = ({use.op for use in uses if (use.size > LARGE) == is_large} for is_large in (False, True))
    assert len(large) > 30
    assert small == large


def test_the_table_has_every_function():
    assert {*lowerings().ops} == {name for name, spec in CATALOGUE.ops.items() if not spec.is_collective}, (
        REGENERATE
    )


@pytest.mark.parametrize("seed", [0, 1])
def test_quick_runs_every_function_at_its_top_size_and_in_bfloat16(seed):
    names = [name for name, spec in CATALOGUE.ops.items() if not (spec.parts or spec.is_collective)]
    signatures = planned("quick", names, seed)
    in_bfloat16 = {recipe.op for _, recipe in signatures if recipe.dtype == "bfloat16"}
    assert in_bfloat16 == {name for name in names if "bfloat16" in CATALOGUE.ops[name].dtypes}
    at_the_top = {r.op for space, r in signatures if r.depth > 1 and space.build(r).size > space.top // 2}
    assert at_the_top == {name for name in names if CATALOGUE.ops[name].shapes.max_rank}
    long_sums = {r.dtype for _, r in signatures if r.op == "cumsum" and math.prod(r.shape) > 2**11}
    assert {"bfloat16", "float16"} <= long_sums, "past 2**11 terms, a 16-bit accumulator stops growing"


def test_quick_has_each_large_bfloat16_signature_of_smoke_or_its_like():
    def large_uses(signatures):
        wide = ((s, r) for s, r in signatures if r.dtype == "bfloat16" and math.prod(r.shape) > LARGE // 2)
        uses = (use for each in wide for use in lowering_of(*each))
        return {use.op for use in uses if use.dtype == "bfloat16" and use.size > LARGE}

    due = large_uses(planned("smoke", lowerings().smoke))
    assert len(due) > 30
    assert due <= large_uses(planned("quick", lowerings().smoke))


def test_a_run_of_one_op_has_two_jobs():
    jobs = plan(Selection([CATALOGUE.ops["cumsum"]], {}, PROFILES["smoke"], 0), [JAX])
    assert len({job.batch for job in jobs}) == 2
    assert abs(len(jobs[0].signatures) - len(jobs[1].signatures)) <= 1
    jobs = plan(Selection([CATALOGUE.ops["cumsum"]], {}, PROFILES["quick"], 0, dtypes=["float32"]), [JAX])
    assert len({job.batch for job in jobs if not job.signatures[0].stack}) == 2


def test_uses_runs_just_the_signatures_that_have_the_op_gradients_included(in_process):
    flags = "--op=take --op=negative --dtype=float32 --max-size=9 --backend=jax --mode=jit --mode=grad"
    done = in_process.run(f"{flags} --uses=stablehlo.scatter")
    run = load_run(done.out)
    assert (done.status, set(run.cases["op"]), set(run.cases["mode"])) == (0, {"take"}, {"grad"}), done
    assert all("stablehlo.scatter" in {use.op for use in each.uses} for each in run.lowered)


def test_uses_asks_a_backend_that_lowers_otherwise_than_the_table(in_process):
    in_process.backend("jax.numpy", negative=lambda x: x * -1)
    done = in_process.run(
        "--op=negative --op=abs --dtype=int32 --mode=jit --max-size=9 --uses=stablehlo.multiply"
    )
    assert set(load_run(done.out).cases["op"]) == {"negative"}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--backend=jax --uses=scatter", "did you mean 'stablehlo.scatter'"),
        ("--backend=jax --uses=stablehlo.sort", "no case of the selected ops lowers to stablehlo.sort"),
        ("--backend=numpy --uses=stablehlo.abs", "numpy takes no StableHLO"),
    ],
)
def test_a_use_that_selects_nothing_is_an_error(in_process, flags, words):
    done = in_process.run(f"--op=abs {flags}")
    assert (done.status, words in done.text) == (2, True), done

"""--dtype and --mode select from the plan, and never lose one of its cases."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.core import dtypes
from harness.core.modes import ALL_MODES, BASIC_MODES
from harness.core.profiles import PROFILES
from harness.generate.ladder import band_of
from harness.plan.job import SequenceJob
from harness.plan.planner import Selection, plan
from harness.spec.catalogue import load_catalogue
from harness.store.run import load_run
from tests.judging import backend_of

CATALOGUE = load_catalogue()
JAX = replace(backend_of("jax"), modes=(*BASIC_MODES, "sharded"))


def planned(selection):
    """Each planned case, with the seed of its job, which has a say in its further inputs."""
    jobs = [job for job in plan(selection, [JAX]) if not isinstance(job, SequenceJob)]
    return [(getattr(job, "seed", ""), job.spaces[r.op].build(r)) for job in jobs for r in job.signatures]


@given(
    op=st.sampled_from(["add", "sum", "matmul", "where", "cumsum"]),
    check=st.sampled_from(["values", "memory", "transfer"]),
    profile=st.sampled_from(["quick", "standard"]),
    among=st.sampled_from([0, 400]),
    chosen=st.lists(st.sampled_from(dtypes.DEFAULT), max_size=2),
    modes=st.lists(st.sampled_from(ALL_MODES), max_size=2),
    seed=st.integers(0, 9),
)
def test_a_filtered_plan_has_what_the_whole_has_in_its_dtypes_and_modes(
    op, check, profile, among, chosen, modes, seed
):
    whole = Selection([CATALOGUE.ops[op]], {}, PROFILES[profile], seed, checks=[check], among=among)
    narrow = replace(whole, dtypes=chosen and [*chosen, "float32"], modes=modes and [*modes, "jit"])

    def is_selected(case):
        return case.dtype in (narrow.dtypes or dtypes.ALL) and case.mode in (narrow.modes or ALL_MODES)

    kept = planned(narrow)
    assert all(is_selected(case) for _, case in kept)
    due = {(seed, repr(case)) for seed, case in planned(whole) if is_selected(case)}
    assert due <= {(seed, repr(case)) for seed, case in kept}


@pytest.mark.parametrize("dtype", ["int8", "uint32", "bfloat16", "complex128"])
def test_one_dtype_and_mode_of_a_whole_sweep_still_gets_every_size(dtype):
    selection = Selection(
        [CATALOGUE.ops["cumsum"]], {}, PROFILES["quick"], 0, None, [dtype], ["jit"], among=400
    )
    assert {band_of(case.size, 2**16 + 1) for _, case in planned(selection)} == {"tiny", "middle", "top"}


@pytest.mark.parametrize("op", ["add", "sum", "chains.elementwise"])
def test_a_filtered_run_has_every_input_that_the_whole_run_gave_that_dtype(in_process, op):
    def inputs(flags):
        cases = load_run(in_process.run(f"--backend=numpy --op={op} --max-size=40 {flags}").out).cases
        return set(cases[cases["dtype"].isin(dtypes.GROUPS["floating"])]["fingerprint"])

    whole = inputs("")
    assert len(whole) > 20
    assert whole <= inputs("--dtype=floating")

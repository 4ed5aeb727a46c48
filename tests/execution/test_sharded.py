"""--mode sharded and the collectives, on virtual CPU devices."""

import signal

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.stacked import MESHES
from harness.isolation.causes import explain_exit
from harness.spec.catalogue import load_catalogue
from tests.support import COLLECTIVE_OPS, harness, unruly

OPS = load_catalogue().ops


@given(st.lists(st.integers(0, 9), max_size=3), st.sampled_from(MESHES), st.integers(0, 2**64))
def test_an_input_arrives_split_only_where_the_mesh_divides_it(shape, mesh, transform):
    recipe = Recipe("add", "float32", "sharded", tuple(shape), transform=transform, mesh=mesh)
    case = Space(OPS["add"], ("float32",), ("sharded",), 999, 999, "jax").build(recipe)
    for data, spec in zip(case.inputs, case.sharding.inputs, strict=True):
        assert len({*"".join(spec)}) == len("".join(spec))
        for length, names in zip(data.shape, spec, strict=True):
            parts = 1
            for name in names:
                parts *= mesh["pq".index(name)]
            assert length % parts == 0 or case.sharding.how == "constrained"
    assert any(map(any, case.sharding.inputs)) or case.sharding.results >= 0


@pytest.mark.slow
def test_stock_jax_passes_every_collective_and_the_table_has_their_ops(tmp_path):
    ops = [f"--op={name}" for name, spec in OPS.items() if spec.is_collective]
    swept = unruly(tmp_path, [], *ops, "--backend=jax", "--max-size=600", "--dtype=float32", "--dtype=int32")
    assert (swept.status, swept.new) == (0, [])
    states = {row["op"]: row["state"] for row in swept.report["stablehlo"]}
    assert {states[f"stablehlo.{name}"] for name in COLLECTIVE_OPS} == {"pass"}
    assert states["stablehlo.collective_broadcast"] == "not-run"


@pytest.mark.parametrize(
    ("fault", "op", "words"),
    [
        pytest.param("scan", "cumsum", "with a split along axis", marks=pytest.mark.slow),
        pytest.param("replica", "negative", "eagerly on a mesh of", marks=pytest.mark.slow),
        pytest.param("all_reduce", "lax.psum", "on a mesh of", marks=pytest.mark.slow),
    ],
)
def test_a_planted_fault_is_found_with_a_reproducer(tmp_path, fault, op, words):
    flags = f"--op={op}", "--mode=sharded", "--dtype=float32", "--max-size=300"
    swept = unruly(tmp_path, [fault], *flags, *["--profile=standard"] * (fault != "all_reduce"))
    finding = next(each for each in swept.new if words in each["message"])
    assert (finding["modes"], finding["origin"]) == (["sharded"], "backend")
    assert ("stablehlo.all_reduce" in finding["suspects"]) == (fault == "all_reduce")
    assert (swept.status_of(finding), swept.status_of(finding, UNRULY="")) == (1, 0)


@pytest.mark.slow
def test_a_hang_across_devices_is_a_timeout_and_leaves_no_process(tmp_path):
    pids = tmp_path / "pids"
    flags = "--op=lax.pmax", "--dtype=float32", "--profile=smoke", "--timeout=3", "--max-size=16"
    swept = unruly(tmp_path, ["deadlock"], *flags, UNRULY_PIDS=str(pids))
    assert {each["kind"] for each in swept.new} == {"timeout"}
    workers = {*map(int, pids.read_text().split())}
    assert workers
    assert not any(map(psutil.pid_exists, workers))
    assert swept.status_of(swept.new[0]) == -signal.SIGALRM
    assert swept.status_of(swept.new[0], UNRULY="") == 0


def test_an_abort_for_want_of_a_device_is_a_timeout():
    output = (
        "F rendezvous.cc:127] Termination timeout for `all reduce RendezvousKey{}` of 40 seconds exceeded."
    )
    assert explain_exit(-signal.SIGABRT, output, kills_before=0, was_large=False).kind == "timeout"


def test_with_one_device_the_mode_is_unsupported_and_the_run_says_so(tmp_path):
    env = {"XLA_FLAGS": "--xla_force_host_platform_device_count=1"}
    flags = "run", "--op=negative", "--dtype=int32", "--max-size=4", "--mode=sharded"
    alone = harness(*flags, "--out", tmp_path / "alone", env=env)
    assert alone.returncode == 3
    assert "the sharded mode is unsupported on jax: it has only one device" in alone.stderr
    beside = harness(*flags, "--mode=jit", "--out", tmp_path / "beside", env=env)
    assert beside.returncode == 0
    assert "The sharded mode is unsupported on jax: it has only one device." in beside.stdout

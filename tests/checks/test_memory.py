"""Memory that is out of proportion is found before it does harm, on any backend."""

import re

import pytest

from tests.support import harness, sweep

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("memory")]

FAULTS = [
    {"op": "cumsum", "effect": "quadratic"},
    {"op": "exp", "effect": "quadratic_untouched"},
    {"op": "sum", "effect": "segfault", "from": 12345},
    {"op": "sqrt", "effect": "bulky"},
    {"op": "flip", "effect": "quadratic", "option": "axis"},
]


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    ops = [*(fault["op"] for fault in FAULTS), "outer", "sort", "matmul"]
    return sweep(
        tmp_path_factory.mktemp("memory"), FAULTS, "--check=memory", "--memory-limit=512MiB", ops=ops
    )


@pytest.mark.parametrize("op", ["cumsum", "exp", "flip"])
def test_a_quadratic_temporary_is_reported_with_its_growth_and_its_end(swept, op):
    finding = swept.only(op)
    assert finding["kind"] == "memory"
    assert float(re.search(r"elements\*\*([\d.]+)", finding["message"])[1]) == pytest.approx(2, abs=0.15)
    # One byte for each pair of elements fills 512 MiB at 23,170.
    end = int(re.search(r"512 MiB is reached at about ([\d,]+)", finding["message"])[1].replace(",", ""))
    assert end == pytest.approx(23_170, rel=0.2)
    assert finding["size"] < 4000
    assert finding["message"].endswith("needs axis=") == (op == "flip")


def test_linear_growth_far_above_the_reference_is_reported(swept):
    assert re.search(r"grows by (1|1\.0\d) kB|grows by 99\d bytes", swept.only("sqrt")["message"])


def test_a_crash_is_caught_and_minimised_under_this_check_too(swept):
    assert (swept.only("sum")["kind"], swept.only("sum")["size"]) == ("crash", 12345)


def test_healthy_ops_pass_even_with_a_quadratic_result(swept):
    assert {finding["op"] for finding in swept.new} == {fault["op"] for fault in FAULTS}
    assert all(row["pass"] for row in swept.report["coverage"])


@pytest.mark.parametrize("op", [fault["op"] for fault in FAULTS])
def test_the_reproducer_fails_until_the_fault_is_fixed(swept, op):
    assert swept.reproduce(swept.only(op)) != 0
    assert swept.reproduce(swept.only(op), fixed=True) == 0


def test_replay_fails_until_the_fault_is_fixed(swept):
    replay = ["replay", swept.out, swept.only("cumsum")["id"]]
    assert harness(*replay, env=swept.env).returncode == 1
    assert harness(*replay, env=swept.env | {"PLANTED": "[]"}).returncode == 0


def test_the_general_spec_finds_that_isin_is_quadratic(tmp_path):
    found = sweep(tmp_path, [], "--check=memory", "--dtype=int32", base="jax.numpy", ops=["isin"])
    assert found.status == 0
    (finding,) = found.report["findings"]
    assert finding["entry"] == "isin-quadratic-memory"
    assert found.reproduce(finding) == 1


def test_compile_time_that_grows_with_size_is_reported(tmp_path):
    faults = [{"op": "exp", "effect": "compile_by_size", "jit": True}]
    found = sweep(tmp_path, faults, "--check=memory", "--mode=jit", "--dtype=float32", base="jax.numpy")
    finding = found.only("exp")
    assert (finding["kind"], finding["message"][:28]) == ("memory", "compile time grows with size")
    assert found.reproduce(finding) == 1
    assert found.reproduce(finding, fixed=True) == 0

"""Stray transfers and results on another device, on real JAX."""

import pytest

from harness.checks.transfer import Transfer
from tests.support import harness, sweep

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("devices")]

FAULTS = [
    {"op": "cumsum", "effect": "by_host", "eager": True, "from": 3000},
    {"op": "exp", "effect": "by_callback", "jit": True},
    {"op": "sqrt", "effect": "first_device", "eager": True},
]
EXPECTED = [("cumsum", "transfer"), ("cumsum", "placement"), ("exp", "transfer"), ("sqrt", "placement")]


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    flags = ["--check=transfer", "--check=placement", "--dtype=float32", "--max-size=4000"]
    ops = ["cumsum", "exp", "sqrt", "getitem", "roll", "add", "clip"]
    return sweep(tmp_path_factory.mktemp("devices"), FAULTS, *flags, base="jax.numpy", ops=ops)


def new(swept, op, kind):
    return next(finding for finding in swept.new if (finding["op"], finding["kind"]) == (op, kind))


def on_record(swept, entry):
    (finding,) = [finding for finding in swept.report["findings"] if finding["entry"] == entry]
    return finding


def test_the_planted_faults_are_the_only_new_findings(swept):
    assert {(finding["op"], finding["kind"]) for finding in swept.new} == set(EXPECTED)
    assert "from 3,000 elements; 2,999 passes" in new(swept, "cumsum", "transfer")["message"]


@pytest.mark.parametrize(("op", "kind"), EXPECTED)
def test_the_reproducer_fails_until_the_fault_is_fixed(swept, op, kind):
    assert swept.reproduce(new(swept, op, kind)) == 1
    assert swept.reproduce(new(swept, op, kind), fixed=True) == 0


def test_replay_uses_two_devices(swept):
    replay = ["replay", swept.out, new(swept, "sqrt", "placement")["id"]]
    assert harness(*replay, env=swept.env).returncode == 1
    assert harness(*replay, env=swept.env | {"PLANTED": "[]"}).returncode == 0


def test_the_general_spec_finds_the_upload_of_static_indices(swept):
    finding = on_record(swept, "static-indices-are-uploaded")
    assert (finding["op"], finding["status"], finding["modes"]) == ("getitem", "known", ["eager"])
    assert swept.reproduce(finding) == 1


def test_one_cause_in_many_ops_is_one_finding(swept):
    assert on_record(swept, "python-numbers-are-uploaded")["other_ops"]
    leaving = on_record(swept, "uncommitted-arrays-leave-their-device")
    assert (leaving["op"], "add" in leaving["other_ops"]) == ("roll", True)


def test_transfers_to_the_host_are_unsupported_on_a_cpu_and_no_pass(swept):
    (row,) = [row for row in swept.report["checks"] if row["probe"] == "device-to-host"]
    assert row["unsupported"] > 0
    assert row["pass"] == row["fail"] == 0


def test_a_check_that_the_backend_cannot_support_is_no_green_run(tmp_path):
    found = sweep(tmp_path, [], "--check=transfer", ops=["add"])
    assert found.status == 3
    assert "only JAX says where its arrays are" in found.process.stdout


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("aval=ShapedArray(int32[], weak_type=True)", ()),
        ("aval=ShapedArray(float64[20,3])", (20, 3)),
        ("type=<class 'int'>, value=1", ()),
        ("shape=(20, 3), dtype=float32", (20, 3)),
        ("shape=(7,), dtype=float32", (7,)),
    ],
)
def test_the_shape_of_a_transfer_is_read_from_each_form_of_message(text, shape):
    assert Transfer(text).shape == shape

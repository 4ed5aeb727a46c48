"""What a backend keeps with each call or compile is found, and a cache that fills is not."""

import pytest

from tests.support import harness, sweep

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("leak")]

FAULTS = [
    {"op": "cumsum", "effect": "keep"},
    {"op": "exp", "effect": "keep_mapped"},
    {"op": "sqrt", "effect": "cache"},
    {"op": "log", "effect": "segfault", "nth": 100},
]


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("leak"), FAULTS, "--check=leak", "--dtype=float32")


@pytest.mark.parametrize(
    ("op", "gauge", "rate"), [("cumsum", "heap", 16_000), ("exp", "resident memory", 32_768)]
)
def test_a_leak_is_reported_with_its_rate(swept, op, gauge, rate):
    finding = swept.only(op)
    assert (finding["kind"], finding["size"], finding["measure"]["gauge"]) == ("leak", 1, gauge)
    assert finding["measure"]["value"] == pytest.approx(rate, rel=0.1)


def test_a_bounded_cache_is_no_leak(swept):
    assert {finding["op"] for finding in swept.new} == {"cumsum", "exp", "log"}
    assert next(row["pass"] for row in swept.report["coverage"] if row["op"] == "sqrt")


@pytest.mark.parametrize("op", ["cumsum", "exp", "log"])
def test_the_reproducer_fails_until_the_fault_is_fixed(swept, op):
    assert swept.reproduce(swept.only(op)) != 0
    assert swept.reproduce(swept.only(op), fixed=True) == 0


def test_replay_fails_until_the_fault_is_fixed(swept):
    replay = ["replay", swept.out, swept.only("cumsum")["id"]]
    assert harness(*replay, env=swept.env).returncode == 1
    assert harness(*replay, env=swept.env | {"PLANTED": "[]"}).returncode == 0


def test_the_report_says_what_the_check_can_see_and_what_it_could_not_do(swept):
    notes = " ".join(swept.report["summary"]["notes"])
    assert "(recompiles) is unsupported" in notes
    assert "1 kB kept per call, 4 kB per compile" in notes
    assert "(recompiles) is unsupported" in (swept.out / "index.html").read_text()


def test_what_a_compile_keeps_is_found(tmp_path):
    faults = [{"op": "abs", "effect": "keep", "jit": True}]
    flags = ["--check=leak", "--mode=jit", "--dtype=float32", "--max-size=1"]
    found = sweep(tmp_path, faults, *flags, base="jax.numpy")
    finding = found.only("abs")
    assert finding["message"].startswith("each compile adds")
    # Neither JAX nor the meters may add much of their own.
    assert finding["measure"]["value"] == pytest.approx(16_000, rel=0.1)
    assert found.reproduce(finding) == 1
    assert found.reproduce(finding, fixed=True) == 0

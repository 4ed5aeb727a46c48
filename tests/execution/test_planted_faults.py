"""Faults planted in a real backend are found with no hint, named rightly, minimised and reproduced."""

import json
import signal

import pytest

from tests.support import harness, sweep

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("planted")]

FAULTS = [
    {"op": "cumsum", "effect": "segfault", "from": 12345},
    {"op": "sort", "effect": "segfault", "from": 5000, "nan": True},
    {"op": "exp", "effect": "exit"},
    {"op": "roll", "effect": "wrong_last", "from": 3000},
    {"op": "tanh", "effect": "wrong_dtype"},
    {"op": "sqrt", "effect": "wrong_shape", "dtype": "int16"},
    {"op": "log", "effect": "wrong_form"},
    {"op": "transpose", "effect": "raise", "from": 100},
    {"op": "abs", "effect": "abort", "from": 1001, "odd": True},
    {"op": "max", "effect": "abort", "option": "initial"},
    {"op": "argmax", "effect": "grow", "from": 40000},
    {"op": "partition", "effect": "wrong_last", "dtype": "float32"},
    {"op": "sum", "effect": "wrong_last", "from": 60000},
]
EXPECTED = {
    "cumsum": ("crash", 12345, "SIGSEGV from 12,345 elements; 12,344 passes"),
    "sort": ("crash", 5000, "needs NaN"),
    "exp": ("crash", 1, "exit status 0"),
    "roll": ("mismatch", 3000, "from 3,000 elements; 2,999 passes"),
    "tanh": ("mismatch", 1, "gave dtype float16, expected float32"),
    "sqrt": ("mismatch", 1, "gave shape (1, 1), expected (1,)"),
    "log": ("mismatch", 1, "gave 2 arrays, expected one array"),
    "transpose": ("error", 100, "RuntimeError"),
    "abs": ("crash", 1001, "SIGABRT at 1,001 elements; 1,000 and 1,002 pass"),
    "max": ("crash", 1, "needs initial="),
    "argmax": ("oom", 40000, "from 40,000 elements"),
    "partition": ("mismatch", 1, "breaks"),
    "sum": ("mismatch", 60000, "from 60,000 elements"),
}


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("planted"), FAULTS, "--memory-limit=256MiB", ops=[*EXPECTED, "add"])


@pytest.mark.parametrize("op", EXPECTED)
def test_each_fault_is_one_finding_at_its_smallest_size(swept, op):
    kind, size, words = EXPECTED[op]
    finding = swept.only(op)
    assert (finding["kind"], finding["size"]) == (kind, size)
    assert words in finding["message"]


@pytest.mark.parametrize("op", EXPECTED)
def test_the_reproducer_fails_until_the_fault_is_fixed(swept, op):
    finding = swept.only(op)
    assert swept.reproduce(finding) != 0
    assert swept.reproduce(finding, fixed=True) == 0
    assert len((swept.out / finding["reproducer"]).read_text().splitlines()) < 40


def test_an_ooms_reproducer_does_not_count_the_memory_of_what_started_it(swept):
    ballast = b"x" * (300 << 20)
    assert swept.reproduce(swept.only("argmax"), fixed=True) == 0
    del ballast


def test_the_sweep_goes_on(swept):
    assert swept.status == 1
    assert {finding["op"] for finding in swept.new} == set(EXPECTED)
    (healthy,) = [row for row in swept.report["coverage"] if row["op"] == "add"]
    assert healthy["max_size"] > 2**16
    assert swept.report["summary"]["complete"]


def test_a_finding_names_the_dtypes_and_last_output(swept):
    assert swept.only("sqrt")["dtypes"] == ["int16"]
    assert "last words" in swept.only("cumsum")["output"]


def test_each_finding_is_shown_with_its_replay_command(swept):
    for finding in swept.new:
        assert f"harness replay {swept.out} {finding['id']}" in swept.process.stdout


def test_replay_fails_until_the_fault_is_fixed(swept):
    ids = [swept.only(op)["id"] for op in ("cumsum", "roll")]
    broken = harness("replay", swept.out, *ids, env=swept.env)
    assert (broken.returncode, broken.stdout.count(" fails on ")) == (1, 2)
    fixed = harness("replay", swept.out, *ids, env=swept.env | {"PLANTED": "[]"})
    assert (fixed.returncode, fixed.stdout.count(" passes on ")) == (0, 2)
    assert harness("replay", swept.out, "--backend=numpy").returncode == 0


def test_replay_names_an_entry_once_however_many_failures_it_covers(tmp_path):
    entry = {"status": "known", "summary": "s", "ops": "exp", "kind": "mismatch", "library": "numpy"}
    specs = tmp_path / "entries.yaml"
    specs.write_text(json.dumps({"differences": {"vendor-1": entry | {"cause": "^(dtype|values)$"}}}))
    flags = [f"--specs={specs}", "--max-size=10", "--dtype=float32"]
    swept = sweep(tmp_path / "out", [{"op": "exp", "effect": "exit"}], *flags)
    on_record = [{"op": "exp", "effect": effect} for effect in ("wrong_last", "wrong_dtype")]
    done = harness("replay", swept.out, env=swept.env | {"PLANTED": json.dumps(on_record)})
    assert done.returncode == 0
    assert done.stdout == f"{swept.only('exp')['id']} passes on module:planted, apart from vendor-1\n"


def test_a_backends_text_stays_text(swept):
    page = (swept.out / "index.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>alert" not in page
    assert "\x1b" not in page + swept.process.stdout + swept.process.stderr


def test_ids_do_not_depend_on_the_seed(swept, tmp_path):
    ops = ["cumsum", "sort", "roll", "tanh", "transpose"]
    again = sweep(tmp_path, FAULTS, "--seed=41", ops=ops)
    assert {finding["id"] for finding in again.new} == {swept.only(op)["id"] for op in ops}


def test_two_faults_in_one_op_are_two_findings(tmp_path):
    faults = [
        {"op": "abs", "effect": "wrong_last", "dtype": "int8"},
        {"op": "abs", "effect": "wrong_last", "dtype": "float32", "from": 9000},
        {"op": "sin", "effect": "segfault", "nan": True},
        {"op": "sin", "effect": "segfault", "from": 20000},
    ]
    found = {(finding["op"], finding["size"]) for finding in sweep(tmp_path, faults).new}
    assert found == {("abs", 1), ("abs", 9000), ("sin", 1), ("sin", 20000)}


def test_a_hang_is_minimised_and_its_reproducer_has_a_limit(tmp_path):
    swept = sweep(tmp_path, [{"op": "abs", "effect": "hang", "from": 2**15}], "--timeout=1", "--dtype=int8")
    finding = swept.only("abs")
    assert (finding["kind"], finding["size"]) == ("timeout", 2**15)
    assert swept.reproduce(finding) == -signal.SIGALRM
    assert swept.reproduce(finding, fixed=True) == 0


def test_memory_that_grows_with_size_is_held_to_the_runs_own_limit(tmp_path):
    swept = sweep(
        tmp_path,
        [{"op": "abs", "effect": "quadratic", "from": 20000}],
        "--memory-limit=600MiB",
        "--dtype=int8",
    )
    finding = swept.only("abs")
    assert finding["kind"] == "oom"
    assert 500 * 2**20 < finding["size"] ** 2 < 650 * 2**20


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ({"after": "tanh"}, "only after 1 earlier call of tanh"),
        ({"nth": 25}, "only after 24 earlier calls of abs"),
    ],
)
def test_a_crash_that_needs_earlier_calls_comes_with_them(tmp_path, condition, words):
    faults = [{"op": "abs", "effect": "segfault", **condition}]
    swept = sweep(tmp_path, faults, "--max-size=100", ops=["abs", "exp", "sin", "tanh"])
    (finding,) = swept.new
    assert (finding["op"], finding["kind"]) == ("abs", "crash")
    assert words in finding["message"]
    assert swept.reproduce(finding) == -signal.SIGSEGV
    assert swept.reproduce(finding, fixed=True) == 0
    assert harness("replay", swept.out, env=swept.env).returncode == 1


def test_a_reproducer_keeps_the_functions_of_its_earlier_calls(tmp_path):
    """JAX's caches hold weak references, so a stale constant lasts only as long as its function."""
    faults = [{"op": "abs", "effect": "segfault", "after": "tanh"}]
    flags = "--mode=jit", "--dtype=float32", "--max-size=4"
    swept = sweep(tmp_path, faults, *flags, base="jax.numpy", ops=["tanh", "abs"])
    finding = swept.only("abs")
    script = (swept.out / finding["reproducer"]).read_text()
    assert script.index("tanh(") < script.index("compiled.append(f)") < script.rindex("def f(")
    assert (swept.reproduce(finding), swept.reproduce(finding, fixed=True)) == (-signal.SIGSEGV, 0)


def test_a_crash_that_never_recurs_is_reported_as_flaky(tmp_path):
    faults = [{"op": "abs", "effect": "segfault", "once": str(tmp_path / "crashed")}]
    swept = sweep(tmp_path / "out", faults, "--max-size=100")
    assert "flaky" in swept.only("abs")["message"]
    assert swept.reproduce(swept.only("abs")) == 0


def test_a_flaky_result_from_a_stale_buffer_is_reproduced(tmp_path):
    once = {"op": "abs", "effect": "wrong_last", "from": 2, "once": str(tmp_path / "seen")}
    swept = sweep(tmp_path / "out", [once], "--max-size=100", "--dtype=float32")
    finding = swept.only("abs")
    assert (finding["kind"], "flaky" in finding["message"]) == ("mismatch", True)
    assert swept.reproduce(finding) == 0
    assert harness("replay", swept.out, env=swept.env).returncode == 0
    swept.env["PLANTED"] = json.dumps([{"op": "abs", "effect": "stale"}])
    assert swept.reproduce(finding) == 1
    assert harness("replay", swept.out, env=swept.env).returncode == 1


def test_noise_on_both_streams_is_no_finding(tmp_path):
    swept = sweep(tmp_path, [{"op": "abs", "effect": "noise"}])
    assert (swept.status, swept.report["findings"]) == (0, [])
    assert swept.report["summary"]["cases"] > 100


def test_each_reproducer_is_handed_over_while_the_run_goes_on(swept):
    said = [line for line in swept.process.stderr.splitlines() if line.startswith("minimised: ")]
    finding = swept.only("cumsum")
    assert f"minimised: {swept.out / finding['reproducer']}: {finding['message']}" in said
    listed = {swept.out / each["reproducer"] for each in swept.report["findings"]}
    assert set((swept.out / "reproducers").iterdir()) == listed

"""A vendor's own adapter, and what is asked of any accelerator."""

import json
import re
import signal

import pytest
import yaml

from tests.support import BACKENDS, ROOT, Swept, harness, planted_env

pytestmark = pytest.mark.slow

BOXED = {"adapter": str(BACKENDS / "boxed.py"), "platform": "npu", "dtypes": ["float16", "float32"]}


def run(folder, backends, *args, command="run", faults=(), **env):
    (folder / "harness.yaml").write_text(yaml.safe_dump({"backends": backends}))
    env = planted_env([{"op": op, "effect": effect} for op, effect in dict(faults).items()], **env)
    flags = [f"--backend={name}" for name in backends] if "--reference" not in args else []
    flags += ["--out=out", "--max-size=1000"] if command == "run" else []
    return Swept(harness(command, *flags, *args, env=env, cwd=folder), folder / "out", env)


def logged(path, key):
    return [line for line in map(json.loads, path.read_text().splitlines()) if key in line]


def test_an_adapter_by_path_is_swept_and_its_reproducers_stand_alone(tmp_path):
    swept = run(tmp_path, {"npu": BOXED}, "--op=negative", "--op=abs", faults={"abs": "wrong"})
    assert (swept.status, [finding["op"] for finding in swept.new]) == (1, ["abs"])
    finding = swept.only("abs")
    assert (finding["modes"], finding["dtypes"]) == (["eager", "vmap"], ["float32"])
    assert (swept.reproduce(finding), swept.reproduce(finding, fixed=True)) == (1, 0)


def test_a_result_without_its_lanes_is_a_finding(tmp_path):
    swept = run(tmp_path, {"npu": BOXED}, "--op=abs", faults={"abs": "unbatched"})
    finding = swept.only("abs")
    assert "where vmap has" in finding["message"]
    assert (swept.reproduce(finding), swept.reproduce(finding, fixed=True)) == (1, 0)


def test_an_adapter_by_entry_point(tmp_path):
    metadata = tmp_path / "boxed-3.1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: boxed\nVersion: 3.1\n")
    (metadata / "entry_points.txt").write_text("[harness.adapters]\nvendor = boxed\n")
    path = {"PYTHONPATH": f"{tmp_path}:{BACKENDS}"}
    backends = {"good": {"adapter": "vendor", "env": path}, "typo": {"adapter": "vendr", "env": path}}
    done = run(tmp_path, backends, command="doctor").process
    assert done.returncode == 3
    assert re.search(r"backend good works\n +Versions +boxed 3.1,", done.stdout)
    assert re.search(r"Lacks +float16, bfloat16: TypeError: no 16-bit floats", done.stdout)
    assert re.search(r"there is no adapter 'vendr' in .* torch, vendor", done.stdout)


def test_one_op_that_falls_back_to_the_cpu_ends_the_run(tmp_path):
    swept = run(tmp_path, {"npu": BOXED}, "--op=negative", "--op=abs", faults={"abs": "falls_back"})
    assert swept.status == 3
    assert "a result is on cpu, not on npu" in swept.process.stdout + swept.process.stderr


def test_a_platform_that_is_not_here_exits_3(tmp_path):
    done = harness("run", "--backend=jax-nonesuch", "--op=abs", "--out", tmp_path / "out")
    assert done.returncode == 3
    assert "nonesuch" in done.stderr
    assert "install the plugin for nonesuch" in harness("doctor", "--backend=jax-nonesuch").stdout


def test_an_accelerator_is_not_forked_or_preallocated_and_gets_its_config(tmp_path):
    log = tmp_path / "log"
    assert (
        run(tmp_path, {"npu": BOXED | {"config": {"cores": 4}}}, "--op=abs", BOXED_LOG=str(log)).status == 0
    )
    starts = logged(log, "config")
    assert starts
    assert all(
        each == {"config": {"cores": 4}, "preallocates": "false", "is_forked": False} for each in starts
    )


def test_a_sticky_error_is_charged_to_its_own_op_alone(tmp_path):
    swept = run(
        tmp_path, {"npu": BOXED}, "--op=abs", "--op=negative", "--mode=eager", faults={"abs": "sticky"}
    )
    assert [(finding["op"], finding["size"]) for finding in swept.new] == [("abs", 500)]
    assert "the device then fails every call" in swept.only("abs")["message"]


def test_one_cause_in_many_ops_is_presented_once(tmp_path):
    faults = dict.fromkeys(["sin", "cos", "tan"], "lacks") | dict.fromkeys(["exp", "log", "sqrt"], "raises")
    swept = run(tmp_path, {"npu": BOXED}, "--op=abs", *(f"--op={op}" for op in faults), faults=faults)
    (cause,) = [each for each in swept.report["unsupported"] if "no kernel" in each["text"]]
    assert cause["ops"] == ["cos", "sin", "tan"]
    assert {finding["op"] for finding in swept.new} == {"exp", "log", "sqrt"}
    assert "3 findings that look like one fault" in (swept.out / "index.html").read_text()
    assert swept.process.stdout.count("cannot lower") == 1


def test_a_transforms_error_is_no_fault_where_the_plain_call_is_unsupported(tmp_path):
    swept = run(tmp_path, {"npu": BOXED}, "--op=abs", "--op=sin", faults={"sin": "lacks", "vmap": "raises"})
    assert [(finding["op"], finding["modes"]) for finding in swept.new] == [("abs", ["vmap"])]


def test_backends_of_one_run_see_the_same_inputs(tmp_path):
    logs = {name: tmp_path / f"{name}.log" for name in ("one", "two")}
    backends = {name: BOXED | {"env": {"BOXED_LOG": str(log)}} for name, log in logs.items()}
    backends["two"]["dtypes"] = ["float32", "int32"]
    assert run(tmp_path, backends, "--op=abs").status == 0
    one, two = ({line["inputs"] for line in logged(log, "inputs")} for log in logs.values())
    assert len(one) > 20
    assert one < two


def test_a_backend_is_not_charged_with_its_references_faults(tmp_path):
    shared = [{"op": "roll", "effect": "wrong_last"}, {"op": "cumsum", "effect": "segfault", "from": 500}]
    own = {"op": "abs", "effect": "segfault", "from": 100}
    better = {"op": "negative", "effect": "wrong_last"}
    backends = {
        name: {"module": "planted", "dtypes": "float32", "env": {"PLANTED": json.dumps([*shared, fault])}}
        | {"public": "PLANTED"}
        for name, fault in (("vendor", own), ("stock", better))
    }
    ops = (f"--op={op}" for op in ("roll", "cumsum", "abs", "negative"))
    swept = run(tmp_path, backends, "--backend=vendor", "--reference", "stock", *ops)
    assert [(finding["op"], finding["size"]) for finding in swept.new] == [("abs", 100)]
    assert "vendor is right where the reference is wrong in negative." in swept.report["summary"]["notes"]
    swept.env.pop("PLANTED")
    assert swept.reproduce(swept.only("abs")) == -signal.SIGSEGV


@pytest.mark.parametrize(
    ("table", "status"), [({"exp": 50}, 0), ({"exp": {"float64": 50}}, 1), ({"exp": 10}, 1)]
)
def test_an_accuracy_table_replaces_a_budget(tmp_path, table, status):
    swept = run(
        tmp_path, {"npu": BOXED | {"accuracy": table | {"sin": 9}}}, "--op=exp", faults={"exp": "coarse"}
    )
    assert swept.status == status


@pytest.mark.parametrize(("declared", "failing"), [("tf32", set()), ("float32", {"matmul", "convolve"})])
def test_tf32_passes_only_where_it_is_declared(tmp_path, declared, failing):
    backend = {"module": "tf32", "matmul_precision": declared, "dtypes": "float32", "modes": ["jit", "grad"]}
    swept = run(tmp_path, {"gpu": backend}, "--op=matmul", "--op=convolve")
    assert ({finding["op"] for finding in swept.new}, swept.status) == (failing, int(bool(failing)))


def test_no_secret_reaches_the_runs_folder(tmp_path):
    backend = BOXED | {"env": {"VENDOR_TOKEN": "hunter2-hunter2", "VENDOR_MODE": "careful"}}
    backend["public"] = ["VENDOR_MODE"]
    swept = run(tmp_path, {"npu": backend}, "--op=abs", faults={"abs": "leaks_token"}, OTHER_KEY="swordfish")
    assert "refused $VENDOR_TOKEN" in swept.only("abs")["message"]
    stored = b"".join(path.read_bytes() for path in swept.out.rglob("*") if path.is_file())
    assert b"VENDOR_MODE=careful" in stored
    assert not re.search(b"hunter2|swordfish", stored)


def test_the_control_has_no_new_finding_where_the_standard_is_silent(tmp_path):
    ops = [
        "arange",
        "clip",
        "diff",
        "linalg.qr",
        "linalg.eigvals",
        "linalg.vecdot",
        "tensordot",
        "sign",
        "cumsum",
    ]
    swept = run(tmp_path, {"array-api-strict": {}}, *(f"--op={op}" for op in ops))
    assert swept.status == 0
    assert [row["op"] for row in swept.report["coverage"] if not row["pass"]] == ["cumsum"]


def test_the_guides_config_is_valid_as_far_as_it_can_be_here(tmp_path):
    config = re.search(
        r"```yaml\n(backends:\n  ipu:.*?)```", (ROOT / "docs/backends.md").read_text(), re.DOTALL
    )
    backends = yaml.safe_load(config[1])["backends"]
    del backends["ipu"]["python"]
    done = run(tmp_path, backends, command="doctor").process
    assert done.returncode == 3
    assert "backend ipu did not start: JAX has no ipu device here" in done.stdout

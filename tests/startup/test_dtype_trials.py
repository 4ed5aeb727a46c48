"""A dtype that fails its start-up trial is a finding, unless it is plainly unsupported or declared."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from harness.checks.support import SupportFilter
from harness.core.errors import UsageError
from harness.core.profiles import PROFILES
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.plan.planner import Selection, plan
from harness.plan.shards import deal
from harness.store.run import load_run
from tests.judging import OPS, backend_of
from tests.support import BACKENDS, Swept, harness

INTERNAL = "INTERNAL: the descriptor is corrupt"
FLAGS = ["--backend=module:narrow", "--op=negative", "--max-size=9"]


def environment(**effects):
    return {"PYTHONPATH": str(BACKENDS), "NARROW": json.dumps(effects)}


def run(folder, *flags, **effects):
    env = environment(**effects)
    return Swept(
        harness("run", *FLAGS, "--jobs=1", "--out=out", *flags, env=env, cwd=folder), folder / "out", env
    )


def troubled(*names, **changes):
    backend = backend_of("numpy")
    rest = tuple(dtype for dtype in backend.dtypes if dtype not in names)
    return replace(backend, dtypes=rest, troubles=dict.fromkeys(names, INTERNAL), **changes)


def planned(backend, **fields):
    return plan(Selection([OPS["negative"], OPS["abs"]], {}, PROFILES["quick"], 0, 9, **fields), [backend])


def test_each_fault_is_one_finding_with_a_reproducer(tmp_path):
    effects = {"float16": INTERNAL, "int8": INTERNAL, "int16": "int32", "uint8": "aborts"}
    swept = run(tmp_path, **effects, uint16="this device does not support uint16")
    assert swept.status == 1
    assert sorted((f["op"], f["kind"], f["dtypes"]) for f in swept.new) == [
        ("asarray", "crash", ["uint8"]),
        ("asarray", "error", ["float16", "int8"]),
        ("asarray", "mismatch", ["int16"]),
    ]
    mended = replace(swept, env=environment())
    assert all(swept.reproduce(finding) != 0 == mended.reproduce(finding) for finding in swept.new)


@pytest.mark.parametrize("flags", [[], ["--like=script.py"], ["--like=script.py", "--check=all"]])
@pytest.mark.slow
def test_it_is_a_finding_when_it_is_the_only_dtype_asked_for(tmp_path, flags):
    (tmp_path / "script.py").write_text("import numpy as np\nnp.negative(np.ones(3, 'float16'))\n")
    swept = run(tmp_path, "--dtype=float16", *flags, float16=INTERNAL)
    assert (swept.status, swept.only("asarray")["dtypes"]) == (1, ["float16"]), swept.process.stderr


def test_it_comes_first_under_a_budget(tmp_path):
    swept = run(tmp_path, "--budget=0.1s", float16=INTERNAL)
    assert swept.only("asarray")["dtypes"] == ["float16"]
    assert set(load_run(swept.out).cases["op"]) == {"asarray"}


def test_doctor_fails_unless_the_lack_is_declared(tmp_path):
    env = environment(float64="float32")
    done = harness("doctor", "--backend=module:narrow", env=env)
    assert done.returncode == 3
    assert "float64: it comes back as float32" in done.stdout
    assert "x64: false" in done.stdout
    config = "backends: {a: {module: narrow, x64: false}, b: {module: narrow, dtypes: [float32]}}"
    (tmp_path / "harness.yaml").write_text(config)
    assert harness("doctor", "--backend=a", "--backend=b", env=env, cwd=tmp_path).returncode == 0


@pytest.mark.slow
def test_under_pytest_it_fails_one_test(tmp_path):
    flags = " ".join([*FLAGS, "--op=abs", "--dtype=float16", "--dtype=float32"])
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", f"--harness={flags}"]
    env = os.environ | environment(float16=INTERNAL)
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert "1 failed, 1 passed" in done.stdout, done.stdout + done.stderr
    assert f"float16 failed its start-up trial: RuntimeError: {INTERNAL}" in done.stdout


@pytest.mark.parametrize("fields", [{}, {"checks": ["memory"]}, {"modes": ["eager"]}])
def test_one_job_has_it_and_comes_first(fields):
    first, *others = jobs = planned(troubled("int8", "float16"), **fields)
    assert (first.op, {recipe.dtype for recipe in first.signatures}) == ("asarray", {"int8", "float16"})
    assert {recipe.dtype for job in others for recipe in job.signatures}.isdisjoint({"int8", "float16"})
    assert first.id in deal(jobs, 3)


def test_a_dtype_that_is_filtered_out_gets_no_job():
    assert "asarray" not in {job.op for job in planned(troubled("int8"), dtypes=["float32"])}
    with pytest.raises(UsageError):
        planned(replace(troubled("int8"), dtypes=("float32",)), dtypes=["int16"])


def test_a_library_that_may_widen_is_asked_for_the_dtype():
    (job,) = planned(troubled("int8", "float16", promotion="own"), dtypes=["int8", "float16"])
    cases = map(job.spaces["asarray"].build, job.signatures)
    asked = {case.dtype: case.call.args["dtype"]["dtype"] for case in cases if "dtype" in case.call.args}
    assert asked == {"int8": "int8", "float16": "float16"}


def test_no_other_op_is_charged_with_it():
    case = Space(OPS["where"], ("float32",), ("eager",), 9, 9).build(
        Recipe("where", "float32", "eager", (3,))
    )
    assert SupportFilter(troubled("bool"), None).refusal(case, []) == "bool failed its start-up trial"
    assert not SupportFilter(troubled("int8"), None).refusal(case, [])

"""`harness blame` and `harness run --like`, as a user types them."""

import contextlib
import sqlite3
import subprocess
import sys

import pytest

from harness.cli.main import main
from tests.support import Swept, harness, planted_env

pytestmark = pytest.mark.slow

SEGFAULT = [{"op": "cumsum", "effect": "segfault", "from": 2**14}]
SCRIPT = """
    import sys
    import numpy as np
    secret = np.full((int(sys.argv[1]), 4), 8675.309, np.float32)
    print(__name__, sys.argv[1:], np.sum(secret, axis=1)[0])
    print(np.cumsum(secret)[0])
    """


def command(tmp_path, name, *args):
    env, out = planted_env(SEGFAULT), tmp_path / "out"
    return Swept(harness(name, "--backend=module:planted", "--out", out, *args, env=env), out, env)


def test_a_crash_gives_an_ordinary_run(tmp_path, write):
    run = command(tmp_path, "blame", write(SCRIPT), "5000")
    finding = run.only("cumsum")
    assert (run.status, finding["kind"], finding["size"]) == (1, "crash", 2**14)
    assert finding["message"] == "script.py:5: SIGSEGV from 16,384 elements; 16,383 passes"
    assert "script.py:5" in (run.out / "index.html").read_text()
    assert "8675" not in (run.out / finding["reproducer"]).read_text()
    assert (run.reproduce(finding), run.reproduce(finding, fixed=True)) == (-11, 0)
    assert harness("replay", run.out, env=run.env).returncode == 1


def test_a_clean_module_prints_what_it_would_and_its_calls_are_counted(tmp_path, write):
    write(SCRIPT)
    arguments = ["-m", "script", "3", "--out", "-x"]
    run = command(tmp_path, "blame", *arguments)
    plain = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    assert (run.status, run.process.stdout, run.report["findings"]) == (0, plain.stdout, [])
    assert "3 calls of 3 ops" in run.process.stderr


def test_a_budget_ends_a_script_that_hangs_in_its_own_python(tmp_path, write):
    run = command(tmp_path, "blame", "--budget=1", write("import time\ntime.sleep(600)"))
    assert (run.status, run.report["findings"]) == (3, [])
    assert "The budget ran out" in run.process.stderr


@pytest.mark.parametrize(("rows", "status"), [(5000, 1), (100, 0)])
def test_like_sweeps_only_what_the_script_uses(tmp_path, write, rows, status):
    run = command(tmp_path, "run", "--jobs=1", "--like", f"{write(SCRIPT)} {rows}")
    assert run.status == status, run.process.stderr
    assert [(each["op"], each["size"]) for each in run.new] == [("cumsum", 2**14)] * status
    with contextlib.closing(sqlite3.connect(run.out / "run.sqlite")) as db:
        swept = set(db.execute("SELECT op, dtype, size FROM signatures"))
    assert swept == {(op, "float32", rows * 4) for op in ("full", "sum", "cumsum")}
    assert run.report["summary"]["cases"] > 10


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["blame"], "name the script"),
        (["blame", "absent.py"], "absent.py does not exist"),
        (["blame", "."], "is a folder"),
        (["blame", "-m", "a/b"], "not the name of a module"),
        (["blame", "--compar", "script.py"], "did you mean '--compare'"),
        (["blame", "--backend=jax", "--backend=numpy", "script.py"], "one backend at a time"),
        (["blame", "--backend=array-api:array_api_strict", "script.py"], "JAX's or NumPy's arrays"),
        (["run", "--like", "absent.py"], "absent.py does not exist"),
    ],
)
def test_bad_usage_is_named_and_leaves_nothing(tmp_path, write, capsys, arguments, said):
    write("")
    assert main(arguments) == 2
    assert said in capsys.readouterr().err
    assert not (tmp_path / "reports").exists()

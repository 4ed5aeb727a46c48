"""Reading a run runs no code that it names, and its reproducers have a user's code all the same."""

import os

import numpy as np
import pytest

from harness.core.case import Data
from harness.core.functions import BUILTIN_SPECS
from harness.generate.arrays import expand
from harness.reproducer.code import input_code
from tests.support import harness, sweep

pytestmark = pytest.mark.slow

STRUCTURES = """\
import math
import numpy as np
open(__file__ + ".ran", "w").close()
x = 3
def scaled(a):
    return a * x
def shifted(a: np.ndarray):
    return scaled(a) + math.floor(1.5)
"""


@pytest.fixture
def structures(tmp_path):
    (tmp_path / "mine.py").write_text(STRUCTURES)
    return tmp_path / "mine.py"


@pytest.mark.parametrize("is_relative", [False, True])
@pytest.mark.parametrize(
    "fields",
    [
        {"shape": ()},
        {"shape": (), "weak": True},
        {"shape": (0, 2)},
        {"shape": (3,), "sort": True},
        {"shape": (40,)},
        {"shape": (2,), "lanes": 4, "lane_axis": 1},
    ],
)
def test_a_users_structure_is_quoted_and_not_run(structures, fields, is_relative):
    path = os.path.relpath(structures, BUILTIN_SPECS) if is_relative else structures
    data = Data(
        "x", dtype="float32", fill="uniform", params=("0", "9"), structure=f"{path}:shifted", **fields
    )
    helpers, names = {}, {"np": np}
    lines = input_code("x", data, helpers)
    exec("\n".join([*helpers.values(), *lines]), names)
    assert not structures.with_suffix(".py.ran").exists()
    assert isinstance(names["x"], float) == data.weak
    np.testing.assert_array_equal(np.asarray(names["x"], "float32"), expand(data), strict=True)


def test_a_structure_that_cannot_be_read_is_named_by_the_reproducer(tmp_path):
    lines = input_code("x", Data("x", (2,), "float32", structure=f"{tmp_path}/gone.py:f"), {})
    with pytest.raises(SystemExit, match=r"gone\.py:f, which could not be read: No such file"):
        exec("\n".join(lines), {"np": np})


def test_merge_report_and_diff_run_no_file_of_a_users_spec(tmp_path, structures):
    spec = "ops:\n  negative:\n    args: {x: {kind: array, structure: mine.py:shifted}}\n"
    (tmp_path / "mine.yaml").write_text(spec)
    flags = ["--specs", tmp_path / "mine.yaml", "--dtype=float32", "--max-size=10", "--jobs=1", "--shard=1/1"]
    swept = sweep(tmp_path / "shard", [{"op": "negative", "effect": "wrong_last"}], *flags)
    structures.with_suffix(".py.ran").unlink()
    structures.write_text(STRUCTURES.partition("def ")[0])
    assert harness("merge", swept.out, "--out", tmp_path / "merged").returncode == 1
    assert harness("report", swept.out).returncode == 0
    assert harness("diff", swept.out, tmp_path / "merged").returncode == 0
    swept.out = tmp_path / "merged"
    finding = swept.only("negative")
    assert (swept.reproduce(finding), swept.reproduce(finding, fixed=True)) == (1, 0)
    assert not structures.with_suffix(".py.ran").exists()

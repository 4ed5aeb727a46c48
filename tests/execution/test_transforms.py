"""vmap and grad, on real JAX with faults planted in its rules."""

import numpy as np
import pytest

from harness.checks.lanes import lane_results
from harness.core.case import Case, Data
from harness.core.outcome import Returned
from tests.support import Swept, harness, planted_env

pytestmark = pytest.mark.slow


def sweep(out, op, *modes):
    env = planted_env(["all"])
    flags = [f"--op={op}", *(f"--mode={mode}" for mode in modes), "--dtype=float32", "--max-size=300"]
    return Swept(harness("run", "--backend=module:transformed", *flags, "--out", out, env=env), out, env)


@pytest.mark.parametrize(
    ("op", "mode", "words"),
    [
        ("sinh", "grad", "-mode derivative of "),
        ("cumsum", "grad", "reverse-mode derivative of "),
        ("argsort", "vmap", "in lane 2"),
    ],
)
def test_a_fault_in_a_rule_is_a_mismatch_in_that_mode_alone(tmp_path, op, mode, words):
    swept = sweep(tmp_path, op, "eager", mode)
    assert swept.new
    for finding in swept.new:
        assert (finding["kind"], finding["modes"]) == ("mismatch", [mode])
        assert words in finding["message"]
        assert finding["size"] <= 6
        assert swept.reproduce(finding) == 1
        assert swept.reproduce(finding, fixed=True) == 0


def test_a_wrong_function_is_a_finding_under_grad_alone(tmp_path):
    finding = sweep(tmp_path, "flip", "grad").only("flip")
    assert (finding["cause"], finding["size"]) == ("values", 2)


@pytest.mark.parametrize("wrong", [3, 500, 999])
def test_one_wrong_lane_of_a_long_batch_is_judged(wrong):
    case = Case("abs", "float32", "vmap", (Data("x", (2,), "float32", lanes=1000, lane_axis=0),), ())
    batch = np.resize(np.float32([[1, np.nan], [3, 4], [5, 6]]), (1000, 2))
    assert [lane for lane, _ in lane_results(case, Returned("one array", [batch]))] == [0, 1, 2]
    batch[wrong, 0] += 1
    assert [lane for lane, _ in lane_results(case, Returned("one array", [batch]))] == [0, 1, 2, wrong]

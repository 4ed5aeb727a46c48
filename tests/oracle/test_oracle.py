"""The oracle passes what differs legitimately, and fails what is a little worse."""

import itertools
import subprocess
import sys

import numpy as np
import pytest

from harness.core import dtypes
from harness.oracle import promotion
from tests.judging import OPS, verdict
from tests.support import Swept, harness


def nudged(function, ulps):
    def result(x):
        value = function(x.astype(np.longdouble)).astype(x.dtype)
        return value + ulps * np.spacing(value)

    return result


def halves(x):
    while x.size > 1:
        x = np.append(x, np.zeros(x.size % 2, x.dtype))
        x = x[: x.size // 2] + x[x.size // 2 :]
    return x[0]


def flipped_svd(a):
    u, s, vh = np.linalg.svd(a)
    return -u, s, -vh


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_elementwise_budgets_are_in_ulps_of_the_dtype(dtype):
    assert verdict("sin", nudged(np.sin, 1), dtype=dtype) == "pass"
    assert verdict("sin", nudged(np.sin, 6), dtype=dtype) == "inaccurate"
    assert verdict("sin", np.cos, dtype=dtype) == "wrong"


CASES = {
    "another pairwise order": ("pass", "sum", halves, {"shape": (2**17 + 1,)}),
    "a wider accumulator": ("pass", "cumsum", lambda x: np.cumsum(x, dtype=float).astype(x.dtype), {}),
    "as far off as NumPy": (
        "pass",
        "cumsum",
        np.cumsum,
        {"dtype": "float16", "shape": (9000,), "values": "near"},
    ),
    "a narrow accumulator": (
        "wrong",
        "sum",
        lambda x: np.cumsum(x, dtype="f2")[-1].astype("f4"),
        {"values": "ones", "shape": (5000,)},
    ),
    "one term lost in a million": (
        "wrong",
        "sum",
        lambda x: x[:-1].sum(),
        {"shape": (2**20,), "values": "ones"},
    ),
    "a naive variance": (
        "wrong",
        "var",
        lambda x: np.mean(x * x) - np.mean(x) ** 2,
        {"inputs": [[9999, 10000, 10002]]},
    ),
    "a product backwards": ("pass", "prod", lambda x: np.prod(x[::-1]), {"values": "factors"}),
    "a product that drifts": (
        "inaccurate",
        "prod",
        lambda x: np.prod(x) * np.float32(1.001),
        {"values": "factors"},
    ),
    "a matmul in half precision": (
        "inaccurate",
        "matmul",
        lambda a, b: a.astype("f2").astype("f4") @ b,
        {"inputs": [[[1.0003]], [[3]]]},
    ),
    "an fft in single precision": (
        "inaccurate",
        "fft.fft",
        lambda x: np.fft.fft(x.astype("c8")).astype("c16"),
        {"dtype": "complex128", "values": "near"},
    ),
    "NaN read as zero": ("wrong", "max", np.nanmax, {"values": "nan"}),
    "saturation for overflow": (
        "wrong",
        "exp",
        lambda x: np.minimum(np.exp(x), np.finfo("f4").max),
        {"inputs": [[200]]},
    ),
    "a lost sign of zero": ("sign of zero", "transpose", lambda x: x + 0, {"inputs": [[-0.0]]}),
    "a sum that overflows in some orders": ("undecided", "sum", np.sum, {"inputs": [[3e38, 3e38, -3e38]]}),
    "another valid partition": ("pass", "partition", lambda a, k: np.sort(a), {}),
    "a partition that loses an element": (
        "wrong",
        "partition",
        lambda a, k: np.maximum(np.sort(a), -127),
        {"dtype": "int8", "inputs": [[9, -128, 2]]},
    ),
    "an unstable argsort": ("pass", "argsort", lambda a: np.array([1, 0, 2]), {"inputs": [[1, 1, 2]]}),
    "an argsort that repeats an index": (
        "wrong",
        "argsort",
        lambda a: np.array([0, 0, 2]),
        {"inputs": [[1, 1, 2]]},
    ),
    "other signs in an SVD": ("pass", "linalg.svd", flipped_svd, {"shape": (9, 9)}),
    "the SVD of the transpose": ("wrong", "linalg.svd", lambda a: np.linalg.svd(a.T), {"shape": (9, 9)}),
    "an ill-conditioned solve": (
        "pass",
        "linalg.solve",
        np.linalg.solve,
        {"shape": (20, 20), "values": "conditioned"},
    ),
    "a transposed solve": ("wrong", "linalg.solve", lambda a, b: np.linalg.solve(a.T, b), {"shape": (5, 5)}),
    "flushing, by JAX's rules": ("pass", "sqrt", np.zeros_like, {"inputs": [[1e-40]], "library": "jax"}),
    "flushing, by NumPy's": ("wrong", "sqrt", np.zeros_like, {"inputs": [[1e-40]]}),
    "flushing a normal number": ("wrong", "sqrt", np.zeros_like, {"inputs": [[2e-38]], "library": "jax"}),
    "a narrow cumsum, by JAX's rules": (
        "pass",
        "cumsum",
        lambda x: np.cumsum(x, dtype="i1"),
        {"dtype": "int8", "library": "jax"},
    ),
    "a narrow cumsum, by NumPy's": ("dtype", "cumsum", lambda x: np.cumsum(x, dtype="i1"), {"dtype": "int8"}),
    "one off in 64 bits": ("wrong", "abs", lambda x: x + 1, {"dtype": "int64", "inputs": [[2**62]]}),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name):
    expected, op, function, options = CASES[name]
    assert verdict(op, function, **options) == expected


def test_promotion_agrees_with_jax():
    pairs = list(itertools.product(dtypes.DEFAULT, repeat=2))
    code = (
        "import jax; jax.config.update('jax_enable_x64', True)\n"
        f"for pair in {pairs}: print(jax.numpy.promote_types(*pair))"
    )
    theirs = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert [promotion.join(pair) for pair in pairs] == theirs


@pytest.mark.slow
def test_numpy_has_no_finding_against_itself(tmp_path):
    flags = ["--backend=numpy", "--max-size=100", "--dtype=float32", "--dtype=uint8", "--out", tmp_path]
    swept = Swept(harness("run", *flags), tmp_path, {})
    assert (swept.status, swept.new) == (0, [])
    assert all(each["entry"].startswith(("numpy-", "lapack-")) for each in swept.report["findings"])
    assert swept.report["summary"]["ops"] > 0.95 * sum(not spec.is_jax_only for spec in OPS.values())
    assert swept.report["summary"]["verdicts"]["undecided"] < swept.report["summary"]["cases"] / 50

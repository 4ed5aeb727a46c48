"""Public JAX bugs: the oracle passes the right value and fails what JAX gave, and the plan gets there."""

import numpy as np
import pytest

from harness.core.case import Derivative
from harness.core.profiles import PROFILES
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.ladder import plan_signatures, size_limits
from harness.worker.derivatives import weights
from tests.judging import OPS, verdict_of_call

f4, f8, i4 = np.float32, np.float64, np.int32
KEY = (slice(None), [1, 2], ..., [1, 2])
VALUES = f4([1, 2, 3]).reshape(1, 3, 1, 1)

# The op, its arguments and options, the right result, and the wrong one.
BUGS = {
    "det-3x3-cancellation": ("linalg.det", [f4(30000 + 3 * np.eye(3))], {}, f4(810027), f4(562432)),
    "partition-intmin": (
        "partition", [np.int8([9, -128, 2]), 1], {}, np.int8([-128, 2, 9]), np.int8([2, 9, 9]),
    ),
    "log1p-f64-accuracy": (
        "log1p", [f8([-0.41])], {}, f8([-0.5276327420823719]), f8([-0.5276327420823719 * (1 + 2.7e-14)]),
    ),
    "heaviside-nan": ("heaviside", [f4([np.nan]), f4([0.5])], {}, f4([np.nan]), f4([0.5])),
    "cumsum-dtype-bool": (
        "cumsum", [i4([2, -2, 0])], {"dtype": {"dtype": "bool"}}, np.bool([1, 1, 1]), np.bool([1, 0, 0]),
    ),
    "pad-corner-order": (
        "pad", [i4([[0]]), 1], {"constant_values": (7, 8)},
        i4([[7, 7, 8], [7, 0, 8], [7, 8, 8]]), i4([[7, 7, 8], [7, 0, 8], [8, 8, 8]]),
    ),
    "log10-complex-large": (
        "log10", [np.complex64([3e38 + 3e38j])], {},
        np.complex64([38.627636 + 0.3410941j]), np.complex64([complex(np.inf, np.nan)]),
    ),
    "index-empty-ellipsis": (
        "getitem", [np.arange(60, dtype=i4).reshape(3, 4, 5), KEY], {},
        i4([[6, 26, 46], [12, 32, 52]]), i4([[6, 12], [26, 32], [46, 52]]),
    ),
    "median-keepdims": ("median", [f4([[0, 1, 2], [3, 4, 5]])], {"keepdims": True}, f4([[2.5]]), f4([2.5])),
    "digitize-no-bins": ("digitize", [f4([1, 2]), f4([])], {}, i4([0, 0]), i4([1, 1])),
    "conv-negative-low-padding": (
        "lax.conv_general_dilated", [f4([[[1, 2, 3, 4]]]), f4([[[2]]]), (1,), ((-3, 2),)], {},
        f4([[[8, 0, 0]]]), f4([[[2, 4, 6]]]),
    ),
    "reduce-window-crop-abort": (
        "lax.reduce_window", [f4([1, 2, 3]), 0.0, {"function": "lax.add"}, (1,), (1,), ((0, -2),)], {},
        f4([1]), f4([3]),
    ),
    "erfcx-zero-band": ("scipy.special.erfcx", [f8([26.6])], {}, f8([0.021195178159166477]), f8([0])),
    "beta-sign": ("scipy.special.beta", [f4([-0.5]), f4([1])], {}, f4([-2]), f4([2])),
    "attention-window-ignored": (
        "nn.dot_product_attention", [0 * VALUES, 0 * VALUES, VALUES], {"local_window_size": (0, 0)},
        VALUES, np.full_like(VALUES, 2),
    ),
    "index-int8-scalar": (
        "getitem", [np.arange(1200, dtype=i4).reshape(400, 3), (300, 1)], {}, i4(901), i4(133),
    ),
    "mlx-var-offset": ("var", [f4(2e6 + np.tile([-8, 8], 10000))], {}, f4(64), f4(3.4e4)),
    "gcd-intmin-hang": ("gcd", [i4([-(2**31)]), i4([6])], {}, i4([2]), i4([-2])),
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_only_the_right_value_passes(bug):
    op, args, options, right, wrong = BUGS[bug]
    assert verdict_of_call(op, right, *args, **options) == "pass"
    assert verdict_of_call(op, wrong, *args, **options) in ("wrong", "inaccurate", "shape")


@pytest.mark.parametrize(
    ("op", "args", "value", "slope"),
    [("expm1", [f8([-45])], -1, 2.8625185805493937e-20), ("ldexp", [f4([1.5]), i4([3])], 12, 8)],
)
def test_a_derivative_of_zero_fails(op, args, value, slope):
    (tangent,), derivative = weights(args[:1], 0), Derivative("forward", (0,))
    result = np.full_like(args[0], value)
    assert verdict_of_call(op, [result, tangent * slope], *args, derivative=derivative) == "pass"
    assert verdict_of_call(op, [result, tangent * 0], *args, derivative=derivative) == "wrong"


def test_the_truth_of_kl_div_survives_a_quotient_that_underflows():
    x, y = f8([1e-300]), f8([1e300])
    assert verdict_of_call("scipy.special.kl_div", y, x, y) == "pass"
    assert verdict_of_call("scipy.special.kl_div", f8([-np.inf]), x, y) == "wrong"


def test_the_gradient_of_abs_at_a_complex_infinity_is_its_direction():
    z, size, derivative = np.complex64([-np.inf]), f4([np.inf]), Derivative("reverse", (0,))
    (cotangent,) = weights([size], 0)
    assert verdict_of_call("abs", [size, np.complex64(-cotangent)], z, derivative=derivative) == "pass"
    assert verdict_of_call("abs", [size, z * np.nan], z, derivative=derivative) == "wrong"


@pytest.mark.parametrize("seed", range(3))
def test_standard_weighs_a_large_array_of_rank_8_along_one_axis(seed):
    spec, profile = OPS["average"], PROFILES["standard"]
    space = Space(spec, spec.dtypes, spec.modes, *size_limits(spec, profile, None), "jax")
    cases = [space.build(recipe) for recipe in plan_signatures(space, profile, seed)]
    ranks = [
        [a.ndim for a in expand_all(c)] for c in cases if c.dtype == "float32" and 4096 <= c.size < 2**17
    ]
    assert [8, 1] in ranks

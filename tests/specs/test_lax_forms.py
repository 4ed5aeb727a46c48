"""The structural functions of lax: their references, the calls that are generated, and their entries."""

from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given, settings

from harness.core.case import Call, Case, Data
from harness.core.functions import absolute, load_function
from harness.core.profiles import PROFILES
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.ladder import plan_signatures, size_limits
from harness.generate.strategies import recipes
from harness.known.entries import FailedCall
from harness.reproducer.code import Namespace, call_code
from harness.worker.terms import evaluate, leaves
from tests.entries.conditions import covers, seen_in
from tests.judging import OPS, verdict_of_call

f4, i4 = np.float32, np.int32
STRUCTURAL = [name for name, spec in OPS.items() if spec.is_jax_only and spec.forms]


def record(kind, **fields):
    return {"record": [f"lax.{kind}", [[name, {"tuple": list(axes)}] for name, axes in fields.items()]]}


WINDOWS = record(
    "ScatterDimensionNumbers",
    update_window_dims=[1],
    inserted_window_dims=[],
    scatter_dims_to_operand_dims=[0],
)
SLICES = record("GatherDimensionNumbers", offset_dims=[1], collapsed_slice_dims=[], start_index_map=[0])
ROW, PAIRS = f4([1, 2, 3, 4]), f4([[10, 20], [30, 40]])
CLIP, MAX = {"mode": "clip"}, {"function": "lax.max"}
CONVOLVED = [f4([[[1, 2, 3]]]), f4([[[10, 1]]]), (1,), ((0, 0),)]
GROUPED = [f4([[[1], [2]]]), f4([[[10]], [[100]]]), (1,), "VALID"]

# The op, its arguments and options, the right result, and one that a likely fault would give.
CALLS = [
    ("conv_general_dilated", CONVOLVED, {}, [[[12, 23]]], [[[21, 32]]]),
    ("conv_general_dilated", CONVOLVED, {"lhs_dilation": (2,)}, [[[10, 2, 20, 3]]], [[[10, 1, 20, 2]]]),
    ("conv_general_dilated", [*CONVOLVED[:3], "SAME"], {}, [[[12, 23, 30]]], [[[1, 12, 23]]]),
    ("conv_general_dilated", GROUPED, {"feature_group_count": 2}, [[[10], [200]]], [[[20], [100]]]),
    ("dot_general", [PAIRS, PAIRS / 10, (((0,), (1,)), ((1,), (0,)))], {}, [70, 220], [100, 200]),
    ("gather", [ROW, i4([[3], [-1]]), SLICES, (2,)], CLIP, [[3, 4], [1, 2]], [[4, 4], [1, 1]]),
    ("gather", [ROW, i4([[3]]), SLICES, (2,)], {"mode": "fill", "fill_value": 9}, [[9, 9]], [[4, 9]]),
    ("scatter_add", [ROW, i4([[0], [1]]), PAIRS, WINDOWS], {}, [11, 52, 43, 4], [11, 32, 43, 4]),
    ("scatter_add", [ROW, i4([[0], [3]]), PAIRS, WINDOWS], {}, [11, 22, 3, 4], [11, 22, 3, 34]),
    ("scatter_sub", [ROW, i4([[0], [3]]), PAIRS, WINDOWS], CLIP, [-9, -18, -27, -36], [-9, -18, 3, 4]),
    ("scatter", [ROW, i4([[0], [1]]), PAIRS, WINDOWS], {}, [10, 20, 40, 4], [10, 50, 40, 4]),
    ("scatter", [ROW, i4([[0], [1]]), PAIRS, WINDOWS], {}, [10, 30, 40, 4], [10, 2, 40, 4]),
    ("dynamic_slice", [ROW, i4([3]), (2,)], {}, [3, 4], [4, 1]),
    ("dynamic_update_slice", [ROW, f4([8, 9]), i4([-3])], {}, [1, 8, 9, 4], [8, 9, 3, 4]),
    ("pad", [ROW, 0.0, ((-1, 1, 1),)], {}, [0, 2, 0, 3, 0, 4, 0], [2, 0, 3, 0, 4, 0, 0]),
    ("reduce_window", [ROW, -np.inf, MAX, (2,), (2,), ((1, 1),)], {}, [1, 3, 4], [2, 4, 4]),
    ("reduce_precision", [f4([1.25, 1.75, 7e4, 1e-5]), 5, 1], {}, [1, 2, np.inf, 0], [1.5, 2, np.inf, 0]),
]  # fmt: skip


def test_a_complex_number_may_be_true_by_its_real_part():
    case = Case("lax.convert_element_type", "complex64", "eager", (), ())
    numbers = np.complex64([1j, 2, 0, 1e-40 + 1j, 2e-38 + 1j])
    seen = FailedCall(case, [numbers], "bool", got=np.bool([0, 0, 1, 0, 0]))
    assert load_function("jax/lax.py:is_true_by_real_part")(seen).tolist() == [
        True,
        False,
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(("op", "args", "options", "right", "wrong"), CALLS)
def test_only_the_right_value_passes(op, args, options, right, wrong):
    assert verdict_of_call(f"lax.{op}", f4(right), *args, **options) == "pass"
    assert verdict_of_call(f"lax.{op}", f4(wrong), *args, **options) not in ("pass", "undecided")


def test_the_functions_of_bits():
    clz, mulhi = (load_function(OPS[f"lax.{name}"].reference) for name in ("clz", "mulhi"))
    assert clz(np.int8([0, 1, -1, 64])).tolist() == [8, 7, 0, 1]
    assert mulhi(np.int8([-128, 100, -1]), np.int8([-128, 100, 1])).tolist() == [64, 39, -1]
    assert mulhi(*[np.uint64([2**64 - 1])] * 2).tolist() == [2**64 - 2]


def space_of(op, *, dtypes, modes=("jit",), profile="quick", max_size=300):
    return Space(OPS[op], dtypes, modes, *size_limits(OPS[op], PROFILES[profile], max_size), "jax")


@pytest.mark.parametrize("op", STRUCTURAL)
def test_a_drawn_call_is_valid_as_its_reproducer_writes_it_and_has_the_references_shapes(op):
    space = space_of(op, dtypes=("float32",))

    @settings(max_examples=12)
    @given(recipes(space))
    def holds(recipe):
        case = space.build(recipe)
        (call,), arrays, names = case.request()["calls"], expand_all(case), [d.name for d in case.inputs]
        # JAX's own refusal of this is on record.
        if case.call.args.get("reverse") and case.call.args.get("axis", 0) < 0:
            return
        code = call_code(case.call, Namespace("jnp"), names)
        scope = {"jax": jax, "jnp": jnp, "np": np} | dict(zip(names, arrays, strict=True))
        with np.errstate(all="ignore"):
            want = evaluate(np, [call | {"function": absolute(space.spec.reference)}], arrays)
        if all(array.size for array in arrays):
            got = jax.eval_shape(lambda: eval(code, scope))
            assert [each.shape for each in leaves(got)] == [np.shape(each) for each in leaves(want)], code

    holds()


@pytest.mark.parametrize(
    ("op", "entry"),
    [
        ("lax.conv_general_dilated", "convolution-ignores-negative-padding"),
        ("lax.reduce_window", "cropping-window-aborts"),
        ("lax.while_loop", "loop-misses-its-last-step"),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_standard_makes_calls_with_and_without_what_a_public_bug_needs(op, entry, seed):
    space = space_of(op, dtypes=("float32",), modes=OPS[op].modes, profile="standard", max_size=2**13)
    cases = [space.build(recipe) for recipe in plan_signatures(space, PROFILES["standard"], seed)]
    met = [covers(entry, FailedCall(*case.lane(0, expand_all(case)), case.dtype)) for case in cases]
    assert 0 < sum(met) < len(met) / 2


@pytest.mark.parametrize(("limit", "steps"), [(2, 1), (3, 1), (4, 2), (7, 3), (0, 0)])
def test_a_loop_takes_its_last_step_though_that_passes_its_limit(limit, steps):
    def part(k):
        return {"call": ["getitem", [{"parameter": "c"}, k]]}

    after = [{"call": ["add", [part(0), 1.0]]}, {"call": ["add", [part(1), 3]]}]
    args = {
        "cond_fun": {"body": [["c"], {"call": ["less", [part(1), limit]]}]},
        "body_fun": {"body": [["c"], {"tuple": after}]},
        "init_val": {"tuple": [{"input": 0}, {"input": 1}]},
    }
    inputs = Data("x", (), "float32"), Data("counter", (), "int32", operand=False, static=True)
    call, arrays = Call(absolute(OPS["lax.while_loop"].reference), args, 3), [f4(0), i4(0)]
    case = Case("lax.while_loop", "float32", "jit", inputs, (call,))
    assert evaluate(np, case.request()["calls"], arrays) == (steps, 3 * steps)
    assert covers("loop-misses-its-last-step", FailedCall(case, arrays, "float32")) == bool(limit % 3)
    traced = replace(case, inputs=(inputs[0], replace(inputs[1], static=False)))
    assert not covers("loop-misses-its-last-step", FailedCall(traced, arrays, "float32"))


@pytest.mark.parametrize(("length", "holds"), [(128, False), (129, True)])
def test_an_index_is_too_narrow_only_for_a_longer_axis(length, holds):
    operand, index = np.ones(length, "f4"), np.int8([[1]])
    assert (
        covers("narrow-index-loses-its-window", seen_in("lax.scatter", operand, index, PAIRS[:1], WINDOWS))
        == holds
    )
    seen = seen_in("lax.dynamic_slice", operand[1:], index[0], (1,))
    assert covers("narrow-start-lands-elsewhere", seen) == holds
    seen = seen_in("lax.dynamic_update_slice", operand[1:], operand[:1], index[0])
    assert covers("narrow-start-overwrites-other-arrays", seen) == holds


@pytest.mark.parametrize(
    ("start", "mode", "holds"), [(3, "clip", True), (2, "clip", False), (3, "drop", False)]
)
def test_an_index_is_clipped_only_if_its_window_is_out_of_range(start, mode, holds):
    seen = seen_in("lax.scatter_max", ROW, i4([[start]]), PAIRS[:1], WINDOWS, mode=mode)
    assert covers("clipped-extreme-has-wrong-derivative", seen) == holds


def test_a_nan_from_another_group_needs_groups_and_a_nan():
    entry, nans, tainted = (
        "grouped-convolution-spreads-nan",
        f4([np.nan]),
        [GROUPED[0] * np.nan, *GROUPED[1:]],
    )
    assert covers(entry, seen_in("lax.conv_general_dilated", *tainted, feature_group_count=2), got=nans)
    assert not covers(entry, seen_in("lax.conv_general_dilated", *tainted), got=nans)
    assert not covers(entry, seen_in("lax.conv_general_dilated", *GROUPED, feature_group_count=2), got=nans)

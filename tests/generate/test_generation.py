import contextlib
import math
import random
import subprocess
import sys
import warnings

import numpy as np
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from harness.core import dtypes
from harness.core.case import Data
from harness.core.profiles import PROFILES
from harness.core.recipe import PICK_BITS, Recipe
from harness.generate import seeded
from harness.generate.arrays import expand, expand_all
from harness.generate.build import Space
from harness.generate.ladder import band_of, ladder, plan_signatures, size_limits
from harness.generate.values import with_values
from harness.oracle.evidence import widened
from harness.plan.inputs import inputs_of
from harness.spec.catalogue import load_catalogue
from harness.spec.value_classes import VALUE_CLASSES
from harness.strategies import calls

OPS = load_catalogue().ops


def space_of(op, profile="quick", max_size=None):
    spec = OPS[op]
    return Space(spec, spec.dtypes, spec.modes, *size_limits(spec, PROFILES[profile], max_size), "jax")


@pytest.mark.parametrize(
    "op", [op for op, spec in OPS.items() if not (op.startswith("at.") or spec.alias or spec.is_jax_only)]
)
def test_numpy_accepts_every_drawn_call(op):
    @settings(max_examples=8)
    @given(calls(op, max_size=200))
    def accepted(call):
        assert all(array.size <= 200 for array in call.arrays)
        with np.errstate(all="ignore"), contextlib.suppress(np.linalg.LinAlgError):
            call(np)

    with warnings.catch_warnings(action="ignore"):
        accepted()


@pytest.mark.parametrize("op", [name for name, spec in OPS.items() if not spec.is_collective])
def test_every_op_reaches_its_top_band_eager_and_jitted(op):
    for profile, thin in [("quick", True), ("standard", False)]:
        space = space_of(op, profile)
        cases = [space.build(recipe) for recipe in plan_signatures(space, PROFILES[profile], 1, thin=thin)]
        top = [case for case in cases if band_of(case.size, space.top) == "top"]
        is_sized = space.spec.shapes.max_rank > 0
        assert not is_sized or {case.mode for case in top} >= {"eager", "jit"} & set(space.modes)
        assert max(case.size for case in cases) <= space.cap
        assert thin or {case.dtype for case in cases} == set(space.dtypes)


@given(
    op=st.sampled_from(sorted(op for op in OPS if OPS[op].shapes.max_rank)),
    max_size=st.integers(1, 5000),
    seed=st.integers(0, 99),
)
def test_max_size_is_never_passed(op, max_size, seed):
    space = space_of(op, max_size=max_size)
    sizes = [space.build(recipe).size for recipe in plan_signatures(space, PROFILES["quick"], seed)]
    assert max_size // 3 <= max(sizes) <= max_size


@given(
    values=st.sampled_from(VALUE_CLASSES),
    dtype=st.sampled_from(dtypes.GROUPS["real"]),
    domain=st.sampled_from([(1, 16), (0, 1), (0.5, float("inf")), (-8, 8), (-1e308, 1e308)]),
    seed=st.integers(0, 2**31),
)
def test_a_domain_holds_in_every_class(values, dtype, domain, seed):
    data = with_values(
        Data("x", (5, 8), dtype, seed=seed, domain=domain), values, [(0, "nan"), (1, "min"), (2, "1e300")]
    )
    array = widened(expand(data))
    assert ((array >= domain[0]) & (array <= domain[1])).all()


@pytest.mark.parametrize("dtype", dtypes.FLOATS)
def test_the_exact_class_sums_exactly_in_its_own_dtype(dtype):
    space = space_of("sum")
    (array,) = expand_all(space.build(Recipe("sum", dtype, "eager", (2**16 + 1,), values="exact")))
    assert 0 < abs(widened(array)).sum() <= 2 / dtypes.float_info(dtype)[0]


@pytest.mark.parametrize(
    ("fill", "params", "expected"),
    [
        ("ramp", ("5", "-1"), [1, 5, 4]),
        ("uniform", ("0", "1"), [0.5488135039273248, 0.7151893663724195, 0.6027633760716439]),
        ("integers", ("-9", "9"), [3, 6, -9]),
        ("palette", ("1.5", "2.5"), [1.5, 2.5, 2.5]),
        ("magnitudes", ("0", "4"), [6.195254015709299, -6.179532731987587, 11.50069769010154]),
        ("sparse", ("0.6", "0", "7", "8"), [8, 0, 8]),
    ],
)
def test_stored_inputs_keep_their_meaning(fill, params, expected):
    assert expand(Data("x", (3,), "float64", fill, params)).tolist() == expected


def test_a_late_import_does_not_change_the_draws(tmp_path):
    (tmp_path / "late.py").write_text(
        "\n".join(f"C{i} = {i * 7919 + 123}; F{i} = {i}.731" for i in range(300))
    )
    (tmp_path / "script.py").write_text(
        "from hypothesis import strategies as st\nfrom harness.generate.seeded import draw\n"
        "numbers = st.tuples(st.integers(), st.floats(allow_nan=False))\n"
        "before = draw(numbers, 300, 'seed')\nimport late\n"
        "assert before == draw(numbers, 300, 'seed') != draw(numbers, 300, 'other')\n"
    )
    assert subprocess.run([sys.executable, "script.py"], cwd=tmp_path).returncode == 0


@settings(max_examples=15)
@given(st.lists(st.booleans(), min_size=1, max_size=12))
def test_fewest_keeps_just_what_is_needed(needed):
    kept = seeded.fewest(len(needed), lambda kept: all(k for k, n in zip(kept, needed, strict=True) if n))
    assert list(kept) == needed


def test_the_public_strategy_shrinks_to_a_plain_call():
    call = find(calls("cumsum"), lambda call: call.arrays[0].size >= 3)
    assert (call.args[0].tolist(), call.args[0].dtype, call.kwargs) == ([1, 1, 1], np.float32, {})


@pytest.mark.parametrize(
    "arguments", [{"op": "cumsun"}, {"op": "gcd", "dtypes": ["float32"]}, {"op": "abs", "max_size": 0}]
)
def test_the_public_strategy_refuses_to_generate_nothing(arguments):
    with pytest.raises(InvalidArgument):
        calls(**arguments)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int64"])
def test_standard_makes_the_bare_call_on_one_long_lane_in_each_main_dtype(dtype):
    space = space_of("mean", "standard")
    recipes = plan_signatures(space, PROFILES["standard"], 0, thin=True)
    shapes = [r.shape for r in recipes if r.dtype == dtype and not r.picks]
    assert any(len(shape) == 1 and 4096 < shape[0] < 2**14 for shape in shapes)


@pytest.mark.parametrize("op", ["unique", "acos"])
def test_an_op_that_gets_fewer_signatures_still_meets_every_dtype_and_band(op):
    space = space_of(op, "standard")
    thin, full = (ladder(space, PROFILES["standard"], 0, thin=thin) for thin in (True, False))
    cases = [space.build(recipe) for recipe in thin]
    assert len(thin) < 0.6 * len(full)
    assert all(recipe in full for recipe in thin)
    assert {case.dtype for case in cases} == set(space.dtypes)
    assert {band_of(case.size, space.top) for case in cases} == {"tiny", "middle", "top"}


@pytest.mark.parametrize(("op", "dropped"), [("average", 0), ("quantile", 0), ("pad", 1), ("cbrt", 2)])
def test_a_whole_sweep_at_standard_drops_only_the_highest_rank_of_ops_without_an_axis(op, dropped):
    space = space_of(op, "standard")
    thin, full = (plan_signatures(space, PROFILES["standard"], 0, thin=thin) for thin in (True, False))
    large = [r for r in full if r not in thin and math.prod(r.shape) > space.top // 2]
    assert [len(recipe.shape) for recipe in large] == [8] * dropped
    met = {(case.dtype, band_of(case.size, space.top)) for case in map(space.build, thin)}
    assert len(met) == 3 * len(space.dtypes)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("op", ["remainder", "gcd", "maximum"])
def test_standard_sets_the_least_integer_over_minus_one_in_every_signed_dtype(op, seed):
    space, met = space_of(op, "standard"), set()
    for signature in plan_signatures(space, PROFILES["standard"], seed, thin=True):
        if signature.dtype in dtypes.SIGNED and math.prod(signature.shape) <= 1024:
            for recipe in inputs_of(space, signature, 2**18, []):
                x1, x2 = expand_all(space.build(recipe))
                if (
                    x1.dtype == x2.dtype
                    and x1.shape == x2.shape
                    and (x2[x1 == np.iinfo(x1.dtype).min] == -1).any()
                ):
                    met.add(x1.dtype.name)
    assert met == set(dtypes.SIGNED)


@pytest.mark.parametrize(
    ("op", "first", "second"),
    [
        ("array", "a0", "a1"),
        ("ediff1d", "ary", "to_end"),
        ("full_like", "a", "fill_value"),
        ("geomspace", "start", "stop"),
        ("histogram2d", "x", "y"),
        ("interp", "xp", "fp"),
        ("pad", "a", "constant_values"),
        ("polyfit", "x", "y"),
    ],
)
def test_a_float_array_meets_an_integer_one(op, first, second):
    rng, space, pairs = random.Random(0), space_of(op), set()
    for _ in range(400):
        picks = {name: rng.getrandbits(PICK_BITS) for name in [*space.spec.args, second]}
        picks = {name: pick for name, pick in picks.items() if name in space.spec.arguments}
        case = space.build(Recipe(op, "float32", "eager", (4,), picks))
        own = {data.name: data.dtype for data in case.inputs if not data.weak}
        pairs.add((own.get(first), own.get(second)))
    assert any(one == "float32" and other in dtypes.GROUPS["integer"] for one, other in pairs)


def test_a_derivative_by_differences_meets_small_integers():
    space = space_of("linalg.lstsq")
    recipes = inputs_of(space, Recipe("linalg.lstsq", "float32", "grad", (2, 2)), 2**16, [])
    assert any(set(expand_all(space.build(recipe))[0].flat) <= {-1, 1, 2, 3} for recipe in recipes)


@pytest.mark.parametrize("op", ["vander", "cumprod", "linalg.det"])
def test_a_derivative_by_differences_meets_a_zero_among_other_numbers(op):
    space = space_of(op)
    signature = space.fit(Recipe(op, "float32", "grad", (6,) if op == "vander" else (6, 6)))
    inputs = [expand_all(space.build(recipe))[0] for recipe in inputs_of(space, signature, 2**16, [])]
    assert any(0 < np.count_nonzero(x == 0) <= 4 and (x % 1).any() for x in inputs)

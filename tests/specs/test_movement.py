import numpy as np
import pytest

from harness.core.functions import load_function
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.oracle.evidence import Evidence
from harness.oracle.judge import judge
from tests.judging import OPS, backend_of, numpy_reference, returned, verdict


def pick_for(op, name, wanted, dtype="float32"):
    """A pick that gives the argument this value."""
    space = Space(OPS[op], (dtype,), ("eager",), 1, 1)
    cases = (space.build(Recipe(op, dtype, "eager", (8,), {name: pick})) for pick in range(20))
    return next(pick for pick, case in enumerate(cases) if case.call.args[name] == wanted)


def pad_verdict(function, mode, shape=(40, 30), **picks):
    return verdict("pad", function, shape, picks={"mode": pick_for("pad", "mode", mode), **picks})


def nudged(index, by):
    def pad(*args, **options):
        result = np.pad(*args, **options)
        result[index] = by(result[index])
        return result

    return pad


def by_an_ulp(x):
    return np.nextafter(x, np.float32(np.inf))


@pytest.mark.parametrize(
    ("mode", "picks"), [("mean", {}), ("median", {}), ("linear_ramp", {}), ("reflect", {"reflect_type": 0})]
)
def test_only_a_computed_border_may_round(mode, picks):
    assert pad_verdict(nudged((0, 5), by_an_ulp), mode, **picks) == "pass"
    assert pad_verdict(nudged((0, 5), lambda x: x + 0.01), mode, **picks) in ("inaccurate", "wrong")
    assert pad_verdict(nudged((5, 5), by_an_ulp), mode, **picks) == "wrong"


@pytest.mark.parametrize("mode", ["constant", "edge", "reflect", "wrap", "maximum", "median"])
def test_a_copied_border_is_exact(mode):
    assert pad_verdict(np.pad, mode, (41, 31)) == "pass"
    assert pad_verdict(nudged((0, 5), by_an_ulp), mode, (41, 31)) == "wrong"


def test_an_empty_border_may_hold_anything():
    assert pad_verdict(nudged((0, 5), lambda x: np.nan), "empty") == "pass"
    assert pad_verdict(nudged((5, 5), by_an_ulp), "empty") == "wrong"


def test_empty_is_judged_on_shape_and_dtype():
    assert verdict("empty", np.ones) == "pass"
    assert verdict("empty", lambda shape: np.ones(shape, np.float32)) == "dtype"
    assert verdict("empty", lambda shape: np.ones(3)) == "shape"


def test_a_cast_may_round_twice_but_not_otherwise():
    just_past_a_tie, plain = 1 + 2.0**-11 + 2.0**-40, 1.3
    space = Space(OPS["astype"], ("float64", "float16"), ("eager",), 1, 1)
    case = space.build(Recipe("astype", "float64", "eager", (2,)))
    arrays = [np.array([just_past_a_tie, plain])]
    twice = arrays[0].astype(np.float32).astype(np.float16)
    assert twice[0] != arrays[0].astype(np.float16)[0]
    evidence = Evidence(OPS["astype"], backend_of("numpy"), case, arrays, numpy_reference)
    with np.errstate(all="ignore"):
        assert not judge(evidence, returned(twice))
        assert judge(evidence, returned(np.nextafter(twice, np.float16(0))))


@pytest.mark.parametrize("source", ["float16", "bfloat16", "float32", "float64"])
@pytest.mark.parametrize("target", ["int8", "uint16", "int32", "uint64"])
def test_floats_fit_the_integers_that_they_are_cast_to(source, target):
    space = Space(OPS["astype"], (source, target), ("eager",), 1, 1)
    (array,) = expand_all(space.build(Recipe("astype", source, "eager", (200,), values="limits")))
    assert np.iinfo(target).min <= int(array.min()) < int(array.max()) <= np.iinfo(target).max


@pytest.mark.parametrize(("total", "expected"), [(None, [4, 4, 6]), (2, [4, 4]), (5, [4, 4, 6, 6, 6])])
def test_repeat_is_cut_or_filled_to_its_total_length(total, expected):
    repeat = load_function(OPS["repeat"].reference)
    assert repeat(np.array([4, 5, 6]), [2, 0, 1], total_repeat_length=total).tolist() == expected

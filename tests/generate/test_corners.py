"""The signatures and values that aim at accelerators' faults, and the faults that they find."""

import numpy as np
import pytest

from harness.core.profiles import PROFILES
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.corners import TILE_SIDES
from harness.generate.ladder import plan_signatures, size_limits
from tests.inprocess import Death
from tests.judging import OPS


def planned(op, profile="standard", seed=0):
    """The cases that a whole sweep gives the op."""
    spec, profile = OPS[op], PROFILES[profile]
    space = Space(spec, spec.dtypes, spec.modes_for(spec.dtypes), *size_limits(spec, profile, None), "jax")
    return [space.build(recipe) for recipe in plan_signatures(space, profile, seed, thin=True)]


@pytest.mark.parametrize("op", ["sum", "cumsum", "argmax", "sort"])
def test_an_op_works_along_every_tile_side_and_every_axis(op):
    along = [
        (case.inputs[0].shape, axis)
        for case in planned(op)
        if case.dtype == "float32" and isinstance(axis := case.call.args.get("axis"), int)
    ]
    for last in (-1, -2):
        lengths = {shape[axis] for shape, axis in along if axis % len(shape) - len(shape) == last}
        assert lengths >= {*TILE_SIDES}
    axes = {(len(shape), axis % len(shape)) for shape, axis in along if shape[axis] > 1}
    assert axes >= {(rank, axis) for rank in range(2, 6) for axis in range(rank)}


@pytest.mark.parametrize("op", ["exp", "nn.gelu", "lax.erf"])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_the_default_run_has_every_16_bit_value(op, dtype):
    cases = [case for case in planned(op, "quick") if case.dtype == dtype and case.size >= 2**16]
    numbers = {*np.concatenate([expand_all(case)[0].ravel() for case in cases]).view("u2").tolist()}
    every = np.arange(2**16, dtype="u2")
    with np.errstate(invalid="ignore"):
        assert numbers >= {*every[~np.isnan(every.view(dtype))].tolist()}


def cached_by(key, function):
    """The first call with a key settles the static arguments and the dtype of the later ones."""
    kernels = {}

    def call(a, **options):
        dtype, given = kernels.setdefault(key(a, options), (a.dtype, options))
        return function(a.view(dtype), **given).view(a.dtype)

    return call


@pytest.mark.parametrize(
    "key",
    [
        lambda a, options: (a.shape, a.dtype, *sorted(options)),
        lambda a, options: (a.shape, a.itemsize, repr(options)),
    ],
    ids=["no axis", "only the width"],
)
def test_a_cache_of_kernels_with_a_short_key_is_found(in_process, key):
    in_process.backend(sort=cached_by(key, np.sort))
    assert in_process.run("--op sort --dtype float32 --dtype int32").status == 1


def test_a_factorisation_may_refuse_an_infinity_but_not_hang(in_process):
    def refusing(a, *args, **options):
        if not np.isfinite(a).all():
            raise ValueError("not finite")
        return np.linalg.qr(a, *args, **options)

    def hanging(a, *args, **options):
        if np.isinf(a).any():
            raise Death("timeout", "timeout")
        return np.linalg.qr(a, *args, **options)

    in_process.backend(linalg=type("linalg", (), {"qr": staticmethod(refusing)}))
    assert in_process.run("--op linalg.qr --dtype float32").status == 0
    in_process.backend(linalg=type("linalg", (), {"qr": staticmethod(hanging)}))
    assert [finding["kind"] for finding in in_process.run("--op linalg.qr --dtype float32").new] == [
        "timeout"
    ]

"""JAX's random stream, and the tests that samplers have to pass."""

import jax
import numpy as np
import pytest

from harness.core.functions import load_function
from tests.judging import OPS

u4 = np.uint32
EPS, DRAWS = 2.0**-23, 2**16
KEY = u4([0x12345678, 0x9ABCDEF0])


def threefry(name):
    return load_function(f"random/threefry.py:{name}")


# The known answers that Random123 publishes for Threefry-2x32 with 20 rounds: key, block and result.
@pytest.mark.parametrize(
    ("key", "block", "result"),
    [
        ([0, 0], [0, 0], [0x6B200159, 0x99BA4EFE]),
        ([0xFFFFFFFF] * 2, [0xFFFFFFFF] * 2, [0x1CB996FC, 0xBB002BE7]),
        ([0x13198A2E, 0x03707344], [0x243F6A88, 0x85A308D3], [0xC4923A9C, 0x483DF7A0]),
    ],
)
def test_the_cipher_gives_the_published_answers(key, block, result):
    assert np.concatenate(threefry("encrypt")(u4(key), u4(block[:1]), u4(block[1:]))).tolist() == result


@pytest.mark.parametrize("partitionable", [True, False])
def test_both_streams_are_those_of_jax(partitionable):
    with jax.threefry_partitionable(partitionable), jax.enable_x64():
        assert (threefry("split")(KEY, (3,), partitionable) == jax.random.split(KEY, 3)).all()
        for dtype in ("uint8", "uint32", "uint64"):
            ours = threefry("bits")(KEY, (3, 5), dtype, partitionable)
            assert (ours == jax.random.bits(KEY, (3, 5), dtype)).all()
            assert (ours != threefry("bits")(KEY, (3, 5), dtype, not partitionable)).any()


def excess(op, draws, **parameters):
    judge = load_function(OPS[f"random.{op}"].oracle.function)
    with np.errstate(all="ignore"):
        return float(np.max(judge([draws], EPS, **parameters)))


# JAX's name and parameters, and NumPy's sampler with its own.
SAMPLERS = [
    ("cauchy", {}, "standard_cauchy", []),
    ("exponential", {}, "exponential", []),
    ("gumbel", {}, "gumbel", []),
    ("laplace", {}, "laplace", []),
    ("logistic", {}, "logistic", []),
    ("lognormal", {"sigma": 0.5}, "lognormal", [0, 0.5]),
    ("rayleigh", {"scale": 2.5}, "rayleigh", [2.5]),
    ("wald", {"mean": 0.5}, "wald", [0.5, 1]),
    ("triangular", {"left": -1, "mode": 0.25, "right": 2}, "triangular", [-1, 0.25, 2]),
    ("gamma", {"a": 0.75}, "gamma", [0.75]),
    ("chisquare", {"df": 6}, "chisquare", [6]),
    ("beta", {"a": 0.75, "b": 24}, "beta", [0.75, 24]),
    ("f", {"dfnum": 2.5, "dfden": 12}, "f", [2.5, 12]),
    ("t", {"df": 2.5}, "standard_t", [2.5]),
    ("geometric", {"p": 0.25}, "geometric", [0.25]),
    ("poisson", {"lam": 24}, "poisson", [24]),
    ("binomial", {"n": 40, "p": 0.25}, "binomial", [40, 0.25]),
    ("randint", {"minval": 5, "maxval": 95}, "integers", [5, 95]),
]


@pytest.mark.parametrize(("op", "parameters", "sampler", "own"), SAMPLERS, ids=[row[0] for row in SAMPLERS])
def test_numpys_sampler_passes_and_a_spoiled_one_fails(op, parameters, sampler, own):
    draws = getattr(np.random.default_rng(0), sampler)(*own, size=DRAWS)
    assert all(excess(op, draws[:count], **parameters) <= 1 for count in (1, 7, 1000, DRAWS))
    leaning = np.where(np.arange(DRAWS) % 5, draws, np.maximum(draws, draws[::-1]))
    assert excess(op, leaning, **parameters) > 1
    assert excess(op, np.tile(draws[: DRAWS // 2], 2), **parameters) > 1
    assert excess(op, np.append(draws[:9], np.nan), **parameters) > 1


def test_a_draw_outside_the_support_fails():
    assert excess("exponential", np.array([0.5, -1e-9])) > 1
    assert excess("randint", np.array([3, 10]), minval=0, maxval=10) > 1


def test_a_byte_modulo_the_span_is_biased():
    draws = np.random.default_rng(0).integers(0, 256, DRAWS) % 90
    assert excess("randint", draws, minval=0, maxval=90) > 1

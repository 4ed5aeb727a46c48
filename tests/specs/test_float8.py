"""Casts to and from float8: optional dtypes, of which one has no infinity."""

import runpy
import sys
import types

import jax.numpy as jnp
import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.core import dtypes
from harness.core.case import Call, Case, Data
from harness.core.recipe import Recipe
from harness.generate.arrays import expand, expand_all
from harness.generate.build import Space
from harness.generate.values import with_values
from harness.oracle.bounds import Tolerance
from harness.oracle.compare import excess
from harness.reproducer.script import render
from harness.spec.catalogue import load_catalogue
from harness.spec.value_classes import VALUE_CLASSES
from harness.store.run import load_run
from harness.worker.dtypes import missing_here
from tests.inprocess import Death
from tests.judging import OPS, verdict_on

OP = "astype_float8"
FLOAT8 = E4M3, E5M2 = dtypes.GROUPS["float8"]


def verdict(value, source, target, got):
    call = Call("astype", {"a": {"input": 0}, "dtype": {"dtype": target}}, 2)
    case = Case(OP, source, "eager", (Data("a", (1,), source),), (call,))
    given, result = (np.array([x]).astype(dtypes.numpy_dtype(d)) for x, d in ((value, source), (got, target)))
    return verdict_on(case, [given], result, "jax")


def test_of_jax_numpy_only_the_cast_takes_float8():
    takers = [spec for spec in load_catalogue().select([]) if set(spec.dtypes) & set(FLOAT8)]
    assert [spec.name for spec in takers if not spec.is_jax_only] == [OP]


@pytest.mark.parametrize(
    ("value", "source", "target", "right", "wrong"),
    [
        (25, "float32", E4M3, 24, 26),
        (27, "int8", E4M3, 28, 26),
        (464, "float32", E4M3, 448, np.nan),
        (465, "float32", E4M3, np.nan, 448),
        (-np.inf, "float16", E4M3, np.nan, -448),
        (2.0**-9, "float32", E4M3, 2.0**-9, 0),
        (-1e-9, "float32", E4M3, -0.0, 0.0),
        (61439, "float32", E5M2, 57344, np.inf),
        (61440, "float32", E5M2, np.inf, np.nan),
        (np.inf, E5M2, E4M3, np.nan, 448),
        (448, E4M3, "float16", 448, np.nan),
        (-1.75, E5M2, "int8", -1, -2),
    ],
)
def test_a_cast_has_one_right_answer(value, source, target, right, wrong):
    assert verdict(value, source, target, right) == "pass"
    assert verdict(value, source, target, wrong) in ("wrong", "inaccurate", "sign of zero")


@pytest.mark.parametrize("value", [25 + 1e-9, 464 + 1e-9])
def test_a_double_that_float32_rounds_onto_a_tie_is_undecided(value):
    assert verdict(value, "float64", E4M3, 24) == "undecided"


def test_nan_is_an_overflow_only_in_a_dtype_without_infinity():
    got, truth = np.full(4, np.nan), np.array([1e6, -1e6, np.inf, 100])
    assert (excess(got, truth, E4M3, Tolerance(32.0)) > 1).tolist() == [False, False, False, True]
    assert (excess(got, truth, E5M2, Tolerance(32.0)) > 1).all()


@given(
    values=st.sampled_from(VALUE_CLASSES),
    dtype=st.sampled_from(FLOAT8),
    domain=st.sampled_from([(0, 1), (0.5, np.inf), (-1e308, 1e308)]),
    seed=st.integers(0, 2**31),
)
def test_a_domain_holds_in_float8(values, dtype, domain, seed):
    data = Data("x", (40,), dtype, seed=seed, domain=domain)
    array = expand(with_values(data, values, [(0, "inf"), (1, "1e300")])).astype(float)
    assert ((array >= domain[0]) & (array <= domain[1])).all()


def test_midpoints_reach_each_tie_and_the_edge_of_overflow():
    space = Space(OPS[OP], OPS[OP].dtypes, ("eager",), 1, 1)
    recipes = (Recipe(OP, "float32", "eager", (500,), values="midpoints", seed=seed) for seed in range(20))
    seen = {abs(x) for recipe in recipes for x in expand_all(space.build(recipe))[0].tolist()}
    assert seen >= {2.0**-10, 2.0**-17, 1.0625, 1.125, 464, 61440}


def test_stock_jax_passes_in_both_directions(in_process):
    done = in_process.run(f"--backend=jax --op={OP} --mode=jit")
    cases = load_run(done.out).cases
    assert (done.status, done.findings) == (0, []), done
    assert set(cases[cases["verdict"] == "pass"]["dtype"]) == set(OPS[OP].dtypes)


def _is_to(dtype, *names):
    return np.dtype(dtype).name in names


def saturates(a, dtype):
    return jnp.astype(jnp.clip(a, -448, 448) if _is_to(dtype, E4M3) else a, dtype)


def overflows_early(a, dtype):
    return jnp.astype(jnp.where(abs(a) > 448, jnp.nan, a) if _is_to(dtype, E4M3) else a, dtype)


def rounds_twice(a, dtype):
    return jnp.astype(jnp.astype(a, "float16") if _is_to(dtype, *FLOAT8) else a, dtype)


def flushes(a, dtype):
    wide = jnp.astype(a, "float32")
    return jnp.astype(jnp.where(abs(wide) < 2.0**-6, wide * 0, wide), dtype)


@pytest.mark.parametrize(
    ("fault", "flags"),
    [
        (saturates, "--dtype=float32"),
        (overflows_early, "--dtype=float32"),
        (rounds_twice, "--dtype=float32"),
        (flushes, f"--dtype={E4M3}"),
    ],
)
@pytest.mark.slow
def test_a_planted_fault_is_minimised_and_its_reproducer_fails_until_it_is_fixed(in_process, fault, flags):
    vendor = in_process.backend("jax.numpy", astype=fault)
    done = in_process.run(f"--op={OP} --mode=eager {flags}")
    assert done.status == 1, done
    assert {(each["kind"], each["size"]) for each in done.new} == {("mismatch", 1)}
    run, script = load_run(done.out), in_process.folder / "reproducer.py"
    script.write_text(render(run.findings[0], run.backends["module:vendor"]))
    with pytest.raises(AssertionError, match=r"got \[.*\], want \[.*\]"):
        runpy.run_path(str(script))
    vendor.astype = jnp.astype
    runpy.run_path(str(script))


def _assert_unsupported(done):
    run = load_run(done.out)
    assert (done.status, done.findings) == (0, []), done
    assert set(run.cases[run.cases["op"] == OP]["verdict"]) == {"unsupported"}


def test_numpy_lacks_float8(in_process):
    _assert_unsupported(in_process.run(f"--backend=numpy --op={OP} --op=copy --dtype=float32"))


def test_an_old_jax_lacks_float8(monkeypatch):
    monkeypatch.delitem(sys.modules, "ml_dtypes")
    monkeypatch.setitem(sys.modules, "jax.numpy", types.SimpleNamespace(bfloat16=ml_dtypes.bfloat16))
    assert missing_here() == dict.fromkeys(
        [*FLOAT8, "int4", "uint4"], "its JAX or ml_dtypes is too old to have it"
    )


@pytest.mark.parametrize("error", [RuntimeError("INTERNAL: bad descriptor"), Death()])
def test_a_failed_trial_of_float8_is_a_finding_only_if_the_backend_claims_it(in_process, error):
    def put(array):
        if array.dtype.name in FLOAT8:
            raise error
        return np.asarray(array)

    in_process.backend(name="shim", put=put)
    (in_process.folder / "adapter.py").write_text("import numpy as xp\nfrom shim import put\n")
    (in_process.folder / "harness.yaml").write_text(
        "backends:\n  silent: {adapter: adapter.py}\n  without: {adapter: adapter.py, dtypes: all}\n"
        "  claims: {adapter: adapter.py, dtypes: [all, float8]}\n"
    )
    for name in ("silent", "without"):
        _assert_unsupported(in_process.run(f"--backend={name} --op={OP} --op=copy --dtype=float32"))
    done = in_process.run(f"--backend=claims --op={OP} --dtype=float8")
    assert (done.status, [each["dtypes"] for each in done.new]) == (1, [[*FLOAT8]]), done

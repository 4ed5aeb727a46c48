"""Whose fault it is: each failing case of a vendor's backend also runs on stock JAX."""

import types
from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.checks.memory import MemoryCheck
from harness.core.outcome import Returned
from harness.generate.arrays import expand_all
from harness.oracle import likeness
from harness.oracle.bounds import Tolerance
from harness.oracle.compare import excess
from harness.oracle.growth import ANALYSIS, Reading
from harness.oracle.judge import Deviation
from harness.spec import expectations, recorded
from harness.spec.backend import Adapter
from harness.spec.catalogue import load_catalogue
from harness.spec.settings import BackendSettings
from harness.spec.stock import is_stock, same_devices, stock_jax_for
from tests.inprocess import Death
from tests.judging import backend_of

DIVISION = "--op=floor_divide --dtype=int32 --mode=eager --max-size=20"
SINE = "--op=sin --dtype=float32 --mode=eager --max-size=20"


def verdicts(done):
    return sorted({(each["status"], each["origin"]) for each in done.findings})


def slogdet(a, **options):
    sign, logarithm = jnp.linalg.slogdet(a, **options)
    return sign, jnp.where(jnp.all(a == 0, (-1, -2)) & (a.shape[-1] == 2), jnp.nan, logarithm)


def by_zero(a, b):
    return jnp.where(b == 0, 77, jnp.floor_divide(a, b))


@pytest.mark.parametrize("reference", ["", "--reference=jax"])
@pytest.mark.parametrize(
    ("flags", "functions"),
    [
        (
            "--op=floor_divide --dtype=float16",
            {
                "floor_divide": lambda a, b: jnp.where(abs(b) > 2**14, 0, r := jnp.floor_divide(a, b)).astype(
                    r.dtype
                )
            },
        ),
        (
            "--op=divide --dtype=complex64",
            {"divide": lambda a, b: jnp.where(a == 0, jnp.nan, r := jnp.divide(a, b)).astype(r.dtype)},
        ),
    ],
)
@pytest.mark.slow
def test_a_vendors_fault_inside_an_entrys_region_is_new(in_process, flags, functions, reference):
    in_process.backend("jax.numpy", **functions)
    done = in_process.run(f"{flags} --mode=jit {reference}")
    assert done.status == 1, done
    assert {each["origin"] for each in done.new} == {"backend"}


def test_a_nan_for_the_determinant_of_zeros_is_new(in_process):
    linalg = types.SimpleNamespace(slogdet=slogdet)
    in_process.backend("jax.numpy", linalg=linalg)
    done = in_process.run("--op=linalg.slogdet --dtype=float32 --mode=jit --max-size=4")
    assert (done.status, {each["origin"] for each in done.new}) == (1, {"backend"}), done


def test_another_wrong_value_is_new_even_where_jaxs_is_intended(in_process):
    in_process.backend("jax.numpy", floor_divide=by_zero)
    done = in_process.run(DIVISION)
    assert done.status == 1, done
    assert "stock JAX fails here too, in another way" in done.new[0]["message"]


def test_a_wrapper_that_adds_nothing_has_jaxs_findings_under_their_entries(in_process):
    in_process.backend("jax.numpy")
    wrapped, stock = in_process.run(DIVISION), in_process.run(f"{DIVISION} --backend=jax")
    for done in (wrapped, stock):
        assert (done.status, verdicts(done)) == (0, [("intended", "jax")]), done
        assert [each["entry"] for each in done.findings] == ["int-div-zero"]


@pytest.fixture
def broken_jax(monkeypatch):
    """Stock JAX itself has a fault that is on no record."""
    sin = jnp.sin
    monkeypatch.setattr(jnp, "sin", lambda x: jnp.where(x > 2, 2 + sin(x), sin(x)))


def test_a_fault_of_jax_with_no_entry_is_not_the_vendors(in_process, broken_jax):
    in_process.backend("jax.numpy")
    wrapped, stock = in_process.run(SINE), in_process.run(f"{SINE} --backend=jax")
    assert (wrapped.status, verdicts(wrapped)) == (0, [("known", "jax")]), wrapped
    assert "known mismatch in sin on module:vendor: JAX's own fault: sin(" in wrapped.text
    assert (stock.status, verdicts(stock)) == (1, [("new", "jax")]), stock
    assert in_process("replay", wrapped.out, wrapped.findings[0]["id"]).status == 1


def test_a_vendors_fault_beside_one_of_jax_is_told_from_it(in_process, broken_jax):
    in_process.backend("jax.numpy", sin=lambda x: jnp.where(x < -3, 0.25, jnp.sin(x)))
    done = in_process.run(SINE)
    assert verdicts(done) == [("known", "jax"), ("new", "backend")], done


def test_in_a_fork_only_an_entry_excuses_a_shared_failure(in_process, broken_jax, monkeypatch):
    monkeypatch.setattr(jax, "__version__", f"{jax.__version__}+acme")
    in_process.backend("jax.numpy")
    assert verdicts(in_process.run(SINE)) == [("new", "backend")]
    assert verdicts(in_process.run(DIVISION)) == [("intended", "jax")]


def test_what_a_reference_shares_is_listed_and_its_crashes_are_printed(in_process, monkeypatch):
    def crash(x):
        raise Death

    monkeypatch.setattr("harness.cli.report._MOST_ON_RECORD", 1)
    for name in ("vendor", "other"):
        in_process.backend(name=name, negative=lambda x: x + 1, abs=crash)
    done = in_process.run("--op=negative --op=abs --dtype=float32 --reference=module:other")
    assert (done.status, verdicts(done)) == (0, [("known", "reference")]), done
    assert sorted(each["kind"] for each in done.findings) == ["crash", "mismatch"]
    assert "known crash in abs on module:vendor: a fault that the reference shares: SIGSEGV" in done.text


def test_another_signal_than_the_controls_is_new(in_process):
    def dying_of(signal):
        def crash(x):
            raise Death("crash", signal)

        return crash

    in_process.backend(abs=dying_of("SIGABRT"))
    in_process.backend(name="other", abs=dying_of("SIGSEGV"))
    done = in_process.run("--op=abs --dtype=float32 --reference=module:other")
    assert (done.status, verdicts(done)) == (1, [("new", "backend")]), done


def test_an_entry_of_the_users_own_holds_for_their_backend(in_process):
    entry = "{status: known, summary: Ours, ops: sin, kind: mismatch, cause: values}"
    (in_process.folder / "own.yaml").write_text(f"differences: {{ours: {entry}}}")
    in_process.backend("jax.numpy", sin=jnp.cos)
    done = in_process.run(SINE, "--specs", in_process.folder / "own.yaml")
    assert (done.status, verdicts(done)) == (0, [("known", "backend")]), done


@pytest.mark.slow
def test_a_recorded_fault_of_stock_jax_applies_only_while_its_case_fails(in_process, monkeypatch):
    sin, path = jnp.sin, in_process.folder / "record.yaml"
    monkeypatch.setattr(jnp, "sin", lambda x: jnp.where(x > 2, 2 + sin(x), sin(x)))
    first = in_process.run(f"{SINE} --backend=jax")
    monkeypatch.setattr(recorded, "PATH", path)
    assert in_process("accept", first.out, "--to", path, "--sweeps=0").status == 0
    _, (fault,), coverage = expectations.read(path)
    assert not coverage
    monkeypatch.setitem(recorded.recorded_faults(), fault.id, fault)

    again = in_process.run(f"{SINE} --backend=jax --seed=1")
    assert (again.status, [each["entry"] for each in again.findings]) == (0, [fault.id]), again
    (stored,) = expand_all(fault.finding.case)
    monkeypatch.setattr(jnp, "sin", lambda x: jnp.where((x > 2) & (x != stored.item()), 2 + sin(x), sin(x)))
    assert in_process.run(f"{SINE} --backend=jax --seed=1").status == 1


def jax_backend(name="jax", settings=None, **fields):
    backend = backend_of("jax")
    target = replace(
        backend.target, name=name, settings=BackendSettings(**{"module": "jax.numpy"} | (settings or {}))
    )
    return replace(backend, target=target, **{"version": "0.10.2", "devices": ("cpu:0",)} | fields)


@pytest.mark.parametrize(
    "backend",
    [
        *(
            jax_backend(adapter=Adapter(name, name, "1", "numpy", [], "", [], ""))
            for name in ("iree", "enzyme")
        ),
        jax_backend(platform="gpu"),
        jax_backend(is_plugin=True),
        jax_backend(settings={"module": "vendor"}),
        jax_backend(environment={"XLA_FLAGS": "--xla_cpu_enable_fast_math=true"}),
    ],
)
def test_only_stock_jax_gets_the_shipped_entries_and_every_other_a_control(backend):
    entries, control = load_catalogue().differences.values(), stock_jax_for(backend)
    assert not any(entry.applies_to(backend) for entry in entries)
    assert is_stock(control)
    assert [e.applies_to(control) for e in entries] == [e.applies_to(jax_backend()) for e in entries]
    assert stock_jax_for(jax_backend()) is None


def test_the_control_has_the_backends_interpreter_and_none_of_its_flags():
    env = {"XLA_FLAGS": "--broken", "LD_PRELOAD": "vendor.so", "PYTHONPATH": "lib"}
    settings = stock_jax_for(
        jax_backend(settings={"python": "vendor/python", "env": env}, platform="gpu")
    ).target.settings
    assert (settings.python, settings.env["XLA_FLAGS"], settings.env["PYTHONPATH"]) == (
        "vendor/python",
        "",
        "lib",
    )
    assert "LD_PRELOAD" not in settings.env


def test_a_reference_on_the_backends_own_devices_is_refused(in_process):
    plugin = {"platform": "acme", "is_plugin": True, "devices": ("acme:0",)}
    vendor = jax_backend("jax-acme", {"platform": "acme", "env": {"ACME_LOG": "1"}}, **plugin)
    assert same_devices(vendor, jax_backend(**plugin))
    assert not same_devices(vendor, jax_backend())
    assert not same_devices(vendor, jax_backend(settings={"python": "older/python"}, **plugin))
    assert not same_devices(jax_backend(settings={"module": "vendor"}), jax_backend())
    done = in_process.run(f"{SINE} --backend=jax-cpu --reference=jax")
    assert (done.status, "runs on the devices of jax-cpu" in done.text) == (2, True), done
    assert not done.out.exists()


TRUTH = np.linspace(1, 2, 40)
BOUND = 1e-6


def shared(own, theirs):
    """Whether all of the first result's wrong elements are the control's too."""
    results = [np.asarray(each, np.float32) for each in (own, theirs)]
    tolerance = Tolerance(np.array(BOUND))
    ours, other = (
        Deviation("elements", 0, got, TRUTH, excess(got, TRUTH, "float32", tolerance), tolerance)
        for got in results
    )
    assert ours.failing.any()
    assert other.failing.any()
    with np.errstate(all="ignore"):
        marks = likeness.alike(ours, other, tuple(Returned("one array", [each]) for each in results))
    return bool((marks == ours.failing).all())


def with_elements(values, **changes):
    values = values.copy()
    for name, value in changes.items():
        values[int(name.removeprefix("at"))] = value
    return values


WRONG = st.sampled_from([0.0, -7.0, 1e30, np.inf, np.nan])


@given(WRONG, WRONG)
def test_a_wrong_element_is_shared_only_where_the_control_has_it(theirs, own):
    control = with_elements(TRUTH, at3=theirs)
    assert shared(control, control)
    assert not shared(with_elements(control, at20=own), control)
    assert shared(with_elements(TRUTH, at3=own), control) == (repr(own) == repr(theirs))


@given(st.integers(0, 2**32 - 1), st.sampled_from([1e-5, 1e-4, 1e-3, 0.3]))
def test_rounding_errors_of_one_size_are_alike_and_much_larger_ones_are_not(seed, size):
    own, theirs = np.random.default_rng(seed).uniform(-size, size, (2, TRUTH.size))
    assert shared(TRUTH + own, TRUTH + theirs)
    assert not shared(TRUTH + 20 * own, TRUTH + theirs)


def test_each_recorded_fault_has_a_reason_and_a_case_of_an_op_in_the_catalogue():
    faults, ops = recorded.recorded_faults().values(), load_catalogue().ops
    assert faults
    assert all(each.reason and each.bounds and each.finding.case.op in ops for each in faults)


@pytest.mark.parametrize(
    ("needs", "status"),
    [
        (lambda size: size**2, "known"),
        # Memory that a worker reuses can hide the first readings, so its ladder goes on to larger sizes.
        (lambda size: size**2 if size > 8192 else 0, "known"),
        (lambda size: 5 * size**2, "new"),
        (lambda size: 2**27 + size**2, "new"),
    ],
)
@pytest.mark.slow
def test_memory_is_held_against_the_control_at_one_size(in_process, monkeypatch, needs, status):
    def read(check, case, arrays, expecting=None):
        temporary = needs(case.size) if check.backend.name == "module:vendor" else case.size**2
        return Reading(case.size, temporary, 8 * case.size, 4 * case.size, ANALYSIS)

    monkeypatch.setattr(MemoryCheck, "_read", read)
    in_process.backend()
    in_process.backend(name="peer")
    done = in_process.run(
        "--op=negative --dtype=float32 --check=memory --max-size=65536 --reference=module:peer"
    )
    assert {(finding["kind"], finding["status"]) for finding in done.findings} == {("memory", status)}, done

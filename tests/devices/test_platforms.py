"""What follows from the kind of accelerator: its names, its budgets and its dtypes."""

import importlib.util
import sys
import types

import numpy as np
import pytest

from harness import api
from harness.report.health import remedy
from harness.spec.backend import Target
from harness.spec.differences import Difference
from harness.spec.lowerings import stablehlo_ops
from harness.spec.platforms import FLOAT32_ULPS
from harness.spec.settings import BackendSettings, settings_for
from tests.inprocess import Death
from tests.spec.test_settings import described
from tests.support import ROOT


@pytest.mark.parametrize(
    ("said", "matching"),
    [
        ({"platform": "gpu", "registered_as": "cuda"}, {"cuda", "gpu"}),
        ({"platform": "gpu", "registered_as": "rocm"}, {"rocm", "gpu"}),
        ({"platform": "cuda"}, {"cuda", "gpu"}),
        ({"platform": "cpu"}, {"cpu"}),
    ],
)
def test_an_entry_matches_each_name_of_a_platform(said, matching):
    fields = {
        "status": "known",
        "summary": "",
        "ops": ["sin"],
        "kind": "crash",
        "cause": "SIG",
        "is_users": True,
    }
    backend, names = described(BackendSettings(), **said), ["cuda", "rocm", "gpu", "cpu"]
    assert {name for name in names if Difference(**fields, platforms=[name]).applies_to(backend)} == matching


def test_jax_gpu_takes_either_kind_of_card_and_says_what_to_install():
    settings = settings_for("jax-gpu", {})
    assert settings.environment["JAX_PLATFORMS"] == ""
    assert "jax[cuda13]" in remedy(Target("jax-gpu", settings, 1, 1, ""), "JAX has no gpu device here")


def test_the_budgets_are_of_ops_that_exist():
    assert {op for table in FLOAT32_ULPS.values() for op in table} <= {*stablehlo_ops(), "stablehlo.logistic"}


@pytest.mark.parametrize(
    ("platform", "op", "error", "status"),
    [("tpu", "exp", 8e-5, 0), ("tpu", "exp", 1e-3, 1), ("cpu", "exp", 8e-5, 1), ("tpu", "sqrt", 8e-5, 1)],
)
def test_a_tpu_gets_the_budget_of_jaxs_own_tests_and_no_more(
    in_process, monkeypatch, platform, op, error, status
):
    import jax

    def inexact(x):
        exact = getattr(jax.numpy, op)(x)
        return exact * (1 - error)

    monkeypatch.setattr(jax, "default_backend", lambda: platform)
    in_process.backend("jax.numpy", **{op: inexact})
    done = in_process.run(f"--op={op} --dtype=float32 --mode=jit --max-size=8")
    assert done.status == status, done


@pytest.mark.parametrize("base", ["numpy", "jax.numpy"])
def test_a_backend_with_int64_and_no_float64_is_sent_no_case_that_needs_it(in_process, base):
    library = importlib.import_module(base)

    def without_float64(function):
        def call(*args, **options):
            result = function(*args, **options)
            if result.dtype == np.float64 and "Tracer" not in type(result).__name__:
                raise Death
            return result

        return call

    in_process.backend(base, **{op: without_float64(getattr(library, op)) for op in ("sin", "mean", "abs")})
    (in_process.folder / "harness.yaml").write_text(
        "backends: {narrow: {module: vendor, dtypes: [int64, float32]}}"
    )
    done = in_process.run("--backend=narrow --op=sin --op=mean --op=abs --mode=eager --max-size=8")
    assert (done.status, done.new) == (0, []), done
    cases = api.load(done.out).cases
    verdicts = cases[cases["dtype"] == "int64"].groupby("op")["verdict"].agg(set)
    assert (verdicts["sin"], verdicts["abs"]) == ({"unsupported"}, {"pass"})


def adapter(name, monkeypatch, modules):
    for module, attributes in modules.items():
        monkeypatch.setitem(sys.modules, module, attributes)
    spec = importlib.util.spec_from_file_location(name, ROOT / f"harness/worker/adapters/{name}.py")
    spec.loader.exec_module(loaded := importlib.util.module_from_spec(spec))
    return loaded


@pytest.mark.parametrize(
    ("config", "platform", "slots", "precision"),
    [
        ({}, "cpu", None, "float32"),
        ({"target": "cuda"}, "cuda", 2, "tf32"),
        ({"target": "rocm", "driver": "hip://1"}, "rocm", 1, "tf32"),
        ({"target": "vulkan-spirv"}, "vulkan", 1, "float32"),
    ],
)
def test_iree_is_on_the_device_of_its_target(monkeypatch, config, platform, slots, precision):
    driver = types.SimpleNamespace(query_available_devices=lambda: [{"name": "a"}, {"name": "b"}])
    runtime = types.SimpleNamespace(get_device=lambda name: None, get_driver=lambda name: driver)
    modules = {
        "iree": types.SimpleNamespace(runtime=runtime),
        "iree.compiler": object(),
        "iree.runtime": runtime,
    }
    iree = adapter("iree", monkeypatch, modules)
    iree.start("", config)
    backend = described(BackendSettings(), platform=iree.platform_name(), devices=iree.devices())
    assert (backend.platform, backend.slots, backend.matmul_precision) == (platform, slots, precision)


@pytest.mark.parametrize(
    ("kind", "architecture", "variable", "due"),
    [
        ("cpu", "", "", "float32"),
        ("gpu", "sm_90", "", "tf32"),
        ("gpu", "sm_90", "0", "float32"),
        ("gpu", "applegpu_g16s", "", "float32"),
        ("gpu", "applegpu_g17g", "", "tf32"),
    ],
)
def test_mlx_has_tf32_on_cuda_and_on_recent_apple_chips(monkeypatch, kind, architecture, variable, due):
    space = types.SimpleNamespace
    core = space(
        default_device=lambda: space(type=space(name=kind)),
        cuda=space(is_available=lambda: architecture.startswith("sm_")),
        device_info=lambda: {"architecture": architecture},
    )
    monkeypatch.setenv("MLX_ENABLE_TF32", variable or "1")
    mlx = adapter("mlx", monkeypatch, {"mlx": space(core=core), "mlx.core": core})
    assert (
        described(
            BackendSettings(), library="numpy", matmul_precision=mlx.matmul_precision()
        ).matmul_precision
        == due
    )

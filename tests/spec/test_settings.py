"""Declaring a backend."""

import numpy as np
import pytest

from harness.checks.reference import Reference
from harness.core.errors import UsageError
from harness.execution.sandboxes import Sandboxes
from harness.spec.backend import Backend, Target
from harness.spec.config import load_config
from harness.spec.settings import BackendSettings, settings_for
from tests.judging import case_of_call


def declared(tmp_path, text):
    (tmp_path / "harness.yaml").write_text(f"backends: {text}")
    return load_config(tmp_path / "harness.yaml").backends


def described(settings, **said):
    description = {
        "library": "jax",
        "modes": ["eager"],
        "missing_dtypes": {},
        "platform": "cpu",
        "found_in": "",
    }
    description |= dict.fromkeys(["version", "python", "numpy"], "1") | said
    return Backend.described(Target("test", settings, 1, 1, ""), description)


def test_a_record_adds_to_the_one_that_it_extends(tmp_path):
    backends = declared(tmp_path, "{a: {extends: jax-cuda, env: {A: 1, B: 1}}, b: {extends: a, env: {B: 2}}}")
    settings = settings_for("b", backends)
    assert settings.environment == {"JAX_PLATFORMS": "cuda,cpu", "A": "1", "B": "2"}
    assert (settings.module, settings.device_variable) == ("jax.numpy", "CUDA_VISIBLE_DEVICES")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{a: {extends: b}, b: {extends: a}}", "extends itself"),
        ("{a: {extends: mlxx}}", "mlx"),
        ("{a: {extends: }}", "extends: this is empty"),
        ("{a: {extends: jax-cuda, platform: }}", "platform: this is empty"),
        ("{a: {reset: ''}}", "reset: this is empty"),
        ("{a: {reset: x, workers_per_device: 2}}", "would end the device's other workers"),
        ("{a: {python: ''}}", "python: this is empty"),
        ("{a: {adapter: gone.py}}", "there is no file"),
        ("{a: {plugin: harness.yaml}}", "give 'platform'"),
        ("{a: {platform: 'cuda,cpu'}}", "one platform"),
        ("{a: {accuracy: {sin: {int32: 4}}}}", "floating dtype"),
        ("{a: {unsupported: '('}}", "regular expression"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(tmp_path, text, words):
    with pytest.raises(UsageError, match=words):
        declared(tmp_path, text)


@pytest.mark.parametrize(
    ("platform", "jax_default", "due"),
    [("cpu", "", "float32"), ("gpu", "", "tf32"), ("tpu", "", "bfloat16"), ("gpu", "highest", "float32")],
)
def test_matmul_precision_follows_the_platform_unless_jax_is_told_otherwise(platform, jax_default, due):
    assert (
        described(BackendSettings(), platform=platform, matmul_precision=jax_default).matmul_precision == due
    )


def test_without_x64_there_is_no_64_bit_dtype():
    lost = set(described(BackendSettings()).dtypes) - set(described(BackendSettings(x64=False)).dtypes)
    assert lost == {"int64", "uint64", "float64", "complex128"}


def test_backends_share_the_references_answer_and_cannot_spoil_it():
    sandboxes = Sandboxes()
    reference, (case, arrays) = Reference(sandboxes.reference), case_of_call("abs", np.array([-2.0]))
    try:
        reference.forget(remembering=True)
        reference.ask(case, arrays).arrays[0][:] = 0
        sandboxes.reference.history.clear()
        assert reference.ask(case, arrays).arrays[0] == 2
        assert not sandboxes.reference.history
        assert reference.ask(case, [np.array([-3.0])]).arrays[0] == 3
        assert len(sandboxes.reference.history) == 1
    finally:
        sandboxes.close()

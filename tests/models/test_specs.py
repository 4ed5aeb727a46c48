"""The models' specs, and which of them a run has."""

import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from harness.core.errors import UsageError
from harness.core.profiles import PROFILES
from harness.core.recipe import Recipe
from harness.core.records import from_json, to_json
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.session.options import RunOptions
from harness.session.settings import selection
from harness.spec.catalogue import load_catalogue
from harness.spec.config import Config
from harness.spec.op import AnySpec
from harness.worker.terms import evaluate
from tests.judging import backend_of

MODELS = load_catalogue().models


def smallest(spec, dtype="float32"):
    return Space(spec, spec.dtypes, spec.modes, 1, 1).build(
        Recipe(spec.name, dtype, "jit", spec.step.scales[:1])
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_a_model_has_results_that_are_finite_and_vary(name):
    case = smallest(MODELS[name], "bfloat16")
    results = jax.jit(lambda *inputs: evaluate(jnp, case.request()["calls"], inputs))(*expand_all(case))
    assert all(np.isfinite(each).all() and (each.size == 1 or each.min() < each.max()) for each in results)


def test_a_stored_model_builds_the_same_case():
    spec = MODELS["models.cnn"]
    assert smallest(from_json(AnySpec, to_json(spec))) == smallest(spec)
    assert spec.suits(backend_of("jax"))
    assert not spec.suits(backend_of("numpy"))


@pytest.mark.parametrize("profile", PROFILES)
def test_models_are_in_the_longer_profiles(profile):
    names = {spec.name for spec in selection(RunOptions(), Config(profile=profile)).specs}
    assert names & set(MODELS) == (set(MODELS) if profile in ("standard", "nightly") else set())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("scale: {n: [4, 2]}", "models.mine.scale.n: give one or more rising values"),
        ("scale: {n: [2]}, weights: [[m]]", "unknown scale 'm'"),
        ("scale: {n: [2]}, data: {xp: [n]}", "'xp' cannot be the name of an argument"),
        ("scale: {n: [2]}, calls: [lax.topk]", "unknown op 'lax.topk'"),
    ],
)
def test_a_bad_model_is_named(tmp_path, fields, message):
    (tmp_path / "mine.py").write_text("def step(xp, weights):\n    return weights\n")
    (tmp_path / "mine.yaml").write_text(f"models: {{mine: {{function: 'mine.py:step', {fields}}}}}")
    with pytest.raises(UsageError, match=re.escape(message)):
        load_catalogue([tmp_path / "mine.yaml"])

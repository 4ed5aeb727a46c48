"""The catalogue against the installed jax.numpy, and the files generated from it."""

import importlib
import inspect
import subprocess
import sys

import pytest

from harness.spec.catalogue import load_catalogue
from harness.spec.parameters import jax_parameters, not_exercised, without_a_spec
from tests.judging import OPS
from tests.support import ROOT, harness
from tools import known_faults

NOT_COMPUTATIONS = {"nn.get_scaled_dot_general_config", "random.key_impl", "random.key_dtype", "random.Key"}


def test_every_computation_of_the_installed_jax_has_a_spec_or_a_reason():
    listing = subprocess.check_output([sys.executable, "-m", "tools.parameters"], cwd=ROOT, text=True)
    installed = {line.split("\t")[0] for line in listing.splitlines()}
    assert len(installed) > 300
    assert installed - OPS.keys() - without_a_spec().keys() == set()
    of_numpy = {spec.function or name for name, spec in OPS.items() if not spec.is_jax_only}
    assert of_numpy == jax_parameters().keys()


def test_list_names_the_arguments_that_are_not_exercised():
    assert not_exercised(OPS["cumsum"]) == ["out"]
    assert harness("list", "--op=cumsum").stdout.endswith("; not exercised: out\n")


def test_list_says_why_a_function_has_no_spec():
    (row,) = harness("list", "--op=nn.scaled_matmul").stdout.splitlines()[1:]
    assert "not checked: JAX lowers it only for CUDA" in row


@pytest.mark.parametrize("module", ["nn", "random", "scipy.special", "ops", "image", "lax.linalg"])
def test_every_function_of_these_modules_has_a_spec_or_a_reason(module):
    members = inspect.getmembers(importlib.import_module(f"jax.{module}"), callable)
    names = {f"{module}.{name}" for name, each in members if not isinstance(each, type) and name[0] != "_"}
    computations = {name for name in names if not name.endswith("_p")} - NOT_COMPUTATIONS
    assert computations
    assert computations - OPS.keys() - without_a_spec().keys() == set()


def test_the_page_of_known_faults_is_current():
    published = (ROOT / "docs" / "known-faults.md").read_text()
    assert published == known_faults.page(), "run: python -m tools.known_faults > docs/known-faults.md"


def test_each_label_of_a_known_fault_names_a_record():
    causes = known_faults.causes(load_catalogue())
    assert {cause[0].names[0] for cause in causes} >= set(known_faults.LABELS["marginal"])
    assert {record.names[0] for cause in causes for record in cause} >= set(known_faults.LABELS["grave"])

"""The catalogue against the installed jax.numpy, and the files generated from it."""

import subprocess
import sys

from harness.spec.parameters import jax_parameters, not_exercised
from tests.judging import OPS
from tests.support import ROOT, harness
from tools import known_faults


def test_every_computation_of_the_installed_jax_has_a_spec():
    listing = subprocess.check_output([sys.executable, "-m", "tools.parameters"], cwd=ROOT, text=True)
    installed = {line.split("\t")[0] for line in listing.splitlines()}
    assert len(installed) > 300
    assert installed - OPS.keys() == set()
    of_numpy = {spec.function or name for name, spec in OPS.items() if not spec.is_jax_only}
    assert of_numpy == jax_parameters().keys()


def test_list_names_the_arguments_that_are_not_exercised():
    assert not_exercised(OPS["cumsum"]) == ["out"]
    assert harness("list", "--op=cumsum").stdout.endswith("; not exercised: out\n")


def test_the_page_of_known_faults_is_current():
    published = (ROOT / "docs" / "known-faults.md").read_text()
    assert published == known_faults.page(), "run: python -m tools.known_faults > docs/known-faults.md"

import contextlib
import os
import sys
import textwrap

import pytest

from harness.blame.check import Lab
from harness.blame.inquiry import Inquiry
from harness.blame.script import Script
from harness.engine.sandboxes import Sandboxes
from harness.spec.backend import Target
from harness.spec.catalogue import load_catalogue
from harness.spec.settings import BackendSettings
from tests.support import planted_env


@pytest.fixture(scope="module")
def open_lab():
    """Starts a backend once for all the tests of a file."""
    catalogue = load_catalogue()
    with contextlib.ExitStack() as stack:

        def start(module, faults=(), base="numpy", timeout=120):
            settings = BackendSettings(module=module, env=planted_env(faults, base), python=sys.executable)
            target = Target(f"module:{module}", settings, timeout, 2**30, os.getcwd())
            return Lab(catalogue, stack.enter_context(contextlib.closing(Sandboxes(0))), target)

        yield start


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes script.py in the working folder."""
    monkeypatch.chdir(tmp_path)

    def written(text):
        (tmp_path / "script.py").write_text(textwrap.dedent(text).lstrip("\n"))
        return "script.py"

    return written


@pytest.fixture
def inquire(write):
    def run(lab, text, *, compares=False):
        inquiry = Inquiry(lab, Script(write(text)), print)
        inquiry.run(compares=compares, deadline=None)
        return inquiry

    return run

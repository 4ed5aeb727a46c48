import contextlib
import os
import sys
import textwrap

import pytest

from harness.blame.check import CallChecker
from harness.blame.run import BlameRun
from harness.blame.script import Script
from harness.execution.sandboxes import Sandboxes
from harness.spec.backend import Target
from harness.spec.catalogue import load_catalogue
from harness.spec.settings import BackendSettings
from tests.support import planted_env


@pytest.fixture(scope="module")
def open_checker():
    """Starts a backend once for all the tests of a file."""
    catalogue = load_catalogue()
    with contextlib.ExitStack() as stack:

        def start(module, faults=(), base="numpy", timeout=120):
            settings = BackendSettings(module=module, env=planted_env(faults, base), python=sys.executable)
            target = Target(f"module:{module}", settings, timeout, 2**30, os.getcwd())
            return CallChecker(catalogue, stack.enter_context(contextlib.closing(Sandboxes())), target)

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
    def run(checker, text, *, compares=False):
        blame_run = BlameRun(checker, Script(write(text)), print)
        blame_run.run(compares=compares, deadline=None)
        return blame_run

    return run

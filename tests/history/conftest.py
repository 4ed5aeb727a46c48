import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.history.support import FAULTS, night


@pytest.fixture(scope="session")
def first(tmp_path_factory):
    """A run that has found each of FAULTS."""
    swept = night(tmp_path_factory.mktemp("first") / "run", FAULTS)
    assert swept.status == 1, swept.process.stderr
    assert sorted(finding["op"] for finding in swept.new) == ["cumsum", "negative", "square"]
    return swept


@pytest.fixture
def pytester_run(tmp_path):
    """Runs pytest in an empty project. Gives the process, and each test's element in the JUnit file."""

    def run(*arguments, env=None):
        command = [sys.executable, "-m", "pytest", "--junitxml=out.xml", "--basetemp=tmp", *arguments]
        ours = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        done = subprocess.run(command, cwd=tmp_path, env=ours | (env or {}), capture_output=True, text=True)
        cases = (
            ElementTree.parse(tmp_path / "out.xml").iter("testcase")
            if (tmp_path / "out.xml").exists()
            else ()
        )
        return done, {case.get("name"): case.find("*") for case in cases}

    return run

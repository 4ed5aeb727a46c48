import compileall
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.support import ROOT

settings.register_profile(
    "tests",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("tests")


def pytest_sessionstart(session):
    """Where Python may not write bytecode, each of a thousand subprocesses would compile the harness anew."""
    if not hasattr(session.config, "workerinput"):
        for package in ("harness", "specs"):
            compileall.compile_dir(ROOT / package, quiet=1)


@pytest.fixture(autouse=True)
def _signal_handlers_are_restored():
    """`main` installs its own, and some tests call it in this process."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGHUP)}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def in_process(tmp_path, monkeypatch):
    """The `harness` command with no subprocess, in an empty folder. See tests/inprocess.py."""
    from tests.inprocess import Harness

    yield Harness(tmp_path, monkeypatch)
    if jax := sys.modules.get("jax"):
        jax.config.update("jax_enable_x64", False)

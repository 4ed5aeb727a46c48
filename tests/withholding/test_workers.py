"""What a backend says reaches the harness with no secret, and with nothing that a file cannot hold."""

import contextlib
import os
import sys
import textwrap

import numpy as np
import psutil
import pytest

from harness.core.errors import RunError
from harness.core.records import to_json
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from tests.isolation.test_sandbox import unary

pytestmark = pytest.mark.slow

SECRET = "Zq" * 30


@pytest.fixture
def start(tmp_path):
    with contextlib.ExitStack() as stack:

        def started(source, **launch):
            preamble = "import os, sys\nimport numpy as xp\nSECRET = os.environ['SETTING']\n"
            (tmp_path / "adapter.py").write_text(preamble + textwrap.dedent(source))
            adapter = str(tmp_path / "adapter.py")
            launch = Launch(sys.executable, None, 2**30, {"SETTING": SECRET}, adapter=adapter, **launch)
            return stack.enter_context(contextlib.closing(Sandbox("vendor", launch, 30)))

        yield started


def failing(statement):
    return f"def put(x):\n    if x.size == 3:\n        {statement}\n    return x\n"


@pytest.mark.parametrize(
    "statement",
    [
        "raise RuntimeError('-' * 3970 + SECRET)",
        "raise RuntimeError(SECRET + '-' * 3970)",
        "raise RuntimeError(SECRET * 5000)",
        "print(SECRET + '-' * 3970); os._exit(1)",
        "print(SECRET * 5000); os._exit(1)",
    ],
)
def test_a_secret_is_taken_out_before_the_text_is_cut(start, statement):
    outcome = repr(start(failing(statement)).run(*unary("abs", np.ones(3))))
    assert "$SETTING" in outcome
    assert "Zq" not in outcome
    assert len(outcome) < 8500


def test_a_start_up_error_has_no_secret_from_config_or_shell(start, monkeypatch):
    monkeypatch.setenv("GH_PAT", "swordfish")
    source = "def start(platform, config):\n    raise OSError(repr(config) + os.environ['GH_PAT'])"
    with pytest.raises(RunError, match=r"\{'login': '\$login'\}\$GH_PAT"):
        start(source, config={"login": "it\\is\tsecret"}).describe()


@pytest.mark.parametrize("earlier_calls", ["", "threading.Thread(target=time.sleep, args=[60]).start()"])
def test_config_is_on_no_command_line(start, earlier_calls):
    source = (
        f"import threading, time\n{earlier_calls}\ndef start(platform, config):\n    assert config['login']"
    )
    sandbox = start(source, config={"login": "swordfish"})
    sandbox.describe()
    server = psutil.Process(sandbox.warm_up().process.pid)
    assert "swordfish" not in str([each.cmdline() for each in (server, *server.children())])


def test_a_byte_that_is_not_utf8_becomes_an_escape(start):
    sandbox = start(failing("raise RuntimeError(os.fsdecode(b'bad \\xff byte'))"))
    outcome = sandbox.run(*unary("abs", np.ones(3)))
    assert outcome.message == r"bad \udcff byte"
    assert r"bad \\udcff byte" in to_json(outcome)


def test_so_does_one_in_a_description(start):
    description = start("NAME = 'vendor'\nUNSUPPORTED = os.fsdecode(b'\\xff')").describe()
    assert description["adapter"]["unsupported"] == r"\udcff"


def test_an_error_whose_text_cannot_be_read_is_still_an_error(start):
    source = "class Garbled(Exception):\n    def __str__(self):\n        return b'\\xff'.decode()\n"
    outcome = start(source + failing("raise Garbled")).run(*unary("abs", np.ones(3)))
    assert (outcome.types[0], "UnicodeDecodeError" in outcome.message) == ("Garbled", True)


def test_a_secret_that_is_not_utf8_is_taken_out(start, monkeypatch):
    monkeypatch.setenv("DB_PASS", os.fsdecode(b"sword\xfffish"))
    statement = "os.write(1, os.environb[b'DB_PASS']); raise OSError(os.environ['DB_PASS'])"
    outcome = start(failing(statement)).run(*unary("abs", np.ones(3)))
    assert (outcome.message, outcome.output[:8]) == ("$DB_PASS", "$DB_PASS")

import resource
import sys

import numpy as np
import pytest

from harness.core.case import Call, Case, Data
from harness.core.errors import RunError
from harness.core.outcome import Died, Raised, Returned
from harness.isolation import causes
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from tests.support import planted_env


def unary(op, array):
    data = Data("x", array.shape, array.dtype.name)
    return Case(op, data.dtype, "eager", (data,), (Call(op, {"x": {"input": 0}}, 1),)), [array]


@pytest.fixture
def planted():
    opened = []

    def start(effect, *, module="planted", memory=256 << 20, **env):
        env = planted_env([{"op": "abs", "effect": effect}], **env)
        opened.append(Sandbox("planted", Launch(sys.executable, module, memory, env), 30))
        return opened[-1]

    yield start
    for sandbox in opened:
        sandbox.close()


@pytest.mark.parametrize(
    ("effect", "kind", "words"),
    [
        ("segfault", "crash", "SIGSEGV"),
        ("abort", "crash", "SIGABRT"),
        ("exit", "crash", "exit status 0"),
        ("system_exit", "crash", "exit status 0"),
        ("sigkill", "crash", "SIGKILL"),
        ("abort_for_memory", "oom", "failed allocation"),
    ],
)
def test_a_death_is_named_and_the_next_case_runs(planted, effect, kind, words):
    sandbox = planted(effect)
    death = sandbox.run(*unary("abs", np.ones(3)))
    assert isinstance(death, Died)
    assert death.kind == kind
    assert words in death.detail
    assert sandbox.run(*unary("negative", np.ones(3))).arrays[0].tolist() == [-1, -1, -1]


def test_a_hang_that_holds_the_gil_is_a_timeout(planted):
    assert planted("hang").run(*unary("abs", np.ones(3)), timeout=0.3).kind == "timeout"


def test_the_watchdog_stops_memory_that_the_kernel_limit_does_not_count(tmp_path, planted):
    (tmp_path / "sharing.py").write_text(
        "import mmap, time\nfrom numpy import asarray\n"
        "def abs(x):\n    block = mmap.mmap(-1, 400 << 20)\n"
        "    block[::4096] = bytes(100 << 10)\n    time.sleep(60)\n"
    )
    death = planted("none", module="sharing", PYTHONPATH=str(tmp_path)).run(*unary("abs", np.ones(3)))
    assert (death.kind, death.detail) == ("oom", "memory grew past the limit of 256 MiB")


def test_a_peak_too_brief_for_the_watchdog_is_held_to_the_limit(tmp_path, planted):
    (tmp_path / "brief.py").write_text(
        "from numpy import asarray, ones, negative\ndef abs(x):\n    ones(12 << 20, 'uint8')\n    return x\n"
    )
    sandbox = planted("none", module="brief", PYTHONPATH=str(tmp_path))
    assert sandbox.run(*unary("abs", np.ones(3)), headroom=4 << 20).kind == "oom"
    # A peak that was within its own call's limit is not held against a later call.
    assert isinstance(sandbox.run(*unary("abs", np.ones(3))), Returned)
    assert isinstance(sandbox.run(*unary("negative", np.ones(3)), headroom=4 << 20), Returned)


def test_one_huge_allocation_is_refused(planted):
    outcome = planted("allocate").run(*unary("abs", np.ones(3)))
    assert isinstance(outcome, Raised)
    assert "MemoryError" in outcome.types


def test_a_sigkill_is_an_oom_when_the_kernel_has_counted_one():
    before = (causes.kernel_oom_kills() or 0) - 1
    assert causes.explain_exit(-9, "", kills_before=before, was_large=False).kind == "oom"


def test_a_backend_that_starts_threads_on_import_is_not_forked(planted):
    assert isinstance(planted("needs_thread", PLANTED_THREAD="1").run(*unary("abs", np.ones(3))), Returned)


@pytest.mark.parametrize("dtype", ["bool", "uint64", "float16", "longdouble", "complex64"])
@pytest.mark.parametrize("shape", [(), (0, 3), (700, 900)])
def test_arrays_cross_unchanged(planted, dtype, shape):
    array = np.asarray(np.random.default_rng(0).random(shape) * 9).astype(dtype)
    (back,) = planted("none").run(*unary("transpose", array)).arrays
    np.testing.assert_array_equal(back, array.T, strict=True)


def test_a_worker_may_not_dump_core(tmp_path, planted):
    (tmp_path / "asking.py").write_text(
        "import resource\nfrom numpy import asarray\n"
        "def abs(x):\n    return resource.getrlimit(resource.RLIMIT_CORE)[1]\n"
    )
    outcome = planted("none", module="asking", PYTHONPATH=str(tmp_path)).run(*unary("abs", np.ones(1)))
    assert 0 <= outcome.arrays[0] < resource.getpagesize()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("raise ImportError('no libvendor.so')", "no libvendor.so"),
        ("import ctypes; ctypes.string_at(0)", "SIGSEGV"),
        ("x = 1", "has no asarray"),
    ],
)
def test_a_backend_that_will_not_start_gives_its_own_error(tmp_path, planted, source, words):
    (tmp_path / "broken.py").write_text(source)
    with pytest.raises(RunError, match=words):
        planted("none", module="broken", PYTHONPATH=str(tmp_path)).describe()

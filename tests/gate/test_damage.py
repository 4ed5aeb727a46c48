"""A known fault that writes out of bounds must not be charged to the calls that follow it."""

import numpy as np
import pytest

from tests import inprocess

WRONG = """
differences:
  misplaced: {status: known, summary: Misplaced., ops: negative, kind: mismatch, cause: values,
    library: numpy}
"""
STRAYS = """
  strays: {status: known, summary: It segfaults., ops: negative, kind: crash, cause: SIGSEGV, library: numpy}
"""


@pytest.mark.parametrize(("entries", "charged"), [(WRONG + STRAYS, set()), (WRONG, {"square"})])
def test_a_worker_that_survives_a_known_crash_is_replaced(in_process, monkeypatch, entries, charged):
    stray_writes, start = [], inprocess._Worker.__init__

    def start_clean(worker, launch):
        stray_writes.clear()
        start(worker, launch)

    def negative(x):
        stray_writes.append(x)
        return np.negative(x) + np.int32(1)

    def square(x):
        if stray_writes:
            raise inprocess.Death(cause="SIGABRT")
        return np.square(x)

    monkeypatch.setattr(inprocess._Worker, "__init__", start_clean)
    in_process.backend(negative=negative, square=square)
    (in_process.folder / "entries.yaml").write_text(entries)
    flags = "--op=negative", "--op=square", "--dtype=int32", "--max-size=8", "--specs=entries.yaml"
    done = in_process.run(*flags)
    assert {finding["op"] for finding in done.new} == charged, done
    assert "misplaced" in {finding["entry"] for finding in done.findings}

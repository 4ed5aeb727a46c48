"""What the terminal says."""

import re
import time
from types import SimpleNamespace

import jax
import jax.numpy as jnp
import numpy as np

from harness.execution.events import StepFinished
from harness.session import progress
from harness.store.run import load_run


def test_a_wrong_value_says_the_input_what_came_back_and_what_was_due(in_process):
    in_process.backend(sin=lambda x: np.where(x == np.finfo("f4").min, -np.inf, np.sin(x)).astype(x.dtype))
    messages = [finding["message"] for finding in in_process.run("--op=sin --dtype=float32").new]
    wording = r"sin\(float32 -3\.4028235e\+38\) gave -inf, expected 0\.52\d+"
    assert any(re.fullmatch(wording, message) for message in messages), messages


def test_a_result_that_breaks_a_property_is_shown_beside_the_references(in_process):
    in_process.backend(partition=lambda x, kth, **options: -np.sort(-x, **options))
    findings = load_run(in_process.run("--op=partition --dtype=float32").out).findings
    broken = [
        each.failure
        for each in findings
        if each.failure.assertion and each.failure.assertion.aspect == "property"
    ]
    assert broken
    assert all(
        each.detail.startswith("partition(float32") and any(row.differs for row in each.excerpt)
        for each in broken
    )


def test_a_known_fault_says_whose_it_is_and_what_it_is(in_process):
    in_process.backend("jax.numpy")
    text = in_process.run("--op=floor_divide --dtype=int32 --mode=eager").text
    assert re.search(
        r"intended \w+ in floor_divide on module:vendor: documented behaviour: \w+ \w+ ", text
    ), text
    in_process.backend(abs=lambda x: x)
    first = in_process.run("--op=abs --dtype=int8")
    text = in_process.run("--op=abs --dtype=int8 --baseline", first.out).text
    assert "the backend's fault, on record in the baseline: abs(int8 " in text


def test_a_changed_fault_is_printed_once(in_process):
    def wrong_from(size):
        return lambda x: np.abs(x) + (np.size(x) >= size)

    in_process.backend(abs=wrong_from(150))
    first = in_process.run("--op=abs --dtype=int32")
    in_process.backend(abs=wrong_from(100))
    lines = in_process.run("--op=abs --dtype=int32 --baseline", first.out).text.splitlines()
    (line,) = [line for line in lines if line.startswith(("new ", "changed"))]
    assert line.startswith("changed mismatch in abs")
    assert "it was on record from 150 elements" in line


def test_progress_goes_on_through_a_long_call_and_counts_no_jobs(in_process, monkeypatch):
    monkeypatch.setattr(progress, "_LINE_SECONDS", 0.01)
    calls = []

    def slow(x):
        calls.append(time.sleep(0.3 * (len(calls) == 20)))
        return np.abs(x)

    in_process.backend(abs=slow)
    lines = re.findall(r"\[0:\d\d\] \d+% done.*", in_process.run("--op=abs --dtype=int32").text)
    assert any("checking abs" in line for line in lines)
    assert not any("job" in line for line in lines)


def test_a_large_input_of_one_value_says_which(in_process):
    in_process.backend(flip=lambda m, **options: np.flip(m, **options) + np.int32(np.size(m) > 99))
    messages = [finding["message"] for finding in in_process.run("--op=flip --dtype=int32").new]
    assert any(re.match(r"flip\(int32 of shape \(100,\) filled with \d\) gave", each) for each in messages), (
        messages
    )


def test_a_function_beyond_numpy_says_the_one_input_that_is_wrong(in_process):
    relu = SimpleNamespace(relu=lambda x: jax.nn.relu(x) + (jnp.size(x) > 9) * jnp.ones_like(x))
    in_process.backend("jax.numpy", nn=relu)
    text = in_process.run("--op=nn.relu --dtype=float32 --mode=jit --max-size=100").text
    assert "nn.relu(float32 1.0) gave 2.0, expected 1.0 (10 of 10 elements off)" in text


def test_progress_is_by_estimated_cost(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "cost", lambda job: {"dear": 300, "cheap": 100}[job.id])
    backend = SimpleNamespace(name="vendor")
    jobs = [
        SimpleNamespace(id=name, op=name, steps=n, backend=backend)
        for name, n in (("dear", 1), ("cheap", 50))
    ]
    shares = []
    tracker = progress.Tracker(jobs, tmp_path, None, print, lambda share, _: shares.append(share))
    for job in ("dear", *["cheap"] * 51):
        tracker.show(StepFinished(job))
    assert (shares[0], shares[1], shares[-1]) == (0.75, 0.755, 1)

"""Small inputs go to the workers in bulk. That changes no verdict, and a death still names its input."""

import signal
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.checks import lockstep
from harness.checks.reference import Reference
from harness.core.case import Call, Case, Data
from harness.core.outcome import Died, Returned
from harness.core.profiles import PROFILES
from harness.execution.events import JobFinished
from harness.execution.runners import signatures as sweep_module
from harness.execution.tasks import TaskRunner
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.oracle.evidence import Undecided
from harness.plan.inputs import inputs_of
from harness.plan.planner import Selection, plan
from harness.spec.backend import Target
from harness.spec.catalogue import load_catalogue
from harness.spec.settings import BackendSettings
from tests.support import planted_env

pytestmark = pytest.mark.slow

CATALOGUE = load_catalogue()
ON_NAN = {"op": "abs", "nan": True}


def call(*values, size=1):
    array = np.repeat(np.array(values, float), size)
    data = Data("x", array.shape, "float64")
    return Case("abs", "float64", "eager", (data,), (Call("abs", {"x": {"input": 0}}, 1),)), [array]


@pytest.fixture
def planted():
    opened = []

    def start(*faults, timeout=30):
        opened.append(
            Sandbox("planted", Launch(sys.executable, "planted", 2**30, planted_env(faults)), timeout)
        )
        return opened[-1]

    yield start
    for sandbox in opened:
        sandbox.close()


@pytest.mark.parametrize(("effect", "kind"), [("segfault", "crash"), ("exit", "crash"), ("hang", "timeout")])
@pytest.mark.parametrize("size", [1, 200_000])
def test_a_death_ends_the_outcomes_at_its_own_input(planted, effect, kind, size):
    sandbox = planted(ON_NAN | {"effect": effect}, timeout=5)
    calls = [call(np.nan if n == 11 else -n, size=size) for n in range(30)]
    *before, death = sandbox.run_each(calls)
    assert [outcome.arrays[0][-1] for outcome in before] == list(range(11))
    assert (type(death), death.kind, len(sandbox.history)) == (Died, kind, 12)
    assert ("last words" in death.output) == (effect == "segfault")
    assert [outcome.arrays[0][0] for outcome in sandbox.run_each(calls[12:])] == list(range(12, 30))


def test_a_backend_that_prints_much_does_not_block_a_batch(planted):
    outcomes = planted({"op": "abs", "effect": "noise"}).run_each([call(-n) for n in range(40)])
    assert [type(outcome) for outcome in outcomes] == [Returned] * 40


def test_a_death_of_the_reference_costs_only_its_own_question(planted):
    reference = Reference(planted(ON_NAN | {"effect": "abort"}))

    def asks(value):
        try:
            return reference.ask(*call(value)).arrays[0][0] + reference.ask(*call(-10)).arrays[0][0]
        except Undecided as reason:
            return str(reason)

    one, lost, two = reference.serving([lambda value=value: asks(value) for value in (-1, np.nan, -2)])
    assert (one, two) == (11, 12)
    assert signal.SIGABRT.name in lost


@given(st.lists(st.lists(st.integers())))
def test_each_function_gets_its_own_answers_in_as_few_rounds_as_can_be(questions):
    rounds = []

    def negated(asked):
        rounds.append(asked)
        return [-number for number in asked]

    functions = [lambda own=own: [lockstep.ask(number, negated) for number in own] for own in questions]
    assert lockstep.together(functions, negated) == [[-number for number in own] for own in questions]
    assert len(rounds) == max(map(len, questions), default=0)


def results_of(faults, ops, draws=0):
    settings = BackendSettings(module="planted", env=planted_env(faults))
    runner = TaskRunner()
    try:
        backends = runner.start([Target("planted", settings, 30, 2**30, "")])
        selection = Selection(CATALOGUE.select(ops), {}, PROFILES["quick"], 3, 200, dtypes=["float32"])
        jobs = [replace(job, draws=draws) for job in plan(selection, backends) if job.op]
        events = [event for job in jobs for event in runner.run([job])]
    finally:
        runner.close()
    results = [replace(event.result, seconds=0) for event in events if isinstance(event, JobFinished)]
    assert len(results) == len(jobs)
    return jobs, results


def verdicts_of(results):
    return [
        (case.fingerprint, case.verdict, case.findings)
        for r in results
        for s in r.signatures
        for case in s.cases
    ]


def test_verdicts_and_findings_are_those_of_one_input_at_a_time(monkeypatch):
    faults = [
        {"op": "sort", "effect": "abort", "nan": True},
        {"op": "sum", "effect": "wrong_last", "from": 70},
    ]
    _, together = results_of(faults, ["sort", "sum", "var"])
    monkeypatch.setattr(sweep_module, "_MOST_AT_ONCE", 1)
    _, singly = results_of(faults, ["sort", "sum", "var"])
    assert verdicts_of(together) == verdicts_of(singly)
    messages = [
        [finding.message for result in each for finding in result.findings] for each in (together, singly)
    ]
    assert messages[0] == messages[1] != []


def test_a_fault_at_a_later_call_of_a_batch_keeps_its_history():
    _, (result,) = results_of([{"op": "sin", "effect": "wrong_last", "nth": 9}], ["sin"])
    (finding,) = result.findings
    assert "only after 8 earlier calls of sin" in finding.message


def test_further_draws_add_distinct_inputs_and_move_none():
    (job, *_), results = results_of([], ["cumsum"], draws=64)
    space = job.spaces["cumsum"]
    for signature in job.signatures:
        few, many = (
            [r for r in inputs_of(space, signature, job.elements, [], draws) if r.layouts != ("broadcast",)]
            for draws in (0, 64)
        )
        assert many[: len(few)] == few
    planned = (each for result in results for each in result.signatures if each.phase == "plan")
    counts = [len(each.cases) for each in planned if each.size > 16 and not each.recipe.is_form]
    assert 55 < min(counts) <= max(counts) <= 65

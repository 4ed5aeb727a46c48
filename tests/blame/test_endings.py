"""Each way in which a script can end, on a wrapper of NumPy."""

import pytest

from harness.reproducer.script import render

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("blame-endings")]

FAULTS = [
    {"op": "cumsum", "effect": "segfault", "from": 100},
    {"op": "sort", "effect": "hang", "nan": True},
    {"op": "prod", "effect": "allocate", "from": 8},
    {"op": "exp", "effect": "exit", "from": 3},
    {"op": "floor", "effect": "raise", "from": 5},
    {"op": "rint", "effect": "not_implemented"},
    {"op": "ceil", "effect": "abort", "after": "trunc"},
    {"op": "negative", "effect": "wrong_last", "from": 40},
    {"op": "square", "effect": "wrong_last"},
]


@pytest.fixture(scope="module")
def checker(open_checker):
    return open_checker("planted", FAULTS, timeout=5)


@pytest.mark.parametrize(
    ("op", "kind", "size"),
    [("cumsum", "crash", 100), ("prod", "oom", 8), ("exp", "crash", 3), ("floor", "error", 5)],
)
def test_the_failing_call_is_blamed_with_its_line_and_threshold(checker, inquire, op, kind, size):
    blame_run = inquire(
        checker,
        f"""
        import planted as xp
        def stage(values):
            xp.{op}(values[:2])
            return xp.{op}(values)
        stage(xp.linspace(0.0, 1.0, 300))
        """,
    )
    (finding,) = blame_run.blamed
    assert (finding.case.op, finding.failure.kind, finding.case.size) == (op, kind, size)
    assert finding.message.startswith("script.py:4: ")
    assert f"{size - 1} passes" in finding.message


def test_a_hang_keeps_only_the_value_that_it_needs(checker, inquire):
    blame_run = inquire(
        checker,
        """
        import numpy as np
        values = np.full((30, 40), 1234.5)
        values[17, 3] = np.nan
        np.sort(values)
        """,
    )
    (finding,) = blame_run.blamed
    assert (finding.case.op, finding.failure.kind, finding.case.size) == ("sort", "timeout", 1)
    assert finding.message.startswith("script.py:4: ")
    assert "np.nan" in (code := render(finding, checker.backend))
    assert "1234" not in code


def test_a_call_that_needs_an_earlier_one_is_reported_with_it(checker, inquire):
    blame_run = inquire(checker, "import planted as xp\nx = xp.trunc(xp.ones(3))\nxp.abs(x)\nxp.ceil(x)\n")
    (finding,) = blame_run.blamed
    assert (finding.case.op, [each.op for each in finding.earlier_calls]) == ("ceil", ["trunc"])


def test_the_first_wrong_step_is_named_and_only_when_comparing(checker, inquire):
    script = """
        import numpy as np
        x = np.negative(np.arange(30.0))
        x = np.negative(np.tile(x, 2))
        x = np.square(np.sin(x))
        """
    assert not inquire(checker, script).findings
    (finding,) = inquire(checker, script, compares=True).findings
    assert (finding.case.op, finding.failure.kind, finding.case.size) == ("negative", "mismatch", 40)
    assert finding.message.startswith("script.py:3: ")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("{}['key']", "in its own Python at script.py:3, with KeyError"),
        ("xp.add(x, xp.ones(4))", "in its own Python at script.py:3, with ValueError"),
        ("ctypes.string_at(0)", "outside any array call at script.py:3: SIGSEGV"),
        ("sys.exit(7)", "outside any array call: the process ended with exit status 7"),
        ("def", "with SyntaxError"),
    ],
)
def test_no_op_is_blamed_for_the_scripts_own_failure(checker, inquire, line, said):
    blame_run = inquire(checker, f"import ctypes, sys, planted as xp\nx = xp.ones(3)\n{line}\n")
    assert not blame_run.findings
    assert said in blame_run.error
    assert "No op is blamed" in blame_run.error


def test_an_error_that_the_script_handles_is_no_failure(checker, inquire):
    script = """
        import sys, planted as xp
        try:
            xp.floor(xp.ones(9))
        except RuntimeError:
            sys.exit(0)
        """
    blame_run = inquire(checker, script)
    assert (blame_run.findings, blame_run.error) == ([], "")
    assert "2 calls of 2 ops" in blame_run.notes[0]


def test_what_the_backend_lacks_is_named_and_is_no_finding(checker, inquire):
    blame_run = inquire(checker, "import planted as xp\nxp.rint(xp.ones(3))")
    assert not blame_run.findings
    assert "does not support rint(float64[3]) at script.py:2" in blame_run.error


def test_a_script_without_a_call_is_not_clean(checker, inquire):
    assert "nothing was checked" in inquire(checker, "print('hello')").error

"""The quality of shrinking, against faults that are plain predicates."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.core.finding import Failure, Verdict
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.spec.catalogue import load_catalogue
from harness.triage.minimise import Search, describe_threshold, minimise
from tests.support import Swept, harness

OPS = load_catalogue().ops
CRASH = Failure("crash", "SIGSEGV", "SIGSEGV")


def minimised(fails, shape, op="sum", dtype="float64", **fields):
    def probe(case):
        return Verdict("fail", failures=(CRASH,)) if fails(case, *expand_all(case)) else Verdict("pass")

    space = Space(OPS[op], OPS[op].dtypes, OPS[op].modes, 65537, 69000)
    search = Search(space, Recipe(op, dtype, "jit", shape, **fields), CRASH, probe)
    assert probe(search.case).failures
    minimise(search)
    return search


@pytest.mark.parametrize(("kind", "is_cut_short"), [("timeout", True), ("crash", False)])
def test_only_a_timeout_is_minimised_against_the_clock(monkeypatch, kind, is_cut_short):
    failure, sizes = Failure(kind, "", ""), []

    def probe(case):
        sizes.append(case.size)
        return Verdict("fail", failures=(failure,)) if case.size >= 1000 else Verdict("pass")

    # Every call takes a minute.
    clock = SimpleNamespace(monotonic=lambda: 60 * len(sizes))
    monkeypatch.setattr("harness.triage.minimise.search.time", clock)
    space = Space(OPS["sum"], OPS["sum"].dtypes, OPS["sum"].modes, 65537, 69000)
    search = Search(space, Recipe("sum", "float32", "eager", (65537,)), failure, probe)
    minimise(search)
    assert (len(sizes) <= 6, search.case.size > 1000) == (is_cut_short, is_cut_short)


@settings(max_examples=25)
@given(threshold=st.integers(2, 65536), shape=st.sampled_from([(65537,), (257, 257), (8, 9, 10, 92)]))
def test_any_threshold_is_found_exactly(threshold, shape):
    search = minimised(lambda _, a: a.size >= threshold, shape, picks={"axis": 77, "keepdims": 1})
    assert (search.recipe.dtype, search.recipe.mode, search.recipe.picks) == ("float32", "eager", {})
    assert describe_threshold(search) == (
        f"from {threshold:,} elements; {threshold - 1:,} passes",
        threshold - 1,
    )


@pytest.mark.parametrize(
    ("fails", "start", "size"),
    [
        (lambda n: n % 2 == 1, 65535, 1),
        (lambda n: n % 2 == 1 and n > 5000, 65537, 5001),
        (lambda n: n % 128 == 0 and n > 700, 65536, 768),
        (lambda n: n % 16 != 0 and n > 2048, 65535, 2049),
        (lambda n: n == 4096, 4096, 4096),
    ],
)
def test_a_fault_that_is_no_plain_threshold(fails, start, size):
    search = minimised(lambda _, a: fails(a.size), (start,))
    assert search.case.size == size
    assert describe_threshold(search)[0].startswith("from") == fails(size + 1)


def test_a_rare_value_is_not_mistaken_for_a_size():
    search = minimised(lambda _, a: ((a > 0.9001) & (a < 0.9009)).any(), (60000,), seed=1)
    assert search.case.size == 1


def test_two_elements_that_only_fail_together_are_kept():
    search = minimised(lambda _, a: np.isnan(a).any() and np.isposinf(a).any(), (5000,), values="specials")
    assert sorted(map(str, expand_all(search.case)[0])) == ["inf", "nan"]


def test_an_option_that_another_brought_along_outlasts_it():
    search = minimised(lambda case, *_: "initial" in case.call.args, (9,), op="max", picks={"where": 5})
    assert list(search.case.call.args) == ["a", "initial"]


def test_a_threshold_on_one_axis():
    search = minimised(lambda case, a: a.ndim > 1 and a.shape[0] > 100 and a.shape[-1] > 2, (257, 257))
    assert search.recipe.shape == (101, 3)


def test_a_square_matrix_stays_square():
    search = minimised(lambda _, a, b: a.shape[-1] >= 33, (3, 100, 100), op="linalg.solve")
    assert describe_threshold(search) == ("from 1,089 elements; 1,024 passes", 1024)


def test_stepping_back_passes_through_failing_cases_to_the_first():
    search = minimised(lambda _, a: a.size >= 777, (5000,))
    sizes = [search.case.size]
    while search.step_back():
        sizes.append(search.case.size)
    assert (sizes[0], sizes[-1]) == (777, 5000)
    assert sizes == sorted(sizes)


@pytest.mark.parametrize("milder", ["* 1.0001 + 0.0", "+ 0.0"])
def test_a_wrong_value_is_not_shown_as_an_inaccurate_one_or_as_a_lost_sign(tmp_path, milder):
    (tmp_path / "rough.py").write_text(
        "import numpy as np\nfrom numpy import asarray\n"
        f"def sin(x):\n    return np.where(abs(x) > 1e9, x, np.sin(x) {milder})[()]\n"
    )
    flags = ["--op=sin", "--dtype=float32", "--max-size=100", "--out=out"]
    swept = Swept(harness("run", "--backend=module:rough", *flags, cwd=tmp_path), tmp_path / "out", {})
    plain = [finding["message"] for finding in swept.new if "needs" not in finding["message"]]
    assert len([message for message in plain if "0.0, expected -0.0" not in message]) == 1
    assert sum("0.0, expected -0.0" in message for message in plain) == 1

"""The command line and the API take the same options."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.cli.flags import parse
from harness.core.errors import UsageError
from harness.session.options import RunOptions

TEXT = st.text(min_size=1)
KEYWORDS = st.fixed_dictionaries(
    {},
    optional={
        "op": st.lists(TEXT, min_size=1, max_size=3),
        "like": TEXT.filter(lambda text: text != "--"),
        "out": st.just(Path("-a folder")),
        "max_size": st.integers(1, 2**30),
        "seed": st.integers(0),
        "budget": st.sampled_from([90, 1.5, "30m"]),
        "shard": st.just("2/4"),
        "resume": st.booleans(),
        "check": st.sampled_from(["leak", ["Values", "all"]]),
    },
)


def values_of(options):
    return replace(options, started=0, given=())


@given(KEYWORDS)
def test_the_recorded_command_gives_the_same_options(keywords):
    options = RunOptions.parse(keywords)
    assert values_of(parse(["run", *options.words()]).options) == values_of(options)


def test_values_are_parsed_whether_they_come_as_text_or_not():
    options = RunOptions.parse({"op": "sin", "max_size": "1e3", "budget": "2m", "seed": 0, "jobs": None})
    assert values_of(options) == RunOptions(op=("sin",), max_size=1000, budget=120, seed=0, started=0)


def test_a_shards_command_can_be_given_without_its_own_part():
    options = parse(["run", "--shard=1/2", "--op", "sin", "--out", "a", "--resume"]).options
    assert options.words("shard", "out") == ["--op=sin", "--resume"]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"max_sise": 8}, "did you mean '--max-size'"),
        ({"max_size": -3}, "--max-size: .*positive count"),
        ({"op": []}, "--op: it is empty"),
        ({"seed": [1, 2]}, "--seed: it takes one value"),
        ({"out": True}, "--out: it takes one value"),
        ({"resume": "no"}, "--resume: it is on or off"),
        ({"resource": "GPU=1"}, "--resource is for --scheduler"),
    ],
)
def test_a_bad_keyword_is_named(keywords, message):
    with pytest.raises(UsageError, match=message):
        RunOptions.parse(keywords)

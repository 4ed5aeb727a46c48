import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.core.text import one_line, printable
from harness.core.units import parse_memory, parse_seconds, parse_size


@given(st.text(st.characters()))
def test_no_control_character_reaches_a_terminal(text):
    assert not any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in printable(text).replace("\n", ""))
    assert len(one_line(text).splitlines()) <= 1


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parse_memory, "4GiB", 4 * 2**30),
        (parse_memory, "4 gb", 4 * 10**9),
        (parse_memory, "1.5G", 1.5 * 2**30),
        (parse_seconds, "30m", 1800),
        (parse_seconds, "1e-1", 0.1),
        (parse_size, "65,537", 65537),
        (parse_size, "2**14", 16384),
        (parse_size, 1e6, 10**6),
    ],
)
def test_quantities(parse, text, value):
    assert parse(text) == value


@given(
    parse=st.sampled_from([parse_memory, parse_seconds, parse_size]),
    text=st.text("0123456789.,_e-*^ gbm", max_size=8),
)
def test_a_quantity_is_positive_or_refused_by_name(parse, text):
    try:
        outcome = parse(text) > 0
    except ValueError as error:
        outcome = repr(text) in str(error)
    assert outcome

"""Editing the text of an expectations file."""

import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, seed
from hypothesis import strategies as st

from harness.spec import expectations
from harness.spec.document import Document
from harness.spec.expectations_text import drafts, with_coverage

FILE = """\
# Ours.
format: 1
faults:  # beside faults
  # About b.
  b:
    reason: 1.10  # beside reason
    op: abs
    # About needs.
    needs: [NaN]  # beside needs
    where:  # beside where
      # About a row.
      - {dtypes: [int8], from_size: 1e3}  # beside a row
    replay: '{"b": 1}'

  # A heading.

  # About d.
  d:  # beside d
    reason: |
      One line.

      # Not a comment.
    op: 'sign'
    replay: '{"d": 1}'

  # About c.
  c:
    reason: no
    op: "sin"
    replay: '{"c": 1}'

coverage:
  # About jax.
  jax:
    abs: {eager: [int8]}  # beside abs
    # About sin.
    sin: unsupported
# The end.
"""
NEW = {"reason": "", "op": "cos", "replay": "{}"}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "file.yaml"

    def read(text):
        path.write_bytes(text.encode())
        return Document(path)

    return read


def edited(read, text, changes, renamed=None):
    """The most faithful draft, once it has read back as it should. A change of None removes a fault."""
    document = read(text)
    faults = {name: fault for name, fault in (document.value["faults"] | changes).items() if fault}
    draft = next(drafts(document, faults, set(faults) - set(changes), renamed or {}))
    assert read(draft).value == document.value | {"faults": faults or None}
    return draft


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("text", [FILE, "---\n" + FILE], ids=["bare", "marked"])
def test_a_file_with_no_change_keeps_its_bytes(read, text, newline):
    text = text.replace("\n", newline)
    assert edited(read, text, {}) == text


@pytest.mark.parametrize("name", ["tests/history/format-1", "specs/jax"])
def test_a_stored_file_is_written_as_it_was(name):
    document, faults, _ = expectations.read(Path(__file__).parents[2] / name / expectations.DEFAULT_PATH)
    assert next(drafts(document, document.value["faults"], {each.id for each in faults}, {})) == document.text
    anew = next(drafts(None, document.value["faults"], set(), {}))
    assert anew.partition("faults:\n")[2] == document.text.partition("faults:\n")[2]


def test_a_fault_takes_only_its_own_comments_with_it(read):
    start, end = FILE.index("\n  # About d."), FILE.index("\n  # About c.")
    assert edited(read, FILE, {"d": None}) == FILE[:start] + FILE[end:]
    text = edited(read, FILE, dict.fromkeys("bcd"))
    assert ("# A heading." in text, "# About c." in text, "# beside faults" in text) == (True, False, True)


def test_new_faults_do_not_part_a_comment_from_its_fault(read):
    block = '  {}:\n    reason: ""\n    op: cos\n    replay: "{{}}"\n\n'
    expected = FILE.replace("  # About b.", block.format("a") + "  # About b.")
    expected = expected.replace("  # A heading.", block.format("bb") + "  # A heading.")
    assert edited(read, FILE, {"a": NEW, "bb": NEW}) == expected


def test_a_changed_fault_keeps_its_place_comments_and_reason(read):
    fields = {"reason": "1.1", "op": "abs", "where": [{"dtypes": ["bool"]}], "replay": "{}"}
    document = read(FILE)
    entries = {name: document.value["faults"][name] for name in "cd"} | {"z": fields}
    text = next(drafts(document, entries, {"c", "d"}, {"b": "z"}))
    assert "  # About b.\n  z:\n    reason: 1.10  # beside reason\n" in text
    assert list(read(text).value["faults"].items())[:1] == [("z", fields | {"reason": 1.1})]
    assert text.count("#") == FILE.count("#")


def test_coverage_keeps_its_comments(read):
    ops = {"abs": {"jit": ["int8"]}, "cos": "unsupported", "sin": "unsupported"}
    expected = FILE.replace(
        "{eager: [int8]}  # beside abs", "{jit: [int8]}    # beside abs\n    cos: unsupported"
    )
    assert with_coverage(read(FILE), {"jax": ops}) == expected


@pytest.mark.parametrize(
    "text",
    [
        "faults:\n  a: &a\n    reason: x  # 1\n    op: abs\n"
        "  b:  # 2\n    # 3\n    <<: *a  # 4\n    op: sin\n",
        "faults:\n  a:\n    reason: &why x  # 1\n  b:\n    reason: *why  # 2\n",
        "faults:\n  a:\n    reason: >  # 1\n      x\n      y\n  # 2\n  b:\n    reason: 2026-13-45\n",
        "faults:\n  a:\n    reason:\tx\t# 1\n  b:\n    reason: y",
        "faults:\n    a:\n        reason: x\n        where:\n        - dtypes: [a,  # 1\n"
        "            b]\n          # 2\n          modes: c  # 3\n    b: {reason: y}\n",
        '# 1\n{"faults": {  # 2\n  "a": {"reason": "x"},\n  # 3\n  "b": {"reason": "y"}}}\n',
        "%YAML 1.1\n---\nfaults:\n  a: {reason: no}  # 1\n  b: {reason: 010}\n...\n---\n",
        json.dumps({"faults": {"a": {"reason": "x"}, "b": {"reason": "y"}}}),
    ],
    ids=["merge", "alias", "folded", "tabs", "indented", "json", "directive", "one line"],
)
@pytest.mark.parametrize("name", "abc")
def test_any_style_is_edited_in_place(read, text, name):
    fault = read(text).value["faults"].get(name, {}) | {"op": "cos", "reason": "z"}
    draft = edited(read, text, {name: fault})
    assert sorted(draft.count(f"# {n}") for n in range(5)) == sorted(text.count(f"# {n}") for n in range(5))


def test_the_last_draft_has_every_comment_at_its_top(read):
    *_, text = drafts(read(FILE), {"a": NEW}, set(), {})
    assert read(text).value == {"format": 1, "faults": {"a": NEW}}
    assert text.partition("# Faults that")[0].count("#") == FILE.count("#")


# YAML 1.1 and 1.2 disagree on many of these, and the rest are syntax.
AWKWARD = "on No y null ~ TRUE 1e3 1E+3 010 0o7 0x1f 1_000 12345678 1234e567 1:30 .inf 2026-01-02 << = - #"
texts = st.sampled_from(AWKWARD.split()) | st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
scalars = texts | st.booleans() | st.integers(0, 2**64) | st.floats(allow_nan=False)
rows = st.lists(st.dictionaries(texts, scalars | st.lists(texts, max_size=2), max_size=3), max_size=2)
faults = st.fixed_dictionaries({"reason": texts}, optional={"cause": scalars, "where": rows})
entries = st.dictionaries(texts, faults, min_size=1, max_size=3)


@seed(0)
@given(entries, entries, st.dictionaries(texts, st.dictionaries(texts, texts, min_size=1), max_size=2))
def test_what_is_written_reads_back_in_either_yaml(read, first, second, coverage):
    text = next(drafts(None, first, set(), {}))
    text = with_coverage(read(edited(read, text, second)), coverage)
    value = {"format": 1, "faults": first | second, "coverage": coverage or None}
    # As JSON, since 1 == 1.0 == True.
    for found in (read(text).value, yaml.safe_load(text)):
        assert json.dumps(found, sort_keys=True) == json.dumps(value, sort_keys=True)


@pytest.mark.parametrize("text", ["", "# Ours.", "format: 1  # Ours.\n", "faults: {}\n# Ours.\n"])
def test_a_file_with_no_faults_takes_faults_and_coverage(read, text):
    draft = next(drafts(read(text), {"a": NEW}, set(), {}))
    covered = with_coverage(read(text), {"jax": {"abs": "unsupported"}})
    assert read(draft).value["faults"] == {"a": NEW}
    assert read(covered).value["coverage"] == {"jax": {"abs": "unsupported"}}
    assert draft.count("# Ours.") == covered.count("# Ours.") == text.count("# Ours.")

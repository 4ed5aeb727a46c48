import codecs

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from harness.core.errors import UsageError
from harness.spec.document import MAX_BYTES, Document

TEXT = "# é\nops:\n  a: [1e-6, 1_000, no, .inf, ~, True, '7']\n"
VALUE = {"ops": {"a": [1e-6, 1000, "no", float("inf"), None, True, "7"]}}


def load(tmp_path, content):
    path = tmp_path / "file.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Document(path).value


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, TEXT.rstrip()], ids=["whole", "no final newline"])
def test_yaml_as_people_save_it(tmp_path, text, encoding, newline):
    mark = "\ufeff" if encoding in ("utf-16-le", "utf-16-be") else ""
    assert load(tmp_path, (mark + text).replace("\n", newline).encode(encoding)) == VALUE


@pytest.mark.parametrize("text", [TEXT, "a: 1\n"], ids=["accented", "ascii"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
def test_other_encodings_are_refused_with_the_remedy(tmp_path, text, encoding):
    with pytest.raises(UsageError, match=r"file.yaml:1: this is not UTF-8 .*; save the file as UTF-8"):
        load(tmp_path, text.encode(encoding))


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ("", {}),
        ("---\na: 1\n---\n", {"a": 1}),
        (
            "a: [010, 1e3, on, 0x1f, 1:30, 2026-01-02]",
            {"a": [10, 1000.0, "on", "0x1f", "1:30", "2026-01-02"]},
        ),
        ("a: [<<, =, !!str 1, NULL]", {"a": ["<<", "=", "1", None]}),
        ("a: [&x 1, *x, &x 2, *x]", {"a": [1, 1, 2, 2]}),
        ("a:\t1\t# tabs\n", {"a": 1}),
    ],
)
def test_yaml_1_2(tmp_path, content, value):
    assert load(tmp_path, content) == value


def test_an_error_in_a_merged_value_has_the_line_where_it_is_written(tmp_path):
    load(tmp_path, "a: &a\n  x: 1\n  y: 2\nb:\n  <<: *a\n  y:\n    - 3\n")
    document = Document(tmp_path / "file.yaml")
    assert str(document.error(("b", "x"), "no")).endswith(":2: b.x: no")
    assert str(document.error(("b", "y", "absent", 0), "no")).endswith(":7: b.y.0: no")


def test_aliases_and_merges(tmp_path):
    value = load(tmp_path, "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\nc: *a\n")
    assert value == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": {"x": 1, "y": 2}}


LAUGHS = "a0: &a0 [x, x]\n" + "".join(
    f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 12)
)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a: 1\nb: 2\na: 3\n", "file.yaml:3: duplicate key 'a'; it is on line 1"),
        ("a:\n\tb: 1\n", "file.yaml:2: .*not tabs"),
        ("a: [1, 2\nb: 3\n", "file.yaml:2: invalid YAML"),
        ("a: 1\n---\nb: 2\n", "file.yaml:3: a second YAML document"),
        ("a: !!python/object/apply:os.getpid []\n", "file.yaml:1: the tag"),
        ("a: &a [*a]\n", "no finished anchor"),
        ("a: 1\n[b]: 2\n", "file.yaml:2: the key"),
        ("a: 1\nb: \x1b\n", "file.yaml:2: YAML does not allow"),
        (b"a: 1\n# caf\xe9\n", "file.yaml:2: this is not UTF-8"),
        (codecs.BOM_UTF16_LE + b"a", "not UTF-8 or UTF-16"),
        ("# ééééé\na: 1\nb: \x1b\n", "file.yaml:3: YAML does not allow"),
        ("a: 1\nb: {<<: 2}\n", "file.yaml:2: .*for merging"),
        pytest.param(
            f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * 20}*a{']' * 20}", ":2: .*32 levels", id="deep alias"
        ),
        pytest.param(LAUGHS, "limit of 100,000 values", id="aliases"),
        pytest.param("[" * 200_000, "limit of 32 levels", id="nesting"),
        pytest.param("#" * (MAX_BYTES + 1), "limit of 1 MiB", id="size"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, content, words):
    with pytest.raises(UsageError, match=words):
        load(tmp_path, content)


words = st.text("abc xyz:#'-", max_size=6)
trees = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**64), 2**64) | st.floats(allow_nan=False) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=10,
)


@given(tree=trees)
def test_what_pyyaml_writes_reads_back(tmp_path, tree):
    assert load(tmp_path, yaml.safe_dump({"top": tree})) == {"top": tree}

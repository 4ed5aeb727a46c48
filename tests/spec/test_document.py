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
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_yaml_as_people_save_it(tmp_path, encoding, newline):
    assert load(tmp_path, TEXT.replace("\n", newline).encode(encoding)) == VALUE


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

"""The one module that a spec's code imports."""

import ast
import importlib
import re

import pytest

from harness import authoring
from harness.core.functions import BUILTIN_SPECS
from tests.support import ROOT

DOCS = (ROOT / "docs" / "specs.md").read_text()
FILES = sorted(BUILTIN_SPECS.rglob("*.py"))


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def test_the_built_in_specs_import_all_of_it_and_nothing_else_of_the_harness():
    used = {name for path in FILES for name in imports_of(path) if name.split(".")[0] == "harness"}
    assert used == {f"harness.authoring.{name}" for name in authoring.__all__}


def test_every_name_that_specs_use_is_documented():
    of_dtypes = {name for path in FILES for name in re.findall(r"(?<![.\w])dtypes\.(\w+)", path.read_text())}
    page = (ROOT / "docs/reference/authoring.md").read_text()
    assert {*authoring.__all__, *of_dtypes} <= set(re.findall(r"(?:`|## |def )(\w+)", page))


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("harness.oracle.bounds", "Site Tolerance"),
        ("harness.generate.context", "Context OMIT Spread"),
        ("harness.checks.record", "Seen"),
    ],
)
def test_the_other_documented_paths_work(module, names):
    for name in names.split():
        today = getattr(authoring, {"Seen": "FailedCall"}.get(name, name))
        assert getattr(importlib.import_module(module), name) is today


def test_the_example_judges_a_users_op(in_process):
    (example,) = re.findall(r"```python\n(from harness\.authoring .*?)```", DOCS, re.DOTALL)
    (in_process.folder / "mine.py").write_text(example)
    (in_process.folder / "mine.yaml").write_text(
        "ops: {root: {function: sqrt, args: {x: array}, dtypes: floating, result: inexact,"
        " oracle: {bound: 'mine.py:looser_when_narrow'}}}"
    )
    flags = "--specs=mine.yaml --op=root --dtype=float16 --max-size=9"
    assert in_process.run(f"{flags} --backend=numpy").status == 0
    in_process.backend(sqrt=abs)
    assert [each["kind"] for each in in_process.run(flags).new] == ["mismatch"]

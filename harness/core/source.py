"""Quoting functions, for reproducers and for workers."""

import ast
import contextlib
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from harness.core.functions import absolute, is_built_in

# The worker's modules, and the files that specs name.
_QUOTED_MODULES = ("harness.worker.", "_harness_spec_code_")


def _drop_annotations(tree: ast.AST) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _definitions(function: Callable[..., Any], found: dict[str, str]) -> dict[str, str]:
    definition = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    _drop_annotations(definition)
    found[definition.name] = re.sub(r"\n\n( +def )", r"\n\1", ast.unparse(definition))
    for name in sorted(_names(definition)):
        used = function.__globals__.get(name)
        if type(used) in (int, float):
            found[name] = f"{name} = {used!r}"
        if name in found or not inspect.isfunction(used):
            continue
        if used.__globals__ is function.__globals__ or used.__module__.startswith(_QUOTED_MODULES):
            _definitions(used, found)
    return found


def quoted_source(*functions: Callable[..., Any]) -> str:
    """The code of the functions, and of the numbers and functions that they use from specs or the worker.

    Annotations are left out, as they name things that a reproducer does not import.
    """
    found: dict[str, str] = {}
    for function in functions:
        _definitions(function, found)
    return "\n\n".join(found.values())


def _is_optional(statement: ast.stmt) -> bool:
    """Whether a top-level statement matters only if something uses a name that it binds."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module in ("typing", "__future__")
    if isinstance(statement, ast.If):
        return ast.unparse(statement.test) == "__name__ == '__main__'"
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.FunctionDef) and not statement.decorator_list


def _binds(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.ImportFrom):
        return {alias.asname or alias.name for alias in statement.names}
    return {statement.name} if isinstance(statement, ast.FunctionDef) else set()


@cache
def program_source(reference: str) -> str:
    """A program's file, less what its function does not use. The file is read, and not run."""
    path, _, name = absolute(reference).rpartition(":")
    return pruned(Path(path).read_bytes(), {name})


def _bound_by(statement: ast.stmt) -> set[str]:
    """The names that a top-level definition, import or assignment gives a value."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    return set().union(*map(_names, statement.targets)) if isinstance(statement, ast.Assign) else set()


@cache
def enclosed_source(reference: str) -> str:
    """The code of a function that does what the named one does to an array. The file is read, and not run.

    What it uses from its file is defined inside it, apart from a reproducer's own names.
    """
    path, _, name = absolute(reference).rpartition(":")
    module = ast.parse(Path(path).read_bytes())
    _drop_annotations(module)
    statements = [bare for each in module.body for bare in _unannotated(each)]
    wanted, used = {name}, set[str]()
    while wanted != used:
        used = wanted
        kept = [each for each in statements if _bound_by(each) & used]
        wanted = used.union(*map(_names, kept))
    if not kept:
        raise ValueError(f"it defines no {name}")
    (enclosing,) = ast.parse(f"def apply_{name}(*arrays): return {name}(*arrays)").body
    assert isinstance(enclosing, ast.FunctionDef)
    enclosing.body[:0] = kept
    return ast.unparse(enclosing)


def users_source(reference: str) -> str:
    """The `enclosed_source` of a user's function. Empty for a built-in one, or one that will not load."""
    with contextlib.suppress(OSError, SyntaxError, ValueError):
        if reference and not is_built_in(reference):
            return enclosed_source(reference)
    return ""


def _unannotated(statement: ast.stmt) -> list[ast.stmt]:
    if not isinstance(statement, ast.AnnAssign):
        return [statement]
    return [ast.Assign([statement.target], statement.value, lineno=0)] if statement.value else []


def pruned(source: str | bytes, wanted: set[str]) -> str:
    """A file's code, less the functions that those `wanted` do not use."""
    module = ast.parse(source)
    _drop_annotations(module)
    module.body = [bare for each in module.body for bare in _unannotated(each)]
    used = {""}
    while wanted != used:
        used = wanted
        kept = [each for each in module.body if not _is_optional(each) or _binds(each) & used]
        wanted = used.union(*map(_names, kept))
    return "\n\n".join(map(ast.unparse, kept))

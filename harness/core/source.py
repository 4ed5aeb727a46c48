"""Quoting a function in a reproducer."""

import ast
import inspect
from collections.abc import Callable
from typing import Any


def _definitions(function: Callable[..., Any], found: dict[str, str]) -> dict[str, str]:
    definition = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    found[definition.name] = ast.unparse(definition)
    for name in sorted({node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}):
        used = function.__globals__.get(name)
        if name not in found and inspect.isfunction(used) and used.__globals__ is function.__globals__:
            _definitions(used, found)
    return found


def quoted_source(function: Callable[..., Any]) -> str:
    """The code of the function and of those in its file that it uses.

    Annotations are left out, as they name things that a reproducer does not import.
    """
    return "\n\n".join(_definitions(function, {}).values())

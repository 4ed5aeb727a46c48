"""Quoting a function in a reproducer."""

import ast
import inspect
from collections.abc import Callable
from typing import Any


def quoted_source(function: Callable[..., Any]) -> str:
    """The function's code, less the annotations, which name things that a reproducer does not import."""
    definition = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    definition.returns = None
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(definition)

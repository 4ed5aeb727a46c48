"""Python functions that a spec names as `file.py:function`."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from harness.core.errors import UsageError
from harness.worker.terms import function_in_file

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel, and beside it in a checkout.
BUILTIN_SPECS = _PACKAGE / "specs" if (_PACKAGE / "specs").is_dir() else _PACKAGE.parent / "specs"


def absolute(reference: str) -> str:
    """A relative path is one of the built-in specs' files, so stored runs do not depend on the install."""
    return str(BUILTIN_SPECS / reference)


@cache
def is_built_in(reference: str) -> bool:
    """Whether it names the harness's own code. A path such as `../x.py` does not."""
    path = absolute(reference).rpartition(":")[0]
    return Path(os.path.realpath(path)).is_relative_to(BUILTIN_SPECS.resolve())


def load_function(reference: str) -> Callable[..., Any]:
    """This runs the function's file. What only reads a stored run may call it only if `is_built_in`."""
    try:
        return function_in_file(absolute(reference))
    except Exception as error:
        path = absolute(reference).rpartition(":")[0]
        raise UsageError(f"{path}: cannot be imported: {type(error).__name__}: {error}") from error

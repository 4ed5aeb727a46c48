"""Python functions that a spec names as `file.py:function`."""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from harness.core.errors import UsageError

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel, and beside it in a checkout.
BUILTIN_SPECS = _PACKAGE / "specs" if (_PACKAGE / "specs").is_dir() else _PACKAGE.parent / "specs"


@cache
def _module(path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"_harness_spec_code_{len(sys.modules)}", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise UsageError(f"{path}: cannot be imported: {type(error).__name__}: {error}") from error
    return module


def load_function(reference: str) -> Callable[..., Any]:
    """A relative path is one of the built-in specs' files, so stored runs do not depend on the install."""
    path, _, name = reference.rpartition(":")
    return getattr(_module(str(BUILTIN_SPECS / path)), name)

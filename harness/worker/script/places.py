"""Tells the user's code from JAX's, the backend's and the harness's, and finds the line that made a call."""

from __future__ import annotations

import functools
import os
import sys
import sysconfig
from typing import Any, Iterable, Iterator

_OURS = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_INSTALLED = (sysconfig.get_path("stdlib") + os.sep, "<frozen ")
_inner = [_OURS]


def hide(module: Any) -> None:
    """Count the module's package as a part of the backend."""
    path = getattr(module, "__file__", None)
    if path:
        is_package = os.path.basename(path).startswith("__init__.")
        _inner.append(os.path.dirname(path) + os.sep if is_package else path)
        owner.cache_clear()


@functools.lru_cache(maxsize=None)
def owner(file: str) -> str:
    """backend, library or user"""
    # A script may lie inside the backend's package.
    is_script = file == getattr(sys.modules.get("__main__"), "__file__", None) and not is_ours(file)
    if file.startswith(tuple(_inner)) and not is_script:
        return "backend"
    is_installed = file.startswith(_INSTALLED) or "site-packages" in file or "dist-packages" in file
    return "library" if is_installed else "user"


def is_ours(file: str) -> bool:
    return file.startswith(_OURS)


def nearest(frames: Iterable[tuple[str, int]]) -> tuple[str, int]:
    """The user's innermost frame; failing that, that of an installed package which is run with -m."""
    fallback = None
    for file, line in frames:
        if owner(file) == "user":
            return file, line
        if fallback is None and owner(file) == "library" and "-packages" in file:
            fallback = file, line
    return fallback or ("", 0)


def _stack() -> Iterator[tuple[str, int]]:
    frame: Any = sys._getframe()
    while frame is not None:
        yield frame.f_code.co_filename, frame.f_lineno
        frame = frame.f_back


def here() -> tuple[str, int]:
    return nearest(_stack())

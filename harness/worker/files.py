"""Digests of a backend's own files, by which a resumed run knows that it has the same backend.

A digest is of contents, and of names within a package. No other part of a path bears on it, nor does a time
or anything that Python compiles, so two machines with the same files agree.
"""

from __future__ import annotations

import contextlib
import ctypes
import hashlib
import importlib.metadata
import json
import os
import sys
from typing import Any, Iterable, Iterator

from . import plugins

_CHUNK_BYTES = 1 << 20
# What running a backend may leave in its package.
_LEFT_BEHIND = (".pyc", ".log", "__pycache__")
# Marks the folder of a run, which may be inside a package too.
_RUN_STORE = "run.sqlite"
_INSTALLED = ("site-packages", "dist-packages")


def _files_under(folder: str) -> Iterator[str]:
    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        if _RUN_STORE in files or os.path.realpath(parent) in seen:
            folders.clear()
            continue
        seen.add(os.path.realpath(parent))
        folders[:] = filter(_counts, sorted(folders))
        # A pipe or a dangling link is no file.
        yield from filter(os.path.isfile, (os.path.join(parent, name) for name in files if _counts(name)))


def _counts(name: str) -> bool:
    return not (name.startswith(".") or name.endswith(_LEFT_BEHIND))


def _joined(texts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(set(texts))).encode()).hexdigest()


class Digester:
    """Reads each file once, though a plugin's library may be found in several ways."""

    def __init__(self) -> None:
        self._read: dict[str, str] = {}

    def _of_file(self, path: str) -> str:
        path = os.path.realpath(path)
        if path not in self._read:
            digest = hashlib.sha256()
            # What cannot be read is nothing that the backend runs.
            with contextlib.suppress(PermissionError, FileNotFoundError), open(path, "rb") as file:
                while chunk := file.read(_CHUNK_BYTES):
                    digest.update(chunk)
            self._read[path] = digest.hexdigest()
        return self._read[path]

    def of(self, paths: Iterable[str], *texts: str) -> str:
        """Of files and whole folders, in any order."""
        parts = list(texts)
        for path in paths:
            if os.path.isdir(path):
                parts += [f"{os.path.relpath(f, path)} {self._of_file(f)}" for f in _files_under(path)]
            else:
                parts.append(self._of_file(_on_disk(path)))
        return f"sha256:{_joined(parts)[:12]}"


def _on_disk(path: str) -> str:
    """The archive, for a module that was imported from one."""
    parent = os.path.dirname(path)
    while parent and not os.path.exists(parent):
        parent = os.path.dirname(parent)
    return parent if os.path.isfile(parent) else path


def _package(name: str) -> list[str]:
    """The folders of the imported module's top-level package, or its one file."""
    depth = 2 if name.startswith(f"{plugins.NAMESPACE}.") else 1
    module = sys.modules.get(".".join(name.split(".")[:depth]))
    # A module that wraps a library may pass any attribute that it lacks on to that library.
    own = getattr(module, "__dict__", {})
    return list(own.get("__path__") or filter(None, [own.get("__file__")]))


def _neighbours(paths: list[str]) -> list[str]:
    """The other modules that were imported from the same folders, unless packages are installed there."""
    folders = {os.path.dirname(path) for path in paths if not os.path.dirname(path).endswith(_INSTALLED)}
    names = [name for name in list(sys.modules) if "." not in name and name != __package__]
    found = (path for name in names for path in _package(name))
    return [path for path in found if os.path.dirname(path) in folders and path not in paths]


def _library(distribution: str) -> list[str]:
    """The imported packages of the distribution that an adapter names."""
    names = {distribution.replace("-", "_")}
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        files = importlib.metadata.files(distribution) or []
        # The others are an editable install's finder, and the like, which hold paths.
        names |= {file.parts[0].partition(".")[0] for file in files if not file.parts[0].startswith("_")}
    return [path for name in names for path in _package(name)]


def _loaded_plugins() -> list[str]:
    """The shared libraries in this process that have PJRT's entry point, whoever loaded them."""
    if sys.platform != "linux":
        return []
    with open("/proc/self/maps", "rb") as maps:
        fields = [os.fsdecode(line).rstrip("\n").split(None, 5) for line in maps]
    found = []
    for path in {each[5] for each in fields if len(each) == 6 and "x" in each[1]}:
        with contextlib.suppress(OSError):
            if hasattr(ctypes.CDLL(path, os.RTLD_NOLOAD), "GetPjrtApi"):
                found.append(path)
    return found


def _plugins_digest(digester: Digester) -> str:
    paths = [*_loaded_plugins(), *(path for name in plugins.module_names() for path in _package(name))]
    options = []
    for entry in filter(None, os.environ.get(plugins.LIBRARIES, "").split(",")):
        path = entry.partition(os.pathsep)[2]
        if path.endswith(".json"):
            with open(path, "rb") as file:
                config = json.load(file)
            path = config["library_path"]
            options.append(json.dumps(config.get("create_options"), sort_keys=True))
        paths.append(path)
    return digester.of(paths, *options)


def digests(module: str, adapter: Any, *, is_jax: bool) -> dict[str, str]:
    """By what the files are. `module` is the name of the backend's namespace."""
    paths = {"module": _package(module)}
    if adapter:
        is_in_package = "." in adapter.__name__
        paths["adapter"] = _package(adapter.__name__) if is_in_package else [adapter.__file__]
        paths["library"] = _library(adapter.NAME) if hasattr(adapter, "NAME") else []
    paths["helper modules"] = _neighbours(paths["module"] + paths.get("adapter", []))
    if is_jax:
        paths.update({"jax package": _package("jax"), "jaxlib package": _package("jaxlib")})
    digester = Digester()
    found = {what: digester.of(own) for what, own in paths.items() if own}
    return dict(found, plugin=_plugins_digest(digester)) if is_jax else found

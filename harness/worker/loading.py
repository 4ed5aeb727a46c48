"""Imports a backend and its adapter, and chooses the runner for them."""

from __future__ import annotations

import functools
import importlib
import importlib.metadata
import importlib.util
import os
import sys
import types
from typing import Any

import numpy as np

from . import plugins
from .runners import AdaptedRunner, JaxRunner, Runner, WrongDevice, devices_on

ENTRY_POINTS = "harness.adapters"
_FOLDER = os.path.join(os.path.dirname(__file__), "adapters")


def _built_in() -> dict[str, str]:
    files = (name for name in sorted(os.listdir(_FOLDER)) if not name.startswith("_"))
    return {name[:-3].replace("_", "-"): os.path.join(_FOLDER, name) for name in files}


def _installed() -> dict[str, str]:
    """The module that each entry point names."""
    points = (point for each in importlib.metadata.distributions() for point in each.entry_points)
    return {point.name: point.value for point in points if point.group == ENTRY_POINTS}


@functools.lru_cache(maxsize=None)
def _adapter(name: str) -> types.ModuleType:
    path = name if name.endswith(".py") else _built_in().get(name)
    if path is None:
        if name not in _installed():
            known = ", ".join([*_built_in(), *_installed()])
            raise LookupError(f"there is no adapter {name!r} in {sys.executable}, which has {known}")
        return importlib.import_module(_installed()[name])
    spec = importlib.util.spec_from_file_location("_harness_adapter", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def preload(settings: dict[str, Any]) -> tuple[Any, Any]:
    """The namespace and the adapter, if there is one. This starts no device."""
    plugins.prepare()
    namespace = settings["module"] and importlib.import_module(settings["module"])
    adapter = _adapter(settings["adapter"]) if settings["adapter"] else None
    if not (namespace or getattr(adapter, "xp", None)):
        raise TypeError(f"the adapter {settings['adapter']} has no `xp`, so the backend needs a `module`")
    return namespace or adapter.xp, adapter  # type: ignore[union-attr]


def _start_jax(settings: dict[str, Any]) -> None:
    """Settings that have to come before the first array."""
    jax = sys.modules.get("jax")
    if jax is None and (settings["config"] or settings["platform"] not in ("", "cpu")):
        raise TypeError("`platform` and `config` are for JAX, or for an adapter with a start()")
    for name, value in settings["config"].items():
        jax.config.update(name, value)  # type: ignore[union-attr]
    if jax is not None and settings["platform"]:
        devices_on(jax, settings["platform"])


def _implied_adapter(namespace: Any, sample: Any) -> str:
    """The adapter for a namespace that was named without one."""
    library = type(sample).__module__.partition(".")[0]
    if library in ("mlx", "torch"):
        return library
    is_standard = hasattr(namespace, "__array_api_version__") and not hasattr(namespace, "ndarray")
    return "array-api" if is_standard and not isinstance(sample, np.ndarray) else ""


def runner_for(settings: dict[str, Any]) -> Runner:
    """Starts the backend's device. Raises WrongDevice."""
    namespace, adapter = preload(settings)
    try:
        return _started(namespace, adapter, settings)
    except plugins.PluginFailed as error:
        raise WrongDevice(str(error)) from None


def _started(namespace: Any, adapter: Any, settings: dict[str, Any]) -> Runner:
    """The arrays that the backend's namespace makes decide the runner."""
    if not hasattr(adapter, "start"):
        _start_jax(settings)
    else:
        adapter.start(settings["platform"], settings["config"])
    if not (hasattr(namespace, "asarray") or hasattr(adapter, "put")):
        raise TypeError(f"module {namespace.__name__} has no asarray(), so it does not offer NumPy's API")
    if adapter:
        adapter.xp = namespace
    sample = getattr(adapter, "put", None) or namespace.asarray
    with plugins.explained():
        sample = sample(np.zeros(1, np.float32))
    jax_numpy = sys.modules.get("jax.numpy")
    if jax_numpy is not None and isinstance(sample, jax_numpy.ndarray) and not isinstance(sample, np.ndarray):
        return JaxRunner(namespace, adapter, settings)
    if adapter:
        return AdaptedRunner(namespace, adapter, settings)
    if implied := _implied_adapter(namespace, sample):
        return runner_for(dict(settings, adapter=implied))
    return Runner(namespace, None, settings)

"""JAX's PJRT plugins: which are installed, whether they started, and keeping them out of stock JAX.

JAX goes on with the CPU when most kinds of plugin fail. It logs a failure to import or initialise one, and
keeps a failure to make its client in a private table, so both are read here.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.metadata
import importlib.util
import logging
import os
import pkgutil
import sys
import traceback
from typing import Any, Callable, Iterator

# If it is set, JAX finds no plugin.
STOCK_JAX = "HARNESS_STOCK_JAX"
LIBRARIES = "PJRT_NAMES_AND_LIBRARY_PATHS"
# Both the namespace package and the group of entry points.
NAMESPACE = "jax_plugins"
# The module that starts JAX's platforms, and where it was until JAX 0.4.5.
_BRIDGES = ("jax._src.xla_bridge", "jax._src.lib.xla_bridge")
# In the names of JAX's functions that make a client from a plugin's library.
_FROM_A_LIBRARY = ("c_api_client", "register_plugin", "register_pjrt_plugin")
# What JAX logs when it gives up on a plugin.
_COMPLAINTS = ("plugin configuration error", f"import {NAMESPACE}", LIBRARIES, "when registering PJRT plugin")
# Where JAX loads plugins, which it does whatever platform is asked for.
_LOADERS = ("discover_pjrt_plugins", "register_pjrt_plugin_factories_from_env")
_ASK_FOR_THE_CPU = "to check the CPU, ask for it: --backend jax-cpu, `platform: cpu` or JAX_PLATFORMS=cpu"

_logged: list[str] = []


class PluginFailed(Exception):
    """A plugin did not start. The message says what to do."""


@functools.lru_cache(maxsize=None)
def prepare() -> None:
    """Call it before JAX is imported, as some releases load their plugins then."""
    if os.environ.get(STOCK_JAX):
        _hide()
    # The logger's methods are wrapped, since a handler would hear nothing at a high logging level.
    logger = logging.getLogger(_BRIDGES[0])
    for level in ("warning", "error"):
        setattr(logger, level, functools.partial(_note, getattr(logger, level)))


def _note(log: Callable[..., None], message: Any, *args: Any, **options: Any) -> None:
    if any(complaint in str(message) for complaint in _COMPLAINTS):
        error = sys.exc_info()[1]
        # One of JAX's messages lacks its argument.
        text = message % args if args else message.replace(" %s", "")
        _logged.append(f"{text}: {_described(error)}" if error else text)
    log(message, *args, **options)


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _hide() -> None:
    os.environ.pop(LIBRARIES, None)
    for name in (NAMESPACE, "libtpu"):
        # Importing it then raises ModuleNotFoundError.
        sys.modules[name] = None  # type: ignore[assignment]
    # Before Python 3.10, JAX reads entry points with the backport.
    for name in ("importlib.metadata", "importlib_metadata"):
        if importlib.util.find_spec(name):
            module: Any = importlib.import_module(name)
            module.entry_points = functools.partial(_entry_points, module.entry_points)


def _entry_points(read: Callable[..., Any], **selection: Any) -> Any:
    return () if selection.get("group") == NAMESPACE else read(**selection)


def module_names() -> list[str]:
    """The modules that offer themselves to JAX as plugins."""
    folders = getattr(sys.modules.get(NAMESPACE), "__path__", [])
    points = (point for each in importlib.metadata.distributions() for point in each.entry_points)
    return sorted(
        {module.name for module in pkgutil.iter_modules(folders, f"{NAMESPACE}.")}
        | {point.value for point in points if point.group == NAMESPACE}
    )


def versions(device: Any) -> list[str]:
    """Of the packages that bring plugins. For a bare library, what its client says of itself."""
    found = [
        f"{each.metadata['Name']} {each.version}"
        for each in importlib.metadata.distributions()
        if any(point.group == NAMESPACE for point in each.entry_points)
        or NAMESPACE in (each.read_text("top_level.txt") or "").split()
        or each.metadata["Name"] == "libtpu"
    ]
    said = " ".join(str(getattr(device.client, "platform_version", "")).split())
    return sorted(set(found)) or [f"{registered_name(device)} plugin {said}".strip()]


def _bridge() -> Any:
    return next(sys.modules[name] for name in _BRIDGES if name in sys.modules)


def _is_jaxs_own(platform: str) -> bool:
    """Whether JAX tries the platform with nothing installed. A plugin may take the name of such a one."""
    registration = _bridge()._backend_factories[platform]
    factory = registration[0] if isinstance(registration, tuple) else registration.factory
    factory = getattr(factory, "func", factory)
    package = (getattr(factory, "__module__", None) or "").partition(".")[0]
    name = getattr(factory, "__qualname__", "")
    return package in ("jax", "jaxlib") and not any(part in name for part in _FROM_A_LIBRARY)


def is_plugin(device: Any) -> bool:
    """Whether it is from any client but XLA's built-in one for the CPU. Its platform may still be `cpu`."""
    return device.client is not _bridge()._backends.get("cpu") or not _is_jaxs_own("cpu")


def registered_name(device: Any) -> str:
    """What JAX_PLATFORMS calls its platform: `cuda`, where the device itself says `gpu`."""
    return next((name for name, client in _bridge()._backends.items() if client is device.client), "")


def _is_installed(platform: str) -> bool:
    if not _is_jaxs_own(platform):
        return True
    if platform == "tpu":
        return bool(os.environ.get("TPU_LIBRARY_PATH") or importlib.util.find_spec("libtpu"))
    # Before CUDA's became a plugin, it was a build of jaxlib.
    return platform == "cuda" and getattr(sys.modules["jax._src.lib"], "cuda_versions", None) is not None


def _failures() -> list[str]:
    bridge = _bridge()
    errors = bridge._backend_errors if hasattr(bridge, "_backend_errors") else bridge._backends_errors
    return _logged + [
        f"platform {platform}: {errors.get(platform) or 'JAX found no device for it'}"
        for platform in bridge._backend_factories
        if platform not in bridge._backends and _is_installed(platform)
    ]


def _asks_for_the_cpu(jax: Any) -> bool:
    """Each of these options takes its default from the environment."""
    named = (jax.config.values.get(option) for option in ("jax_platforms", "jax_platform_name"))
    return any((platforms or "").partition(",")[0] == "cpu" for platforms in named)


def require_started(jax: Any, device: Any) -> None:
    """For a backend that names no platform. Raises PluginFailed if the CPU has taken a plugin's place."""
    if not (is_plugin(device) or _asks_for_the_cpu(jax)) and (failures := _failures()):
        raise PluginFailed(
            "an installed JAX plugin failed to start, so the CPU would be checked in its place. "
            f"Mend or uninstall the plugin; or, {_ASK_FOR_THE_CPU}\n" + "\n".join(failures)
        )


@contextlib.contextmanager
def _whole_tracebacks() -> Iterator[None]:
    """JAX takes its own frames out of a traceback, and those say what it was doing."""
    if "jax" not in sys.modules:
        yield
        return
    config, option = sys.modules["jax"].config, "jax_traceback_filtering"
    before = getattr(config, option)
    config.update(option, "off")
    try:
        yield
    finally:
        config.update(option, before)


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """Raises PluginFailed in place of a plugin's error that JAX does not catch."""
    try:
        with _whole_tracebacks():
            yield
    except Exception as error:
        frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
        functions = {frame.f_code.co_name for frame in frames if frame.f_globals.get("__name__") in _BRIDGES}
        if functions.intersection(_LOADERS):
            advice = f"Mend it, uninstall it or take it out of {LIBRARIES}: JAX does not start with it"
        elif "backends" in functions and not sys.modules["jax"].config.values.get("jax_platforms"):
            advice = f"Mend or uninstall the plugin; or, {_ASK_FOR_THE_CPU}"
        else:
            raise
        raise PluginFailed(
            f"an installed JAX plugin failed to start. {advice}\n{_described(error)}"
        ) from None

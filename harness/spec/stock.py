"""Stock JAX on the CPU: which backends are that, and how to start it as the control of those that are not."""

import sys
from dataclasses import replace

from harness.core import dtypes
from harness.core.modes import BASIC_MODES, SHARDED
from harness.spec.backend import Backend
from harness.spec.settings import BackendSettings

# Of a backend's own variables, the control gets only those that may be needed to import JAX at all.
_SEARCH_PATHS = ("PYTHONPATH", "LD_LIBRARY_PATH", "PATH")
# These override the shell's. HARNESS_STOCK_JAX keeps the worker from importing any plugin.
_NOTHING_BUT_THE_CPU = {
    "JAX_PLATFORMS": "cpu",
    "JAX_PLATFORM_NAME": "cpu",
    "XLA_FLAGS": "",
    "PJRT_NAMES_AND_LIBRARY_PATHS": "",
    "HARNESS_STOCK_JAX": "1",
}


def is_jax_on_the_cpu(backend: Backend) -> bool:
    """Whether it is `jax.numpy` on XLA's own CPU backend, with whatever flags."""
    is_jax = backend.library == "jax" and backend.target.settings.module in (None, "jax.numpy")
    return is_jax and backend.adapter is None and backend.platform == "cpu" and not backend.is_plugin


def is_stock(backend: Backend) -> bool:
    """Whether it is what JAX's shipped entries were seen on. Flags can change what XLA computes."""
    is_steered = backend.target.settings.config or backend.environment.get("XLA_FLAGS")
    return is_jax_on_the_cpu(backend) and not is_steered


def is_fork(backend: Backend) -> bool:
    """Whether its JAX has a local version tag, as in 0.4.13+vendor. JAX's own CUDA builds have one too."""
    return "+" in backend.version or "+" in backend.jaxlib_version.replace("+cuda", "")


def stock_jax_for(backend: Backend) -> Backend | None:
    """The default control: stock JAX in the backend's own interpreter. None if it needs or has none."""
    if backend.library != "jax" or is_stock(backend):
        return None
    own = backend.target.settings
    env = {name: value for name, value in own.env.items() if name in _SEARCH_PATHS} | _NOTHING_BUT_THE_CPU
    settings = BackendSettings(module="jax.numpy", python=own.python, platform="cpu", env=env)
    return replace(
        backend,
        target=replace(backend.target, name=f"stock JAX (the control of {backend.name})", settings=settings),
        platform="cpu",
        dtypes=dtypes.ALL,
        modes=(*BASIC_MODES, SHARDED),
        promotion="jax",
        environment={},
        adapter=None,
        devices=(),
        matmul_precision="float32",
        lacks={},
        troubles={},
        is_plugin=False,
        registered_as="",
        plugins=(),
    )


def same_devices(backend: Backend, reference: Backend) -> bool:
    """Whether the two run the same code on the same devices, so that they would share every fault."""
    ours, theirs = backend.target.settings, reference.target.settings
    places = [
        (
            each.target.settings.python or sys.executable,
            each.platform,
            each.is_plugin,
            each.devices,
            each.adapter,
        )
        for each in (backend, reference)
    ]
    if places[0] != places[1] or (ours.plugin and theirs.plugin and ours.plugin != theirs.plugin):
        return False
    if backend.library == "jax" and (backend.is_plugin or backend.platform != "cpu"):
        return True
    # Everything runs on the CPU, so there it is the module and its settings that tell two backends apart.
    variables = [{k: v for k, v in each.env.items() if k != "JAX_PLATFORMS"} for each in (ours, theirs)]
    return (ours.module, ours.config, variables[0]) == (theirs.module, theirs.config, variables[1])


def lowers_as_stock(backend: Backend) -> bool:
    """Whether its compiler is sent stock JAX's modules, as it has no functions or rules of its own."""
    is_jax = backend.library == "jax" and backend.target.settings.module in (None, "jax.numpy")
    return is_jax and backend.platform == "cpu" and not backend.is_plugin

"""What a backend is and has, in words, and how to mend what it lacks. For `harness doctor` and the report."""

import re
import shlex
import sys

from harness.core import dtypes
from harness.core.modes import ALL_MODES
from harness.core.probes import PROBES
from harness.oracle.declared import function_ulps
from harness.spec.backend import Backend, Target

# What to install, by the name that fails to import.
_PACKAGES = {
    "iree": "iree-base-compiler iree-base-runtime jax",
    "enzyme_ad": "enzyme-ad",
    "mlx": "'mlx[cpu]' numpy ml-dtypes",
    "torch": "torch array-api-compat numpy ml-dtypes",
    "array_api_compat": "array-api-compat",
    "array_api_strict": "array-api-strict",
    "jax": "jax",
    "jaxlib": "jaxlib",
    "numpy": "numpy",
}
_PLATFORMS = {"cuda": "'jax[cuda13]'", "gpu": "'jax[cuda13]'", "tpu": "'jax[tpu]'"}
_ADVICE = {
    "no ml_dtypes": "install ml-dtypes there",
    "cannot be observed on cpu": "it takes an accelerator",
    "this JAX has no": "it takes a newer JAX",
}


def remedy(target: Target, error: str) -> str:
    """What to do about a backend that did not start."""
    settings = target.settings
    pip = f"{shlex.quote(settings.python or sys.executable)} -m pip install"
    if "JAX plugin failed to start" in error.partition("\n")[0]:
        return "mend the plugin's error above, or uninstall the plugin"
    if missing := re.search(r"No module named '(\w+)", error):
        install = (
            f"`{pip} {_PACKAGES[missing[1]]}`"
            if missing[1] in _PACKAGES
            else f"put {missing[1]} on PYTHONPATH"
        )
        return f"{install}, or name the backend's own interpreter with --python or `python:`"
    if settings.platform in _PLATFORMS and not settings.adapter:
        install = f"`{pip} {_PLATFORMS[settings.platform]}`"
        amd = ", or for an AMD card JAX's ROCm plugin" if settings.platform == "gpu" else ""
        return f"check that this machine has the device and its driver, and {install}{amd}"
    if settings.platform and not settings.adapter:
        return f"install the plugin for {settings.platform}, or give the path of its library as `plugin:`"
    if "memory limit" in error:
        return "raise --memory-limit"
    return "import the backend in its interpreter, with its `env`, and mend the error above"


def _lack(backend: Backend, name: str) -> str:
    cause = backend.lacks[name]
    return "; ".join([cause, *(advice for sign, advice in _ADVICE.items() if sign in cause)])


def _mending(name: str) -> str:
    """What to do about a dtype, mode or probe that failed its trial."""
    if name in dtypes.NEED_X64:
        return "mend it, or leave it out of the backend's `dtypes`, or set `x64: false`"
    if name in (*dtypes.ALL, *ALL_MODES):
        return f"mend it, or leave it out of the backend's `{'modes' if name in ALL_MODES else 'dtypes'}`"
    return "mend it"


def _differences(backend: Backend) -> str:
    rules = "its own dtype rules" if backend.promotion == "own" else f"{backend.promotion}'s dtype rules"
    parts = [rules, "subnormals may be flushed" if backend.flushed_dtypes else "subnormals are kept"]
    if backend.api == "array-api":
        parts.append("calls that the Array API standard defines")
    if backend.matmul_precision != "float32":
        parts.append(f"float32 matmuls in {backend.matmul_precision}")
    if function_ulps(backend):
        parts.append("the ULP budgets that are documented for its platform")
    if table := backend.target.settings.accuracy:
        parts.append(f"its own ULP budgets for {', '.join(table)}")
    return "; ".join(parts)


def versions(backend: Backend) -> str:
    jaxlib = [f"jaxlib {backend.jaxlib_version}"] if backend.jaxlib_version else []
    return ", ".join(
        [backend.title, *jaxlib, f"NumPy {backend.numpy_version}", f"Python {backend.python_version}"]
    )


def facts(backend: Backend) -> list[tuple[str, str]]:
    """Labels and their texts."""
    checks = [check for check, probes in PROBES.items() if not probes or set(probes) - set(backend.lacks)]
    rows = [
        ("Versions", versions(backend)),
        ("Devices", f"{backend.platform}: {', '.join(backend.devices)}"),
        *(
            [("Workers", f"{backend.slots} at once, {backend.workers_per_device} on a device")]
            if backend.slots
            else []
        ),
        ("Dtypes", ", ".join(dtypes.by_group(backend.dtypes)) or "none"),
        ("Modes", ", ".join(backend.all_modes) or "none"),
        ("Checks", ", ".join(checks)),
        ("Held to", _differences(backend)),
    ]
    if backend.environment:
        rows.append(
            ("Variables", shlex.join(f"{name}={value}" for name, value in backend.environment.items()))
        )
    labels = {name: name for name in (*dtypes.ALL, *ALL_MODES)}
    labels |= {probe: f"{check} ({probe})" for check, probes in PROBES.items() for probe in probes}
    causes: dict[str, list[str]] = {}
    for name in backend.lacks:
        causes.setdefault(_lack(backend, name), []).append(labels[name])
    rows += [("Lacks", f"{', '.join(names)}: {cause}") for cause, names in causes.items()]
    return rows + [
        ("Trouble", f"{labels[name]}: {cause}; {_mending(name)}") for name, cause in backend.troubles.items()
    ]

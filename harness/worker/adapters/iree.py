"""IREE: JAX traces a function to StableHLO, which IREE compiles and runs."""

from __future__ import annotations

import re
from typing import Any

import iree.compiler
import iree.runtime
import jax.numpy as xp  # noqa: F401

NAME = "iree-base-compiler"
# Eagerly, it is XLA that would run.
MODES = ("jit", "vmap", "grad")
# Its CPU modules are linked without libm.
UNSUPPORTED = "undefined symbol"
OPTIONS = {"target": "llvm-cpu", "flags": "--iree-llvmcpu-target-cpu=host"}
# By target. The others run on the CPU.
DRIVERS = {"cuda": "cuda", "rocm": "hip", "vulkan-spirv": "vulkan", "metal-spirv": "metal"}


def start(platform: str, config: dict[str, Any]) -> None:
    OPTIONS.update(config)
    OPTIONS.setdefault("driver", DRIVERS.get(OPTIONS["target"], "local-sync"))
    iree.runtime.get_device(OPTIONS["driver"])


def platform_name() -> str:
    driver = OPTIONS["driver"].partition(":")[0]
    return "cpu" if driver.startswith("local") else {"hip": "rocm"}.get(driver, driver)


def devices() -> list[str]:
    if platform_name() == "cpu" or "://" in OPTIONS["driver"]:
        return [platform_name()]
    return [each["name"] for each in iree.runtime.get_driver(OPTIONS["driver"]).query_available_devices()]


def compile_stablehlo(text: str) -> Any:
    flags = ["--iree-input-demote-f64-to-f32=false", *OPTIONS["flags"].split()]
    binary = iree.compiler.compile_str(
        text, target_backends=[OPTIONS["target"]], input_type="stablehlo", extra_args=flags
    )
    return iree.runtime.load_vm_flatbuffer(binary, driver=OPTIONS["driver"]).main


def explain_error(error: Exception) -> Exception:
    if not isinstance(error, iree.compiler.CompilerToolError):
        return error
    # A negative code is the signal that it died of, whatever it had printed by then.
    died = re.search(r"Error code: -.*", str(error))
    if not died and (lacking := re.search(r"failed to legalize operation '[^']*'", str(error))):
        return NotImplementedError(lacking[0])
    said = died or re.search(r"(?<=error: ).*", str(error))
    return RuntimeError(f"iree-compile: {said[0] if said else ''}\n{error}")

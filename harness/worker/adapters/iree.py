"""IREE: JAX traces a function to StableHLO, which IREE compiles and runs."""

from __future__ import annotations

import re
from typing import Any

import iree.compiler
import iree.runtime
import jax
import jax.numpy as xp  # noqa: F401
import numpy as np

NAME = "iree-base-compiler"
# Eagerly, it is XLA that would run.
MODES = ("jit", "vmap", "grad")
# Its CPU modules are linked without libm.
UNSUPPORTED = "undefined symbol"
OPTIONS = {"target": "llvm-cpu", "driver": "local-sync", "flags": "--iree-llvmcpu-target-cpu=host"}


def start(platform: str, config: dict[str, Any]) -> None:
    OPTIONS.update(config)
    iree.runtime.get_device(OPTIONS["driver"])


def compiled(text: str) -> Any:
    """A loaded module, or the error to raise for it."""
    flags = ["--iree-input-demote-f64-to-f32=false", *OPTIONS["flags"].split()]
    try:
        binary = iree.compiler.compile_str(
            text, target_backends=[OPTIONS["target"]], input_type="stablehlo", extra_args=flags
        )
    except iree.compiler.CompilerToolError as error:
        # A negative code is the signal that it died of, whatever it had printed by then.
        died = re.search(r"Error code: -.*", str(error))
        if not died and (lacking := re.search(r"failed to legalize operation '[^']*'", str(error))):
            return NotImplementedError(lacking[0])
        said = died or re.search(r"(?<=error: ).*", str(error))
        return RuntimeError(f"iree-compile: {said[0] if said else ''}\n{error}")
    return iree.runtime.load_vm_flatbuffer(binary, driver=OPTIONS["driver"])


def jit(f: Any) -> Any:
    traced = jax.jit(f, keep_unused=True)
    modules: dict[Any, Any] = {}

    def call(*inputs: Any) -> Any:
        flat, structure = jax.tree_util.tree_flatten(inputs)
        flat = [np.asarray(x, jax.dtypes.result_type(x)) for x in flat]
        key = (structure, *((x.shape, x.dtype) for x in flat))
        if key not in modules:
            lowered = traced.lower(*inputs)
            modules[key] = compiled(lowered.as_text()), lowered.out_tree
        module, out_tree = modules[key]
        if isinstance(module, Exception):
            raise module
        results = module.main(*flat)
        results = results if isinstance(results, (tuple, list)) else [results][: out_tree.num_leaves]
        return out_tree.unflatten([np.array(x.to_host()) for x in results])

    return call

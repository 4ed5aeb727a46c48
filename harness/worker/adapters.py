"""One adapter a kind of backend: how to put arrays on it, run calls in a mode, and read results."""

from __future__ import annotations

import hashlib
import importlib
import json
import platform
import sys
from typing import Any, Sequence

import numpy as np

from . import derivatives, meters
from .terms import evaluate


class NumpyAdapter:
    """Any namespace with NumPy's API."""

    jax: Any = None

    def __init__(self, namespace: Any) -> None:
        self.namespace = namespace
        self.put = namespace.asarray

    def describe(self) -> dict[str, Any]:
        return {
            "library": "numpy",
            "version": str(getattr(self.namespace, "__version__", np.__version__)),
            "platform": "cpu",
            "modes": ["eager"],
            "bfloat16": False,
            "python": platform.python_version(),
            "numpy": np.__version__,
        }

    def place(self, request: dict[str, Any], arrays: Sequence[Any]) -> list[Any]:
        return [
            a.item() if i in request["weak"] else a if i in request["static"] else self.put(a)
            for i, a in enumerate(arrays)
        ]

    def run(self, request: dict[str, Any], arrays: Sequence[Any]) -> Any:
        return evaluate(self.namespace, request["calls"], self.place(request, arrays))

    def prepare(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[meters.Call, list[Any]]:
        """A function for the meters, and its inputs on the device."""
        inputs = self.place(request, arrays)
        constants = {i: inputs[i] for i in request["static"]}
        return self._function(request, constants), [
            None if i in constants else x for i, x in enumerate(inputs)
        ]

    def _function(self, request: dict[str, Any], constants: dict[int, Any]) -> meters.Call:
        def f(*traced: Any) -> Any:
            inputs = [constants.get(i, x) for i, x in enumerate(traced)]
            return evaluate(self.namespace, request["calls"], inputs)

        return f


class JaxAdapter(NumpyAdapter):
    """`jax.numpy`, or a namespace that returns JAX arrays."""

    def __init__(self, namespace: Any) -> None:
        super().__init__(namespace)
        self.jax = importlib.import_module("jax")
        # jax.numpy.asarray compiles once for every shape, which would add a fifth to a run.
        self.put = self.jax.device_put
        self.jitted: dict[str, Any] = {}

    def describe(self) -> dict[str, Any]:
        return dict(
            super().describe(),
            library="jax",
            version=self.jax.__version__,
            platform=self.jax.default_backend(),
            modes=["eager", "jit", "vmap", "grad"],
            bfloat16=True,
        )

    def run(self, request: dict[str, Any], arrays: Sequence[Any]) -> Any:
        self.jax.config.update("jax_enable_x64", request["x64"])
        if request["mode"] == "eager":
            return super().run(request, arrays)
        inputs, derivative = self.place(request, arrays), request["derivative"]
        baked = [
            (i, a.dtype.name, a.shape, hashlib.sha256(a.tobytes()).hexdigest())
            for i, a in enumerate(arrays)
            if i in request["static"]
        ]
        key = json.dumps([dict(request, derivative=derivative and dict(derivative, seed=0)), baked])
        if key not in self.jitted:
            self.jitted[key] = self._transformed(request, {i: inputs[i] for i in request["static"]})
        traced = [None if i in request["static"] else x for i, x in enumerate(inputs)]
        return self.jitted[key](traced, derivative["seed"]) if derivative else self.jitted[key](*traced)

    def prepare(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[meters.Call, list[Any]]:
        self.jax.config.update("jax_enable_x64", request["x64"])
        call, inputs = super().prepare(request, arrays)
        if request["mode"] == "vmap":
            call = self.jax.vmap(call, tuple(request["lane_axes"]))
        if request["mode"] == "grad":
            call = meters.gradient(self.jax, call, request["derivative"]["inputs"])
        if request["probe"] == "part":
            call = meters.first_columns(call)
        return call if request["mode"] == "eager" else self.jax.jit(call), inputs

    def _transformed(self, request: dict[str, Any], constants: dict[int, Any]) -> Any:
        f = self._function(request, constants)
        if request["mode"] == "grad":
            derivative = request["derivative"]
            return getattr(derivatives, derivative["direction"])(self.jax, f, derivative["inputs"])
        return self.jax.jit(self.jax.vmap(f, tuple(request["lane_axes"])) if request["mode"] == "vmap" else f)


def adapter_for(module: str) -> NumpyAdapter:
    """Import `module` and choose its adapter by the arrays that it makes. This starts its device."""
    namespace = importlib.import_module(module)
    if not hasattr(namespace, "asarray"):
        raise TypeError(f"module {module} has no asarray(), so it does not offer NumPy's API")
    sample = namespace.asarray(np.zeros(1, np.float32))
    jax_numpy = sys.modules.get("jax.numpy")
    if jax_numpy is not None and isinstance(sample, jax_numpy.ndarray) and not isinstance(sample, np.ndarray):
        return JaxAdapter(namespace)
    return NumpyAdapter(namespace)

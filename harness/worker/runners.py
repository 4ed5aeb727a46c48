"""One runner a kind of backend: how to put arrays on it, run calls in a mode, and read results."""

from __future__ import annotations

import contextlib
import hashlib
import importlib
import importlib.metadata
import json
import os
import platform
from typing import Any, ContextManager, Sequence

import numpy as np

from . import files, lowerings, meters, plugins
from .dtypes import BEYOND_NUMPY, missing_here, name_of
from .layouts import ON_THE_HOST, VIEWS, laid_out, viewed
from .terms import evaluate, function_of, mapped
from .transforms import Tools, keywords, transformed


class WrongDevice(Exception):
    """The backend is not running where it was asked to, so its results say nothing."""


def devices_on(jax: Any, name: str) -> list[Any]:
    """The local devices of the platform `name`, or of JAX's default one if `name` is empty."""
    try:
        with plugins.explained():
            return jax.local_devices(backend=name or None)
    except RuntimeError as error:
        raise WrongDevice(f"JAX has no {name} device here: {error}") from None


def signature_of(request: dict[str, Any], arrays: Sequence[Any], constant: Sequence[int]) -> str:
    """What a compiled function depends on."""
    derivative, sharding = request["derivative"], request["sharding"]
    inputs = [
        (name_of(a.dtype), a.shape, i in constant and hashlib.sha256(a.tobytes()).hexdigest())
        for i, a in enumerate(arrays)
    ]
    fixed = {
        "derivative": derivative and dict(derivative, seed=0),
        "sharding": sharding and dict(sharding, replica=0),
    }
    return json.dumps([dict(request, layouts=None, **fixed), inputs])


class Runner:
    """Any namespace with NumPy's API."""

    # JAX, where it is what runs the calls.
    jax: Any = None
    # Whether a function such as `put` writes to its first argument.
    changes_in_place = True

    def __init__(self, namespace: Any, adapter: Any, settings: dict[str, Any]) -> None:
        self.namespace = namespace
        self.adapter = adapter
        self.settings = settings
        self.put = getattr(adapter, "put", None) or namespace.asarray
        self.compiled: dict[str, Any] = {}

    def describe(self) -> dict[str, Any]:
        description = {
            "library": "numpy",
            "version": str(getattr(self.namespace, "__version__", np.__version__)),
            "platform": "cpu",
            "devices": ["cpu"],
            "modes": ["eager"],
            "missing_dtypes": dict.fromkeys(BEYOND_NUMPY, "NumPy has no such dtype"),
            "module_version": str(getattr(self.namespace, "__version__", "")),
            "python": platform.python_version(),
            "numpy": np.__version__,
        }
        return dict(description, adapter=self._describe_adapter()) if self.adapter else description

    def _with_adapters_words(self, description: dict[str, Any]) -> dict[str, Any]:
        """An adapter knows best where it computes."""
        if hasattr(self.adapter, "platform_name"):
            name = str(self.adapter.platform_name())
            description.update(platform=name, registered_as=name, devices=[name])
        if hasattr(self.adapter, "devices"):
            description["devices"] = [str(device) for device in self.adapter.devices()]
        if hasattr(self.adapter, "matmul_precision"):
            description["matmul_precision"] = self.adapter.matmul_precision()
        return description

    def _describe_adapter(self) -> dict[str, Any]:
        adapter = self.adapter
        package = getattr(adapter, "NAME", self.namespace.__name__)
        try:
            version = importlib.metadata.version(package)
        except importlib.metadata.PackageNotFoundError:
            version = str(getattr(self.namespace, "__version__", ""))
        with open(adapter.__file__, encoding="utf-8") as file:
            source = file.read()
        return {
            "name": os.path.basename(self.settings["adapter"]).replace(".py", ""),
            "package": package,
            "version": version,
            "api": getattr(adapter, "API", "numpy"),
            "beyond": getattr(adapter, "BEYOND_THE_STANDARD", "").split(),
            "unsupported": getattr(adapter, "UNSUPPORTED", ""),
            "hooks": [name for name, value in vars(adapter).items() if callable(value)],
            "source": source,
        }

    def files(self) -> dict[str, str]:
        """Digests of the backend's own files. It reads them all, which may take seconds."""
        module = self.settings["module"] or getattr(self.namespace, "__name__", "")
        return files.digests(module, self.adapter, is_jax=isinstance(self, JaxRunner))

    def _among_modes(self, *modes: str) -> list[str]:
        return [mode for mode in modes if mode in getattr(self.adapter, "MODES", modes)]

    def given(self, array: Any, layout: str) -> Any:
        """One input, on the backend."""
        return viewed(self.put, array, layout) if layout in VIEWS else self.put(laid_out(array, layout))

    def place(self, request: dict[str, Any], arrays: Sequence[Any]) -> list[Any]:
        """The inputs as the call is given them."""

        def placed(i: int, array: Any) -> Any:
            if i in request["weak"]:
                return array.item()
            stays = i in request["static"] or i in request["on_host"]
            return (laid_out if stays else self.given)(array, request["layouts"].get(str(i), ""))

        return [placed(*each) for each in enumerate(arrays)]

    def run(self, request: dict[str, Any], arrays: Sequence[Any], inputs: Sequence[Any]) -> Any:
        """`inputs` are the `arrays`, placed."""
        return self._function(request, {})(*inputs)

    def watching(
        self, request: dict[str, Any], arrays: Sequence[Any], tell: lowerings.Tell
    ) -> ContextManager[None]:
        """While it lasts, `tell` hears of the modules that the request's call sends to a compiler."""
        return contextlib.nullcontext()

    def fetch(self, value: Any) -> Any:
        """One result, on the host. Raises WrongDevice."""
        return np.asarray(value)

    def is_healthy(self) -> bool:
        """Whether the device still works. After some errors, CUDA fails every call of the process."""
        try:
            return bool(self.fetch(self.put(np.ones((), np.float32))) == 1)
        except Exception:
            return False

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


class AdaptedRunner(Runner):
    """A library with arrays of its own, and whichever transforms its adapter has."""

    def __init__(self, namespace: Any, adapter: Any, settings: dict[str, Any]) -> None:
        super().__init__(namespace, adapter, settings)
        self._get = getattr(adapter, "get", np.asarray)
        self._tools = Tools(None, adapter, self.put, self._get)
        self._platform = settings["platform"]
        if hasattr(adapter, "platform_of"):
            self._platform = self._platform or adapter.platform_of(self.put(np.ones(1, np.float32)))
        elif self._platform not in ("", "cpu"):
            raise WrongDevice(f"its adapter has no platform_of(), so {self._platform} cannot be verified")
        self.fetch(self.put(np.ones(1, np.float32)))

    def describe(self) -> dict[str, Any]:
        description, hooks = super().describe(), vars(self.adapter)
        modes = ["eager", *(mode for mode in ("jit", "vmap") if mode in hooks)]
        description = dict(
            description,
            version=description["adapter"]["version"],
            platform=self._platform or "cpu",
            devices=[self._platform or "cpu"],
            modes=self._among_modes(*modes, *["grad"] * ("vjp" in hooks or "jvp" in hooks)),
            missing_dtypes=missing_here(),
            refused_layouts=[layout for layout in (*ON_THE_HOST, *VIEWS) if self._refuses(layout)],
        )
        return self._with_adapters_words(description)

    def _refuses(self, layout: str) -> bool:
        """Its `put` need not take any strides, and its arrays need not have views."""
        try:
            self.given(np.ones((2, 3), np.float32), layout)
        except Exception:
            return True
        return False

    def fetch(self, value: Any) -> Any:
        if not hasattr(value, "dtype") or isinstance(value, np.generic):
            return np.asarray(value)
        if hasattr(self.adapter, "platform_of") and (at := self.adapter.platform_of(value)) != self._platform:
            raise WrongDevice(f"a result is on {at}, not on {self._platform}")
        return np.asarray(self._get(value))

    def place(self, request: dict[str, Any], arrays: Sequence[Any]) -> list[Any]:
        """Its functions need not take NumPy's arrays, so every input is put on the device."""
        return super().place(dict(request, static=[], on_host=[]), arrays)

    def _bound(self, request: dict[str, Any], inputs: Sequence[Any]) -> tuple[meters.Call, dict[int, Any]]:
        """The calls as a function of the arrays that vary, and those by their place among the inputs."""
        moving = [i for i in range(len(inputs)) if i not in request["static"] + request["weak"]]
        calls = function_of(
            self.namespace, request["calls"], len(inputs), getattr(self.adapter, "dtype", None)
        )

        def f(*own: Any) -> Any:
            return calls([own[moving.index(i)] if i in moving else x for i, x in enumerate(inputs)])

        return f, {i: inputs[i] for i in moving}

    def run(self, request: dict[str, Any], arrays: Sequence[Any], inputs: Sequence[Any]) -> Any:
        f, moving = self._bound(request, inputs)
        if [*request["transforms"]] != ["jit"]:
            return transformed(f, request, [*moving], self._tools)(*moving.values(), **keywords(request))
        key = signature_of(request, arrays, request["static"] + request["weak"])
        if key not in self.compiled:
            self.compiled = {key: transformed(f, request, [*moving], self._tools)}
        return self.compiled[key](*moving.values())

    def prepare(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[meters.Call, list[Any]]:
        if request["transforms"]:
            raise NotImplementedError("only its eager calls are measured")
        f, moving = self._bound(request, self.place(request, arrays))
        return lambda *inputs: mapped(self.fetch, f(*inputs)), list(moving.values())


class JaxRunner(Runner):
    """`jax.numpy`, or a namespace that returns JAX arrays. An adapter may bring another compiler."""

    changes_in_place = False

    def __init__(self, namespace: Any, adapter: Any, settings: dict[str, Any]) -> None:
        super().__init__(namespace, adapter, settings)
        self._jax = jax = importlib.import_module("jax")
        self.jax = None if hasattr(adapter, "jit") or hasattr(adapter, "compile_stablehlo") else jax
        self._last_signature = ""
        # jax.numpy.asarray compiles once for every shape, which would add a fifth to a run.
        self.put = jax.device_put
        self._tools = Tools(jax, adapter, self.put, np.asarray)
        # With several platforms listed, JAX may go on to the next without a word.
        self._platform = settings["platform"] or os.environ.get("JAX_PLATFORMS", "").partition(",")[0]
        self._devices = devices_on(jax, self._platform)
        if not self._platform:
            plugins.require_started(jax, self._devices[0])
        self.fetch(self.put(np.ones(1, np.float32)))

    def describe(self) -> dict[str, Any]:
        jax = self._jax
        shards = (
            self.adapter is None and hasattr(jax, "sharding") and hasattr(jax.lax, "with_sharding_constraint")
        )
        description = dict(
            super().describe(),
            library="jax",
            version=jax.__version__,
            jaxlib=getattr(importlib.import_module("jax.lib"), "__version__", ""),
            platform=jax.default_backend(),
            devices=[f"{device} ({device.device_kind})" for device in self._devices],
            is_plugin=plugins.is_plugin(self._devices[0]),
            modes=self._among_modes("eager", "jit", "vmap", "grad", *["sharded"] * shards),
            missing_dtypes=missing_here(),
            matmul_precision=str(getattr(jax.config, "jax_default_matmul_precision", None) or ""),
            plugins=plugins.versions(self._devices[0]) if plugins.is_plugin(self._devices[0]) else [],
            registered_as=plugins.registered_name(self._devices[0]),
            device_memory=meters.device_bytes(jax, "bytes_limit"),
        )
        return self._with_adapters_words(description)

    def fetch(self, value: Any) -> Any:
        if self._platform and hasattr(value, "block_until_ready"):
            for device in meters.devices_of(value):
                if device not in self._devices:
                    raise WrongDevice(f"a result is on {device} ({device.platform}), not on {self._platform}")
        return np.asarray(value)

    def watching(
        self, request: dict[str, Any], arrays: Sequence[Any], tell: lowerings.Tell
    ) -> ContextManager[None]:
        if (signature := signature_of(request, arrays, request["static"])) != self._last_signature:
            self._last_signature = signature
            # An eager call may be made of functions that earlier calls have compiled.
            lowerings.forget_fast_paths()
            tell("signature", [])
        return lowerings.told_to(tell)

    def place(self, request: dict[str, Any], arrays: Sequence[Any]) -> list[Any]:
        self._jax.config.update("jax_enable_x64", request["x64"])
        return super().place(request, arrays)

    def run(self, request: dict[str, Any], arrays: Sequence[Any], inputs: Sequence[Any]) -> Any:
        if not request["transforms"]:
            return super().run(request, arrays, inputs)
        key = signature_of(request, arrays, request["static"])
        if key not in self.compiled:
            self.compiled[key] = self._function(request, {i: inputs[i] for i in request["static"]})
        return _called(self.compiled[key], request, inputs)

    def run_under(self, request: dict[str, Any], arrays: Sequence[Any], tools: Tools) -> Any:
        """The request's call, with transforms that are made of other tools."""
        inputs = self.place(request, arrays)
        f = self._function(request, {i: inputs[i] for i in request["static"]}, tools)
        return _called(f, request, inputs)

    def jitted(self, f: meters.Call) -> meters.Call:
        """`f`, compiled as a case's function is."""
        return self._tools.hook("jit")(self.adapter.wrap(f) if hasattr(self.adapter, "wrap") else f)

    def _function(
        self, request: dict[str, Any], constants: dict[int, Any], tools: Tools | None = None
    ) -> meters.Call:
        f = super()._function(request, constants)
        if hasattr(self.adapter, "wrap") and request["transforms"] and not request["native"]:
            f = self.adapter.wrap(f)
        return transformed(f, request, range(len(request["lane_axes"])), tools or self._tools)


def _called(f: Any, request: dict[str, Any], inputs: Sequence[Any]) -> Any:
    return f(*(None if i in request["static"] else x for i, x in enumerate(inputs)), **keywords(request))

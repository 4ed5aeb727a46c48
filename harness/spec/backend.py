"""A backend: what starts it, and the record of it once it has started."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from harness.core import dtypes, secrets
from harness.core.modes import ALL_MODES
from harness.core.probes import virtual_devices
from harness.spec import platforms
from harness.spec.settings import BackendSettings

# XLA computes narrow floats in float32 on a CPU, so it keeps the subnormals that are normal numbers there.
_JAX_FLUSHES = tuple(d for d in dtypes.ALL if 0 < dtypes.info(d).tiny <= dtypes.info("float32").tiny)
_STEERING = ("JAX_PLATFORMS", "XLA_FLAGS", "PJRT_NAMES_AND_LIBRARY_PATHS", "JAX_THREEFRY_PARTITIONABLE")


def _random_stream(version: str, settings: BackendSettings) -> str:
    """By the release and the user's settings. What the backend's own code sets is a change of the stream."""
    given = {k.lower(): str(v).lower() for k, v in {**os.environ, **settings.env, **settings.config}.items()}
    if given.get("jax_default_prng_impl", "threefry2x32") != "threefry2x32":
        return ""
    by_default = "false" if re.match(r"0\.[0-4]\.", version) else "true"
    is_on = given.get("jax_threefry_partitionable", by_default) in ("1", "true", "t", "yes", "y", "on")
    return "partitionable" if is_on else "original"


def _devices(settings: BackendSettings, description: dict[str, Any]) -> tuple[str, ...]:
    """A library that cannot count its devices has those that its `device_variable` lists."""
    said, hooks = description.get("devices", ()), description.get("adapter", {}).get("hooks", ())
    listed = (os.environ | settings.env).get(settings.device_variable or "", "").split(",")
    if description["library"] == "jax" or "devices" in hooks or len(listed) <= max(len(said), 1):
        return tuple(said)
    return tuple(f"{description['platform']}:{number}" for number in range(len(listed)))


def _matmul_precision(settings: BackendSettings, description: dict[str, Any], names: Collection[str]) -> str:
    said = description.get("matmul_precision")
    if description["library"] != "jax":
        return settings.matmul_precision or said or "float32"
    reduced = (platforms.JAX_MATMULS[name] for name in names if name in platforms.JAX_MATMULS)
    return settings.matmul_precision or (
        "float32" if said in ("highest", "float32") else next(reduced, "float32")
    )


@dataclass(frozen=True)
class Target:
    """Everything needed to start a backend."""

    name: str
    settings: BackendSettings
    timeout: float
    memory_limit: int
    # Where the run began: a module there can be imported, as under `python -m`.
    folder: str
    # The config that declares it, where a replay finds the values that the record withholds.
    config_file: str = ""


@dataclass(frozen=True)
class Adapter:
    """What an adapter's file says; see docs/adapters.md."""

    name: str
    package: str
    version: str
    api: str
    beyond: list[str]
    unsupported: str
    hooks: list[str]
    # For reproducers.
    source: str


@dataclass(frozen=True)
class Backend:
    """A backend that has started, and what it said of itself."""

    target: Target
    # `jax` if it has JAX's arrays and options, and otherwise `numpy`.
    library: str
    version: str
    platform: str
    python_version: str
    numpy_version: str
    dtypes: tuple[str, ...]
    modes: tuple[str, ...]
    promotion: str
    flushed_dtypes: tuple[str, ...]
    # What a reproducer has to set up: variables that steer the backend, and the folder of its module if
    # that is not on the interpreter's own path. Values are as a run records them: see `harness.core.secrets`.
    environment: dict[str, str]
    found_in: str
    adapter: Adapter | None = None
    jaxlib_version: str = ""
    # The `__version__` of a wrapper's own module, where that is not its library's.
    module_version: str = ""
    devices: tuple[str, ...] = ()
    matmul_precision: str = "float32"
    # The dtypes, modes and probes that it does not have, and those that failed a trial; each with the cause.
    lacks: dict[str, str] = field(default_factory=dict)
    troubles: dict[str, str] = field(default_factory=dict)
    # JAX's devices come from a PJRT plugin, which may call its platform `cpu` too.
    is_plugin: bool = False
    # A digest of each of the backend's own files, by what the file is, such as "adapter".
    files: dict[str, str] = field(default_factory=dict)
    # Changes when a withheld value does.
    withheld_digest: str = ""
    # Which Threefry stream JAX is set to: `partitionable` or `original`. Empty for another generator.
    random_stream: str = "partitionable"
    # The layouts in which its adapter cannot make an input.
    refused_layouts: tuple[str, ...] = ()
    # The platform's own name, such as `cuda` where `platform` is `gpu`.
    registered_as: str = ""
    # The bytes that one device has for arrays; 0 if it does not say.
    device_memory: int = 0
    # Each JAX plugin that is installed, with its version, if the devices come from one.
    plugins: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.target.name

    @property
    def api(self) -> str:
        return self.adapter.api if self.adapter else "numpy"

    @property
    def title(self) -> str:
        """Its libraries and their versions."""
        module, base = self.target.settings.module, f"{self.library} {self.version}"
        own = [f"{self.adapter.package} {self.adapter.version}"] if self.adapter else []
        if not self.adapter and module not in (None, "numpy", "jax.numpy"):
            # A wrapper of NumPy that has no version passes NumPy's on.
            if self.library != "jax" and self.version != self.numpy_version:
                return f"{module} {self.version}"
            own = [f"{module} {self.module_version}"]
        if self.adapter and self.library != "jax":
            return own[0].strip()
        return " with ".join(filter(None, [", ".join(map(str.strip, (*own, *self.plugins))), base]))

    @property
    def refused_dtypes(self) -> list[str]:
        """Those of the usual dtypes that it lacks by its own word, and not by its settings or its nature."""
        settings = self.target.settings
        return [
            dtype
            for dtype in dtypes.DEFAULT
            if dtype in self.lacks | self.troubles
            and dtype in (settings.dtypes or [dtype])
            and (settings.x64 or dtype not in dtypes.NEED_X64)
            and (dtypes.info(dtype).in_numpy or self.library == "jax")
        ]

    def answers_to(self, names: Collection[str]) -> bool:
        """Whether one of them is its adapter's name, package or API."""
        own = (self.adapter.name, self.adapter.package, self.adapter.api) if self.adapter else ()
        return any(name in names for name in own)

    @property
    def platform_names(self) -> frozenset[str]:
        return platforms.names_of(self.platform, self.registered_as)

    def runs_on(self, names: Collection[str]) -> bool:
        """Whether one of them names its platform. With none, any platform will do."""
        return not names or not self.platform_names.isdisjoint(names)

    @property
    def device_variable(self) -> str | None:
        usual = (variable for name, variable in platforms.DEVICE_VARIABLES.items() if self.runs_on([name]))
        return self.target.settings.device_variable or next(usual, None)

    @property
    def workers_per_device(self) -> int:
        target = self.target
        usual = platforms.default_workers(self.platform_names, self.device_memory, target.memory_limit)
        return target.settings.workers_per_device or (1 if target.settings.reset else usual)

    @property
    def slots(self) -> int | None:
        """How many workers its devices take at once. None for a CPU, unless its settings speak of devices."""
        settings = self.target.settings
        if self.platform == "cpu" and not (
            settings.device_variable or settings.workers_per_device or settings.reset
        ):
            return None
        return self.workers_per_device * (max(len(self.devices), 1) if self.device_variable else 1)

    @property
    def is_exclusive(self) -> bool:
        """Whether its device takes only one process."""
        return self.slots is not None and self.workers_per_device == 1

    def contends_with(self, other: "Backend") -> bool:
        """Whether the two may be on one device, which takes only one process."""
        return (
            self.is_exclusive
            and other.is_exclusive
            and self.name != other.name
            and self.runs_on(other.platform_names)
        )

    def has_mode(self, name: str) -> bool:
        if name != "composed":
            return name in self.modes
        # Only JAX's own transforms nest in themselves.
        return (any if self.library == "jax" else all)(mode in self.modes for mode in ("vmap", "grad"))

    @property
    def all_modes(self) -> list[str]:
        """Its own modes, and `composed` if that follows from them."""
        return [mode for mode in ALL_MODES if self.has_mode(mode)]

    @property
    def has_virtual_devices(self) -> bool:
        """Whether it is XLA's own CPU backend, which a flag gives more devices."""
        return self.platform == "cpu" and not self.is_plugin

    @property
    def mesh_devices(self) -> int:
        """How many devices a sharded call can have."""
        is_virtual = self.has_virtual_devices
        return virtual_devices(self.environment.get("XLA_FLAGS", "")) if is_virtual else len(self.devices)

    def has_hook(self, name: str) -> bool:
        return self.adapter is not None and name in self.adapter.hooks

    @property
    def takes_stablehlo(self) -> bool:
        return self.library == "jax"

    @property
    def compiles(self) -> bool:
        """Whether a new signature costs it a compile."""
        return self.library == "jax" or "jit" in self.modes

    def for_the_record(self) -> "Backend":
        """Itself with the name of every setting, and only those values that may be stored and shown."""
        settings, public = self.target.settings, self.target.settings.public
        kept = {
            "env": secrets.recorded(settings.env, public),
            "config": secrets.recorded(settings.config, public),
            # A command may hold a password.
            "reset": settings.reset and secrets.WITHHELD,
        }
        return replace(
            self,
            target=replace(self.target, settings=settings.model_copy(update=kept)),
            environment=secrets.recorded(self.environment, public),
        )

    @classmethod
    def described(cls, target: Target, description: dict[str, Any]) -> "Backend":
        settings, library = target.settings, description["library"]
        adapter = Adapter(**description["adapter"]) if "adapter" in description else None
        flushes = library == "jax" if settings.flushes_subnormals is None else settings.flushes_subnormals
        lacks = {} if settings.x64 else dict.fromkeys(sorted(dtypes.NEED_X64), "x64 is false")
        if settings.dtypes:
            # An op that is about an optional dtype uses it in every case, so those cases have to be refused.
            unlisted = (d for d in dtypes.ALL if d not in (*dtypes.DEFAULT, *settings.dtypes))
            lacks |= dict.fromkeys(unlisted, "it is not among the backend's `dtypes`")
        lacks |= description["missing_dtypes"]
        registered_as = description.get("registered_as") or settings.platform or ""
        names = platforms.names_of(description["platform"], registered_as)
        steering = {name: os.environ[name] for name in _STEERING if name in os.environ}
        environment = steering | settings.environment
        withheld = secrets.unrecorded({**environment, **settings.config}, settings.public)
        own = description.get("module_version", "")
        return cls(
            target=target,
            library=library,
            version=description["version"],
            platform=description["platform"],
            python_version=description["python"],
            numpy_version=description["numpy"],
            dtypes=tuple(d for d in settings.dtypes or dtypes.ALL if d not in lacks),
            modes=tuple(m for m in description["modes"] if m in (settings.modes or [m])),
            promotion=settings.promotion or ("own" if adapter and library != "jax" else library),
            flushed_dtypes=_JAX_FLUSHES if flushes else (),
            environment=secrets.recorded(environment, settings.public),
            found_in=description["found_in"],
            adapter=adapter,
            jaxlib_version=description.get("jaxlib", ""),
            module_version=own if own != description["version"] else "",
            devices=_devices(settings, description),
            matmul_precision=_matmul_precision(settings, description, names),
            registered_as=registered_as,
            plugins=tuple(description.get("plugins", ())),
            device_memory=description.get("device_memory", 0),
            lacks=lacks,
            refused_layouts=tuple(description.get("refused_layouts", ())),
            is_plugin=description.get("is_plugin", False),
            files=description.get("files", {}),
            withheld_digest=secrets.short_digest(withheld),
            random_stream=_random_stream(description["version"], settings),
        )

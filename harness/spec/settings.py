"""The settings that declare a backend, and those that are built in."""

import os
import re
import shutil
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter

from harness.core import dtypes
from harness.core.errors import UsageError
from harness.core.text import unknown
from harness.spec.fields import (
    Dtypes,
    Memory,
    Model,
    Modes,
    Pattern,
    PythonName,
    Seconds,
    Size,
    Words,
    named,
    one_of,
    python_name,
)
from harness.spec.platforms import DEVICE_VARIABLES

Promotion = Literal["jax", "numpy", "own"]
MatmulPrecision = Literal["float32", "tf32", "bfloat16"]


def _setting_text(value: Any) -> Any:
    text = str(value).lower() if isinstance(value, bool | int | float) else value
    if isinstance(text, str) and "\0" in text:
        raise ValueError("an environment variable cannot hold a NUL")
    return text


def _platform(name: str) -> str:
    if not re.fullmatch(r"[\w-]+", name, re.ASCII):
        raise ValueError(f"{name!r} is not the name of one platform, such as cuda")
    return name


Ulps = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Inexact = Annotated[str, AfterValidator(one_of("floating dtype", dtypes.GROUPS["inexact"]))]
_BY_DTYPE = TypeAdapter(dict[Inexact, Ulps])


def _budgets(value: Any) -> Any:
    """A mapping's own error says more than that it is no number."""
    return _BY_DTYPE.validate_python(value) if isinstance(value, dict) else value


class BackendSettings(Model):
    """How to start a backend, and what it is held to."""

    extends: str | None = None
    """A backend to start from; mappings are merged. By default the built-in one of the same name, or else
    `jax`."""
    module: PythonName | None = None
    """An importable namespace. By default the adapter's, or else `jax.numpy`."""
    adapter: str | None = None
    """A built-in adapter, an entry point of the group `harness.adapters`, or a .py file."""
    python: str | None = None
    """The interpreter to run it in; by default the harness's own."""
    env: dict[
        PythonName, Annotated[str, BeforeValidator(_setting_text, json_schema_input_type=str | float | bool)]
    ] = Field(default={})
    """Variables to add to the shell's."""
    platform: Annotated[str, AfterValidator(_platform)] | None = None
    """Where it has to run. A result anywhere else ends the run."""
    plugin: str | None = None
    """The shared library or JSON file of a PJRT plugin that does not register itself as `platform`."""
    config: dict[PythonName, bool | int | float | str] = Field(default={})
    """For `jax.config.update`, or the adapter's `start`."""
    public: Words = ()
    """Names in `env`, `config` or the shell whose values are no secret, so that a run may record them."""
    device_variable: PythonName | None = None
    """The environment variable that confines a process to one device, such as CUDA_VISIBLE_DEVICES."""
    workers_per_device: int | None = Field(default=None, ge=1)
    """How many processes may use one device at once. By default 1, or up to 8 on a CUDA or ROCm GPU."""
    reset: Annotated[str, BeforeValidator(_setting_text)] | None = None
    """A shell command that makes the device usable again. It runs after each crash or hang."""
    spawn: bool | None = None
    """Each worker is a new interpreter, and not a fork. By default true for any `platform` but cpu."""
    dtypes: Dtypes | None = None
    """The dtypes to leave in."""
    modes: Modes | None = None
    """The modes to leave in. `composed` follows from `vmap` and `grad`, and `sharded` has to be listed."""
    timeout: Seconds | None = None
    """For each call."""
    memory_limit: Memory | None = None
    """For each worker."""
    unsupported: Pattern | None = None
    """A regular expression for further errors that mean "not implemented"."""
    size_limits: dict[str, Size] = Field(default={})
    """The most elements that an op takes, by its name or a glob. An error above that is unsupported."""
    promotion: Annotated[Promotion, named("promotion", Promotion)] | None = None
    """Whose rules give result dtypes: by default `jax` for JAX arrays, `own` with an adapter, and else
    `numpy`."""
    flushes_subnormals: bool | None = None
    """Subnormals may be read as zero. By default true for JAX arrays, as JAX documents."""
    x64: bool = True
    """If false, no case has a 64-bit dtype."""
    matmul_precision: Annotated[MatmulPrecision, named("matmul precision", MatmulPrecision)] | None = None
    """What float32 factors may be rounded to, in calls that give no `precision`: `float32`, `tf32` or
    `bfloat16`. By default the platform's."""
    accuracy: dict[str, Annotated[Ulps | dict[Inexact, Ulps], BeforeValidator(_budgets)]] = Field(default={})
    """Documented ULP budgets by op, or by op and dtype, in place of the specs' own."""
    nondeterministic: Words = ()
    """Ops, by name or glob, whose bits may differ from call to call within their bound, as with atomics."""

    @property
    def environment(self) -> dict[str, str]:
        """`env`, and the variables that choose JAX's platform."""
        implied = {}
        if self.platform and not self.adapter:
            # Callbacks need the CPU too.
            listed = ",".join(dict.fromkeys([self.platform, "cpu"]))
            # In that list, `gpu` would demand both CUDA and ROCm. Without a list, JAX prefers any GPU.
            implied["JAX_PLATFORMS"] = "" if self.platform == "gpu" and not self.plugin else listed
        if self.plugin:
            implied["PJRT_NAMES_AND_LIBRARY_PATHS"] = f"{self.platform}:{self.plugin}"
        return implied | self.env

    def over(self, base: "BackendSettings") -> "BackendSettings":
        """`base` with what is set here. Mappings are merged, and so is `public`."""
        own = {name: getattr(self, name) for name in self.model_fields_set}
        merged = {name: getattr(base, name) | value for name, value in own.items() if isinstance(value, dict)}
        public = tuple(dict.fromkeys([*base.public, *self.public]))
        return base.model_copy(update=own | merged | {"public": public})


_ON_THE_HOST = {"JAX_PLATFORMS": "cpu"}
_BUILTIN: dict[str, dict[str, Any]] = {
    "jax": {},
    "jax-cuda": {"platform": "cuda", "device_variable": DEVICE_VARIABLES["cuda"]},
    # A TPU emulates 64-bit types in part, and one process holds all its chips.
    "jax-tpu": {"platform": "tpu", "x64": False},
    "iree": {"adapter": "iree", "env": _ON_THE_HOST},
    "enzyme": {"adapter": "enzyme"},
    "mlx": {"adapter": "mlx"},
    "torch": {"adapter": "torch"},
    "array-api-strict": {"adapter": "array-api", "module": "array_api_strict"},
    "numpy": {"module": "numpy"},
}
_PATTERNS = ("jax-PLATFORM", "module:NAME", "array-api:NAME")


def built_in(name: str) -> BackendSettings | None:
    """Raises ValueError for a name of a built-in form that holds no valid module or platform."""
    kind, _, module = name.partition(":")
    if name in _BUILTIN:
        return BackendSettings(**_BUILTIN[name])
    if name.startswith("jax-"):
        return BackendSettings(platform=_platform(name.removeprefix("jax-")))
    if f"{kind}:NAME" not in _PATTERNS or kind == name:
        return None
    try:
        return BackendSettings(module=python_name(module), adapter=kind if kind != "module" else None)
    except ValueError as error:
        raise ValueError(f"{error}; {kind}: takes a name to import, not a path") from None


def resolved(name: str, declared: dict[str, BackendSettings], heirs: tuple[str, ...] = ()) -> BackendSettings:
    """The backend with all that it extends. Raises ValueError."""
    if name not in declared or heirs[-1:] == (name,):
        if (settings := built_in(name)) is None:
            raise ValueError(unknown("backend", name, [*_BUILTIN, *declared, *_PATTERNS]))
        return settings
    if name in heirs:
        raise ValueError(f"the backend {name!r} extends itself")
    own = declared[name]
    base = own.extends or (name if name in _BUILTIN else "jax")
    # What names no base starts from stock JAX, whatever the config makes of `jax`.
    return own.over(resolved(base, declared if own.extends else {}, (*heirs, name)))


def settings_for(name: str, declared: dict[str, BackendSettings], flag: str = "--backend") -> BackendSettings:
    try:
        settings = resolved(name, declared)
    except ValueError as error:
        raise UsageError(f"{flag}: {error}") from None
    return (
        settings
        if settings.adapter
        else settings.model_copy(update={"module": settings.module or "jax.numpy"})
    )


def find_interpreter(python: str) -> str:
    """An absolute path, with links left alone: following one would leave its virtual environment."""
    found = shutil.which(os.path.expanduser(python))
    if found is None:
        raise ValueError(f"{python!r} is not an executable file")
    return os.path.abspath(found)

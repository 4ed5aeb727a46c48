"""A backend: the settings that declare it, and the record of it once it has started."""

import os
import shutil
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from harness.core import dtypes
from harness.core.errors import UsageError
from harness.core.text import unknown
from harness.spec.fields import Dtypes, Memory, Model, Modes, PythonName, Seconds, named, python_name

Promotion = Literal["jax", "numpy"]
# XLA computes float16 in float32 on a CPU, where its subnormals are normal numbers.
_JAX_FLUSHES = ("float32", "float64", "bfloat16", "complex64", "complex128")
_STEERING = ("JAX_PLATFORMS", "XLA_FLAGS")


def _setting_text(value: Any) -> Any:
    text = (
        str(value).lower()
        if isinstance(value, bool)
        else str(value)
        if isinstance(value, int | float)
        else value
    )
    if isinstance(text, str) and "\0" in text:
        raise ValueError("an environment variable cannot hold a NUL")
    return text


class BackendSettings(Model):
    module: PythonName
    """An importable namespace with NumPy's API."""
    python: str | None = None
    """The interpreter to run it in; by default the harness's own."""
    env: dict[
        PythonName, Annotated[str, BeforeValidator(_setting_text, json_schema_input_type=str | float | bool)]
    ] = Field(default={})
    dtypes: Dtypes | None = None
    modes: Modes | None = None
    timeout: Seconds | None = None
    memory_limit: Memory | None = None
    promotion: Annotated[Promotion, named("promotion", Promotion)] | None = None
    """Whose rules give result dtypes; by default those of the library whose arrays it returns."""
    flushes_subnormals: bool | None = None
    """By default true for JAX arrays, as JAX documents."""


BUILTIN = {"jax": "jax.numpy", "numpy": "numpy"}


def find_interpreter(python: str) -> str:
    """An absolute path, with links left alone: following one would leave its virtual environment."""
    found = shutil.which(os.path.expanduser(python))
    if found is None:
        raise ValueError(f"{python!r} is not an executable file")
    return os.path.abspath(found)


def settings_for(name: str, declared: dict[str, BackendSettings]) -> BackendSettings:
    if name in declared:
        return declared[name]
    if name in BUILTIN:
        return BackendSettings(module=BUILTIN[name])
    if not name.startswith("module:"):
        raise UsageError(f"--backend: {unknown('backend', name, [*BUILTIN, *declared, 'module:NAME'])}")
    try:
        return BackendSettings(module=python_name(name.removeprefix("module:")))
    except ValueError as error:
        raise UsageError(f"--backend: {error}; module: takes a name to import, not a path") from None


@dataclass(frozen=True)
class Target:
    """Everything needed to start a backend."""

    name: str
    settings: BackendSettings
    timeout: float
    memory_limit: int
    # Where the run began: a module there can be imported, as under `python -m`.
    folder: str


@dataclass(frozen=True)
class Backend:
    """A backend that has started, and what it said of itself."""

    target: Target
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
    # that is not on the interpreter's own path.
    environment: dict[str, str]
    found_in: str

    @property
    def name(self) -> str:
        return self.target.name

    @classmethod
    def described(cls, target: Target, description: dict[str, Any]) -> "Backend":
        settings, library = target.settings, description["library"]
        flushes = library == "jax" if settings.flushes_subnormals is None else settings.flushes_subnormals
        return cls(
            target=target,
            library=library,
            version=description["version"],
            platform=description["platform"],
            python_version=description["python"],
            numpy_version=description["numpy"],
            dtypes=tuple(
                d for d in settings.dtypes or dtypes.ALL if d != "bfloat16" or description["bfloat16"]
            ),
            modes=tuple(m for m in description["modes"] if m in (settings.modes or [m])),
            promotion=settings.promotion or library,
            flushed_dtypes=_JAX_FLUSHES if flushes else (),
            environment={name: os.environ[name] for name in _STEERING if name in os.environ} | settings.env,
            found_in=description["found_in"],
        )

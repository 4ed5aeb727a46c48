"""Each command's options, declared once.

The field `max_size` is the flag `--max-size`, and the keyword `max_size` of `harness.api.run`. Both go
through `Options.parse`, so they take the same values and give the same errors.
"""

# ruff: noqa: RUF009 - `_one`, `_many` and `_switch` return dataclass fields.

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from harness.core.errors import UsageError
from harness.core.probes import CHECKS
from harness.core.profiles import PROFILES
from harness.core.text import unknown
from harness.core.units import parse_memory, parse_seconds, parse_size
from harness.session.option_values import among, at_least, parse_resource, parse_shard


@dataclass(frozen=True)
class Flag:
    """How an option is written, explained and parsed."""

    # What stands for its value in the help. A switch, which takes no value, has none.
    metavar: str
    help: str
    parse: Callable[[str], Any] = str
    is_repeatable: bool = False


def _one(metavar: str, text: str, parse: Callable[[str], Any] = str, default: object = None) -> Any:
    return field(default=default, metadata={"flag": Flag(metavar, text, parse)})


def _many(metavar: str, text: str, parse: Callable[[str], Any] = str) -> Any:
    return field(default=(), metadata={"flag": Flag(metavar, f"{text}; repeatable", parse, True)})


def _switch(text: str) -> Any:
    return _one("", text, default=False)


def flag_name(option: str) -> str:
    return "--" + option.replace("_", "-")


def _texts(flag: Flag, value: object) -> list[str]:
    """The value as it would be typed, once for each time that the flag is given."""
    if not flag.metavar:
        if value is not True:
            raise ValueError(f"it is on or off, and takes no value such as {value!r}")
        return [""]
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    texts = [*map(str, value)] if isinstance(value, Iterable) and is_several else [str(value)]
    if not texts:
        raise ValueError("it is empty, and would select nothing; leave it out for the default")
    if value is True or (len(texts) > 1 and not flag.is_repeatable):
        raise ValueError(f"it takes one value, not {value!r}")
    return texts


@dataclass(frozen=True, kw_only=True)
class Options:
    """What every command's options have."""

    config: Path | None = _one("FILE", "default: ./harness.yaml, if there is one", Path)
    # The options that were given, with their values as typed.
    given: tuple[tuple[str, str], ...] = ()
    # A budget counts from here, on the monotonic clock.
    started: float = field(default_factory=time.monotonic)

    @classmethod
    def flags(cls) -> dict[str, Flag]:
        """By option, with the command's own first."""
        declared = {each.name: each.metadata["flag"] for each in fields(cls) if each.metadata}
        return {name: declared[name] for name in sorted(declared, key=lambda n: n not in cls.__annotations__)}

    @classmethod
    def parse(cls, values: Mapping[str, object]) -> Self:
        """A value is text, something that prints as that text, or a list of such. Raises UsageError."""
        flags, parsed, given = cls.flags(), dict[str, Any](), list[tuple[str, str]]()
        for name, value in values.items():
            if value is None or value is False:
                continue
            if name not in flags:
                raise UsageError(unknown("flag", flag_name(name), map(flag_name, flags)))
            flag = flags[name]
            try:
                texts = _texts(flag, value)
                own = tuple(map(flag.parse, texts)) if flag.metavar else (True,)
            except ValueError as error:
                raise UsageError(f"{flag_name(name)}: {error}") from None
            parsed[name] = own if flag.is_repeatable else own[0]
            given += [(name, text) for text in texts]
        return cls(**parsed, given=tuple(given))

    def words(self, *without: str) -> list[str]:
        """The flags that would give these options again."""
        flags = self.flags()
        return [
            f"{flag_name(name)}={text}" if flags[name].metavar else flag_name(name)
            for name, text in self.given
            if name not in without
        ]


@dataclass(frozen=True, kw_only=True)
class WorkerOptions(Options):
    """The options of every command that starts a backend."""

    python: str | None = _one(
        "PATH", "run the backend in this interpreter; the harness need not be installed there"
    )
    timeout: float | None = _one("SECONDS", "for each call, its compile included", parse_seconds)
    memory_limit: int | None = _one(
        "SIZE", "resident memory of each worker; 4GiB and 4G are binary, and 4GB is decimal", parse_memory
    )


_BACKENDS = (
    "jax, jax-PLATFORM, iree, enzyme, mlx, torch, numpy, array-api-strict, array-api:NAME, module:NAME, "
    "or a name from the config"
)
_OPS = "GLOB", "ops by name, as in cumsum or 'linalg.*'"
_SPECS = "PATH", "your own spec file or folder", Path
_JOBS = "ops checked at once; default: one a core, as far as the memory and the devices allow"
OUT_HELP = "it may hold no file that a run writes; default: a new folder under reports/"


@dataclass(frozen=True, kw_only=True)
class RunOptions(WorkerOptions):
    """Of `harness run` and `harness plan`."""

    backend: tuple[str, ...] = _many("B", f"{_BACKENDS}; default: jax")
    reference: str | None = _one(
        "B", "the control: a failure that it shares is known; default: stock JAX on the CPU"
    )
    op: tuple[str, ...] = _many(*_OPS)
    uses: tuple[str, ...] = _many("OP", "only the cases that lower to this op, as in stablehlo.scatter")
    specs: tuple[Path, ...] = _many(*_SPECS)
    like: str | None = _one("SCRIPT", "only what this script or .mlir file runs; quote it with its arguments")
    dtype: tuple[str, ...] = _many("D", "a dtype, or a group such as floating")
    mode: tuple[str, ...] = _many("M", "eager, jit, vmap, grad, composed or sharded")
    check: tuple[str, ...] = _many(
        "C",
        "values (default), memory, leak, transfer, placement, runtime, accuracy or all",
        among("check", *CHECKS, "all"),
    )
    profile: str | None = _one(
        "P",
        "smoke, quick (default), standard or nightly: sizes just past 2**14, 2**16, 2**20 or 2**25",
        among("profile", *PROFILES),
    )
    max_size: int | None = _one("N", "elements in the largest input, in place of the profile's", parse_size)
    seed: int | None = _one("N", "with the flags, it fixes the cases; default: 0", at_least(0))
    jobs: int | None = _one("N", _JOBS, at_least(1))
    budget: float | None = _one(
        "TIME", "end within this long, as in 30m, taking every op in turn", parse_seconds
    )
    out: Path | None = _one("DIR", OUT_HELP, Path)
    baseline: Path | None = _one("DIR", "an earlier run: fail only for what changed since", Path)
    expectations: Path | None = _one("FILE", "default: ./harness-expectations.yaml, if there is one", Path)
    no_expectations: bool = _switch("treat accepted faults as new")
    resume: bool = _switch("go on with the run in --out, or the last one under reports/")
    shard: tuple[int, int] | None = _one("I/N", "do the Ith of N parts, for `harness merge`", parse_shard)
    scheduler: str | None = _one(
        "ADDRESS", "run the jobs on this Dask scheduler's workers, or on `local` ones"
    )
    resource: tuple[tuple[str, float], ...] = _many(
        "NAME=N", "what each job takes of a Dask worker's resources, as in GPU=1", parse_resource
    )

    def __post_init__(self) -> None:
        if self.resource and not self.scheduler:
            raise UsageError("--resource is for --scheduler")


@dataclass(frozen=True, kw_only=True)
class BlameOptions(WorkerOptions):
    """Of `harness blame`."""

    backend: tuple[str, ...] = _many("B", "as for `harness run`, but only one; default: jax")
    compare: bool = _switch("also judge the values of each call and each compiled function")
    check: str | None = _one("values", "the same as --compare", among("check", "values"))
    budget: float | None = _one("TIME", "stop the script after this long", parse_seconds)
    out: Path | None = _one("DIR", OUT_HELP, Path)
    specs: tuple[Path, ...] = _many(*_SPECS)


@dataclass(frozen=True, kw_only=True)
class AcceptOptions(WorkerOptions):
    """Of `harness accept`."""

    to: Path | None = _one("FILE", "default: the run's own, or ./harness-expectations.yaml", Path)
    sweeps: int = _one("N", "most sweeps with other seeds; default: 5", at_least(0), default=5)
    jobs: int | None = _one("N", "findings probed at once", at_least(1))
    budget: float | None = _one("TIME", "end within this long, keeping what is done", parse_seconds)


@dataclass(frozen=True, kw_only=True)
class ReplayOptions(WorkerOptions):
    """Of `harness replay`."""

    backend: str | None = _one("B", "try another backend than the one that it was found on")


@dataclass(frozen=True, kw_only=True)
class DoctorOptions(WorkerOptions):
    """Of `harness doctor`."""

    backend: tuple[str, ...] = _many("B", f"{_BACKENDS}; default: jax, and those in the config")


@dataclass(frozen=True, kw_only=True)
class CheckupOptions(WorkerOptions):
    """Of `harness checkup`. Each is an option of `harness run` too."""

    backend: tuple[str, ...] = _many("B", f"{_BACKENDS}; default: jax")
    jobs: int | None = _one("N", _JOBS, at_least(1))
    budget: float | None = _one("TIME", "end within this long; default: 10m", parse_seconds)
    out: Path | None = _one("DIR", OUT_HELP, Path)
    resume: bool = _switch("go on with the checkup in --out, or the last one under reports/")


@dataclass(frozen=True, kw_only=True)
class ListOptions(Options):
    """Of `harness list`."""

    op: tuple[str, ...] = _many(*_OPS)
    specs: tuple[Path, ...] = _many(*_SPECS)

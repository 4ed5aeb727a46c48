"""Settles what a run is to do: a flag wins over the config, and the config over the profile."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.core import host
from harness.core.errors import UsageError
from harness.core.probes import CHECKS
from harness.core.profiles import PROFILES
from harness.core.text import unknown
from harness.oracle.declared import has_budget
from harness.plan.planner import Selection
from harness.session.options import RunOptions, WorkerOptions
from harness.session.withheld import restored
from harness.spec.backend import Target
from harness.spec.catalogue import Catalogue, load_catalogue
from harness.spec.config import DEFAULT_PATH, Config
from harness.spec.fields import DTYPE_SET, MODE_SET, SetOf
from harness.spec.lowerings import lowerings, stablehlo_ops
from harness.spec.op import ProgramSpec
from harness.spec.settings import BackendSettings, find_interpreter, settings_for

_AS_REFERENCE = " (the reference)"


def merged(options: RunOptions, config: Config) -> Config:
    names = ("profile", "max_size", "seed", "jobs", "budget")
    return config.model_copy(
        update={name: getattr(options, name) for name in names if getattr(options, name) is not None}
    )


def _filter(flag: str, names: Sequence[str], among: SetOf, available: set[str]) -> list[str]:
    chosen: list[str] = []
    for name in names:
        try:
            members = among.parse(name)
        except ValueError as error:
            raise UsageError(f"{flag}: {error}") from None
        if available.isdisjoint(members):
            raise UsageError(f"{flag} {name} matches nothing: no selected op has it")
        chosen += members
    return chosen


def _check_accuracy_tables(config: Config, catalogue: Catalogue) -> None:
    for name, settings in config.backends.items():
        for op in settings.accuracy:
            if op not in catalogue.ops:
                raise UsageError(f"the accuracy table of {name}: {unknown('op', op, catalogue.ops)}")
            if not has_budget(catalogue.ops[op]):
                raise UsageError(f"the accuracy table of {name}: {op} is not judged by a budget in ULPs")


def selection(options: RunOptions, config: Config) -> Selection:
    catalogue = load_catalogue([*config.specs, *options.specs])
    _check_accuracy_tables(config, catalogue)
    checks = [check for check in CHECKS if {check, "all"} & set(options.check or ["values"])]
    specs = [
        spec
        for spec in catalogue.select(options.op)
        if not isinstance(spec, ProgramSpec) or checks != ["values"]
    ]
    if not specs:
        raise UsageError(
            "programs have no values check; add --check memory, leak, transfer, placement or all"
        )
    if "values" not in checks or not (options.op or PROFILES[config.profile].rounds):
        specs = [spec for spec in specs if not spec.is_compound]
    if not specs:
        raise UsageError("chains and models have only the values check; add --check values")
    if PROFILES[config.profile].is_cover and not (options.op or options.like):
        # The table does not have a user's own specs, which may reach any op.
        specs = [spec for spec in specs if spec.name in lowerings().smoke or spec.name not in lowerings().ops]
    for op in options.uses:
        if op not in stablehlo_ops():
            raise UsageError(f"--uses: {unknown('StableHLO or CHLO op', op, stablehlo_ops())}")
    return Selection(
        specs=specs,
        entries=catalogue.differences,
        profile=PROFILES[config.profile],
        seed=config.seed,
        max_size=config.max_size,
        dtypes=_filter(
            "--dtype", options.dtype, DTYPE_SET, {dtype for spec in specs for dtype in spec.dtypes}
        ),
        modes=_filter(
            "--mode",
            options.mode,
            MODE_SET,
            {mode for spec in specs for mode in (*spec.modes, *spec.modes_for(spec.dtypes))},
        ),
        checks=checks,
        patterns=options.op,
    )


def with_python(settings: BackendSettings, python: str | None) -> BackendSettings:
    try:
        return (
            settings if python is None else settings.model_copy(update={"python": find_interpreter(python)})
        )
    except ValueError as error:
        raise UsageError(f"--python: {error}") from None


def target(name: str, options: WorkerOptions, config: Config) -> Target:
    settings = with_python(settings_for(name, config.backends), options.python)
    profile = PROFILES[config.profile]
    affordable = min(profile.memory_limit, host.most_for_one_process())
    return Target(
        name=name,
        settings=settings,
        timeout=options.timeout or settings.timeout or config.timeout or profile.timeout,
        memory_limit=options.memory_limit or settings.memory_limit or config.memory_limit or affordable,
        folder=str(Path.cwd()),
        config_file=str((options.config or DEFAULT_PATH).absolute()) if name in config.backends else "",
    )


def stored_target(stored: Target, options: WorkerOptions, config: Config) -> Target:
    """A stored run's backend, with what the flags change, and the values that the run withheld."""
    return replace(
        stored,
        settings=with_python(restored(stored, stored.name, config), options.python),
        timeout=options.timeout or stored.timeout,
        memory_limit=options.memory_limit or stored.memory_limit,
    )


def stored_reference(stored: Target, config: Config) -> Target:
    """A stored run's reference, with the values that the run withheld."""
    return replace(stored, settings=restored(stored, stored.name.removesuffix(_AS_REFERENCE), config))


def reference(options: RunOptions, config: Config, targets: list[Target]) -> Target | None:
    """The backend that --reference names, which --python does not move. NumPy is the reference anyway."""
    if options.reference is None or (options.reference == "numpy" and "numpy" not in config.backends):
        return None
    settings = settings_for(options.reference, config.backends, "--reference")
    for other in targets:
        if other.settings.model_dump() == settings.model_dump():
            raise UsageError(
                f"--reference {options.reference} is the backend {other.name}, which could not differ"
            )
    chosen = target(options.reference, options, config)
    return replace(chosen, name=options.reference + _AS_REFERENCE, settings=settings)


def driver_count(config: Config) -> int:
    """By default one for each core that this process may use, and that has memory to go with it."""
    memory = PROFILES[config.profile].memory_limit // 2
    return config.jobs or max(1, min(host.usable_cores(), host.usable_memory() // memory))

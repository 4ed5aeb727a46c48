"""Resolves a run's options against the config, specs, expectations and baseline. No process starts yet."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness import __version__
from harness.checks.leak import LeakRepeats
from harness.core import dtypes
from harness.core.coverage import Coverage, as_rows
from harness.core.errors import RunError, UsageError
from harness.core.expected import ExpectedFault
from harness.core.secrets import without_credentials
from harness.execution.events import JobFailed, Surveyed
from harness.execution.executor import Executor
from harness.plan import identity, uses
from harness.plan.job import Job
from harness.plan.planner import Selection, plan
from harness.plan.rechecks import with_expected, with_passed
from harness.session import settings
from harness.session.options import RunOptions
from harness.spec import expectations
from harness.spec.backend import Backend, Target
from harness.spec.config import Config, load_config
from harness.spec.stock import same_devices

if TYPE_CHECKING:
    from harness.blame.like import ScriptPlanner
    from harness.store.run import Run


def _command(words: Sequence[str]) -> str:
    return without_credentials(shlex.join(["harness", *words]))


def common_facts(words: Sequence[str], config: Config) -> dict[str, Any]:
    """What the store keeps of any command. `words` are its arguments."""
    return {
        "command": _command(words),
        "profile": config.profile,
        "seed": config.seed,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "harness": __version__,
        "numpy": metadata.version("numpy"),
    }


@dataclass(frozen=True)
class RunSetup:
    """All that a run needs to know, apart from what its backends say of themselves when they start."""

    options: RunOptions
    config: Config
    selection: Selection
    targets: list[Target]
    reference: Target | None
    expectations: Path | None
    expected: list[ExpectedFault]
    baseline: "Run | None"
    like: "ScriptPlanner | None" = None
    # What the expectations say that each backend supports.
    coverage: Coverage = field(default_factory=dict)
    command: str = "run"
    # Other checks, which have ops of their own.
    further: Selection | None = None

    @property
    def all_targets(self) -> list[Target]:
        return [*self.targets, *filter(None, [self.reference])]

    @property
    def checks(self) -> list[str]:
        return [*self.selection.checks, *(self.further.checks if self.further else ())]

    def facts(self) -> dict[str, Any]:
        options, config = self.options, self.config
        against = [f"the expectations in {self.expectations}"] if self.expectations else []
        planned = {(target.name, spec.name) for target in self.targets for spec in self.selection.specs}
        return {
            **common_facts([self.command, *options.words()], config),
            "whole_command": _command([self.command, *options.words("shard", "out")]),
            "max_size": config.max_size,
            "dtypes": self.selection.dtypes,
            "named_dtypes": sorted({name for name in options.dtype if name in dtypes.ALL}),
            "expected_coverage": list(as_rows(self.coverage, planned)),
            "modes": self.selection.modes,
            "checks": self.checks,
            "patience": self.selection.profile.patience,
            "shard": options.shard,
            "expectations": self.expectations and str(self.expectations),
            "against": against + ([f"the baseline {self.baseline.folder}"] if self.baseline else []),
        }

    def _using(self, jobs: Sequence[Job], executor: Executor) -> list[Job]:
        kept, is_thin = {}, not (self.selection.is_few or self.selection.profile.rounds)
        for event in executor.run(list(uses.surveys(jobs, self.options.uses, thin=is_thin))):
            if isinstance(event, JobFailed):
                raise RunError(f"--uses: could not lower the cases of {event.job}: {event.error}")
            assert isinstance(event, Surveyed)
            kept[event.job] = event.signatures
        return uses.narrowed(jobs, dict(sorted(kept.items())), self.options.uses, thin=is_thin)

    def jobs(self, backends: Sequence[Backend], executor: Executor) -> list[Job]:
        """`backends` are those of `all_targets`."""
        count, selection = len(self.targets), self.selection
        for reference in backends[count:]:
            _require_other_devices(str(self.options.reference), reference, backends[:count])
        planned = (self.like.jobs if self.like else plan)(selection, backends[:count], *backends[count:])
        if self.further and all("float32" in backend.dtypes for backend in backends):
            planned += plan(self.further, backends[:count], *backends[count:])
        planned = self._using(planned, executor) if self.options.uses else planned
        jobs = with_expected(planned, self.expected, self.checks, LeakRepeats(selection.profile.patience))
        if self.baseline:
            from harness.store.baseline import passed_inputs

            jobs = with_passed(jobs, passed_inputs(self.baseline, selection.seed, {job.op for job in jobs}))
        return self.like.with_plain_rechecks(jobs) if self.like else jobs

    def identity(self) -> identity.Identity:
        """The parts that are known before any backend starts."""
        config, selection, limit = self.config, self.selection, self.options.memory_limit
        ops = sorted(spec.name for spec in selection.specs)
        return {
            "the harness's version": __version__,
            "NumPy's version": metadata.version("numpy"),
            "Hypothesis's version": metadata.version("hypothesis"),
            "--backend": " ".join(target.name for target in self.targets),
            "--reference": self.reference.name if self.reference else "",
            "--like": without_credentials(self.options.like or ""),
            "--op": " ".join(ops) if len(ops) < 8 else f"{len(ops)} ops ({identity.digest(ops)})",
            "--uses": " ".join(sorted(set(self.options.uses))),
            "--dtype": " ".join(sorted(set(selection.dtypes))),
            "--mode": " ".join(sorted(set(selection.modes))),
            "--check": " ".join(self.checks),
            "--profile": config.profile,
            "--max-size": str(config.max_size or ""),
            "--seed": str(config.seed),
            "--memory-limit": str(limit or config.memory_limit or ""),
            "--baseline": f"the run of {self.baseline.facts['started']}" if self.baseline else "",
        }

    def baseline_rows(self, own: Iterable[Job], every: Iterable[Job]) -> Iterable[Sequence[Any]]:
        if self.baseline is None:
            return ()
        from harness.store.baseline import rows_of

        return rows_of(
            self.baseline, *({(job.backend.name, job.op) for job in jobs} for jobs in (own, every))
        )


def _require_other_devices(name: str, reference: Backend, backends: Sequence[Backend]) -> None:
    for backend in backends:
        if same_devices(backend, reference):
            raise UsageError(
                f"--reference {name} runs on the devices of {backend.name} ({', '.join(backend.devices)}), "
                "and would share its every fault. Leave --reference out: stock JAX on the CPU is the "
                "control by default"
            )


def _baseline(
    folder: Path, backends: list[str], accepted: list[ExpectedFault]
) -> tuple["Run", list[ExpectedFault]]:
    # pandas is slow to import, and a run without a baseline needs it only at its end.
    from harness.store.baseline import aligned, expected_with
    from harness.store.run import load_run

    run = aligned(load_run(folder), backends)
    return run, expected_with(run, accepted)


def resolve(options: RunOptions) -> RunSetup:
    config = settings.merged(options, load_config(options.config))
    selection = settings.selection(options, config)
    names = list(dict.fromkeys(options.backend or ["jax"]))
    targets = [settings.target(name, options, config) for name in names]
    path = options.expectations or (config.expectations and Path(config.expectations)) or None
    if path is None and expectations.DEFAULT_PATH.exists():
        path = expectations.DEFAULT_PATH
    path = None if options.no_expectations else path
    file = expectations.read(path) if path else None
    expected = [each for each in file.faults if each.finding.backend in names] if file else []
    baseline, expected = (
        _baseline(options.baseline, names, expected) if options.baseline else (None, expected)
    )
    reference = settings.reference(options, config, targets)
    like = None
    if options.like is not None:
        # The reports that this imports are slow to load.
        from harness.blame.like import ScriptPlanner, script_named

        like = ScriptPlanner(script_named(options.like))
    coverage = file.coverage if file else {}
    return RunSetup(options, config, selection, targets, reference, path, expected, baseline, like, coverage)

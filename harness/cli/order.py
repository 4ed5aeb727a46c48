"""All that the flags of `harness run` ask for, settled before any process starts."""

import shlex
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness import __version__
from harness.checks.leak import Soak
from harness.cli import settings
from harness.core import dtypes
from harness.core.coverage import Coverage, as_rows
from harness.core.errors import UsageError
from harness.core.expected import Expected
from harness.core.secrets import without_credentials
from harness.engine import identity
from harness.engine.job import Job
from harness.engine.plan import Selection, plan
from harness.engine.recheck_plan import with_expected, with_passed
from harness.spec import expectations
from harness.spec.backend import Backend, Target
from harness.spec.config import Config, load_config
from harness.spec.stock import same_devices

if TYPE_CHECKING:
    from harness.blame.like import Likeness
    from harness.store.run import Run


def common_facts(flags: Namespace, config: Config) -> dict[str, Any]:
    return {
        "command": without_credentials(shlex.join(["harness", *flags.argv])),
        "profile": config.profile,
        "seed": config.seed,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "harness": __version__,
        "numpy": metadata.version("numpy"),
    }


@dataclass(frozen=True)
class Order:
    flags: Namespace
    config: Config
    selection: Selection
    targets: list[Target]
    reference: Target | None
    expectations: Path | None
    expected: list[Expected]
    baseline: "Run | None"
    like: "Likeness | None" = None
    # What the expectations say that each backend supports.
    coverage: Coverage = field(default_factory=dict)

    @property
    def all_targets(self) -> list[Target]:
        return [*self.targets, *filter(None, [self.reference])]

    def facts(self) -> dict[str, Any]:
        flags, config = self.flags, self.config
        against = [f"the expectations in {self.expectations}"] if self.expectations else []
        planned = {(target.name, spec.name) for target in self.targets for spec in self.selection.specs}
        return {
            **common_facts(flags, config),
            "whole_command": without_credentials(
                shlex.join(["harness", *_without(flags.argv, "--shard", "--out")])
            ),
            "max_size": config.max_size,
            "dtypes": self.selection.dtypes,
            "named_dtypes": sorted({name for name in flags.dtype if name in dtypes.ALL}),
            "expected_coverage": list(as_rows(self.coverage, planned)),
            "modes": self.selection.modes,
            "checks": self.selection.checks,
            "patience": self.selection.profile.patience,
            "shard": flags.shard,
            "expectations": self.expectations and str(self.expectations),
            "against": against + ([f"the baseline {self.baseline.folder}"] if self.baseline else []),
        }

    def jobs(self, backends: Sequence[Backend]) -> list[Job]:
        """`backends` are those of `all_targets`."""
        count, selection = len(self.targets), self.selection
        for reference in backends[count:]:
            _require_other_devices(self.flags.reference, reference, backends[:count])
        planned = (self.like.jobs if self.like else plan)(selection, backends[:count], *backends[count:])
        jobs = with_expected(planned, self.expected, selection.checks, Soak(selection.profile.patience))
        if self.baseline:
            from harness.store.baseline import passed_inputs

            jobs = with_passed(jobs, passed_inputs(self.baseline, selection.seed, {job.op for job in jobs}))
        return self.like.with_plain_rechecks(jobs) if self.like else jobs

    def identity(self) -> identity.Identity:
        """The parts that are known before any backend starts."""
        config, selection, limit = self.config, self.selection, self.flags.memory_limit
        ops = sorted(spec.name for spec in selection.specs)
        return {
            "the harness's version": __version__,
            "NumPy's version": metadata.version("numpy"),
            "Hypothesis's version": metadata.version("hypothesis"),
            "--backend": " ".join(target.name for target in self.targets),
            "--reference": self.reference.name if self.reference else "",
            "--like": without_credentials(self.flags.like or ""),
            "--op": " ".join(ops) if len(ops) < 8 else f"{len(ops)} ops ({identity.digest(ops)})",
            "--dtype": " ".join(sorted(set(selection.dtypes))),
            "--mode": " ".join(sorted(set(selection.modes))),
            "--check": " ".join(selection.checks),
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


def _without(argv: Sequence[str], *flags: str) -> list[str]:
    values = {index + 1 for index, word in enumerate(argv) if word in flags}
    return [
        word for index, word in enumerate(argv) if index not in values and word.split("=")[0] not in flags
    ]


def _baseline(folder: Path, backends: list[str], accepted: list[Expected]) -> tuple["Run", list[Expected]]:
    # pandas is slow to import, and a run without a baseline needs it only at its end.
    from harness.store.baseline import aligned, expected_with
    from harness.store.run import load_run

    run = aligned(load_run(folder), backends)
    return run, expected_with(run, accepted)


def settle(flags: Namespace) -> Order:
    config = settings.merged(flags, load_config(flags.config))
    selection = settings.selection(flags, config)
    names = list(dict.fromkeys(flags.backend or ["jax"]))
    targets = [settings.target(name, flags, config) for name in names]
    path = flags.expectations or (config.expectations and Path(config.expectations)) or None
    if path is None and expectations.DEFAULT_PATH.exists():
        path = expectations.DEFAULT_PATH
    path = None if flags.no_expectations else path
    file = expectations.read(path) if path else None
    expected = [each for each in file.faults if each.finding.backend in names] if file else []
    baseline, expected = _baseline(flags.baseline, names, expected) if flags.baseline else (None, expected)
    reference = settings.reference(flags, config, targets)
    like = None
    if flags.like is not None:
        # The reports that this imports are slow to load.
        from harness.blame.like import Likeness, script_named

        like = Likeness(script_named(flags.like))
    coverage = file.coverage if file else {}
    return Order(flags, config, selection, targets, reference, path, expected, baseline, like, coverage)

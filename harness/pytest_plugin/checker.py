"""Checks one op on one backend as a small run of its own, with a driver that all the tests share."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import get_args

from harness.core.errors import RunError, UsageError
from harness.execution.pool import Pool
from harness.plan import dtype_trials
from harness.plan.job import Job
from harness.report.outcomes import Result, outcomes
from harness.report.summary import summarise
from harness.report.write import write_reports
from harness.reproducer.files import reproducer_path
from harness.session.setup import RunSetup
from harness.spec.backend import Backend
from harness.store.run import load_run
from harness.store.writer import Writer


class Checker:
    """Gives each test its result. It starts each backend once."""

    def __init__(self, setup: RunSetup, leases: Path | None = None) -> None:
        """`leases` is the file through which xdist's workers share the devices."""
        self._setup = setup
        self._leases = leases
        self._started: dict[str, list[Backend] | RunError] = {}
        # The backends whose start-up trials a test has answered for.
        self._tried: set[str] = set()

    @cached_property
    def _pool(self) -> Pool:
        return Pool(1, self._leases)

    def close(self) -> None:
        if self._started:
            self._pool.shrink(0)

    def pairs(self) -> list[tuple[str, str]]:
        setup = self._setup
        return [(target.name, spec.name) for target in setup.targets for spec in setup.selection.specs]

    def _part(self, backend: str, op: str) -> RunSetup:
        """Its cases are those that the op has in the whole run."""
        setup, specs = self._setup, self._setup.selection.specs
        own = [spec for spec in specs if spec.name == op]
        return replace(
            setup,
            selection=replace(setup.selection, specs=own, among=len(specs), with_trials=False),
            targets=[target for target in setup.targets if target.name == backend],
            expected=[e for e in setup.expected if (e.finding.backend, e.finding.case.op) == (backend, op)],
        )

    def _backends(self, setup: RunSetup) -> list[Backend]:
        if (name := setup.targets[0].name) not in self._started:
            try:
                self._started[name] = self._pool.start(setup.all_targets)
            except RunError as error:
                self._started[name] = error
        if isinstance(started := self._started[name], RunError):
            raise RunError(str(started))
        return started

    def _store(self, setup: RunSetup, jobs: list[Job], folder: Path) -> Path:
        writer = Writer(folder, setup.facts())
        try:
            writer.planned(jobs, expected=setup.expected, baseline=setup.baseline_rows(jobs, jobs))
            for event in self._pool.run(jobs):
                writer.record(event)
            return writer.close({"state": "finished"})
        except BaseException:
            # Such as a test's time limit. The driver may still be at the job, and would answer the next test.
            self._pool.shrink(0)
            del self._pool
            self._started.clear()
            raise
        finally:
            writer.release()

    def check(self, backend: str, op: str, scratch: Path) -> tuple[Result, str]:
        """A dtype that failed its trial has no test of its own, so it fails the backend's first."""
        result, text = self._check(self._part(backend, op), op, scratch)
        if backend not in self._tried:
            self._tried.add(backend)
            if trouble := self._trouble_at_start(backend, scratch / "start-up"):
                return "failed", f"{trouble}\n\n{op} itself: {result}: {text}"
        return result, text

    def _trouble_at_start(self, backend: str, scratch: Path) -> str:
        """Nothing if each selected dtype passed its trial, or its fault is on record."""
        setup = self._part(backend, dtype_trials.OP)
        started = self._backends(setup)[0]
        if not (failed := dtype_trials.failed_dtypes(started, setup.selection.dtypes)):
            return ""
        setup = replace(setup, selection=replace(setup.selection, specs=[], with_trials=True), like=None)
        result, text = self._check(setup, "start-up", scratch)
        causes = [f"{dtype} failed its start-up trial: {started.troubles[dtype]}" for dtype in failed]
        return "" if result == "known" else "\n".join([*causes, text])

    def _check(self, setup: RunSetup, name: str, scratch: Path) -> tuple[Result, str]:
        backend, out = setup.targets[0].name, setup.options.out
        backends = self._backends(setup)
        try:
            jobs = setup.jobs(backends, self._pool)
        except UsageError as error:
            return "skipped", str(error)
        folder = out / re.sub(r"[^\w.-]", "_", f"{name}-{backend}") if out else scratch
        run = load_run(self._store(setup, jobs, folder))
        worst = min(outcomes(run, summarise(run)), key=lambda each: get_args(Result).index(each.result))
        if out or worst.result in ("failed", "fixed"):
            write_reports(run)
        new = [finding for finding in run.findings if finding.failure.status == "new"]
        scripts = [(folder / reproducer_path(finding)).read_text(encoding="utf-8") for finding in new]
        return worst.result, "\n\n".join(filter(None, [worst.message, worst.details, *scripts]))

"""Checks one op on one backend as a small run of its own, with a driver that all the tests share."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import get_args

from harness.cli.order import Order
from harness.core.errors import RunError, UsageError
from harness.engine import dtype_trials
from harness.engine.job import Job
from harness.engine.pool import Pool
from harness.report.outcomes import Result, outcomes
from harness.report.reproducer_files import reproducer_path
from harness.report.summary import summarise
from harness.report.write import write_reports
from harness.spec.backend import Backend
from harness.store.run import load_run
from harness.store.writer import Writer


class Checker:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._started: dict[str, list[Backend] | RunError] = {}
        # The backends whose start-up trials a test has answered for.
        self._tried: set[str] = set()

    @cached_property
    def _pool(self) -> Pool:
        return Pool(1)

    def close(self) -> None:
        if self._started:
            self._pool.shrink(0)

    def pairs(self) -> list[tuple[str, str]]:
        order = self._order
        return [(target.name, spec.name) for target in order.targets for spec in order.selection.specs]

    def _part(self, backend: str, op: str) -> Order:
        """Its cases are those that the op has in the whole run."""
        order, specs = self._order, self._order.selection.specs
        own = [spec for spec in specs if spec.name == op]
        return replace(
            order,
            selection=replace(order.selection, specs=own, among=len(specs), with_trials=False),
            targets=[target for target in order.targets if target.name == backend],
            expected=[e for e in order.expected if (e.finding.backend, e.finding.case.op) == (backend, op)],
        )

    def _backends(self, order: Order) -> list[Backend]:
        if (name := order.targets[0].name) not in self._started:
            try:
                self._started[name] = self._pool.start(order.all_targets)
            except RunError as error:
                self._started[name] = error
        if isinstance(started := self._started[name], RunError):
            raise RunError(str(started))
        return started

    def _store(self, order: Order, jobs: list[Job], folder: Path) -> Path:
        writer = Writer(folder, order.facts())
        try:
            writer.planned(jobs, expected=order.expected, baseline=order.baseline_rows(jobs, jobs))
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
        order = self._part(backend, dtype_trials.OP)
        started = self._backends(order)[0]
        if not (failed := dtype_trials.failed_dtypes(started, order.selection.dtypes)):
            return ""
        order = replace(order, selection=replace(order.selection, specs=[], with_trials=True), like=None)
        result, text = self._check(order, "start-up", scratch)
        causes = [f"{dtype} failed its start-up trial: {started.troubles[dtype]}" for dtype in failed]
        return "" if result == "known" else "\n".join([*causes, text])

    def _check(self, order: Order, name: str, scratch: Path) -> tuple[Result, str]:
        backend, out = order.targets[0].name, order.flags.out
        backends = self._backends(order)
        try:
            jobs = order.jobs(backends)
        except UsageError as error:
            return "skipped", str(error)
        folder = out / re.sub(r"[^\w.-]", "_", f"{name}-{backend}") if out else scratch
        run = load_run(self._store(order, jobs, folder))
        worst = min(outcomes(run, summarise(run)), key=lambda each: get_args(Result).index(each.result))
        if out or worst.result in ("failed", "fixed"):
            write_reports(run)
        new = [finding for finding in run.findings if finding.failure.status == "new"]
        scripts = [(folder / reproducer_path(finding)).read_text(encoding="utf-8") for finding in new]
        return worst.result, "\n\n".join(filter(None, [worst.message, worst.details, *scripts]))

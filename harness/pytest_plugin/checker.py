"""Checks one op on one backend as a small run of its own, with a driver that all the tests share."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import get_args

from harness.cli.order import Order
from harness.core.errors import RunError, UsageError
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
        return replace(
            order,
            selection=replace(order.selection, specs=[s for s in specs if s.name == op], among=len(specs)),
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
        order, out = self._part(backend, op), self._order.flags.out
        backends = self._backends(order)
        try:
            jobs = order.jobs(backends)
        except UsageError as error:
            return "skipped", str(error)
        folder = out / re.sub(r"[^\w.-]", "_", f"{op}-{backend}") if out else scratch
        run = load_run(self._store(order, jobs, folder))
        worst = min(outcomes(run, summarise(run)), key=lambda each: get_args(Result).index(each.result))
        if out or worst.result in ("failed", "fixed"):
            write_reports(run)
        new = [finding for finding in run.findings if finding.failure.status == "new"]
        scripts = [(folder / reproducer_path(finding)).read_text(encoding="utf-8") for finding in new]
        return worst.result, "\n\n".join(filter(None, [worst.message, worst.details, *scripts]))

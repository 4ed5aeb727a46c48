"""Adds the tests to pytest's collection, and turns each op's outcome into pytest's."""

import shlex
from collections.abc import Iterator
from pathlib import Path

import pytest

from harness.cli.flags import parse
from harness.core.errors import HarnessError, UsageError
from harness.core.text import printable
from harness.pytest_plugin.checker import Checker
from harness.session.setup import resolve

_NAME = "harness"
# pytest and xdist decide what runs, where and for how long.
_NOT_HERE = ("shard", "resume", "budget", "scheduler", "jobs")


def _leases(config: pytest.Config) -> Path | None:
    """Each of xdist's workers has its temporary folder within the session's."""
    is_worker = hasattr(config, "workerinput") and config.option.basetemp
    return Path(config.option.basetemp).with_name("harness.leases") if is_worker else None


class Sweep(pytest.Collector):
    """Collects one test for each backend and op."""

    checker: Checker

    def collect(self) -> Iterator[pytest.Item]:
        for backend, op in self.checker.pairs():
            yield self._test(backend, op)

    def _test(self, backend: str, op: str) -> pytest.Item:
        def test(tmp_path: Path) -> None:
            try:
                result, text = self.checker.check(backend, op, tmp_path)
            except HarnessError as error:
                result, text = "error", str(error)
            text = printable(text)
            if result == "known":
                pytest.xfail(text)
            if result == "skipped":
                pytest.skip(text)
            if result == "fixed":
                pytest.fail(
                    f"[XPASS(strict)] fixed, so take it out of the expectations: {text}", pytrace=False
                )
            if result != "passed":
                pytest.fail(text, pytrace=False)

        return pytest.Function.from_parent(self, name=f"{op}[{backend}]", callobj=test)


class Hooks:
    """The plugin, once --harness has turned it on."""

    def __init__(self, config: pytest.Config) -> None:
        try:
            words = shlex.split(f"{config.getini('harness_flags')} {config.getoption('--harness')}")
            options = parse(["run", *words]).options
            if given := [name for name in _NOT_HERE if getattr(options, name)]:
                raise UsageError(f"--{given[0]} is for `harness run`; under pytest, use -n and -k")
            self._checker = Checker(resolve(options), _leases(config))
        except (HarnessError, ValueError) as error:
            raise pytest.UsageError(f"--harness: {printable(str(error))}") from None
        # For each of our tests that ran, whether it got a verdict.
        self._decided: list[bool] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        sweep = Sweep.from_parent(session, name=_NAME, nodeid=_NAME)
        sweep.checker = self._checker
        items += session.genitems(sweep)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.nodeid.startswith(f"{_NAME}::"):
            self._decided.append(not report.skipped or hasattr(report, "wasxfail"))

    @property
    def _checked_nothing(self) -> bool:
        return bool(self._decided) and not any(self._decided)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._checker.close()
        if self._checked_nothing and not hasattr(session.config, "workerinput"):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._checked_nothing:
            terminalreporter.line("harness: every test was skipped, so nothing was checked", red=True)

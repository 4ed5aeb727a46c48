"""The pytest plugin. Until a project asks for it, this file is all that is imported."""

import pytest

_HELP = 'add a test for each op and backend; takes flags of `harness run`, as in --harness="--op cumsum"'


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("harness").addoption("--harness", nargs="?", const="", metavar="FLAGS", help=_HELP)
    parser.addini("harness_flags", "flags of `harness run` that come before those of --harness")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--harness") is not None:
        from harness.pytest_plugin.hooks import Hooks

        config.pluginmanager.register(Hooks(config))

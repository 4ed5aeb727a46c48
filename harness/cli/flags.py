"""The command line."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from harness import __version__
from harness.core.errors import UsageError
from harness.core.probes import CHECKS
from harness.core.text import unknown
from harness.core.units import parse_memory, parse_seconds, parse_size

_EXIT_STATUS = """exit status:
  0    no new finding
  1    new findings
  2    bad usage, spec or config
  3    the run could not be done
  130  interrupted"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        self.flags: list[str] = []
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def add_argument(self, *names: Any, **options: Any) -> argparse.Action:
        self.flags += [name for name in names if name.startswith("--")]
        return super().add_argument(*names, **options)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def _checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _at_least(least: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ValueError(f"{text!r} is not a whole number of {least} or more")
        return int(text)

    return _checked(convert)


def _among(what: str, *names: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text.lower() not in names:
            raise ValueError(unknown(what, text, names))
        return text.lower()

    return _checked(convert)


def _spec_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add(
        "--op",
        action="append",
        default=[],
        metavar="GLOB",
        help="ops by name, as in cumsum or 'linalg.*'; repeatable",
    )
    add(
        "--specs",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="your own spec file or folder; repeatable",
    )
    add("--config", type=Path, metavar="FILE", help="default: ./harness.yaml, if there is one")


def _limit_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add(
        "--python",
        metavar="PATH",
        help="run the backend in this interpreter; the harness need not be installed there",
    )
    add("--timeout", type=_checked(parse_seconds), metavar="SECONDS", help="for each call")
    add("--memory-limit", type=_checked(parse_memory), metavar="SIZE", help="for each worker, as in 4GiB")


def _backend_flag(parser: _Parser, default: str) -> None:
    parser.add_argument(
        "--backend",
        action="append",
        default=[],
        metavar="B",
        help="jax, jax-PLATFORM, iree, enzyme, mlx, torch, numpy, array-api-strict, array-api:NAME, "
        f"module:NAME, or a name from the config; repeatable; default: {default}",
    )


def _run_flags(parser: _Parser) -> None:
    add = parser.add_argument
    _backend_flag(parser, "jax")
    add("--reference", metavar="B", help="report only where a backend is worse than this one")
    _spec_flags(parser)
    add(
        "--dtype",
        action="append",
        default=[],
        metavar="D",
        help="a dtype, or a group such as floating; repeatable",
    )
    add("--mode", action="append", default=[], metavar="M", help="eager, jit, vmap or grad; repeatable")
    add(
        "--check",
        action="append",
        type=_among("check", *CHECKS, "all"),
        metavar="C",
        help="values (default), memory, leak, transfer, placement or all; repeatable",
    )
    add(
        "--profile",
        type=_among("profile", "quick", "standard", "nightly"),
        metavar="P",
        help="quick (default), standard or nightly: sizes just past 2**16, 2**20 or 2**25",
    )
    add(
        "--max-size",
        type=_checked(parse_size),
        metavar="N",
        help="elements in the largest input, in place of the profile's",
    )
    add("--seed", type=_at_least(0), metavar="N", help="default: 0")
    add("--jobs", type=_at_least(1), metavar="N", help="ops checked at once; default: one a core, or device")
    _limit_flags(parser)
    add(
        "--budget",
        type=_checked(parse_seconds),
        metavar="TIME",
        help="start no job after this long, as in 30m",
    )
    add("--out", type=Path, metavar="DIR", help="default: a new folder under reports/")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="harness", description="Check array libraries against NumPy.", epilog=_EXIT_STATUS)
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands = {
        name: subparsers.add_parser(
            name, help=text, description=text, epilog=_EXIT_STATUS if name == "run" else None
        )
        for name, text in {
            "run": "sweep backends and write a report",
            "doctor": "start backends, show what works, and say how to fix what does not",
            "list": "show the ops that have specs",
            "replay": "run a finding's case again; exits 1 while it still fails",
            "report": "write a stored run's reports again, and show its findings",
            "schema": "print the JSON Schema of spec or config files",
        }.items()
    }
    _run_flags(commands["run"])
    _spec_flags(commands["list"])
    _backend_flag(commands["doctor"], "jax, and those in the config")
    commands["doctor"].add_argument("--config", type=Path, metavar="FILE", help="default: ./harness.yaml")
    _limit_flags(commands["doctor"])
    for name in ("replay", "report"):
        commands[name].add_argument("run", type=Path, metavar="RUN", help="the run's folder")
    add = commands["replay"].add_argument
    add("finding", nargs="*", metavar="ID", help="a finding's id, or its start; default: every new finding")
    add("--backend", metavar="B", help="try another backend than the one that it was found on")
    add("--config", type=Path, metavar="FILE", help="where --backend is declared; default: ./harness.yaml")
    _limit_flags(commands["replay"])
    commands["schema"].add_argument(
        "file", type=_among("kind of file", "spec", "config"), help="spec or config"
    )

    if argv and not argv[0].startswith("-") and argv[0] not in commands:
        parser.error(unknown("command", argv[0], commands))
    flags, extra = parser.parse_known_args(argv)
    if extra:
        command = commands[flags.command]
        name = extra[0].partition("=")[0]
        command.error(
            unknown("flag", name, command.flags)
            if name.startswith("-")
            else f"unexpected argument {extra[0]!r}"
        )
    flags.argv = list(argv)
    return flags

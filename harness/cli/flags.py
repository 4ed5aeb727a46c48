"""The command line."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from harness import __version__
from harness.cli.flag_values import among, at_least, checked, resource, shard
from harness.core.errors import UsageError
from harness.core.probes import CHECKS
from harness.core.text import unknown
from harness.core.units import parse_memory, parse_seconds, parse_size

_EXIT_STATUS = """exit status:
  0    no new finding
  1    new findings, or lost coverage
  2    bad usage, spec or config
  3    the run could not be done, or did too little to be a pass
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


def _out_flag(parser: _Parser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a new folder under reports/")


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
    add("--timeout", type=checked(parse_seconds), metavar="SECONDS", help="for each call")
    add("--memory-limit", type=checked(parse_memory), metavar="SIZE", help="for each worker, as in 4GiB")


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
    add(
        "--reference",
        metavar="B",
        help="the control: a failure that it shares is known; default: stock JAX on the CPU",
    )
    _spec_flags(parser)
    add("--like", metavar="SCRIPT", help="only the calls that this script makes; quote it with its arguments")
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
        type=among("check", *CHECKS, "all"),
        metavar="C",
        help="values (default), memory, leak, transfer, placement or all; repeatable",
    )
    add(
        "--profile",
        type=among("profile", "quick", "standard", "nightly"),
        metavar="P",
        help="quick (default), standard or nightly: sizes just past 2**16, 2**20 or 2**25",
    )
    add(
        "--max-size",
        type=checked(parse_size),
        metavar="N",
        help="elements in the largest input, in place of the profile's",
    )
    add("--seed", type=at_least(0), metavar="N", help="default: 0")
    add("--jobs", type=at_least(1), metavar="N", help="ops checked at once; default: one a core, or device")
    _limit_flags(parser)
    add(
        "--budget",
        type=checked(parse_seconds),
        metavar="TIME",
        help="end within this long, as in 30m, taking every op in turn",
    )
    _out_flag(parser)
    add("--baseline", type=Path, metavar="DIR", help="an earlier run: fail only for what changed since")
    add(
        "--expectations",
        type=Path,
        metavar="FILE",
        help="default: ./harness-expectations.yaml, if there is one",
    )
    add("--no-expectations", action="store_true", help="treat accepted faults as new")
    add("--resume", action="store_true", help="go on with the run in --out, or the last one under reports/")
    add("--shard", type=checked(shard), metavar="I/N", help="do the Ith of N parts, for `harness merge`")
    add(
        "--scheduler",
        metavar="ADDRESS",
        help="run the jobs on this Dask scheduler's workers, or on `local` ones",
    )
    add(
        "--resource",
        action="append",
        default=[],
        type=checked(resource),
        metavar="NAME=N",
        help="what each job takes of a Dask worker's resources, as in GPU=1; repeatable",
    )


def _blame_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--backend", action="append", default=[], metavar="B", help="as for `harness run`; default: jax")
    add("--compare", action="store_true", help="also compare each call's values with NumPy's")
    add("--check", type=among("check", "values"), metavar="values", help="the same as --compare")
    _limit_flags(parser)
    add("--budget", type=checked(parse_seconds), metavar="TIME", help="stop the script after this long")
    _out_flag(parser)
    add("--specs", action="append", default=[], type=Path, metavar="PATH", help="your own specs; repeatable")
    add("--config", type=Path, metavar="FILE", help="default: ./harness.yaml, if there is one")
    add("-m", dest="is_module", action="store_true", help="SCRIPT is a module, as for `python -m`")
    add("script", nargs=argparse.REMAINDER, metavar="SCRIPT [ARGS]", help="the script and its own arguments")


def _history_flags(accept: _Parser, diff: _Parser, merge: _Parser) -> None:
    add = accept.add_argument
    add("run", type=Path, metavar="RUN", help="the run's folder")
    add("finding", nargs="*", metavar="ID", help="a finding's id, or its start; default: all")
    add("--to", type=Path, metavar="FILE", help="default: the run's own, or ./harness-expectations.yaml")
    add("--sweeps", type=at_least(0), default=5, metavar="N", help="most sweeps with other seeds; default: 5")
    add("--jobs", type=at_least(1), metavar="N", help="findings probed at once")
    add(
        "--budget",
        type=checked(parse_seconds),
        metavar="TIME",
        help="end within this long, keeping what is done",
    )
    add("--config", type=Path, metavar="FILE", help="default: ./harness.yaml, if there is one")
    _limit_flags(accept)
    diff.add_argument("earlier", type=Path, metavar="A", help="the earlier run's folder")
    diff.add_argument("later", type=Path, metavar="B", help="the later run's folder")
    diff.add_argument("--json", action="store_true", help="print the changes as JSON")
    merge.add_argument("shards", type=Path, nargs="+", metavar="SHARD", help="each shard's folder")
    _out_flag(merge)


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
            "blame": "run a script on a backend, and name the call that crashes, hangs or is wrong",
            "doctor": "start backends, show what works, and say how to fix what does not",
            "list": "show the ops that have specs",
            "replay": "run a finding's case again; exits 1 while it still fails",
            "report": "write a stored run's reports again, and show its findings",
            "accept": "write a run's findings and coverage to the expectations file, for later runs to pass",
            "diff": "show what changed between two runs; exits 1 for new faults or lost coverage",
            "merge": "join the shards of a run, and write its report",
            "schema": "print the JSON Schema of spec, config or expectations files",
        }.items()
    }
    _run_flags(commands["run"])
    _blame_flags(commands["blame"])
    _spec_flags(commands["list"])
    _history_flags(commands["accept"], commands["diff"], commands["merge"])
    _backend_flag(commands["doctor"], "jax, and those in the config")
    commands["doctor"].add_argument("--config", type=Path, metavar="FILE", help="default: ./harness.yaml")
    _limit_flags(commands["doctor"])
    commands["report"].add_argument(
        "runs",
        nargs="+",
        type=Path,
        metavar="RUN",
        help="a run's folder; of several, the latest gets the reports, with the others as its history",
    )
    add = commands["replay"].add_argument
    add("run", type=Path, metavar="RUN", help="the run's folder")
    add("finding", nargs="*", metavar="ID", help="a finding's id, or its start; default: every new finding")
    add("--backend", metavar="B", help="try another backend than the one that it was found on")
    add("--config", type=Path, metavar="FILE", help="where --backend is declared; default: ./harness.yaml")
    _limit_flags(commands["replay"])
    commands["schema"].add_argument(
        "file",
        type=among("kind of file", "spec", "config", "expectations"),
        help="spec, config or expectations",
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
    if getattr(flags, "resource", None) and not flags.scheduler:
        commands[flags.command].error("--resource is for --scheduler")
    flags.argv, flags.started = list(argv), time.monotonic()
    return flags

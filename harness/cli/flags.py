"""The command line: the commands and their positional arguments. `session.options` declares the flags."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from harness import __version__
from harness.core.errors import UsageError
from harness.core.text import unknown
from harness.session import options
from harness.session.options import Options, flag_name

_EXIT_STATUS = """exit status:
  0    no new finding
  1    new findings, or lost coverage
  2    bad usage, spec or config
  3    the run could not be done, or did too little to be a pass
  130  interrupted"""

_COMMANDS: dict[str, tuple[type[Options] | None, str]] = {
    "run": (options.RunOptions, "sweep backends and write a report"),
    "plan": (
        options.RunOptions,
        "show what `harness run` would do with the same flags, and what it would cost",
    ),
    "blame": (
        options.BlameOptions,
        "run a script on a backend, and name the call that crashes, hangs or is wrong",
    ),
    "doctor": (options.DoctorOptions, "start backends, show what works, and say how to fix what does not"),
    "checkup": (
        options.CheckupOptions,
        "check an accelerator within ten minutes: `doctor`, the smoke profile, and each check on a few ops",
    ),
    "list": (
        options.ListOptions,
        "show the ops that have specs, the parameters that each leaves out, and why others have none",
    ),
    "replay": (
        options.ReplayOptions,
        "run a finding's case again, and minimise one that is named; exits 1 while it still fails",
    ),
    "report": (None, "write a stored run's reports again, and show its findings"),
    "accept": (
        options.AcceptOptions,
        "write a run's findings and coverage to the expectations file, for later runs to pass",
    ),
    "diff": (None, "show what changed between two runs; exits 1 for new faults or lost coverage"),
    "merge": (None, "join the shards of a run, and write its report"),
    "schema": (None, "print the JSON Schema of spec, config or expectations files"),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        self.flags: list[str] = []
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **settings)

    def add_argument(self, *names: Any, **settings: Any) -> argparse.Action:
        self.flags += [name for name in names if name.startswith("--")]
        return super().add_argument(*names, **settings)

    def add_options(self, kind: type[Options]) -> None:
        for name, flag in kind.flags().items():
            if flag.metavar:
                action = "append" if flag.is_repeatable else "store"
                self.add_argument(flag_name(name), action=action, metavar=flag.metavar, help=flag.help)
            else:
                self.add_argument(flag_name(name), action="store_true", help=flag.help)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def _add_other_arguments(commands: dict[str, _Parser]) -> None:
    add = commands["blame"].add_argument
    add("-m", dest="is_module", action="store_true", help="SCRIPT is a module, as for `python -m`")
    add(
        "script",
        nargs=argparse.REMAINDER,
        metavar="SCRIPT [ARGS]",
        help="a script and its arguments, or a .mlir file and its inputs",
    )
    for name, default in (("accept", "all"), ("replay", "every new finding")):
        add = commands[name].add_argument
        add("run", type=Path, metavar="RUN", help="the run's folder")
        add("finding", nargs="*", metavar="ID", help=f"a finding's id, or its start; default: {default}")
    add = commands["diff"].add_argument
    add("earlier", type=Path, metavar="A", help="the earlier run's folder")
    add("later", type=Path, metavar="B", help="the later run's folder")
    add("--json", action="store_true", help="print the changes as JSON")
    add = commands["merge"].add_argument
    add("shards", type=Path, nargs="+", metavar="SHARD", help="each shard's folder")
    add("--out", type=Path, metavar="DIR", help=options.OUT_HELP)
    runs = "a run's folder; of several, the latest gets the reports, with the others as its history"
    commands["report"].add_argument("runs", nargs="+", type=Path, metavar="RUN", help=runs)
    public = "also write public.html and public.csv: what works, with no path, setting or output"
    commands["report"].add_argument("--public", action="store_true", help=public)
    commands["schema"].add_argument(
        "file", type=str.lower, choices=("spec", "config", "expectations"), help="which kind of file"
    )


def parsers() -> tuple[_Parser, dict[str, _Parser]]:
    """The main one, and each command's."""
    parser = _Parser(prog="harness", description="Check array libraries against NumPy.", epilog=_EXIT_STATUS)
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands = {}
    for name, (kind, text) in _COMMANDS.items():
        epilog = _EXIT_STATUS if name == "run" else None
        commands[name] = subparsers.add_parser(name, help=text, description=text, epilog=epilog)
        if kind:
            commands[name].add_options(kind)
    _add_other_arguments(commands)
    return parser, commands


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The result has the command's typed `options`, if it has any, and its other arguments."""
    parser, commands = parsers()
    if argv and not argv[0].startswith("-") and argv[0] not in commands:
        parser.error(unknown("command", argv[0], commands))
    arguments, extra = parser.parse_known_args(argv)
    command, (kind, _) = commands[arguments.command], _COMMANDS[arguments.command]
    if extra:
        name = extra[0].partition("=")[0]
        is_flag = name.startswith("-")
        command.error(
            unknown("flag", name, command.flags) if is_flag else f"unexpected argument {extra[0]!r}"
        )
    if kind:
        try:
            arguments.options = kind.parse({name: vars(arguments).pop(name) for name in kind.flags()})
        except UsageError as error:
            command.error(str(error))
    return arguments

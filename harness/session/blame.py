"""Runs a user's script on a backend, and stores the call that is to blame as a run."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from harness.blame.check import CallChecker
from harness.blame.module_file import is_module_file
from harness.blame.record import store
from harness.blame.run import BlameRun
from harness.blame.script import Script
from harness.core.errors import RunError, UsageError
from harness.execution.sandboxes import Sandboxes
from harness.session import settings
from harness.session.options import BlameOptions
from harness.session.progress import warn
from harness.session.run import uninterrupted
from harness.session.setup import common_facts
from harness.spec.backend import Target
from harness.spec.catalogue import load_catalogue
from harness.spec.config import load_config
from harness.store import folder
from harness.store.writer import Writer

# A hang is waited for once in full and several times briefly, and all of that should fit in a minute.
_SECONDS = 15.0


def _say(text: str) -> None:
    warn(f"harness: {text}")


def _started(
    script: Script, options: BlameOptions, target: Target, sandboxes: Sandboxes, specs: tuple[str, ...]
) -> CallChecker:
    sandboxes.of(target).warm_up()
    checker = CallChecker(load_catalogue([*specs, *options.specs]), sandboxes, target)
    if not checker.backend.takes_stablehlo and is_module_file(script):
        raise UsageError(f"{script.program} cannot run on {target.name}, which takes no StableHLO")
    if not checker.backend.takes_stablehlo and checker.backend.adapter:
        raise UsageError(
            f"a script cannot run on {target.name}: blame takes a backend with JAX's or NumPy's arrays. "
            "`harness run --like` tries a script's calls on any backend"
        )
    return checker


def blame(script: Script, options: BlameOptions, conclude: Callable[[Path], int]) -> int:
    """`conclude` gets the run's folder, and gives its exit status."""
    started, config = options.started, load_config(options.config)
    if len(set(options.backend)) > 1:
        raise UsageError("--backend: a script runs on one backend at a time")
    config = config.model_copy(update={"timeout": config.timeout or _SECONDS})
    target = settings.target(options.backend[0] if options.backend else "jax", options, config)
    if options.out is not None:
        folder.require_free(options.out)
    words = [
        "blame",
        *options.words(),
        *(["-m"] if script.is_module else []),
        script.program,
        *script.arguments,
    ]
    writer = Writer(options.out, common_facts(words, config) | {"checks": ["values"], "patience": 1})
    blame_run, ending = None, dict[str, object](state="finished")
    try:
        with contextlib.closing(Sandboxes()) as sandboxes:
            blame_run = BlameRun(_started(script, options, target, sandboxes, config.specs), script, _say)
            blame_run.run(
                compares=options.compare or bool(options.check),
                deadline=options.budget and started + options.budget,
            )
        if blame_run.error:
            raise RunError(blame_run.error)
    except KeyboardInterrupt:
        ending = {"state": "interrupted"}
    except RunError as error:
        ending = {"state": "failed", "error": str(error)}
    with uninterrupted(), contextlib.ExitStack() as stack:
        stack.callback(writer.release)
        if blame_run:
            store(writer, blame_run.checker, blame_run.tally, blame_run.findings)
            ending |= {"notes": blame_run.notes, "gaps": blame_run.gaps}
        out = writer.close(ending | {"seconds": time.monotonic() - started})
        status = conclude(out)
    for finding in blame_run.blamed if blame_run else ():
        _say(f"{finding.case.op} is to blame, at {finding.message}")
        status = status or 1
    return status

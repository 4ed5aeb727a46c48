"""Runs a script as `python` would, and leaves word in the journal of how it ended."""

from __future__ import annotations

import faulthandler
import os
import runpy
import signal
import sys
import traceback
import types
from typing import Any

from .. import launch, limits, protocol
from . import places
from .hooks import Hooks
from .recorder import Recorder


def _run(settings: dict[str, Any]) -> None:
    program = settings["program"]
    sys.argv[:] = [program, *settings["arguments"]]
    if settings["is_module"]:
        sys.path.insert(0, os.getcwd())
        runpy.run_module(program, run_name="__main__", alter_sys=True)
        return
    sys.path.insert(0, os.path.dirname(os.path.realpath(program)))
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = os.path.abspath(program)
    with open(program, "rb") as file:
        code = compile(file.read(), module.__file__, "exec", dont_inherit=True)
    exec(code, vars(module))


def _without_our_frames(error: BaseException) -> types.TracebackType | None:
    kept = None
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if not places.is_ours(frame.f_code.co_filename):
            kept = types.TracebackType(kept, frame, frame.f_lasti, line)
    return kept


def _ending(recorder: Recorder, error: BaseException) -> dict[str, Any]:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    file, line = places.nearest(reversed(frames))
    failed, slot = recorder.failure or (None, "")
    chain = [error, error.__cause__, error.__context__]
    theirs = (each for each in (failed, recorder.backends_error) if each is not None)
    error = next((each for each in theirs if any(each is link for link in chain)), error)
    return {
        **protocol.error_fields(error),
        "slot": slot if error is failed else "",
        "is_backends": error is recorder.backends_error,
        "is_compilers": error is recorder.compilers_error,
        "file": file,
        "line": line,
    }


def main() -> None:
    settings = launch.take_settings()
    limits.signal_on_parent_death(signal.SIGKILL)
    if os.getppid() != settings["parent"]:
        return
    limits.forbid_core_dumps()
    limits.volunteer_for_oom_kill()
    stacks = os.open(os.path.join(settings["journal"], "stacks"), os.O_WRONLY | os.O_CREAT, 0o600)
    faulthandler.enable(stacks, all_threads=False)
    if settings["found_in"]:
        sys.path.append(settings["found_in"])
    recorder = Recorder(settings)
    Hooks(recorder).install()
    try:
        _run(settings)
    except Exception as error:
        recorder.journal.write("ending", _ending(recorder, error))
        frames = _without_our_frames(error)
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)
    recorder.journal.write("ending", {})

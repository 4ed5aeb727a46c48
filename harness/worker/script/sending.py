"""Follows each module that JAX hands to the backend: its lowering, its compile, and some of its runs.

JAX has no public hook for this, so private functions are wrapped. On a release that lacks them, the harness
hears of no module, and says so.
"""

from __future__ import annotations

import collections
import functools
import sys
from typing import Any

import numpy as np

from ..locations import with_places
from ..lowerings import as_array
from . import places
from .arguments import bits_of
from .journal import MOST_BYTES
from .recorder import Function, Recorder

# Of one line's runs of a module, the harness hears of these first ones, and then of each power of two.
_FIRST_RUNS = 4


class _Watched:
    """Runs an executable. JAX has no fast path for such an object, so each run comes here."""

    def __init__(self, recorder: Recorder, run: Any, header: dict[str, Any], text: Any) -> None:
        self._recorder, self._run, self._header, self._text = recorder, run, header, text
        self._runs: collections.Counter[tuple[str, int]] = collections.Counter()
        self.is_ahead_of_time = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._run, name)

    def __call__(self, *args: Any) -> Any:
        recorder, run = self._recorder, self._run
        if recorder.thread.is_covered or recorder.is_forked:
            return run(*args)
        place = places.here()
        self._runs[place] += 1
        turn = self._runs[place]
        if turn > _FIRST_RUNS and turn & (turn - 1):
            recorder.journal.count("unheard")
            return run(*args)
        is_eager = not (recorder.thread.is_whole or self.is_ahead_of_time)
        header = dict(self._header, file=place[0], line=place[1], is_eager=is_eager)
        given = [bits_of(x) for i, x in enumerate(args) if i in run.kept_var_idx]
        if obstacle := self._obstacle(given):
            recorder.send(dict(header, obstacle=obstacle), [])
            return run(*args)
        # A donated input is gone after the run.
        inputs = [np.array(x) for x in given]
        results = run(*args)
        arrays = [self._text, *inputs, *(np.asarray(bits_of(x)) for x in results)]
        recorder.send(dict(header, inputs=len(inputs)), arrays)
        return results

    def _obstacle(self, given: list[Any]) -> str:
        if len(getattr(self._run, "_local_devices", ())) > 1:
            return "it runs on several devices"
        if self._run.ordered_effects or getattr(self._run, "mut", None):
            return "it has ordered effects, or changes an array in place"
        size = self._text.nbytes * 4 + sum(getattr(x, "nbytes", 0) for x in given)
        return f"it has more than {MOST_BYTES >> 20} MiB of inputs" * (size > MOST_BYTES)


def _as_the_backends(recorder: Recorder, function: Function) -> Function:
    """Whatever it raises is the backend's error, and not the script's."""

    @functools.wraps(function)
    def marked(*args: Any, **options: Any) -> Any:
        try:
            return function(*args, **options)
        except Exception as error:
            recorder.backends_error = error
            raise

    return marked


def _followed(recorder: Recorder, compile_module: Function) -> Function:
    @functools.wraps(compile_module)
    def followed(computation: Any, *args: Any, **options: Any) -> Any:
        if recorder.is_forked or not hasattr(computation._hlo, "operation"):
            return compile_module(computation, *args, **options)
        file, line = places.here()
        header = {"kind": "module", "op": str(computation._name), "file": file, "line": line}
        text = as_array(with_places(computation._hlo))
        recorder.journal.write("module", header, [text])
        recorder.journal.set("compiling", 1)
        try:
            executable = compile_module(computation, *args, **options)
        except Exception as error:
            recorder.compilers_error = error
            raise
        finally:
            recorder.journal.set("compiling", 0)
        run = getattr(executable, "unsafe_call", None)
        if "module" in recorder.settings["hears"] and type(run).__name__ == "ExecuteReplicated":
            executable._unsafe_call = _Watched(recorder, run, header, text)
        return executable

    return followed


def _ahead_of_time(compile_lowered: Function) -> Function:
    @functools.wraps(compile_lowered)
    def marking(*args: Any, **options: Any) -> Any:
        compiled = compile_lowered(*args, **options)
        if isinstance(run := getattr(compiled._executable, "unsafe_call", None), _Watched):
            run.is_ahead_of_time = True
        return compiled

    return marking


def install(recorder: Recorder) -> None:
    jax: Any = sys.modules["jax"]
    if hasattr(jax.config, "jax_traceback_in_locations_limit"):
        # The script's own line may lie below many frames of a library.
        jax.config.update("jax_traceback_in_locations_limit", -1)
    mlir: Any = sys.modules.get("jax._src.interpreters.mlir")
    if hasattr(mlir, "lower_jaxpr_to_module"):
        mlir.lower_jaxpr_to_module = _as_the_backends(recorder, mlir.lower_jaxpr_to_module)
    if kind := getattr(sys.modules.get("jax._src.interpreters.pxla"), "MeshComputation", None):
        kind.compile = _as_the_backends(recorder, _followed(recorder, kind.compile))
        jax.stages.Lowered.compile = _ahead_of_time(jax.stages.Lowered.compile)

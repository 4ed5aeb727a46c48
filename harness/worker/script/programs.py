"""Makes a step of everything that JAX runs outside the namespace's calls."""

from __future__ import annotations

import collections
import contextlib
import functools
import sys
import types
from typing import Any

from .namespace import Delegate
from .recorder import Function, Recorder, wait_for

# A step that compiles more often than this may never stop doing so.
_MOST_COMPILES = 200


def _core() -> Any:
    return sys.modules.get("jax._src.core") or sys.modules["jax"].core


def _is_tracing() -> bool:
    """Under a transform, a function's primitives come back one by one if they are run at all."""
    return not getattr(_core(), "trace_state_clean", lambda: True)()


class Program(Delegate):
    """Stands in for a function that JAX compiles or runs, and records each outermost call of it."""

    def __init__(self, recorder: Recorder, name: str, function: Function) -> None:
        super().__init__(function)
        self._given = recorder, name, function

    def __call__(self, *args: Any, **options: Any) -> Any:
        recorder, name, function = self._given
        if recorder.thread.in_call or _is_tracing():
            return function(*args, **options)
        run = functools.partial(function, *args, **options)
        return recorder.program(name, run, (args, options), is_jitted=name == "jit")

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)


def _stepping(recorder: Recorder, jit: Function) -> Function:
    @functools.wraps(jit)
    def stepping(*args: Any, **options: Any) -> Any:
        made = jit(*args, **options)
        if args or "fun" in options:
            return Program(recorder, "jit", made)
        return lambda function: Program(recorder, "jit", made(function))

    return stepping


def _count_compiles_as_progress(recorder: Recorder, jax: Any) -> None:
    """One call may be dozens of compiles, which on a busy machine would add up to a hang."""
    journal = recorder.journal
    heard: collections.Counter[tuple[int, int]] = collections.Counter()

    def listener(event: str, *_: Any, **__: Any) -> None:
        step = journal["calls"], journal["programs"]
        if step not in heard:
            heard.clear()
        if "backend_compile" in event and heard[step] < _MOST_COMPILES:
            heard[step] += 1
            journal.count("ticks")

    with contextlib.suppress(AttributeError):
        jax.monitoring.register_event_duration_secs_listener(listener)


def install(recorder: Recorder) -> None:
    jax: Any = sys.modules["jax"]
    _count_compiles_as_progress(recorder, jax)
    jax.jit = _stepping(recorder, jax.jit)
    # Loops and the passes of an eager vmap or grad all end here, one primitive at a time.
    trace = _core().EvalTrace
    process = trace.process_primitive

    def process_primitive(self: Any, primitive: Any, args: Any, params: Any) -> Any:
        if recorder.thread.in_call:
            return wait_for(process(self, primitive, args, params))
        if recorder.thread.in_program or getattr(primitive, "is_mark", False):
            return process(self, primitive, args, params)
        return recorder.program(f"lax.{primitive.name}", lambda: primitive.bind(*args, **params), args)

    trace.process_primitive = process_primitive

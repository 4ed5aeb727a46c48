"""Makes each of a script's calls, with a record of it in the journal until its result is there.

A *call* is one function, operator or method of the namespace. A *program* is whatever else JAX is given to
run as a whole: a jitted function, a loop, or one primitive.
"""

from __future__ import annotations

import collections
import contextlib
import json
import os
import socket
import sys
import threading
from typing import Any, Callable, Sequence

import numpy as np

from .. import limits, protocol
from ..terms import form_of, jax_module_of, leaves
from . import places
from .arguments import Arguments, Opaque, is_array, is_tracer, on_host
from .journal import Journal

Function = Callable[..., Any]

# A line that is run with ever new numbers, such as x[i], is logged for this many of them.
_MOST_VARIANTS = 4
# Errors that come from below the function, whose arguments it had accepted.
_FROM_THE_RUNTIME = ("XlaRuntimeError", "JaxRuntimeError", "MemoryError")
# The programs that are more than one primitive.
WITH_CALLS = ("jit", "lax.jit", "lax.pjit", "lax.scan", "lax.while", "lax.cond")
_DTYPE_PARAMETERS = ("dtype", "preferred_element_type")


class _Thread(threading.local):
    # Within a call, whatever it calls in turn is the backend's own business.
    in_call = False
    in_program = False
    # A call in a jitted function is compiled, even if it has no traced argument.
    is_jitted = False
    # What runs now is judged as a call, so the harness need not hear of its modules.
    is_covered = False
    # The step under way is a function or a loop of the script's, and not one of JAX's own functions.
    is_whole = False


def wait_for(result: Any) -> Any:
    for leaf in sys.modules["jax"].tree_util.tree_leaves(result) if "jax" in sys.modules else ():
        if hasattr(type(leaf), "block_until_ready") and not is_tracer(leaf):
            leaf.block_until_ready()
    return result


def _transforms(arrays: Sequence[Any]) -> tuple[list[str], list[int]]:
    """The modes that the arrays are traced in, and the lanes of each: 0 if vmap does not map over it."""
    modes, lanes = set(), []
    for array in arrays:
        own = 0
        while is_tracer(array):
            kind = type(array).__name__
            if kind == "BatchTracer":
                modes.add("vmap")
                own = (
                    (own or 1) * array.val.shape[array.batch_dim] if isinstance(array.batch_dim, int) else own
                )
                array = array.val
            elif kind in ("JVPTracer", "LinearizeTracer"):
                modes.add("grad")
                array = array.primal
            else:
                modes.add("jit")
                break
        lanes.append(own)
    return sorted(modes), lanes


class Recorder:
    """Makes a script's calls, and writes each to the journal before it starts."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        self.journal = Journal(settings["journal"])
        self.thread = _Thread()
        # What looks inside traced code; see `walk`. Only comparing, and a second run, need it.
        self.walker: Any = None
        # The latest error that was the backend's, and the slot of its step.
        self.failure: tuple[BaseException, str] | None = None
        # The latest error of JAX's lowering or of the compiler, and the latest of the compiler alone.
        self.backends_error: BaseException | None = None
        self.compilers_error: BaseException | None = None
        self._sending = threading.Lock()
        self._channel = socket.socket(fileno=settings["channel"])
        self._channel.set_inheritable(False)
        # The journal has room for one thread's steps. Those that others take meanwhile are not recorded.
        self._turn = threading.RLock()
        self.is_forked = self._is_capped = False
        self._variants: dict[str, set[str]] = collections.defaultdict(set)
        self._programs: collections.Counter[tuple[str, int]] = collections.Counter()
        # The traced values of the running program, by id. They are kept so that no id is used twice.
        self._traced: dict[int, Any] = {}
        os.register_at_fork(after_in_child=lambda: setattr(self, "is_forked", True))

    @property
    def x64(self) -> bool:
        return self.settings["library"] != "jax" or bool(sys.modules["jax"].config.jax_enable_x64)

    def call(
        self,
        op: str,
        function: Function,
        stock: Function | None,
        names: list[str],
        args: Sequence[Any],
        options: dict[str, Any],
    ) -> Any:
        """`stock` is the function as JAX or NumPy has it, and `names` are its positional parameters."""
        if self.is_forked or not self._turn.acquire(blocking=False):
            return self._inside(function, args, options)
        try:
            self.journal.count("calls")
            step, arrays = self._describe(op, names, args, options)
            self._log(step)
            if "args" not in step and "jax" in sys.modules and not self.thread.in_program:
                return self.program(op, lambda: self._inside(function, args, options), (args, options))
            return self._recorded(step, arrays, function, stock, args, options)
        finally:
            self._turn.release()

    def _inside(self, function: Function, args: Sequence[Any], options: dict[str, Any]) -> Any:
        self.thread.in_call = True
        try:
            return function(*args, **options)
        finally:
            self.thread.in_call = False

    def _recorded(
        self,
        step: dict[str, Any],
        arrays: list[Any],
        function: Function,
        stock: Function | None,
        args: Sequence[Any],
        options: dict[str, Any],
    ) -> Any:
        values = on_host(arrays, step["inputs"])
        is_compared = "call" in self.settings["hears"] and "args" in step
        # NumPy's functions may change an argument.
        values = [x.copy() for x in values] if is_compared and self.settings["library"] != "jax" else values
        self.failure = None
        self.journal.begin("call", dict(step, variables=[id(x) for x in arrays]), values)
        was_covered = self.thread.is_covered
        self.thread.is_covered |= "args" in step and not (step["modes"] or jax_module_of(step["op"]))
        try:
            with self.walker.marking(step, arrays) if self.walker else contextlib.nullcontext([]) as marked:
                result = self._inside(function, args, options)
                marked.append(result)
            wait_for(result)
        except Exception as error:
            if self._is_from_the_runtime(error) or self._works(stock, function, args, options):
                self.failure = error, "call"
            self.journal.end("call")
            raise
        finally:
            self.thread.is_covered = was_covered
        # Not on SystemExit, which is one more way for a backend to end the process.
        self.journal.end("call")
        results = leaves(result)
        if any(map(is_tracer, results)):
            if "jit" in step["modes"]:
                self._log_traced(step, arrays, result)
        elif is_compared and len(values) == len(arrays):
            self.compare(step, values, form_of(result), results)
        self._cap_memory()
        return result

    def _describe(
        self, op: str, names: list[str], args: Sequence[Any], options: dict[str, Any]
    ) -> tuple[dict[str, Any], list[Any]]:
        """The step has no `args` if one of them is opaque."""
        file, line = places.here()
        found = Arguments(self.x64)
        step: dict[str, Any] = {"op": op, "file": file, "line": line, "x64": found.x64, "parameters": names}

        def term(name: str, value: Any) -> Any:
            if name in _DTYPE_PARAMETERS:
                return found.dtype(value)
            return found.data(value) if op in ("array", "asarray") else found.term(value)

        with contextlib.suppress(Opaque):
            terms = [term(names[i] if i < len(names) else "", value) for i, value in enumerate(args)]
            step.update(options={name: term(name, value) for name, value in options.items()}, args=terms)
        modes, lanes = _transforms(found.arrays)
        if self.thread.is_jitted and "jit" not in modes:
            modes = ["jit", *modes]
        return dict(step, inputs=found.inputs, loose=found.loose, modes=modes, lanes=lanes), found.arrays

    def _log(self, step: dict[str, Any]) -> None:
        seen = self._variants[repr([step[key] for key in ("file", "line", "op", "inputs", "modes")])]
        if len(seen) < _MOST_VARIANTS and (text := json.dumps(step)) not in seen:
            seen.add(text)
            self.journal.append("calls", step)

    def _log_traced(self, step: dict[str, Any], arrays: Sequence[Any], result: Any) -> None:
        # A scan's body is traced before its program begins, so the list may hold more than that program.
        self._traced.update((id(x), x) for x in (*arrays, result))
        self.journal.append("traced", dict(step, variables=[id(x) for x in arrays], result=id(result)))

    def _is_from_the_runtime(self, error: Exception) -> bool:
        return error is self.backends_error or any(
            kind.__name__ in _FROM_THE_RUNTIME for kind in type(error).__mro__
        )

    def _works(self, stock: Function | None, function: Function, args: Sequence[Any], options: Any) -> bool:
        """Whether the stock library takes the call that the backend refused."""
        if stock is None or stock is function:
            return False
        try:
            self._inside(stock, args, options)
        except Exception:
            return False
        return True

    def _cap_memory(self) -> None:
        """As in a worker, and as there only once the device has started."""
        if not self._is_capped and self.settings["platform"] == "cpu":
            self._is_capped = True
            limits.cap_data(self.settings["memory_limit"])

    def compare(self, step: dict[str, Any], values: list[Any], form: str, results: Sequence[Any]) -> None:
        """Hands a call's inputs and results to the harness, which judges them."""
        if all(is_array(x) or isinstance(x, np.generic) for x in results):
            found = Arguments(True)
            with contextlib.suppress(Opaque):
                for result in results:
                    found.input(result)
                if outputs := on_host(results, found.inputs):
                    self.send(dict(step, kind="call", form=form), [*values, *outputs])

    def send(self, header: dict[str, Any], arrays: Sequence[Any]) -> None:
        with self._sending:
            protocol.send(self._channel, header, arrays)

    def program(self, name: str, run: Callable[[], Any], given: Any, *, is_jitted: bool = False) -> Any:
        """Only the outermost program is a step, and only when it is run instead of traced."""
        thread, jax = self.thread, sys.modules["jax"]
        if thread.in_program or self.is_forked or not self._turn.acquire(blocking=False):
            return run()
        try:
            thread.in_program, thread.is_jitted = True, is_jitted and not jax.config.jax_disable_jit
            thread.is_whole = name in WITH_CALLS
            arguments = jax.tree_util.tree_leaves(given)
            if any(map(is_tracer, arguments)):
                thread.in_program = False
                return run()
            wait_for(arguments)
            return self._program(name, run)
        finally:
            thread.in_program = thread.is_jitted = thread.is_whole = False
            self._turn.release()

    def _program(self, name: str, run: Callable[[], Any]) -> Any:
        place = places.here()
        self._programs[place] += 1
        step = {"op": name, "file": place[0], "line": place[1], "turn": self._programs[place]}
        self.failure = None
        if self._programs[place] == 1:
            self.journal.append("programs", step)
        self.journal.count("programs")
        self.journal.begin("program", step)
        try:
            if self.walker:
                self.walker.visit(step, run)
            result = wait_for(run())
        except Exception as error:
            if self.failure is None and self._is_from_the_runtime(error):
                self.failure = error, "program"
            self.journal.end("program")
            raise
        self.journal.end("program")
        self._forget_traced()
        return result

    def _forget_traced(self) -> None:
        if self._traced:
            self._traced.clear()
            self.journal.clear("traced")

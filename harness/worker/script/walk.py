"""Runs a compiled function one equation at a time, so that its calls have values and a death has a place."""

from __future__ import annotations

import contextlib
import importlib
import os
from typing import Any, Callable, Iterator, Sequence

import numpy as np

from ..terms import form_of, leaves
from .arguments import Opaque, bits_of, is_array, is_tracer, on_host
from .equations import SCOPE, Equation, Graph, Variable, Writer, call_in, place_of
from .journal import MOST_BYTES
from .marks import mark_primitive
from .recorder import WITH_CALLS, Recorder, wait_for

# The equations that one program's loops may take in all. After that each loop is run as one equation.
_MOST_IN_LOOPS = 50_000
# Under vmap this many lanes are compared, evenly spaced, with the first and the last.
_MOST_LANES = 16


class Walker:
    """Evaluates a compiled function's equations singly, and journals each as a step."""

    def __init__(self, recorder: Recorder, jax: Any) -> None:
        self._recorder, self._journal, self._jax = recorder, recorder.journal, jax
        self._mark = mark_primitive(jax, self._marked)
        self._sources = importlib.import_module("jax._src.source_info_util")
        # A second run is after one program, or after no program but the call that ended the first.
        self._target = recorder.settings["target"]
        self._hears = recorder.settings["hears"]
        self._calls: list[dict[str, Any]] = []
        self._inputs: dict[int, tuple[int, Sequence[Any]]] = {}
        self._nodes: dict[Equation, dict[str, Any]] = {}
        self._left = 0

    @contextlib.contextmanager
    def marking(self, step: dict[str, Any], arrays: list[Any]) -> Iterator[list[Any]]:
        """Marks a traced call. Its result is to be added to the list."""
        results: list[Any] = []
        if not step["modes"] and not self._recorder.thread.in_program:
            yield results
            return
        call = len(self._calls)
        self._calls.append(step)
        with self._jax.named_scope(f"{SCOPE}{call}"):
            if "args" in step and self._target is not None:
                self._mark.bind(*arrays, call=call, is_after=False, depth=0)
            yield results
            made = leaves(results)
            is_traced = any(map(is_tracer, made))
            if "args" in step and "call" in self._hears and is_traced and all(map(is_array, made)):
                step["form"] = form_of(results[0])
                self._mark.bind(*arrays, *made, call=call, is_after=True, depth=0)

    def _marked(self, arrays: Sequence[Any], call: int, is_after: bool, depth: int) -> None:
        step = self._calls[call]
        if not is_after:
            self._inputs[call] = depth, arrays
            if self._journal["call"]:
                self._begin(call)
            return
        count, arrays = len(step["inputs"]), [bits_of(x) for x in arrays]
        values = on_host(arrays[:count], step["inputs"])
        if len(values) < count or not all(isinstance(x.dtype, np.dtype) for x in arrays):
            return
        values += map(np.asarray, arrays[count:])
        batch = np.broadcast(*(np.empty(x.shape[:depth], bool) for x in values[-16:]), True).shape
        size = int(np.prod(batch))
        for lane in np.unique(np.linspace(0, size - 1, min(size, _MOST_LANES)).astype(int)):
            at = np.unravel_index(lane, batch)
            own = [np.asarray(x[tuple(i % n for i, n in zip(at, x.shape))]) for x in values]
            self._recorder.compare(step, own[:count], step["form"], own[count:])

    def _begin(self, call: int) -> None:
        step, (depth, arrays) = self._calls[call], self._inputs.get(call, (0, ()))
        self._journal.begin("call", dict(step, depth=depth), on_host(arrays, step["inputs"]))

    def visit(self, step: dict[str, Any], run: Callable[[], Any]) -> None:
        """Walks the program if it is compared, or if a second run is after it. That run then ends."""
        tells = "equations" in self._hears and step["turn"] == 1
        is_compared = ("call" in self._hears or tells) and step["op"] in WITH_CALLS
        if not (is_compared or dict(step, op=step["op"].replace("-", "_")) == self._target):
            return
        source = self._sources.current()
        place = place_of(source.traceback)
        try:
            jaxpr = self._jax.make_jaxpr(run)()
        except Exception:
            if is_compared:
                # The run itself follows, and raises what the script has to see.
                return
            raise
        graph = Graph(jaxpr, call_in(source.name_stack), place if place[0] else (step["file"], step["line"]))
        self._left, self._recorder.thread.is_covered = _MOST_IN_LOOPS, True
        try:
            self._evaluate(graph, [])
        except Exception as error:
            if is_compared:
                self._journal.append("unwalked", dict(step, why=f"{type(error).__name__}: {error}"))
                return
            self._recorder.failure = error, "equation"
            raise
        finally:
            self._journal.end("equation")
            self._journal.end("call")
            self._nodes.clear()
            self._recorder.thread.is_covered = False
        if is_compared and not tells:
            return
        equations, values = self._described(graph)
        self._nodes.clear()
        header = dict(step, kind="equations", equations=equations, names=list(values))
        if is_compared:
            self._recorder.send(header, list(values.values()))
        else:
            self._journal.write("equations", header, list(values.values()))
            os._exit(0)

    def _evaluate(self, graph: Graph, inputs: Sequence[Any]) -> list[Any]:
        for variable, value in zip(graph.inputs, inputs):
            variable.value = value
        call = None
        for equation in graph.equations:
            values = [self._value(each) for each in equation.inputs]
            self._left -= 1
            if equation.primitive is self._mark:
                self._marked(values, **equation.params)
                call = None
            elif equation.outputs:
                if self._target is not None and equation.call != call:
                    call = equation.call
                    self._journal.end("call") if call is None else self._begin(call)
                results = self._loop(equation, values) if equation.bodies and equation.call is None else None
                for variable, value in zip(equation.outputs, results or self._whole(equation, values)):
                    variable.value = value
        if self._target is not None:
            self._journal.end("call")
        return [self._value(each) for each in graph.outputs]

    def _value(self, variable: Variable) -> Any:
        return np.asarray(variable.value, variable.aval.dtype) if variable.is_literal else variable.value

    def _whole(self, equation: Equation, values: list[Any]) -> list[Any]:
        self._journal.count("ticks")
        if self._target is not None:
            node = self._node(equation)
            given = [x for x, each in zip(values, equation.inputs) if not each.is_literal]
            self._journal.begin("equation", node, on_host(given, node["inputs"]) if node["code"] else ())
        results = wait_for(equation.bind(values))
        self._journal.end("equation")
        return results

    def _loop(self, equation: Equation, values: list[Any]) -> list[Any] | None:
        """None if it has to be run whole."""
        params, bodies = equation.params, equation.bodies
        if equation.name == "cond":
            return self._evaluate(bodies[min(max(int(values[0]), 0), len(bodies) - 1)], values[1:])
        if equation.name == "while":
            first, second = params["cond_nconsts"], params["cond_nconsts"] + params["body_nconsts"]
            carry = values[second:]
            while self._left > 0:
                going = np.asarray(self._evaluate(bodies[0], values[:first] + carry)[0])
                if not going.any():
                    return carry
                if not going.all():
                    # Under vmap, some lanes have ended.
                    break
                carry = self._evaluate(bodies[1], values[first:second] + carry)
        elif "num_carry" in params:
            first, second = params["num_consts"], params["num_consts"] + params["num_carry"]
            carry, rows = values[first:second], []
            for turn in range(params["length"])[:: -1 if params["reverse"] else 1]:
                if self._left <= 0:
                    break
                sliced = [
                    self._jax.lax.dynamic_index_in_dim(x, turn, keepdims=False) for x in values[second:]
                ]
                made = self._evaluate(bodies[0], values[:first] + carry + sliced)
                carry = made[: second - first]
                rows.append(made[second - first :])
            if len(rows) == params["length"]:
                columns = list(zip(*(rows[::-1] if params["reverse"] else rows)))
                if rows and all(isinstance(column[0].dtype, np.dtype) for column in columns):
                    return carry + [np.stack(column) for column in columns]
                return None
        file, line = equation.place
        self._journal.append(
            "unwalked", {"file": file, "line": line, "why": "only its first turns were followed"}
        )
        return None

    def _node(self, equation: Equation) -> dict[str, Any]:
        """The equation as the harness sees it. It has no `code` if it cannot be written."""
        if equation not in self._nodes:
            call = {} if equation.call is None else self._calls[equation.call]
            file, line = (call["file"], call["line"]) if call else equation.place
            node = {
                "op": call.get("op", f"lax.{equation.name}"),
                "primitive": equation.name,
                "file": file,
                "line": line,
            }
            node.update(x64=self._recorder.x64, inputs=[], outputs=[], code=[], is_loop=bool(equation.bodies))
            with contextlib.suppress(Opaque):
                writer = Writer()
                node.update(
                    inputs=[dict(x.described(), name=x.name) for x in equation.inputs if not x.is_literal],
                    outputs=[dict(x.described(), name=x.name) for x in equation.outputs],
                    code=writer.lines(equation),
                    imports=sorted(writer.imports),
                )
            self._nodes[equation] = node
        return self._nodes[equation]

    def _described(self, top: Graph) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """Every graph, outermost first, and as many of the values as there is room for."""
        values: dict[str, Any] = {}
        equations, room = [], MOST_BYTES
        for number, graph in enumerate(top.nested()):
            for equation in (each for each in graph.equations if each.outputs):
                self._journal.count("ticks")
                node = self._node(equation)
                equations.append(dict(node, graph=number))
                for each in equation.inputs if node["code"] else ():
                    if not each.is_literal and each.value is not None and each.name not in values:
                        value = np.asarray(each.value, each.aval.dtype)
                        if value.nbytes <= room:
                            values[each.name], room = value, room - value.nbytes
        return equations, values

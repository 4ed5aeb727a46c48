"""A jaxpr as a flat list of equations, and each equation as a line of Python that needs only JAX."""

from __future__ import annotations

import enum
import functools
import itertools
import math
import re
import sys
from typing import Any, Iterator

import numpy as np

from ..dtypes import BEYOND_NUMPY
from . import places
from .arguments import Opaque, dtype_name

SCOPE = "harness_call_"
LOOPS = {"scan": ("jaxpr",), "while": ("cond_jaxpr", "body_jaxpr"), "cond": ("branches",)}
# These only call their jaxpr, once the derivatives have been taken.
_CALLS = re.compile(
    r"p?jit|xla_call|(closed|core)_call|custom_(jvp|vjp|vmap)_call(_jaxpr)?|remat2?|checkpoint"
)
_NAMES = itertools.count()


class Variable:
    """A value in a jaxpr: its abstract type, its name in generated code, and its contents if known."""

    def __init__(self, aval: Any, value: Any = None) -> None:
        self.name = f"v{next(_NAMES)}"
        self.aval = aval
        self.value = value
        # A number that is written in the program.
        self.is_literal = False

    def described(self) -> dict[str, Any]:
        """Raises Opaque."""
        if not isinstance(getattr(self.aval, "dtype", None), np.dtype):
            raise Opaque
        return {"shape": list(self.aval.shape), "dtype": dtype_name(self.aval.dtype, True)}


class Equation:
    """One application of a JAX primitive, with its inputs and its place in the script."""

    def __init__(self, eqn: Any, inputs: list[Variable], call: int | None, place: tuple[str, int]) -> None:
        """`call` is the number of the call that it is a part of."""
        self.primitive, self.params, self.inputs, self.call, self.place = (
            eqn.primitive,
            eqn.params,
            inputs,
            call,
            place,
        )
        self.outputs = [Variable(var.aval) for var in eqn.outvars]
        self.name: str = eqn.primitive.name
        self.bodies = [
            Graph(body, call, place)
            for key in LOOPS.get(self.name, ())
            for body in (eqn.params[key] if isinstance(eqn.params[key], tuple) else [eqn.params[key]])
        ]

    def bind(self, values: list[Any]) -> list[Any]:
        found = self.primitive.get_bind_params(self.params)
        functions, params = found if isinstance(found, tuple) else ((), found)
        result = self.primitive.bind(*functions, *values, **params)
        return list(result) if self.primitive.multiple_results else [result]


def call_in(scope: Any) -> int | None:
    found = re.search(SCOPE + r"(\d+)", str(scope))
    return int(found[1]) if found else None


def place_of(traceback: Any) -> tuple[str, int]:
    return places.nearest((frame.file_name, frame.line_num) for frame in getattr(traceback, "frames", ()))


class Graph:
    """Nested calls are inlined. A loop or a branch has graphs of its own."""

    def __init__(self, jaxpr: Any, call: int | None, place: tuple[str, int]) -> None:
        self.equations: list[Equation] = []
        self.inputs = [Variable(var.aval) for var in getattr(jaxpr, "jaxpr", jaxpr).invars]
        self.outputs = self._inline(jaxpr, self.inputs, call, place)

    def _inline(
        self, closed: Any, inputs: list[Variable], call: int | None, place: tuple[str, int]
    ) -> list[Variable]:
        jaxpr = getattr(closed, "jaxpr", closed)
        known = dict(zip(jaxpr.invars, inputs))
        known.update(
            (var, Variable(var.aval, x)) for var, x in zip(jaxpr.constvars, getattr(closed, "consts", ()))
        )

        def read(var: Any) -> Variable:
            if not hasattr(var, "val"):
                return known[var]
            literal = Variable(var.aval, var.val)
            literal.is_literal = not np.ndim(var.val)
            return literal

        for eqn in jaxpr.eqns:
            given = [read(var) for var in eqn.invars]
            # JAX traces its own functions once, so what is inside a call may bear the lines of another.
            own = call_in(eqn.source_info.name_stack) if call is None else call
            where = place_of(eqn.source_info.traceback) if call is None else place
            where = where if where[0] else place
            inner = next(
                (eqn.params[key] for key in ("jaxpr", "call_jaxpr", "fun_jaxpr") if key in eqn.params), None
            )
            if inner is not None and _CALLS.fullmatch(eqn.primitive.name):
                made = self._inline(inner, given, own, where)
            else:
                self.equations.append(Equation(eqn, given, own, where))
                made = self.equations[-1].outputs
            known.update(zip(eqn.outvars, made))
        return [read(var) for var in jaxpr.outvars]

    def nested(self) -> Iterator[Graph]:
        yield self
        for equation in self.equations:
            for body in equation.bodies:
                yield from body.nested()


@functools.lru_cache(maxsize=None)
def _module_with(thing: Any, name: str) -> str:
    """Where the backend has it, in a public module if there is one."""
    modules = [
        key
        for key, module in list(sys.modules.items())
        if getattr(module, "__dict__", {}).get(name) is thing
        and places.owner(getattr(module, "__file__", None) or "") == "backend"
        and not places.is_ours(module.__file__ or "")
    ]
    return min(modules, key=lambda key: ("._" in key, not key.startswith("jax.lax"), len(key)), default="")


class Writer:
    """Writes one equation. Raises Opaque at what cannot be written, such as a callback."""

    def __init__(self) -> None:
        self.imports = {"import jax", "import numpy as np"}

    def _named(self, thing: Any, name: str) -> str:
        if not (module := _module_with(thing, name)):
            raise Opaque
        self.imports.add(f"import {module}")
        return f"{module}.{name}"

    def _primitive(self, primitive: Any) -> str:
        for name in (primitive.name.replace("-", "_") + "_p", "linear_solve_p", "add_jaxvals_p"):
            try:
                return self._named(primitive, name)
            except Opaque:
                continue
        raise Opaque

    def _dtype(self, dtype: Any) -> str:
        name = dtype_name(np.dtype(dtype), True)
        return f"np.dtype(jax.numpy.{name})" if name in BEYOND_NUMPY else f"np.dtype({name!r})"

    def _number(self, value: Any) -> str:
        if isinstance(value, complex):
            return f"complex({self._number(value.real)}, {self._number(value.imag)})"
        return repr(value) if math.isfinite(value) else f"float('{value}')"

    def _param(self, value: Any, lines: list[str]) -> str:
        if isinstance(value, enum.Enum) or hasattr(type(value), "__members__"):
            return f"{self._named(type(value), type(value).__name__)}.{value.name}"
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, str):
            return repr(value)
        if isinstance(value, (int, float, complex)):
            return self._number(value)
        if isinstance(value, np.dtype):
            return self._dtype(value)
        if isinstance(value, (tuple, list, frozenset)):
            items = [self._param(item, lines) for item in value]
            if hasattr(value, "_fields"):
                return f"{self._named(type(value), type(value).__name__)}({', '.join(items)})"
            listed = f"({', '.join(items)}{',' * (len(items) == 1)})"
            return f"frozenset({listed})" if isinstance(value, frozenset) else listed
        if "Sharding" in type(value).__name__:
            return "None"
        if hasattr(value, "eqns"):
            return self._function(value, lines)
        raise Opaque

    def _function(self, jaxpr: Any, lines: list[str]) -> str:
        graph, name = Graph(jaxpr, None, ("", 0)), f"body{next(_NAMES)}"
        body = [
            line
            for equation in graph.equations
            if equation.outputs
            for line in self.lines(equation, whole=True)
        ]
        body.append(f"return [{', '.join(self._operand(each, whole=True) for each in graph.outputs)}]")
        lines += [
            f"def {name}({', '.join(each.name for each in graph.inputs)}):",
            *(f"    {line}" for line in body),
        ]
        likes = [
            f"jax.ShapeDtypeStruct({each.aval.shape}, {self._dtype(each.aval.dtype)})"
            for each in graph.inputs
        ]
        return f"jax.make_jaxpr({name})({', '.join(likes)}){'' if hasattr(jaxpr, 'consts') else '.jaxpr'}"

    def _operand(self, variable: Variable, *, whole: bool) -> str:
        """Within a `whole` function there is no way to pass a constant array in."""
        variable.described()
        if variable.is_literal:
            number = self._number(np.asarray(variable.value).astype(variable.aval.dtype).item())
            return f"np.array({number}, {self._dtype(variable.aval.dtype)})"
        if whole and variable.value is not None:
            raise Opaque
        return variable.name

    def lines(self, equation: Equation, *, whole: bool = False) -> list[str]:
        lines: list[str] = []
        arguments = [self._operand(each, whole=whole) for each in equation.inputs]
        arguments += [f"{key}={self._param(value, lines)}" for key, value in equation.params.items()]
        names = ", ".join(each.name for each in equation.outputs)
        target = f"[{names}]" if equation.primitive.multiple_results else names
        return [*lines, f"{target} = {self._primitive(equation.primitive)}.bind({', '.join(arguments)})"]

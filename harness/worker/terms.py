"""Evaluates a case's calls. An argument is a *term*: JSON, with a one-key object for what JSON lacks."""

from __future__ import annotations

import collections
import dataclasses
import functools
import importlib.util
import inspect
import sys
import types
from typing import Any, Callable, Sequence

import numpy as np

from .dtypes import dtype_named

# A name that starts with one of these is as under `jax`, and any other as under the array namespace.
_JAX_MODULES = ("lax", "nn", "scipy", "random", "ops", "image")
# The last call of a chain that has several results. It gives a list of its arguments.
COLLECT = "collect"


class MissingFunction(NotImplementedError):
    """The namespace has no such function, or none with that parameter."""


@dataclasses.dataclass(eq=False)
class _Body:
    """An argument that is a function, as `scan` takes. Its result is a term of its parameters and inputs."""

    names: list[str]
    term: Any
    inputs: Sequence[Any]
    results: Sequence[Any]
    namespace: Any
    # The parameters of the bodies around it.
    outer: dict[str, Any]

    def __call__(self, *given: Any) -> Any:
        parameters = {**self.outer, **dict(zip(self.names, given))}
        return value_of(self.term, self.inputs, self.results, self.namespace, parameters)

    def with_functions(self, functions: dict[str, Any]) -> _Body:
        """For a reference: the body, with these for the names that NumPy lacks, such as `lax.cond`."""
        return dataclasses.replace(self, outer={**functions, **self.outer})


def _record(namespace: Any, name: str, fields: dict[str, Any]) -> Any:
    """NumPy has no such type, so a reference gets a named tuple with the same fields."""
    kind = collections.namedtuple("Record", list(fields)) if namespace is np else _function(namespace, name)
    return kind(**fields)


def value_of(
    term: Any,
    inputs: Sequence[Any],
    results: Sequence[Any] = (),
    namespace: Any = np,
    parameters: dict[str, Any] | None = None,
) -> Any:
    """`parameters` are those of the bodies that the term lies in."""

    def inner(item: Any) -> Any:
        return value_of(item, inputs, results, namespace, parameters)

    def function(name: str) -> Any:
        """NumPy has nothing for a function of JAX's own, so a reference gets its name."""
        if parameters and "." in name and name in parameters:
            return parameters[name]
        return name if namespace is np and jax_module_of(name) else _function(namespace, name)

    def call(name: str, args: list[Any]) -> Any:
        """Where a reference has no such function, the call's first argument stands for its result."""
        called = function(name)
        return next(iter(args), None) if isinstance(called, str) else called(*args)

    if isinstance(term, list):
        return [inner(item) for item in term]
    if not isinstance(term, dict):
        return term
    ((tag, body),) = term.items()
    readers: dict[str, Callable[[Any], Any]] = {
        "input": inputs.__getitem__,
        "result": results.__getitem__,
        "tuple": lambda items: tuple(inner(items)),
        "slice": lambda parts: slice(*parts),
        "ellipsis": lambda _: Ellipsis,
        "dtype": dtype_named,
        "float": float,
        "complex": complex,
        "function": function,
        "namespace": lambda _: namespace,
        "record": lambda parts: _record(namespace, parts[0], dict(inner(parts[1]))),
        "body": lambda parts: _Body(parts[0], parts[1], inputs, results, namespace, parameters or {}),
        "parameter": (parameters or {}).__getitem__,
        "call": lambda parts: call(parts[0], inner(parts[1])),
    }
    return readers[tag](body)


@functools.lru_cache(maxsize=None)
def _module(path: str) -> Any:
    spec = importlib.util.spec_from_file_location(f"_harness_spec_code_{len(sys.modules)}", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@functools.lru_cache(maxsize=None)
def _program(source: str) -> Any:
    """A program's file, which its call carries."""
    module = types.ModuleType(f"_harness_program_{len(sys.modules)}")
    sys.modules[module.__name__] = module
    exec(compile(source, "<program>", "exec", dont_inherit=True), vars(module))
    return module


def function_in_file(reference: str) -> Callable[..., Any]:
    path, _, name = reference.rpartition(":")
    return getattr(_module(path), name)


def _attribute(owner: Any, name: str) -> Any:
    try:
        return functools.reduce(getattr, name.split("."), owner)
    except AttributeError:
        raise MissingFunction(f"there is no {name}") from None


def jax_module_of(name: str) -> str:
    """For a function outside the array namespace, such as `lax.top_k`, its first part. Otherwise nothing."""
    module, dot, _ = name.partition(".")
    return module if dot and module in _JAX_MODULES else ""


def _function(namespace: Any, name: str) -> Any:
    if ":" in name:
        return function_in_file(name)
    if name == COLLECT:
        return lambda *results: list(results)
    if name == "getitem":
        return lambda array, key: array[key]
    if name.startswith("at."):
        return lambda array, key, *args, **options: _called(
            _attribute(_attribute(array, "at")[key], name[3:]), args, options
        )
    if namespace is np and jax_module_of(name) == "scipy":
        owner, _, name = name.rpartition(".")
        return _attribute(importlib.import_module(owner), name)
    if (module := jax_module_of(name)) and not hasattr(namespace, module):
        return _attribute(sys.modules.get("jax"), name)
    return _attribute(namespace, name)


def _as_written(value: Any, spell: Callable[[str], Any] | None) -> Any:
    """A dtype as programs and reproducers spell it, which a library may treat differently."""
    if not isinstance(value, np.dtype):
        return value
    if spell is None:
        return bool if value.kind == "b" else value.type
    try:
        return spell(value.name)
    except AttributeError:
        raise MissingFunction(f"there is no dtype {value.name}") from None


def _called(function: Any, args: Sequence[Any], options: dict[str, Any]) -> Any:
    try:
        return function(*args, **options)
    except Exception:
        # A decorator such as `jit` may trip over a keyword before the function can refuse it.
        _require_keywords(function, options)
        raise


def _require_keywords(function: Any, options: dict[str, Any]) -> None:
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return
    lacking = [name for name in options if name not in parameters]
    if lacking and all(each.kind != each.VAR_KEYWORD for each in parameters.values()):
        raise MissingFunction(f"there is no parameter {lacking[0]}") from None


class _Slot:
    """Stands for an array, by its place among the inputs and then the results."""

    def __init__(self, place: int) -> None:
        self.place = place


@dataclasses.dataclass
class _Nested:
    """An argument that is itself a call, and so is made only when the inputs are there."""

    term: Any
    namespace: Any
    # How many inputs there are.
    arity: int


def _filled(value: Any, arrays: Sequence[Any]) -> Any:
    if isinstance(value, _Nested):
        return value_of(value.term, arrays, arrays[value.arity :], value.namespace)
    if isinstance(value, _Body):
        return dataclasses.replace(value, inputs=arrays, results=arrays[len(value.inputs) :])
    if type(value) in (list, tuple):
        return type(value)([_filled(item, arrays) for item in value])
    return arrays[value.place] if isinstance(value, _Slot) else value


def function_of(
    namespace: Any, calls: Sequence[dict[str, Any]], arity: int, spell: Callable[[str], Any] | None = None
) -> Callable[[Sequence[Any]], Any]:
    """A function of the inputs that makes each call in turn, and returns the last one's result.

    Names and terms are resolved here, since torch.compile would have to trace that too. `spell` gives the
    library's own dtypes.
    """
    slots = [_Slot(place) for place in range(arity + len(calls))]
    steps = []
    for call in calls:
        values = [
            _Nested(term, namespace, arity)
            if isinstance(term, dict) and "call" in term
            else value_of(term, slots[:arity], slots[arity:], namespace)
            for term in call["args"].values()
        ]
        if ":" not in call["function"]:
            values = [_as_written(value, spell) for value in values]
        function = _function(_program(call["source"]) if call["source"] else namespace, call["function"])
        steps.append((function, values, call["positional"], list(call["args"]), call["in_place"]))

    def f(inputs: Sequence[Any]) -> Any:
        arrays = list(inputs)
        for function, values, split, names, in_place in steps:
            given = _filled(values, arrays)
            result = _called(function, given[:split], dict(zip(names[split:], given[split:])))
            arrays.append(given[0] if result is None and in_place else result)
        return arrays[-1]

    return f


def evaluate(namespace: Any, calls: Sequence[dict[str, Any]], inputs: Sequence[Any]) -> Any:
    return function_of(namespace, calls, len(inputs))(inputs)


def leaves(result: Any) -> list[Any]:
    if isinstance(result, (tuple, list)):
        return [leaf for item in result for leaf in leaves(item)]
    return [result]


def mapped(function: Callable[[Any], Any], result: Any) -> Any:
    return [mapped(function, x) for x in result] if isinstance(result, (tuple, list)) else function(result)


def form_of(result: Any) -> str:
    if not isinstance(result, (tuple, list)):
        return "one array"
    nested = any(isinstance(item, (tuple, list)) for item in result)
    return f"{len(leaves(result))} {'nested ' * nested}arrays"

"""Evaluates a case's calls. An argument is a *term*: JSON, with a one-key object for what JSON lacks."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from .protocol import dtype_named


class MissingFunction(NotImplementedError):
    """The namespace has no such function."""


def value_of(term: Any, inputs: Sequence[Any], results: Sequence[Any] = ()) -> Any:
    if isinstance(term, list):
        return [value_of(item, inputs, results) for item in term]
    if not isinstance(term, dict):
        return term
    ((tag, body),) = term.items()
    readers: dict[str, Callable[[Any], Any]] = {
        "input": inputs.__getitem__,
        "result": results.__getitem__,
        "tuple": lambda items: tuple(value_of(items, inputs, results)),
        "slice": lambda parts: slice(*parts),
        "ellipsis": lambda _: Ellipsis,
        "dtype": dtype_named,
        "float": float,
    }
    return readers[tag](body)


def _function(namespace: Any, name: str) -> Any:
    if name == "getitem":
        return lambda array, key: array[key]
    for part in name.split("."):
        try:
            namespace = getattr(namespace, part)
        except AttributeError:
            raise MissingFunction(f"there is no {name}") from None
    return namespace


def evaluate(namespace: Any, calls: Sequence[dict[str, Any]], inputs: Sequence[Any]) -> Any:
    """Make each call in turn, and return the last one's result."""
    results: list[Any] = []
    for call in calls:
        named = [(name, value_of(term, inputs, results)) for name, term in call["args"].items()]
        split = call["positional"]
        function = _function(namespace, call["function"])
        results.append(function(*(value for _, value in named[:split]), **dict(named[split:])))
    return results[-1]

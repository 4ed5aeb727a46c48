"""Tells the harness of each module that JAX hands to a compiler, before the compiler can die of it.

JAX has no public hook for this, so methods of its private classes are wrapped. A release that has none of
them runs as usual, and nothing is known of its modules.
"""

from __future__ import annotations

import contextlib
import functools
import sys
from typing import Any, Callable, Iterator, Sequence

import numpy as np

# Sends a notice ahead of the reply: its kind, and its arrays.
Tell = Callable[[str, Sequence[Any]], None]

# By module and class, newest JAX first: the methods through which a lowered module reaches a compiler.
_HANDING_OVER = {
    ("jax._src.interpreters.pxla", "MeshComputation"): ("compile", "stablehlo"),
    ("jax._src.dispatch", "XlaComputation"): ("compile",),
}
# Only a module that is to be run again needs its constants.
_LARGEST_CONSTANT = 16
# Who is listening, and whether they want whole modules and their inputs.
_listeners: list[tuple[Tell, bool]] = []


def as_array(text: str) -> Any:
    """Notices and results are arrays."""
    return np.frombuffer(text.encode(), np.uint8)


def as_text(array: Any) -> str:
    return str(array.tobytes().decode())


def generic_form(module: Any, *, is_whole: bool) -> Any:
    limit = None if is_whole else _LARGEST_CONSTANT
    return as_array(module.operation.get_asm(print_generic_op_form=True, large_elements_limit=limit))


def _tell_module(computation: Any, *_: Any) -> None:
    tell, is_whole = _listeners[-1]
    # Old JAX makes no module for a function that only returns its arguments.
    if hasattr(computation._hlo, "operation"):
        tell("module", [generic_form(computation._hlo, is_whole=is_whole)])


def _tell_inputs(execution: Any, *inputs: Any) -> None:
    tell, is_whole = _listeners[-1]
    if is_whole:
        used = [x for i, x in enumerate(inputs) if i in execution.kept_var_idx]
        tell("inputs", [np.asarray(x, sys.modules["jax"].dtypes.result_type(x)) for x in used])


def _precede(module: str, owner: str, method: str, first: Callable[..., None]) -> None:
    kind = getattr(sys.modules.get(module), owner, None)
    if (original := getattr(kind, method, None)) is None:
        return

    @functools.wraps(original)
    def preceded(*args: Any, **options: Any) -> Any:
        if _listeners:
            first(*args)
        return original(*args, **options)

    setattr(kind, method, preceded)


@functools.lru_cache(maxsize=None)
def _install() -> None:
    """After the backend's import, so that a module is seen before any patch of the backend's own has it."""
    for (module, owner), methods in _HANDING_OVER.items():
        for method in methods:
            _precede(module, owner, method, _tell_module)
    _precede("jax._src.interpreters.pxla", "ExecuteReplicated", "__call__", _tell_inputs)


def forget_fast_paths() -> None:
    """Have each compiled function's next call go through Python, where it is seen. Nothing compiles anew."""
    extension = sys.modules.get("jaxlib._jax") or sys.modules.get("jaxlib.xla_extension")
    getattr(getattr(extension, "PjitFunctionCache", None), "clear_all", lambda: None)()


@contextlib.contextmanager
def told_to(tell: Tell, *, is_whole: bool = False) -> Iterator[None]:
    _install()
    _listeners.append((tell, is_whole))
    try:
        yield
    finally:
        _listeners.pop()

"""The transforms that a case's function may be under.

Each is written once, against `Tools`. A worker's tools are functions, so `apply` makes the transformed
function. A reproducer's tools write their calls down, so the same `apply` gives its source.
"""

from __future__ import annotations

import functools
from typing import Any, Sequence

from . import compilers, derivatives, meters


class Tools:
    """What a backend makes transforms of."""

    def __init__(self, jax: Any, adapter: Any, put: Any, get: Any) -> None:
        # None for a library with arrays of its own.
        self.jax = jax
        self.put = put
        self.get = get
        self._adapter = adapter
        self._compile_once = compilers.remembering(adapter)

    def hook(self, name: str) -> Any:
        """An adapter's `jit`, `vmap`, `jvp` or `vjp`. With JAX's arrays, it can replace only `jit`."""
        if self.jax and name == "jit" and hasattr(self._adapter, "compile_stablehlo"):
            return functools.partial(compilers.through, self.jax, self._compile_once)
        if self.jax and not (name == "jit" and hasattr(self._adapter, name)):
            return getattr(self.jax, name)
        if not hasattr(self._adapter, name):
            raise NotImplementedError(f"its adapter has no {name}()")
        return getattr(self._adapter, name)

    def helper(self, function: Any) -> Any:
        """A function of the harness's own."""
        return function


class Transform:
    """One layer around a function of the inputs whose places among the case's are `passed`."""

    def __init__(self, request: dict[str, Any], passed: Sequence[int]) -> None:
        derivative = request["derivative"]
        self.axes = tuple(request["lane_axes"][i] for i in passed)
        self.wrt = [passed.index(i) for i in derivative["inputs"]] if derivative else []

    def apply(self, f: Any, tools: Tools) -> Any:
        raise NotImplementedError

    def lanes_in(self, inner: list[int | None]) -> list[int | None]:
        """For the judge: the axis of each result that has the lanes, given those of `f`'s results."""
        return inner


class Jit(Transform):
    """Judged as `f` is."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.hook("jit")(f)


class Vmap(Transform):
    """Judged as a loop over `f`; see harness.checks.lanes."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.hook("vmap")(f, self.axes)

    def lanes_in(self, inner: list[int | None]) -> list[int | None]:
        return [0] * len(inner)


class Jvp(Transform):
    """Gives `f`'s floating results, then their tangents, compiled; see harness.oracle.derivatives."""

    def apply(self, f: Any, tools: Tools) -> Any:
        if tools.jax:
            return tools.helper(derivatives.forward)(tools.jax, f, self.wrt, tools.hook("jit"))
        return tools.helper(derivatives.adapted)(tools.hook("jvp"), True, tools.put, tools.get, f, self.wrt)


class Vjp(Transform):
    """Gives `f`'s floating results, then the inputs' cotangents, compiled; see harness.oracle.derivatives."""

    def apply(self, f: Any, tools: Tools) -> Any:
        if tools.jax:
            return tools.helper(derivatives.reverse)(tools.jax, f, self.wrt, tools.hook("jit"))
        return tools.helper(derivatives.adapted)(tools.hook("vjp"), False, tools.put, tools.get, f, self.wrt)

    def lanes_in(self, inner: list[int | None]) -> list[int | None]:
        return [*inner[: len(inner) - len(self.wrt)], *(self.axes[i] for i in self.wrt)]


class Gradient(Transform):
    """A gradient that is measured, and not judged."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(meters.gradient)(tools.jax, f, self.wrt)


class FirstColumns(Transform):
    """A part of the results, which is measured beside the whole."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(meters.first_columns)(f)


_BY_NAME = {"jit": Jit, "vmap": Vmap, "jvp": Jvp, "vjp": Vjp, "gradient": Gradient, "part": FirstColumns}


def stack_of(request: dict[str, Any], passed: Sequence[int]) -> list[Transform]:
    """The request's transforms, innermost first."""
    return [_BY_NAME[name](request, passed) for name in reversed(request["transforms"])]


def transformed(f: Any, request: dict[str, Any], passed: Sequence[int], tools: Tools) -> Any:
    """`f` under the request's transforms. Call the result with the `passed` inputs and `keywords`."""
    stack = stack_of(request, passed)
    for transform in stack:
        # Another library's compiler need not see through its own vmap.
        if tools.jax or len(stack) == 1 or not isinstance(transform, Jit):
            f = transform.apply(f, tools)
    return f


def keywords(request: dict[str, Any]) -> dict[str, int]:
    """What may change from call to call with no new compile, besides the inputs."""
    return {"seed": int(request["derivative"]["seed"])} if request["derivative"] else {}

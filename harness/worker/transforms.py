"""The transforms that a case's function may be under.

Each is written once, against `Tools`. A worker's tools are functions, so `apply` makes the transformed
function. A reproducer's tools write their calls down, so the same `apply` gives its source.
"""

from __future__ import annotations

import functools
from typing import Any, Sequence

from . import compilers, derivatives, meters, sharding, stacks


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


def uncompiled(f: Any) -> Any:
    return f


class Transform:
    """One layer around a function of the inputs whose places among the case's are `passed`."""

    def __init__(self, request: dict[str, Any], passed: Sequence[int]) -> None:
        derivative = request["derivative"]
        self.request = request
        self.passed = passed
        self.is_eager = "eager" in request["transforms"]
        self.axes = tuple(request["lane_axes"][i] for i in passed)
        self.wrt = [passed.index(i) for i in derivative["inputs"]] if derivative else []

    def apply(self, f: Any, tools: Tools) -> Any:
        raise NotImplementedError

    def jit(self, tools: Tools) -> Any:
        return tools.helper(uncompiled) if self.is_eager else tools.hook("jit")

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


class NestedVmap(Vmap):
    """Two of them, which together stand for one loop."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(stacks.nested_vmap)(tools.jax, f, self.axes)


class CrossedVmap(Vmap):
    """Two of them, each over inputs of its own."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(stacks.crossed_vmap)(tools.jax, f, self.axes)


class Scan(Vmap):
    """A loop that the compiler sees."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(sharding.in_scan)(tools.jax, f)


class WhileLoop(Vmap):
    """The same, with a condition."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(sharding.in_while_loop)(tools.jax, f)


class Checkpoint(Transform):
    """A gradient around it computes `f` again."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.hook("checkpoint")(f)


class Jvp(Transform):
    """Gives `f`'s floating results, then their tangents, compiled; see harness.oracle.derivatives."""

    def apply(self, f: Any, tools: Tools) -> Any:
        if tools.jax:
            return tools.helper(derivatives.forward)(tools.jax, f, self.wrt, self.jit(tools))
        return tools.helper(derivatives.adapted)(tools.hook("jvp"), True, tools.put, tools.get, f, self.wrt)


class Vjp(Transform):
    """Gives `f`'s floating results, then the inputs' cotangents, compiled; see harness.oracle.derivatives."""

    def apply(self, f: Any, tools: Tools) -> Any:
        if tools.jax:
            return tools.helper(derivatives.reverse)(tools.jax, f, self.wrt, self.jit(tools))
        return tools.helper(derivatives.adapted)(tools.hook("vjp"), False, tools.put, tools.get, f, self.wrt)

    def lanes_in(self, inner: list[int | None]) -> list[int | None]:
        return [*inner[: len(inner) - len(self.wrt)], *(self.axes[i] for i in self.wrt)]


class Derivatives(Transform):
    """A derivative with vmap or another derivative around it; see harness.oracle.second_derivatives."""

    def apply(self, f: Any, tools: Tools) -> Any:
        names = self.request["transforms"]
        ways = [name for name in reversed(names) if name in ("jvp", "vjp")]
        lanes = self.request["lanes"] if names[0] == "vmap" else 0
        return tools.helper(stacks.derivatives)(
            tools.jax, f, self.wrt, ways, self.axes, lanes, self.jit(tools)
        )

    def lanes_in(self, inner: list[int | None]) -> list[int | None]:
        return [0] * len(inner)


class Sharded(Transform):
    """Judged as `f` is. Under shard_map, `f`'s reference has the arrays of all devices at once."""

    def apply(self, f: Any, tools: Tools) -> Any:
        jax, given = tools.jax, self.request["sharding"]
        mesh = tools.helper(sharding.mesh_of)(jax, tuple(given["mesh"]))
        specs = [given["inputs"][i] for i in self.passed]
        if given["how"] == "manual":
            # JAX cannot follow which values vary across devices through groups of them.
            is_checked = "axis_index_groups" not in self.request["calls"][-1]["args"]
            f = tools.helper(sharding.on_each_device)(jax, f, mesh, int(0 in self.axes), is_checked)
        if given["how"] == "constrained":
            f = tools.helper(sharding.constrained)(jax, f, mesh, specs)
            specs = [None if spec is None else () for spec in specs]
        if (first := given["results"]) is not None:
            f = tools.helper(sharding.with_results_split)(jax, f, mesh, None if first < 0 else first)
        return tools.helper(sharding.on_mesh)(jax, f if self.is_eager else tools.hook("jit")(f), mesh, specs)


class Gradient(Transform):
    """A gradient that is measured, and not judged."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(meters.gradient)(tools.jax, f, self.wrt)


class FirstColumns(Transform):
    """A part of the results, which is measured beside the whole."""

    def apply(self, f: Any, tools: Tools) -> Any:
        return tools.helper(meters.first_columns)(f)


_BY_NAME = {
    "jit": Jit,
    "vmap": Vmap,
    "nested vmap": NestedVmap,
    "crossed vmap": CrossedVmap,
    "scan": Scan,
    "while loop": WhileLoop,
    "checkpoint": Checkpoint,
    "jvp": Jvp,
    "vjp": Vjp,
    "derivatives": Derivatives,
    "sharding": Sharded,
    "shard_map": Sharded,
    "gradient": Gradient,
    "part": FirstColumns,
}


def stack_of(request: dict[str, Any], passed: Sequence[int]) -> list[Transform]:
    """The request's transforms, innermost first."""
    names = [name for name in request["transforms"] if name != "eager"]
    innermost = max((k for k, name in enumerate(names) if name in ("jvp", "vjp")), default=0)
    # What is around a derivative takes its weights too, so they are all one layer.
    names = ["derivatives", *names[innermost + 1 :]] if innermost else names
    return [_BY_NAME[name](request, passed) for name in reversed(names)]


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
    if request["sharding"]:
        return {"replica": int(request["sharding"]["replica"])}
    return {"seed": int(request["derivative"]["seed"])} if request["derivative"] else {}

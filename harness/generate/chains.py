"""Builds a chain's case. Each step's arguments come from its op's own makers, for the shape that reaches it.

Any steps build a valid case: one that does not fit its value is passed over, as is one that nothing reads.
"""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from harness.core import chains, dtypes
from harness.core.case import Call, Case, Data, tags
from harness.core.chains import Source
from harness.core.errors import UsageError
from harness.core.functions import absolute
from harness.core.modes import PLAIN_MODES
from harness.core.recipe import Recipe, Step
from harness.generate.shapes import Shape, conform
from harness.generate.transforms import transformed
from harness.generate.values import with_values
from harness.spec.op import MAX_RANK, ChainSpec, LinkSpec, OpSpec
from harness.worker.terms import COLLECT, evaluate

# Builds one call of a link, as a case of its own.
OneCall = Callable[[OpSpec, Recipe], Case]

# No result is larger than this many times the first input, unless it is tiny.
_MOST_GROWTH = 4
_TINY = 512
# A constant is a part of the module's text.
_LARGEST_CONSTANT = 2**14


@dataclass(frozen=True)
class Value:
    """An array in a chain: an input, or the result of one of its calls."""

    source: Source
    shape: Shape
    dtype: str


@lru_cache(maxsize=256)
def _shape_of(call: str, inputs: tuple[tuple[Shape, str], ...]) -> Shape:
    zeros = [np.broadcast_to(np.zeros((), dtype), shape) for shape, dtype in inputs]
    with np.errstate(all="ignore"):
        result = evaluate(np, [json.loads(call)], zeros)
    if not isinstance(result, np.ndarray | np.generic):
        raise TypeError("it does not return one array")
    return tuple(result.shape)


def _result_shape(spec: LinkSpec, alone: Case, shapes: list[Shape], taken: Shape) -> Shape:
    if spec.link.kind == "elementwise":
        return tuple(np.broadcast_shapes(*shapes))
    if spec.link.kind in ("update", "loop"):
        return taken
    call = (
        replace(alone.call, function=absolute(spec.reference))
        if spec.is_jax_only and spec.reference
        else alone.call
    )
    kinds = ["float32" if data.operand else data.dtype for data in alone.inputs]
    try:
        return _shape_of(json.dumps(vars(call)), tuple(zip(shapes, kinds, strict=True)))
    except Exception as error:
        raise UsageError(f"the link for {spec.name} makes a call that cannot be chained: {error}") from error


def _result_dtype(spec: LinkSpec, call: Call, dtype: str) -> str:
    """What later operands are given. The oracle works out the dtype that is really due."""
    for tag, name in tags(list(call.args.values())):
        if tag == "dtype":
            return str(name)
    if spec.link.gives != "same":
        return "bool" if spec.link.gives == "bool" else dtypes.real_of(dtype)
    rule = spec.result[0]
    if rule == "index" or (dtype == "bool" and rule in ("accumulated", "cumulative", "numeric")):
        return "int32"
    if dtypes.is_inexact(dtype) or rule not in ("inexact", "accumulated"):
        return dtype
    bits = "64" if dtype in dtypes.NEED_X64 else "32"
    return ("float" if rule == "inexact" else "uint" if dtype in dtypes.UNSIGNED else "int") + bits


def takes_mask(spec: LinkSpec) -> bool:
    """Whether the chain's value is the link's mask, and not an operand."""
    return spec.is_mask(spec.link.takes or "")


def _may_join(data: Data) -> bool:
    return data.operand and (data.weak or not data.static)


def _stretches_to(shape: Shape, whole: Shape) -> bool:
    return len(shape) <= len(whole) and all(
        n in (1, m) for n, m in zip(shape[::-1], whole[::-1], strict=False)
    )


class Graph:
    """Builds a chain's calls from its recipe's steps, and tracks the shape and dtype of each result."""

    def __init__(self, spec: ChainSpec, recipe: Recipe, one_call: OneCall) -> None:
        self._links = spec.links
        self._recipe = recipe
        self._one_call = one_call
        self._inputs = [Data("x", conform(recipe.shape, spec.shapes), recipe.dtype)]
        self._calls: list[Call] = []
        self._values = [Value(("input", 0), self._inputs[0].shape, recipe.dtype)]
        # For each step, the value that it starts from.
        self.starts: list[Value] = []
        # For each step, the step that made that value; None for the first input.
        self.origins: list[int | None] = []
        self._recipes: list[tuple[str, Recipe]] = []
        self._returned: list[Source] = []
        # After each step, the latest value and the step that made it. One that does not fit hands on its own.
        latest: list[tuple[Value, int | None]] = [(self._values[0], None)]
        for index, step in enumerate(recipe.steps):
            known = latest if spec.chain.branches else list(dict.fromkeys(latest))
            start, origin = known[max(0, len(known) - 1 - step.back)]
            self.starts.append(start)
            self.origins.append(origin)
            before = len(self._values)
            self._add(step, start)
            passed_over = (start, origin) if spec.chain.branches else latest[-1]
            latest.append((self._values[-1], index) if len(self._values) > before else passed_over)
            if (step.is_returned or index == len(recipe.steps) - 1) and latest[-1][1] is not None:
                self._returned.append(latest[-1][0].source)
        self._returned = sorted(set(self._returned)) or [self._values[-1].source]

    def _add(self, step: Step, value: Value) -> None:
        spec = self._links.get(step.link)
        if spec is None:
            return
        takes = spec.link.takes or next(iter(spec.args))
        is_mask = takes_mask(spec)
        dtype = self._recipe.dtype if is_mask else value.dtype
        fits = dtype in spec.dtypes and conform(value.shape, spec.shapes) == value.shape
        if not fits or (is_mask and value.dtype != "bool"):
            return
        mode = self._recipe.mode
        # Only a loop whose bounds are constant can be differentiated in reverse.
        mode = mode if mode in PLAIN_MODES or (mode, spec.link.kind) == ("grad", "loop") else "jit"
        recipe = Recipe(spec.name, dtype, mode, value.shape, step.picks)
        alone = self._one_call(spec, recipe)
        taken = next((i for i, data in enumerate(alone.inputs) if data.name == takes), None)
        if taken is None:
            raise UsageError(f"the link {step.link} takes {takes!r}, and its call has no such input")
        if alone.inputs[taken].shape != value.shape:
            return
        earlier = {taken: value} | self._joined(step, spec, alone, taken, value)
        shapes = [earlier.get(i, data).shape for i, data in enumerate(alone.inputs)]
        shape = _result_shape(spec, alone, shapes, value.shape)
        if (
            not 0 < math.prod(shape) <= max(_MOST_GROWTH * self._inputs[0].size, _TINY)
            or len(shape) > MAX_RANK
        ):
            return
        sources = [
            earlier[i].source if i in earlier else self._new(d, step) for i, d in enumerate(alone.inputs)
        ]
        if step.swaps and spec.link.kind == "elementwise" and len(sources) == 2:
            sources.reverse()
        self._values.append(
            Value(("result", len(self._calls)), shape, _result_dtype(spec, alone.call, dtype))
        )
        self._calls.append(chains.rewired(alone.call, lambda source: sources[source[1]]))
        self._recipes.append((step.link, recipe))

    def _joined(self, step: Step, spec: LinkSpec, alone: Case, taken: int, value: Value) -> dict[int, Value]:
        """An earlier value in the place of the first other operand, if the step wants one and one fits."""
        other = next((i for i, data in enumerate(alone.inputs) if _may_join(data) and i != taken), None)
        if not step.joins or other is None:
            return {}

        def fits(each: Value) -> bool:
            if spec.link.kind == "elementwise" and len(alone.inputs) == 2:
                return _stretches_to(each.shape, value.shape) or _stretches_to(value.shape, each.shape)
            return each.shape == alone.inputs[other].shape

        # The value itself comes last, as in x * x.
        candidates = [*(each for each in reversed(self._values) if each != value), value]
        fitting = [each for each in candidates if each.dtype == alone.dtype and fits(each)]
        return {other: fitting[min(step.joins, len(fitting)) - 1]} if fitting else {}

    def _new(self, data: Data, step: Step) -> Source:
        is_constant = step.has_constants and data.operand and data.size <= _LARGEST_CONSTANT
        self._inputs.append(replace(data, static=True) if is_constant else data)
        return "input", len(self._inputs) - 1

    def _live(self) -> list[Source]:
        """What the results depend on, in order."""
        live = set(self._returned)
        for index, call in reversed(list(enumerate(self._calls))):
            if ("result", index) in live:
                live.update(chains.reads(call))
        return sorted(live)

    @property
    def recipes(self) -> list[tuple[str, Recipe]]:
        """For each call of the case: its link, and the recipe of that call alone."""
        return [self._recipes[index] for tag, index in self._live() if tag == "result"]

    def _filled(self, data: Data, place: int, recipe: Recipe) -> Data:
        data = replace(data, name=f"x{place}")
        if data.weak or not (data.operand or data.dtype == "bool"):
            return data
        if data.static:
            # A constant that changed with each input would cost a compile each time.
            return with_values(replace(data, seed=place), "exact", [])
        explicit = [(at, text) for which, at, text in recipe.explicit if which == place]
        return with_values(
            replace(data, seed=(recipe.seed + 1_000_003 * place) % 2**32), recipe.values, explicit
        )

    def case(self, recipe: Recipe) -> Case:
        """On the values of `recipe`. If too few steps fit it has one call, which may be only a copy."""
        live = self._live()
        kept = {kind: [index for tag, index in live if tag == kind] for kind in ("input", "result")}
        targets = {(tag, index): (tag, kept[tag].index(index)) for tag, index in live}
        inputs = tuple(self._filled(self._inputs[i], place, recipe) for place, i in enumerate(kept["input"]))
        calls = [chains.rewired(self._calls[index], targets.__getitem__) for index in kept["result"]]
        calls = calls or [Call("copy", {"a": {"input": 0}}, 1)]
        if self._returned[1:]:
            results = {f"r{i}": dict([targets[source]]) for i, source in enumerate(self._returned)}
            calls.append(Call(COLLECT, results, len(results)))
        by_module = recipe.mode == "grad" or not all(self._links[name].link.carry for name, _ in self.recipes)
        case = Case(recipe.op, recipe.dtype, recipe.mode, inputs, tuple(calls), by_module=by_module)
        choices, is_varied = divmod(recipe.transform, 2)
        if case.is_batched and not is_varied:
            # As vmap is mostly used: over a batch of data, with the same weights for all of it.
            return replace(case, inputs=(replace(inputs[0], lanes=recipe.lanes, lane_axis=0), *inputs[1:]))
        return transformed(case, replace(recipe, transform=choices), dtypes.DIFFERENTIATED)

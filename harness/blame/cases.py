"""Makes a case of a recorded call, in the terms of its op's spec where it fits them."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.blame.steps import Step
from harness.core import dtypes
from harness.core.case import Call, Case, Data, Term, tags
from harness.core.dtypes import Array
from harness.core.recipe import Recipe
from harness.generate.arrays import expand, format_number
from harness.generate.build import Space
from harness.spec.op import OpSpec
from harness.worker.terms import value_of

# Small enough to build at once, and with room for any axis or index that a spec picks.
_SAMPLE_SHAPE = (4, 4)


class _Misfit(Exception):
    """The spec does not describe this call."""


@dataclass(frozen=True)
class Template:
    """A call's case, whose inputs have their shapes and dtypes but not yet their values."""

    case: Case
    # For each input, its place among the step's; None for a Python number.
    origins: tuple[int | None, ...]

    def arrays(self, values: list[Array]) -> list[Array]:
        pairs = zip(self.case.inputs, self.origins, strict=True)
        return [expand(data) if origin is None else values[origin] for data, origin in pairs]


def bare_spec(op: str) -> OpSpec:
    """For an op that has no spec, or a call that does not fit it."""
    return OpSpec.model_construct(name=op)


def _sample(spec: OpSpec, options: list[str], library: str) -> Case:
    """A generated call, which shows what the spec makes of each argument."""
    space = Space(spec, spec.dtypes[:1], ("eager",), 64, 64, library)
    return space.build(Recipe(spec.name, spec.dtypes[0], "eager", _SAMPLE_SHAPE, dict.fromkeys(options, 0)))


def _as_written(step: Step) -> tuple[dict[str, Term], int]:
    assert step.args is not None
    names = [*step.parameters, *(f"arg{i}" for i in range(len(step.parameters), len(step.args)))]
    return dict(zip(names, step.args, strict=False)) | step.options, len(step.args)


def _by_spec(step: Step, spec: OpSpec, plain: Case) -> tuple[dict[str, Term], int]:
    assert step.args is not None
    left, options = list(step.args), dict(step.options)
    args: dict[str, Term] = {}
    for place, name in enumerate(spec.args):
        keywords = [key for key in (*step.parameters[place : place + 1], name) if key in options]
        if name not in plain.call.args:
            args |= {f"{name}{i}": term for i, term in enumerate(left)}
            left = []
        elif left or keywords or spec.arguments[name].or_none:
            args[name] = left.pop(0) if left else options.pop(keywords[0]) if keywords else None
        else:
            raise _Misfit
    positional, names = len(args), step.parameters[len(args) : len(step.args)]
    if len(names) < len(left):
        raise _Misfit
    options = dict(zip(names, left, strict=False)) | options
    # None is the default of nearly every option; where a spec says `or_none`, it may not be.
    options = {
        name: term
        for name, term in options.items()
        if term is not None or (name in spec.options and spec.arguments[name].or_none)
    }
    if not set(options) <= set(spec.options):
        raise _Misfit
    return args | options, positional


def _number_dtype(number: complex, x64: bool) -> str:
    if isinstance(number, bool):
        return "bool"
    if not isinstance(number, int):
        single = "complex64" if isinstance(number, complex) else "float32"
        return np.result_type(single, np.float64).name if x64 else single
    for dtype in ("int64", "uint64") if x64 else ("int32", "uint32"):
        low, high = dtypes.integer_range(dtype)
        if low <= number <= high:
            return dtype
    raise _Misfit


class _Inputs:
    def __init__(self, step: Step, sample: Case | None) -> None:
        self.data: list[Data] = []
        self.origins: list[int | None] = []
        self._step = step
        self._sample = sample

    def _model(self, name: str) -> Data | None:
        """The input that the spec has in this argument."""
        if self._sample is None:
            return None
        args = self._sample.call.args
        term = args.get(name, args.get(name.rstrip("0123456789") + "0"))
        return next((self._sample.inputs[body] for tag, body in tags(term) if tag == "input"), None)

    def _add(self, data: Data, origin: int | None) -> Term:
        taken = sum(other.name.rstrip("_") == data.name for other in self.data)
        self.data.append(replace(data, name=data.name + "_" * taken))
        self.origins.append(origin)
        return {"input": len(self.data) - 1}

    def _array(self, name: str, origin: int) -> Term:
        given, model = self._step.inputs[origin], self._model(name)
        data = Data(name, tuple(given["shape"]), given["dtype"], operand=self._sample is None)
        if model:
            kept = ("operand", "static", "sort", "domain", "structure")
            data = replace(data, **{each: getattr(model, each) for each in kept})
        if not data.operand and data.dtype in dtypes.GROUPS["integer"]:
            values = self._step.values[origin] if self._step.has_values else np.zeros(0)
            ends = (values.min(), values.max()) if values.size else (0, 0)
            data = replace(data, fill="integers", params=tuple(map(format_number, ends)))
        return self._add(data, origin)

    def argument(self, name: str, term: Term) -> Term:
        model = self._model(name)
        is_number = isinstance(term, int | float) or any(tag in ("float", "complex") for tag in _keys(term))
        if model and model.operand and is_number:
            number = value_of(term, ())
            dtype, edits = _number_dtype(number, self._step.x64), ((0, format_number(number)),)
            return self._add(Data(name, (), dtype, edits=edits, weak=True, static=True), None)
        return self._within(name, term)

    def _within(self, name: str, term: Term) -> Term:
        if isinstance(term, list):
            return [self._within(name, item) for item in term]
        if "input" in _keys(term):
            return self._array(name, term["input"])
        if "call" in _keys(term):
            return {"call": [term["call"][0], self._within(name, term["call"][1])]}
        return {"tuple": self._within(name, term["tuple"])} if "tuple" in _keys(term) else term


def _keys(term: Term) -> list[str]:
    return list(term) if isinstance(term, dict) else []


def lengths_in(term: Term) -> list[int]:
    """The whole numbers of a shape, or of a lone length."""
    items: Any = term.get("tuple", []) if isinstance(term, dict) else term
    return [
        item for item in (items if isinstance(items, list) else [items]) if type(item) is int and item > 0
    ]


def _dtype(step: Step, inputs: list[Data], args: dict[str, Term]) -> str:
    if arrays := [data for data in inputs if data.operand and not data.weak]:
        return max(arrays, key=lambda data: (dtypes.is_inexact(data.dtype), data.size)).dtype
    if named := [body for tag, body in tags(args.get("dtype")) if tag == "dtype"]:
        return str(named[0])
    if inputs:
        return inputs[0].dtype
    is_whole = step.op == "arange" and all(isinstance(term, int) for term in args.values())
    return ("int" if is_whole or "indices" in step.op else "float") + ("64" if step.x64 else "32")


def _template(
    step: Step, args: dict[str, Term], positional: int, sample: Case | None, spec: OpSpec
) -> Template:
    inputs = _Inputs(step, sample)
    args = {name: inputs.argument(name, term) for name, term in args.items()}
    creates = not any(data.shape for data in inputs.data)
    extent = max((math.prod(lengths_in(term)) for term in list(args.values())[:positional]), default=0)
    case = Case(
        step.op,
        _dtype(step, inputs.data, args),
        "jit" if step.modes else "eager",
        tuple(inputs.data),
        (Call(step.op, args, positional, spec.in_place),),
        extent=extent if creates else 0,
        wide=step.x64,
        judged=sample is not None,
    )
    return Template(case, tuple(inputs.origins))


def template_of(step: Step, spec: OpSpec | None, library: str) -> Template | None:
    """Its case is `judged` only if the call fits the spec. None if the call cannot be made again."""
    if step.args is None or not all(map(str.isidentifier, [*step.op.split("."), *step.options])):
        return None
    # The specs of JAX's own functions make arguments together, which no call of a user's is sure to fit.
    if spec is not None and not spec.is_jax_only:
        try:
            args, positional = _by_spec(step, spec, _sample(spec, [], library))
            return _template(step, args, positional, _sample(spec, list(args)[positional:], library), spec)
        except _Misfit:
            pass
    return _template(step, *_as_written(step), None, bare_spec(step.op))

"""Writes a call of a structural primitive as a case of the spec for it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.yardstick.equations import Applied
from harness.core.case import Call, Case, Data, Term, term_of
from harness.core.dtypes import Array
from harness.spec.op import OpSpec

_MODES = {"CLIP": "clip", "FILL_OR_DROP": "fill", "PROMISE_IN_BOUNDS": "promise_in_bounds"}
_OF_NUMPY = {"add": "add", "mul": "multiply", "max": "maximum", "min": "minimum", "sub": "subtract"}
_GEOMETRY = ("window_dimensions", "window_strides", "padding", "base_dilation", "window_dilation")


def _plain(value: Any) -> Any:
    """A parameter as a term's value."""
    if isinstance(value, np.dtype):
        return {"dtype": value.name}
    if hasattr(value, "_fields"):
        fields = [[name, term_of(_plain(part))] for name, part in value._asdict().items()]
        return {"record": [f"lax.{type(value).__name__}", fields]}
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _body(closed: Any) -> Term:
    """The function of two operands, or of two tuples of them, that a reduction's jaxpr is."""
    jaxpr = getattr(closed, "jaxpr", closed)
    count = len(jaxpr.outvars)
    sides = [{"parameter": side} for side in "ab"]
    given = [{"call": ["getitem", [side, k]]} if count > 1 else side for side in sides for k in range(count)]
    terms: dict[Any, Term] = dict(zip(jaxpr.invars, given, strict=True))
    for equation in jaxpr.eqns:
        operands = [terms[variable] for variable in equation.invars]
        terms[equation.outvars[0]] = {"call": [_OF_NUMPY[equation.primitive.name], operands]}
    results = tuple(terms[variable] for variable in jaxpr.outvars)
    return {"body": [["a", "b"], term_of(results if count > 1 else results[0])]}


def _one_or_all(terms: Sequence[Term]) -> Any:
    return tuple(terms) if len(terms) > 1 else terms[0]


def _identity(operation: str, dtype: np.dtype[Any]) -> Array:
    if operation in ("sum", "add", "mul"):
        return np.array(operation == "mul", dtype)
    ends: tuple[Any, Any] = (False, True) if dtype.kind == "b" else (-np.inf, np.inf)
    ends = (np.iinfo(dtype).min, np.iinfo(dtype).max) if dtype.kind in "iu" else ends
    return np.array(ends[operation == "min"], dtype)


def with_one_answer(applied: Applied) -> Applied:
    """StableHLO leaves open the order of ties in an unstable sort, and how often an initial value is used."""
    if applied.name == "sort":
        params = applied.equation.params | {"is_stable": True}
        return replace(applied, equation=applied.equation.replace(params=params))
    if applied.name not in ("reduce", "reduce_window"):
        return applied
    operands = applied.arrays[: len(applied.arrays) // 2]
    pairs = zip(_operations(applied), operands, strict=True)
    return replace(applied, arrays=[*operands, *(_identity(name, array.dtype) for name, array in pairs)])


def _operations(applied: Applied) -> list[str]:
    body = applied.equation.params.get("jaxpr")
    return [each.primitive.name for each in getattr(body, "jaxpr", body).eqns] if body else []


def _call(name: str, given: dict[str, Any], x: Sequence[Term]) -> tuple[str, list[Any], list[str]]:
    """The function, its arguments by position, and the parameters that are passed by keyword."""
    if name.startswith("scatter"):
        return name.replace("-", "_"), [*x, given["dimension_numbers"]], ["mode"]
    if name.startswith("reduce_window"):
        operation = name.removeprefix("reduce_window_").replace("sum", "add")
        body = _body(given["jaxpr"]) if "jaxpr" in given else {"function": f"lax.{operation}"}
        return "reduce_window", [*x, body, *(given[each] for each in _GEOMETRY[:3])], [*_GEOMETRY[3:]]
    match name:
        case "conv_general_dilated":
            options = ["lhs_dilation", "rhs_dilation", "feature_group_count", "batch_group_count"]
            args = [*x, given["window_strides"], given["padding"]]
            return name, args, [*options, "dimension_numbers", "preferred_element_type"]
        case "dot_general":
            return name, [*x, given["dimension_numbers"]], ["preferred_element_type"]
        case "gather":
            return name, [*x, given["dimension_numbers"], given["slice_sizes"]], ["mode", "fill_value"]
        case "dynamic_slice":
            return name, [x[0], tuple(x[1:]), given["slice_sizes"]], []
        case "dynamic_update_slice":
            return name, [*x[:2], tuple(x[2:])], []
        case "reduce":
            halves = _one_or_all(x[: len(x) // 2]), _one_or_all(x[len(x) // 2 :])
            return name, [*halves, _body(given["jaxpr"]), given["dimensions"]], []
        case "sort":
            return name, [_one_or_all(x)], ["dimension", "num_keys", "is_stable"]
    statics = ("padding_config", "k", "new_dtype", "exponent_bits", "mantissa_bits")
    return name, [*x, *(given[each] for each in statics if each in given)], []


def _is_operand(applied: Applied, place: int) -> bool:
    name, arrays = applied.name, applied.arrays
    if name in ("reduce", "sort"):
        return arrays[place].dtype == arrays[0].dtype
    if name.startswith("scatter") or name == "gather":
        return place != 1
    last = {"dynamic_slice": 0, "dynamic_update_slice": 1, "bitcast_convert_type": -1}
    return place <= last.get(name, place)


def case_of(applied: Applied, specs: Mapping[str, OpSpec]) -> tuple[OpSpec, Case, list[Array]]:
    """The spec is fitted to forms that it never makes: products, and operands of several dtypes."""
    name, arrays = applied.name, list(applied.arrays)
    if name.startswith("reduce_window_"):
        arrays.append(_identity(name.removeprefix("reduce_window_"), arrays[0].dtype))
    if name.startswith("dynamic_"):
        # The primitive clamps a negative start, where the function counts it from the end.
        arrays = [a if _is_operand(applied, i) else a.clip(0) for i, a in enumerate(arrays)]
    given = {key: _plain(value) for key, value in applied.equation.params.items() if value is not None}
    if "mode" in given:
        given["mode"] = _MODES[given["mode"].name]
    if name == "dot_general" and arrays[0].dtype != arrays[1].dtype:
        # The primitive ranks two dtypes in its own way, and not by JAX's lattice.
        given["preferred_element_type"] = _plain(applied.equation.outvars[0].aval.dtype)
    function, args, options = _call(name, given, [{"input": i} for i in range(len(arrays))])
    op = f"lax.{function}"
    terms = dict(zip(specs[op].args, args, strict=True))
    terms |= {key: given[key] for key in options if key in given}
    inputs = tuple(
        Data(f"x{i}", array.shape, array.dtype.name, operand=_is_operand(applied, i))
        for i, array in enumerate(arrays)
    )
    call = Call(op, {key: term_of(value) for key, value in terms.items()}, len(args))
    spec = specs[op]
    if "mul" in _operations(applied):
        spec = spec.model_copy(update={"oracle": specs["lax.scatter_mul"].oracle})
    if name in ("reduce", "sort"):
        own = ["promoted" if data.operand else data.dtype for data in inputs]
        spec = spec.model_copy(update={"result": tuple(own)})
    return spec, Case(op, inputs[0].dtype, "jit", inputs, (call,), wide=True), arrays

"""Writes inputs and calls as Python.

A stored run may be anyone's. The only code that is run here is the harness's own: a user's is quoted.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from harness.core.case import DISTINCT_LANES, Call, Data, Term
from harness.core.functions import is_built_in, load_function
from harness.core.source import enclosed_source, quoted_source
from harness.generate import fills
from harness.generate.arrays import domain_bounds, expand, fills_pairs, parse_number
from harness.oracle.evidence import widened
from harness.worker.dtypes import BEYOND_NUMPY
from harness.worker.terms import COLLECT, jax_module_of

# An input up to this size is spelled out; a larger one is generated.
_SPELLED = 16


@dataclass(frozen=True)
class Namespace:
    """The name under which a reproducer has the backend's functions, such as `jnp`."""

    name: str
    # Whether its adapter has a `dtype` function.
    spells_dtypes: bool = False


def number_code(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(number_code, value))}]"
    if isinstance(value, complex):
        return f"complex({number_code(value.real)}, {number_code(value.imag)})"
    if isinstance(value, float):
        negative_nan = math.isnan(value) and math.copysign(1, value) < 0
        return "-np.nan" if negative_nan else re.sub(r"nan|inf", r"np.\g<0>", repr(value))
    return repr(value)


def dtype_code(name: str) -> str:
    return name if name == "bool" else f"{'jnp' if name in BEYOND_NUMPY else 'np'}.{name}"


def _sorting(variable: str, data: Data) -> list[str]:
    sortable = f"{variable}.astype(np.float32)" if data.dtype in BEYOND_NUMPY else variable
    line = f'{variable} = np.take_along_axis({variable}, np.argsort({sortable}, kind="stable"), -1)'
    return [line] if data.sort and data.shape else []


def _with_users_structure(variable: str, data: Data, helpers: dict[str, str]) -> list[str]:
    lines = input_code(variable, replace(data, structure="", sort=False, weak=False), helpers)
    try:
        source = data.structure_source or enclosed_source(data.structure)
    except (OSError, SyntaxError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        message = (
            f"This needs {data.structure}, which could not be read: {cause}. Run `harness report` beside it."
        )
        return [*lines, f"raise SystemExit({message!r})"]
    name = f"apply_{data.structure.rpartition(':')[2]}"
    helpers[name] = source
    lines.append(f"{variable} = np.asarray({name}({variable})).astype({dtype_code(data.dtype)})")
    return [*lines, *_sorting(variable, data), *([f"{variable} = {variable}.item()"] if data.weak else [])]


def input_code(variable: str, data: Data, helpers: dict[str, str]) -> list[str]:
    """The lines that make an input. Functions that they call are added to `helpers`."""
    dtype = dtype_code(data.dtype)
    if data.size == 0:
        return [f"{variable} = np.zeros({expand(replace(data, structure='')).shape}, {dtype})"]
    has_users_code = bool(data.structure) and not is_built_in(data.structure)
    if has_users_code and data.lane_axis is None:
        return _with_users_structure(variable, data, helpers)
    if data.weak and not has_users_code:
        return [f"{variable} = {number_code(expand(data).item())}"]
    if data.lane_axis is not None and (has_users_code or data.size * data.lanes > _SPELLED):
        helpers["stacked"] = quoted_source(fills.stacked)
        lanes = {f"{variable}_{k}": data.lane(k) for k in range(min(data.lanes, DISTINCT_LANES))}
        lines = [line for name, lane in lanes.items() for line in input_code(name, lane, helpers)]
        return [*lines, f"{variable} = stacked([{', '.join(lanes)}], {data.lanes}, {data.lane_axis})"]
    if data.size <= _SPELLED or len(data.edits) == data.size:
        return [f"{variable} = np.array({number_code(widened(expand(data)).tolist())}, {dtype})"]
    if data.stored:
        return [
            f"{variable} = np.frombuffer(base64.b64decode({data.stored!r}), {dtype}).reshape({data.shape})"
        ]

    def helper(name: str, *args: object) -> str:
        helpers[name] = quoted_source(getattr(fills, name))
        return f"{name}({', '.join(map(str, args))})"

    params = [number_code(parse_number(text)) for text in data.params]
    if data.fill == "constant" and data.domain is None:
        code = f"np.full({data.shape}, {params[0]}, {dtype})"
    else:
        shape = (*data.shape, 2) if fills_pairs(data) else data.shape
        code = helper(data.fill, shape, f"np.random.RandomState({data.seed})", *params)
        if data.domain is not None:
            code = helper("confine", code, *map(number_code, domain_bounds(data)))
        code = helper("as_complex", code, dtype) if fills_pairs(data) else f"{code}.astype({dtype})"
    lines = [f"{variable} = {code}"]
    lines += [f"{variable}.flat[{index}] = {number_code(parse_number(text))}" for index, text in data.edits]
    if data.structure:
        structure = load_function(data.structure)
        helpers[structure.__name__] = quoted_source(structure)
        lines.append(f"{variable} = {structure.__name__}({variable}).astype({dtype})")
    return [*lines, *_sorting(variable, data)]


def term_code(term: Term, inputs: Sequence[str], namespace: Namespace, *, subscript: bool = False) -> str:
    if isinstance(term, list):
        return f"[{', '.join(term_code(item, inputs, namespace) for item in term)}]"
    if not isinstance(term, dict):
        return repr(term)
    ((tag, body),) = term.items()
    match tag:
        case "tuple":
            items = ", ".join(
                term_code(item, inputs, namespace, subscript=subscript) for item in body
            ) + "," * (len(body) == 1)
            return items if subscript and body else f"({items})"
        case "slice" if subscript:
            return ":".join("" if part is None else str(int(part)) for part in body).removesuffix(":")
        case "slice":
            return f"slice{tuple(body)!r}"
        case "input":
            return inputs[body]
        case "result":
            return f"r{int(body)}"
        case "dtype":
            return f"dtype({body!r})" if namespace.spells_dtypes else dtype_code(body)
        case "function":
            return _function_code(body, namespace)
        case "namespace":
            return namespace.name
        case "record":
            fields = ", ".join(f"{name}={term_code(item, inputs, namespace)}" for name, item in body[1])
            return f"{_function_code(body[0], namespace)}({fields})"
        case "body":
            names = (term_code({"parameter": name}, inputs, namespace) for name in body[0])
            return f"lambda {', '.join(names)}: {term_code(body[1], inputs, namespace)}"
        case "parameter":
            return f"{body}_given" if body in inputs else str(body)
        case "call" if body[0] == "getitem":
            return "{}[{}]".format(*(term_code(item, inputs, namespace) for item in body[1]))
        case "call":
            return f"{_function_code(body[0], namespace)}({term_code(body[1], inputs, namespace)[1:-1]})"
        case "complex":
            return number_code(complex(body))
        case "float":
            return number_code(float(body))
    return "..."


def arguments_code(
    call: Call, inputs: Sequence[str], namespace: Namespace, positional: int, skip: int = 0
) -> str:
    codes = [(name, term_code(term, inputs, namespace)) for name, term in call.args.items()]
    return ", ".join(
        [code if i < positional else f"{name}={code}" for i, (name, code) in enumerate(codes)][skip:]
    )


def _function_code(name: str, namespace: Namespace) -> str:
    if not (module := jax_module_of(name)):
        return f"{namespace.name}.{name}"
    if namespace.name == "jnp":
        return f"jax.{name}"
    return f"getattr({namespace.name}, {module!r}, jax.{module}){name.removeprefix(module)}"


def call_code(call: Call, namespace: Namespace, inputs: Sequence[str]) -> str:
    if call.function == COLLECT:
        return f"[{arguments_code(call, inputs, namespace, call.positional)}]"
    if call.function == "getitem" or call.function.startswith("at."):
        array, key = (
            term_code(term, inputs, namespace, subscript=bool(i))
            for i, term in enumerate([*call.args.values()][:2])
        )
        rest = arguments_code(call, inputs, namespace, call.positional, skip=2)
        return (
            f"{array}[{key}]"
            if call.function == "getitem"
            else f"{array}.at[{key}]{call.function[2:]}({rest})"
        )
    function = call.function if call.source else _function_code(call.function, namespace)
    return f"{function}({arguments_code(call, inputs, namespace, call.positional)})"

"""Turns a spec's example into a case."""

from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.case import Call, Case, Data, Term, term_of
from harness.core.text import unknown
from harness.spec.arguments import BaseArray
from harness.spec.fields import DTYPE_SET, FieldError
from harness.spec.op import Example, OpSpec


def as_tuples(value: Any) -> Any:
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value


def _element(value: Any, dtype: str) -> str:
    if dtypes.is_inexact(dtype):
        try:
            number = complex(value) if dtypes.is_complex(dtype) else float(value)
        except (TypeError, ValueError):
            raise ValueError(f"{value!r} is not a {dtype} number, or the rows differ in length") from None
        return "-nan" if str(value).lower() == "-nan" else repr(number)
    low, high = dtypes.integer_range(dtype)
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{value!r} does not fit {dtype}, or the rows differ in length")
    return str(int(value))


def example_case(spec: OpSpec, example: Example, mode: str) -> Case:
    """Raises FieldError, located within the example, if it does not fit the spec."""
    dtype = example.dtype or spec.dtypes[0]
    inputs: list[Data] = []

    def array(name: str, value: Any, of: str, *, operand: bool, static: bool = False) -> Term:
        items = np.array(value, dtype=object)
        edits = tuple(enumerate(_element(item, of) for item in items.flat))
        inputs.append(Data(name, items.shape, of, edits=edits, operand=operand, static=static))
        return {"input": len(inputs) - 1}

    def terms(name: str, value: Any) -> dict[str, Term]:
        argument = spec.arguments[name]
        if value is None:
            return {name: None}
        if isinstance(argument, BaseArray):
            of = {"bool": "bool", "real": dtypes.real_of(dtype)}.get(argument.dtype, dtype)
            flags = {"operand": argument.dtype != "bool", "static": argument.static}
            if argument.kind not in ("pieces", "operands"):
                return {name: array(name, value, of, **flags)}
            if not isinstance(value, list):
                raise ValueError("expected a list of arrays")
            several = {f"{name}{i}": array(f"{name}{i}", item, of, **flags) for i, item in enumerate(value)}
            return several if argument.kind == "operands" else {name: list(several.values())}
        if argument.kind == "indices" or (argument.kind == "function" and isinstance(value, list)):
            return {name: array(name, value, "int32", operand=False)}
        if argument.kind == "dtype":
            return {name: {"dtype": DTYPE_SET.parse(value)[0]}}
        return {name: term_of(as_tuples(value))}

    if dtype not in spec.dtypes:
        raise FieldError(("dtype",), f"{dtype} is not among the dtypes of {spec.name}")
    for name in example.args.keys() - spec.arguments.keys():
        raise FieldError(("args", name), unknown("argument", name, spec.arguments))
    args: dict[str, Term] = {}
    positional = 0
    for name in spec.arguments:
        if name in example.args:
            try:
                args |= terms(name, example.args[name])
            except ValueError as error:
                raise FieldError(("args", name), str(error)) from None
        elif name in spec.args:
            raise FieldError(("args",), f"the argument {name!r} is missing")
        if name in spec.args:
            positional = len(args)
    call = Call(spec.function or spec.name, args, positional, spec.in_place)
    return Case(
        spec.name,
        dtype,
        mode,
        tuple(inputs),
        (call,),
        raises=example.raises,
        writes=spec.lets_write(call.args),
    )

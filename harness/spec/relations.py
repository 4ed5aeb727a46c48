"""Checks that the parts of an op's spec fit together."""

import graphlib
import keyword
import re

from harness.core.text import unknown
from harness.spec.arguments import BaseArray
from harness.spec.examples import example_case
from harness.spec.fields import FieldError
from harness.spec.op import OpSpec
from harness.worker.terms import jax_module_of

_LEAST_RANK = {"matmul_right": 1, "solve_right": 2}
_SUBSCRIPTS = re.compile(r"(\.\.\.)?[a-z]*(,(\.\.\.)?[a-z]*)*(->(\.\.\.)?[a-z]*)?")


def check_relations(spec: OpSpec) -> None:
    """Raises FieldError, located within the spec."""
    if not spec.creates and not any(
        isinstance(argument, BaseArray) or argument.kind == "function" for argument in spec.arguments.values()
    ):
        raise FieldError(("args",), "an op needs an array among its args; give args or a family")
    if not spec.reference and jax_module_of(spec.namesake) not in ("", "scipy"):
        raise FieldError((), f"NumPy and SciPy have no {spec.namesake}, so this op needs a reference")
    if spec.either_order and len(spec.args) < 2:
        raise FieldError(("either_order",), "this needs two args")
    for name in (name for name in spec.writes_if if name not in spec.options):
        raise FieldError(("writes_if", name), unknown("option", name, spec.options))
    for name in spec.arguments:
        section = "options" if name in spec.options else "args"
        try:
            _check_argument(spec, name)
        except FieldError as error:
            raise FieldError((section, name, *error.location), str(error)) from None
    try:
        graphlib.TopologicalSorter({n: a.references().values() for n, a in spec.arguments.items()}).prepare()
    except graphlib.CycleError as error:
        raise FieldError(("options",), f"these depend on each other: {' -> '.join(error.args[1])}") from None
    for index, example in enumerate(spec.examples):
        try:
            example_case(spec, example, spec.modes[0])
        except FieldError as error:
            raise FieldError(("examples", index, *error.location), str(error)) from None


def _check_argument(spec: OpSpec, name: str) -> None:
    argument = spec.arguments[name]
    if "." in name or keyword.iskeyword(name):
        raise FieldError((), f"{name!r} cannot be the name of an argument")
    if name in spec.args and name in spec.options:
        raise FieldError((), "this is among both args and options")
    for field in ("only_if", "library", "required_in"):
        if name in spec.args and getattr(argument, field):
            raise FieldError((field,), f"args are always passed; only an option can have {field}")
    if name in spec.options and argument.kind == "operands":
        raise FieldError((), "operands are passed by position, so they belong in args")
    for index, other in enumerate(argument.requires):
        if other not in spec.options:
            raise FieldError(("requires", index), unknown("option", other, spec.options))
    for location, other in argument.references().items():
        if other not in spec.arguments:
            raise FieldError(location, unknown("argument", other, spec.arguments))
        named = spec.arguments[other]
        if location == ("axis",) and named.kind != "axis":
            raise FieldError(location, f"{other!r} is not an argument of kind axis")
        if location == ("subscripts",) and not (
            named.kind == "function"
            or (named.kind == "choice" and all(_SUBSCRIPTS.fullmatch(str(value)) for value in named.values))
        ):
            raise FieldError(location, f"{other!r} is not a choice of subscripts such as 'ij,jk->ik'")
    if spec.shapes.least_rank < _LEAST_RANK.get(argument.kind, 0):
        raise FieldError((), f"this kind needs shapes: {{min_rank: {_LEAST_RANK[argument.kind]}}}")

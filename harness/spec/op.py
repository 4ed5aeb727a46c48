"""An op's spec."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from harness.core import dtypes
from harness.core.case import MODES
from harness.spec.arguments import Argument, Domain, PlainValue
from harness.spec.fields import (
    Dtypes,
    FunctionReference,
    Model,
    Modes,
    PythonName,
    SetOf,
    listed,
    named,
    one_of,
)

MAX_RANK = 8
GENERAL_VALUES = (
    "ordinary",
    "exact",
    "nan",
    "extremes",
    "magnitudes",
    "scaled",
    "limits",
    "specials",
    "inf",
    "ties",
    "near",
    "ramp",
    "subnormal",
)
VALUE_CLASSES = (*GENERAL_VALUES, "factors", "units", "conditioned", "triangular")

Rule = Literal["exact", "equal", "ulps", "sum", "mean", "variance", "product", "fft", "property"]
Result = Literal["promoted", "numeric", "inexact", "accumulated", "cumulative", "index"]
Cost = Literal["linear", "matrix", "quadratic"]
Growth = Literal["constant", "linear", "quadratic"]
ValueClasses = Annotated[tuple[str, ...], SetOf("value class", VALUE_CLASSES, {"general": GENERAL_VALUES})]


class Oracle(Model):
    """How results are judged."""

    rule: Annotated[Rule, named("oracle rule", Rule)] = "exact"
    ulps: float = Field(default=1, ge=0, allow_inf_nan=False)
    """The budget of the `ulps` rule, in units in the last place."""
    complex_ulps: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """The same for complex results, in ULPs of the modulus. By default twice `ulps`, plus 2."""
    function: FunctionReference | None = None
    """The check of the `property` rule."""

    @model_validator(mode="after")
    def _function_goes_with_property(self) -> Self:
        if (self.rule == "property") != (self.function is not None):
            raise ValueError("the rule 'property' and the field 'function' go together")
        return self


def _expand_oracle(value: Any) -> Any:
    """`sum` stands for `{rule: sum}`, and `{ulps: 3}` and `{function: ...}` imply their rules."""
    if isinstance(value, dict):
        implied = (
            "property"
            if "function" in value
            else "ulps"
            if {"ulps", "complex_ulps"} & set(value)
            else "exact"
        )
        return {"rule": implied} | value
    return value if isinstance(value, Oracle) else {"rule": value}


class Shapes(Model):
    """Which shapes the op accepts."""

    min_rank: int = Field(default=0, ge=0, le=MAX_RANK)
    max_rank: int = Field(default=MAX_RANK, ge=0, le=MAX_RANK)
    nonempty: bool = False
    square: bool = False
    """The last two axes have one length."""
    max_aspect: int | None = Field(default=None, ge=1)
    """The longer of the last two axes is at most this many times the shorter."""

    @property
    def least_rank(self) -> int:
        return max(self.min_rank, 2 if self.square or self.max_aspect else 0)

    @model_validator(mode="after")
    def _some_rank_fits(self) -> Self:
        if self.least_rank > self.max_rank:
            raise ValueError(f"no shape has a rank of at least {self.least_rank} and at most {self.max_rank}")
        return self


class Example(Model):
    """A call that every run makes."""

    args: dict[str, PlainValue]
    """Arguments and options by name. Arrays are nested lists."""
    dtype: Annotated[str, BeforeValidator(one_of("dtype", dtypes.ALL))] | None = None
    raises: bool = False
    """NumPy refuses this call, and a backend has to as well."""


class Traits(Model):
    """What a family or an op can say."""

    args: dict[PythonName, Argument | None] = Field(default={})
    """Always passed, by position. null removes one of the family's."""
    options: dict[PythonName, Argument | None] = Field(default={})
    """Sometimes passed, by keyword. null removes one of the family's."""
    dtypes: Dtypes = dtypes.ALL
    modes: Modes = MODES
    shapes: Shapes = Field(default_factory=Shapes)
    values: ValueClasses = GENERAL_VALUES
    domain: Domain | None = None
    """[lowest, highest] for every operand without a domain of its own."""
    oracle: Annotated[Oracle, BeforeValidator(_expand_oracle, json_schema_input_type=Oracle | Rule)] = Field(
        default_factory=Oracle
    )
    result: Annotated[
        tuple[Annotated[Result, named("result rule", Result)], ...],
        Field(min_length=1),
        BeforeValidator(listed, json_schema_input_type=Result | list[Result]),
    ] = ("promoted",)
    """The dtype of each result under JAX's rules. The last stands for any further results."""
    examples: tuple[Example, ...] = ()
    cost: Annotated[Cost, named("cost", Cost)] = "linear"
    """How work grows with size. It only caps the sizes tried."""
    memory: Annotated[Growth, named("memory growth", Growth)] = "linear"
    """How memory is expected to grow with size."""
    data_dependent: bool = False
    """The result's shape depends on the values, so each input costs a compile and fewer are tried."""


class OpSpec(Traits):
    """An op with its family's traits folded in."""

    name: PythonName

    @property
    def arguments(self) -> dict[str, Argument]:
        return {
            name: argument for name, argument in (self.args | self.options).items() if argument is not None
        }

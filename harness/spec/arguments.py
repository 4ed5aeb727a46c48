"""The kinds of argument that a spec can declare. Each relates to the case's shape and dtype."""

import math
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from harness.core import dtypes
from harness.core.case import HostLayout, Placement
from harness.spec.fields import (
    Dtypes,
    FieldError,
    FunctionReference,
    Library,
    Model,
    Modes,
    Words,
    named,
    one_of,
)


def _ordered(bounds: tuple[float, float]) -> tuple[float, float]:
    if (
        any(map(math.isnan, bounds))
        or bounds[0] > bounds[1]
        or bounds[0] == math.inf
        or bounds[1] == -math.inf
    ):
        raise ValueError("a domain is [lowest, highest]")
    return bounds


def plain_value(value: Any) -> Any:
    if isinstance(value, dict):
        raise ValueError("a value is a number, a word, true, false, null or a list of those")
    for item in value if isinstance(value, list) else ():
        plain_value(item)
    return value


Domain = Annotated[tuple[float, float], AfterValidator(_ordered)]
PlainValue = Annotated[Any, AfterValidator(plain_value)]
ArrayDtype = Literal["case", "mixed", "real", "bool"]


class BaseArgument(Model):
    """The fields that every kind of argument has."""

    or_none: bool = False
    """Sometimes pass None instead."""
    requires: Words = ()
    """Options that have to be given whenever this one is."""
    only_if: dict[str, tuple[PlainValue, ...]] = Field(default={})
    """Give this option only when other arguments have one of these values; null means not given."""
    library: Library | None = None
    """Give this option only to backends with this library's arrays."""
    required_in: Modes | tuple[()] = ()
    """Modes in which this option is always given, and never None."""

    def references(self) -> dict[tuple[str | int, ...], str]:
        """The other arguments that this one's value depends on, by where each is named."""
        found: dict[tuple[str | int, ...], str] = {("only_if", name): name for name in self.only_if}
        for field in ("axis", "subscripts", "out_of_range_with"):
            if name := getattr(self, field, None):
                found[field,] = name
        return found


class BaseArray(BaseArgument):
    """The fields that every kind of array argument has."""

    dtype: Annotated[ArrayDtype, named("array dtype", ArrayDtype)] = "case"
    """`case` for the case's, `mixed` for sometimes another, `real` for its real part, or `bool` for a
    mask."""
    domain: Domain | None = None
    """[lowest, highest]. With a domain, there are no NaNs."""
    sorted: bool = False
    """Its elements ascend."""
    static: bool = False
    """Under jit, a constant of the compiled function instead of an argument."""
    scalars: bool = False
    """Sometimes a Python number instead of an array."""
    structure: FunctionReference | None = None
    """A function that gives the filled array a structure, such as symmetry, and keeps its shape."""
    layout: Annotated[HostLayout, named("layout", HostLayout)] = "contiguous"
    """How it lies in the host's memory. Unless this is given, a run varies it."""
    placement: Annotated[Placement, named("placement", Placement)] = "device"
    """`host` passes NumPy's array to the call, and does not first put it on the device."""


class ArrayArgument(BaseArray):
    """An array whose shape follows from the case's.

    `array` has that shape, `broadcast` broadcasts with it, `broadcast_to` broadcasts to it, and `free` is
    unrelated. `matmul_right` is the right-hand side of a product, and `solve_right` of a system.
    """

    kind: Literal["array", "broadcast", "broadcast_to", "free", "matmul_right", "solve_right"]


class AxisArrayArgument(BaseArray):
    """`along` has the case's shape, or is a vector along the axis. `pieces` are arrays that join along it."""

    kind: Literal["along", "pieces"]
    axis: str
    """The argument that gives the axis."""


class OperandsArgument(BaseArray):
    """The arrays that einsum subscripts call for."""

    kind: Literal["operands"]
    subscripts: str
    """The argument that gives the subscripts."""


class AxisArgument(BaseArgument):
    """A valid axis, negative ones included."""

    kind: Literal["axis"]
    tuples: bool = False
    """It may be several axes."""
    default: int | None = None
    """What the op takes the axis to be when it is not given."""


class AlongAxisArgument(BaseArgument):
    """An in-range position, a length near the axis's own, or a shift along it."""

    kind: Literal["position", "length", "shift"]
    axis: str
    """The argument that gives the axis."""
    static: bool = True
    """If false, passed as an int32 array."""


class IndicesArgument(BaseArgument):
    """An integer array of in-range indices."""

    kind: Literal["indices"]
    axis: str
    """The argument that gives the axis."""
    out_of_range_with: str | None = None
    """An option that, when given, makes indices out of range valid too."""


class ShapeArgument(BaseArgument):
    """A static value that follows from the case's shape or dtype.

    `key` is a subscript of slices, integers, index arrays, a mask, an ellipsis or a new axis. `permutation`,
    `new_shape` and `pad_width` are as `transpose`, `reshape` and `pad` take them. `scalar` and
    `scalar_or_pair` are Python numbers that fit the dtype.
    """

    kind: Literal["key", "permutation", "new_shape", "pad_width", "scalar", "scalar_or_pair"]


class DtypeArgument(BaseArgument):
    """A dtype that the inputs can be cast to with one right answer."""

    kind: Literal["dtype"]
    among: Dtypes = dtypes.GROUPS["numeric"]
    """The dtypes to choose from."""


class ChoiceArgument(BaseArgument):
    """One of some static values, simplest first. A list is passed as a tuple."""

    kind: Literal["choice"] = "choice"
    values: tuple[PlainValue, ...] = Field(min_length=1)
    """Numbers, words, true, false, null or lists of those."""


class FunctionArgument(BaseArgument):
    """Whatever a Python function makes."""

    kind: Literal["function"] = "function"
    function: FunctionReference
    """As `file.py:name`."""


AnyArgument = (
    ArrayArgument
    | AxisArrayArgument
    | OperandsArgument
    | AxisArgument
    | AlongAxisArgument
    | IndicesArgument
    | ShapeArgument
    | DtypeArgument
    | ChoiceArgument
    | FunctionArgument
)
# Each kind of argument, and the model that has its fields.
KINDS = {
    kind: model for model in get_args(AnyArgument) for kind in get_args(model.model_fields["kind"].annotation)
}


def _expand_shorthand(value: Any) -> Any:
    """`axis` stands for `{kind: axis}`, a list for a choice among its items, `a.py:f` for a function."""
    if isinstance(value, BaseArgument):
        return value
    if isinstance(value, list):
        return {"kind": "choice", "values": value}
    named_by = "function" if isinstance(value, str) and ".py:" in value else "kind"
    fields = value if isinstance(value, dict) else {named_by: value}
    if "function" in fields or "values" in fields:
        fields = {"kind": "function" if "function" in fields else "choice"} | fields
    if "kind" not in fields:
        raise ValueError(f"the field 'kind' is missing; it is one of {', '.join(KINDS)}")
    try:
        return fields | {"kind": one_of("kind of argument", KINDS)(fields["kind"])}
    except ValueError as error:
        raise FieldError(("kind",), str(error)) from None


_Named = Annotated[str, Field(pattern=r"\.py:")]
Argument = Annotated[
    Annotated[AnyArgument, Field(discriminator="kind")],
    BeforeValidator(
        _expand_shorthand, json_schema_input_type=AnyArgument | Literal[tuple(KINDS)] | _Named | list[Any]
    ),
]

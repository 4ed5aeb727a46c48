"""A model: a training or inference step that is compiled and judged as a whole."""

import itertools
import keyword
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from harness.core.text import unknown
from harness.spec.fields import Dtypes, FieldError, FunctionReference, Model, PythonName, Words

PREFIX = "models."
Sides = tuple[PositiveInt | str, ...]


class Indices(Model):
    """An array of int32, from 0."""

    shape: Sides
    below: PositiveInt | str


class Step(Model):
    """A function of several arrays that is run at rising scales."""

    function: FunctionReference
    """Called with the namespace, a list of the weights, and then the data and the indices in order. It
    returns a list of arrays."""
    scale: dict[PythonName, tuple[PositiveInt, ...]] = Field(min_length=1, max_length=1)
    """What the scale counts, and the rising values that it takes: `{width: [8, 64, 512]}`."""
    weights: tuple[Sides, ...] = ()
    """The shape of each, in which the scale's name stands for its value. They are scaled by their fan-in."""
    data: dict[PythonName, Sides] = Field(default={})
    """The shape of each further array of floats, which have a variance of 1."""
    indices: dict[PythonName, Indices] = Field(default={})
    """Arrays of int32 from 0, each as `{shape: [32], below: 10}`."""
    dtypes: Dtypes = ("float32", "bfloat16")
    """Of its weights and data."""
    calls: Words = ()
    """The ops to try alone when it fails."""

    @property
    def unit(self) -> str:
        return next(iter(self.scale))

    @property
    def scales(self) -> tuple[int, ...]:
        return self.scale[self.unit]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if not self.scales or any(a >= b for a, b in itertools.pairwise(self.scales)):
            raise FieldError(("scale", self.unit), "give one or more rising values")
        shapes: dict[tuple[str, str | int], Sides] = {("weights", i): s for i, s in enumerate(self.weights)}
        shapes |= {("data", name): shape for name, shape in self.data.items()}
        shapes |= {("indices", name): (*each.shape, each.below) for name, each in self.indices.items()}
        for (section, name), sides in shapes.items():
            if isinstance(name, str) and (
                "." in name or keyword.iskeyword(name) or name in ("xp", "weights")
            ):
                raise FieldError((section, name), f"{name!r} cannot be the name of an argument")
            if section == "indices" and name in self.data:
                raise FieldError((section, name), "`data` has this name too")
            for side in (side for side in sides if isinstance(side, str) and side != self.unit):
                raise FieldError((section, name), unknown("scale", side, self.scale))
        return self

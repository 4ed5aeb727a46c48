"""A program: a Python function of several calls, with a parameter that scales it."""

import itertools
import keyword
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from harness.core.dtypes import DIFFERENTIATED
from harness.core.text import unknown
from harness.core.units import parse_scale
from harness.spec.backend import Backend
from harness.spec.fields import (
    NUMBER_OR_TEXT,
    Dtypes,
    FieldError,
    FunctionReference,
    Library,
    Model,
    Modes,
    PythonName,
    SetOf,
    Words,
    named,
)

Growth = Literal["constant", "linear", "quadratic"]
Scale = Annotated[int, BeforeValidator(parse_scale), NUMBER_OR_TEXT]
PREFIX = "programs."


class Program(Model):
    """A function of several calls that the checks other than `values` run at rising scales."""

    function: FunctionReference
    """Called with the namespace, the scale, and the inputs in order, in the backend's interpreter. A run
    stores its file, less the functions that it does not use."""
    scale: dict[PythonName, tuple[Scale, ...]]
    """What the scale counts, and three or more rising values: `{iterations: [100, 1e4, 1e6]}`. Only the
    memory check climbs it, and a finding's `size` is one of them."""
    runs_up_to: Scale | None = None
    """The largest scale that is quick enough to run. Those above need a compiler that predicts memory."""
    inputs: dict[PythonName, tuple[int | str, ...]] = Field(default={})
    """The shape of each input array, in which the scale's name stands for its value. A scale is left out if
    an input would pass `--max-size`, or else 2**25 + 1."""
    memory: Annotated[Growth, named("memory growth", Growth)] = "linear"
    """How its temporary memory, and its gradient's, may grow with the scale."""
    whole: FunctionReference | None = None
    """A function with the same parameters that computes the whole of which this is a part."""
    dtypes: Dtypes = ("float32",)
    """Of its inputs."""
    modes: Modes = ("eager", "jit")
    """The memory check also takes `grad`."""
    library: Library | None = None
    """`jax` if it calls more of JAX than the namespace."""
    adapters: Words = ()
    """It calls the library of one of these adapters, and runs only on a backend that has it."""
    native: bool = False
    """It calls code that no compiler sees into, so its memory is observed and no adapter wraps it."""
    placements: Annotated[tuple[str, ...], SetOf("placement", ("committed", "default_device"))] = (
        "committed",
    )
    """How the placement check puts its inputs on a second device: `committed` or `default_device`."""
    recompile: bool = False
    """The leak check always recompiles it, and not only when it is named or sampled."""

    def suits(self, backend: Backend) -> bool:
        return self.library in (None, backend.library) and (
            not self.adapters or backend.answers_to(self.adapters)
        )

    @property
    def unit(self) -> str:
        return next(iter(self.scale))

    @property
    def scales(self) -> tuple[int, ...]:
        return self.scale[self.unit]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if len(self.scale) != 1:
            raise FieldError(("scale",), "give one name and its values, as in {n: [100, 1000, 10000]}")
        if len(self.scales) < 3 or any(a >= b for a, b in itertools.pairwise(self.scales)):
            raise FieldError(("scale", self.unit), "growth shows only over three or more rising values")
        if self.runs_up_to and self.runs_up_to < self.scales[0]:
            raise FieldError(("runs_up_to",), "this is below the first value of the scale")
        for name in (self.unit, *self.inputs):
            if "." in name or keyword.iskeyword(name) or name == "xp":
                section = "inputs" if name in self.inputs else "scale"
                raise FieldError((section, name), f"{name!r} cannot be the name of an argument")
        for name, shape in self.inputs.items():
            if name == self.unit:
                raise FieldError(("inputs", name), "this is the scale's name too")
            for index, side in enumerate(shape):
                if isinstance(side, str) and side != self.unit:
                    raise FieldError(("inputs", name, index), unknown("scale", side, self.scale))
                if isinstance(side, int) and side < 0:
                    raise FieldError(("inputs", name, index), "a length cannot be negative")
        if "vmap" in self.modes:
            raise FieldError(("modes",), "a program has no vmap mode; call vmap in its function")
        if "grad" in self.modes and not (self.inputs and set(DIFFERENTIATED) & set(self.dtypes)):
            raise FieldError(("modes",), "grad needs an input, and float32 or float64 among the dtypes")
        return self

"""Describes the form of a primitive's call by its traits, for JAX's calls and for those that we generate."""

import enum
from collections.abc import Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.yardstick.equations import STRUCTURAL, equations_in
from harness.core.case import Case
from harness.core.dtypes import NEED_X64, numpy_dtype
from harness.core.profiles import PROFILES
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.ladder import plan_signatures, size_limits
from harness.spec.op import OpSpec
from harness.worker.terms import evaluate

# A primitive's name, and something that holds of a call of it.
Trait = tuple[str, str]

# They repeat another parameter, or say nothing to a single device.
_IGNORED = ("computation", "update_jaxpr", "update_consts", "consts", "out_sharding", "fill_value")
_SCALARS = ("exponent_bits", "mantissa_bits", "num_keys")


def _sign(number: int) -> str:
    return "negative" if number < 0 else "above 1" if number > 1 else str(number)


def _described(name: str, value: Any) -> Iterator[str]:
    if hasattr(value, "eqns") or hasattr(value, "jaxpr"):
        yield from (f"body has {each.primitive.name}" for each in getattr(value, "jaxpr", value).eqns)
    elif hasattr(value, "_fields"):
        for field, part in value._asdict().items():
            yield from _described(field, part)
            yield f"{field} is {'' if sorted(part) == list(part) else 'not '}in order"
    elif isinstance(value, list | tuple):
        yield f"{name} has {len(value)} parts"
        for place, part in enumerate(value):
            # Axes are alike, but the parts of one axis's padding and of a product's numbers are not.
            is_told_apart = name.startswith("dimension_numbers") and not isinstance(part, int | np.integer)
            is_edge = name.startswith("padding") and isinstance(part, int | np.integer)
            yield from _described(f"{name}[{place}]" if is_told_apart or is_edge else name, part)
    elif isinstance(value, int | np.integer) and not isinstance(value, bool) and name not in _SCALARS:
        yield f"{name} has {_sign(int(value))}"
    else:
        yield f"{name} is {value.name if isinstance(value, enum.Enum) else value}"


def traits_of(equation: Any) -> set[Trait]:
    inputs = [variable.aval for variable in equation.invars]
    texts = {f"operand is {inputs[0].dtype}", f"operand has rank {inputs[0].ndim}", f"{len(inputs)} inputs"}
    for place, each in enumerate(inputs[1:3], 2):
        texts.add(f"input {place} has rank {each.ndim}")
        texts.add(f"input {place} is {'like the operand' if each.dtype == inputs[0].dtype else each.dtype}")
    texts |= {"an input is empty" for each in inputs if not each.size}
    texts |= {"a result is empty" for each in equation.outvars if not each.aval.size}
    for name, value in equation.params.items():
        texts |= set() if name in _IGNORED else {*_described(name, value)}
    return {(equation.primitive.name, text) for text in texts}


def _jaxpr_of(case: Case) -> Any:
    """With both derivatives, if the case takes one."""
    arrays = expand_all(case.lane(0, expand_all(case))[0])
    traced = [i for i, data in enumerate(case.inputs) if not data.static and not data.weak]
    varied = case.derivative.inputs if case.derivative else traced

    def function(*given: Any) -> Any:
        inputs = [a.item() if data.weak else a for a, data in zip(arrays, case.inputs, strict=True)]
        for place, value in zip(varied, given, strict=True):
            inputs[place] = value
        return evaluate(jnp, case.request()["calls"], inputs)

    def differentiated(*given: Any) -> Any:
        results, pull_back = jax.vjp(function, *given)
        return pull_back(results), jax.jvp(function, given, given)

    with jax.enable_x64(not NEED_X64.isdisjoint(case.dtypes)):
        shapes = [jax.ShapeDtypeStruct(arrays[i].shape, numpy_dtype(case.inputs[i].dtype)) for i in varied]  # type: ignore[no-untyped-call]
        return jax.make_jaxpr(differentiated if case.derivative else function)(*shapes).jaxpr


def generated_traits(spec: OpSpec, seeds: range) -> set[Trait]:
    """Of the signatures that `standard` plans for the op alone, at sizes that are quick to fill."""
    profile, traits = PROFILES["standard"], set[Trait]()
    space = Space(spec, spec.dtypes, spec.modes_for(spec.dtypes), *size_limits(spec, profile, 4096), "jax")
    for recipe in (recipe for seed in seeds for recipe in plan_signatures(space, profile, seed)):
        try:
            jaxpr = _jaxpr_of(space.build(recipe))
        except (TypeError, ValueError, IndexError, NotImplementedError):
            # A call that is only made eagerly, or a fault of JAX's own.
            continue
        for equation in equations_in(jaxpr):
            if equation.primitive.name in STRUCTURAL:
                traits |= traits_of(equation)
    return traits

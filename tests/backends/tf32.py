"""jax.numpy whose float32 products round their factors to TF32 at default precision, as on an NVIDIA GPU."""

import dataclasses

import jax.numpy as jnp
from jax import lax
from jax._src.interpreters import mlir


def _rounded(x):
    if x.dtype == jnp.complex64:
        return lax.complex(_rounded(x.real), _rounded(x.imag))
    return lax.reduce_precision(x, 8, 10) if x.dtype == jnp.float32 else x


def _rounding(rule):
    def lowering(context, *operands, precision, **params):
        if lax.Precision.HIGHEST not in (precision or ()):
            both = mlir.lower_fun(lambda *xs: [*map(_rounded, xs)], multiple_results=True)
            operands = both(context.replace(avals_out=context.avals_in), *operands)
        return rule(context, *operands, precision=precision, **params)

    return lowering


for _table in (mlir._lowerings, mlir._platform_specific_lowerings["cpu"]):
    for _primitive in {lax.dot_general_p, lax.conv_general_dilated_p} & _table.keys():
        _table[_primitive] = dataclasses.replace(_table[_primitive], rule=_rounding(_table[_primitive].rule))


def __getattr__(name):
    return getattr(jnp, name)

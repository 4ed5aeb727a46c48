"""The wrapper of jax.numpy, with every planted fault."""

from benchmarks.control.faults import FAULTS
from benchmarks.control.wrap import jax_numpy_with

__getattr__ = jax_numpy_with({op: fault.effect for op, fault in FAULTS.items()})

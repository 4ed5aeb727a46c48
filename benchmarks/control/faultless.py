"""The wrapper of jax.numpy, with no fault planted."""

from benchmarks.control.faults import FAULTS
from benchmarks.control.wrap import jax_numpy_with

__getattr__ = jax_numpy_with(dict.fromkeys(FAULTS, lambda f, *args, **options: f(*args, **options)))

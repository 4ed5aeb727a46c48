"""Enzyme-JAX: it optimises and differentiates a function's StableHLO, which XLA then runs."""

from __future__ import annotations

from typing import Any

import jax.numpy as xp  # noqa: F401
from enzyme_ad.jax import enzyme_jax_ir

NAME = "enzyme-ad"
# Eagerly, Enzyme would not see the op.
MODES = ("jit", "vmap", "grad")
UNSUPPORTED = "could not compute the adjoint"


def wrap(f: Any) -> Any:
    return enzyme_jax_ir()(f)

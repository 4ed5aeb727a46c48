"""What the built-in functions lower to on stock JAX, as `python -m tools.lowerings` wrote it down."""

from dataclasses import dataclass
from functools import cache

from harness.core.functions import BUILTIN_SPECS
from harness.core.recipe import Recipe
from harness.core.records import from_json

PATH = BUILTIN_SPECS / "jax" / "lowerings.json"
OPS_PATH = BUILTIN_SPECS / "jax" / "stablehlo-ops.tsv"


@dataclass(frozen=True)
class Lowerings:
    """The shipped table."""

    # The release that it was made with, on a CPU.
    jax: str
    # By function and mode: the names of the ops, parted by spaces. `jit` stands for `eager` too.
    ops: dict[str, dict[str, str]]
    # By function: signatures that together meet every op in the accelerators' dtypes, small and large.
    smoke: dict[str, tuple[Recipe, ...]]
    # The same for every other dtype that an op is met in, small.
    other_dtypes: dict[str, tuple[Recipe, ...]]


@cache
def lowerings() -> Lowerings:
    return from_json(Lowerings, PATH.read_text())


@cache
def stablehlo_ops() -> dict[str, str]:
    """Every op that JAX can emit, with the reason if no built-in spec reaches it."""
    rows = (line.partition("\t") for line in OPS_PATH.read_text().splitlines() if not line.startswith("#"))
    return {name: reason for name, _, reason in rows}

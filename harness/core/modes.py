"""The modes in which a call is made. Code asks these tables for a property, and tests no mode by name."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from harness.core.dtypes import GROUPS

SHARDED = "sharded"
# The transforms that take a derivative.
WAYS = ("jvp", "vjp")


@dataclass(frozen=True)
class Mode:
    """Which transforms a case is under; `Case.transforms` has their order."""

    compiles: bool = True
    maps: bool = False
    differentiates: bool = False
    # The basic modes that it builds on. What is known of a function in those holds in this one too.
    made_of: tuple[str, ...] = ()
    # Beside a plain call's: the cost of judging one input, and that of a whole signature.
    input_cost: int = 1
    signature_cost: float = 1.0


_TABLE = {
    "eager": Mode(compiles=False),
    "jit": Mode(),
    "vmap": Mode(maps=True, input_cost=3, signature_cost=1.2),
    "grad": Mode(differentiates=True, input_cost=4, signature_cost=2.0),
    "composed": Mode(
        maps=True, differentiates=True, made_of=("vmap", "grad"), input_cost=12, signature_cost=4.0
    ),
    SHARDED: Mode(made_of=("eager", "jit"), input_cost=8, signature_cost=2.0),
}

ALL_MODES = tuple(_TABLE)
BASIC_MODES = tuple(name for name, mode in _TABLE.items() if not mode.made_of)
PLAIN_MODES = tuple(name for name in BASIC_MODES if not (_TABLE[name].maps or _TABLE[name].differentiates))


@dataclass(frozen=True)
class Stack:
    """One way to make a call in a mode that has several."""

    mode: str
    # Outermost first; see harness.worker.transforms.
    transforms: tuple[str, ...]
    # Its vmap goes over the tangents or cotangents alone, as for a Jacobian.
    shares_inputs: bool = False

    @property
    def order(self) -> int:
        """Of its derivative."""
        return sum(name in WAYS for name in self.transforms)

    @property
    def info(self) -> Mode:
        return replace(_TABLE[self.mode], maps=has_lanes(self.transforms), differentiates=self.order > 0)


# Stored recipes hold these names.
STACKS = {
    "eager gradient": Stack("grad", ("eager", "vjp")),
    "eager tangent": Stack("grad", ("eager", "jvp")),
    "per-example gradient": Stack("composed", ("vmap", "vjp")),
    "forward over reverse": Stack("composed", ("jvp", "vjp")),
    "nested vmap": Stack("composed", ("nested vmap",)),
    "forward Jacobian": Stack("composed", ("vmap", "jvp"), shares_inputs=True),
    "gradient of vmap": Stack("composed", ("vjp", "vmap")),
    "gradient of checkpoint": Stack("composed", ("vjp", "checkpoint")),
    "reverse over reverse": Stack("composed", ("vjp", "vjp")),
    "crossed vmap": Stack("composed", ("crossed vmap",)),
    "reverse Jacobian": Stack("composed", ("vmap", "vjp"), shares_inputs=True),
    "forward over forward": Stack("composed", ("jvp", "jvp")),
    "tangent of vmap": Stack("composed", ("jvp", "vmap")),
    "Hessian": Stack("composed", ("vmap", "jvp", "vjp"), shares_inputs=True),
    "gradient of nested vmap": Stack("composed", ("vjp", "nested vmap")),
    "per-example tangent": Stack("composed", ("vmap", "jvp")),
    "reverse over forward": Stack("composed", ("vjp", "jvp")),
    "per-example gradient of checkpoint": Stack("composed", ("vmap", "vjp", "checkpoint")),
    "eagerly sharded": Stack(SHARDED, ("eager",)),
    # These three are for collectives.
    "in a scan": Stack(SHARDED, ("scan",)),
    "in a while loop": Stack(SHARDED, ("while loop",)),
    "under vmap": Stack(SHARDED, ("vmap",)),
}
LOOPS = frozenset({"scan", "while loop"})


def has_lanes(transforms: Collection[str]) -> bool:
    """Whether the call stands for a loop of plain ones."""
    return any(name.endswith("vmap") or name in LOOPS for name in transforms)


def mode_info(name: str) -> Mode:
    return _TABLE[name]


def is_among(name: str, names: Collection[str]) -> bool:
    """Whether it is one of `names`, or is made of one."""
    return any(each in names for each in (name, *mode_info(name).made_of))


def takes(name: str, dtype: str) -> bool:
    """Whether a case of this dtype can be in this basic mode."""
    return dtype in GROUPS["inexact"] or not mode_info(name).differentiates

"""How far a call's result can move when its operands do, by rule.

A *radius* says, for each element, how far a correct backend's value may lie from the reference's. It is NaN
where nothing is known.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from harness.core.case import tags
from harness.core.dtypes import Array
from harness.oracle.evidence import Evidence
from harness.spec.chain import Link


def magnitude(array: Array) -> Array:
    """In doubles, and 0 for a NaN."""
    size = np.asarray(abs(array.astype(complex if array.dtype.kind == "c" else float, copy=False)))
    return np.where(np.isnan(size), 0, size) if np.isnan(size).any() else size


@dataclass(frozen=True)
class Blur:
    """One call, with a radius for each of its inputs."""

    evidence: Evidence
    link: Link
    radii: Sequence[Array]

    @property
    def truth(self) -> Array:
        return self.evidence.truth.arrays[0]

    @cached_property
    def operands(self) -> list[int]:
        return [i for i, data in enumerate(self.evidence.case.inputs) if data.operand]

    @cached_property
    def blurred(self) -> list[int]:
        return [i for i in self.operands if self.radii[i].any()]

    def on(self, operands: dict[int, Array]) -> Array:
        """The same call, with these in the place of some inputs."""
        return self.evidence.ask([operands.get(i, a) for i, a in enumerate(self.evidence.wide)]).arrays[0]

    def over_lanes(self, radius: Array) -> Array:
        """For each result, the largest of the radii that it depends on, or more."""
        if self.link.kind == "elementwise":
            return radius
        if self.link.kind == "reduction":
            args = self.evidence.args
            lanes = np.asarray(np.max(radius, args.get("axis"), keepdims=bool(args.get("keepdims"))))
            if lanes.shape == self.truth.shape:
                return lanes
        return np.asarray(radius.max())


def linear(blur: Blur) -> Array:
    """The result is a sum of operands' elements, with weights that are not negative."""
    return abs(blur.on({i: blur.radii[i] for i in blur.operands}))


def product(blur: Blur) -> Array:
    """The result is a sum of products, with one factor from each operand."""
    sizes = {i: magnitude(blur.evidence.wide[i]) for i in blur.operands}
    total = np.zeros(())
    for i in blur.blurred:
        total = total + blur.on(sizes | {i: blur.radii[i]})
        sizes[i] = sizes[i] + blur.radii[i]
    return total


def steady(blur: Blur) -> Array:
    """The result moves no further than its operands do."""
    return reduce(np.add, (blur.over_lanes(blur.radii[i]) for i in blur.blurred))


def monotone(blur: Blur) -> Array:
    """The result moves furthest when each operand is at one end of its range."""
    wide, truth = blur.evidence.wide, blur.truth
    truth = truth if truth.dtype.kind == "f" else truth.astype(float)
    reach = {i: np.where(np.isnan(blur.radii[i]), np.inf, blur.radii[i]) for i in blur.blurred}
    radius = np.zeros(())
    for signs in itertools.product((-1, 1), repeat=len(reach)):
        moved = blur.on({i: wide[i] + sign * reach[i] for i, sign in zip(reach, signs, strict=True)})
        gap = np.where(np.isnan(moved) & np.isnan(truth), 0, abs(moved - truth))
        radius = np.maximum(radius, gap.astype(float))
    if blur.link.kind == "elementwise":
        # What is not known may be a NaN, which no end stands for.
        radius = radius + 0 * steady(blur)
    for name in blur.link.poles:
        for _, i in tags(blur.evidence.case.call.args[name]):
            radius = np.where(magnitude(wide[i]) < 2 * blur.radii[i], np.nan, radius)
    return radius


def variance(blur: Blur) -> Array:
    """Its root is steady."""
    moved = steady(blur)
    return moved * (2 * np.sqrt(magnitude(blur.truth)) + moved)


def jumps(blur: Blur) -> Array:
    """Nothing is known of a result that depends on an inexact operand."""
    return np.where(steady(blur) == 0, 0, np.nan)


RULES: dict[str, Callable[[Blur], Array]] = {
    "linear": linear,
    "product": product,
    "steady": steady,
    "monotone": monotone,
    "variance": variance,
    "jumps": jumps,
}


def carried(blur: Blur) -> Array:
    """What the inputs' radii add to the result's."""
    assert blur.link.carry is not None
    radius = RULES[blur.link.carry](blur) if blur.blurred else np.zeros(())
    for i in range(len(blur.radii)):
        if i not in blur.operands and blur.radii[i].any():
            # A mask or an index is right or it is not.
            radius = radius + np.where(blur.over_lanes(blur.radii[i]) == 0, 0, np.nan)
    return radius

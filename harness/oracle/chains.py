"""Judges a chain: the reference makes its calls one by one, and a bound is carried along with the values.

The calls are made in a wider dtype. Each element carries a radius: how far a correct backend may be from it.
A call's radius is its op's own bound, plus what the radii of its operands become by the link's `carry` rule.
A result may be off by twice its radius. That leaves room for what a compiler may do:

- It may regroup, or fuse a multiply and an add. So a call that rounds takes each operand to be off by one
  more eps.
- It may add in any order. So a sum of n terms gets n/4 more eps of their magnitudes, in the dtype that
  accumulates.
- It may keep an intermediate wider. So the radius includes every rounding of the reference's values.
- It may simplify `sqrt(x) ** 2`. So a NaN that a call makes is unknown. One that an input holds is due.
- It may overflow in another order. So an inexact value beyond the root of its dtype's range is unknown; in
  float16, one beyond the range.

Sums and products of small integers have a radius of 0, so one lost term in a million shows. An integer or a
mask is exact, or unknown where a rounding could change it. Unknown elements are left out, and a case with no
other is undecided.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

import numpy as np

from harness.core import chains, dtypes
from harness.core.case import Call, Case, Data
from harness.core.dtypes import Array
from harness.core.outcome import Returned
from harness.oracle import compare
from harness.oracle.bounds import RULES, Site, Tolerance
from harness.oracle.carry import Blur, carried, magnitude
from harness.oracle.evidence import Evidence, Undecided, cast, widened
from harness.oracle.judge import Deviation
from harness.spec.op import LinkSpec, OpSpec
from harness.worker.terms import evaluate

# The radii are right to first order, for the calls as written. This covers the rest, and other groupings.
_SLACK = 2.0
_EPS32 = dtypes.float_info("float32")[0]
_EXACT = np.zeros(())


@dataclass(frozen=True)
class Estimate:
    """A value in its own dtype, and how far from it a correct backend's may lie; NaN if unknown."""

    value: Array
    radius: Array
    # For a sum that is exact as written: the magnitudes of its terms, which another grouping would round.
    terms: Array | None = None


@dataclass(frozen=True)
class _Site(Site):
    # No operand has an error of its own.
    is_sharp: bool = True

    def integral(self) -> bool:
        return self.is_sharp and super().integral()

    def growth(self, terms: Any) -> Any:
        """A fused loop may well add one term after another."""
        return super().growth(terms) + min(self.eps, _EPS32) * np.maximum(terms, 1) / 4

    def on(self, function: Callable[[Array], Array]) -> Array:
        # A bound needs no long doubles, whose products are slow.
        return super().on(lambda array: np.asarray(function(array), float))


def _in_this_process(case: Case, arrays: Sequence[Array]) -> Returned:
    """For the calls that only a bound needs. The isolated reference has answered one of the same shape."""
    return Returned("one array", [np.asarray(evaluate(np, [vars(case.call)], arrays))])


def _call_alone(chain: Case, spec: OpSpec, call: Call, arrays: Sequence[Array]) -> Case:
    """One call as a case, for `arrays`: one for each time that it reads an input or a result."""
    reads = chains.reads(call)
    inputs = tuple(
        replace(chain.inputs[at], name=f"x{i}") if tag == "input" else Data(f"x{i}", a.shape, a.dtype.name)
        for i, ((tag, at), a) in enumerate(zip(reads, arrays, strict=True))
    )
    alone = chains.renumbered(call)
    masks = {i for name, term in alone.args.items() if spec.is_mask(name) for _, i in chains.reads_in(term)}
    inputs = tuple(replace(data, operand=False) if i in masks else data for i, data in enumerate(inputs))
    dtype = next(data.dtype for data in inputs if data.operand and not data.weak)
    case = Case(call.function, dtype, chain.mode, inputs, (alone,))
    # The widths of indices and of integer sums follow from the whole chain's x64.
    return replace(case, dtype=min(chain.dtypes & dtypes.NEED_X64)) if chain.x64 and not case.x64 else case


def _converted(estimate: Estimate, operand: Array) -> Array:
    """The radius of an operand once it has the dtype that the call computes in."""
    source, target, radius = estimate.value.dtype.name, operand.dtype.name, estimate.radius
    if source == target:
        return radius
    size = magnitude(estimate.value)
    if dtypes.is_inexact(target):
        eps = dtypes.float_info(target)[0]
        rounding = magnitude(widened(operand) - widened(estimate.value))
        # A compiler may leave out a narrowing that it widens again.
        return np.where(np.isinf(rounding), np.nan, radius + rounding + (radius > 0) * eps * size)
    if not dtypes.is_inexact(source):
        return radius
    if target == "bool":
        return np.where((radius == 0) | (size > _SLACK * radius), 0, np.nan)
    value, (low, high) = widened(estimate.value).real, dtypes.integer_range(target)
    is_sure = np.trunc(value - _SLACK * radius) == np.trunc(value + _SLACK * radius)
    return np.where(is_sure & (value >= low) & (value < high), 0, np.nan)


def _with_ones(value: Array, radius: Array) -> Array:
    """1 in the place of each element of which nothing is known."""
    return np.where(np.isnan(radius), np.ones((), value.dtype), value)


def _may_round(data: Data) -> bool:
    """A Python integer is an exponent, and a negative number has no power beside that one."""
    return data.operand and not (data.weak and data.dtype == "int32")


def _is_whole(site: _Site) -> bool:
    """Whether the operands and the result are integers that the dtype has room to spare for."""
    arrays = [*site.operands, site.truth]
    return site.integral() and not site.is_complex and all(magnitude(a).max() * site.eps <= 1 for a in arrays)


class Stage:
    """One call of a chain, on the estimates that reach it."""

    def __init__(
        self, chain: Evidence, call: Call, given: Sequence[Estimate], returned: Sequence[str]
    ) -> None:
        """`returned` has the dtype of the backend's result, for a call whose result is the chain's."""
        spec = chain.spec.parts.get(call.function)
        if not isinstance(spec, LinkSpec) or spec.link.carry is None:
            raise Undecided(f"no link says how {call.function} carries an error")
        self.arrays = [each.value for each in given]
        self.case = _call_alone(chain.case, spec, call, self.arrays)
        self.evidence = Evidence(
            spec, chain.backend, self.case, [*self.arrays], chain.reference, returned=returned
        )
        self._link = spec.link
        self._given = given

    @cached_property
    def estimate(self) -> Estimate:
        evidence = self.evidence
        truth, dtype = evidence.truth.arrays[0], evidence.allowed_dtypes(0)[0]
        evidence.reference = _in_this_process
        radii = [
            _converted(each, operand) if data.operand else each.radius
            for each, operand, data in zip(self._given, evidence.operands, self.case.inputs, strict=True)
        ]
        for i, radius in enumerate(radii):
            if np.isnan(radius).any():
                # So that the call alone is a valid one, with no float that its integer has no room for.
                self.arrays[i] = _with_ones(self.arrays[i], radius)
        value = cast(truth, dtype)
        radius = self._floating(radii, value) if dtypes.is_inexact(dtype) else self._integral(radii, value)
        # Any NaN that is left in a value is then one that an input had.
        value = _with_ones(value, radius) if np.isnan(radius).any() else value
        if radius.any():
            return Estimate(value, np.broadcast_to(radius, value.shape))
        is_sum = self._link.whole and self._link.carry == "steady" and dtypes.is_inexact(dtype)
        return Estimate(value, _EXACT, reduce(np.add, self._sizes()) if is_sum else None)

    def _sizes(self) -> list[Array]:
        pairs = zip(self._given, self.evidence.wide, strict=True)
        return [magnitude(wide) if given.terms is None else given.terms for given, wide in pairs]

    def _carried(self, radii: Sequence[Array]) -> Array:
        if not any(radius.any() for radius in radii):
            return _EXACT
        spread = [np.broadcast_to(r, a.shape) for r, a in zip(radii, self.arrays, strict=True)]
        return np.asarray(carried(Blur(self.evidence, self._link, spread)), float)

    def _integral(self, radii: Sequence[Array], value: Array) -> Array:
        radius = np.where(self._carried([_SLACK * radius for radius in radii]) == 0, 0, np.nan)
        if self.evidence.backend.promotion == "own":
            # Such a library may widen an integer, and then does not wrap.
            radius = np.where(value == self.evidence.truth.arrays[0], radius, np.nan)
        return radius

    def _floating(self, radii: Sequence[Array], value: Array) -> Array:
        evidence, dtype = self.evidence, value.dtype.name
        site = _Site(evidence, 0, dtype, is_sharp=not any(radius.any() for radius in radii))
        is_exact = self._link.kind == "movement" or (self._link.whole and _is_whole(site))
        own = _EXACT if is_exact else np.asarray(RULES[evidence.spec.oracle.rule](site).bound, float)
        if own.any():
            # Regrouping, as of (a + b) + c or exp(a) * exp(b), errs in proportion to the operands.
            pairs = zip(radii, self._sizes(), self.case.inputs, strict=True)
            radii = [r + site.eps * size if _may_round(data) else r for r, size, data in pairs]
        radius = self._carried(radii)
        if not (own.any() or radius.any()):
            return np.where(np.isinf(site.truth), np.nan, 0) if np.isinf(site.truth).any() else _EXACT
        size, (_, tiny, largest) = magnitude(site.truth), dtypes.float_info(dtype)
        if tiny <= dtypes.info("float32").tiny:
            # Regrouping factors may square a magnitude, so only half of the exponent's range is judged.
            # A dtype with less range than float32, such as float16, has too little to give half of it up.
            tiny, largest = tiny**0.5, largest**0.5
        radius = radius + own + magnitude(widened(value) - site.truth) + ((size < tiny) & (size > 0)) * tiny
        is_known = size + _SLACK * radius <= largest
        if (is_nan := np.isnan(site.truth)).any():
            is_known = np.where(is_nan, self._inherits_nan() & ~np.isnan(self._carried(radii)), is_known)
            radius = np.where(is_nan, 0, radius)
        return np.where(is_known, radius, np.nan)

    def _inherits_nan(self) -> Array:
        """A NaN that a call makes, as in sqrt(-1) ** 2, may be simplified away. One in an input may not."""
        if self._link.kind != "elementwise":
            return np.asarray(any(np.isnan(array).any() for array in self.evidence.wide))
        return np.any(np.broadcast_arrays(*map(np.isnan, self.evidence.wide)), 0)


class ChainEvidence(Evidence):
    """What the reference says of a whole chain."""

    @cached_property
    def _outputs(self) -> list[int]:
        return chains.returned(self.case)

    @property
    def endings(self) -> list[Stage]:
        """The calls whose results are the chain's."""
        return [self.stages[at] for at in self._outputs]

    @cached_property
    def stages(self) -> list[Stage]:
        stages: list[Stage] = []
        with np.errstate(all="ignore"):
            for index, call in enumerate(chains.links_of(self.case)):
                given = [
                    stages[at].estimate if tag == "result" else Estimate(self.arrays[at], _EXACT)
                    for tag, at in chains.reads(call)
                ]
                own = [name for at, name in zip(self._outputs, self.returned, strict=False) if at == index]
                stages.append(Stage(self, call, given, own))
                _ = stages[-1].estimate
        return stages

    @property
    def results(self) -> Sequence[Array]:
        return [stage.estimate.value for stage in self.stages]

    @cached_property
    def working(self) -> str:
        return self.stages[-1].evidence.working

    @cached_property
    def truth(self) -> Returned:
        arrays = [widened(stage.estimate.value) for stage in self.endings]
        return Returned(f"{len(arrays)} arrays" if arrays[1:] else "one array", arrays)

    def allowed_dtypes(self, output: int) -> tuple[str, ...]:
        return self.endings[output].evidence.allowed_dtypes(0)


def _deviation(evidence: ChainEvidence, output: int, got: Array) -> Deviation:
    estimate, truth = evidence.endings[output].estimate, evidence.truth.arrays[output]
    dtype = estimate.value.dtype.name
    if got.shape != truth.shape:
        return Deviation("shape", output, got.shape, truth.shape)
    if got.dtype.name not in (allowed := evidence.allowed_dtypes(output)):
        return Deviation("dtype", output, got.dtype.name, allowed)
    with np.errstate(all="ignore"):
        tolerance = Tolerance(_SLACK * estimate.radius, any_nan=True) if dtypes.is_inexact(dtype) else None
        if tolerance:
            excess = compare.excess(got, truth, dtype, tolerance)
        else:
            excess = np.where(cast(got, dtype) == truth, 0, np.inf)
        excess = np.where(np.isnan(estimate.radius), np.nan, excess)
    return Deviation("elements", output, got, truth, excess, tolerance)


def judge_chain(evidence: ChainEvidence, result: Returned) -> list[Deviation]:
    """Every deviation; none for a pass. Raises Undecided if nothing is wrong and no value was judged."""
    if result.form != evidence.truth.form:
        return [Deviation("form", 0, result.form, evidence.truth.form)]
    deviations = [_deviation(evidence, output, got) for output, got in enumerate(result.arrays)]
    if all(each.excess is not None and np.isnan(each.excess).all() for each in deviations):
        raise Undecided("no sound bound for these values")
    return [each for each in deviations if each.excess is None or each.failing.any()]

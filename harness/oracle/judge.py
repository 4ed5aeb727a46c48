"""Judges a backend's result: its form, then each array's shape, dtype and values."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.functions import load_function
from harness.core.outcome import Returned
from harness.oracle import compare
from harness.oracle.bounds import RULES, Site, Tolerance
from harness.oracle.evidence import Evidence, Undecided, cast, widened

# An error is "inaccurate" within this share of the truth, or within this multiple of its bound.
NEAR_SHARE = 0.01
NEAR_MULTIPLE = 10


@dataclass(frozen=True)
class Deviation:
    """One way in which a result is not what is due."""

    # form, shape, dtype, elements or property; for a derivative, also projection
    aspect: str
    output: int
    got: Any
    want: Any
    # For elements and properties: error over bound, above 1 where they fail.
    excess: Array | None = None
    tolerance: Tolerance | None = None
    # For a projection: which of the probes it is along.
    probe: float = 0.0
    # Under grad: it is in the function's own value, and `output` counts the function's results.
    of_primal: bool = False
    # It is in a second derivative.
    is_second: bool = False

    @property
    def failing(self) -> Array:
        return np.array(True) if self.excess is None else self.excess > 1


def judge(evidence: Evidence, result: Returned, keep: list[Deviation] | None = None) -> list[Deviation]:
    """Every deviation; none for a pass. Raises Undecided if nothing is wrong and no value was judged.

    `keep` is given how far off each result's values are, whether or not they fail.
    """
    with np.errstate(all="ignore"):
        deviations = _deviations(evidence, result, keep)
        if not deviations:
            return deviations
        pairs = zip(evidence.operands, evidence.flushing(range(len(evidence.arrays))).operands, strict=True)
        changed = [i for i, (a, b) in enumerate(pairs) if a.tobytes() != b.tobytes()]
        # A backend may flush one operand and not another, as when it converts only one.
        alone = [[i] for i in changed] if len(changed) > 1 else []
        for inputs in (changed, *alone):
            if inputs and deviations:
                deviations = _in_both(deviations, _when_flushed(evidence.flushing(inputs), result))
        return deviations


def _when_flushed(evidence: Evidence, result: Returned) -> list[Deviation]:
    for data, array in zip(evidence.case.inputs, evidence.wide, strict=True):
        if data.sort and array.ndim and not np.array_equal(np.sort(array), array, equal_nan=True):
            raise Undecided("flushing subnormals leaves a sorted input unsorted")
    flushed = replace(result, arrays=[*map(evidence.as_seen, result.arrays)])
    deviations = _deviations(evidence, flushed)
    if deviations and any(
        a.tobytes() != b.tobytes() for a, b in zip(result.arrays, flushed.arrays, strict=True)
    ):
        # A flushed input may lead to a result that is subnormal, as in nextafter.
        return _in_both(deviations, _deviations(evidence, result))
    return deviations


def _in_both(plain: list[Deviation], flushed: list[Deviation]) -> list[Deviation]:
    """What is wrong whether the backend reads subnormal inputs as they are or as zeros."""
    others = {(deviation.aspect, deviation.output): deviation for deviation in flushed}
    misfits = [any(deviation.aspect == "shape" for deviation in each) for each in (plain, flushed)]
    if any(misfits):
        # A reading under which the result has the wrong shape says nothing of its values.
        return plain if misfits[1] else flushed
    kept = []
    for deviation in plain:
        if other := others.get((deviation.aspect, deviation.output)):
            if deviation.excess is not None and deviation.excess.shape == other.failing.shape:
                deviation = replace(deviation, excess=np.where(other.failing, deviation.excess, 0))
            if deviation.failing.any():
                kept.append(deviation)
    return kept


def _deviations(evidence: Evidence, result: Returned, keep: list[Deviation] | None = None) -> list[Deviation]:
    truth = evidence.truth
    if result.form != truth.form:
        return [Deviation("form", 0, result.form, truth.form)]
    found = []
    for output, (got, want) in enumerate(zip(result.arrays, truth.arrays, strict=True)):
        if got.shape != want.shape:
            return [Deviation("shape", output, got.shape, want.shape)]
        if got.dtype.name not in (allowed := evidence.allowed_dtypes(output)):
            found.append(Deviation("dtype", output, got.dtype.name, allowed))
    measured = list(_measure(evidence, result))
    if keep is not None:
        keep += measured
    found += [deviation for deviation in measured if deviation.failing.any()]
    ratios = [
        deviation.excess for deviation in measured if deviation.excess is not None and deviation.excess.size
    ]
    if not found and ratios and all(np.isnan(ratio).all() for ratio in ratios):
        raise Undecided("no sound bound for these values")
    return found


def _property_epsilon(evidence: Evidence) -> float:
    names = [evidence.working]
    if evidence.backend.promotion == "numpy":
        # NumPy may leave a result in one operand's dtype, as it does a histogram's sums of weights.
        names += [array.dtype.name for array in evidence.native.arrays]
    epsilons = [dtypes.float_info(name)[0] for name in names if dtypes.is_inexact(name)]
    return max([evidence.matmul_epsilon, *epsilons])


def _measure(evidence: Evidence, result: Returned) -> Iterator[Deviation]:
    if function := evidence.spec.oracle.function:
        eps, got = _property_epsilon(evidence), [widened(array) for array in result.arrays]
        yield Deviation(
            "property", 0, got, eps, np.asarray(load_function(function)(got, eps, **evidence.args), float)
        )
        return
    for output, array in enumerate(result.arrays):
        due = evidence.allowed_dtypes(output)[0]
        if dtypes.is_inexact(due):
            yield _floating(Site(evidence, output, due), array)
        else:
            yield _integral(Site(evidence, output, due), array)


def _integral(site: Site, got: Array) -> Deviation:
    # Integers wrap, so the truth in 64 bits, cut to the width due, is exact.
    want = cast(site.truth, site.dtype)
    same = got == want
    if site.evidence.backend.promotion == "own" and site.truth.dtype.kind in "iu":
        # A library that widens a result does not wrap where NumPy does, and a boolean never wraps.
        exact = got.astype(site.truth.dtype) == site.truth
        same = exact if site.dtype == "bool" else same | exact & (got.itemsize > site.truth.itemsize)
        want = site.truth if site.dtype == "bool" else want
    excess = np.broadcast_to(0.0, got.shape) if same.all() else np.where(same, 0, np.inf)
    if site.evidence.spec.oracle.bound and dtypes.is_inexact(site.evidence.working):
        # A count or a flag that is computed from floats may depend on how they were rounded.
        bound = RULES["bound"](site).bound
        near = (bound > 0) & (abs(got.astype(float) - want.astype(float)) <= bound)
        excess = np.where(np.isnan(bound), np.nan, np.where(near, 0, excess))
    return Deviation("elements", site.output, got, want, excess)


def _floating(site: Site, got: Array) -> Deviation:
    rule = site.evidence.spec.oracle.rule
    if got.dtype.kind in "iu":
        # The dtype is wrong, but digits that the right one lacks do not make the value wrong too.
        got = cast(got, site.dtype)
    always_decided = rule in ("exact", "equal") or (rule == "ulps" and not site.is_complex)
    if always_decided and got.dtype.name == site.dtype and compare.is_rounded_truth(got, site.truth):
        return Deviation("elements", site.output, got, site.truth, np.broadcast_to(0.0, got.shape))
    tolerance = RULES[rule](site).given(got, site)
    excess = compare.excess(got, site.truth, site.dtype, tolerance)
    # In a function or a dtype that NumPy lacks, it has no error of its own to allow for.
    is_numpys = site.evidence.spec.is_numpys and dtypes.info(site.evidence.working).in_numpy
    if is_numpys and (excess > 1).any() and np.any(tolerance.bound):
        tolerance, excess = _allow_numpys_error(site, got, tolerance, excess)
    return Deviation("elements", site.output, got, site.truth, excess, tolerance)


def _allow_numpys_error(
    site: Site, got: Array, tolerance: Tolerance, excess: Array
) -> tuple[Tolerance, Array]:
    """A result as near the truth as NumPy's own passes."""
    try:
        native = site.evidence.native.arrays[site.output]
    except Undecided:
        return tolerance, excess
    if native.shape != got.shape or (native.dtype.kind == "c") > (got.dtype.kind == "c"):
        return tolerance, excess
    error = compare.distance(native, site.truth, site.dtype).reshape(site.truth.shape)
    # An overflow of NumPy's excuses the same overflow, and no finite error.
    error = np.where(np.isfinite(error) & np.isfinite(native), error, 0)
    # Where a failing element's bound is now NumPy's error, the message cannot give it in ULPs.
    ulps = (
        None
        if ((excess > 1) & (error > tolerance.bound) & (excess * tolerance.bound > error)).any()
        else tolerance.ulps
    )
    tolerance = replace(tolerance, bound=np.maximum(tolerance.bound, error), ulps=ulps)
    as_numpy = (
        compare.excess(got, widened(native), site.dtype, replace(tolerance, bound=0.0, any_non_finite=False))
        == 0
    )
    return tolerance, np.where(
        as_numpy & (excess > 1), 0, compare.excess(got, site.truth, site.dtype, tolerance)
    )

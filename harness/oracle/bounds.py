"""How far a floating result may be from the truth, by rule. docs/oracle.md explains the rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.functions import load_function
from harness.oracle.evidence import Evidence, cast

_EXPONENT_BITS = np.int64(0x7FF << 52)
_EPS32 = dtypes.float_info("float32")[0]
# Kernels add this many terms in a row before they combine blocks, and such errors need not cancel.
_BLOCK = 32
# Where long double is only a double, the reference errs as much as a 64-bit backend may.
_NO_WIDER_THAN_DOUBLE = bool(np.finfo(np.longdouble).eps >= np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Tolerance:
    """How far each element of a result may be from the truth, and which special values count as equal."""

    # For each element; NaN where no sound bound exists.
    bound: Any
    # How many ULPs the bound is, where the rule counts them.
    ulps: float | None = None
    # Whether any infinity or NaN will do where the truth is not finite.
    any_non_finite: bool = False
    signed_zeros: bool = False
    # Whether a complex number with a NaN part stands for any other such.
    any_nan: bool = False
    # Where `bound` is NaN only because some orders overflow: the bound for those that do not.
    if_finite: Any = None
    # Whether an overflow is wrong where the truth is the dtype's largest number. By default it passes.
    strict_overflow: bool = False

    def given(self, got: Array, site: "Site") -> "Tolerance":
        """An overflow leaves a result that is not finite, so any other result can be judged."""
        if self.if_finite is None:
            return self
        due = cast(site.truth, site.dtype)
        settled = np.isfinite(got) | (got == due) | (self.any_non_finite & ~np.isfinite(due))
        return replace(self, bound=np.where(settled, self.if_finite, self.bound), if_finite=None)


@dataclass(frozen=True)
class Site:
    """One result of a case, and the dtype that is due for it."""

    evidence: Evidence
    output: int
    dtype: str

    @property
    def truth(self) -> Array:
        """The reference's result, in a wider dtype."""
        return self.evidence.truth.arrays[self.output]

    @property
    def eps(self) -> float:
        """The machine epsilon of the dtype that is due."""
        coarse = _NO_WIDER_THAN_DOUBLE and self.dtype in dtypes.NEED_X64
        return dtypes.float_info(self.dtype)[0] * (2 if coarse else 1)

    @property
    def largest(self) -> float:
        return dtypes.float_info(self.dtype)[2]

    @property
    def underflow(self) -> float:
        """The most that one operation loses by underflowing."""
        eps, tiny, _ = dtypes.float_info(self.dtype)
        return tiny if self.dtype in self.evidence.backend.flushed_dtypes else tiny * eps

    @property
    def is_complex(self) -> bool:
        return dtypes.is_complex(self.evidence.working)

    @property
    def operands(self) -> list[Array]:
        """The inputs that are no masks or indices, widened."""
        return [
            a for data, a in zip(self.evidence.case.inputs, self.evidence.wide, strict=True) if data.operand
        ]

    def on(self, function: Callable[[Array], Array]) -> Array:
        """The same call on `function` of each operand, and of `initial`."""
        evidence = self.evidence
        initial = evidence.args.get("initial")
        changes = {} if initial is None else {"initial": float(function(np.array(initial, float)))}
        return evidence.ask(evidence.map_operands(function, evidence.wide), **changes).arrays[self.output]

    def terms(self) -> Array:
        """How many terms a sum adds up for each element."""
        return self.on(lambda a: np.ones(a.shape))

    def integral(self) -> bool:
        """Whether every operand is a whole number."""
        initial = np.array(self.evidence.args.get("initial") or 0.0)
        if (eps := self.evidence.matmul_epsilon) and (
            len(self.operands) != 2 or any((abs(a) > 2 / eps).any() for a in self.operands)
        ):
            return False
        return all((a == np.round(a)).all() for a in [*self.operands, initial])

    def growth(self, terms: Any) -> Any:
        """The relative error of adding `terms` numbers pairwise, in blocks, or in a row with luck."""
        terms = np.maximum(terms, 1)
        in_a_row = np.minimum(terms, _BLOCK) / 2 + np.sqrt(terms)
        # A 16-bit sum may be pairwise in 16 bits, but a long run needs a float32 accumulator.
        summing = self.eps * (np.log2(terms) + 2) + min(self.eps, _EPS32) * in_a_row
        # Each factor may be cut short before it is multiplied.
        return summing + self.evidence.matmul_epsilon * max(2, 2 * len(self.operands) - 2)


def _magnitude(array: Array) -> Array:
    return np.where(np.isfinite(array), abs(array), 0)


def _unless(unsound: Any, bound: Any, truth: Array) -> Array:
    """A NaN among the terms gives NaN in any order, so those elements stay decided."""
    return np.where(unsound & ~np.isnan(truth), np.nan, bound)


def overflowing(where: Any, bound: Any, *, any_non_finite: bool) -> Tolerance:
    """`bound`, for a computation of which some orders may overflow `where`."""
    if not np.any(where):
        return Tolerance(bound, any_non_finite=any_non_finite)
    # An infinite bound means that the reference may have overflowed too.
    if_finite = np.where(np.isinf(bound), np.nan, bound)
    return Tolerance(np.where(where, np.nan, bound), any_non_finite=any_non_finite, if_finite=if_finite)


def exact(site: Site) -> Tolerance:
    return Tolerance(0.0, signed_zeros=True)


def equal(site: Site) -> Tolerance:
    return Tolerance(0.0, any_nan=True)


def ulps(site: Site) -> Tolerance:
    """The `ulps` rule: the op's budget, in units in the last place of the rounded truth."""
    oracle, truth = site.evidence.spec.oracle, site.truth
    _, tiny, largest = dtypes.float_info(site.dtype)
    size = abs(truth.astype(complex if truth.dtype.kind == "c" else float, copy=False))
    # Just below a power of two, a truth that rounds up to it has that number's ULP.
    size = size * (1 + site.eps / 4)
    # The exponent bits alone are the power of two below a number.
    power = (np.asarray(np.fmin(np.fmax(size, tiny), largest)).view(np.int64) & _EXPONENT_BITS).view(float)
    ulp = power * truth.real.dtype.type(site.eps)
    if not site.is_complex:
        flushed = np.where(size <= tiny + oracle.ulps * ulp, site.underflow, 0)
        keeps = site.dtype not in site.evidence.backend.flushed_dtypes or oracle.ulps == 0
        return Tolerance(oracle.ulps * ulp + (0 if keeps else flushed), oracle.ulps, signed_zeros=True)
    budget = 2 * oracle.ulps + 2 if oracle.complex_ulps is None else oracle.complex_ulps
    # Libraries do not agree on complex infinities: from one, only an infinite result is judged.
    unsound = np.zeros(truth.shape, bool)
    for operand in site.operands:
        unsound |= np.isinf(operand) if operand.ndim <= truth.ndim else np.isinf(operand).any()
    # Each part may lose two products to underflow, which is 2.83 times as much in the modulus.
    bound = np.where(unsound & ~np.isinf(truth), np.nan, budget * ulp + 3 * site.underflow)
    return Tolerance(bound, budget, any_non_finite=True)


def sum_(site: Site) -> Tolerance:
    """The `sum` rule: `growth` times the sum of the magnitudes."""
    magnitude, terms, factors = site.on(_magnitude), site.terms(), len(site.operands)
    bound = (site.growth(terms) * magnitude + 2 * terms * site.underflow) * (2 if site.is_complex else 1)
    partial = magnitude
    if factors > 2:
        # Any two may be multiplied first, and the others can then hide an overflow or magnify an underflow.
        partial = site.on(lambda a: np.maximum(_magnitude(a), 1))
        bound = bound + partial * site.underflow
    if site.integral():
        # Integers this small add up exactly in any order, so one lost term in a million shows.
        bound = np.where(partial <= 2 / site.eps, 0, bound)
    loose = site.is_complex or factors > 2
    overflows = (partial + bound > site.largest) & ~np.isnan(site.truth)
    tolerance = overflowing(overflows, bound, any_non_finite=loose)
    return tolerance if factors == 1 else replace(tolerance, if_finite=None)


def _count(site: Site) -> int:
    return site.operands[0].size // max(site.truth.size, 1)


def _accumulator_limit(site: Site) -> float:
    """NumPy and JAX both average 16-bit floats in float32, unless `dtype` says otherwise."""
    widened = site.dtype == "float16" and site.evidence.args.get("dtype") is None
    return dtypes.float_info("float32")[2] if widened else site.largest


def mean(site: Site, *, widens: bool = True) -> Tolerance:
    """`widens` is whether the op is due to add 16-bit floats in float32."""
    # The NaNs stay, so that an op that skips them divides by the same count.
    magnitude, count = site.on(lambda a: np.where(np.isnan(a), np.nan, _magnitude(a))), _count(site)
    weights = [_magnitude(a) for a in site.operands[1:] if a.size]
    heaviest = max((a.max() for a in weights), default=1)
    lightest = min((a.min() for a in weights), default=1)
    relative = site.growth(count) * (2 if weights else 1) * (2 if site.is_complex else 1)
    if site.integral() and np.all((magnitude + 1) * count * heaviest <= 2 / site.eps):
        magnitude, relative = abs(site.truth), 3 * site.eps
    bound = relative * np.nan_to_num(magnitude) + 4 * site.underflow / min(max(lightest, site.eps), 1)
    limit = (_accumulator_limit(site) if widens and not weights else site.largest) / (1 + relative)
    # Dividing by a total weight that has overflowed gives a finite result.
    bound = _unless(sum(a.sum() for a in weights) > limit and count * heaviest > limit, bound, site.truth)
    overflows = (magnitude * count * max(heaviest, 1) > limit) & ~np.isnan(site.truth)
    return overflowing(overflows, bound, any_non_finite=site.is_complex)


def variance(site: Site, truth: Array | None = None) -> Tolerance:
    """`truth` is the variance, where the op's own result is something else."""
    args, a = site.evidence.args, site.operands[0]
    lanes = {key: args[key] for key in ("axis", "keepdims", "where") if key in args}
    squares, count = np.sum(_magnitude(a) ** 2, **lanes), np.sum(~np.isnan(a), **lanes)
    freedom = count - args.get("correction", args.get("ddof", 0))
    # With no degrees of freedom the truth is not finite, so any positive divisor will do.
    freedom = np.where(freedom > 0, freedom, 1)
    spread = _magnitude(site.truth if truth is None else truth)
    square = squares / freedom if args.get("mean") is None else 0
    growth = site.growth(_count(site)) * (2 if site.is_complex else 1)
    # Rounding the sum; an error in the mean, which enters squared; and a running update's conditioning.
    bound = 2 * growth * spread + growth**2 * square + 2 * site.eps * np.sqrt(spread) * np.sqrt(square)
    bound = bound + 4 * site.underflow * (1 + count / freedom)
    overflows = 4 * (squares + spread * freedom) > _accumulator_limit(site)
    return overflowing(overflows, bound, any_non_finite=True)


def product(site: Site) -> Tolerance:
    def size(array: Array) -> Array:
        return np.where(np.isfinite(array) & (array != 0), abs(array), 1)

    def marks_rounding(array: Array) -> Array:
        """A factor that counts, in a product, the elements that are not plus or minus a power of two."""
        return np.where((np.frexp(size(array))[0] == 0.5) & (array.imag == 0), 1, 1 + 2.0**-26).astype(float)

    highest, lowest = site.on(lambda a: np.maximum(size(a), 1)), site.on(lambda a: np.minimum(size(a), 1))
    roundings = np.round(np.log(site.on(marks_rounding)) * 2.0**26)
    # Every order rounds as often. The errors of unlike factors cancel like a random walk; those of like
    # factors do not.
    first = site.operands[0].reshape(-1)[:4096]
    alike = first.size and (
        np.unique(abs(first)).size < first.size / 2 or np.ptp(size(first)) < 8 * site.eps**0.5
    )
    steps = roundings if alike else np.minimum(roundings, 6 * np.sqrt(roundings))
    relative = steps * site.eps * (1.5 if site.is_complex else 0.5) * 1.25
    underflows = lowest < 2 * dtypes.float_info(site.dtype)[1] / (site.eps if site.is_complex else 1)
    # What a partial product loses by underflowing, the other factors magnify.
    lost = np.where(underflows, 4 * (site.operands[0].size + 1) * site.underflow * highest, 0)
    # An infinite `highest` may also have overflowed in the reference.
    bound = np.where((relative > 0.25) | np.isinf(highest), np.nan, relative * _magnitude(site.truth) + lost)
    # An infinite factor gives NaN with a product that has underflowed.
    overflows = (highest * 2 > site.largest) | (underflows & ~np.isfinite(site.truth))
    return overflowing(overflows, bound, any_non_finite=site.is_complex)


def custom(site: Site) -> Tolerance:
    assert site.evidence.spec.oracle.bound is not None
    bound = load_function(site.evidence.spec.oracle.bound)(site)
    return bound if isinstance(bound, Tolerance) else Tolerance(bound)


RULES: dict[str, Callable[[Site], Tolerance]] = {
    "exact": exact,
    "equal": equal,
    "ulps": ulps,
    "sum": sum_,
    "mean": mean,
    "variance": variance,
    "product": product,
    "bound": custom,
}

"""Bounds for indexed updates. Those at one position are made one by one, in the dtype, in any order."""

import numpy as np

from harness.authoring import Array, Site, Tolerance, dtypes, load_function

# In epsilons of the result, for a real operation and a complex one.
_MULTIPLY = 1, 3
_DIVIDE = 3, 7
_POWER = 4, 8


class _Updates:
    """The array, and the values that land in it."""

    def __init__(self, site: Site) -> None:
        self.a: Array = site.evidence.args["a"]
        self.positions, self.values = load_function("indexing/references.py:landings")(**site.evidence.args)
        self.count = self.total(np.ones(self.positions.shape))

    def total(self, weights: Array) -> Array:
        """For each element of the array, the sum of its updates' `weights`."""
        sums = np.bincount(self.positions, weights.astype(float), self.a.size)
        return sums.reshape(self.a.shape)

    def tolerance(self, site: Site, bound: Array, unsound: Array) -> Tolerance:
        """An element that no update reaches has to stay as it is."""
        bound = np.where(self.count == 0, 0, np.where(unsound, np.nan, bound))
        return Tolerance(bound, any_non_finite=site.is_complex)


def _magnitude(x: Array) -> Array:
    return np.where(np.isfinite(x), abs(x), 0)


def _exponent(x: Array) -> Array:
    return np.asarray(np.log2(np.where(np.isfinite(x) & (x != 0), abs(x), 1)))


def sums(site: Site) -> Tolerance:
    """Each addition loses at most an epsilon of the magnitudes so far, and equal terms lose it alike."""
    updates = _Updates(site)
    a, values, count = updates.a, updates.values, updates.count
    magnitude = _magnitude(a) + updates.total(_magnitude(values))
    bound = count * (site.eps * magnitude + 2 * site.underflow)
    whole = (a == np.round(a)) & (updates.total(values != np.round(values)) == 0)
    bound = np.where(whole & (magnitude <= 2 / site.eps), 0, bound)
    unsound = (count > 1) & (magnitude + bound > site.largest) & ~np.isnan(site.truth)
    return updates.tolerance(site, np.minimum(bound, site.largest), unsound)


def _scaled(site: Site, epsilons: tuple[int, int]) -> Tolerance:
    updates = _Updates(site)
    a, values, count = updates.a, updates.values, updates.count
    relative = np.expm1(count * epsilons[site.is_complex] * site.eps)
    # No product or quotient of some of the factors has an exponent beyond this.
    spread = abs(_exponent(a)) + updates.total(abs(_exponent(values)))
    room = -np.log2(dtypes.float_info(site.dtype)[1] / (site.eps if site.is_complex else 1)) - 1
    unsound = ((count > 1) | site.is_complex) & ((spread > room) | (relative > 0.25))
    if site.is_complex:
        unsound |= np.isinf(a) | (updates.total(np.isinf(values)) > 0)
    size = np.minimum(_magnitude(site.truth), site.largest)
    return updates.tolerance(site, relative * size + 2 * site.underflow, unsound)


def products(site: Site) -> Tolerance:
    """An epsilon of the result for each product. Elements outside the index are exact."""
    return _scaled(site, _MULTIPLY)


def quotients(site: Site) -> Tolerance:
    """Three epsilons of the result for each quotient. Elements outside the index are exact."""
    return _scaled(site, _DIVIDE)


def powers(site: Site) -> Tolerance:
    """No position repeats. A complex power is exp(y log a), whose argument's error is the relative one."""
    updates = _Updates(site)
    a, size = updates.a, np.minimum(_magnitude(site.truth), site.largest)
    relative, unsound = np.full(a.shape, _POWER[site.is_complex] * site.eps), np.zeros(a.shape, bool)
    if site.is_complex:
        relative = relative * (1 + updates.total(abs(updates.values)) * (1 + abs(np.log(a))))
        unsound = ~(relative < 0.25)
    return updates.tolerance(site, relative * size + 2 * site.underflow, unsound)

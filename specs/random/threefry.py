"""JAX's random stream, bit for bit.

The cipher is Threefry-2x32 with 20 rounds, from Salmon and others, "Parallel Random Numbers: As Easy as 1, 2,
3", 2011. JAX has two ways to number its blocks, and `partitionable` says which a backend is set to.
"""

import math
from typing import Any

import numpy as np
from scipy import special

from harness.authoring import Array, Shape, Site, Tolerance, dtypes

_ROTATIONS = (13, 15, 26, 6, 17, 29, 16, 24)
_PARITY = 0x1BD11BDA


def encrypt(key: Array, left: Array, right: Array) -> tuple[Array, Array]:
    """Each block is a word of `left` and one of `right`."""
    schedule = np.array([*key, key[0] ^ key[1] ^ _PARITY], np.uint32)
    left, right = left + schedule[0], right + schedule[1]
    for done in range(1, 21):
        turn = _ROTATIONS[(done - 1) % 8]
        left = left + right
        right = (right << turn | right >> 32 - turn) ^ left
        if done % 4 == 0:
            step = done // 4
            left, right = left + schedule[step % 3], right + schedule[(step + 1) % 3] + step
    return left, right


def _numbered_blocks(key: Array, count: int) -> tuple[Array, Array]:
    return encrypt(key, np.zeros(count, np.uint32), np.arange(count, dtype=np.uint32))


def _original_words(key: Array, count: int) -> Array:
    """The first half of the counters meets the second. An odd one out meets 0."""
    counters = np.pad(np.arange(count, dtype=np.uint32), (0, count % 2))
    return np.concatenate(encrypt(key, *np.split(counters, 2)))[:count]


def seeded(seed: Array, partitionable: bool) -> Array:
    return np.array(divmod(int(seed) % 2 ** (8 * seed.itemsize), 2**32), np.uint32)


def unchanged(keys: Array, partitionable: bool) -> Array:
    return keys


def fold_in(key: Array, data: Array, partitionable: bool) -> Array:
    return np.concatenate(encrypt(key, np.zeros(1, np.uint32), data.reshape(1)))


def split(key: Array, shape: Shape, partitionable: bool) -> Array:
    count = math.prod(shape)
    words = np.stack(_numbered_blocks(key, count), -1) if partitionable else _original_words(key, 2 * count)
    return words.reshape(*shape, 2)


def bits(key: Array, shape: Shape, dtype: Any, partitionable: bool) -> Array:
    count, size = math.prod(shape), np.dtype(dtype).itemsize
    if partitionable:
        high, low = _numbered_blocks(key, count)
    elif size == 8:
        high, low = np.split(_original_words(key, 2 * count), 2)
    else:
        return _original_words(key, -(-count * size // 4)).view(dtype)[:count].reshape(shape)
    return (
        np.asarray(high.astype(np.uint64) << 32 | low if size == 8 else high ^ low)
        .astype(dtype)
        .reshape(shape)
    )


def _fractions(key: Array, shape: Shape, dtype: Any, partitionable: bool) -> Array:
    """The highest bits of a word fill a mantissa. For bfloat16, a byte is word enough."""
    row = dtypes.info(np.dtype(dtype).name)
    width = 8 if row.digits <= 8 else row.bits
    return np.asarray(
        (bits(key, shape, f"uint{width}", partitionable) >> width - row.digits + 1) * 2.0 ** (1 - row.digits)
    )


def uniform(
    key: Array, shape: Shape, dtype: Any, partitionable: bool, minval: float = 0.0, maxval: float = 1.0
) -> Any:
    return minval + (maxval - minval) * _fractions(key, shape, dtype, partitionable).astype(np.longdouble)


def stretched(site: Site) -> Tolerance:
    """From 0 to 1 nothing is rounded."""
    ends = site.evidence.args.get("minval", 0), site.evidence.args.get("maxval", 1)
    return Tolerance(0.0 if ends == (0, 1) else 2 * site.eps * (abs(ends[0]) + abs(ends[1])))


def normal(key: Array, shape: Shape, dtype: Any, partitionable: bool) -> Any:
    above_minus_one = dtypes.float_info(np.dtype(dtype).name)[0] / 2 - 1
    return np.sqrt(2) * special.erfinv(2 * _fractions(key, shape, dtype, partitionable) + above_minus_one)


def quantiles(site: Site) -> Tolerance:
    """The uniform number may be a rounding off, which the quantile function magnifies in the tails."""
    ulps = 4 if dtypes.is_narrow_float(site.dtype) else 16
    return Tolerance(site.eps * (ulps * abs(site.truth) + 2 * np.exp(site.truth**2 / 2)))


def bernoulli(key: Array, p: Array, shape: Shape, partitionable: bool) -> Array:
    return _fractions(key, shape, p.dtype, partitionable) < float(p)

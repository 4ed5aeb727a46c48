"""Value classes: what an input holds. They are kept apart, as one NaN makes a whole reduction pass."""

import math
import random
from dataclasses import dataclass, replace

import numpy as np

from harness.core import dtypes
from harness.core.case import Data
from harness.generate.arrays import domain_bounds, format_number, parse_number
from harness.spec.value_classes import LANDMARK_VALUES

# Words for numbers that depend on the dtype, so that a recipe keeps its meaning when its dtype changes.
TOKENS = ("min", "max", "tiny")
# The class `patterns` walks through these dtypes' bit patterns. Each seed goes on where the last one's call
# of this many elements ended.
PATTERNED = ("float32", "float16", "bfloat16")
PATTERNS_A_CALL = 2**20
_FLOATS_ONLY = frozenset(
    {"nan", "inf", "specials", "scaled", "subnormal", "factors", "conditioned", "triangular", "cancelling"}
).union(LANDMARK_VALUES, ["positive", "zeros", "rescaled", "offset", "patterns"])
_NON_FINITE = frozenset({"nan", "inf", "specials"})
# A prime, so that the ramp's period lines up with no block of a kernel.
_LONGEST_RAMP = 32749
_BLOCKS = (8, 16, 32, 64, 128, 256, 1024, 4096)


@dataclass(frozen=True)
class _Fill:
    name: str
    params: tuple[complex, ...]
    # Numbers to plant first, last and at the edges of blocks.
    planted: tuple[str, ...] = ()


def classes_for(wanted: tuple[str, ...], dtype: str) -> list[str]:
    """Those of the `wanted` classes that mean something in `dtype`."""
    void = set() if dtypes.is_complex(dtype) else {"cuts"}
    if not dtypes.is_inexact(dtype):
        void |= _FLOATS_ONLY
    elif not dtypes.info(dtype).has_infinity:
        void.add("inf")
    return [name for name in wanted if name not in void] or ["ordinary"]


def number_for(text: str, dtype: str) -> str:
    """A token or number as a number that `dtype` has."""
    if dtypes.is_inexact(dtype):
        _, tiny, most = dtypes.float_info(dtype)
        number = {"min": -most, "max": most, "tiny": tiny}[text] if text in TOKENS else parse_number(text)
        return format_number(number if dtypes.is_complex(dtype) else float(number.real))
    low, high = dtypes.integer_range(dtype)
    real = {"min": low, "max": high, "tiny": 1}[text] if text in TOKENS else parse_number(text).real
    return str(1 if real != real else int(min(max(real, low), high)))


def token_for(element: np.generic) -> str:
    """The inverse of `number_for`."""
    text = format_number(element)
    named = (t for t in TOKENS if number_for(t, element.dtype.name) == text and text not in ("0", "1"))
    return next(named, text)


def _float_fill(name: str, data: Data, rng: random.Random) -> _Fill:
    eps, tiny, most = dtypes.float_info(data.dtype)
    low, high = round(math.log2(tiny)), math.floor(math.log2(most / 1.5))
    size, turn = max(data.size, 1), math.pi * 1j if dtypes.is_complex(data.dtype) else 0
    ordinary = _Fill("uniform", rng.choice([(-4.0, 4.0), (0.0, 1.0), (-100.0, 100.0)]))
    match name:
        case "exact":
            # Sparse enough that the magnitudes sum to an integer that the dtype still has.
            return _Fill("sparse", (min(1.0, 0.25 / eps / size), 0, 1, 2, -1, 3))
        case "nan":
            return replace(ordinary, planted=rng.choice([("nan",), ("nan", "nan"), ("nan", "-nan")]))
        case "inf":
            return replace(ordinary, planted=rng.choice([("inf",), ("-inf",), ("inf", "-inf")]))
        case "zeros":
            return replace(ordinary, planted=rng.choice([("0",), ("0", "0"), ("0", "-0.0", "0", "0")]))
        case "extremes":
            return replace(
                ordinary, planted=rng.choice([("min",), ("max",), ("min", "max", "0"), ("1000", "-1000")])
            )
        case "magnitudes":
            return _Fill("magnitudes", rng.choice([(low, high), (max(low, -30), min(high, 30)), (-8, 8)]))
        case "scaled":
            exponent = rng.randrange(low, high - 3)
            return _Fill("magnitudes", (exponent, exponent + 3))
        case "rescaled":
            # Far from 1, but not so far that a derivative's cube leaves the range.
            unit = 2.0 ** (rng.choice([-1, 1]) * rng.randint(min(high // 8, 12), min(high // 4, 60)))
            return _Fill("uniform", (-unit, unit))
        case "offset":
            centre = rng.choice([1, -1]) * 2 ** rng.uniform(0, min(high // 2, 24))
            width = abs(centre) * eps ** rng.uniform(0.6, 0.8)
            return _Fill("uniform", (centre - width, centre + width))
        case "patterns" if data.dtype in PATTERNED:
            row = dtypes.info(data.dtype)
            first = data.seed * PATTERNS_A_CALL % 2**32
            return _Fill("patterns", (first, row.bits, row.digits, data.domain is None))
        case "limits":
            return _Fill(
                "palette", (most, -most, most / 2, tiny, -tiny, eps, 1 + eps, 1 - eps / 2, 1.0, -1.0, 2.0)
            )
        case "specials":
            return _Fill("palette", (0.0, -0.0, math.inf, -math.inf, math.nan, 1.0, -1.0, 0.5, -2.5))
        case "ties":
            return _Fill("palette", rng.choice([(0.0, -0.0, 1.0, -1.0), (0.5, 1.5, 2.5, -0.5), (-3.0, -2.0)]))
        case "near":
            centre = rng.choice([1.0, -1.0, math.pi, 100.0])
            width = abs(centre) * rng.choice([8 * eps, math.sqrt(eps)])
            return _Fill("uniform", (centre - width, centre + width))
        case "cancelling":
            return _Fill("cancelling", (3.0, rng.choice([8 * eps, math.sqrt(eps)])))
        case "cuts" if turn and data.domain is None:
            return _Fill("cuts", (rng.choice([0.0, 0.0, eps, eps**2]),))
        case "subnormal":
            return _Fill("magnitudes", (low + round(math.log2(eps)), low + 2))
        case "positive":
            return _Fill("uniform", (0.25, 2.0))
        case "factors":
            # So near 1 that no order of multiplying them leaves the dtype's range.
            return _Fill("factors", (min(1.0, high / size), turn))
        case "units":
            return _Fill("sparse", (min(1.0, 12 / size), 1, -1, 2, 0.5, -2))
        case "conditioned" if len(data.shape) > 1 and data.size:
            return _Fill("conditioned", (eps ** -rng.choice([0.25, 0.5, 0.75]), turn))
        case "triangular" if len(data.shape) > 1:
            return _Fill("triangular", (turn,))
    return ordinary


def _midpoint_fill(eps: float, rng: random.Random) -> _Fill:
    """Where a cast to float8 has to break a tie: among its subnormals, near 1, or at its top."""
    targets = [dtypes.info(name) for name in dtypes.GROUPS["float8"]]
    target = rng.choice(targets)
    power = rng.choice([target.tiny, 1.0, 2.0 ** math.floor(math.log2(target.largest))])
    # Halfway from the largest number to the one that would follow it, a cast begins to overflow.
    edges = [row.largest + 2.0 ** (math.floor(math.log2(row.largest)) - row.digits) for row in targets]
    planted = tuple(repr(edge * nudge) for edge in edges for nudge in (1 - eps, -1, 1 + eps))
    return _Fill("multiples", (power / 2**target.digits, target.digits + 1, eps), planted)


def _landmark_fill(name: str, dtype: str, rng: random.Random) -> _Fill:
    eps, tiny, most = dtypes.float_info(dtype)
    digits, high = 1 - round(math.log2(eps)), math.floor(math.log2(most / 1.5))
    match name:
        case "halves":
            # Eighths are ties at one and two decimals.
            return _Fill("multiples", (rng.choice([0.5, 0.5, 0.125]), rng.choice([4, digits + 2]), eps))
        case "turns":
            return _Fill("multiples", (math.pi / 2, rng.choice([3, 8, digits]), eps))
        case "near_one":
            # With 0 among the centres, complex numbers come near 1, -1, 1j and -1j.
            return _Fill("around", (digits + 1, 1.0, -1.0, 0.0))
        case "thresholds":
            # Where exp, cosh and exp2 overflow, underflow or are lost beside 1, and where a square overflows.
            logs = [math.log(most), math.log(most) + math.log(2), math.log(tiny), math.log(eps)]
            edges = [*logs, math.log2(most), math.log2(tiny), math.sqrt(most)]
            return _Fill("around", (rng.choice([8, digits]), *edges, *(-edge for edge in edges)))
        case "midpoints":
            return _midpoint_fill(eps, rng)
        case "powers":
            low = round(math.log2(tiny))
            return _Fill("powers", (*rng.choice([(low, high), (-8, min(high, digits + 1))]), eps))
    return _Fill("uniform", (-1.0, 1.0))


def _integer_fill(name: str, data: Data, rng: random.Random) -> _Fill:
    low, high = dtypes.integer_range(data.dtype)
    ordinary = _Fill("integers", (max(low, -100), 100))
    match name:
        case "exact":
            return _Fill("integers", (1, 3))
        case "extremes":
            return replace(ordinary, planted=rng.choice([("min", "max"), ("max", "min", "0")]))
        case "magnitudes":
            return _Fill("bit_lengths", (low, high))
        case "limits":
            return _Fill("palette", (low, low + 1, high, high - 1, high // 2 + 1, 0, 1, 2, max(low, -1)))
        case "ties":
            return _Fill("integers", (max(low, -1), 2))
        case "near":
            return _Fill("integers", (high - 3, high))
        case "units":
            return _Fill("palette", (1, 3, 5, -1 if low else 7))
    return ordinary


def _fill(name: str, data: Data, rng: random.Random) -> _Fill:
    if name == "ones":
        return _Fill("constant", (1,))
    if data.dtype == "bool":
        density = {"limits": 1.0, "near": 0.0, "extremes": 0.02, "magnitudes": 0.98}.get(name, 0.5)
        return _Fill("sparse", (density, 0, 1))
    if name == "counts":
        return _Fill("integers", (0, rng.choice([3, 8, 70])))
    if name == "singular" and len(data.shape) > 1 and data.dtype not in dtypes.UNSIGNED:
        least = min(data.shape[-2:])
        rank = max(0, rng.choice([1, least // 2, least - 1]))
        return _Fill("singular", (rank, 1j if dtypes.is_complex(data.dtype) else 0))
    if name == "ramp":
        period = min(dtypes.integer_range(data.dtype)[1], _LONGEST_RAMP, max(data.size, 1))
        return _Fill("ramp", (period, -1 if data.seed % 2 else 1))
    if dtypes.is_inexact(data.dtype) and name in LANDMARK_VALUES:
        return _landmark_fill(name, data.dtype, rng)
    if dtypes.is_inexact(data.dtype):
        return _float_fill("ordinary" if data.domain and name in _NON_FINITE else name, data, rng)
    return _integer_fill(name, data, rng)


def _edge(size: int, rng: random.Random) -> int:
    block = rng.choice(_BLOCKS)
    tail = (size - 1) // block * block
    return (
        rng.choice([0, size - 1, size - 1, tail, tail - 1, block - 1, block, int(rng.random() * size)]) % size
    )


def _in_domain(text: str, data: Data) -> bool:
    if data.domain is None:
        return True
    low, high = domain_bounds(data)
    number = parse_number(text)
    return all(low <= part <= high for part in ([number.real, number.imag] if number.imag else [number.real]))


def with_values(data: Data, name: str, explicit: list[tuple[int, str]]) -> Data:
    """`data` holding the class `name`, varied by its seed, and then the `explicit` elements."""
    rng = random.Random(data.seed)
    fill = _fill(name, data, rng)
    edits = {}
    if data.size:
        wanted = [(_edge(data.size, rng), text) for text in fill.planted] + explicit
        edits = {position % data.size: number_for(text, data.dtype) for position, text in wanted}
    return replace(
        data,
        fill=fill.name,
        params=tuple(map(format_number, fill.params)),
        edits=tuple((index, text) for index, text in edits.items() if _in_domain(text, data)),
    )

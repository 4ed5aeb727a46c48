"""Sizes, amounts of memory and durations, as people write them."""

import math
import re

_QUANTITY = re.compile(r"\s*(\d[\d_]*\.?\d*(?:e[+-]?\d+)?|\.\d+)\s*([a-z]*)\s*")
_BYTES = {"": 1, "b": 1} | {
    prefix + suffix: base**power
    for power, prefix in enumerate("kmgt", 1)
    for suffix, base in (("b", 1000), ("ib", 1024), ("i", 1024), ("", 1024))
}
_SECONDS = {"": 1, "ms": 0.001, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
# Below this no interpreter with NumPy starts; a smaller figure has most likely lost its unit.
_LEAST_MEMORY = 64 * 2**20
_MOST_MEMORY = 2**60
_MOST_SECONDS = 365 * 86400


def _quantity(value: object, units: dict[str, int] | dict[str, float], expected: str) -> float:
    match = _QUANTITY.fullmatch(str(value).lower())
    if match is None or match[2] not in units or not 0 < float(match[1].replace("_", "")) < math.inf:
        raise ValueError(f"{value!r} is not {expected}")
    return float(match[1].replace("_", "")) * units[match[2]]


def parse_memory(value: object) -> int:
    amount = _quantity(value, _BYTES, "an amount of memory, such as 4GiB or 500MB")
    if not _LEAST_MEMORY <= amount <= _MOST_MEMORY:
        raise ValueError(f"{value!r} is not between 64MiB and 1EiB; give a unit, as in 4GiB")
    return int(amount)


def parse_seconds(value: object) -> float:
    seconds = _quantity(value, _SECONDS, "a positive duration, such as 20, 90s or 30m")
    if seconds > _MOST_SECONDS:
        raise ValueError(f"{value!r} is longer than a year")
    return seconds


def parse_size(value: object) -> int:
    """An element count: 65536, 65,536, 1e6 or 2**16."""
    return _whole_number(value, 31)


def parse_scale(value: object) -> int:
    """A program's scale, which need not be the size of any array."""
    return _whole_number(value, 53)


def _whole_number(value: object, bits: int) -> int:
    text = re.sub(r",(?=\d{3}\b)", "", str(value))
    power = re.fullmatch(r"\s*2\s*(?:\*\*|\^)\s*(\d{1,2})\s*", text)
    size = (
        2 ** int(power[1]) if power else _quantity(text, {"": 1}, "a positive count, such as 65536 or 2**16")
    )
    if size != int(size) or size >= 2**bits:
        raise ValueError(f"{value!r} is not a whole number below 2**{bits}")
    return int(size)


def format_bytes(amount: float) -> str:
    """A measured amount, in decimal units and to three figures."""
    amount = float(f"{amount:.3g}")
    power = min(int(math.log10(max(abs(amount), 1))) // 3, 5)
    return f"{amount / 1000**power:g} {('bytes', 'kB', 'MB', 'GB', 'TB', 'PB')[power]}"


def format_memory(amount: float) -> str:
    return f"{amount / 2**30:.3g} GiB" if amount >= 2**30 else f"{amount / 2**20:.0f} MiB"

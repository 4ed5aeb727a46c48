"""Parsers for the values of options. Each raises ValueError with a message for the user."""

import math
import re
from collections.abc import Callable

from harness.core.text import unknown


def at_least(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ValueError(f"{text!r} is not a whole number of {least} or more")
        return int(text)

    return parse


def among(what: str, *names: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise ValueError(unknown(what, text, names))
        return text.lower()

    return parse


def parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text.strip(), re.ASCII)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ValueError(f"{text!r} is not I/N with I from 1 to N, as in 2/4")
    return int(match[1]), int(match[2])


def parse_resource(text: str) -> tuple[str, float]:
    match = re.fullmatch(r"([^=\s]+)=(\d+\.?\d*|\.\d+)", text, re.ASCII)
    if not match or not 0 < float(match[2]) < math.inf:
        raise ValueError(f"{text!r} is not a name and an amount, as in GPU=1")
    return match[1], float(match[2])

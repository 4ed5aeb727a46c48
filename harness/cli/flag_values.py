"""Parsers for the values of flags."""

import argparse
import math
import re
from collections.abc import Callable
from typing import Any

from harness.core.text import unknown


def checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def at_least(least: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ValueError(f"{text!r} is not a whole number of {least} or more")
        return int(text)

    return checked(convert)


def among(what: str, *names: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text.lower() not in names:
            raise ValueError(unknown(what, text, names))
        return text.lower()

    return checked(convert)


def shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text.strip(), re.ASCII)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ValueError(f"{text!r} is not I/N with I from 1 to N, as in 2/4")
    return int(match[1]), int(match[2])


def resource(text: str) -> tuple[str, float]:
    match = re.fullmatch(r"([^=\s]+)=(\d+\.?\d*|\.\d+)", text, re.ASCII)
    if not match or not 0 < float(match[2]) < math.inf:
        raise ValueError(f"{text!r} is not a name and an amount, as in GPU=1")
    return match[1], float(match[2])

"""Keeps the environment's secrets out of what a run stores."""

import re
from collections.abc import Mapping

_SECRET = re.compile(r"TOKEN(?!I)|SECRET|PASSW|CREDENTIAL|LICEN[CS]E|(^|_)AUTH(_|$)|KEY(_|$)", re.IGNORECASE)
_URL_WITH_PASSWORD = re.compile(r"://[^/\s:]*:[^/\s]+@")
# Anything shorter is a switch, and would match harmless text.
_SHORTEST = 6


def is_secret(name: str, value: str) -> bool:
    return len(value) >= _SHORTEST and bool(_SECRET.search(name) or _URL_WITH_PASSWORD.search(value))


def without_secrets(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if not is_secret(name, value)}


def scrubbed(text: str, environment: Mapping[str, str]) -> str:
    """`text` with each secret's name in place of its value."""
    for name, value in environment.items():
        if value in text and is_secret(name, value):
            text = text.replace(value, f"${name}")
    return text

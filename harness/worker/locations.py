"""Prints a module with the place in the user's code that each op comes from."""

from __future__ import annotations

import functools
import json
import re
from typing import Any

from .script import places

# Follows an op on its line, with the op's file, line and name as JSON. To MLIR it is a comment.
PLACE_MARK = " // @"

_STRING = r'"((?:[^"\\]|\\.)*)"'
_ALIAS = re.compile(r"^(#loc\d*) = loc\((.*)\)$", re.MULTILINE)
_PART = re.compile(rf"{_STRING}(?::(\d+):\d+)?|#loc\d*")
_OF_AN_OP = re.compile(r" loc\((#loc\d*)\)$")
_OF_AN_ARGUMENT = re.compile(rf' loc\((?:{_STRING}|[^()"]|\((?:{_STRING}|[^()"])*\))*\)')


def _unescaped(text: str) -> str:
    """MLIR writes a byte that is not plain ASCII as two hexadecimal digits."""
    raw = re.sub(
        rb"\\([0-9A-F]{2}|\\)", lambda m: b"\\" if m[1] == b"\\" else bytes([int(m[1], 16)]), text.encode()
    )
    return raw.decode(errors="replace")


def with_places(module: Any) -> str:
    """In generic form."""
    text = module.operation.get_asm(print_generic_op_form=True, enable_debug_info=True)
    aliases = dict(_ALIAS.findall(text))

    @functools.lru_cache(maxsize=None)
    def parts(alias: str) -> tuple[tuple[str, int], ...]:
        """Its frames, innermost first, and with a line of 0 its names."""
        found: list[tuple[str, int]] = []
        for part in _PART.finditer(aliases[alias]):
            found += parts(part[0]) if part[1] is None else [(_unescaped(part[1]), int(part[2] or 0))]
        return tuple(dict.fromkeys(found))

    @functools.lru_cache(maxsize=None)
    def comment(alias: str) -> str:
        # JAX names an op twice: "add:" for its kind, and "jit(f)/add" with the transforms around it.
        name = next((name for name, line in parts(alias) if not line and not name.endswith(":")), "")
        return PLACE_MARK + json.dumps([*places.nearest(each for each in parts(alias) if each[1]), name])

    def line_of(line: str) -> str:
        if line.lstrip().startswith("^"):
            return _OF_AN_ARGUMENT.sub("", line)
        return _OF_AN_OP.sub(lambda match: comment(match[1]), line)

    return "\n".join(line_of(line) for line in text.splitlines() if not line.startswith("#loc"))

"""Making text from users and backends safe to show, and suggesting the name that was meant."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

_WIDEST_COLUMN = 23


def encodable(text: str) -> str:
    """Python keeps a byte that is not UTF-8 as a lone surrogate, which no file takes. This escapes it."""
    return text.encode(errors="backslashreplace").decode()


def with_texts(change: Callable[[str], str], value: Any) -> Any:
    """A JSON value with `change` applied to each text in it. Keys are only made encodable."""
    if isinstance(value, dict):
        return {encodable(key): with_texts(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_texts(change, item) for item in value]
    return change(value) if isinstance(value, str) else value


def printable(text: str) -> str:
    """`text` with everything that a terminal would act on written as an escape. Newlines stay."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def one_line(text: str, limit: int = 200) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= limit else line[: limit - 3] + "..."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def names_text(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """The message for a name that is not among `valid`, with the nearest that is."""
    names = list(valid)
    message = f"unknown {what} {one_line(repr(name), 60)}"
    nearest = [each for each in names if each.endswith(f".{name}")] or difflib.get_close_matches(
        str(name).lower()[:100], names, n=1, cutoff=0.5
    )
    if nearest:
        return f"{message}; did you mean {nearest[0]!r}?"
    if not names:
        return message
    return f"{message}; choose from {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns. A long cell pushes only its own row out."""
    widths = [min(_WIDEST_COLUMN, max(map(len, column))) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def place_text(file: str, line: int) -> str:
    if not file:
        return "an unknown line"
    path = Path(file)
    return f"{path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path}:{line}"

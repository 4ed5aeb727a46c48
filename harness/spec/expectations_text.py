"""Edits the text of an expectations file, so that people's comments, order and wording stay."""

import bisect
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import yaml

from harness.spec.document import Document

Fields = dict[str, Any]

_HEADER = """\
# Faults that are accepted for now. A run fails only for what is not here, or has grown beyond it.
# `harness accept RUN` updates this file, and keeps each `reason` and your comments.
format: 1
faults:
"""
_PLAIN = re.compile(
    r"(?!(true|false|null|yes|no|on|off|y|n)$)[a-z][\w.=/ -]*(?<! )", re.IGNORECASE | re.ASCII
)
_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return yaml.safe_dump(value).splitlines()[0]
    if not isinstance(value, str) or _PLAIN.fullmatch(value):
        return str(value)
    if value.isprintable() and '"' in value:
        return "'" + value.replace("'", "''") + "'"
    escaped = (c if c.isprintable() else f"\\U{ord(c):08x}" for c in re.sub(r'(["\\])', r"\\\1", value))
    return f'"{"".join(escaped)}"'


def _field(name: str, value: Any, indent: str) -> list[str]:
    if name in ("where", "limits"):
        return [f"{indent}{name}:", *(f"{indent}  - {_flow(row)}" for row in value)]
    return [f"{indent}{name}: {_flow(value)}"]


def _entry(name: str, fields: Fields, indent: str) -> list[str]:
    return [f"{indent}{name}:", *(line for item in fields.items() for line in _field(*item, indent + "  "))]


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" "))]


class _Text:
    """A file's lines, counted from 0, and the comment on each line that has one."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.lines = _BREAK.split(document.text.removeprefix("\ufeff"))
        text = "\n".join(self.lines)
        blanked = list(text)
        try:
            for token in yaml.scan(text):
                if isinstance(token, yaml.ScalarToken):
                    for at in range(token.start_mark.index, token.end_mark.index):
                        blanked[at] = "\n" if text[at] == "\n" else "x"
        except yaml.YAMLError:
            # The Python scanner refuses some tabs that the file's reader takes. Too many comments do no harm.
            blanked = list(text)
        marks = (line.find("#") for line in "".join(blanked).split("\n"))
        self.comments = {row: self.lines[row][at:] for row, at in enumerate(marks) if at >= 0}

    @property
    def end(self) -> int:
        """Where the last key's value ends."""
        last = len(self.lines)
        while last and (self.lines[last - 1].strip() in ("", "...") or self.lines[last - 1].startswith("#")):
            last -= 1
        return last

    def is_comment(self, row: int) -> bool:
        return self.comments.get(row) == self.lines[row].lstrip()

    def spans(self, location: Sequence[str], end: int) -> dict[str, tuple[int, int, int]]:
        """For each key there: where the comments above it begin, its own line, and its end."""
        rows = {key: line - 1 for key, line in self.document.lines(*location).items()}
        tops = []
        for top in rows.values():
            while top and self.is_comment(top - 1):
                top -= 1
            tops.append(top)
        return {
            key: (top, rows[key], stop) for key, top, stop in zip(rows, tops, [*tops[1:], end], strict=False)
        }

    def comments_in(self, start: int, stop: int, indent: str) -> list[str]:
        return [indent + self.comments[row] for row in range(start, stop) if row in self.comments]

    def revised(self, old: str, name: str, span: tuple[int, int, int], fields: Fields) -> Iterator[str]:
        """An entry with only the fields rewritten that differ."""
        top, row, end = span
        before, spans = self.document.value["faults"][old], self.spans(("faults", old), end)
        first = min(start for start, _, _ in spans.values())
        indent = _indent(self.lines[min(own for _, own, _ in spans.values())])
        yield from self.lines[top:row]
        yield from (line.replace(old, name, 1) for line in self.lines[row:first][:1])
        yield from self.lines[row + 1 : first]
        for key, (start, _, stop) in spans.items():
            if key == "reason" or before[key] == fields.get(key):
                yield from self.lines[start:stop]
            else:
                yield from self.comments_in(start, stop, indent)
                yield from _field(key, fields[key], indent) if key in fields else ()
        for key in (key for key in fields if key not in spans and key != "reason"):
            yield from _field(key, fields[key], indent)


def _in_place(text: _Text, entries: Mapping[str, Fields | None], renamed: Mapping[str, str]) -> list[str]:
    _, row, end = text.spans((), text.end)["faults"]
    spans = text.spans(("faults",), end)
    indent = _indent(text.lines[min(own for _, own, _ in spans.values())]) if spans else "  "
    names, blocks = [], []
    for old, (top, own, stop) in spans.items():
        if (name := renamed.get(old, old)) in entries:
            fields = entries[name]
            names.append(name)
            revised = fields and list(text.revised(old, name, (top, own, stop), fields))
            blocks.append(revised or text.lines[top:stop])
    for name in sorted(set(entries) - set(names)):
        at = bisect.bisect(names, name)
        names.insert(at, name)
        blocks.insert(at, _entry(name, entries[name] or {}, indent))
    head = min((top for top, _, _ in spans.values()), default=max(end, row + 1))
    tidy = ["\n".join(block).strip("\n") for block in blocks]
    return [*text.lines[:head], *"\n\n".join(tidy).split("\n"), *text.lines[end:]]


def _afresh(comments: list[str], entries: Mapping[str, Fields]) -> list[str]:
    blocks = ["\n".join(_entry(name, entries[name], "  ")) for name in sorted(entries)]
    kept = [comment for comment in comments if comment not in _HEADER.splitlines()]
    return [*kept, *(_HEADER + "\n\n".join(blocks)).split("\n"), ""]


def drafts(
    document: Document | None,
    entries: Mapping[str, Fields],
    unchanged: set[str],
    renamed: Mapping[str, str],
) -> Iterator[str]:
    """Texts that should hold `entries`, the most faithful first; the caller reads each back to see.

    `renamed` gives old ids their successors'. The last draft is written anew, with the comments at its top.
    """
    if document is None:
        yield "\n".join(_afresh([], entries))
        return
    text, newline = _Text(document), "\r\n" if "\r\n" in document.text else "\n"
    if "faults" in document.value:
        edits = {name: None if name in unchanged else fields for name, fields in entries.items()}
        lines = _in_place(text, edits, renamed)
        yield newline.join(lines) + newline * bool(lines[-1])
    yield newline.join(_afresh(list(text.comments.values()), entries))


def with_coverage(document: Document, coverage: Mapping[str, Fields]) -> str:
    """The document's text with this as its coverage. The comments on a backend or an op stay above it."""
    text, newline = _Text(document), "\r\n" if "\r\n" in document.text else "\n"
    _, row, end = text.spans((), text.end).get("coverage", (0, text.end, text.end))
    backends = text.spans(("coverage",), end) if row < end else {}
    lines = text.lines[row : row + 1] if backends else [*text.comments_in(row, end, ""), "", "coverage:"]
    for backend, ops in coverage.items():
        top, own, stop = backends.get(backend, (0, 0, 0))
        spans = text.spans(("coverage", backend), stop) if backend in backends else {}
        lines += [*text.comments_in(top, own + bool(stop), "  "), f"  {_flow(backend)}:"]
        for op, support in ops.items():
            first, _, last = spans.get(op, (0, 0, 0))
            lines += [*text.comments_in(first, last, "    "), f"    {_flow(op)}: {_flow(support)}"]
    before = text.lines[:row]
    while not backends and before and not before[-1].strip():
        before.pop()
    lines = [*before, *lines, *text.lines[end:]]
    return newline.join(lines) + newline * bool(lines[-1])

"""Reads a YAML file into plain values, remembering each one's line.

Scalars follow YAML 1.2, which is what people expect: `1e-6` is a number and `no` is a word.
"""

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from harness.core.errors import UsageError
from harness.core.text import one_line

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
# Counted with aliases expanded, so a small file cannot stand for a huge one.
MAX_VALUES = 100_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?\d[\d_]{0,40}(?<!_)", re.ASCII)
_FLOAT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_NON_FINITE = re.compile(r"[-+]?\.(inf|nan)", re.IGNORECASE)

Location = Sequence[str | int]


@dataclass
class _Node:
    value: Any
    line: int
    children: dict[str | int, "_Node"] = field(default_factory=dict)
    weight: int = 1
    height: int = 0


class Document:
    def __init__(self, path: Path, room: int = 1) -> None:
        """`room` multiplies the limits on bytes and values."""
        self.path = path
        self._room = room
        self._anchors: dict[str, _Node] = {}
        self._values = 0
        self.text = self._read()
        self._root = self._parse(self.text)

    @property
    def value(self) -> Any:
        return self._root.value

    def lines(self, *location: str) -> dict[str, int]:
        """The line of each key of the mapping at `location`, counted from 1."""
        node = self._root
        for part in location:
            node = node.children[part]
        return {str(key): child.line for key, child in node.children.items()}

    def error(self, location: Location, message: str) -> UsageError:
        """An error at `location`. Parts of it that are not in the file are passed over."""
        node, found = self._root, []
        for part in location:
            if part in node.children:
                node = node.children[part]
                found.append(one_line(str(part), 60))
        return self._error_at(node.line, f"{'.'.join(found)}: {message}" if found else message)

    def _error_at(self, line: int, message: str) -> UsageError:
        return UsageError(f"{self.path}:{line}: {message}")

    def _read(self) -> str:
        try:
            with self.path.open("rb") as file:
                raw = file.read(MAX_BYTES * self._room + 1)
        except OSError as error:
            raise UsageError(f"{self.path}: {error.strerror}") from error
        if len(raw) > MAX_BYTES * self._room:
            raise UsageError(
                f"{self.path}: larger than the limit of {self._room} MiB; split it into several files"
            )
        unmarked = "utf-16-be" if raw[:1] == b"\0" else "utf-16-le" if raw[1:2] == b"\0" else "utf-8-sig"
        encoding = next((name for bom, name in _BOMS if raw.startswith(bom)), unmarked)
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError as error:
            line = raw[: error.start].count(b"\n") + 1
            raise self._error_at(line, "this is not UTF-8 or UTF-16 text; save the file as UTF-8") from error

    def _parse(self, text: str) -> _Node:
        if control := re.search("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text):
            line = text.count("\n", 0, control.start()) + 1
            raise self._error_at(line, f"YAML does not allow the character {control[0]!r}")
        events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        try:
            roots = [
                self._node(next(events), events, 0) for e in events if isinstance(e, yaml.DocumentStartEvent)
            ]
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line if error.problem_mark else 0
            if "nesting depth" in str(error.problem):
                # The scanner reads ahead, and met a limit of its own that is far beyond ours.
                self._admit(line + 1, 0, MAX_DEPTH + 1)
            began = f" ({error.context}, line {error.context_mark.line + 1})" if error.context_mark else ""
            row = "".join(text.splitlines()[line : line + 1])
            hint = "; indent with spaces, not tabs" if re.match(r" *\t", row) else ""
            if (space := text.find("\xa0")) >= 0 and (at := text.count("\n", 0, space)) <= line:
                hint = hint or f"; line {at + 1} has a no-break space, which YAML does not take for a space"
            shown = f" in {row[:80]!r}" if row else ""
            raise self._error_at(line + 1, f"invalid YAML{shown}: {error.problem}{began}{hint}") from error
        roots = [root for root in roots if root.value is not None]
        if len(roots) > 1:
            raise self._error_at(roots[1].line, "a second YAML document; a file holds only one")
        return roots[0] if roots else _Node({}, 1)

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> _Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error_at(line, f"the alias *{event.anchor} has no finished anchor before it")
            node = self._anchors[event.anchor]
            self._admit(line, node.weight, depth + node.height)
            return _Node(node.value, line, node.children, node.weight, node.height)
        self._admit(line, 1, depth)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self._error_at(
                line, f"the tag {one_line(event.tag)} is not supported; this file is plain data"
            )
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(event.value if event.style or event.tag else _scalar(event.value), line)
        else:
            node = self._collection(event, events, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _admit(self, line: int, values: int, depth: int) -> None:
        self._values += values
        if self._values > (most := MAX_VALUES * self._room):
            raise self._error_at(line, f"more than the limit of {most:,} values, with aliases expanded")
        if depth > MAX_DEPTH:
            raise self._error_at(line, f"nested deeper than the limit of {MAX_DEPTH} levels")

    def _collection(self, start: Any, events: Iterator[Any], depth: int) -> _Node:
        before, items = self._values, []
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            items.append(self._node(event, events, depth + 1))
        node = _Node(None, start.start_mark.line + 1, weight=self._values - before + 1)
        node.height = 1 + max((item.height for item in items), default=0)
        if isinstance(start, yaml.SequenceStartEvent):
            node.children = dict(enumerate(items))
            node.value = [item.value for item in items]
        else:
            node.children = self._pairs(items)
            node.value = {key: child.value for key, child in node.children.items()}
        return node

    def _pairs(self, items: list[_Node]) -> dict[str | int, _Node]:
        pairs: dict[str | int, _Node] = {}
        for key, item in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, str):
                raise self._error_at(key.line, f"the key {one_line(repr(key.value), 60)} is not a name")
            if key.value in pairs:
                first = pairs[key.value].line
                raise self._error_at(key.line, f"duplicate key {key.value!r}; it is on line {first} too")
            item.line = key.line
            pairs[key.value] = item
        if merge := pairs.pop("<<", None):
            for source in merge.children.values() if isinstance(merge.value, list) else [merge]:
                if not isinstance(source.value, dict):
                    raise self._error_at(merge.line, "<< merges only mappings")
                pairs = {**source.children, **pairs}
        return pairs


def _scalar(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text.replace("_", ""))
    if _FLOAT.fullmatch(text):
        return float(text)
    return float(text.replace(".", "")) if _NON_FINITE.fullmatch(text) else text

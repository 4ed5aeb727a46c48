"""Reads a YAML file into plain values, remembering each one's line.

Scalars follow YAML 1.2, which is what people expect: `1e-6` is a number and `no` is a word.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.reader import Reader, ReaderError

from harness.core.errors import UsageError
from harness.core.text import one_line

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
# Counted with aliases expanded, so a small file cannot stand for a huge one.
MAX_VALUES = 100_000

Location = Sequence[str | int]

_TAG = "tag:yaml.org,2002:"
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_NOT_TEXT = "this is not UTF-8 or UTF-16 text (which needs its byte order mark); save the file as UTF-8"
# In place of PyYAML's own, which follow YAML 1.1.
_SCALARS = {
    "null": r"|~|null",
    "bool": r"true|false",
    "int": r"[-+]?\d[\d_]{0,40}(?<!_)",
    "float": r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|\.inf|\.nan)",
    "merge": r"<<",
}


def _line(item: Any) -> int:
    return item.start_mark.line + 1


class _Loader(Composer, yaml.CSafeLoader):
    """Parses in C for speed, and composes in Python, where each node can be held to the limits."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        None: [(_TAG + kind, re.compile(rf"(?ai)({pattern})\Z")) for kind, pattern in _SCALARS.items()]
    }

    def __init__(self, path: Path, text: str, max_values: int) -> None:
        yaml.CSafeLoader.__init__(self, text)
        Composer.__init__(self)
        self._path, self._max_values = path, max_values
        self._values = self._depth = 0
        # For each finished node: the values in it, and the levels below it.
        self._sizes: dict[yaml.Node, tuple[int, int]] = {}

    def root(self) -> yaml.Node | None:
        """The file's one document. Empty ones, as after a final `---`, do not count."""
        documents: Any = (self.get_node() for _ in iter(self.check_node, False))
        roots = [root for root in documents if root.tag != _TAG + "null"]
        if len(roots) > 1:
            raise self._error(roots[1], "a second YAML document; a file holds only one")
        return roots[0] if roots else None

    def _error(self, item: Any, message: str) -> UsageError:
        return UsageError(f"{self._path}:{_line(item)}: {message}")

    def _count(self, event: yaml.Event, values: int, levels: int) -> None:
        self._values += values
        if self._values > self._max_values:
            raise self._error(
                event, f"more than the limit of {self._max_values:,} values, with aliases expanded"
            )
        if self._depth + levels > MAX_DEPTH:
            raise self._error(event, _TOO_DEEP)

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        event: Any = self.peek_event()
        values_before = self._values
        if isinstance(event, yaml.AliasEvent):
            anchored = self.anchors.get(str(event.anchor))
            if anchored is None or anchored not in self._sizes:
                raise self._error(event, f"the alias *{event.anchor} has no finished anchor before it")
            self._count(event, *self._sizes[anchored])
            return super().compose_node(parent, index)
        if event.tag not in (None, "!", _TAG + "str"):
            raise self._error(
                event, f"the tag {one_line(event.tag)} is not supported; this file is plain data"
            )
        self._count(event, 1, 0)
        # YAML lets an anchor's name be used again, and PyYAML does not.
        self.anchors.pop(event.anchor, None)
        self._depth += 1
        node: Any = super().compose_node(parent, index)
        self._depth -= 1
        levels = max((1 + self._sizes[child][1] for _, child in _children(node).values()), default=0)
        self._sizes[node] = (self._values - values_before, levels)
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, lines = super().compose_mapping_node(anchor), dict[str, int]()
        for key, _ in node.value:
            if key.tag not in (_TAG + "str", _TAG + "merge") or not isinstance(name := key.value, str):
                raise self._error(
                    key, f"the key {one_line(repr(self.construct_document(key)), 60)} is not a name"
                )
            if name in lines:
                raise self._error(key, f"duplicate key {name!r}; it is on line {lines[name]} too")
            lines[name] = _line(key)
        return node


# PyYAML would read 010 as octal.
_Loader.add_constructor(_TAG + "int", lambda _, node: int(node.value.replace("_", "")))
_Loader.add_constructor(_TAG + "merge", lambda _, node: node.value)


def _children(node: yaml.Node | None) -> dict[str | int, tuple[int, yaml.Node]]:
    """The line and the node of each value that is directly in this one, by key or index."""
    if isinstance(node, yaml.MappingNode):
        return {key.value: (_line(key), child) for key, child in node.value}
    items = node.value if isinstance(node, yaml.SequenceNode) else []
    return {index: (_line(child), child) for index, child in enumerate(items)}


class Document:
    """A YAML file: its plain `value`, and errors that name the line of any part of it."""

    def __init__(self, path: Path, room: int = 1) -> None:
        """`room` multiplies the limits on bytes and values."""
        self.path = path
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES * room + 1)
        except OSError as error:
            raise UsageError(f"{path}: {error.strerror}") from error
        if len(content) > MAX_BYTES * room:
            raise UsageError(f"{path}: larger than the limit of {room} MiB; split it into several files")
        self.text = self._decoded(content)
        loader = _Loader(path, self.text, MAX_VALUES * room)
        try:
            self._root = loader.root()
            self.value: Any = loader.construct_document(self._root) if self._root else {}
        except yaml.MarkedYAMLError as error:
            raise self._invalid(error) from error

    def error(self, location: Location, message: str) -> UsageError:
        """An error at `location`. Parts of it that are not in the file are passed over."""
        line, node, found = _line(self._root) if self._root else 1, self._root, []
        for part in location:
            if child := _children(node).get(part):
                line, node = child
                found.append(one_line(str(part), 60))
        return self._error_at(line, f"{'.'.join(found)}: {message}" if found else message)

    def _error_at(self, line: int, message: str) -> UsageError:
        return UsageError(f"{self.path}:{line}: {message}")

    def _decoded(self, content: bytes) -> str:
        try:
            return content.decode(str(Reader(content).encoding)).removeprefix("\ufeff")
        except ReaderError as error:
            position, message = error.position, _NOT_TEXT
            # A zero is no stray character, but a sign of UTF-32, or of UTF-16 without its byte order mark.
            if error.encoding == "unicode" and error.character:
                stray = chr(error.character)
                position, message = (
                    content.find(stray.encode()),
                    f"YAML does not allow the character {stray!r}",
                )
            raise self._error_at(content.count(b"\n", 0, position) + 1, message) from error

    def _invalid(self, error: yaml.MarkedYAMLError) -> UsageError:
        line = error.problem_mark.line if error.problem_mark else 0
        if "nesting depth" in str(error.problem):
            # The scanner reads ahead, and met a limit of its own that is far beyond ours.
            return self._error_at(line + 1, _TOO_DEEP)
        began = f" ({error.context}, line {error.context_mark.line + 1})" if error.context_mark else ""
        row = "".join(self.text.splitlines()[line : line + 1])
        hint = "; indent with spaces, not tabs" if re.match(r" *\t", row) else ""
        if (space := self.text.find("\xa0")) >= 0 and (at := self.text.count("\n", 0, space)) <= line:
            hint = hint or f"; line {at + 1} has a no-break space, which YAML does not take for a space"
        shown = f" in {row[:80]!r}" if row else ""
        return self._error_at(line + 1, f"invalid YAML{shown}: {error.problem}{began}{hint}")

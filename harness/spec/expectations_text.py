"""Edits an expectations file with ruamel.yaml's round trip, so that comments, order and wording stay."""

import contextlib
import io
import re
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import dropwhile
from typing import Any, ClassVar

from ruamel.yaml import YAML, scalarstring
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark, YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scanner import RoundTripScanner
from ruamel.yaml.tokens import CommentToken
from yaml.representer import SafeRepresenter

from harness.spec.document import Document

Fields = dict[str, Any]

_HEADER = """\
# Faults that are accepted for now. A run fails only for what is not here, or has grown beyond it.
# `harness accept RUN` updates this file, and keeps each `reason` and your comments.
format: 1
"""
# Text that needs no quotes in YAML 1.1 or in 1.2.
_PLAIN = re.compile(r"(?ai)(?!(true|false|null|yes|no|on|off|y|n)$)[a-z][\w.=/ -]*(?<! )")
# Places in ruamel's list of a key's comments. A list item has the one beside it at 0.
_ABOVE, _BESIDE = 1, 2


class _Comment(CommentToken):
    """A comment, or with no text a blank line."""

    def __init__(self, text: str = "", row: int = 0, column: int = 0) -> None:
        super().__init__(text + "\n", CommentMark(column))
        self.text, self.row = text, row


class _Resolver(VersionedResolver):
    """Leaves each scalar as the text that it is, so that only `Document` decides what `010` or `no` means."""

    versioned_resolver: ClassVar = {}


class _Scanner(RoundTripScanner):
    """Sets the comments aside for `_RoundTrip`.

    ruamel would tie each to the value before it, so removing a fault would remove the next one's comment.
    """

    def __init__(self, loader: YAML) -> None:
        self.set_aside = deque[_Comment]()
        super().__init__(loader)

    def scan_to_next_token(self) -> None:
        while found := super().scan_to_next_token():
            text, start, _ = found
            if text.strip():
                self.set_aside.append(_Comment(text.rstrip(), start.line, start.column))

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> None:
        if text := super().scan_block_scalar_ignored_line(start_mark):
            self.set_aside.append(_Comment(text.strip(), start_mark.line))


def _rows(node: Any) -> dict[Any, int]:
    """The row of each key or list item."""
    places = node.lc.data if node and isinstance(node, CommentedMap | CommentedSeq) else {}
    return {key: place[0] for key, place in places.items()}


def _last_row(node: Any) -> int:
    return max((max(row, _last_row(node[key])) for key, row in _rows(node).items()), default=-1)


def _comments_at(node: Any, key: Any) -> list[_Comment]:
    """Those above, beside and within a key or list item."""
    places = node.ca.items.get(key) or [None] * 4
    own = [*(places[_ABOVE] or ()), places[0 if isinstance(key, int) else _BESIDE]]
    # An alias has the rows and the comments of its anchor.
    within = _comments_in(node[key]) if _last_row(node[key]) > node.lc.data[key][0] else []
    return [each for each in own if isinstance(each, _Comment)] + within


def _comments_in(node: Any) -> list[_Comment]:
    return [each for key in _rows(node) for each in _comments_at(node, key) if each.text]


def _styled(value: Any, is_block: bool = False) -> Any:
    """A plain value as ruamel is to write it."""
    styled: Any
    if isinstance(value, dict):
        styled = CommentedMap({_styled(key): _styled(item) for key, item in value.items()})
    elif isinstance(value, list):
        styled = CommentedSeq(map(_styled, value))
    elif not isinstance(value, str):
        # PyYAML writes 1e-6 as 1.0e-06, which is a number in YAML 1.1 too.
        return SafeRepresenter().represent_data(value).value
    elif _PLAIN.fullmatch(value):
        return value
    elif '"' in value and value.isprintable():
        return scalarstring.SingleQuotedScalarString(value)
    else:
        return scalarstring.DoubleQuotedScalarString(value)
    if not is_block:
        styled.fa.set_flow_style()
    return styled


def _merged_order(old: list[str], new: list[str]) -> list[str]:
    """The names of `new`. Those in `old` keep their order, and a new one follows its neighbour in `new`."""
    names = [name for name in old if name in new]
    for at, name in enumerate(new):
        if name not in names:
            names.insert(names.index(new[at - 1]) + 1 if at else 0, name)
    return names


class _RoundTrip:
    """A YAML text as ruamel holds it, which can be written back with other values."""

    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        # ruamel refuses the tabs that PyYAML takes for spaces.
        text = re.sub("\r\n?", "\n", text).replace("\t", " ")
        self._yaml = yaml = YAML()
        yaml.Scanner, yaml.Resolver, yaml.width, yaml.preserve_quotes = _Scanner, _Resolver, sys.maxsize, True
        yaml.composer.warn_double_anchors = False
        yaml.explicit_start = "\n---" in "\n" + text
        step = len(indent[0]) if (indent := re.search(r"(?m)^  +(?=\w)", text)) else 2
        yaml.indent(mapping=step, sequence=step + 2, offset=step)
        self.root = next((each for each in list(yaml.load_all(text)) if _rows(each)), CommentedMap())
        self._blank_rows = {row for row, line in enumerate(text.split("\n")) if not line.strip()}
        # Those that no key has. They are written at the end.
        self._loose: deque[_Comment] = yaml.scanner.set_aside
        self._attach(self.root)

    def _take(self, end: int) -> list[_Comment]:
        """Removes the comments before the row `end`, and gives them with the blank lines among them."""
        taken = []
        while self._loose and self._loose[0].row < end:
            taken.append(self._loose.popleft())
        blanks = self._blank_rows & {end - 1, *(each.row - 1 for each in taken)}
        self._blank_rows -= blanks
        return sorted(taken + [_Comment("", row) for row in blanks], key=lambda each: each.row)

    def _attach(self, node: Any) -> None:
        """Gives each key and list item the comments above and beside it, in the order of the file."""
        # Comments have no place within brackets, as in JSON.
        node.fa.set_block_style()
        node.ca.comment = None
        for key, row in _rows(node).items():
            value, is_item = node[key], isinstance(key, int)
            is_block = _last_row(value) > row
            # ruamel writes no comment beside an alias or a block of text, so theirs goes above.
            has_anchor = hasattr(value, "anchor") and value.anchor.value
            above = self._take(row + 1 if has_anchor or getattr(value, "style", "") in ("|", ">") else row)
            is_beside = self._loose and self._loose[0].row == row and not (is_item and is_block)
            beside = self._loose.popleft() if is_beside else None
            node.ca.items[key] = [beside, above or None] if is_item else [None, above, beside, None]
            if is_block:
                self._attach(value)

    def _rehome(self, node: Any, new: Fields, is_fault: bool) -> None:
        """Passes on the comments that outlive their key: a field's, and any that a blank line sets apart."""
        orphans: list[_Comment] = []
        for key in node:
            above = node.ca.items.setdefault(key, [None, [], None, None])[_ABOVE]
            if key in new:
                above[:0], orphans = orphans, []
            elif is_fault:
                orphans += _comments_at(node, key)
            else:
                orphans += above[: max((at for at, each in enumerate(above) if not each.text), default=0)]
        self._loose.extendleft(reversed(orphans))

    def _revised(self, node: Any, old: Any, new: Fields, path: tuple[str, ...] = ()) -> Any:
        """A copy of the mapping at `path`, with only the values rewritten that differ from `old`."""
        node, revised = node if isinstance(node, CommentedMap) else CommentedMap(), CommentedMap()
        is_fault, keys = len(path) == 2 and path[0] == "faults", {key: key for key in node}
        self._rehome(node, new, is_fault)
        for name in _merged_order(list(node), list(new)):
            _, above, beside, _ = node.ca.items.pop(name, [None, [], None, None])
            value = node.get(name)
            if name not in node or old[name] != new[name]:
                if isinstance(new[name], dict) and len(path) < 2:
                    value = self._revised(value, name in node and old[name], new[name], (*path, name))
                else:
                    above += _comments_in(value)
                    value = _styled(new[name], is_block=is_fault and name in ("where", "limits"))
            if path == ("faults",) or (*path, name) == ("coverage",):
                # Each has a blank line before it, unless it is the first.
                if not revised:
                    above = list(dropwhile(lambda each: not each.text, above))
                elif all(each.text for each in above):
                    above = [_Comment(), *above]
            revised[keys.get(name) or _styled(name)] = value
            revised.ca.items[name] = [None, above, beside, None]
        return revised or ""

    def written(self, old: Fields, changes: Fields) -> str:
        """The text, whose value is `old`, with these top-level keys changed."""
        out = io.StringIO()
        self._yaml.dump(self._revised(self.root, old, old | changes), out)
        out.writelines(" " * each.column + each.value for each in self._loose)
        return out.getvalue().replace("\n", self._newline)


def _in_place(
    document: Document, entries: Mapping[str, Fields], unchanged: set[str], renamed: Mapping[str, str]
) -> str:
    file = _RoundTrip(document.text)
    before = {renamed.get(name, name): fault for name, fault in (document.value.get("faults") or {}).items()}
    faults = file.root.get("faults")
    for old in renamed.keys() & _rows(faults):
        faults.insert(list(faults).index(old), _styled(renamed[old]), faults.pop(old))
        faults.ca.items[renamed[old]] = faults.ca.items.pop(old, [None, [], None, None])
    after = dict(sorted(entries.items()))
    for name in before.keys() & after:
        # `reason: 1.10` is read as the text 1.1, and stays as it is.
        reason = before[name].get("reason", "")
        own = {"reason": reason} if str(reason) == after[name]["reason"] else {}
        after[name] = before[name] if name in unchanged else after[name] | own
    return file.written(document.value | {"faults": before or None}, {"faults": after})


def drafts(
    document: Document | None,
    entries: Mapping[str, Fields],
    unchanged: set[str],
    renamed: Mapping[str, str],
) -> Iterator[str]:
    """Texts that should hold `entries`, the most faithful first; the caller reads each back to see.

    `renamed` gives old ids their successors'. The last draft is written anew, with the comments at its top.
    """
    if document and document.value:
        # ruamel refuses a few texts that PyYAML reads, such as one with a byte order mark in the middle.
        with contextlib.suppress(YAMLError):
            yield _in_place(document, entries, unchanged, renamed)
    text = document.text if document else ""
    comments = re.findall(r"(?<!\S)#[^\r\n\x85\u2028\u2029]*", text)
    top = "".join(f"{comment}\n" for comment in comments if comment not in _HEADER.splitlines()) + _HEADER
    file = _RoundTrip(top.replace("\n", "\r\n") if "\r\n" in text else top)
    yield file.written({"format": 1}, {"faults": dict(sorted(entries.items()))})


def with_coverage(document: Document, coverage: Mapping[str, Fields]) -> str:
    """The document's text with this as its coverage."""
    return _RoundTrip(document.text).written(document.value, {"coverage": dict(coverage)})

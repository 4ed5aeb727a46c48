"""Takes secrets out of a backend's text, and puts `$NAME` in the place of each.

A secret is the withheld value of a setting (see `harness.core.secrets`), or a variable of the shell that
looks like a credential. The shell's other variables are paths and plain words, which a readable error needs.
A backend may print only a part of a secret, or print it quoted, so those forms are looked for too.
"""

import html
import json
import os
import re
import shlex
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

from harness.core import dtypes
from harness.core.secrets import (
    SHORTEST_CREDENTIAL,
    Value,
    credentials_in,
    names_a_credential,
    pairs_in,
    recorded,
    unrecorded,
)
from harness.core.text import encodable, printable

# Under a name that is no credential's, anything shorter is a word such as `fast`.
_SHORTEST_VALUE = 6
# From this length, a text is taken out of the middle of a word too, and a part of a value counts by itself.
_DISTINCTIVE = 8
_TOKEN = re.compile(r"(?=.*\d)(?=.*[a-z])[\w+/=.~-]{12,}", re.IGNORECASE | re.ASCII)
_PATH = re.compile(r"(~|\.{0,2})/(?!.*://).*")
_BETWEEN_PARTS = (r"\s+", r"""[\s,;&?#=@:"'{}\[\]]+""", r"""[\s,;&?#=@:"'{}\[\]/]+""")
# A word may also follow an escape, such as `\n` or `%3D`.
_START_OF_WORD = r"(?:(?<![^\W_])|(?<=\\\w)|(?<=%\w\w))"
# Errors are sorted by words such as these. A value that has no others says nothing secret, and stays.
_ERROR_WORDS = re.compile(
    rf"""(?:(?:{"|".join(dtypes.ALL)}
        | (?:un)?(?:implemented|support(?:s|ed)?) | not | yet | does | only | no | jax | numpy | python
        | operations? | failed | to | legalize | internal | error | invalid | argument | resource | exhausted
        | out | of | memory | allocate | signal | device | default | none | null | auto)
    (?:[\W_]+|$))+""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTINGS: tuple[Callable[[str], str], ...] = (
    lambda text: repr(text)[1:-1],
    # Within a longer text that has both kinds of quote.
    lambda text: repr(f'{text}"')[1:-2],
    lambda text: ascii(text)[1:-1],
    lambda text: repr(os.fsencode(text))[2:-1],
    lambda text: os.fsencode(text).decode(errors="replace"),
    lambda text: json.dumps(text)[1:-1],
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    lambda text: text.replace("/", r"\/"),
    lambda text: shlex.quote(f" {text}")[2:-1],
    lambda text: quote(os.fsencode(text)),
    lambda text: quote(os.fsencode(text), safe=""),
    lambda text: quote_plus(os.fsencode(text)),
    lambda text: " ".join(text.split()),
    html.escape,
    encodable,
    printable,
)


def _quoted_forms(text: str) -> set[str]:
    """Itself, and quoted once or twice, as in the repr of a JSON document."""
    forms = {text}
    for _ in range(2):
        forms |= {quoted(form) for form in forms for quoted in _QUOTINGS}
    return forms


def _pieces(value: str) -> set[str]:
    return {piece for between in _BETWEEN_PARTS for piece in re.split(between, value)}


def _credentials(value: str) -> set[str]:
    """With the user and the password of a URL's login apart, and as a server would decode them."""
    parts = {part for each in credentials_in(value) for part in (each, *each.split(":", 1))}
    return {part for part in parts | set(map(unquote, parts)) if len(part) >= SHORTEST_CREDENTIAL}


def _secrets_of_setting(name: str, value: str) -> set[str]:
    is_credential = names_a_credential(name)
    found = {value} if len(value) >= (SHORTEST_CREDENTIAL if is_credential else _SHORTEST_VALUE) else set()
    if _PATH.fullmatch(value):
        return found | _credentials(value)
    parts = {part for _, part in pairs_in(value) if not _PATH.fullmatch(part)}
    parts |= {piece for piece in _pieces(value) if is_credential or _TOKEN.fullmatch(piece)}
    # A list of flags is recorded in part.
    kept = recorded({name: value})[name]
    return found | _credentials(value) | {p for p in parts if len(p) >= _DISTINCTIVE and p not in kept}


def _secrets_of_shell(shell: Mapping[str, str]) -> Iterator[tuple[str, set[str]]]:
    paths = {
        value for value in shell.values() if _PATH.fullmatch(value) and os.path.exists(value.split(":")[0])
    }
    # Such as the name of a Conda environment, which is in every traceback.
    folders = {folder for path in paths for folder in re.split("[/:]", path)}
    for name, value in shell.items():
        if names_a_credential(name) and value not in paths:
            yield name, _secrets_of_setting(name, value)
        elif credentials := _credentials(value):
            yield name, {value, *credentials}
        elif _TOKEN.fullmatch(value) and not _PATH.fullmatch(value) and value not in folders:
            yield name, {value}


class Redactor:
    """Knows the secrets of one backend."""

    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` has, for each text to take out, the name of the setting or variable that it is from."""
        self.names = names

    @classmethod
    def of(
        cls,
        settings: Iterable[Mapping[str, Value]],
        shell: Mapping[str, str],
        public: Collection[str] = (),
        spared: str = "",
    ) -> "Redactor":
        """A text that is a word of `spared` stays. That is for what the run records anyway."""
        doubtful = unrecorded(shell, public)
        secrets = [(name, texts) for name, texts in _secrets_of_shell(shell) if name in doubtful]
        for each in settings:
            for name, value in unrecorded(each, public).items():
                secrets.append((name, _secrets_of_setting(name, str(value))))
        return cls(
            {
                form: name
                for name, texts in secrets
                for text in texts
                if not (_ERROR_WORDS.fullmatch(text) or re.search(rf"(?<!\w){re.escape(text)}(?!\w)", spared))
                for form in _quoted_forms(text)
                if len(form) >= SHORTEST_CREDENTIAL
            }
        )

    def __call__(self, text: str, start: int = 0, stop: int | None = None) -> str:
        """`text[start:stop]` without its secrets. One that the cut goes through is taken out too."""
        position, stop, _ = slice(start, stop).indices(len(text))
        kept: list[str] = []
        for first, end, name in sorted(self._places(text), key=lambda place: (place[0], -place[1])):
            if end > position and first < stop:
                # Of secrets that overlap, the first names them all.
                kept += [text[position:first], f"${name}"] if first >= position or not kept else []
                position = end
        return "".join([*kept, text[position:stop]])

    def _places(self, text: str) -> Iterator[tuple[int, int, str]]:
        for form, name in self.names.items():
            if form in text:
                # Lookaheads, since one occurrence may overlap the next.
                pattern = f"(?={re.escape(form)})"
                if len(form) < _DISTINCTIVE:
                    pattern = rf"{_START_OF_WORD}(?={re.escape(form)}(?![^\W_]))"
                yield from ((at.start(), at.start() + len(form), name) for at in re.finditer(pattern, text))

"""What is kept of a backend's text. Secrets are taken out before it is cut, so that no half of one stays."""

from harness.core.redaction import Redactor
from harness.core.text import encodable, printable
from harness.worker.protocol import MAX_TEXT

# The characters of a message, a traceback or an output that a finding holds.
_KEPT = 4000


def start_of(text: str, redact: Redactor) -> str:
    return encodable(redact(text, stop=_KEPT))


def end_of(text: str, redact: Redactor) -> str:
    return encodable(redact(text, start=-_KEPT))


class Tail:
    """The end of what a process prints."""

    def __init__(self, redact: Redactor) -> None:
        self._redact = redact
        self._bytes = b""

    def clear(self) -> None:
        self._bytes = b""

    def add(self, chunk: bytes) -> None:
        self._bytes = (self._bytes + chunk)[-MAX_TEXT:]

    def text(self) -> str:
        return printable(end_of(self._bytes.decode(errors="replace"), self._redact))[-_KEPT:]

"""Reads a backend's error: whether it means "not implemented", and what it shares with others."""

import re

from harness.checks.gate import NO_SUCH_FUNCTION, is_missing
from harness.core.case import Case
from harness.core.finding import Failure
from harness.core.outcome import Raised
from harness.core.text import one_line
from harness.spec.backend import Backend

_UNSUPPORTED = re.compile(
    r"unexpected keyword argument|^UNIMPLEMENTED|do not support (JVP|boolean scalar indices)"
    r"|\(jvp\) to a custom_vjp function|(?i:\bnot (yet )?implemented\b|\bunimplemented\b)"
    r"|No FFI handler registered|[Cc]ustom call target \S+ is not|\bonly supports?\b"
    r"|^Non-hashable static arguments are not supported"
)
# An older release does not know every word that an option may be.
_UNKNOWN_WORD = re.compile(r"can only be|is an invalid value|of type <class 'str'> is not a valid")
# What varies between two errors with one cause: dtypes, shapes, addresses and other numbers.
_INCIDENTAL = re.compile(
    r"0x[0-9a-f]+|\b(?:b?float|u?int|complex|bf|u?i|[fsuc])\d+\b|\bbool\b"
    r"|[(\[][\d, ]*[)\]]|-?\d[\d.,]*(?:e[-+]?\d+)?"
)


def lacking(backend: Backend, case: Case, error: Raised) -> str:
    """What the error says that the backend lacks; nothing if it is a failure."""
    if is_missing(case, error):
        return NO_SUCH_FUNCTION
    has_word = any(isinstance(term, str) for term in case.call.args.values())
    patterns = [
        _UNSUPPORTED,
        _UNKNOWN_WORD if has_word else None,
        backend.target.settings.unsupported,
        backend.adapter and backend.adapter.unsupported,
    ]
    if "NotImplementedError" in error.types or any(re.search(p, error.message) for p in patterns if p):
        return one_line(_first_line(error), 120) or error.types[0]
    return ""


def _first_line(error: Raised) -> str:
    return error.message.strip().partition("\n")[0]


def generalised(text: str) -> str:
    return _INCIDENTAL.sub("_", text)


def error_cause(error: Raised) -> str:
    return one_line(f"{error.types[0]}: {generalised(_first_line(error))}", 100)


def error_failure(error: Raised) -> Failure:
    after = "; the device then fails every call" if error.sticky else ""
    detail = one_line(f"{error.types[0]}: {error.message}") + after
    return Failure("error", error_cause(error), detail, error.output)

"""Reads a backend's error: whether it means "not implemented" or a crash, and what it shares with others.

An unsupported case is no finding, so wording excuses an error only where it is the error's own statement:
its first line, or a compiler's first diagnostic. The dump that follows may hold any words. Where in doubt,
the error is a failure, and the backend's `unsupported` setting can say otherwise.
"""

import re
import signal
from collections.abc import Sequence

from harness.checks.support import is_missing
from harness.core.case import Case
from harness.core.finding import Failure
from harness.core.outcome import Raised
from harness.core.reasons import Reason
from harness.core.text import one_line
from harness.isolation.causes import OUT_OF_MEMORY
from harness.spec.backend import Backend

_DTYPE = r"(?:b?float\d*|u?int\d+|complex\d*|bool(?:ean)?|double|(?:bf|fp|ui|[fsuci])\d+|\d+-bit)s?\b"
_FEATURE = r"(?:op|operation|operator|primitive|custom[ _-]?call|dtype|(?:data|element|buffer)[ _]?type)s?\b"
# These say what is lacking, or that it is yet to come. Some plugins give every error the status INTERNAL,
# so these count under that status too.
_PLAIN_LACK = re.compile(
    r"\bnot (yet )?implemented\b|\bunimplemented\b|\bnot yet supported\b|\bnot supported yet\b"
    r"|failed to legalize operation|No FFI handler registered|custom call target \S+ is not"
    rf"|\bunsupported (\w+ )?({_FEATURE}|{_DTYPE}|type\b)"
    rf"|(\bnot|n't) (yet |currently )?support (the )?['\"]?({_DTYPE}|{_FEATURE})"
    rf"|\b({_DTYPE}|{_FEATURE})\S* (\S+ )?((is|are) )?((currently )?(not |un)|not currently )supported\b"
    rf"|\bonly ({_DTYPE}\S* (and |or )?)+(is|are) supported\b|\bonly supports? {_DTYPE}",
    re.IGNORECASE,
)
# An internal error may use these words of a limit that it ran into, as in "only supports 1024 threads".
_LIKELY_LACK = re.compile(
    r"(\bnot|n't) (yet |currently )?support(ed)?\b|\bunsupported\b|\bonly supports?\b"
    r"|unexpected keyword argument|\(jvp\) to a custom_vjp function",
    re.IGNORECASE,
)
# An older release does not know every word that an option may be.
_UNKNOWN_WORD = re.compile(r"can only be|is an invalid value|of type <class 'str'> is not a valid")
# The statuses of XLA that put the blame on the backend.
_INTERNAL = re.compile(r"\b(INTERNAL|DATA_LOSS|ABORTED)\b")
# A failed check, or a slip in the backend's Python, is a fault whatever else the error says.
_FAULT_TYPES = frozenset({"AssertionError", "IndexError", "ArithmeticError", "NameError"})
_FAULT = re.compile(
    r"RET_CHECK|\bcheck failed|\bassert(ion)?\b.*\bfail|failed assertion|internal compiler error"
    r"|(?<!runtime )\binternal error|\bunreachable\b|illegal (memory|address|instruction)"
    r"|unsupported operands? type|not supported between instances|unsupported format (string|character)"
    r"|'[\w.]+' object (does not|doesn't) support|support (in-place )?item (assignment|deletion)",
    re.IGNORECASE,
)
# Where a compiler's diagnostic starts: after the place in MLIR's and clang's, at the code in Neuron's.
_DIAGNOSTIC = re.compile(r"(?:^|: )error: |(?=\[NCC_\w+\])", re.MULTILINE)

# How a library says that it has no such dtype, as in "no 16-bit floats" or "data type not understood".
_DENIAL = re.compile(r"\b(no|not|cannot|can't|only|must|invalid|unknown|unrecogni[sz]ed)\b", re.IGNORECASE)
_ABOUT_DTYPES = re.compile(rf"\b({_DTYPE}|dtypes?\b|data ?types?\b)", re.IGNORECASE)

# How tools report the end of a process that they started. Each has the signal's name, number or exit code.
_BY_NAME = re.compile(
    r"\b(?:died|killed|terminated|crashed|exited|failed|aborted|received)\b.{0,30}?\b(SIG[A-Z]+)\b"
)
_BY_NUMBER = re.compile(r"\b(?:died|killed|terminated|exited) (?:\w+ ){1,2}signal:? (\d+)", re.IGNORECASE)
# Python gives minus the signal, and a shell 128 more than it. IREE's "Error code" is Python's.
_BY_EXIT_CODE = re.compile(
    r"(?:(?i:\bexit(?:ed with)?(?: non-zero)?[ _](?:code|status)|\breturn[ _]?code)"
    r"|(?:^|[Cc]ompil.*)Error code|`ptxas` failed with error code)[:= ]+(-\d+|1[2-5]\d)\b",
    re.MULTILINE,
)
# XLA gives the status from waitpid, whose low seven bits are the signal.
_BY_WAIT_STATUS = re.compile(r"exited with non-zero error code (\d+)")
# What a shell or a compiler's driver prints.
_BY_DESCRIPTION = {
    "SIGSEGV": re.compile(
        r"Segmentation fault(?: +\(core dumped\)| signal|: 11)|command: Segmentation fault"
    ),
    "SIGABRT": re.compile(r"Aborted +\(core dumped\)|command: Abort"),
}
_SIGNAL_NAMES = {each.value: each.name for each in signal.Signals}

# What varies between two errors with one cause: dtypes, shapes, addresses and other numbers.
_INCIDENTAL = re.compile(
    r"0x[0-9a-f]+|\b(?:b?float|u?int|complex|bf|u?i|[fsuc])\d+\b|\bbool\b"
    r"|[(\[][\d, ]*[)\]]|-?\d[\d.,]*(?:e[-+]?\d+)?"
)


def lacking(backend: Backend, case: Case, error: Raised) -> str:
    """What the error says that the backend lacks; nothing if it is a failure."""
    if is_missing(case, error):
        return Reason.NO_SUCH_FUNCTION
    if _fatal_signal(error.message):
        return ""
    declared = [backend.target.settings.unsupported, backend.adapter and backend.adapter.unsupported]
    is_declared = any(re.search(pattern, error.message) for pattern in declared if pattern)
    reason = _stated_lack(case, error)
    if not reason and (is_declared or "NotImplementedError" in error.types):
        reason = _first_line(error) or error.types[0]
    return one_line(reason, 120)


def lacking_dtype(error: Raised, dtype: str) -> str:
    """What an error in making an array of `dtype` says, if that is that the library has no such dtype."""
    if _is_fault(error) or _INTERNAL.search(error.message) or _fatal_signal(error.message):
        return ""
    line, types = _first_line(error), set(error.types)
    is_refused = types & {"TypeError", "ValueError"} and _DENIAL.search(line) and _ABOUT_DTYPES.search(line)
    # It is looked up in the library or in a table, by NumPy's name or by MLIR's, such as ui8.
    short = dtype.replace("float", "f").replace("int", "i")
    is_not_found = types & {"AttributeError", "KeyError"} and re.search(rf"\b({dtype}_?|{short})\b", line)
    return one_line(f"{error.types[0]}: {line}") if is_refused or is_not_found else ""


def _first_line(error: Raised) -> str:
    return error.message.strip().partition("\n")[0]


def _statements(error: Raised) -> list[str]:
    """The compiler's first diagnostic, if there is one, and the first line with any that it introduces."""
    first, _, rest = error.message.strip().partition("\n")
    if first.rstrip().endswith(":"):
        first += " " + rest.strip().partition("\n")[0]
    diagnostic = _DIAGNOSTIC.search(error.message)
    return [error.message[diagnostic.end() :].partition("\n")[0], first] if diagnostic else [first]


def _is_fault(error: Raised) -> bool:
    return not _FAULT_TYPES.isdisjoint(error.types) or any(map(_FAULT.search, _statements(error)))


def _stated_lack(case: Case, error: Raised) -> str:
    """The statement that says that something is not supported, if there is one."""
    if error.message.startswith("UNIMPLEMENTED"):
        return _first_line(error)
    if _is_fault(error):
        return ""
    wordings = [_PLAIN_LACK]
    if not _INTERNAL.search(_first_line(error)):
        wordings.append(_LIKELY_LACK)
        if any(isinstance(term, str) for term in case.call.args.values()):
            wordings.append(_UNKNOWN_WORD)
    return next((text for text in _statements(error) if any(each.search(text) for each in wordings)), "")


def _fatal_signal(message: str) -> str:
    """The name of the signal that the message says a subprocess died of, if it does."""
    numbers = [int(number) for number in _BY_NUMBER.findall(message)]
    numbers += [int(status) & 0x7F for status in _BY_WAIT_STATUS.findall(message)]
    # -1 is how many programs say only that they failed.
    codes = [int(code) for code in _BY_EXIT_CODE.findall(message) if code != "-1"]
    numbers += [-code if code < 0 else code - 128 for code in codes]
    names = [
        *(name for name in _BY_NAME.findall(message) if name in _SIGNAL_NAMES.values()),
        *(_SIGNAL_NAMES[number] for number in numbers if number in _SIGNAL_NAMES),
        *(name for name, wording in _BY_DESCRIPTION.items() if wording.search(message)),
    ]
    return names[0] if names else ""


def compiler_crash(error: Raised) -> Failure | None:
    """The crash, if the error says that a process which the backend started died of a signal."""
    name = _fatal_signal(error.message)
    # As with a worker, to abort or be killed for want of memory is an OOM.
    if not name or (name in ("SIGABRT", "SIGKILL") and OUT_OF_MEMORY.search(error.message)):
        return None
    return Failure("crash", name, f"its compiler died of {name}", error.output)


def generalised(text: str) -> str:
    return _INCIDENTAL.sub("_", text)


def common_wording(texts: Sequence[str]) -> str:
    """One text for several that `generalised` makes the same. It lists their dtypes, and what all share."""
    columns = zip(*map(_INCIDENTAL.findall, texts), strict=False)

    def words(_: re.Match[str]) -> str:
        own = list(dict.fromkeys(next(columns, ["..."])))
        return "/".join(own) if len(own) == 1 or all(word[0].isalpha() for word in own) else "..."

    return _INCIDENTAL.sub(words, texts[0])


def error_cause(error: Raised) -> str:
    return one_line(f"{error.types[0]}: {generalised(_first_line(error))}", 100)


def error_failure(error: Raised) -> Failure:
    after = "; the device then fails every call" if error.sticky else ""
    detail = one_line(f"{error.types[0]}: {error.message}") + after
    return Failure("error", error_cause(error), detail, error.output)

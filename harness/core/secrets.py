"""Decides which values of a backend's settings a run may record.

A *setting* is one name of a backend's `env` or `config`. Its value is *withheld* unless it is known to be
harmless, or the user lists its name under `public`. A guess from a name only ever withholds more.
`harness.core.redaction` takes withheld values out of what a backend says. These are known to be harmless:

- true, false, yes, no, on, off, 0, 1 and nothing;
- a number of up to 13 digits, or several with commas, unless the name is a credential's, such as `DB_PASS` or
  `pin`;
- words and paths with no URL, under JAX's and XLA's own options. A name is not JAX's own because it starts
  with `JAX_`;
- each flag of `XLA_FLAGS`, `TF_XLA_FLAGS` and `LIBTPU_INIT_ARGS` that passes those rules: `--xla_dump_to=dump
  --api_key=8f2c` is recorded as `--xla_dump_to=dump <withheld>`;
- anything but a URL in `PATH`, `PYTHONPATH`, `LD_LIBRARY_PATH`, `LD_PRELOAD`, `DYLD_LIBRARY_PATH`,
  `TPU_LIBRARY_PATH` and `PJRT_NAMES_AND_LIBRARY_PATHS`.
"""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from typing import TypeVar

Value = bool | int | float | str
V = TypeVar("V", bound=Value)

# Stands in a record for a value, or for one flag of a list of flags.
WITHHELD = "<withheld>"
# A number of `config` has to be a number again when it comes back from the shell.
_WITHHELD_NUMBERS: dict[type, str] = {int: "<withheld>:int", float: "<withheld>:float"}
# A PIN has four digits. Anything shorter would match harmless text too often.
SHORTEST_CREDENTIAL = 4

_CREDENTIAL_NAME = re.compile(
    r"TOKEN(?![IS])|SECRET|PASSW|PASSPHRASE|PASSCODE|CREDENTIAL|LICEN[CS]E|AUTHORI[SZ]ATION|COOKIE|WEBHOOK"
    r"|(KEY|AUTH)(?![A-Z])|(?<![A-Z])(PASS|PAT|PIN|PW|(?<=[_.-])PWD|CREDS?|JWT|OTP|DSN|SIG|SIGNATURE)(?![A-Z])",
    re.IGNORECASE,
)
_URL_LOGIN = re.compile(r"://([^/\s]+)@")
_AFTER_A_SCHEME = re.compile(r"\b(?:Bearer|Basic) +([^\s\"',;]+)", re.IGNORECASE)
# As in `?token=x`, `--api_key x` and `"password": "x"`. The lookahead lets one pair hold another.
_PAIR = re.compile(
    r"""(?<![\w.-])(?=(--[\w.-]+ +(?!-)|[\w.-]+["']? *[=:] *)(?:"([^"]+)"|'([^']+)'|([^\s"'&,;]+)))"""
)

_SWITCH = re.compile(r"|[01]|true|false|yes|no|on|off", re.IGNORECASE)
# Thirteen digits hold any size in bytes. A longer run of them identifies something.
_NUMBER = r"[-+]?(\d{1,13}(\.\d*)?|\.\d+)(e[-+]?\d+)?"
_NUMBERS = re.compile(rf"{_NUMBER}(,{_NUMBER})*", re.IGNORECASE | re.ASCII)
_WORDS_OR_PATHS = re.compile(r"(?!.*://)[\w./,:+*|~ -]*")
_FLAG = re.compile(r"(--[\w-]+|[\w-]+(?==))(?:=(.*))?", re.ASCII)
_XLAS_OWN_FLAG = re.compile(r"--xla_(cpu|gpu|tpu|dump|hlo|llvm|enable|disable)_\w+")
_FLAG_LISTS = ("XLA_FLAGS", "TF_XLA_FLAGS", "LIBTPU_INIT_ARGS")
# JAX's and XLA's options that take words or paths. A prefix would not do: anyone can name a variable JAX_*.
_JAXS_OWN_OPTION = re.compile(
    r"""JAX_(PLATFORMS | PLATFORM_NAME | XLA_BACKEND | DEFAULT_(DEVICE|MATMUL_PRECISION|PRNG_IMPL)
        | NUMPY_(DTYPE|RANK)_PROMOTION | EXPLICIT_X64_DTYPES | LEGACY_PRNG_KEY | RANDOM_NORMAL_MODE
        | TRANSFER_GUARD(_(HOST|DEVICE)_TO_(HOST|DEVICE))? | ARRAY_GARBAGE_COLLECTION_GUARD | SPMD_MODE
        | ERROR_CHECKING_BEHAVIOR_(NAN|DIVIDE|OOB) | (OPTIMIZATION|MEMORY_FITTING|LOGGING)_LEVEL | USE_MAGMA
        | COMPILATION_CACHE_DIR | PERSISTENT_CACHE_ENABLE_XLA_CACHES | CPU_COLLECTIVES_IMPLEMENTATION
        | DUMP_IR_(TO|MODES) | DEBUG_LOG_MODULES | TRACEBACK_FILTERING | MOCK_GPU_TOPOLOGY)
    | (JAX_)?(CUDA|ROCM|HIP|ONEAPI)_VISIBLE_DEVICES | XLA_PYTHON_CLIENT_ALLOCATOR""",
    re.VERBOSE | re.IGNORECASE,
)
# These say where code is, as the recorded paths of the interpreter and the plugin do.
_SEARCH_PATHS = (
    "PATH",
    "PYTHONPATH",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "DYLD_LIBRARY_PATH",
    "TPU_LIBRARY_PATH",
    "PJRT_NAMES_AND_LIBRARY_PATHS",
)


def names_a_credential(name: str) -> bool:
    """Whether it is a name such as GH_PAT, `--api_key` or `accessToken`."""
    return bool(_CREDENTIAL_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)))


def pairs_in(text: str) -> list[tuple[str, str]]:
    """The names and values of its flags, query parameters and the like."""
    return [(name, "".join(value)) for name, *value in _PAIR.findall(text)]


def credentials_in(text: str) -> list[str]:
    """The parts that are credentials by their place: a URL's login, or what follows `token=` or `Bearer`."""
    named = [value for name, value in pairs_in(text) if names_a_credential(name)]
    found = [*_URL_LOGIN.findall(text), *_AFTER_A_SCHEME.findall(text), *named]
    return [each for each in found if len(each) >= SHORTEST_CREDENTIAL and not _SWITCH.fullmatch(each)]


def without_credentials(text: str) -> str:
    for credential in sorted(credentials_in(text), key=len, reverse=True):
        text = text.replace(credential, WITHHELD)
    return text


def _is_harmless(name: str, text: str, *, takes_words: bool) -> bool:
    if _SWITCH.fullmatch(text):
        return True
    if takes_words and _WORDS_OR_PATHS.fullmatch(text):
        return True
    return bool(_NUMBERS.fullmatch(text)) and not names_a_credential(name)


def _is_harmless_flag(word: str) -> bool:
    if not (flag := _FLAG.fullmatch(word)):
        return False
    takes_words = bool(_XLAS_OWN_FLAG.fullmatch(flag[1])) and not names_a_credential(flag[1])
    return _is_harmless(flag[1], flag[2] or "", takes_words=takes_words)


def _recorded(name: str, value: V) -> V | str:
    text = str(value)
    if text in _WITHHELD_NUMBERS.values():
        return value
    if name in _FLAG_LISTS:
        return re.sub(r"\S+", lambda word: word[0] if _is_harmless_flag(word[0]) else WITHHELD, text)
    if name in _SEARCH_PATHS:
        return value if text.isprintable() and "://" not in text else WITHHELD
    takes_words = bool(_JAXS_OWN_OPTION.fullmatch(name))
    return (
        value
        if _is_harmless(name, text, takes_words=takes_words)
        else _WITHHELD_NUMBERS.get(type(value), WITHHELD)
    )


def recorded(settings: Mapping[str, V], public: Collection[str] = ()) -> dict[str, V | str]:
    """Every name, with its value or `WITHHELD`. A list of flags keeps those that are harmless."""
    return {name: value if name in public else _recorded(name, value) for name, value in settings.items()}


def is_withheld(value: Value) -> bool:
    """Whether a recorded value lacks all or part of the real one."""
    return isinstance(value, str) and WITHHELD in value


def variable_for(name: str) -> str:
    """The variable from which reproducers and replays take the withheld value of this name in `config`."""
    return f"HARNESS_CONFIG_{name.upper().replace('.', '_')}"


def parser_for(withheld: Value) -> type:
    """The type that a withheld value had."""
    return next((kind for kind, text in _WITHHELD_NUMBERS.items() if text == withheld), str)


def unrecorded(settings: Mapping[str, V], public: Collection[str] = ()) -> dict[str, V]:
    """The settings that a record does not have whole, with their real values."""
    return {
        name: settings[name] for name, kept in recorded(settings, public).items() if kept != settings[name]
    }


def short_digest(settings: Mapping[str, Value]) -> str:
    """Tells that a withheld value has changed, in all but one case of 65,536. Empty if there is none.

    It is too short to single out a value among guesses, and slow to try guesses on. Credentials are left out:
    they do not change what a backend computes, and a CI system issues new ones for each job.
    """
    texts = {
        name: without_credentials(str(value))
        for name, value in settings.items()
        if not names_a_credential(name)
    }
    if not texts:
        return ""
    message = json.dumps(texts, sort_keys=True).encode()
    return hashlib.scrypt(message, salt=b"withheld settings", n=2**14, r=8, p=1, dklen=2).hex()

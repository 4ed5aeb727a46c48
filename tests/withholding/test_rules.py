"""Which values are recorded, and how the others are taken out of a text."""

import json
import shlex
import string
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.core import secrets
from harness.core.errors import UsageError
from harness.core.redaction import Redactor
from harness.core.text import printable
from harness.spec.config import load_config
from harness.spec.settings import settings_for

TOKEN = "zq81xk27mwp4vn"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DEVICE_COUNT", "8"),
        ("SCALE", 1.001),
        ("POOL_BYTES", 2**40),
        ("USE_AUTH", "true"),
        ("use_token", False),
        ("NPU_DEVICES", "0,1,2"),
        ("JAX_PLATFORMS", "cuda,cpu"),
        ("jax_default_matmul_precision", "highest"),
        ("jax_legacy_prng_key", "error"),
        ("JAX_COMPILATION_CACHE_DIR", "/var/cache/jax"),
        ("XLA_FLAGS", "--xla_cpu_enable_fast_math --xla_disable_hlo_passes=algsimp,dce threads=1"),
        ("PYTHONPATH", "/opt/vendor:lib"),
    ],
)
def test_a_harmless_value_is_recorded(name, value):
    assert secrets.recorded({name: value}) == {name: value}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ANYTHING", "swordfish"),
        ("JAX_VENDOR_TOKEN", TOKEN),
        ("JAX_VENDOR_ACCOUNT", TOKEN),
        ("JAX_COMPILATION_CACHE_DIR", f"https://{TOKEN}@cache.example"),
        ("PYTHONPATH", f"https://{TOKEN}@code.example"),
        ("DB_PASS", "4821"),
        ("devicePin", 48213977),
        ("ACCOUNT", "4111111111111111"),
        ("XLA_FLAGS", f"--api_key={TOKEN}"),
        ("XLA_FLAGS", f"--xla_gpu_token={TOKEN}"),
        ("XLA_FLAGS", f"--xla_vendor_account={TOKEN}"),
        ("XLA_FLAGS", "--pin=48213977"),
    ],
)
def test_any_other_value_is_withheld_unless_it_is_public(name, value):
    record = secrets.recorded({name: value})
    assert record[name].startswith(secrets.WITHHELD)
    assert secrets.recorded(record) == record
    assert secrets.recorded({name: value}, [name]) == {name: value}
    assert Redactor.of([{name: value}], {})(f"got {value}.") == f"got ${name}."
    assert Redactor.of([{name: value}], {}, [name])(f"got {value}.") == f"got {value}."


def test_a_list_of_flags_keeps_those_that_are_harmless():
    flags = {"XLA_FLAGS": f"--xla_cpu_use_thunk_runtime=false --api_key {TOKEN}"}
    assert secrets.recorded(flags) == {"XLA_FLAGS": "--xla_cpu_use_thunk_runtime=false --api_key <withheld>"}
    said = Redactor.of([flags], {})(f"bad xla_cpu_use_thunk_runtime=false and {TOKEN}")
    assert said == "bad xla_cpu_use_thunk_runtime=false and $XLA_FLAGS"


@pytest.mark.parametrize("is_from_the_shell", [False, True])
@pytest.mark.parametrize(
    ("name", "value", "part"),
    [
        ("GH_PAT", "swordfish", "swordfish"),
        ("DB_PASS", "tiger", "tiger"),
        ("AUTHORIZATION", "Bearer swordfish", "swordfish"),
        ("SERVER", "https://swordfish@host.example/v1", "swordfish"),
        ("SERVER", "postgres://me:sword%21fish@host.example/v1", "sword!fish"),
        ("SERVER", "https://host.example/v1?user=me&token=swordfish", "swordfish"),
        ("OPTIONS", "--fast --api_key=swordfish", "swordfish"),
        ("OPTIONS", '{"password": "sword fish"}', "sword fish"),
        ("SIGNING_KEY", "-----BEGIN-----\nMIIEv/QIBADAN\n-----END-----", "MIIEv/QIBADAN"),
        ("UNREMARKABLE", TOKEN, TOKEN),
    ],
)
def test_the_secret_part_of_a_value_is_taken_out_by_itself(name, value, part, is_from_the_shell):
    redact = Redactor.of([], {name: value}) if is_from_the_shell else Redactor.of([{name: value}], {})
    assert redact(f"refused: {part}; sorry") == f"refused: ${name}; sorry"


def test_paths_and_the_words_that_errors_are_sorted_by_stay(tmp_path):
    home = tmp_path / "py311-jax-0423"
    home.mkdir()
    shell = {"PWD": str(home), "SSH_AUTH_SOCK": str(home), "CONDA_DEFAULT_ENV": home.name, "USER": "vendor"}
    shell |= {"AUTH_MODE": "none", "MAX_TOKENS": "1024", "GIT_AUTHOR_NAME": "support"}
    settings = {"MISSING": "not implemented", "WIDEST": "float64", "CHIP": "falcon", "DB_PASS": "thread"}
    text = f'File "{home}/vendor.py": float64 is not implemented on falcon: none support 1024 threads'
    assert Redactor.of([settings], shell, spared="on falcon")(text) == text


_AWKWARD = st.text(string.punctuation + " \t\n\x1bé€\udcff", max_size=6)
_QUOTINGS = st.sampled_from(
    [
        str,
        repr,
        ascii,
        json.dumps,
        shlex.quote,
        printable,
        lambda text: repr(f"'\"{text}"),
        lambda text: repr(text.encode(errors="surrogateescape")),
        lambda text: repr(json.dumps({"header": text})),
        lambda text: quote(text, errors="surrogateescape"),
        lambda text: quote_plus(text, errors="surrogateescape"),
    ]
)


@given(_AWKWARD, _QUOTINGS)
def test_a_value_is_taken_out_however_it_is_quoted(middle, quoted):
    value = f"zqx{middle}wvk"
    said = Redactor.of([{"SETTING": value}], {})(f"refused {quoted(value)}")
    assert "$SETTING" in said
    assert "zqx" not in said
    assert "wvk" not in said


@given(
    st.lists(st.sampled_from([TOKEN, TOKEN[5:] + "jjjj", "-", " "])), st.integers(0, 60), st.integers(0, 60)
)
def test_no_cut_leaves_a_piece_of_a_secret(parts, start, length):
    text = "".join(parts)
    said = Redactor({TOKEN: "A", TOKEN[5:] + "jjjj": "B"})(text, start, start + length)
    assert set(said) <= set("$AB- ")
    assert said.count("-") == text[start : start + length].count("-")


def test_the_digest_follows_settings_and_not_credentials():
    settings = {"MODE": "careful", "GH_PAT": "one-one", "SERVER": "https://one-one@a.example"}
    digest = secrets.short_digest(settings)
    assert secrets.short_digest(settings | {"GH_PAT": "two", "SERVER": "https://two-two@a.example"}) == digest
    assert secrets.short_digest(settings | {"MODE": "hasty"}) != digest
    assert secrets.short_digest(settings | {"SERVER": "https://one-one@b.example"}) != digest


def test_public_names_add_to_those_of_the_backend_extended(tmp_path):
    (tmp_path / "harness.yaml").write_text("backends: {a: {public: A}, b: {extends: a, public: [B]}}")
    assert settings_for("b", load_config(tmp_path / "harness.yaml").backends).public == ("A", "B")


@pytest.mark.parametrize("section", ["env", "config"])
def test_an_error_in_a_setting_does_not_quote_its_value(tmp_path, section):
    (tmp_path / "harness.yaml").write_text(f"backends: {{a: {{{section}: {{GH_PAT: [{TOKEN}]}}}}}}")
    with pytest.raises(UsageError, match=r"GH_PAT: .*not a list$"):
        load_config(tmp_path / "harness.yaml")

"""The swept releases of JAX: the note for any other, and the pins that install one."""

import shutil
from dataclasses import replace

import pytest
from packaging.requirements import Requirement

import bootstrap
from harness.spec.releases import SWEPT_RELEASES, unswept_note
from tests.judging import backend_of
from tests.support import ROOT

LINES = (ROOT / "constraints.txt").read_text().splitlines()
PINS = [Requirement(line) for line in LINES if not line.startswith("#")]


def test_the_pins_are_the_swept_releases():
    assert {str(pin.specifier) for pin in PINS} == {f"=={release}" for release in SWEPT_RELEASES}


@pytest.mark.parametrize(
    ("python", "release"), [("3.11", "0.10.2"), ("3.12", "0.12.2"), ("3.13", "0.12.2"), ("3.20", "0.12.2")]
)
def test_each_python_gets_one_release(python, release):
    pins = [f"{pin.name}{pin.specifier}" for pin in PINS if pin.marker.evaluate({"python_version": python})]
    assert pins == [f"jax=={release}", f"jaxlib=={release}"]


@pytest.mark.parametrize("version", ["0.4.23", "0.12.3", "0.12.20", "0.12.2.dev1", "0.4.13+fork", "unknown"])
def test_another_release_gets_a_note_that_names_it_and_the_swept_ones(version):
    note = unswept_note(replace(backend_of("jax"), version=version))
    assert note.startswith(f"JAX {version} has not been swept")
    assert all(release in note for release in SWEPT_RELEASES)


@pytest.mark.parametrize(
    ("library", "version"), [("jax", "0.10.2"), ("jax", "0.12.2"), ("jax", "0.10.2+fork"), ("numpy", "2.4.6")]
)
def test_a_swept_release_or_another_library_gets_no_note(library, version):
    assert unswept_note(replace(backend_of(library), version=version)) == ""


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The commands that bootstrap.py would run for a clone in `tmp_path`, whose .venv has pip."""
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    venv = tmp_path / ".venv"
    (venv / "bin").mkdir(parents=True)
    (venv / "bin" / "pip").touch()
    for name, path in {"ROOT": tmp_path, "VENV": venv, "BIN": venv / "bin"}.items():
        monkeypatch.setattr(bootstrap, name, path)
    commands = []
    monkeypatch.setattr(bootstrap.subprocess, "call", lambda command, **_: commands.append(command) or 0)
    return commands


def test_bootstrap_installs_with_the_pins_once_for_each_set_of_extras(installs):
    for extras in ("", "[test]", "", "[test]"):
        bootstrap.set_up(extras)
    assert [command[-4:] for command in installs] == [
        ["--constraint", "constraints.txt", "--editable", project] for project in (".", ".[test]")
    ]


def test_bootstrap_installs_again_whenever_the_pins_change(installs, tmp_path):
    for release, extras in [("1", "[test]"), ("2", "[test]"), ("1", ""), ("2", "[test]")]:
        (tmp_path / "constraints.txt").write_text(f"jax=={release}\n")
        bootstrap.set_up(extras)
    assert len(installs) == 4

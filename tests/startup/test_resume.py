"""A resumed run knows its backend by its files, and says so if it has nothing to do."""

import json
import os
import re
import shutil
import sys
import tempfile
import types
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.worker import files
from tests.support import harness

pytestmark = pytest.mark.slow

FLAGS = ["run", "--backend=module:mine.api", "--op=abs", "--max-size=9", "--jobs=1", "--out=out", "--resume"]


def write(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def imported(monkeypatch, name, path):
    module = types.ModuleType(name)
    vars(module).update({"__path__": [str(path)]} if path.is_dir() else {"__file__": str(path)})
    monkeypatch.setitem(sys.modules, name, module)
    return module


def test_a_finished_run_says_that_nothing_ran_and_a_changed_backend_is_refused(tmp_path):
    wrong = "from numpy import *\nabs = negative\n"
    write(
        tmp_path, {"mine/__init__.py": "", "mine/api.py": "from .kernels import *", "mine/kernels.py": wrong}
    )
    first = harness(*FLAGS, cwd=tmp_path)
    assert (first.returncode, "nothing ran" in first.stderr) == (1, False)
    stored = (tmp_path / "out" / "run.sqlite").read_bytes()

    again = harness(*FLAGS, cwd=tmp_path)
    assert again.returncode == 1
    assert re.search(r"nothing ran.* made on \d{4}-\d\d-\d\d at \d\d:\d\d UTC", again.stderr)

    write(tmp_path, {"mine/kernels.py": "from numpy import *\n"})
    changed = harness(*FLAGS, cwd=tmp_path)
    assert changed.returncode == 2
    assert re.search(r"the module of module:mine.api changed.*another --out", changed.stderr)
    assert (tmp_path / "out" / "run.sqlite").read_bytes() == stored


@given(st.dictionaries(st.sampled_from(["a.py", "b.so", "sub/a.py", "cc"]), st.text("xy"), min_size=1))
def test_a_digest_is_of_contents_and_names_alone(contents):
    left_behind = dict.fromkeys(
        ["__pycache__/a.pyc", ".git/HEAD", "a.log", "out/run.sqlite", "out/r.py"], "z"
    )
    name = next(iter(contents))
    variants = [
        contents,
        dict(reversed(contents.items())) | left_behind,
        contents | {name: contents[name] + "z"},
        {f"{key}_" if key == name else key: text for key, text in contents.items()},
    ]
    with tempfile.TemporaryDirectory() as root:
        folders = [write(Path(root, str(index)), each) for index, each in enumerate(variants)]
        ours, elsewhere, edited, renamed = (files.Digester().of([str(folder)]) for folder in folders)
    assert ours == elsewhere
    assert len({ours, edited, renamed}) == 3


@pytest.mark.parametrize(
    ("edited", "what"),
    [
        ("own/mine.py", "module"),
        ("own/kernels.py", "helper modules"),
        ("adapter/adapter.py", "adapter"),
        ("site-packages/vendor/compiler", "library"),
        ("site-packages/jaxlib/xla.so", "jaxlib package"),
        ("site-packages/jax_plugins/vendor/pjrt.so", "plugin"),
        ("lib/direct.so", "plugin"),
        ("lib/by_json.so", "plugin"),
    ],
)
def test_each_of_a_backends_files_is_named_when_it_changes(tmp_path, monkeypatch, edited, what):
    def digests(root):
        write(root, {"lib/plugin.json": json.dumps({"library_path": str(root / "lib/by_json.so")})})
        monkeypatch.setenv("PJRT_NAMES_AND_LIBRARY_PATHS", f"a:{root}/lib/direct.so,b:{root}/lib/plugin.json")
        for name in ("vendor", "jax", "jaxlib", "jax_plugins", "jax_plugins.vendor"):
            imported(monkeypatch, name, root / "site-packages" / name.replace(".", os.sep))
        for name in ("mine", "kernels"):
            imported(monkeypatch, name, root / "own" / f"{name}.py")
        adapter = imported(monkeypatch, "_harness_adapter", root / "adapter/adapter.py")
        adapter.NAME = "vendor"
        return files.digests("mine", adapter, is_jax=True)

    names = ["own/mine.py", "own/kernels.py", "adapter/adapter.py", "lib/direct.so", "lib/by_json.so"]
    packages = ["vendor/compiler", "jax/a.py", "jaxlib/xla.so", "jax_plugins/vendor/pjrt.so"]
    packages.append("jax_plugins/vendor/__init__.py")
    here = write(tmp_path / "here", {n: n for n in [*names, *(f"site-packages/{p}" for p in packages)]})
    there = shutil.copytree(here, tmp_path / "there")
    before = digests(here)
    assert digests(there) == before
    write(there, {edited: "rebuilt"})
    assert [name for name, digest in digests(there).items() if digest != before[name]] == [what]

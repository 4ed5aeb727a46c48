"""No command stores or shows a withheld value, and those that need one get it back."""

import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest
import yaml

from harness.core.errors import UsageError
from harness.session import settings
from harness.session.options import WorkerOptions
from harness.spec.config import Config, load_config
from harness.store.run import load_run
from tests.support import Swept, harness

pytestmark = pytest.mark.slow

# Each secret has `zqxwv` in it, or is the PIN.
LEAK = re.compile(rb"zqxwv|48213977")
ENV = {
    "GH_PAT": "ghp_zqxwv1",
    "DB_PASS": "zqxwv'\"\\2",
    "AUTHORIZATION": "Bearer zqxwv3zqxwv3",
    "SERVER": "https://zqxwv4@host.example/?token=zqxwv5",
    "XLA_FLAGS": "--xla_cpu_enable_fast_math=false --api_key=zqxwv6",
    "VENDOR_MODE": "zqxwv-broken",
    "PYTHONPATH": "lib",
}
CONFIG = {"login": "zqxwv7zqxwv7", "pin": 48213977, "cores": 4}
ADAPTER = """\
import vendor as xp
def start(platform, config):
    xp.CONFIG.update(config)
"""
VENDOR = f"""\
import os
from numpy import asarray
CONFIG = {{}}
def negative(x):
    if os.environ.get("VENDOR_MODE", "").endswith("broken") and CONFIG.get("pin", 48213977) % 2:
        shown = {{name: os.environ.get(name) for name in {[*ENV, "SHELL_TOKEN"]}}}
        print(shown, CONFIG)
        raise RuntimeError(f"refused \\udcff {{shown}} {{CONFIG}}")
    return -x
"""
RUN = ["run", "--backend=vendor", "--op=negative", "--dtype=float32", "--max-size=10", "--jobs=1"]


def declare(folder, public=(), **changes):
    (folder / "lib").mkdir(exist_ok=True)
    (folder / "lib" / "vendor.py").write_text(VENDOR)
    (folder / "adapter.py").write_text(ADAPTER)
    env = ENV | {"PYTHONPATH": str(folder / "lib")} | changes
    backends = {
        "vendor": {"adapter": "adapter.py", "env": env, "config": CONFIG, "public": list(public)},
        "plain": {"module": "vendor", "env": env},
    }
    (folder / "harness.yaml").write_text(yaml.safe_dump({"backends": backends}))


def leaks(folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and LEAK.search(path.read_bytes())]


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    declare(folder)
    return Swept(harness(*RUN, "--out=out", cwd=folder, env={"SHELL_TOKEN": "zqxwv8"}), folder / "out", {})


def test_a_run_stores_names_and_no_withheld_value(swept):
    assert swept.status == 1
    assert r"refused \udcff {'GH_PAT': '$GH_PAT'" in swept.only("negative")["message"]
    assert leaks(swept.out) == []
    assert not LEAK.search((swept.process.stdout + swept.process.stderr).encode())
    assert re.search("DB_PASS=.*--xla_cpu_enable_fast_math=false", (swept.out / "index.html").read_text())


def test_doctor_shows_no_withheld_value(swept):
    shown = harness("doctor", "--backend=vendor", cwd=swept.out.parent).stdout
    assert "GH_PAT=<withheld>" in shown
    assert not LEAK.search(shown.encode())


def test_a_reproducer_names_what_to_set_and_takes_it_from_the_environment(swept):
    def reproduce(**env):
        command = [sys.executable, swept.out / swept.only("negative")["reproducer"]]
        return subprocess.run(command, env=os.environ | env, cwd="/", capture_output=True, text=True)

    assert re.search(r"(?s)Set VENDOR_MODE as in the run.*Set HARNESS_CONFIG_PIN as", reproduce().stderr)
    failed = reproduce(VENDOR_MODE="broken", HARNESS_CONFIG_PIN="7")
    assert (failed.returncode, "{'cores': 4, 'pin': 7}" in failed.stderr) == (1, True)
    assert reproduce(VENDOR_MODE="broken", HARNESS_CONFIG_PIN="8").returncode == 0


def test_replay_finds_the_runs_config_from_any_folder(swept):
    done = harness("replay", swept.out, cwd="/")
    assert (done.returncode, "fails on vendor" in done.stdout) == (1, True)
    assert not LEAK.search(done.stdout.encode())


def test_without_that_config_values_come_from_another_or_from_the_shell(swept, monkeypatch):
    stored = replace(load_run(swept.out).backends["vendor"].target, config_file="")
    options = WorkerOptions()
    config = load_config(swept.out.parent / "harness.yaml")
    reference = settings.stored_reference(replace(stored, name="vendor (the reference)"), config)
    assert (reference.settings.env, reference.settings.config) == (config.backends["vendor"].env, CONFIG)

    for name, value in (ENV | {"HARNESS_CONFIG_LOGIN": CONFIG["login"]}).items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UsageError, match=r"Give --config .* in the shell: HARNESS_CONFIG_PIN$"):
        settings.stored_target(stored, options, Config())
    monkeypatch.setenv("HARNESS_CONFIG_PIN", "many")
    with pytest.raises(UsageError, match="HARNESS_CONFIG_PIN has to be a number"):
        settings.stored_target(stored, options, Config())
    monkeypatch.setenv("HARNESS_CONFIG_PIN", str(CONFIG["pin"]))
    assert settings.stored_target(stored, options, Config()).settings == reference.settings


def test_resume_notices_a_changed_value_and_takes_a_renewed_token(tmp_path):
    declare(tmp_path, VENDOR_MODE="careful")
    assert harness(*RUN, "--out=out", cwd=tmp_path).returncode == 0
    declare(tmp_path, VENDOR_MODE="careful", GH_PAT="renewed")
    assert harness(*RUN, "--out=out", "--resume", cwd=tmp_path).returncode == 0
    declare(tmp_path, VENDOR_MODE="reckless")
    refused = harness(*RUN, "--out=out", "--resume", cwd=tmp_path)
    assert (refused.returncode, "the settings of vendor changed" in refused.stderr) == (2, True)


def test_a_public_value_stays_in_errors_and_reproducers(tmp_path):
    declare(tmp_path, ["VENDOR_MODE"], VENDOR_MODE="quite-broken")
    swept = Swept(harness(*RUN, "--out=out", cwd=tmp_path), tmp_path / "out", {})
    assert "'VENDOR_MODE': 'quite-broken'" in load_run(swept.out).findings[0].failure.output
    assert swept.reproduce(swept.only("negative")) == 1


def test_blame_stores_no_withheld_value(tmp_path):
    declare(tmp_path)
    (tmp_path / "script.py").write_text("import vendor\nvendor.negative(vendor.asarray([1.0]))\n")
    done = harness("blame", "--backend=plain", "--out=out", "script.py", "--api_key=zqxwv9", cwd=tmp_path)
    assert done.returncode == 1, done.stderr
    assert r"refused \udcff {'GH_PAT': '$GH_PAT'" in Swept(done, tmp_path / "out", {}).new[0]["message"]
    assert leaks(tmp_path / "out") == []

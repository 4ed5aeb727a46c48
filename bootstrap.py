"""Sets the project up in `.venv`, then runs a command there. Needs only Python 3.11 or later.

python3 bootstrap.py run [FLAGS]   a sweep; any other `harness` command works too
python3 bootstrap.py test [FLAGS]  the tests
python3 bootstrap.py lint          ruff, mypy and the import rules

With no network, put `--wheels DIR` first. What this Python has installed, such as JAX for a GPU, is then
used as it is, and only what is missing comes from the wheels in DIR.
"""

import hashlib
import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / "bin"
OFFLINE_VENV = VENV / "offline"
# Pins JAX to a release whose own faults are on record, so that a first sweep reports nothing new.
CONSTRAINTS = "constraints.txt"
LINTERS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])


def set_up(extras: str) -> None:
    """Install the project, unless that was done for this folder, these dependencies and these pins."""
    stamp = VENV / f"installed{extras}"
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", CONSTRAINTS))
    wanted = hashlib.sha256(bytes(ROOT) + recipe).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV} ...", file=sys.stderr, flush=True)
    if not (BIN / "pip").exists() and subprocess.call([sys.executable, "-m", "venv", VENV]):
        raise OSError("cannot create .venv; on Debian and Ubuntu, install python3-venv first")
    # All extras share one JAX, so this install undoes any that was made with other pins.
    for other in VENV.glob("installed*"):
        if other.read_text() != wanted:
            other.unlink()
    flags = ["--quiet", "--constraint", CONSTRAINTS, "--editable", f".{extras}"]
    if subprocess.call([BIN / "python", "-m", "pip", "install", *flags], cwd=ROOT):
        raise OSError("pip could not install the project; its own message is above")
    stamp.write_text(wanted)


def set_up_offline(wheels: Path) -> Path:
    """Gives the folder of the scripts. It builds nothing, and leaves this Python's own packages alone."""
    import tomllib

    if not wheels.is_dir():
        raise OSError(f"--wheels: {wheels} is not a folder")
    venv.create(OFFLINE_VENV, symlinks=True)
    own = [*site.getsitepackages(), *[site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)]
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(OFFLINE_VENV)}))
    lines = [str(ROOT), *(f"import site; site.addsitedir({folder!r})" for folder in own)]
    (packages / "harness.pth").write_text("\n".join(lines))
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    flags = ["--quiet", "--disable-pip-version-check", "--no-index", "--find-links", str(wheels)]
    if subprocess.call([OFFLINE_VENV / "bin" / "python", "-m", "pip", "install", *flags, *needs]):
        raise OSError(f"pip could not install what is missing from {wheels}; its own message is above")
    return OFFLINE_VENV / "bin"


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11) or os.name != "posix":
        raise OSError("this needs Python 3.11 or later, on Linux (on Windows, use WSL)")
    wheels, arguments = (arguments[1:2], arguments[2:]) if arguments[:1] == ["--wheels"] else ([], arguments)
    if not arguments:
        print(__doc__, file=sys.stderr)
        return 2
    command, *flags = arguments
    if wheels:
        python = str(set_up_offline(Path(*wheels)) / "python")
        return os.execv(python, [python, "-m", "harness", *arguments])
    set_up({"test": "[test]", "lint": "[lint]"}.get(command, ""))
    if command == "lint":
        return max(subprocess.call([BIN / tool, *rest], cwd=ROOT) for tool, *rest in LINTERS)
    if command == "test":
        os.chdir(ROOT)
    module = (
        ["pytest", "-n", "auto", "--maxprocesses=8", *flags] if command == "test" else ["harness", *arguments]
    )
    python = str(BIN / "python")
    return os.execv(python, [python, "-m", *module])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        print(f"bootstrap.py: {error}", file=sys.stderr)
        # As for a run that could not be done: 1 would read as "new findings".
        sys.exit(3)

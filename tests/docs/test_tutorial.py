"""Every command of the tutorial gives what the tutorial shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT


def pattern(shown):
    """A line of dots stands for any lines, and dots within a line for any text."""
    return "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in shown.splitlines()
    )


@pytest.mark.slow
def test_the_tutorial(tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    assert {language for language, _ in blocks} == {"python", "yaml", "console"}
    for language, text in blocks:
        if language != "console":
            (tmp_path / text.splitlines()[0].removeprefix("# ")).write_text(text)
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
            done = subprocess.run(
                ["bash", "-c", command],
                cwd=tmp_path,
                env=os.environ | {"PATH": path},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                timeout=1500,
            )
            assert done.returncode == 0, done.stdout
            assert re.fullmatch(pattern(shown), done.stdout), f"$ {command}\n{done.stdout}"

import json

import pytest

from tests.support import BACKENDS, Swept, harness


class Board:
    """Declares tests/backends/board.py as the backend `board`, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {"BOARD": str(folder)}
        self.declare()

    def declare(self, names=("board",), **settings):
        own = {
            "adapter": str(BACKENDS / "board.py"),
            "device_variable": "BOARD_VISIBLE",
            "promotion": "numpy",
        }
        config = {"backends": dict.fromkeys(names, own | settings)}
        (self.folder / "harness.yaml").write_text(json.dumps(config))

    def flags(self, *ops):
        return ["--backend=board", "--dtype=float32", "--max-size=200", *(f"--op={op}" for op in ops)]

    def __call__(self, *args):
        return harness(*args, env=self.env, cwd=self.folder)

    def run(self, ops, *flags):
        return Swept(self("run", *self.flags(*ops), "--out=out", *flags), self.folder / "out", self.env)

    @property
    def starts(self):
        """The devices that each worker saw."""
        return (self.folder / "starts").read_text().split()


@pytest.fixture
def board(tmp_path):
    return Board(tmp_path)

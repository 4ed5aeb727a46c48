"""python -m benchmarks.models scripts|modules [FAULT ...] [FLAGS OF `harness blame`], from a checkout's root.

`scripts` needs Flax and Optax in the backend's interpreter.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
# By fault: the comment on the line of train.py that is to be blamed.
IN_THE_SCRIPT = {
    "convolution": "convolution",
    "convolution-rule": "convolution",
    "pooling": "pooling",
    "pooling-gradient-rule": "pooling",
    "top-k-rule": "top-k",
    "top-k-function": "top-k",
    "normal-function": "normal",
    "fused-backward": "fused-backward",
    "fused-backward-rewrite": "fused-backward",
    "compiler-crash": "pooling",
    "compiler-error": "pooling",
    "none": "",
    "rounding": "",
}
IN_THE_MODULE = ("rare-crash", "rare-value", "none")
MOST_OPS = 5


def blamed(fault: str, out: Path, *words: str) -> tuple[int, list[dict[str, Any]], str]:
    """The exit status, the new findings, and what to print of them."""
    command = [sys.executable, "-m", "harness", "blame", "--backend=module:benchmarks.models.faulty"]
    started = time.monotonic()
    done = subprocess.run(
        [*command, "--compare", f"--out={out}", *words],
        env=os.environ | {"MODEL_FAULT": fault},
        capture_output=True,
    )
    report = json.loads((out / "findings.json").read_text())
    new = [each for each in report["findings"] if each["status"] == "new"]
    said = f"exit {done.returncode} in {time.monotonic() - started:.0f} s"
    said += "" if report["summary"]["complete"] else ", incomplete"
    return done.returncode, new, said + "".join(f"\n    {each['op']}: {each['message']}" for each in new)


def shows_its_fault(fault: str, script: Path, python: str) -> bool:
    runs = (
        subprocess.run([python, script], env=os.environ | {"MODEL_FAULT": each}, capture_output=True)
        for each in (fault, "none")
    )
    return [bool(each.returncode) for each in runs] == [True, False]


def scripts(faults: list[str], flags: list[str], folder: Path) -> int:
    lines, wrong = (HERE / "train.py").read_text().splitlines(), 0
    python = next((flag.partition("=")[2] for flag in flags if flag.startswith("--python=")), sys.executable)
    for fault in faults or IN_THE_SCRIPT:
        mark = IN_THE_SCRIPT[fault]
        for dtype in ["float32"] if mark else ["float32", "bfloat16"]:
            out = folder / f"{fault}-{dtype}"
            status, new, said = blamed(fault, out, *flags, str(HERE / "train.py"), dtype)
            named = [
                lines[int(n) - 1] for each in new for n in re.findall(r"train.py:(\d+)", each["message"])[:1]
            ]
            is_right = (
                status == bool(mark) and [line.rpartition("# ")[2] for line in named] == [mark] * status
            )
            is_right &= all(shows_its_fault(fault, out / each["reproducer"], python) for each in new)
            wrong += not is_right
            print(f"{'right' if is_right else 'WRONG'}: {fault} in {dtype}: {said}", flush=True)
    return int(bool(wrong))


def modules(faults: list[str], flags: list[str], folder: Path) -> int:
    file, wrong = folder / "deep.mlir", 0
    file.write_text(subprocess.check_output([sys.executable, HERE / "deep.py"], text=True))
    print(f"The module has {file.read_text().count(' = stablehlo.'):,} ops.")
    for fault in faults or IN_THE_MODULE:
        status, new, said = blamed(fault, out := folder / fault, *flags, str(file))
        cuts = [
            (out / each["mlir"]).read_text().partition("@fault(")[2].partition("\n  }")[0] for each in new
        ]
        sizes = [cut.count(" = stablehlo.") for cut in cuts]
        is_right = status == len(new) == (fault != "none") and all(0 < size <= MOST_OPS for size in sizes)
        wrong += not is_right
        print(f"{'right' if is_right else 'WRONG'}: {fault}, cut to {sizes} ops: {said}", flush=True)
    return int(bool(wrong))


if __name__ == "__main__":
    benchmarks = {"scripts": scripts, "modules": modules}
    if len(sys.argv) < 2 or sys.argv[1] not in benchmarks:
        sys.exit(__doc__)
    given = [word for word in sys.argv[2:] if word.startswith("--")]
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(benchmarks[sys.argv[1]]([w for w in sys.argv[2:] if w not in given], given, Path(scratch)))

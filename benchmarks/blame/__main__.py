"""python -m benchmarks.blame [NAME ...]

Buries faults in a 400-line script, and times `harness blame` on each. Then gives the slowdown of the clean
script, and of a loop of tiny calls. Exits 1 if a wrong line is blamed, or if the script's output changes.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

_SCRIPT = Path(__file__).with_name("pipeline.py")
_BACKENDS = Path(__file__).resolve().parents[2] / "tests" / "backends"
_BLAME = [sys.executable, "-m", "harness", "blame"]
# The stage of the script, the effect that is planted in it if the fault is no real one, and the kind due.
_FAULTS = {
    "average": ("average", "", "crash"),
    "gcd": ("gcd", "", "timeout"),
    "cumsum": ("cumsum", "segfault", "crash"),
    "wrong": ("cumsum", "wrong_last", "mismatch"),
}
_LOOP = """
import time, jax.numpy as jnp
x = jnp.ones(8) + 1
started = time.process_time()
for _ in range(5000):
    x = x + 1
x.block_until_ready()
print((time.process_time() - started) / 5000 * 1e6)
"""


@dataclass(frozen=True)
class Timed:
    process: subprocess.CompletedProcess[str]
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.0f} s, {self.cpu:.0f} s of CPU, load {os.getloadavg()[0]:.1f}"


def _timed(command: list[str], env: dict[str, str] | None = None) -> Timed:
    started, before = time.monotonic(), sum(os.times()[2:4])
    process = subprocess.run(
        command, env=os.environ | (env or {}), capture_output=True, text=True, check=False
    )
    return Timed(process, time.monotonic() - started, sum(os.times()[2:4]) - before)


def _blames(name: str, how: str, out: Path) -> bool:
    stage, effect, kind = _FAULTS[name]
    planted = json.dumps([{"op": stage, "effect": effect, "from": 2**14}])
    env = {"PYTHONPATH": str(_BACKENDS), "PLANTED": planted, "PLANTED_BASE": "jax.numpy"}
    flags = [*["--backend=module:planted"] * bool(effect), *["--compare"] * (kind == "mismatch")]
    timed = _timed([*_BLAME, *flags, f"--out={out}", str(_SCRIPT), stage, how], env)
    lines = _SCRIPT.read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if text.endswith(f"# blame {stage}"))
    findings = json.loads((out / "findings.json").read_text())["findings"]
    said = [f"{each['kind']} in {each['op']}, {each['message']}" for each in findings]
    print(f"{name}, {how}: {timed}: {'; '.join(said) or timed.process.stderr[-600:]}", flush=True)
    found = [(each["op"], each["kind"], f"{_SCRIPT.name}:{line}:" in each["message"]) for each in findings]
    return found == [(stage, kind, True)] and timed.process.returncode == 1


def _is_unchanged(scratch: Path) -> bool:
    plain = _timed([sys.executable, str(_SCRIPT)])
    print(f"clean, plain: {plain}", flush=True)
    blamed = _timed([*_BLAME, f"--out={scratch / 'clean'}", str(_SCRIPT)])
    is_same = blamed.process.stdout == plain.process.stdout != ""
    print(f"clean, under blame: {blamed}; {blamed.cpu / plain.cpu:.2f} times the CPU; same output: {is_same}")
    loop = scratch / "loop.py"
    loop.write_text(_LOOP)
    runs = _timed([sys.executable, str(loop)]), _timed([*_BLAME, f"--out={scratch / 'loop'}", str(loop)])
    alone, recorded = (float(run.process.stdout) for run in runs)
    print(f"a call on 8 elements: {alone:.0f} µs of CPU, and {recorded:.0f} µs under blame", flush=True)
    return is_same and blamed.process.returncode == 0


def main() -> int:
    names = sys.argv[1:] or [*_FAULTS, "clean"]
    if unknown := set(names) - {*_FAULTS, "clean"}:
        sys.exit(f"there is no {min(unknown)}; choose from {', '.join(_FAULTS)}, clean")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        results = [
            _blames(name, how, scratch / f"{name}-{how}")
            for name in names
            if name in _FAULTS
            for how in ("eager", "jit")
        ]
        results += [_is_unchanged(scratch)] if "clean" in names else []
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())

"""Measures the size and speed of the HTML report, on a stored run that is copied up to several backends.

python -m benchmarks.report RUN --backends 5 --times 10

Exits 1 if the page is over 10 MB, or takes over two seconds to become usable.
"""

import argparse
import contextlib
import os
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser

from benchmarks.browser import chromium
from harness.report.write import write_reports
from harness.store.folder import REPORT
from harness.store.run import Run, load_run

_MOST_BYTES = 10_000_000
_MOST_SECONDS = 2.0
_OPENINGS = 3
# Resolves, with the page's age in seconds, after the frame that follows the condition's coming true.
_AGE_WHEN = """async () => {
    while (!(%s)) await new Promise((resolve) => setTimeout(resolve, 5));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() / 1000;
}"""
_SHOWN = "document.body.dataset.shown !== undefined"
_DRAWN = "document.querySelector('.view:not([hidden]) .plot')?.plot"


def _varied(frame: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Each signature at a new size, and each error a new number, so that a copy does not compress away."""
    signature = frame.groupby(["op", "dtype", "size"]).ngroup().to_numpy()
    factors = random.uniform(0.5, 2, len(frame))[signature]
    frame = frame.assign(size=(frame["size"] * factors).round().astype(int))
    for column in {"magnitude", "error"}.intersection(frame.columns):
        numbers = frame[column] * random.uniform(0.5, 1, len(frame))
        frame[column] = numbers.map(lambda number: float(f"{number:.3g}"))
    return frame


def enlarged(run: Run, backends: int, times: int) -> Run:
    """The run's first backend under several names, each with its findings and `times` times its cases."""
    original, random = next(iter(run.backends.values())), np.random.default_rng(0)
    names = [f"backend-{number}" for number in range(1, backends + 1)]
    frames = run.jobs, run.groups, run.accuracy, run.value_classes
    jobs, groups, accuracy, classes = (frame[frame["backend"] == original.name] for frame in frames)
    copies = [(name, copy) for name in names for copy in range(times)]
    own = [finding for finding in run.findings if finding.backend == original.name]
    return replace(
        run,
        backends={name: replace(original, target=replace(original.target, name=name)) for name in names},
        jobs=pd.concat([jobs.assign(backend=name) for name in names], ignore_index=True),
        groups=pd.concat(
            [_varied(groups, random).assign(backend=name) for name, _ in copies], ignore_index=True
        ),
        value_classes=pd.concat([classes.assign(backend=name) for name in names], ignore_index=True),
        accuracy=pd.concat(
            [_varied(accuracy, random).assign(backend=name) for name, _ in copies], ignore_index=True
        ),
        findings=[replace(f, backend=name) for f in own for name in names],
    )


def _browser_cpu() -> dict[int, float]:
    seconds = {}
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if "--type=renderer" in " ".join(process.cmdline()):
                seconds[process.pid] = sum(process.cpu_times()[:2])
    return seconds


def _opening(browser: Browser, address: str, condition: str) -> tuple[float, float]:
    """From asking for the page, in a new context, until the condition holds: the medians of the time taken,
    and of the CPU time of the browser's renderers, which a busy machine changes less.
    """
    walls, cpus = [], []
    for _ in range(_OPENINGS):
        with browser.new_context() as context:
            page = context.new_page()
            before = _browser_cpu()
            page.goto(address, wait_until="commit")
            walls.append(page.evaluate(_AGE_WHEN % f"document.body && {condition}"))
            cpus.append(sum(now - before.get(pid, 0) for pid, now in _browser_cpu().items()))
    return statistics.median(walls), statistics.median(cpus)


def measure(run: Run) -> bool:
    started = time.process_time()
    summary = write_reports(run)
    page = (run.folder / REPORT).resolve()
    print(f"{len(run.specs)} ops, {len(run.backends)} backends, {summary.cases:,} cases, ", end="")
    print(f"{len(run.findings)} findings")
    print(f"writing the reports: {time.process_time() - started:.1f} s of CPU")
    print(f"{REPORT}: {page.stat().st_size / 1e6:.2f} MB")
    views = {"first screen": "", "matrix": "#/matrix", "findings": "#/findings"}
    if run.findings:
        views["a finding"] = f"#/finding/{run.findings[0].id}"
    op = f"#/op/{run.accuracy['op'].mode().iloc[0]}" if len(run.accuracy) else ""
    with chromium() as browser:
        seconds = {name: _opening(browser, page.as_uri() + view, _SHOWN) for name, view in views.items()}
        charts = {"an op, with its charts drawn": _opening(browser, page.as_uri() + op, _DRAWN)} if op else {}
    for name, (wall, cpu) in (seconds | charts).items():
        print(f"{name}: {wall:.2f} s, and {cpu:.2f} s of CPU")
    print(f"load average: {os.getloadavg()[0]:.1f}")
    return page.stat().st_size <= _MOST_BYTES and max(seconds.values())[0] <= _MOST_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", type=Path, help="a run's folder, which is left as it is")
    parser.add_argument("--backends", type=int, default=5)
    parser.add_argument("--times", type=int, default=1, help="copies of each case")
    flags = parser.parse_args()
    run = load_run(flags.run)
    if min(flags.backends, flags.times) < 1 or run.groups.empty:
        parser.error("it takes a run with cases, at least one backend, and at least one copy")
    with tempfile.TemporaryDirectory() as folder:
        return int(not measure(replace(enlarged(run, flags.backends, flags.times), folder=Path(folder))))


if __name__ == "__main__":
    raise SystemExit(main())

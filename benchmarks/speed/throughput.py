"""`quick` on stock JAX, against the floor and the peer."""

import random
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.speed.inputs import by_band, write_calls
from benchmarks.speed.meter import measure, show, sweep
from benchmarks.speed.peer import Peer
from harness.plan.planner import FEW_OPS
from harness.spec.catalogue import load_catalogue
from harness.store.run import load_run


def sample(among: set[str] | None = None) -> list[str]:
    """The fewest ops that get the plan of a whole sweep."""
    ops = sorted(op for op in load_catalogue().ops if among is None or op in among)
    return random.Random(0).sample(ops, FEW_OPS + 1)


def catalogue(scratch: Path, peer: Peer) -> None:
    ours = sweep(scratch / "catalogue", "--jobs=2")
    run = load_run(scratch / "catalogue")
    print(f"The catalogue: {run.case_count:,} inputs ({by_band(run)}); exit status {ours.status}")
    show("  time", [ours.wall], "s")
    show("  CPU", [ours.cpu], "s")
    show("  memory a job", [ours.peak / 2e9], "GB")
    theirs, inputs = peer.run()
    print(f"The peer's default run: {inputs:,} inputs; {theirs.lines[-1][1].strip()}")
    show("  CPU", [theirs.cpu], "s")
    show("  memory", [theirs.peak / 1e9], "GB")
    show("The catalogue's CPU over the peer's", [ours.cpu / theirs.cpu])


def _floor(calls: Path) -> tuple[float, float]:
    """Its CPU time, and that of one compile."""
    done = measure([sys.executable, "-m", "benchmarks.speed.floor", str(calls)])
    if done.status:
        sys.exit(f"{done.output}the floor ended with status {done.status}")
    return done.cpu, float(done.lines[-1][1])


def ratios(scratch: Path, peer: Peer, rounds: int) -> None:
    """Each round is two jobs, then one job between two floors, then the peer."""
    ops, calls = sample(peer.functions), scratch / "calls"
    flags, rows = [f"--op={op}" for op in ops], defaultdict[str, list[float]](list)
    floors = []
    for turn in range(rounds):
        two = sweep(scratch / f"two-{turn}", "--jobs=2", *flags)
        run = load_run(scratch / f"two-{turn}")
        if not turn:
            print(f"{len(ops)} ops that both cover: {run.case_count:,} inputs ({by_band(run)})")
            write_calls(run, calls)
            floors.append(_floor(calls))
        one = sweep(scratch / f"one-{turn}", "--jobs=1", *flags)
        floors.append(_floor(calls))
        theirs, inputs = peer.run(ops)
        floor, compile_ = ((a + b) / 2 for a, b in zip(*floors[-2:], strict=True))
        rate = run.case_count / one.cpu
        for what, value in {
            "Inputs a CPU-second": rate,
            "  the peer's": inputs / theirs.cpu,
            "  ours over the peer's": rate * theirs.cpu / inputs,
            "One bare compile, ms": compile_ * 1000,
            "  inputs in that time": rate * compile_,
            "CPU with one job, s": one.cpu,
            "  over the floor": one.cpu / floor,
            "Two jobs against one": one.wall / two.wall,
        }.items():
            rows[what].append(value)
    show("The floor's CPU, s", [cpu for cpu, _ in floors])
    for what, values in rows.items():
        show(what, values)


def memory(scratch: Path) -> None:
    done = sweep(scratch / "memory", "--profile=standard", "--jobs=2", *(f"--op={op}" for op in sample()))
    show("Memory a job at standard", [done.peak / 2e9], "GB")
    show("  the parent", [done.parent_peak / 1e9], "GB")


def scaling(scratch: Path) -> None:
    done = measure([sys.executable, "-m", "benchmarks.speed.scaling", str(scratch / "scaling")])
    if done.status:
        sys.exit(f"{done.output}the sample of a nightly sweep ended with status {done.status}")
    print(done.output, end="")
    show("Memory of both jobs at nightly", [done.peak / 1e9], "GB")

"""Measures the harness's speed. Run it from the root of a checkout, on a machine with nothing else to do."""

import argparse
import contextlib
import tempfile
from pathlib import Path

from benchmarks.speed import throughput, waits
from benchmarks.speed.peer import Peer

_PARTS = ("commands", "ratios", "catalogue", "faults", "memory", "scaling")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--part", action="append", choices=_PARTS, help="repeatable; by default all")
    parser.add_argument("--peer", type=Path, help="a checkout of array-api-tests, with its submodule")
    parser.add_argument("--rounds", type=int, default=3, help="how often to repeat a measurement")
    parser.add_argument("--keep", type=Path, help="a folder for the runs, which are otherwise deleted")
    flags = parser.parse_args()
    parts = flags.part or _PARTS
    if {"ratios", "catalogue"} & set(parts) and not (
        flags.peer and (flags.peer / "array_api_tests").is_dir()
    ):
        parser.error("ratios and catalogue need --peer, a checkout of array-api-tests")
    if flags.rounds < 1:
        parser.error("--rounds has to be at least 1")
    with contextlib.nullcontext(flags.keep) if flags.keep else tempfile.TemporaryDirectory() as folder:
        scratch, peer = Path(folder).resolve(), Peer(flags.peer)
        for part in parts:
            match part:
                case "commands":
                    waits.commands(scratch, flags.rounds)
                case "ratios":
                    throughput.ratios(scratch, peer, flags.rounds)
                case "catalogue":
                    throughput.catalogue(scratch, peer)
                case "faults":
                    waits.faults(scratch)
                case "memory":
                    throughput.memory(scratch)
                case "scaling":
                    throughput.scaling(scratch)


if __name__ == "__main__":
    main()
